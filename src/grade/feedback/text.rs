//! One submission's marks as plain text.

use super::number;
use crate::grade::Marks;
use crate::grade::marks::{Counterexample, GroupMarks};
use crate::report::Palette;
use crate::report::columns::{aligned, side_by_side};
use crate::text::{joined, printable};

pub fn render(marks: &Marks, palette: Palette) -> String {
    let style = if marks.is_flawless() { palette.good() } else { palette.bad() };
    let (name, score, max_score) = (printable(&marks.submission), number(marks.score), number(marks.max_score));
    let mut text = format!("{name}: {style}{score} of {max_score}{style:#}\n");
    text.extend(marks.review.iter().map(|why| indented(&format!("needs a look: {why}"))));
    text.extend(marks.remarks.iter().map(|remark| indented(&format!("note: {remark}"))));
    if let Some(log) = &marks.build_error {
        return format!("{text}\nThere is no program to run:\n{}", indented(log));
    }

    let mut rows: Vec<_> = marks.groups.iter().map(group_row).collect();
    if marks.format_cost > 0.0 {
        rows.push(vec!["  wrong text".into(), format!("-{}", number(marks.format_cost)), String::new(), String::new()]);
    }
    if marks.bonus > 0.0 {
        rows.push(vec!["  bonus".into(), format!("+{}", number(marks.bonus)), String::new(), String::new()]);
    }
    text += &aligned(&rows);
    if marks.groups.iter().any(|group| group.waived > 0) {
        text += "  * failures from a fault that an earlier group has paid for cost nothing here\n";
    }

    let same =
        |one: &Counterexample, other: &Counterexample| (&one.input, &one.message) == (&other.input, &other.message);
    for (place, example) in marks.counterexamples.iter().enumerate() {
        if !marks.counterexamples[..place].iter().any(|earlier| same(earlier, example)) {
            let groups = marks.counterexamples.iter().filter(|other| same(other, example)).map(|other| &other.group);
            text += &counterexample(&joined(groups, ", "), example, palette);
        }
    }
    text
}

fn group_row(group: &GroupMarks) -> Vec<String> {
    let right = format!("{}/{} right{}", group.right, group.cases, if group.waived > 0 { "*" } else { " " });
    vec![format!("  {}", group.name), number(group.score), format!("of {}", number(group.max_score)), right]
}

fn counterexample(groups: &str, example: &Counterexample, palette: Palette) -> String {
    let heading = palette.heading();
    let board = |title: &str, rows: &[Vec<String>]| {
        joined(
            [title.to_owned()].into_iter().chain(rows.iter().map(|row| printable(&row.join(" ")).into_owned())),
            "\n",
        )
    };
    let boards = match (&example.expected_board, &example.actual_board) {
        (Some(expected), Some(actual)) => side_by_side(&board("expected", expected), &board("the program's", actual)),
        _ => String::new(),
    };
    let body = format!("{}\n$ {}\n{boards}", example.message, example.command);
    format!("\n{heading}{groups}: {}{heading:#}\n{}", example.verdict, indented(&body))
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {}", printable(&line.replace('\t', "    "))).trim_end().to_owned() + "\n")
        .collect()
}
