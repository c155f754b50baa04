//! The file formats: each turns bytes into [`Record`](crate::record::Record)s.

pub mod cn;
mod connectz;
pub mod detect;
mod digits;
mod json;
mod kaggle;
mod log;
mod openspiel;
mod psq;
mod reader;
mod tabular;

use std::path::Path;

use nom::Offset;

pub use log::NAME_TAGS;
pub use reader::Reader;
pub use tabular::{FieldName, OpenError, ResultWord, TableOptions, notation_in_table};

use crate::record::{Fault, Rejected, Span};

/// A format in which games are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Records of `key: value` lines
    Cn,
    /// A game per line, a digit per move
    Digits,
    /// WIDTH HEIGHT N, then a column per line
    Connectz,
    /// Kaggle's ConnectX or Game Arena episodes
    Kaggle,
    /// OpenSpiel's serialized game and state
    Openspiel,
    /// A table with a header: a game per row, or a move per row
    #[value(alias = "tsv")]
    Csv,
    /// The same as JSON objects
    #[value(alias = "json")]
    Jsonl,
    /// Gomocup's gomoku logs
    Psq,
}

const EXTENSIONS: [(&str, Format); 7] = [
    ("cn", Format::Cn),
    ("csv", Format::Csv),
    ("tsv", Format::Csv),
    ("json", Format::Jsonl),
    ("jsonl", Format::Jsonl),
    ("ndjson", Format::Jsonl),
    ("psq", Format::Psq),
];

impl Format {
    /// The format that the name of a file announces. Any JSON is `Jsonl` until its content is seen.
    pub fn of_path(path: &Path) -> Option<Self> {
        let is = |path: &Path, wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
        let path = if is(path, "gz") || is(path, "zst") { Path::new(path.file_stem()?) } else { path };
        EXTENSIONS.into_iter().find(|(extension, _)| is(path, *extension)).map(|(_, format)| format)
    }

    /// Whether [`Reader::open`] must see the opening of the input.
    pub fn needs_opening(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl | Self::Kaggle)
    }
}

/// The text of one row or JSON value, found without parsing it.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a [u8],
    /// Where a stream may be cut after it; `None` if text that is yet to come might change it.
    end: Option<usize>,
}

/// `text` cut before each line that `opens` a record.
fn stretches(text: &[u8], opens: fn(&[u8]) -> bool) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = lines(text).filter(move |line| opens(line)).map(|line| text.offset(line)).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end)..end])
}

/// The lines of `text`, without their line ends.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text)
        .chain([text.len()])
        .map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// One record's bytes as text, or the record's rejection. `record` is a slice of `whole`.
fn decode<'a>(record: &'a [u8], whole: &[u8]) -> Result<&'a str, Rejected<'a>> {
    let (offset, fault) = match (str::from_utf8(record), memchr::memchr(0, record)) {
        (Ok(text), None) => return Ok(text),
        (_, Some(offset)) => (offset, Fault::Nul),
        (Err(error), None) => (error.valid_up_to(), Fault::NotUtf8(record[error.valid_up_to()])),
    };
    let opening = &record.trim_ascii_start()[..0];
    Err(Rejected::whole(Span::of(opening, whole), Span::of(&record[offset..=offset], whole).holding(fault)))
}
