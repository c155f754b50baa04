//! From verdicts to points, such that one bug costs its own group's marks and not everyone else's.

use std::collections::{HashMap, HashSet};

use super::judge::{Judgement, Symptom};
use super::marks::{CaseMarks, GroupMarks, Marks, Verdict, points};
use crate::assignment::{Assignment, Suite};

/// Fills in the cases, groups and score of `marks`. Its requirements, if any, hold their weights as `max_score`.
pub fn score(marks: &mut Marks, assignment: &Assignment, suite: &Suite, judgements: &[Vec<Judgement>], bonus: f64) {
    let group_weights: f64 = assignment.groups.iter().map(|group| f64::from(group.weight)).sum();
    let requirement_weights: f64 = marks.requirements.iter().map(|check| check.max_score).sum();
    let scale = assignment.max_score / (group_weights + requirement_weights);

    let homes = homes(assignment.groups.iter().map(|group| f64::from(group.weight)).zip(judgements));
    let mut earned = 0.0;
    for (place, ((group, cases), judgements)) in assignment.groups.iter().zip(&suite.0).zip(judgements).enumerate() {
        let max_score = f64::from(group.weight) * scale;
        let tally = Tally::of(judgements, |symptom| homes.get(&symptom).is_some_and(|&home| home != place));
        let score = max_score * tally.share(assignment.marking.failing_share.into());
        earned += score;
        marks.groups.push(GroupMarks {
            name: group.name().to_owned(),
            visibility: group.visibility,
            score: points(score),
            max_score: points(max_score),
            cases: cases.len(),
            right: tally.right,
            repeated: tally.unfinished + tally.repeated,
        });
        marks.cases.extend(cases.iter().zip(judgements).map(|(case, judgement)| CaseMarks {
            name: case.name.clone(),
            group: group.name().to_owned(),
            verdict: judgement.verdict,
            fault: judgement.symptom.map(|symptom| symptom.to_string()),
            message: judgement.message.clone(),
        }));
    }

    let misworded = marks.cases.iter().any(|case| case.verdict == Verdict::WrongFormat);
    let format_cost = if misworded { earned * f64::from(assignment.marking.format_cost) } else { 0.0 };
    let on_cases = earned - format_cost;
    let bonus = if on_cases > 0.0 { bonus * on_cases / (group_weights * scale) } else { 0.0 };
    let mut met = 0.0;
    for check in &mut marks.requirements {
        let score = if check.passed { check.max_score * scale } else { 0.0 };
        met += score;
        (check.score, check.max_score) = (points(score), points(check.max_score * scale));
    }
    let fatal = marks.requirements.iter().any(|check| check.fatal && !check.passed);
    marks.score = if fatal { 0.0 } else { points((on_cases + met + bonus).min(assignment.max_score)) };
    (marks.max_score, marks.format_cost, marks.bonus) = (assignment.max_score, points(format_cost), points(bonus));
}

/// For each symptom that is likely to be one bug, the group that pays for it: the one that loses most cases to it, by
/// share. `groups` are weights and judgements.
fn homes<'j>(groups: impl Iterator<Item = (f64, &'j Vec<Judgement>)>) -> HashMap<Symptom, usize> {
    let mut worst = HashMap::<Symptom, (usize, f64)>::new();
    for (place, (_, judgements)) in groups.enumerate().filter(|&(_, (weight, _))| weight > 0.0) {
        let symptoms = || judgements.iter().filter_map(|judgement| judgement.symptom);
        for symptom in symptoms().filter(|symptom| symptom.is_specific()).collect::<HashSet<_>>() {
            let share = symptoms().filter(|&other| other == symptom).count() as f64 / judgements.len() as f64;
            let home = worst.entry(symptom).or_insert((place, share));
            if share > home.1 {
                *home = (place, share);
            }
        }
    }
    worst.into_iter().map(|(symptom, (place, _))| (symptom, place)).collect()
}

/// How a group's cases went.
#[derive(Debug, Default)]
struct Tally {
    right: usize,
    /// Games that were right up to an ending which another group pays for missing.
    unfinished: usize,
    /// Other failures whose fault another group pays for.
    repeated: usize,
    /// Failures that this group pays for.
    own: usize,
}

impl Tally {
    fn of(judgements: &[Judgement], paid_elsewhere: impl Fn(Symptom) -> bool) -> Self {
        let mut tally = Self::default();
        for judgement in judgements {
            *match judgement.symptom.filter(|&symptom| paid_elsewhere(symptom)) {
                _ if judgement.verdict.is_right() => &mut tally.right,
                Some(symptom) if symptom.is_missed_ending() => &mut tally.unfinished,
                Some(_) => &mut tally.repeated,
                None => &mut tally.own,
            } += 1;
        }
        tally
    }

    fn share(&self, failing_share: f64) -> f64 {
        let Self { right, repeated, own, .. } = *self;
        if right == 0 {
            return 0.0;
        }
        // A missed ending says nothing of what this group is about, so those games do not count. Other repeats cost
        // the square of their share: next to nothing for a rare bug, and nearly all for one that spoils most games.
        let spoilt = repeated as f64 / (right + repeated + own) as f64;
        let passing = if own == 0 { 1.0 } else { failing_share * right as f64 / (right + own) as f64 };
        passing * (1.0 - spoilt * spoilt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Direction;

    const MISSED: Symptom = Symptom::MissedLine(Direction::Rising);

    fn group(right: usize, failures: &[Symptom]) -> Vec<Judgement> {
        let failed = failures.iter().map(|&symptom| Judgement::failure(Verdict::WrongOutput, symptom, String::new()));
        failed.chain(std::iter::repeat_with(Judgement::pass).take(right)).collect()
    }

    fn share(right: usize, failures: &[Symptom], paid: &[Symptom]) -> f64 {
        Tally::of(&group(right, failures), |symptom| paid.contains(&symptom)).share(0.5)
    }

    #[test]
    fn a_fault_of_its_own_halves_the_passing_share() {
        assert_eq!(share(4, &[], &[]), 1.0);
        assert_eq!(share(3, &[MISSED], &[Symptom::MissedLine(Direction::Falling)]), 0.375);
    }

    #[test]
    fn a_missed_ending_is_paid_for_once() {
        assert_eq!(share(3, &[MISSED], &[MISSED]), 1.0);
        assert_eq!(share(3, &[MISSED, Symptom::Crash], &[MISSED]), 0.375);
        assert_eq!(share(0, &[MISSED], &[MISSED]), 0.0);
    }

    #[test]
    fn another_repeated_fault_costs_the_square_of_its_share() {
        assert_eq!(share(3, &[Symptom::FalseWin], &[Symptom::FalseWin]), 1.0 - 1.0 / 16.0);
        assert_eq!(share(1, &[Symptom::Crash; 3], &[Symptom::Crash]), 1.0 - 9.0 / 16.0);
    }

    #[test]
    fn a_fault_belongs_to_the_first_weighted_group_where_it_is_commonest() {
        let groups = [group(3, &[MISSED]), group(0, &[MISSED]), group(1, &[MISSED]), group(1, &[MISSED])];
        assert_eq!(homes([1.0, 0.0, 1.0, 1.0].into_iter().zip(&groups)), HashMap::from([(MISSED, 2)]));
    }

    #[test]
    fn each_mishandled_input_is_a_fault_of_its_own() {
        assert_eq!(homes([(1.0, &group(1, &[Symptom::BadInput]))].into_iter()), HashMap::new());
    }
}
