//! Outputs made by hand from the right one, each changed as some student's would be.

use super::{Observed, judge};
use crate::assignment::{Assignment, BuiltIn, Case, Match, Seating};
use crate::game::{Column, Dims, Move};
use crate::generate::{Trial, Turn};
use crate::sandbox::{Ending, Signal};

struct Exam {
    assignment: Assignment,
    case: Case,
}

impl Exam {
    /// A game of columns counted from 0, in which anything else is a line to refuse.
    fn new(built_in: BuiltIn, (rows, columns, n): (u64, u64, u64), moves: &str) -> Self {
        let assignment = Assignment::built_in(built_in).unwrap();
        let turn = |word: &str| {
            word.parse().map_or_else(|_| Turn::Text(word.into()), |column| Turn::Move(Move::Drop(Column(column))))
        };
        let rules = assignment.game.on(Dims::new(rows, columns).unwrap(), n).unwrap();
        let trial = Trial { rules, turns: moves.split(' ').map(turn).collect() };
        let game = Match::play(&assignment.script, &Seating::usual(&assignment.script), &trial).unwrap();
        Self { case: Case::new(&assignment, String::new(), vec![game]), assignment }
    }

    fn ann_wins() -> Self {
        Self::new(BuiltIn::Connectn, (3, 3, 2), "0 2 0")
    }

    fn framed() -> Self {
        Self::new(BuiltIn::GameplayStack, (6, 7, 4), "1 3 1 3 1 3 1")
    }

    fn ended(&self, stdout: String, ending: Ending) -> String {
        let judgement = judge(&self.assignment, &self.case, &Observed { ending, ..Observed::saved(stdout) });
        format!("{}: {}", judgement.verdict, judgement.message)
    }

    fn with(&self, old: &str, new: &str) -> String {
        assert!(self.case.expected.contains(old), "{old}");
        self.ended(self.case.expected.replace(old, new), Ending::Exited(0))
    }

    /// The right output up to the `count`th prompt for a column, and then `rest`.
    fn until_prompt(&self, count: usize, rest: &str) -> String {
        let (end, prompt) = self.case.expected.match_indices("to play in: ").nth(count - 1).unwrap();
        format!("{}{rest}", &self.case.expected[..end + prompt.len()])
    }
}

#[test]
fn spacing_is_free_where_cells_have_symbols() {
    assert_eq!(Exam::ann_wins().with(" ", " \t "), "pass: ");
}

#[test]
fn other_words_for_the_right_result_are_a_matter_of_format() {
    let right = [
        "Ann wins!",
        "ANN WON",
        "The winner is Ann.",
        "Player 1 wins",
        "X wins",
        "Ann beats Bob",
        "Bob lost",
        "Well done, Ann",
    ];
    for words in right {
        assert!(Exam::ann_wins().with("Ann won the game!", words).starts_with("wrong-format"), "{words}");
    }
    for words in ["Tie Game!", "It's a draw", "Nobody wins", "No winner"] {
        assert!(
            Exam::new(BuiltIn::Connectn, (1, 2, 2), "0 1").with("Tie game.", words).starts_with("wrong-format"),
            "{words}"
        );
    }
}

#[test]
fn a_wrong_result_is_wrong_in_any_words() {
    let truth = "wrong-output: after move 3 Ann has two in column 0, but the program";
    for (words, deed) in [
        ("Bob won the game!", "declared Bob the winner"),
        ("Bob beats Ann", "declared Bob the winner"),
        ("It's a draw", "declared a tie"),
        ("Ann won the game!\nTie game.", "declared a tie"),
        ("Mary won the game!", "declared a win without naming either player"),
        ("Goodbye", "did not say so"),
    ] {
        assert_eq!(Exam::ann_wins().with("Ann won the game!", words), format!("{truth} {deed}"));
    }
}

#[test]
fn a_missed_win_is_found_before_the_flood_that_follows() {
    let exam = Exam::ann_wins();
    let wanted = "wrong-output: after move 3 Ann has two in column 0, but the program asked for another move";
    let flood =
        exam.case.expected.replace("Ann won the game!\n", &"Bob, please enter a column to play in: ".repeat(500));
    assert_eq!(exam.ended(flood.clone(), Ending::OutputLimit), wanted);
    assert_eq!(
        exam.ended(flood.replace("please enter a column to play in:", "your turn to win>"), Ending::OutputLimit),
        wanted
    );
}

