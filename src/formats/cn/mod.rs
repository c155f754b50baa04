//! The `.cn` format: `grammar` knows its syntax, `read` its keys, and `write` goes the other way.

mod grammar;
mod read;
mod write;

#[cfg(test)]
mod properties;

use nom::Offset;

pub use write::Cn;

use self::grammar::Line;
use super::{decode, lines};
use crate::record::{Defaults, Key, Reading};

pub fn records<'a>(text: &'a [u8], defaults: &'a Defaults) -> impl Iterator<Item = Reading<'a>> {
    stretches(text).filter_map(move |stretch| match decode(stretch, text) {
        Ok(stretch) => read::draft(stretch, text).map(|draft| draft.finish(defaults)),
        // A comment that is not UTF-8 spoils its record, but alone it makes none.
        Err(_) if String::from_utf8_lossy(stretch).lines().all(|line| grammar::line(line) == Line::Blank) => None,
        Err(rejected) => Some(Err(rejected)),
    })
}

/// Whether `line` separates records. The comment after it may be any bytes.
pub fn is_separator(line: &[u8]) -> bool {
    let opens_right = matches!(line.trim_ascii_start().first(), Some(b'-' | 0x80..));
    opens_right && grammar::separator(&String::from_utf8_lossy(line)).is_ok()
}

/// Whether `line` gives its file away as `.cn`.
pub fn is_typical(line: &str) -> bool {
    is_separator(line.as_bytes()) || matches!(grammar::line(line), Line::Keyed { key, .. } if Key::named(key).is_some())
}

/// The text between separators.
fn stretches(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let separators = lines(text).filter(|line| is_separator(line)).chain([&text[text.len()..]]);
    separators.map(move |separator| {
        let end = text.offset(separator);
        &text[std::mem::replace(&mut start, end + separator.len())..end]
    })
}
