//! Cutting a stream into pieces that hold whole records, in memory bounded by the largest record.

use std::io::{self, BufRead};

use memchr::{memchr_iter, memrchr};
use nom::Offset;

use crate::formats::Format;
use crate::record::MAX_RECORD_BYTES;

/// How much of a record past the limit is kept, to show where it begins.
const GLIMPSE: usize = 256;

/// Some whole records.
pub struct Chunk<'a> {
    pub text: &'a [u8],
    pub first_line: u64,
    /// `text` is only the beginning of one record, which is past the limit.
    pub too_long: bool,
}

pub struct Chunks<R> {
    stream: R,
    format: Format,
    limit: usize,
    buffer: Vec<u8>,
    /// The number of the line with which `buffer` begins.
    line: u64,
    /// How much of `buffer` was handed out last.
    handed: usize,
    /// Where the first line begins that has not been looked at.
    scanned: usize,
    /// Where the last whole line ends.
    whole: usize,
    glimpse: Vec<u8>,
}

impl<R: BufRead> Chunks<R> {
    pub fn new(stream: R, format: Format) -> Self {
        let (buffer, glimpse) = (Vec::new(), Vec::new());
        Self { stream, format, limit: MAX_RECORD_BYTES, buffer, line: 1, handed: 0, scanned: 0, whole: 0, glimpse }
    }

    pub fn next(&mut self) -> io::Result<Option<Chunk<'_>>> {
        self.discard(self.handed);
        let first_line = self.line;
        // Blocks are far smaller than the limit, so only the first record can be past it.
        let first_end = self.first_end()?;
        if first_end > self.limit {
            self.glimpse = self.buffer[..GLIMPSE.min(first_end)].to_vec();
            self.skip_record()?;
            return Ok(Some(Chunk { text: &self.glimpse, first_line, too_long: true }));
        }
        let last_end = self.ends().next_back();
        self.handed = last_end.unwrap_or(first_end);
        self.scanned = self.whole;
        Ok((self.handed > 0).then(|| Chunk { text: &self.buffer[..self.handed], first_line, too_long: false }))
    }

    /// Reads a block. Returns whether there was one.
    fn fill(&mut self) -> io::Result<bool> {
        let old = self.buffer.len();
        self.buffer.extend_from_slice(self.stream.fill_buf()?);
        self.stream.consume(self.buffer.len() - old);
        if let Some(end) = memrchr(b'\n', &self.buffer[old..]) {
            self.whole = old + end + 1;
        }
        Ok(self.buffer.len() > old)
    }

    /// The ends of the records among the whole lines that have not been looked at.
    fn ends(&self) -> impl DoubleEndedIterator<Item = usize> {
        let lines = self.buffer[self.scanned..self.whole].split_inclusive(|&byte| byte == b'\n');
        lines.filter(|line| self.format.ends_record(line)).map(|line| self.buffer.offset(line) + line.len())
    }

    /// Where the first record in `buffer` ends, once that is known or it is past the limit.
    fn first_end(&mut self) -> io::Result<usize> {
        loop {
            if let Some(end) = self.ends().next() {
                return Ok(end);
            }
            self.scanned = self.whole;
            if self.buffer.len() > self.limit || !self.fill()? {
                return Ok(self.buffer.len());
            }
        }
    }

    fn discard(&mut self, length: usize) {
        self.line += memchr_iter(b'\n', &self.buffer[..length]).count() as u64;
        self.buffer.drain(..length);
        self.scanned = self.scanned.saturating_sub(length);
        self.whole = self.whole.saturating_sub(length);
        self.handed = 0;
    }

    /// Passes over the record with which `buffer` begins, without keeping it.
    fn skip_record(&mut self) -> io::Result<()> {
        loop {
            let end = self.ends().next();
            self.discard(end.unwrap_or(self.whole));
            if end.is_some() {
                return Ok(());
            }
            // Of a line that never seems to end, the beginning tells whether it ends the record.
            self.buffer.truncate(GLIMPSE);
            if !self.fill()? {
                self.discard(self.buffer.len());
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    /// The lines of every chunk with their numbers, a record past a limit of 300 bytes as one `!`.
    fn cut(text: &str, format: Format, block: usize) -> Vec<(u64, String)> {
        let mut chunks = Chunks { limit: 300, ..Chunks::new(BufReader::with_capacity(block, text.as_bytes()), format) };
        let mut lines = Vec::new();
        while let Some(chunk) = chunks.next().unwrap() {
            let text = if chunk.too_long { "!" } else { str::from_utf8(chunk.text).unwrap() };
            assert!(format != Format::Cn || !text.ends_with("a\n"), "cut inside a record");
            lines.extend((chunk.first_line..).zip(text.lines().map(String::from)));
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
