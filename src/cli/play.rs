//! `connectn play`

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, Status, Terminal, flags};
use crate::assignment::BuiltIn;
use crate::console::Console;
use crate::formats::cn::Cn;
use crate::game::{Dims, Setup, Variant};
use crate::input::Decoded;
use crate::report::{check_writable, write_atomically};

/// The most bytes in one typed line.
const MAX_LINE: u64 = 1 << 20;

/// Play a two-player game at the console
#[derive(Args)]
#[command(after_help = "\
Examples:
  connectn play 6 7 4 --save game.cn
  connectn play 3 3 3 --rules no-gravity")]
pub struct Play {
    /// The board's height
    rows: u64,

    /// The board's width
    columns: u64,

    /// How many in a row win
    #[arg(value_parser = flags::n)]
    n: u64,

    /// Rule words, separated by spaces or commas
    #[arg(long, value_name = "WORDS", value_parser = flags::variant)]
    rules: Option<Variant>,

    /// Keep the game as a record, refused lines included; an existing file is replaced
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Play {
    pub(super) fn run(self, terminal: &mut Terminal) -> Result<Status, Failure> {
        let mut setup = Setup::new(Dims::new(self.rows, self.columns).map_err(Failure::new)?, self.n);
        setup.variant = self.rules.unwrap_or_default();
        let script = BuiltIn::Connectn.script().map_err(Failure::new)?;
        let mut console = setup.validate().and_then(|rules| Console::open(&script, &rules)).map_err(Failure::new)?;
        if let Some(path) = &self.save {
            check_writable(path).map_err(|error| Failure::cannot_write(path, &error))?;
        }

        // Whatever stopped the game, what was played is kept.
        let played = self.converse(&mut console, terminal);
        let saved = save(&console, self.save.as_deref())?;
        played?;
        if console.is_over() {
            return Ok(Status::Success);
        }
        terminal.note("\n")?;
        let unsaved =
            if self.save.is_some() && !saved { "; with the players not yet known, nothing was saved" } else { "" };
        terminal.error(format_args!("the input ended before the game did{unsaved}"));
        Ok(Status::Findings)
    }

    /// Plays until the game or the input ends.
    fn converse(&self, console: &mut Console, terminal: &mut Terminal) -> Result<(), Failure> {
        // People leave with Ctrl-C, so their game is saved after every line.
        let autosave = self.save.as_deref().filter(|_| io::stdin().is_terminal());
        let mut input = Decoded::new(io::stdin().lock());
        loop {
            terminal.out.write_all(console.take_output().as_bytes())?;
            terminal.flush()?;
            let Some(line) = (if console.is_over() { None } else { read_line(&mut input)? }) else { return Ok(()) };
            console.answer(&line);
            save(console, autosave)?;
        }
    }
}

fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE + 1).read_until(b'\n', &mut line);
    match length.map_err(|error| Failure::new(format!("cannot read standard input: {error}")))? as u64 {
        0 => Ok(None),
        1..=MAX_LINE => Ok(Some(String::from_utf8_lossy(&line).trim_end_matches('\n').replace('\0', "\u{fffd}"))),
        _ => Err(Failure::new("a line of the input is longer than the limit of 1 MiB")),
    }
}

/// Writes the game so far to `path`, and tells whether there was both.
fn save(console: &Console, path: Option<&Path>) -> Result<bool, Failure> {
    let Some((path, record)) = path.and_then(|path| Some((path, console.record()?))) else { return Ok(false) };
    write_atomically(path, Cn(&record).to_string().as_bytes()).map_err(|error| Failure::cannot_write(path, &error))?;
    Ok(true)
}
