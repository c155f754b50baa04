//! From verdicts to points, such that one bug costs its own group's marks and not everyone else's.

use std::collections::HashSet;

use super::judge::{Judgement, Symptom};
use super::marks::{CaseMarks, GroupMarks, Marks, Verdict, points};
use crate::assignment::{Assignment, Suite};

/// Fills in the cases, groups and score of `marks`. Its requirements, if any, hold their weights as `max_score`.
pub fn score(marks: &mut Marks, assignment: &Assignment, suite: &Suite, judgements: &[Vec<Judgement>], bonus: f64) {
    let group_weights: f64 = assignment.groups.iter().map(|group| f64::from(group.weight)).sum();
    let requirement_weights: f64 = marks.requirements.iter().map(|check| check.max_score).sum();
    let scale = assignment.max_score / (group_weights + requirement_weights);

    let mut charged = HashSet::new();
    let mut earned = 0.0;
    for ((group, cases), judgements) in assignment.groups.iter().zip(&suite.0).zip(judgements) {
        let max_score = f64::from(group.weight) * scale;
        let tally = Tally::of(judgements, &charged);
        let score = max_score * tally.share(assignment.marking.failing_share.into());
        earned += score;
        if max_score > 0.0 {
            charged.extend(judgements.iter().filter_map(|judgement| judgement.symptom));
        }
        marks.groups.push(GroupMarks {
            name: group.name().to_owned(),
            visibility: group.visibility,
            score: points(score),
            max_score: points(max_score),
            cases: tally.cases,
            right: tally.right,
            waived: tally.waived,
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

/// How a group's cases went, given the symptoms that earlier groups have paid for.
#[derive(Debug)]
struct Tally {
    cases: usize,
    right: usize,
    waived: usize,
    /// Whether some failure is of a kind not seen before.
    new_fault: bool,
}

impl Tally {
    fn of(judgements: &[Judgement], charged: &HashSet<Symptom>) -> Self {
        let failures =
            || judgements.iter().filter(|judgement| !judgement.verdict.is_right()).map(|judgement| judgement.symptom);
        let known =
            |symptom: Option<Symptom>| symptom.filter(|symptom| symptom.is_specific() && charged.contains(symptom));
        let right = judgements.len() - failures().count();
        // A missed ending says nothing of what this group is about, as long as other cases show that it works.
        let waived =
            failures().filter(|&symptom| right > 0 && known(symptom).is_some_and(Symptom::is_missed_ending)).count();
        Self { cases: judgements.len(), right, waived, new_fault: failures().any(|symptom| known(symptom).is_none()) }
    }

    fn share(&self, failing_share: f64) -> f64 {
        let passing = self.right as f64 / (self.cases - self.waived) as f64;
        if self.new_fault { passing * failing_share } else { passing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Direction;

    const MISSED: Symptom = Symptom::MissedLine(Direction::Rising);

    fn share(right: usize, failures: &[Symptom], charged: &[Symptom]) -> f64 {
        let failed = failures.iter().map(|&symptom| Judgement::failure(Verdict::WrongOutput, symptom, String::new()));
        let judgements: Vec<_> = failed.chain(std::iter::repeat_with(Judgement::pass).take(right)).collect();
        Tally::of(&judgements, &charged.iter().copied().collect()).share(0.5)
    }

    #[test]
    fn a_new_fault_halves_the_passing_share() {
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
    fn a_known_false_win_costs_only_its_cases() {
        assert_eq!(share(3, &[Symptom::FalseWin], &[Symptom::FalseWin]), 0.75);
    }

    #[test]
    fn each_mishandled_input_is_a_fault_of_its_own() {
        assert_eq!(share(3, &[Symptom::BadInput], &[Symptom::BadInput]), 0.375);
    }
}
