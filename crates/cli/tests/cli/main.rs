//! Runs the built `snug` as a user would.

mod answers;
mod files;
mod keys;
mod lines;
mod pipes;
mod support;
mod usage;
