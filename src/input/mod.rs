//! From paths and streams to records, one at a time and in order.

mod chunks;
mod decode;
mod decompress;
mod walk;

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub use decode::Decoded;
pub use decompress::decompressed;
pub use walk::{Found, is_hidden, is_wanted, walk};

use self::chunks::{Chunk, Chunks};
use crate::formats::{Format, OpenError, Reader, TableOptions, detect};
use crate::record::{Assumptions, Defaults, Entry, Fault, Reading, Rejected, Source, Span};
use crate::text::printable;

/// What the user says about the inputs.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub from: Option<Format>,
    pub defaults: Defaults,
    pub table: TableOptions,
}

impl From<Format> for ReadOptions {
    fn from(format: Format) -> Self {
        Self { from: Some(format), ..Self::default() }
    }
}

/// Why an input could not be read, or not to its end.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read {}: {source}", printable(.name))]
    Unreadable { name: String, source: io::Error },
    #[error("cannot read {} from line {line} on: {source}", printable(.name))]
    Damaged { name: String, line: u64, source: io::Error, before: Tally },
    #[error("cannot read {}: {}", printable(.name), printable(&.source.to_string()))]
    Unclear { name: String, source: OpenError },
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
    ) -> Result<ControlFlow<(B, Tally), Tally>, InputError> {
        let (path, stream) = match self {
            Self::Stdin => (Path::new("-"), decompressed(io::stdin().lock())),
            Self::File(path) => (path.as_path(), File::open(path).and_then(decompressed)),
        };
        let stream = stream.map_err(|source| InputError::unreadable(path, source))?;
        read_stream(&path.to_string_lossy(), stream, options, visit)
    }
}

/// Calls `visit` on each record of `stream`, until it breaks.
pub fn read_stream<B>(
    name: &str,
    stream: impl Read,
    options: &ReadOptions,
    mut visit: impl FnMut(&Entry) -> ControlFlow<B>,
) -> Result<ControlFlow<(B, Tally), Tally>, InputError> {
    let mut chunks = Chunks::new(Decoded::new(stream));
    let reader = open(name, &mut chunks, options)?;
    let (mut index, mut assumed, mut unclosed) = (0, Assumptions::default(), false);
    let tally = |records, assumed: Assumptions| Tally { records, assumed: assumed.describe(reader.defaults()) };
    let damage = loop {
        let Chunk { text, start, too_long } = match chunks.next(&reader) {
            Ok(Some(chunk)) => chunk,
            Ok(None) => break unclosed.then(|| io::Error::other("the JSON array is never closed")),
            Err(damage) => break Some(damage),
        };
        unclosed = !too_long && reader.is_unclosed(text).unwrap_or(unclosed);
        let recoded = reader.recode(text).filter(|_| !too_long);
        assumed.code_page |= recoded.is_some();
        let text = recoded.as_ref().map_or(text, String::as_bytes);
        let source = Source::at(name, text, start);
        let mut deliver = |reading: &Reading| {
            index += 1;
            reading.iter().for_each(|record| assumed.add(record));
            visit(&Entry { source: &source, index, reading })
        };
        let flow = if too_long {
            deliver(&Err(Rejected::whole(Span::default(), Span::default().holding(Fault::TooLong))))
        } else {
            reader.read(text, deliver)
        };
        if let ControlFlow::Break(value) = flow {
            return Ok(ControlFlow::Break((value, tally(index, assumed))));
        }
    };
    let (name, tally) = (name.to_owned(), tally(index, assumed));
    match damage {
        None => Ok(ControlFlow::Continue(tally)),
        Some(source) if index == 0 => Err(InputError::Unreadable { name, source }),
        Some(source) => Err(InputError::Damaged { name, line: chunks.line(), source, before: tally }),
    }
}

/// Learns from the name and the opening how to read the rest.
fn open(name: &str, chunks: &mut Chunks<impl BufRead>, options: &ReadOptions) -> Result<Reader, InputError> {
    let named = Format::of_path(Path::new(name));
    // Without need for an opening, the first results of a slow pipe need not wait for one.
    let blind = options.from.or(named).is_some_and(|format| !format.needs_opening());
    let opening = if blind { &[] } else { chunks.opening(detect::OPENING_BYTES, detect::is_enough) };
    let name = name.to_owned();
    let opened = match options.from.or_else(|| detect::format(named, opening, &options.table)) {
        Some(format) => Reader::open(format, opening, &options.defaults, &options.table)
            .map_err(|source| InputError::Unclear { name: name.clone(), source }),
        None => Err(InputError::UnknownFormat { name: name.clone() }),
    };
    // An opening that broke off is the likelier cause.
    let (reader, header) =
        opened.map_err(|error| chunks.take_damage().map_or(error, |source| InputError::Unreadable { name, source }))?;
    chunks.pass(header);
    Ok(reader)
}
