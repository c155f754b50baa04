//! Results put into words, a file for each way of showing them. Nothing here prints.

mod atomic;
pub mod columns;
pub mod diff;
mod explain;
pub mod html;
pub mod human;
pub mod json;
mod markup;
mod palette;
pub mod perft;
pub mod short;
pub mod show;
mod snippet;
mod summary;
pub mod text_diff;

pub use atomic::{WriteError, check_writable, write_atomically, write_file};
pub use explain::{explain, outcome_words};
pub use markup::Markup;
pub use palette::Palette;
pub use summary::{Intake, Summary};
