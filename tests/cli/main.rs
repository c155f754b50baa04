//! The command line, by feature. Each test asserts the whole output and the exit status.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a failed step should fail its test")]

mod support;

mod check;
mod docs;
