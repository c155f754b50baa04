//! Cutting a stream into pieces that hold whole records, in memory bounded by the largest record.

use std::io::{self, BufRead};

use memchr::memchr;

use crate::formats::Reader;
use crate::record::{Location, MAX_RECORD_BYTES};

/// How much of a record past the limit is kept, to show where it begins.
const GLIMPSE: usize = 256;
/// Up to this size, a record that has no end yet is looked at again after every read.
const SMALL: usize = 64 << 10;

/// Some whole records.
pub struct Chunk<'a> {
    pub text: &'a [u8],
    pub start: Location,
    /// `text` is only the beginning of one record, which is past the limit.
    pub too_long: bool,
}

pub struct Chunks<R> {
    stream: R,
    limit: usize,
    buffer: Vec<u8>,
    /// Where `buffer` begins.
    start: Location,
    /// How much of `buffer` was handed out last.
    handed: usize,
    ended: bool,
    /// What ended the stream early. It is told after the records before it.
    damage: Option<io::Error>,
    glimpse: Vec<u8>,
}

impl<R: BufRead> Chunks<R> {
    pub fn new(stream: R) -> Self {
        let (buffer, glimpse, start) = (Vec::new(), Vec::new(), Location::START);
        Self { stream, limit: MAX_RECORD_BYTES, buffer, start, handed: 0, ended: false, damage: None, glimpse }
    }

    /// The beginning of the stream, which doubles from `least` bytes until it is `enough`.
    pub fn opening(&mut self, least: usize, enough: impl Fn(&[u8]) -> bool) -> &[u8] {
        let mut wanted = least;
        loop {
            self.fill_to(wanted);
            // However much one read brought, the same stream must give the same opening.
            if self.buffer.len() < wanted || wanted >= self.limit || enough(&self.buffer[..wanted]) {
                return &self.buffer[..wanted.min(self.buffer.len())];
            }
            wanted *= 2;
        }
    }

    /// Leaves out the first `length` bytes of the opening.
    pub fn pass(&mut self, length: usize) {
        self.handed = length;
    }

    /// What ended the stream early, if it has.
    pub fn take_damage(&mut self) -> Option<io::Error> {
        self.damage.take()
    }

    /// The line of the first byte that has not been handed out, once [`next`](Self::next) has failed.
    pub fn line(&self) -> u64 {
        self.start.line
    }

    pub fn next(&mut self, reader: &Reader) -> io::Result<Option<Chunk<'_>>> {
        self.discard(self.handed);
        let start = self.start;
        loop {
            let length = self.buffer.len();
            let whole = self.ended && self.damage.is_none() && length <= self.limit;
            self.handed = if whole { length } else { reader.cut(&self.buffer[..length.min(self.limit)]) };
            if self.handed > 0 {
                return Ok(Some(Chunk { text: &self.buffer[..self.handed], start, too_long: false }));
            } else if length > self.limit {
                self.glimpse = self.buffer[..GLIMPSE].to_vec();
                self.skip_record(reader);
                return Ok(Some(Chunk { text: &self.glimpse, start, too_long: true }));
            } else if self.ended {
                return self.take_damage().map_or(Ok(None), Err);
            }
            // Doubling keeps the time that a long record costs in proportion to its length.
            self.fill_to(if length < SMALL { length + 1 } else { (2 * length).min(self.limit + 1) });
        }
    }

    /// Reads until `buffer` has `length` bytes, or the stream ends.
    fn fill_to(&mut self, length: usize) {
        while self.buffer.len() < length && !self.ended {
            let block = self.stream.fill_buf().unwrap_or_else(|damage| {
                self.damage = Some(damage);
                &[]
            });
            let read = block.len();
            self.buffer.extend_from_slice(block);
            self.stream.consume(read);
            self.ended = read == 0;
        }
    }

    fn discard(&mut self, length: usize) {
        self.start = self.start.after(&self.buffer[..length]);
        self.buffer.drain(..length);
        self.handed = 0;
    }

    /// Passes over the record with which `buffer` begins, a line at a time and without keeping it.
    fn skip_record(&mut self, reader: &Reader) {
        let (mut at, mut above) = (0, Vec::new());
        // The record is known to reach the limit, so nothing before its last line there can divide it.
        let mut checked_from = self.limit.saturating_sub(GLIMPSE);
        loop {
            if self.buffer.len() < at + GLIMPSE {
                self.discard(std::mem::take(&mut at));
                checked_from = 0;
                self.fill_to(GLIMPSE);
            }
            let line = &self.buffer[at..self.buffer.len().min(at + GLIMPSE)];
            let line = memchr(b'\n', line).map_or(line, |end| &line[..=end]);
            if line.is_empty() || (at >= checked_from && !above.is_empty() && reader.divides(&above, line)) {
                return self.discard(at);
            }
            line.clone_into(&mut above);
            at = loop {
                match memchr(b'\n', &self.buffer[at..]) {
                    Some(end) => break at + end + 1,
                    None if self.ended => break self.buffer.len(),
                    None => self.discard(self.buffer.len()),
                }
                (at, checked_from) = (0, 0);
                self.fill_to(1);
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;
    use crate::formats::Format;

    /// The lines of every chunk with their numbers, a record past a limit of 300 bytes as one `!`.
    fn cut(text: &str, format: Format, block: usize) -> Vec<(u64, String)> {
        let mut chunks = Chunks { limit: 300, ..Chunks::new(BufReader::with_capacity(block, text.as_bytes())) };
        let (reader, _) = Reader::open(format, text.as_bytes(), &Default::default(), &Default::default()).unwrap();
        let mut lines = Vec::new();
        while let Some(chunk) = chunks.next(&reader).unwrap() {
            let text = if chunk.too_long { "!" } else { str::from_utf8(chunk.text).unwrap() };
            assert!(format != Format::Cn || !text.ends_with("a\n"), "cut inside a record");
            lines.extend((chunk.start.line..).zip(text.lines().map(String::from)));
        }
        lines
    }

    #[test]
    fn a_record_past_the_limit_costs_no_other() {
        let (long_line, many_lines) = ("1".repeat(2000), "12\n".repeat(400));
        for block in [1, 7, 100, 290] {
            let cn = cut(&format!("a\nb\n---\n{long_line}\nc\n---\n{many_lines}---\na\nd"), Format::Cn, block);
            let wanted = [(1, "a"), (2, "b"), (3, "---"), (4, "!"), (7, "!"), (408, "a"), (409, "d")];
            assert_eq!(cn, wanted.map(|(line, text)| (line, text.to_owned())));

            let digits = cut(&format!("12\n{long_line}\n34\n{long_line}"), Format::Digits, block);
            assert_eq!(digits, [(1, "12"), (2, "!"), (3, "34"), (4, "!")].map(|(line, text)| (line, text.to_owned())));
        }
    }
}
