//! Telling a format from the content.

use super::{Format, cn, digits};

/// How much of an input [`detect`] wants to see.
pub const OPENING_BYTES: usize = 64 << 10;
const OPENING_LINES: usize = 50;

/// The format of an input that begins with `opening`, if that can be told.
pub fn detect(opening: &[u8]) -> Option<Format> {
    let opening = String::from_utf8_lossy(opening);
    let meaningful = opening.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = meaningful.take(OPENING_LINES).collect();
    let Some(first) = lines.first() else {
        // With no record in sight every format would do.
        return Some(Format::Cn);
    };
    if lines.iter().any(|line| cn::is_typical(line)) {
        return Some(Format::Cn);
    }
    // Three integers open another kind of log, whose two-digit columns could pass for games.
    let three_integers = first.split_whitespace().map(|word| word.parse::<i64>().is_ok()).eq([true; 3]);
    let games: Vec<_> = lines.iter().filter_map(|line| digits::moves_in(line)).collect();
    let mostly_games = games.len() * 2 >= lines.len() && games.iter().any(|&moves| moves >= 2);
    (mostly_games && !three_integers).then_some(Format::Digits)
}
