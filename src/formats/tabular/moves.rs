//! A game's moves within one value: a digit string, a separated list, or a JSON array.

use std::borrow::Cow;

use memchr::memmem;
use nom::Offset;
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::iterator;
use nom::sequence::preceded;

use crate::formats::digits::is_scientific;
use crate::formats::json::Json;
use crate::formats::log::whole;
use crate::record::{Base, Fault, LogFault, Moves, Notation, Span, SyntaxFault, Text};
use crate::text::excerpt;

/// How moves are written, which may imply their base.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Digits,
    Array,
    List,
}

impl Form {
    pub fn base(self) -> Option<Base> {
        match self {
            Self::Digits => Some(Base::One),
            Self::Array => Some(Base::Zero),
            Self::List => None,
        }
    }
}

/// Reads `value`, which is written in `chunk`. With `wide_lists`, two digits alone are one move and not two.
pub fn read<'a>(value: &Text<'a>, chunk: &[u8], wide_lists: bool) -> Result<(Moves<'a>, Form), Fault> {
    let text = value.value.trim();
    let (items, form) = split(text, wide_lists)?;
    let mut places = Places { value, written: &chunk[value.span.range()], searched: Some(0) };
    let mut moves = Moves::default();
    for item in items {
        let content = if form == Form::Array { Json(item).content() } else { item.into() };
        let notation = notation_in_table(&content);
        let kept = if notation.is_exact() { Cow::default() } else { content.trim().to_owned().into() };
        moves.push_as(notation, kept, places.of(if form == Form::Array { Json(item).inner() } else { item }));
    }
    Ok((moves, form))
}

/// Reads one move, which a table may have padded or turned into a number such as `3.0`.
pub fn notation_in_table(text: &str) -> Notation {
    Notation::parse(whole(text.trim()))
}

/// Whether `text` is a list of several moves.
pub fn is_list(text: &str) -> bool {
    split(text.trim(), false).is_ok_and(|(items, form)| form == Form::List && items.len() > 1)
}

/// How many moves `text` would be.
pub fn count(text: &str) -> Option<usize> {
    split(text.trim(), false).ok().map(|(items, _)| items.len())
}

fn split(text: &str, wide_lists: bool) -> Result<(Vec<&str>, Form), Fault> {
    // With a comma, `3,0` is two moves.
    let run = if text.contains(',') { text } else { whole(text) };
    let characters = || run.char_indices().map(|(at, c)| &run[at..at + c.len_utf8()]).collect();
    if let Some(items) = Json(text).read::<Vec<Json>>() {
        Ok((items.into_iter().map(|item| item.0).collect(), Form::Array))
    } else if is_scientific(text) {
        Err(Fault::Syntax(SyntaxFault::Scientific))
    } else if is_no_moves(text) {
        Err(LogFault::NoMoves(excerpt(text)).into())
    } else if text.starts_with('[') != text.ends_with(']') {
        Err(LogFault::Expected("moves that both open and close with a bracket").into())
    } else if run.bytes().all(|byte| byte.is_ascii_digit()) && !(wide_lists && run.len() == 2) {
        Ok((characters(), Form::Digits))
    } else if run.bytes().all(|byte| byte.is_ascii_alphabetic()) && Notation::parse(run) == Notation::Unreadable {
        Ok((characters(), Form::List))
    } else {
        Ok((list(text), Form::List))
    }
}

/// Whether `text` is a tool's word for a missing value, or JSON of another kind. It must not pass for letters.
fn is_no_moves(text: &str) -> bool {
    let words = ["na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "none", "nil", "undefined", "true", "false"];
    words.iter().any(|word| word.eq_ignore_ascii_case(text)) || (text.starts_with('{') && text.contains(':'))
}

fn list(text: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;|/[](){}'\"".contains(c);
    // Where nothing else divides the moves a hyphen does, unless it is a minus.
    let hyphens = !text.contains(is_gap) && !text.starts_with('-') && !text.contains("--");
    let divides = |c: char| is_gap(c) || (hyphens && c == '-');
    iterator(text, preceded(take_while::<_, _, ()>(divides), take_till1(divides))).collect()
}

/// Finds where the parts of a value are written, in order.
struct Places<'p> {
    value: &'p Text<'p>,
    written: &'p [u8],
    /// How far the search has come; `None` once a part was not found.
    searched: Option<usize>,
}

impl Places<'_> {
    fn of(&mut self, part: &str) -> Span {
        let offset = if self.written.len() == self.value.value.len() {
            Some(self.value.value.offset(part))
        } else {
            // Escapes or doubled quotes have moved the parts.
            let found =
                self.searched.and_then(|from| Some(from + memmem::find(&self.written[from..], part.as_bytes())?));
            self.searched = found.map(|start| start + part.len());
            found
        };
        let start = self.value.span.range().start;
        offset.map_or(self.value.span, |offset| Span::new(start + offset..start + offset + part.len()))
    }
}
