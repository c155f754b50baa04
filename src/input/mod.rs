//! From paths and streams to records, one at a time and in order.

mod chunks;
mod decode;
mod walk;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use decode::Decoded;
pub use walk::{Found, is_hidden, walk};

use self::chunks::{Chunk, Chunks};
use crate::formats::{Format, OPENING_BYTES, detect};
use crate::record::{Defaults, Entry, Fault, KeySet, Reading, Rejected, Source, Span};
use crate::text::printable;

/// What the user says about the inputs.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub from: Option<Format>,
    pub defaults: Defaults,
}

/// Why an input could not be read, or not to its end.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read {}: {source}", printable(.name))]
    Unreadable { name: String, source: io::Error },
    #[error("cannot tell the format of {}; name it with --from", printable(.name))]
    UnknownFormat { name: String },
}

impl InputError {
    pub fn unreadable(path: &Path, source: io::Error) -> Self {
        Self::Unreadable { name: path.display().to_string(), source }
    }
}

/// What one input turned out to hold.
#[derive(Debug, Default)]
pub struct Tally {
    pub records: u64,
    /// What was taken from flags or from the format, in words.
    pub assumed: Vec<String>,
}

/// A file, or standard input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    File(PathBuf),
    Stdin,
}

impl Input {
    /// Calls `visit` on each record, until it breaks.
    pub fn read<B>(
        &self,
        options: &ReadOptions,
        visit: impl FnMut(&Entry) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, Tally>, InputError> {
        match self {
            Self::Stdin => read_stream("-", io::stdin().lock(), options.from, &options.defaults, visit),
            Self::File(path) => {
                let file = File::open(path).map_err(|source| InputError::unreadable(path, source))?;
                let format = options.from.or_else(|| Format::of_path(path));
                read_stream(&path.to_string_lossy(), file, format, &options.defaults, visit)
            }
        }
    }
}

/// Calls `visit` on each record of `stream`, until it breaks. Without a `format`, the content decides.
pub fn read_stream<B>(
    name: &str,
    stream: impl Read,
    format: Option<Format>,
    flags: &Defaults,
    mut visit: impl FnMut(&Entry) -> ControlFlow<B>,
) -> Result<ControlFlow<B, Tally>, InputError> {
    let unreadable = |source| InputError::Unreadable { name: name.to_owned(), source };
    let mut stream = Decoded::new(stream);
    let mut opening = Vec::new();
    if format.is_none() {
        stream.by_ref().take(OPENING_BYTES as u64).read_to_end(&mut opening).map_err(unreadable)?;
    }
    let format =
        format.or_else(|| detect(&opening)).ok_or_else(|| InputError::UnknownFormat { name: name.to_owned() })?;
    let defaults = format.defaults(flags);

    let mut chunks = Chunks::new(opening.as_slice().chain(stream), format);
    let mut index = 0;
    let mut assumed = KeySet::default();
    while let Some(Chunk { text, first_line, too_long }) = chunks.next().map_err(unreadable)? {
        let source = Source::new(name, text, first_line);
        let mut deliver = |reading: Reading| {
            index += 1;
            assumed = reading.as_ref().map_or(assumed, |record| assumed.union(record.assumed));
            visit(&Entry { source: &source, index, reading })
        };
        let flow = if too_long {
            deliver(Err(Rejected::whole(Span::default(), Span::default().holding(Fault::TooLong))))
        } else {
            format.read(text, &defaults, deliver)
        };
        if let ControlFlow::Break(value) = flow {
            return Ok(ControlFlow::Break(value));
        }
    }
    Ok(ControlFlow::Continue(Tally { records: index, assumed: defaults.describe(assumed) }))
}
