//! Check, replay and regression-test Connect-N game records.
//!
//! | to | use |
//! |---|---|
//! | check the text of records | [`check`] |
//! | play moves under any rules | [`game`] |
//! | run golden files from your own tests | [`golden`] |
//!
//! The default feature `cli` is the `connectn` binary. With `default-features = false` the API is the same, and the
//! grader's dependencies are left out.

#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "only the command line uses it all"))]

pub mod game;
pub mod golden;

mod console;
mod formats;
mod input;
mod record;
mod replay;
mod report;
mod table;
mod text;
mod verdict;

#[cfg(feature = "cli")]
mod assignment;
/// The binary's own entry, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod convert;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod parallel;
#[cfg(feature = "cli")]
mod sandbox;

#[cfg(all(any(test, fuzzing), feature = "cli"))]
mod invariants;
#[cfg(test)]
#[cfg(feature = "cli")]
mod robustness;

/// What the targets in `fuzz/` call.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::invariants::*;
}

pub use record::Code;
pub use verdict::{Diagnostic, Verdict, check};
