//! `connectn check`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::batch::{self, MORE};
use super::flags::ReadFlags;
use super::{Failure, Status, Terminal};
use crate::replay::Replayer;
use crate::report::{Summary, human, json, short};

/// Replay every game and report every error
#[derive(Args)]
#[command(after_help = "\
Examples:
  connectn check games/
  connectn check --format json round1.cn round2.cn
  my-bot | connectn check --from digits --base 0 -")]
pub struct Check {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How to report
    #[arg(long, default_value = "human")]
    format: Output,

    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    /// A source snippet per error
    Human,
    /// A line per error: path:line:column: code: message
    Short,
    /// An object per game
    Json,
}

impl Check {
    pub(super) fn run(self, terminal: &mut Terminal) -> Result<Status, Failure> {
        let mut replayer = Replayer::new();
        let mut summary = Summary::default();
        let intake = batch::each_record(&self.paths, &self.read.resolve()?, terminal, |entry, terminal| {
            let checked = replayer.check(entry);
            summary.add(&checked);
            match self.format {
                Output::Human => terminal.out.write_all(human::render(&checked, terminal.out_palette).as_bytes())?,
                Output::Short => short::write(&mut terminal.out, &checked)?,
                Output::Json => json::write(&mut terminal.out, &checked)?,
            }
            MORE
        })?;
        terminal.note(summary.render(&intake, terminal.err_palette))?;
        Ok(batch::status(&intake, !summary.all_valid()))
    }
}
