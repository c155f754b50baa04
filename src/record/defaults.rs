//! Values for what a log does not state.

use super::{Base, Draft, Fault, Field, Key, KeySet, Moves, Record, Span, size_words, variant_words};
use crate::game::{Dims, Variant};

/// What flags supply, or what a format implies. They never override what a record states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Defaults {
    pub dims: Option<Dims>,
    pub n: Option<u64>,
    pub variant: Option<Variant>,
    pub base: Option<Base>,
    pub names: Option<Vec<String>>,
    pub pieces: Option<Vec<String>>,
}

impl Defaults {
    /// These, with the standard board and N, and `base`, for whatever they leave open.
    pub fn or_standard(&self, base: Base) -> Self {
        Self {
            dims: self.dims.or(Some(Dims::STANDARD)),
            n: self.n.or(Some(4)),
            base: self.base.or(Some(base)),
            ..self.clone()
        }
    }

    /// The record without moves that these alone describe.
    pub fn to_record(&self) -> Result<Record<'_>, Vec<Fault>> {
        let draft = Draft { moves: Field::Given(Span::default().holding(Moves::default())), ..Draft::default() };
        draft.finish(self).map_err(|rejected| rejected.faults.into_iter().map(|fault| fault.value).collect())
    }

    /// The values of `keys` in words, such as `dims 6x7`.
    pub fn describe(&self, keys: KeySet) -> Vec<String> {
        let values = [
            (Key::Dims, self.dims.map(size_words)),
            (Key::N, self.n.map(|n| n.to_string())),
            (Key::Rules, self.variant.map(variant_words)),
            (Key::Base, self.base.map(|base| base.to_string())),
            (Key::Names, self.names.as_ref().map(|names| names.join(" "))),
            (Key::Pieces, self.pieces.as_ref().map(|pieces| pieces.join(" "))),
        ];
        let used = values.into_iter().filter(|&(key, _)| keys.contains(key));
        used.filter_map(|(key, value)| Some(format!("{key} {}", value?))).collect()
    }
}
