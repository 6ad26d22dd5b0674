//! Answers requests until the input ends. The chip has room for one route, which `SNUG_IMAGE`
//! names at build time.

#![no_std]
#![no_main]

use avr_bench::Simulator;
use bench::interpreter::{Route, serve};

const ROUTE: Route = match option_env!("SNUG_IMAGE") {
    Some(name) => Route::named(name).expect("no such route"),
    None => Route::Block,
};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    loop {
        serve::<{ ROUTE.bit() }>(&mut Simulator);
    }
}
