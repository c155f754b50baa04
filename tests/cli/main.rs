//! The command line, by feature. Each test asserts the whole output and the exit status.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a failed step should fail its test")]

#[cfg(unix)]
mod chromium;
mod support;

mod check;
mod claims;
mod defaults;
mod diff;
mod digits;
mod docs;
mod generate;
mod golden;
#[cfg(target_os = "linux")]
mod grade;
mod header;
mod hints;
mod inputs;
mod jobs;
mod limits;
mod moves;
mod pages;
mod perft;
mod play;
mod reports;
mod requirements;
mod saved_forms;
mod show;
mod syntax;
mod terminal;
#[cfg(unix)]
mod viewer;
