//! A record's list of moves, as written.

use std::borrow::Cow;

use super::{Notation, Span, Spanned};

/// The moves of a record, refused ones included.
#[derive(Clone, Debug, Default)]
pub struct Moves<'a> {
    list: Vec<Spanned<Notation>>,
    /// The few moves whose text cannot be rebuilt from their notation, in order.
    verbatim: Vec<Verbatim<'a>>,
}

#[derive(Clone, Debug)]
struct Verbatim<'a> {
    index: usize,
    text: Cow<'a, str>,
    typed: bool,
}

impl<'a> Moves<'a> {
    /// Adds a move that has been read already.
    pub fn push(&mut self, notation: Notation, span: Span) {
        self.list.push(span.holding(notation));
    }

    /// Adds a move that `text` stands for.
    pub fn push_as(&mut self, notation: Notation, text: Cow<'a, str>, span: Span) {
        if !notation.is_exact() {
            self.verbatim.push(Verbatim { index: self.list.len(), text, typed: false });
        }
        self.push(notation, span);
    }

    /// Adds a line exactly as it was typed at a console.
    pub fn push_typed(&mut self, line: Cow<'a, str>, span: Span) {
        let notation = Notation::typed(&line);
        self.verbatim.push(Verbatim { index: self.list.len(), text: line, typed: true });
        self.push(notation, span);
    }

    pub fn list(&self) -> &[Spanned<Notation>] {
        &self.list
    }

    /// The text of the move at `index`, without quotes.
    pub fn text(&self, index: usize) -> Cow<'_, str> {
        self.verbatim(index).map_or_else(|| self.list[index].value.to_string().into(), |kept| kept.text.as_ref().into())
    }

    /// Whether the move at `index` is a line typed at a console.
    pub fn is_typed(&self, index: usize) -> bool {
        self.verbatim(index).is_some_and(|kept| kept.typed)
    }

    fn verbatim(&self, index: usize) -> Option<&Verbatim<'a>> {
        self.verbatim.binary_search_by_key(&index, |kept| kept.index).ok().map(|found| &self.verbatim[found])
    }
}
