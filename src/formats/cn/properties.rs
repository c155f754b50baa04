//! Whatever is written reads back.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Cn, records};
use crate::game::strategies::{games, seeded};
use crate::game::{Game, Rules};
use crate::record::{Base, Claim, Defaults, Notation, Record, Span};

/// Characters that mean something to the grammar, and some that are more than a byte.
const AWKWARD: [&str; 16] =
    ["#", ",", "\"", "\\", ":", "-", "n", "t", "7", "é", "李", "👍🏽", "\u{1b}", " ", "\t", "\u{a0}"];

fn awkward_text() -> impl Strategy<Value = String> {
    vec(proptest::sample::select(&AWKWARD[..]), 0..6).prop_map(|parts| parts.concat())
}

/// Defaults that give the players these pieces, and name each by their piece twice over.
fn seating(pieces: &[&str]) -> Defaults {
    let list = |repeat| Some(pieces.iter().map(|piece| piece.repeat(repeat)).collect());
    Defaults { names: list(2), pieces: list(1), ..Defaults::default() }.or_standard(Base::Zero)
}

fn same_rules(one: &Rules, other: &Rules) -> bool {
    let (one, other) = (one.setup(), other.setup());
    let turns = |variant: crate::game::Variant| variant.with_first_stones(Some(variant.first_stones()));
    (one.dims, one.n, turns(one.variant), one.players, &one.start)
        == (other.dims, other.n, turns(other.variant), other.players, &other.start)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_written_record_reads_back(
        (rules, attempts) in games(),
        pieces in Just(AWKWARD[..13].to_vec()).prop_shuffle(),
        (id, tag, typed) in (awkward_text(), awkward_text(), awkward_text()),
        base in prop_oneof![Just(Base::Zero), Just(Base::One)],
    ) {
        let seating = seating(&pieces[..rules.setup().players]);
        let mut record = Record::new(rules.clone(), seating.to_record().unwrap().players, base);
        record.metadata.id = Some(id.into());
        record.metadata.tags.insert("x-note".into(), tag.into());
        let mut game = Game::new(rules);
        for attempt in attempts {
            match attempt {
                Some(attempt) => record.moves.push(Notation::of(attempt, base), Span::default()),
                None => record.moves.push_typed(typed.clone().into(), Span::default()),
            }
            game.attempt(attempt);
        }
        record.claim = Some(Span::default().holding(Claim::of(game.outcome(), &record.players)));

        let text = Cn(&record).to_string();
        let defaults = Defaults::default();
        let read: Vec<_> = records(text.as_bytes(), &defaults).collect();
        let [Ok(read)] = &read[..] else { panic!("{text}\n{read:?}") };
        let notations = |record: &Record| record.moves.list().iter().map(|written| written.value).collect::<Vec<_>>();
        prop_assert!(same_rules(&read.rules, &record.rules));
        prop_assert_eq!((&read.metadata, &read.players, read.base), (&record.metadata, &record.players, record.base));
        prop_assert_eq!(notations(read), notations(&record));
        prop_assert_eq!(read.claim.as_ref().map(|claim| &claim.value), record.claim.as_ref().map(|claim| &claim.value));
        prop_assert_eq!(Cn(read).to_string(), text.clone());
    }
}
