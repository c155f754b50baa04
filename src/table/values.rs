//! What goes into and comes out of one cell.

use crate::text::{joined, printable};

const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// `text` with an apostrophe wherever a spreadsheet could see the start of a formula. Numbers stay numbers.
///
/// That is not only at its start: a spreadsheet that expects another delimiter cuts a quoted cell at it.
pub fn cell(text: &str) -> String {
    if text.parse::<f64>().is_ok_and(f64::is_finite) {
        return text.to_owned();
    }
    let mut safe = String::with_capacity(text.len());
    for piece in text.split_inclusive([';', '\t', '\r', '\n']) {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
        if start.starts_with(FORMULA) {
            safe.push('\'');
        }
        safe += piece;
    }
    safe
}

/// Rows as CSV that a spreadsheet opens as text and numbers. Without a byte order mark, Excel would garble names.
pub fn for_spreadsheet(rows: impl Iterator<Item = Vec<String>>) -> String {
    let text: String = rows.map(csv_line).collect();
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// One row of CSV with its line end. It is safe in a spreadsheet and in a terminal.
pub fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let field = |text: &str| match cell(&printable(text)) {
        text if text.contains([',', ';', '"']) => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    };
    joined(cells.into_iter().map(|text| field(text.as_ref())), ",") + "\n"
}

/// `text` without the apostrophe that keeps a spreadsheet from taking it for a formula.
pub fn uncell(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA)).unwrap_or(text)
}

/// Whether two names of a column differ only in letter case, spaces and punctuation.
pub fn same_name<'t>(one: &'t str, other: &'t str) -> bool {
    let letters = |text: &'t str| text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters(one).eq(letters(other))
}

/// A number with a decimal point or comma, and no separator of thousands.
pub fn number(text: &str) -> Option<f64> {
    let plain = text.trim_start_matches('\'').replace(',', ".").replace(['−', '–'], "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number to two decimal places at most.
pub fn written(number: f64) -> String {
    // Adding zero turns -0 into 0.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}
