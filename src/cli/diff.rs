//! `connectn diff`

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::batch::{self, MORE};
use super::flags::{self, HumanOrJson, ReadFlags};
use super::{Failure, Status, Terminal};
use crate::game::{Rules, Variant};
use crate::record::{Fault, RuleWord};
use crate::replay::{Checked, Comparer, RuleChange};
use crate::report::{diff, human};

/// List the games whose outcome or errors change under other rules
#[derive(Args)]
#[command(group(ArgGroup::new("change").required(true).multiple(true)))]
#[command(after_help = "\
Examples:
  connectn diff games/ --add-rule no-diagonals
  connectn diff club.cn --to-n 5 --drop-rule exact --format json")]
pub struct Diff {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Replace each record's rule words with these
    #[arg(long, group = "change", value_name = "WORDS", value_parser = flags::variant)]
    to_rules: Option<Variant>,

    /// Add a rule word; may be repeated
    #[arg(long, group = "change", value_name = "WORD", value_delimiter = ',', value_parser = word)]
    add_rule: Vec<RuleWord>,

    /// Drop a rule word; may be repeated
    #[arg(long, group = "change", value_name = "WORD", value_delimiter = ',', value_parser = word_to_drop)]
    drop_rule: Vec<RuleWord>,

    /// Replace each record's N
    #[arg(long, group = "change", value_name = "N", value_parser = flags::n)]
    to_n: Option<u64>,

    /// How to report
    #[arg(long, default_value = "human")]
    format: HumanOrJson,

    #[command(flatten)]
    read: ReadFlags,
}

impl Diff {
    pub(super) fn run(self, terminal: &mut Terminal) -> Result<Status, Failure> {
        let change = RuleChange { variant: self.to_rules, drop: self.drop_rule, add: self.add_rule, n: self.to_n };
        if change.variant.is_some() {
            // Words that replace every record's own are wrong for all if they are wrong for one.
            change.apply(&Rules::STANDARD).map_err(Failure::new)?;
        }
        let mut comparer = Comparer::new(change);
        let mut totals = diff::Totals::default();
        let intake = batch::each_record(&self.paths, &self.read.resolve()?, terminal, |entry, terminal| {
            let comparison = match &entry.reading {
                Ok(record) => comparer.compare(record),
                Err(rejected) => {
                    totals.rejected += 1;
                    terminal.note(human::render(&Checked { entry, replay: Err(rejected) }, terminal.err_palette))?;
                    return MORE;
                }
            };
            totals.add(&comparison);
            match self.format {
                _ if !comparison.is_changed() => {}
                HumanOrJson::Human => {
                    write!(terminal.out, "{}", diff::human(entry, &comparison, terminal.out_palette))?
                }
                HumanOrJson::Json => diff::json(&mut terminal.out, entry, &comparison)?,
            }
            MORE
        })?;
        terminal.note(totals.render(&intake))?;
        Ok(batch::status(&intake, totals.changed + totals.rejected > 0))
    }
}

fn word(text: &str) -> Result<RuleWord, String> {
    text.trim().parse().map_err(|fault: Fault| fault.with_help())
}

/// `stones` needs no number to be dropped.
fn word_to_drop(text: &str) -> Result<RuleWord, String> {
    word(text).or_else(|error| word(&format!("{text}=1")).map_err(|_| error))
}
