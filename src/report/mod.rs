//! Results put into words, a file for each way of showing them. Nothing here prints.

mod atomic;
pub mod columns;
pub mod diff;
mod explain;
mod gather;
pub mod github;
pub mod html;
pub mod human;
pub mod json;
pub mod junit;
mod ledger;
mod markup;
mod palette;
pub mod perft;
mod run;
pub mod short;
pub mod show;
mod snippet;
mod staged;
mod summary;
pub mod text_diff;
mod totals;

pub use atomic::{WriteError, check_writable, stream_atomically, write_atomically, write_file};
pub use explain::{explain, outcome_words};
pub use gather::{Kind, Part, Reports, Wanted};
pub use markup::Markup;
pub use palette::Palette;
pub use run::Run;
pub use summary::{Intake, Summary, table, unused_flags};
