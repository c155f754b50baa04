//! A game per line, a digit per move, and perhaps a solver's score: `4453 -2`.

use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, eof, opt, recognize, rest};
use nom::number::complete::recognize_float;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::log::is_gap;
use super::{decode, lines};
use crate::record::{ColumnName, Defaults, Draft, Fault, Field, Moves, Notation, Reading, Rejected, Span, SyntaxFault};

pub fn records<'a>(text: &'a [u8], defaults: &'a Defaults) -> impl Iterator<Item = Reading<'a>> {
    lines(text).filter_map(move |line| match decode(line, text).map(|line| line.trim_matches(is_gap)) {
        Ok(line) if line.is_empty() || line.starts_with('#') => None,
        Ok(line) => Some(record(line, text, defaults)),
        Err(rejected) => Some(Err(rejected)),
    })
}

/// The number of moves, if `line` is a game of nothing but digits, or was one before a spreadsheet saw it.
pub fn moves_in(line: &str) -> Option<usize> {
    let (_, (moves, _)) = all_consuming(terminated(game, comment)).parse(line).ok()?;
    (moves.bytes().all(|byte| byte.is_ascii_digit()) || is_scientific(moves)).then_some(moves.len())
}

fn record<'a>(line: &'a str, whole: &[u8], defaults: &'a Defaults) -> Reading<'a> {
    let span = Span::of(line, whole);
    let reject = |part, fault| Rejected::whole(span, Span::of(part, whole).holding(Fault::Syntax(fault)));
    if is_scientific(line) {
        return Err(reject(line, SyntaxFault::Scientific));
    }
    let (after, (digits, score)) = game(line)
        .ok()
        .filter(|(_, (digits, _))| digits.contains(|c: char| c.is_ascii_digit()))
        .ok_or_else(|| reject(line, SyntaxFault::NoDigits))?;
    comment(after).map_err(|_| reject(after.trim_start_matches(is_gap), SyntaxFault::AfterDigits))?;

    let mut moves = Moves::default();
    for (offset, c) in digits.char_indices() {
        let text = &digits[offset..offset + c.len_utf8()];
        let notation =
            c.to_digit(10).map_or(Notation::Unreadable, |digit| Notation::Drop(ColumnName::Number(digit as i16)));
        moves.push_as(notation, text.into(), Span::of(text, whole));
    }
    let mut draft = Draft { span, moves: Field::Given(span.holding(moves)), ..Draft::default() };
    draft.metadata.tags.extend(score.map(|score| ("x-score".into(), score.into())));
    draft.finish(defaults)
}

/// The moves and the score, either perhaps in quotes.
fn game(input: &str) -> IResult<&str, (&str, Option<&str>), ()> {
    let quote = || opt(char('"'));
    let moves = delimited(quote(), take_till1(|c| is_gap(c) || c == '"'), quote());
    let score = delimited((take_while(is_gap), quote()), recognize_float, quote());
    (moves, opt(score)).parse(input)
}

fn comment(input: &str) -> IResult<&str, &str, ()> {
    preceded(take_while(is_gap), alt((eof, recognize((char('#'), rest))))).parse(input)
}

/// Whether `text` opens with a number such as `3.77E+27`.
pub fn is_scientific(text: &str) -> bool {
    let fraction = (one_of::<_, _, ()>(".,"), digit1);
    (digit1, opt(fraction), one_of("eE"), char('+'), digit1).parse(text).is_ok()
}
