//! Results for programs: one JSON object per line.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::explain;
use crate::game::{Grid, Outcome, Player};
use crate::record::{Entry, Location, Players, reason_word};
use crate::replay::{Checked, Finding};
use crate::text::is_unprintable;

/// Writes `value` as one line, which is safe to show in a terminal.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
    out.write_all(b"\n")
}

/// JSON itself escapes only the first 32 control characters.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(fragment.as_bytes());
        }
        let mut written = 0;
        for (offset, c) in fragment.char_indices().filter(|&(_, c)| is_unprintable(c)) {
            write!(out, "{}\\u{:04x}", &fragment[written..offset], u32::from(c))?;
            written = offset + c.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}

/// Serializes an iterator as an array, without collecting it.
pub(super) struct Array<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Which record an object is about.
#[derive(Serialize)]
pub(super) struct Origin<'a> {
    file: &'a str,
    index: u64,
    line: u64,
    id: Option<&'a str>,
    tags: &'a BTreeMap<Cow<'a, str>, Cow<'a, str>>,
}

impl<'a> Origin<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let metadata = entry.metadata();
        Self {
            file: entry.source.name,
            index: entry.index,
            line: entry.line(),
            id: metadata.id.as_deref(),
            tags: &metadata.tags,
        }
    }
}

/// Where a game stands. All null for one that cannot be replayed.
#[derive(Default, Serialize)]
pub(super) struct Standing {
    outcome: Option<&'static str>,
    winner: Option<usize>,
    reason: Option<&'static str>,
    played: u64,
    board: Option<Vec<String>>,
}

impl Standing {
    pub fn new(outcome: Outcome, played: u64, grid: &Grid, players: &Players) -> Self {
        Self {
            outcome: Some(match outcome {
                Outcome::Win(..) => "win",
                Outcome::Draw(_) => "draw",
                Outcome::Unfinished => "unfinished",
            }),
            winner: outcome.winner().map(Player::number),
            reason: outcome.reason().map(reason_word),
            played,
            board: Some(players.rows(grid).map(String::from_iter).collect()),
        }
    }
}

#[derive(Serialize)]
struct Game<'a, Errors, Refused, Warnings> {
    #[serde(flatten)]
    origin: Origin<'a>,
    valid: bool,
    names: Vec<&'a str>,
    #[serde(flatten)]
    standing: Standing,
    errors: Errors,
    refused: Refused,
    warnings: Warnings,
}

#[derive(Serialize)]
struct Diagnostic {
    code: &'static str,
    r#move: Option<usize>,
    line: u64,
    column: u64,
    message: String,
    help: Vec<String>,
}

pub fn write(out: &mut impl Write, checked: &Checked) -> io::Result<()> {
    let diagnostic = |finding: Finding| {
        let (Location { line, column }, explanation) = (checked.locate(finding), explain(finding));
        let message = explanation.message();
        Diagnostic {
            code: finding.code().as_str(),
            r#move: finding.move_number(),
            line,
            column,
            message,
            help: explanation.help,
        }
    };
    let replay = checked.replay.as_ref().ok();
    let game = Game {
        origin: Origin::of(checked.entry),
        valid: checked.is_valid(),
        names: replay.iter().flat_map(|replay| replay.record.players.seats()).map(|seat| &*seat.name).collect(),
        standing: replay.map_or_else(Standing::default, |replay| {
            Standing::new(replay.outcome, replay.played, replay.game().grid(), &replay.record.players)
        }),
        errors: Array(checked.errors().map(diagnostic)),
        refused: Array(checked.excused().map(diagnostic)),
        warnings: Array(checked.warnings().map(diagnostic)),
    };
    write_line(out, &game)
}
