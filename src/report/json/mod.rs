//! Results for programs: one JSON object per line.

mod writer;

use std::io::{self, Write};

pub(super) use writer::Object;
pub use writer::write_line;

use self::writer::{is_plain, write_array, write_text};
use super::explain;
use crate::game::{Cell, Dims, Outcome, Player, Square};
use crate::record::{Entry, Location, Players, reason_word};
use crate::replay::{Checked, Finding};

/// The widest board whose rows are put together without allocating.
const NARROW: usize = 32;

pub fn write(out: &mut impl Write, checked: &Checked) -> io::Result<()> {
    let replay = checked.replay.as_ref().ok();
    Object::write(out, |game| {
        game.origin(checked.entry)?;
        game.field("valid", checked.is_valid())?;
        game.names(replay.map(|replay| &replay.record.players))?;
        game.standing(replay.map(|replay| Standing {
            outcome: replay.outcome,
            played: replay.played,
            dims: replay.record.rules.dims(),
            at: |square| replay.at(square),
            players: &replay.record.players,
        }))?;
        let diagnostic = |out: &mut _, finding| write_diagnostic(out, checked, finding);
        write_array(game.key("errors")?, checked.errors(), diagnostic)?;
        write_array(game.key("refused")?, checked.excused(), diagnostic)?;
        write_array(game.key("warnings")?, checked.warnings(), diagnostic)
    })?;
    out.write_all(b"\n")
}

fn write_diagnostic(out: &mut impl Write, checked: &Checked, finding: Finding) -> io::Result<()> {
    let (Location { line, column }, explanation) = (checked.locate(finding), explain(finding));
    Object::write(out, |diagnostic| {
        diagnostic.field("code", finding.code().as_str())?;
        diagnostic.field("move", finding.move_number())?;
        diagnostic.field("line", line)?;
        diagnostic.field("column", column)?;
        diagnostic.field("message", explanation.message())?;
        diagnostic.field("help", &explanation.help)
    })
}

/// Where a game stands.
pub(super) struct Standing<'a, At> {
    pub outcome: Outcome,
    pub played: u64,
    pub dims: Dims,
    pub at: At,
    pub players: &'a Players<'a>,
}

/// The fields that `check` and `diff` share.
impl<W: Write> Object<'_, W> {
    /// Which record this is about.
    pub(super) fn origin(&mut self, entry: &Entry) -> io::Result<()> {
        let metadata = entry.metadata();
        self.text("file", Some(entry.source.name))?;
        self.field("index", entry.index())?;
        self.field("line", entry.line())?;
        self.text("id", metadata.id.as_deref())?;
        self.field("tags", &metadata.tags)
    }

    pub(super) fn names(&mut self, players: Option<&Players>) -> io::Result<()> {
        let seats = players.map_or(&[][..], Players::seats);
        write_array(self.key("names")?, seats.iter(), |out, seat| write_text(out, &seat.name))
    }

    /// All null for a game that cannot be replayed.
    pub(super) fn standing(&mut self, standing: Option<Standing<impl Fn(Square) -> Cell>>) -> io::Result<()> {
        let outcome = standing.as_ref().map(|standing| standing.outcome);
        let word = |outcome| match outcome {
            Outcome::Win(..) => "win",
            Outcome::Draw(_) => "draw",
            Outcome::Unfinished => "unfinished",
        };
        self.text("outcome", outcome.map(word))?;
        self.field("winner", outcome.and_then(Outcome::winner).map(Player::number))?;
        self.text("reason", outcome.and_then(Outcome::reason).map(reason_word))?;
        self.field("played", standing.as_ref().map_or(0, |standing| standing.played))?;
        match standing {
            Some(standing) => standing.write_board(self.key("board")?),
            None => self.text("board", None),
        }
    }
}

impl<At: Fn(Square) -> Cell> Standing<'_, At> {
    fn write_board(&self, out: &mut impl Write) -> io::Result<()> {
        let columns = self.dims.columns();
        let cells = |row| (0..columns).map(move |column| (self.at)(Square::new(column, row)));
        let bytes = self.symbols_as_bytes().filter(|_| usize::from(columns) <= NARROW);
        write_array(out, (0..self.dims.rows()).rev(), |out, row| match bytes {
            Some(bytes) => {
                let mut text = [b'"'; NARROW + 2];
                text[1..].iter_mut().zip(cells(row)).for_each(|(byte, cell)| *byte = bytes[slot(cell)]);
                out.write_all(&text[..usize::from(columns) + 2])
            }
            None => write_text(out, &String::from_iter(cells(row).map(|cell| self.players.symbol(cell)))),
        })
    }

    /// By [`slot`], if each symbol is one byte that needs no escape.
    fn symbols_as_bytes(&self) -> Option<[u8; Player::MAX + 2]> {
        let mut bytes = [0; Player::MAX + 2];
        for cell in Player::all(self.players.seats().len()).map(Cell::Piece).chain([Cell::Empty, Cell::Blocked]) {
            let &[byte] = self.players.symbol(cell).as_bytes() else { return None };
            bytes[slot(cell)] = is_plain(byte).then_some(byte)?;
        }
        Some(bytes)
    }
}

fn slot(cell: Cell) -> usize {
    match cell {
        Cell::Empty => 0,
        Cell::Blocked => 1,
        Cell::Piece(player) => 2 + player.index(),
    }
}
