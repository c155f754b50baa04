//! What grading one submission found. This is the JSON of `grade`, so fields are only ever added.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::assignment::{Input, Visibility};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// The student's name.
    pub submission: String,
    pub score: f64,
    pub max_score: f64,
    /// Why a person should look at this mark, if one should.
    pub review: Option<String>,
    /// What was odd about the submission, without costing marks.
    pub remarks: Vec<String>,
    /// The compiler's messages, if there is no program.
    pub build_error: Option<String>,
    pub requirements: Vec<RequirementMarks>,
    pub groups: Vec<GroupMarks>,
    /// The points that wrong text has cost.
    pub format_cost: f64,
    /// The points for the harder form, before the total is capped.
    pub bonus: f64,
    pub cases: Vec<CaseMarks>,
    pub counterexamples: Vec<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequirementMarks {
    pub name: String,
    pub passed: bool,
    pub message: String,
    /// Whether failing it makes the whole score 0.
    pub fatal: bool,
    pub score: f64,
    pub max_score: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupMarks {
    pub name: String,
    pub visibility: Visibility,
    pub score: f64,
    pub max_score: f64,
    pub cases: usize,
    /// The cases whose game is right, whatever their text.
    pub right: usize,
    /// The failures that cost nothing here, since their fault is charged to an earlier group.
    pub waived: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseMarks {
    pub name: String,
    pub group: String,
    pub verdict: Verdict,
    /// The kind of failure in a few words that give nothing of the case away, such as `missed vertical line`.
    pub fault: Option<String>,
    pub message: String,
}

/// A small input on which the program fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    pub group: String,
    #[serde(flatten)]
    pub input: Input,
    pub verdict: Verdict,
    pub message: String,
    /// A shell line that shows the fault.
    pub command: String,
    /// Whether the program failed on this very input twice.
    pub confirmed: bool,
    /// The boards where the game went wrong, row by row from the top, a symbol per cell.
    pub expected_board: Option<Vec<Vec<String>>>,
    pub actual_board: Option<Vec<Vec<String>>>,
    pub expected_output: String,
    /// Cut short if it is much longer than the expected one.
    pub actual_output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    /// The game is right, and the text is not.
    WrongFormat,
    WrongOutput,
    Crash,
    Timeout,
    OutputLimit,
    MemoryLimit,
    BuildError,
    NotRun,
}

impl Verdict {
    /// Whether the game was played right.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Pass | Self::WrongFormat)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Marks {
    /// Whether every case passed and every requirement is met.
    pub fn is_flawless(&self) -> bool {
        self.cases.iter().all(|case| case.verdict == Verdict::Pass)
            && self.requirements.iter().all(|check| check.passed)
    }
}

/// Points to the hundredth, rounded down so that a loss never rounds away.
pub fn points(exact: f64) -> f64 {
    // The small term undoes the error of adding up shares that make a whole.
    (exact * 100.0 + 1e-6).floor().max(0.0) / 100.0
}
