//! What the tests of every mode share.

pub mod inputs;
pub mod pair;
pub mod paths;
pub mod stand_in;
