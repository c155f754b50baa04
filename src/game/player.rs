//! Who plays.

/// A player, known by their place in the order of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(u8);

impl Player {
    /// The most players in one game.
    pub const MAX_COUNT: usize = 8;
    /// The player who moves first.
    pub const FIRST: Self = Self(0);
    /// The player who moves second.
    pub const SECOND: Self = Self(1);

    /// The first `count` players in the order of turns; never more than [`Player::MAX_COUNT`].
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(Self::MAX_COUNT) as u8).map(Self)
    }

    /// The player's place in the order of turns, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The player's place as people count it, from 1.
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// Whose turn the `turn`th is, counted from 0, among `players`.
    pub(super) const fn on_turn(turn: u64, players: u8) -> Self {
        Self((turn % players as u64) as u8)
    }

    /// The other player of a two-player game.
    pub(crate) const fn opponent(self) -> Self {
        if self.0 == 0 { Self::SECOND } else { Self::FIRST }
    }
}
