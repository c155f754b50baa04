//! The totals of a run.

use std::collections::{BTreeMap, BTreeSet};

use super::Palette;
use crate::game::{Outcome, Player};
use crate::record::{Code, Seat};
use crate::replay::{Checked, Finding};
use crate::text::{counted, excerpt, grouped, joined, printable};

/// The most winners listed by name. Beyond it the list would be unreadable, and its memory unbounded.
const MOST_NAMES: usize = 10;

/// What a run made of its paths, apart from the games in them.
#[derive(Debug, Default)]
pub struct Intake {
    pub games: u64,
    pub files: u64,
    pub empty: u64,
    /// Not read, or not to the end.
    pub unreadable: u64,
    pub passed_over: u64,
    /// Each distinct list of assumptions.
    pub assumed: BTreeSet<Vec<String>>,
}

impl Intake {
    /// What a reader of the results should know, as labelled lines.
    pub fn remarks(&self) -> Vec<(&'static str, String)> {
        let files = |label, count: u64, remark: &str| (count > 0).then(|| (label, counted(count, "file") + remark));
        let assumed = self.assumed.iter().filter(|list| !list.is_empty()).map(|list| ("assumed", list.join(", ")));
        let rest = [
            files("empty", self.empty, ""),
            files("passed over", self.passed_over, ", hidden or not named like a log (see --from)"),
            files("unreadable", self.unreadable, ""),
        ];
        assumed.chain(rest.into_iter().flatten()).collect()
    }
}

/// Labelled lines, indented and aligned.
pub(super) fn table(rows: impl IntoIterator<Item = (&'static str, String)>) -> String {
    rows.into_iter().map(|(label, text)| format!("  {label:<12} {}\n", printable(&text))).collect()
}

/// Counts over the games checked so far.
#[derive(Debug, Default)]
pub struct Summary {
    invalid: u64,
    /// By place in the order of turns, as far as any game had players.
    wins: Vec<u64>,
    /// One more than [`MOST_NAMES`] means that there are too many.
    wins_by_name: Vec<(String, u64)>,
    draws: u64,
    unfinished: u64,
    not_replayed: u64,
    errors: BTreeMap<Code, u64>,
    excused: BTreeMap<Code, u64>,
    warnings: BTreeMap<Code, u64>,
}

impl Summary {
    pub fn add(&mut self, checked: &Checked) {
        self.invalid += u64::from(!checked.is_valid());
        count_codes(&mut self.errors, checked.errors());
        count_codes(&mut self.excused, checked.excused());
        count_codes(&mut self.warnings, checked.warnings());
        let Ok(replay) = &checked.replay else {
            self.not_replayed += 1;
            return;
        };
        let players = &replay.record.players;
        self.wins.resize(self.wins.len().max(players.seats().len()), 0);
        match replay.outcome {
            Outcome::Win(winner, _) => self.add_win(winner, players.name(winner)),
            Outcome::Draw(_) => self.draws += 1,
            Outcome::Unfinished => self.unfinished += 1,
        }
    }

    fn add_win(&mut self, winner: Player, name: &str) {
        self.wins[winner.index()] += 1;
        if self.wins_by_name.len() > MOST_NAMES || name == Seat::default_for(winner).name {
            return;
        }
        match self.wins_by_name.iter_mut().find(|(known, _)| known == name) {
            Some((_, wins)) => *wins += 1,
            None => self.wins_by_name.push((name.to_owned(), 1)),
        }
    }

    pub fn all_valid(&self) -> bool {
        self.invalid == 0
    }

    pub fn render(&self, intake: &Intake, palette: Palette) -> String {
        let listed = |label, counts: Vec<(String, u64)>| {
            let items = counts.iter().map(|(name, count)| format!("{name}: {}", grouped(*count)));
            (!counts.is_empty()).then(|| (label, joined(items, ", ")))
        };
        let codes = |label, counts: &BTreeMap<Code, u64>| {
            listed(label, counts.iter().map(|(code, &count)| (code.to_string(), count)).collect())
        };
        let mut by_name: Vec<_> = self.wins_by_name.iter().map(|(name, wins)| (excerpt(name), *wins)).collect();
        by_name.sort_by(|(one, its), (other, theirs)| theirs.cmp(its).then(one.cmp(other)));
        let rows = [
            listed("wins", (1..).zip(&self.wins).map(|(number, &wins)| (format!("player {number}"), wins)).collect()),
            listed("wins by name", by_name).filter(|_| self.wins_by_name.len() <= MOST_NAMES),
            Some(("draws", grouped(self.draws))),
            Some(("unfinished", grouped(self.unfinished))),
            (self.not_replayed > 0).then(|| ("not replayed", grouped(self.not_replayed))),
            codes("errors", &self.errors),
            codes("excused", &self.excused),
            codes("warnings", &self.warnings),
        ];
        let style = if self.all_valid() { palette.good() } else { palette.bad() };
        format!(
            "{} in {}: {style}{} valid, {} invalid{style:#}\n{}",
            counted(intake.games, "game"),
            counted(intake.files, "file"),
            grouped(intake.games - self.invalid),
            grouped(self.invalid),
            table(rows.into_iter().flatten().chain(intake.remarks())),
        )
    }
}

fn count_codes<'a>(counts: &mut BTreeMap<Code, u64>, findings: impl Iterator<Item = Finding<'a>>) {
    findings.for_each(|finding| *counts.entry(finding.code()).or_default() += 1);
}
