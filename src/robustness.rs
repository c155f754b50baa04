//! No input makes a reader or a renderer panic, or gets a control character onto the terminal.

use std::convert::Infallible;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use clap::ValueEnum;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::assignment::{Assignment, BuiltIn};
use crate::console::Script;
use crate::formats::{Format, Reader};
use crate::game::strategies::seeded;
use crate::input::{Decoded, Found, ReadOptions, read_stream, walk};
use crate::record::{Entry, Key, Location, RuleWord, Source};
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

/// A sound file of every other format.
const LOGS: [(Format, &str); 9] = [
    (Format::Digits, "4455667 -2\n121\n"),
    (Format::Connectz, include_str!("../tests/logs/connectz.txt")),
    (Format::Kaggle, include_str!("../tests/logs/connectx.json")),
    (Format::Kaggle, include_str!("../tests/logs/arena.json")),
    (Format::Openspiel, include_str!("../tests/logs/openspiel.txt")),
    (Format::Psq, include_str!("../tests/logs/gomoku.psq")),
    (Format::Csv, include_str!("../tests/logs/games.csv")),
    (Format::Csv, include_str!("../tests/logs/moves.csv")),
    (Format::Jsonl, include_str!("../tests/logs/games.jsonl")),
];

static STYLES: LazyLock<[Option<Script>; 2]> =
    LazyLock::new(|| [None, Some(Assignment::built_in(BuiltIn::GameplayStack).unwrap().script)]);

/// Text that means something to a parser or a terminal.
#[rustfmt::skip]
const TRICKY: &[&str] = &[
    "\n", "\r", "\t", " ", ",", ":", "#", "\"", "\\", "\n---\n", "*", "~", "^", "=", "-", "0", "1", "a1", "swap", "draw",
    "32768", "99999999999999999999", "\nx-a: ", "\0", "\x1b[2J", "\u{85}", "\u{9b}", "\u{a0}", "\u{301}", "\u{200d}",
    "\u{202e}", "\u{feff}", "李", "ß", "👩‍👩‍👧", "{", "}", "[", "]", "(", ")", ";", "'", "\"\"", "\n{", "\\u001b", "\\ud800", ".0", "e+9",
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

/// `text` with a few stretches replaced.
fn damaged(text: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    vec((any::<Index>(), 0..3usize, fragment()), 0..3).prop_map(move |edits| {
        let mut text = text.clone();
        for (place, length, fragment) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), fragment);
        }
        text
    })
}

/// `text` with a few numbers and statuses replaced, which mostly leaves its syntax sound.
fn tampered(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let numbers = ["0", "1", "2", "3", "-1", "9", "0.5", "1e9", "32767", "99999999999999999999", "null", "[]", "\"d\""];
    let more = ["\"\"", "\"\\u0000\\n\\u001b\"", "\" 1\"", "-9223372036854775808"];
    let statuses = ["ACTIVE", "INACTIVE", "DONE", "INVALID", "ERROR", "TIMEOUT"];
    let edit = (any::<Index>(), select([&numbers[..], &more].concat()), select(statuses.to_vec()));
    vec(edit, 1..4).prop_map(move |edits| {
        let mut parts: Vec<_> =
            text.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()).collect();
        let is_status = |part: &[u8]| statuses.iter().any(|status| status.as_bytes() == part);
        let places: Vec<_> =
            (0..parts.len()).filter(|&at| parts[at][0].is_ascii_digit() || is_status(parts[at])).collect();
        for (place, number, status) in edits {
            let part = &mut parts[*place.get(&places)];
            *part = if is_status(part) { status } else { number }.as_bytes();
        }
        parts.concat()
    })
}

/// A damaged record of the gallery.
pub fn damaged_record() -> impl Strategy<Value = Vec<u8>> {
    select(&RECORDS[..]).prop_flat_map(damaged)
}

/// A damaged file of any other format, which may be several joined.
pub fn damaged_log() -> impl Strategy<Value = (Format, Vec<u8>)> {
    select(&LOGS[..]).prop_flat_map(|(format, text)| {
        (Just(format), vec(prop_oneof![damaged(text.into()), tampered(text)], 1..3).prop_map(|files| files.concat()))
    })
}

/// The results for `chunk`, as `check --format json` has them.
fn results(reader: &Reader, chunk: &[u8], start: Location) -> String {
    let recoded = reader.recode(chunk);
    let chunk = recoded.as_ref().map_or(chunk, String::as_bytes);
    let (mut out, mut replayer, source) = (Vec::new(), Replayer::new(), Source::at("", chunk, start));
    let ControlFlow::Continue(()) = reader.read(chunk, |reading| {
        json::write(&mut out, &replayer.check(&Entry { source: &source, before: &0.into(), place: 0, reading }))
            .unwrap();
        ControlFlow::<Infallible>::Continue(())
    });
    String::from_utf8(out).unwrap()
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
    if let Err(error) = read {
        assert!(format.is_none_or(Format::needs_opening), "only what must be learnt from the opening can fail");
        out.extend(error.to_string().bytes());
    }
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
        format in proptest::option::weighted(0.8, select(Format::value_variants())),
    ) {
        assert_harmless(&[mark, &bytes].concat(), format);
    }

    #[test]
    fn damaged_records_are_harmless(records in vec(damaged_record(), 1..4)) {
        assert_harmless(&records.join(&b"\n---"[..]), Some(Format::Cn));
    }

    #[test]
    fn damaged_logs_are_harmless((format, text) in damaged_log(), named in any::<bool>()) {
        assert_harmless(&text, named.then_some(format));
    }

    #[test]
    fn where_a_stream_is_cut_changes_nothing((format, saved) in damaged_log(), pauses in vec(any::<Index>(), 4)) {
        let mut text = Vec::new();
        Decoded::new(&saved[..]).read_to_end(&mut text).unwrap();
        if let Ok((reader, header)) = Reader::open(format, &text, &Default::default(), &Default::default()) {
            let (text, start) = (&text[header..], Location::START);
            for pause in pauses {
                let (head, tail) = text.split_at(reader.cut(&text[..pause.index(text.len() + 1)]));
                let second = start.after(reader.recode(head).as_ref().map_or(head, String::as_bytes));
                prop_assert_eq!(results(&reader, head, start) + &results(&reader, tail, second), results(&reader, text, start));
            }
        }
    }
}
