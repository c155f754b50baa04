//! What makes a run of pieces a line.

use super::{Dims, Rule, Setup, Variant};

/// The part of the rules that decides which runs are lines.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    n: u16,
    pub variant: Variant,
}

impl Lines {
    pub fn of(setup: &Setup) -> Self {
        // No run is longer than a side, so every larger N behaves alike.
        let n = setup.n.min(u64::from(Dims::MAX_SIDE) + 1) as u16;
        Self { n, variant: setup.variant }
    }

    pub fn wrap(self) -> bool {
        self.variant.has(Rule::Wrap)
    }

    /// A length from which on runs need not be told apart: each is "longer than N".
    pub fn cap(self) -> u16 {
        self.n + 1
    }

    /// How many lines a whole run of `length` pieces is worth.
    pub fn in_run(self, length: u16) -> u32 {
        if length < self.n {
            0
        } else if self.variant.has(Rule::CountLines) {
            u32::from(length - self.n) + 1
        } else {
            u32::from(length == self.n || !self.variant.has(Rule::Exact))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;
    use crate::game::{Game, Move, Outcome, Player, Reason, Square};

    /// The outcome once the first player alone has taken `squares`.
    fn outcome(dims: Dims, n: u64, variant: Variant, squares: impl IntoIterator<Item = (u16, u16)>) -> Outcome {
        let variant = variant.with(Rule::NoGravity).with_stones(NonZeroU32::MAX);
        let mut game = Game::new(Setup { variant, ..Setup::new(dims, n) }.validate().unwrap());
        squares.into_iter().for_each(|(column, row)| game.play(Move::Place(Square::new(column, row))).unwrap());
        game.outcome()
    }

    #[test]
    fn lengthening_an_overline_neither_makes_a_line_nor_cancels_one() {
        let exact = Variant::STANDARD.with(Rule::Exact).with(Rule::NoDiagonals);
        let after = |more: &[_]| outcome(Dims::STANDARD, 2, exact, [&[(0, 0), (0, 2), (0, 1)], more].concat());
        assert_eq!(after(&[(0, 3)]), Outcome::Unfinished);
        assert_eq!(after(&[(1, 3), (0, 3)]), Outcome::Win(Player::FIRST, Reason::Line));
    }

    #[test]
    fn the_longest_side_is_a_line_only_for_its_own_n() {
        let (dims, row) = (Dims::new(1, Dims::MAX_SIDE.into()).unwrap(), (0..Dims::MAX_SIDE).map(|column| (column, 0)));
        assert_eq!(outcome(dims, 10_000, Variant::STANDARD, row.clone()), Outcome::Win(Player::FIRST, Reason::Line));
        assert_eq!(outcome(dims, u64::MAX, Variant::STANDARD, row), Outcome::Draw(Reason::Full));
    }
}
