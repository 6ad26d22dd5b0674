//! Runs the built `snug` as a user would.

mod answers;
mod device_keys;
mod files;
mod keys;
mod lines;
mod modes;
mod pipes;
mod support;
mod usage;
