//! No input makes a reader or a renderer panic, or gets a control character onto the terminal.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::assignment::{Assignment, BuiltIn};
use crate::console::Script;
use crate::formats::Format;
use crate::game::strategies::seeded;
use crate::input::{Found, ReadOptions, read_stream, walk};
use crate::record::{Key, RuleWord};
use crate::replay::Replayer;
use crate::report::html::Picture;
use crate::report::show::Show;
use crate::report::{Intake, Kind, Palette, Part, Reports, Run, Wanted, github, human, json, short};
use crate::text::is_unprintable;

/// The records of the gallery, which between them use every key and rule.
static RECORDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let files = walk("games".as_ref(), false).filter_map(|found| match found.unwrap() {
        Found::Games(path) => Some(String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()),
        Found::PassedOver(_) => None,
    });
    files.flat_map(|text| text.split("---").skip(1).map(Vec::from).collect::<Vec<_>>()).collect()
});

static STYLES: LazyLock<[Option<Script>; 2]> =
    LazyLock::new(|| [None, Some(Assignment::built_in(BuiltIn::GameplayStack).unwrap().script)]);

/// Text that means something to a parser or a terminal.
#[rustfmt::skip]
const TRICKY: &[&str] = &[
    "\n", "\r", "\t", " ", ",", ":", "#", "\"", "\\", "\n---\n", "*", "~", "^", "=", "-", "0", "1", "a1", "swap", "draw",
    "32768", "99999999999999999999", "\nx-a: ", "\0", "\x1b[2J", "\u{85}", "\u{9b}", "\u{a0}", "\u{301}", "\u{200d}",
    "\u{202e}", "\u{feff}", "李", "ß", "👩‍👩‍👧",
];

fn fragment() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        6 => select(TRICKY).prop_map(Vec::from),
        1 => select(Key::ALL.to_vec()).prop_map(|key| format!("\n{key}: ").into()),
        1 => select(RuleWord::known().collect::<Vec<_>>()).prop_map(|word| format!(" {word} ").into()),
        1 => vec(any::<u8>(), 0..3),
        1 => (select(TRICKY), 2..90usize).prop_map(|(text, times)| text.repeat(times).into()),
    ]
}

/// A record of the gallery with a few stretches replaced.
fn damaged_record() -> impl Strategy<Value = Vec<u8>> {
    (select(&RECORDS[..]), vec((any::<Index>(), 0..3usize, fragment()), 0..3)).prop_map(|(mut record, edits)| {
        for (place, length, fragment) in edits {
            let start = place.index(record.len() + 1);
            record.splice(start..record.len().min(start + length), fragment);
        }
        record
    })
}

/// Everything that the commands would print about `bytes`.
fn render(bytes: &[u8], format: Option<Format>) -> String {
    let kinds = [Kind::Totals, Kind::Page];
    let (mut out, mut replayer) = (Vec::new(), Replayer::new());
    let mut part = Part::new(Wanted::new(kinds.into_iter().chain([Kind::Junit]), false));
    let mut intake = Intake::default();
    let read = read_stream("a", bytes, &ReadOptions { from: format, ..ReadOptions::default() }, |entry| {
        let checked = replayer.check(entry);
        intake.games += 1;
        part.add(&checked);
        out.extend(human::render(&checked, Palette::Plain).bytes());
        short::write(&mut out, &checked).unwrap();
        json::write(&mut out, &checked).unwrap();
        github::write(&mut out, &checked).unwrap();
        out.extend(Picture::of(&checked).iter().flat_map(|picture| picture.to_string().into_bytes()));
        if let Ok(replay) = &checked.replay {
            let steps = replay.record.rules.dims().area() < 100;
            for script in STYLES.clone() {
                Show { script, steps, palette: Palette::Plain }.write(&mut out, entry, replay).unwrap();
            }
        }
        ControlFlow::<Infallible>::Continue(())
    });
    assert!(read.is_ok() || format.is_none(), "only telling the format can fail");
    let (mut reports, run) = (Reports::new(None), Run { intake: &intake, stopped: false, troubles: &[] });
    reports.merge(part);
    kinds.into_iter().for_each(|kind| reports.write(kind, &mut out, &run).unwrap());
    String::from_utf8(out).unwrap() + &reports.summary().render(&run, Palette::Plain)
}

fn assert_harmless(bytes: &[u8], format: Option<Format>) {
    let shown = render(bytes, format);
    assert!(!shown.contains(|c| c != '\n' && is_unprintable(c)), "{shown:?}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn arbitrary_bytes_are_harmless(
        bytes in prop_oneof![vec(any::<u8>(), 0..100), vec(fragment(), 0..20).prop_map(|parts| parts.concat())],
        mark in select(vec![&b""[..], b"", b"\xff\xfe"]),
        format in select(&[None, Some(Format::Cn), Some(Format::Digits)][..]),
    ) {
        assert_harmless(&[mark, &bytes].concat(), format);
    }

    #[test]
    fn damaged_records_are_harmless(records in vec(damaged_record(), 1..4)) {
        assert_harmless(&records.join(&b"\n---"[..]), Some(Format::Cn));
    }
}
