//! Cutting text into rows and cells that know where they lie.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::TableError;

#[derive(Debug)]
pub struct Row {
    /// Where the row starts, from 1.
    pub line: usize,
    cells: Vec<Cell>,
}

#[derive(Debug)]
struct Cell {
    value: String,
    /// With any quotation marks.
    span: Range<usize>,
}

impl Row {
    /// The cells, without white space around them.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.get(column))
    }

    /// A cell without white space around it. It is empty if the row ends before it.
    pub fn get(&self, column: usize) -> &str {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        self.cells.get(column).map_or("", |cell| cell.value.trim_matches(is_blank))
    }

    /// The columns of a header that have one of `names`, whatever the letter case, spaces and punctuation.
    pub fn columns<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        let letters = |text: &'a str| text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
        (0..self.cells.len())
            .filter(move |&column| names.iter().any(|name| letters(name).eq(letters(self.get(column)))))
    }

    /// The first of [`Row::columns`].
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.columns(names).next()
    }

    /// Where a cell lies, or where the row ends and how many delimiters it is short of that cell.
    pub(super) fn place(&self, column: usize) -> (Range<usize>, usize) {
        let end = self.cells.last().map_or(0, |last| last.span.end);
        self.cells.get(column).map_or_else(|| (end..end, column + 1 - self.cells.len()), |cell| (cell.span.clone(), 0))
    }
}

/// The rows that are not empty.
pub fn read(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row, TableError>> {
    let mut cutter =
        Cutter { text, reader: ReaderBuilder::new().delimiter(delimiter).build(), at: 0, line: 1, counted: 0 };
    std::iter::from_fn(move || cutter.row()).filter(|row| !row.as_ref().is_ok_and(|row| row.cells().all(str::is_empty)))
}

struct Cutter<'a> {
    text: &'a str,
    reader: Reader,
    at: usize,
    /// The line that the offset `counted` is in.
    line: usize,
    counted: usize,
}

impl Cutter<'_> {
    fn row(&mut self) -> Option<Result<Row, TableError>> {
        let mut cells = Vec::new();
        loop {
            let (cell, is_last) = self.cell()?;
            cells.push(cell);
            if is_last {
                break;
            }
        }
        let start = cells.first()?.span.start;
        let passed = &self.text[self.counted..start];
        self.line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        self.counted = start;
        let is_open = cells.iter().any(|cell| has_open_quote(&self.text[cell.span.clone()]));
        Some(if is_open { Err(TableError::OpenQuote(self.line)) } else { Ok(Row { line: self.line, cells }) })
    }

    /// The next cell, and whether it ends its row.
    fn cell(&mut self) -> Option<(Cell, bool)> {
        let (start, mut value, mut block) = (self.at, Vec::new(), [0; 256]);
        loop {
            let (result, read, written) = self.reader.read_field(&self.text.as_bytes()[self.at..], &mut block);
            self.at += read;
            value.extend_from_slice(&block[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    // The reader has taken the line ends before a row and, except at the end, one byte after the cell.
                    let end = self.at - usize::from(read > 0);
                    let span = end - self.text[start..end].trim_start_matches(['\r', '\n']).len()..end;
                    return Some((Cell { value: String::from_utf8_lossy(&value).into_owned(), span }, record_end));
                }
            }
        }
    }
}

/// Whether a cell has swallowed the rows after it, which the CSV reader lets pass.
fn has_open_quote(raw: &str) -> bool {
    let unpaired = raw.matches('"').count() % 2 == 1;
    raw.starts_with('"') && (unpaired || (raw.contains(['\r', '\n']) && !raw.trim_end().ends_with('"')))
}
