//! `connectn grade`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::flags::HumanOrJson;
use super::{Failure, Status, Terminal};
use crate::assignment::{Assignment, Suite};
use crate::grade::{self, Grader, Marks, Submission, SubmissionError, feedback};
use crate::report::json;
use crate::sandbox::{self, Policy, Sandbox};

/// Build, run and mark students' programs
#[derive(Args)]
#[command(group(ArgGroup::new("work").required(true)))]
#[command(after_help = "\
The built-in assignments are connectn, connectn-c and gameplay-stack.

Examples:
  connectn grade connectn-c submissions/ann submissions/bob.zip
  connectn grade engine.toml --program target/release/engine --format json")]
pub struct Grade {
    /// A built-in assignment's name, or an assignment file
    assignment: PathBuf,

    /// Folders or archives of sources, a submission each
    #[arg(group = "work", value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,

    /// Mark one ready executable, on the cases alone
    #[arg(long, group = "work", value_name = "PATH")]
    program: Option<PathBuf>,

    /// Mark saved outputs, a CASE.out for each case
    #[arg(long, group = "work", value_name = "DIR")]
    outputs: Option<PathBuf>,

    /// How to report
    #[arg(long, default_value = "human")]
    format: HumanOrJson,

    #[command(flatten)]
    sandbox: SandboxFlags,
}

#[derive(Args)]
pub struct SandboxFlags {
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    readable: Vec<PathBuf>,

    /// Run programs with all your rights; only the limits apply
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxFlags {
    /// The sandbox, whose level is reported.
    pub(super) fn open(&self, assignment: &Assignment, terminal: &mut Terminal) -> Result<Sandbox, Failure> {
        let own = assignment.limits.readable.iter().map(|path| assignment.origin.path(path));
        sandbox::handle_interrupts().map_err(Failure::new)?;
        let policy = Policy { readable: own.chain(self.readable.clone()).collect(), confine: !self.no_sandbox };
        let sandbox = Sandbox::new(policy).map_err(Failure::new)?;
        terminal.note(format_args!("sandbox: {}\n", sandbox.level()))?;
        Ok(sandbox)
    }
}

/// An assignment and its cases.
pub(super) fn load(name: &Path) -> Result<(Assignment, Suite), Failure> {
    let assignment = Assignment::open(name).map_err(Failure::new)?;
    let suite = Suite::of(&assignment).map_err(Failure::new)?;
    Ok((assignment, suite))
}

/// Prints one submission's marks.
pub(super) fn report(marks: &Marks, format: HumanOrJson, terminal: &mut Terminal) -> Result<Status, Failure> {
    match format {
        HumanOrJson::Human => write!(terminal.out, "{}", feedback::text::render(marks, terminal.out_palette))?,
        HumanOrJson::Json => json::write_line(&mut terminal.out, marks)?,
    }
    terminal.flush()?;
    Ok(Status::findings_if(!marks.is_flawless()))
}

impl Grade {
    pub(super) fn run(self, terminal: &mut Terminal) -> Result<Status, Failure> {
        let (assignment, suite) = load(&self.assignment)?;
        if let Some(folder) = &self.outputs {
            return report(&grade::outputs(&assignment, &suite, folder).map_err(Failure::new)?, self.format, terminal);
        }
        let sandbox = self.sandbox.open(&assignment, terminal)?;
        let grader = Grader::new(&assignment, &suite, &sandbox).map_err(Failure::new)?;
        if let Some(path) = &self.program {
            return report(&grader.program(path).map_err(Failure::new)?, self.format, terminal);
        }

        grader.find_tools().map_err(Failure::new)?;
        let mut status = Status::Success;
        for (place, path) in self.submissions.iter().enumerate() {
            let marks = match Submission::open(path) {
                Err(error @ SubmissionError::Unreadable { .. }) => {
                    terminal.error(error);
                    status = Status::Trouble;
                    continue;
                }
                submission => grader.sources(&grade::name_of(path), submission).map_err(Failure::new)?,
            };
            if place > 0 && self.format == HumanOrJson::Human {
                writeln!(terminal.out)?;
            }
            status = status.max(report(&marks, self.format, terminal)?);
        }
        Ok(status)
    }
}
