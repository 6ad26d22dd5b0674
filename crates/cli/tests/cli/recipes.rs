//! The recipes in `docs/formats.md` print what the page shows.

use crate::support::*;

/// Splits at spaces outside single quotes, which is all the shell syntax that recipes use.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('\'').enumerate() {
        match index % 2 {
            0 => words.extend(part.split_whitespace()),
            _ => words.push(part),
        }
    }
    words
}

#[test]
fn each_recipe_prints_what_is_shown_and_decrypts() {
    let page = include_str!("../../../../docs/formats.md");
    assert!(page.contains(&format!("SNUG_KEY={KEY}")));
    let mut recipes = 0;
    for (line, shown) in page.lines().zip(page.lines().skip(1)) {
        let Some(command) = line.strip_prefix("$ snug encrypt ") else {
            continue;
        };
        recipes += 1;
        let words = words(command);
        let outcome = snug(&["encrypt"]).args(&words).run();
        if shown.starts_with("error: ") {
            assert_eq!(outcome.fails(1, shown), "");
            continue;
        }
        assert_eq!(outcome.text(), format!("{shown}\n"), "{line}");
        let (plain, options) = words.split_last().unwrap();
        assert_eq!(snug(&["decrypt"]).args(options).feed(shown).text(), *plain);
    }
    assert_eq!(recipes, page.matches("\n$ ").count());
    assert!(recipes > 0);
}
