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
