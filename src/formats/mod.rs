//! The file formats: each turns bytes into [`Record`](crate::record::Record)s.

pub mod cn;
mod detect;
mod digits;

use std::ops::ControlFlow;
use std::path::Path;

pub use detect::{OPENING_BYTES, detect};

use crate::record::{Base, Defaults, Fault, Reading, Rejected, Span};

/// A format in which games are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Records of `key: value` lines
    Cn,
    /// A game per line, a digit per move
    Digits,
}

impl Format {
    /// The format that the name of a file announces.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.eq_ignore_ascii_case("cn").then_some(Self::Cn)
    }

    /// `flags`, with what this format implies for whatever they leave open.
    pub fn defaults(self, flags: &Defaults) -> Defaults {
        match self {
            Self::Cn => flags.clone(),
            Self::Digits => flags.or_standard(Base::One),
        }
    }

    /// Whether no record goes on past this line, so that a stream can be cut after it.
    pub fn ends_record(self, line: &[u8]) -> bool {
        match self {
            Self::Cn => cn::is_separator(line),
            Self::Digits => true,
        }
    }

    /// Reads the records of `text`, which holds whole ones and has `\n` as its only line end.
    pub fn read<'a, B>(
        self,
        text: &'a [u8],
        defaults: &'a Defaults,
        visit: impl FnMut(Reading<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self {
            Self::Cn => cn::records(text, defaults).try_for_each(visit),
            Self::Digits => digits::records(text, defaults).try_for_each(visit),
        }
    }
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
