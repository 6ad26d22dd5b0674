//! The crate's tests, in one binary so that FF1 is compiled once.

mod bad_input;
mod binding;
mod frames;
mod frozen;
mod limits;
mod model;
mod patterns;
mod permutations;
mod plain_ff1;
mod random;
mod ranges;
mod support;
mod text;