#[test]
fn a_win_that_comes_a_prompt_late_is_missed() {
    let late = Exam::ann_wins().with("Ann won", "Bob, please enter a column to play in: Ann won");
    assert!(late.ends_with("but the program asked for another move"), "{late}");
}

#[test]
fn a_false_win_names_its_move() {
    let exam = Exam::ann_wins();
    let output = exam
        .until_prompt(3, "")
        .replace("1 * * * \n0 X * O \nAnn, please enter a column to play in: ", "1 * * * \n0 X * O \nBob wins\n");
    let wanted = "wrong-output: after move 2 nobody has a line of two, but the program declared Bob the winner";
    assert_eq!(exam.ended(output, Ending::Exited(0)), wanted);
}

#[test]
fn a_crash_or_a_loop_is_placed_in_the_game() {
    let exam = Exam::new(BuiltIn::ConnectnC, (3, 3, 2), "0 abc 2 0");
    let crash =
        "crash: when in move 1 player 1 (X) plays column 0, the program crashed with SIGSEGV (invalid memory access)";
    assert_eq!(exam.ended(exam.until_prompt(1, ""), Ending::Signalled(Signal(11))), crash);
    let hang =
        "timeout: after move 1, the input `abc` must be refused, but the program hung, and was stopped after 5 s";
    assert_eq!(exam.ended(exam.until_prompt(2, ""), Ending::TimedOut), hang);
    let status = "crash: the output is right, but then the program exited with status 3";
    assert_eq!(exam.ended(exam.case.expected.clone(), Ending::Exited(3)), status);
}

#[test]
fn a_misplaced_piece_is_named() {
    let wanted = "wrong-output: in move 2 Bob plays column 2, but the program put O in column 1, row 0";
    assert_eq!(Exam::ann_wins().with("X * O", "X O *"), wanted);
}

#[test]
fn boards_are_read_through_decoration_colour_and_debug_lines() {
    for (old, new) in [
        ("*", "."),
        ("* ", "|*| "),
        ("X", "\u{1b}[31mX\u{1b}[0m"),
        ("\n1 ", "\nrow done, Bob next\n1 "),
        ("!\n", "!\nDEBUG tie=0\n"),
    ] {
        let verdict = Exam::ann_wins().with(old, new);
        assert!(verdict.starts_with("wrong-format"), "{new}: {verdict}");
    }
}

#[test]
fn invisible_differences_are_made_visible() {
    let wanted = r#"wrong-format: the game is right, but line 17 of the output has "Ann\u{a0}won the game!" in place of "Ann won the game!""#;
    assert_eq!(Exam::ann_wins().with("Ann won", "Ann\u{a0}won"), wanted);
}

#[test]
fn an_output_without_boards_is_unreadable() {
    assert_eq!(
        Exam::ann_wins().ended("Ann won the game!\n".into(), Ending::Exited(0)),
        "wrong-output: the output holds no board of 3 rows and 3 columns"
    );
}

#[test]
fn where_the_blank_is_a_space_a_piece_is_read_by_its_place() {
    let exam = Exam::framed();
    assert_eq!(exam.with("\n", "  \n\n"), "pass: ");
    assert_eq!(exam.with("X     O   ", "X        O"), "wrong-output: the board after move 7 is wrong");
    for (old, new) in [
        ("\n", "\n    "),
        ("\n#", "\n    #"),
        ("Wins\n", "Wins\n#                     #\n"),
        ("  ", "\u{20}\u{20}\u{20}"),
    ] {
        let verdict = exam.with(old, new);
        assert!(verdict.starts_with("wrong-format"), "{new:?}: {verdict}");
    }
}

#[test]
fn a_result_on_the_other_side_of_the_board_is_a_matter_of_format() {
    let exam = Exam::framed();
    let moved = exam.case.expected.replace("X Wins\n", "").replace("7\n", "7\nX Wins\n");
    assert!(exam.ended(moved, Ending::Exited(0)).starts_with("wrong-format"));
}
