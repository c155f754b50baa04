//! Check, replay and regression-test Connect-N game records.
//!
//! | to | use |
//! |---|---|
//! | check the text of records | [`check`] |
//! | play moves under any rules | [`game`] |
//! | run golden files from your own tests | [`golden`] |

pub mod game;
pub mod golden;

#[doc(hidden)]
pub mod cli;

mod assignment;
mod console;
mod convert;
mod formats;
mod generate;
mod grade;
mod input;
#[cfg(any(test, fuzzing))]
mod invariants;
mod parallel;
mod record;
mod replay;
mod report;
#[cfg(test)]
mod robustness;
mod sandbox;
mod table;
mod text;
mod verdict;

/// What the targets in `fuzz/` call.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::invariants::*;
}

pub use record::Code;
pub use verdict::{Diagnostic, Verdict, check};
