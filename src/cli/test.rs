//! `connectn test`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::ReadFlags;
use super::{Failure, Status, Terminal};
use crate::golden::{self, Comparison};
use crate::report::text_diff;
use crate::text::{counted, printable};

/// Compare replays with golden files
#[derive(Args)]
#[command(after_help = "\
Examples:
  connectn test games/
  connectn test games/new.cn --bless")]
pub struct Test {
    /// Files or folders; a.cn is compared with a.expected
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Write the golden files that differ or are missing
    #[arg(long)]
    bless: bool,

    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Default)]
struct Totals {
    passed: u64,
    failed: u64,
    blessed: u64,
    trouble: bool,
}

impl Test {
    pub(super) fn run(self, terminal: &mut Terminal) -> Result<Status, Failure> {
        if self.paths.iter().any(|path| path == Path::new("-")) {
            return Err(Failure::new("standard input has no golden file; name a file or a folder"));
        }
        let options = self.read.resolve()?;
        let mut totals = Totals::default();
        let mut any_games = false;
        for case in self.paths.iter().flat_map(|path| golden::find_with(path, &options)) {
            let compared = case.and_then(|case| case.compare());
            any_games |= matches!(compared, Ok(_) | Err(golden::Error::FalseClaim(_)));
            match compared {
                Ok(comparison) if comparison.expected() == Some(comparison.actual()) => totals.passed += 1,
                Ok(comparison) if self.bless => totals.bless(&comparison, terminal)?,
                Ok(comparison) => totals.differ(&comparison, terminal)?,
                Err(error @ golden::Error::Unreadable(_)) => totals.give_up(error, terminal),
                Err(error) => totals.fail(&error.to_string(), "", terminal)?,
            }
            terminal.settle()?;
        }
        if !any_games {
            // A path that could not be read has been reported, and is the better reason.
            return if totals.trouble { Ok(Status::Trouble) } else { Err(Failure::new("no games found")) };
        }
        let Totals { passed, failed, blessed, trouble } = totals;
        let blessed_part = if self.bless { format!(", {blessed} blessed") } else { String::new() };
        let files = counted(passed + failed + blessed, "file");
        terminal.note(format_args!("{files}: {passed} passed, {failed} failed{blessed_part}\n"))?;
        Ok(if trouble { Status::Trouble } else { Status::findings_if(failed > 0) })
    }
}

impl Totals {
    fn bless(&mut self, comparison: &Comparison, terminal: &mut Terminal) -> Result<(), Failure> {
        let path = comparison.golden_path();
        match comparison.bless() {
            Ok(()) => {
                self.blessed += 1;
                let deed = if comparison.expected().is_some() { "updated" } else { "created" };
                writeln!(terminal.out, "{deed} {}", printable(&path.to_string_lossy()))?;
            }
            Err(error) => self.give_up(Failure::cannot_write(path, &error), terminal),
        }
        Ok(())
    }

    fn differ(&mut self, comparison: &Comparison, terminal: &mut Terminal) -> Result<(), Failure> {
        let path = comparison.golden_path().to_string_lossy();
        let path = printable(&path);
        match comparison.expected() {
            None => self.fail(&format!("{path} is missing; --bless writes it"), "", terminal),
            Some(expected) => {
                let diff = text_diff::render(expected, comparison.actual(), terminal.out_palette);
                self.fail(
                    &format!("{path} (-) differs from the replay (+); --bless accepts the change"),
                    &diff,
                    terminal,
                )
            }
        }
    }

    fn fail(&mut self, message: &str, diff: &str, terminal: &mut Terminal) -> Result<(), Failure> {
        self.failed += 1;
        let style = terminal.out_palette.bad();
        write!(terminal.out, "{style}FAIL{style:#} ")?;
        message.lines().try_for_each(|line| writeln!(terminal.out, "{}", printable(line)))?;
        Ok(writeln!(terminal.out, "{diff}")?)
    }

    fn give_up(&mut self, error: impl std::fmt::Display, terminal: &mut Terminal) {
        self.failed += 1;
        self.trouble = true;
        terminal.error(error);
    }
}
