//! The ways in which a game can depart from the standard rules.

use std::num::NonZeroU32;

use super::Direction;

/// A rule that is either on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Diagonal runs are no lines.
    NoDiagonals,
    /// Horizontal runs are no lines.
    NoHorizontal,
    /// Vertical runs are no lines.
    NoVertical,
    /// A piece may be placed on any empty cell.
    NoGravity,
    /// Only a run of exactly N is a line.
    Exact,
    /// The left and right edges join.
    Wrap,
    /// Whoever would win by lines loses.
    Misere,
    /// The second move may take over the first piece.
    Swap,
    /// Lines end nothing; the player with the most wins once the board is full.
    CountLines,
    /// A player may remove their own piece from the bottom of a column.
    Popout,
    /// A pop that makes lines for both players is a draw.
    BothDraw,
    /// Refused moves are part of the game.
    Retry,
    /// The first refused move loses.
    Forfeit,
    /// Moves after the end are passed over.
    IgnoreExtra,
}

/// A choice of rules, not yet checked for whether they combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    switches: u32,
    stones: NonZeroU32,
    first_stones: Option<NonZeroU32>,
}

impl Variant {
    /// The standard rules.
    pub const STANDARD: Self = Self { switches: 0, stones: NonZeroU32::MIN, first_stones: None };

    /// This variant with `rule` on.
    #[must_use]
    pub const fn with(self, rule: Rule) -> Self {
        Self { switches: self.switches | 1 << rule as u32, ..self }
    }

    /// This variant with `rule` off.
    #[must_use]
    pub const fn without(self, rule: Rule) -> Self {
        Self { switches: self.switches & !(1 << rule as u32), ..self }
    }

    /// This variant with `stones` moves in each turn.
    #[must_use]
    pub const fn with_stones(self, stones: NonZeroU32) -> Self {
        Self { stones, ..self }
    }

    /// This variant with `stones` moves in the game's first turn; `None` makes it a turn like the others.
    #[must_use]
    pub const fn with_first_stones(self, stones: Option<NonZeroU32>) -> Self {
        Self { first_stones: stones, ..self }
    }

    /// Whether `rule` is on.
    pub const fn has(self, rule: Rule) -> bool {
        self.switches & 1 << rule as u32 != 0
    }

    /// The number of moves in a turn.
    pub const fn stones(self) -> NonZeroU32 {
        self.stones
    }

    /// The number of moves in the game's first turn.
    pub fn first_stones(self) -> NonZeroU32 {
        self.first_stones.unwrap_or(self.stones)
    }

    pub(crate) const fn gravity(self) -> bool {
        !self.has(Rule::NoGravity)
    }

    pub(crate) const fn allows(self, direction: Direction) -> bool {
        !self.has(match direction {
            Direction::Horizontal => Rule::NoHorizontal,
            Direction::Vertical => Rule::NoVertical,
            Direction::Rising | Direction::Falling => Rule::NoDiagonals,
        })
    }

    /// The directions in which a run can be a line.
    pub(crate) fn directions(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&direction| self.allows(direction))
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::STANDARD
    }
}
