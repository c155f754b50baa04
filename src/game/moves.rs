//! What a player can try, and why it can be refused.

use super::{Column, Row, Square};

/// Something that a player tries to do. [`Game::play`](super::Game::play) decides if they may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Drop a piece into a column.
    Drop(Column),
    /// Put a piece on a square. Under gravity it must be where a drop would land.
    Place(Square),
    /// Remove one's own piece from the bottom of a column.
    Pop(Column),
    /// Take over the game's first piece.
    Swap,
    /// Claim a draw.
    Draw,
}

/// Why a move is not allowed. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// What a record has in the place of a move is none. [`Game::play`](super::Game::play) never says this.
    #[error("this is no move")]
    NotAMove,
    /// A drop, though there is no gravity.
    #[error("without gravity a move must name a cell")]
    NeedsCell,
    /// The board has no such column.
    #[error("there is no such column")]
    NoSuchColumn,
    /// The board has no such row.
    #[error("there is no such row")]
    NoSuchRow,
    /// The column's top cell is not empty.
    #[error("the column is full")]
    ColumnFull,
    /// The square is not where the piece would land, which is this row.
    #[error("the piece would land in another row")]
    WrongRow(Row),
    /// The square is not empty.
    #[error("the cell is taken")]
    CellTaken,
    /// A pop that the rules do not allow, or not of that column.
    #[error("this piece cannot be popped")]
    CannotPop,
    /// A swap that the rules do not allow, or not now.
    #[error("a swap is not allowed here")]
    CannotSwap,
    /// A claim of a draw that the rules do not allow, or not now.
    #[error("a draw cannot be claimed here")]
    CannotDraw,
}

/// How a move is taken once the rules about refused moves have had their say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    Accepted,
    /// Refused, and an error of the record.
    Refused(Refusal),
    /// Refused, but part of the game under `retry` or `forfeit`.
    Excused(Refusal),
    /// After the end, under `ignore-extra`.
    Ignored,
}

impl Ruling {
    pub fn refusal(self) -> Option<Refusal> {
        match self {
            Self::Refused(refusal) | Self::Excused(refusal) => Some(refusal),
            Self::Accepted | Self::Ignored => None,
        }
    }
}
