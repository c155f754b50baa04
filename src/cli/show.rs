//! `connectn show`

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::batch::{self, MORE};
use super::flags::ReadFlags;
use super::{Failure, Status, Terminal};
use crate::assignment::{Assignment, BuiltIn};
use crate::record::Entry;
use crate::replay::Replayer;
use crate::report::{human, show};
use crate::text::counted;

/// Draw games: the outcome and final board, or each step
#[derive(Args)]
#[command(after_help = "\
Examples:
  connectn show club.cn --game 3 --steps
  echo 4453623 | connectn show --style framed -")]
pub struct Show {
    /// A file, a folder, or - for standard input
    path: PathBuf,

    /// Only this game: a place in the file, from 1, or else an id
    #[arg(long, value_name = "PLACE|ID")]
    game: Option<String>,

    /// Draw the board after every move
    #[arg(long)]
    steps: bool,

    /// How to draw
    #[arg(long, default_value = "plain")]
    style: Style,

    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    /// Labelled as the record writes its moves
    Plain,
    /// As the console game prints it
    Connectn,
    /// In a frame of #, with columns from 1
    Framed,
}

/// Which games to draw.
enum Pick {
    All,
    Place(u64),
    Id(String),
}

impl Pick {
    /// `id:12` asks for an id that looks like a place.
    fn new(game: Option<&str>) -> Self {
        game.map_or(Self::All, |game| {
            game.parse().map_or_else(|_| Self::Id(game.strip_prefix("id:").unwrap_or(game).to_owned()), Self::Place)
        })
    }

    fn wants(&self, entry: &Entry) -> bool {
        match self {
            Self::All => true,
            Self::Place(place) => entry.index == *place,
            Self::Id(id) => entry.metadata().id.as_deref() == Some(id),
        }
    }
}

impl Show {
    pub(super) fn run(self, terminal: &mut Terminal) -> Result<Status, Failure> {
        let console = match self.style {
            Style::Plain => None,
            Style::Connectn => Some(BuiltIn::Connectn),
            Style::Framed => Some(BuiltIn::GameplayStack),
        };
        let script =
            console.map(Assignment::built_in).transpose().map_err(Failure::new)?.map(|assignment| assignment.script);
        let show = show::Show { script, steps: self.steps, palette: terminal.out_palette };
        let pick = Pick::new(self.game.as_deref());
        let only_one = matches!(pick, Pick::Place(_)) && !self.path.is_dir();

        let mut replayer = Replayer::new();
        let (mut picked, mut drawn, mut invalid) = (false, false, false);
        let intake = batch::each_record(&[self.path], &self.read.resolve()?, terminal, |entry, terminal| {
            if !pick.wants(entry) {
                return MORE;
            }
            picked = true;
            let checked = replayer.check(entry);
            if let Ok(replay) = &checked.replay {
                if std::mem::replace(&mut drawn, true) {
                    writeln!(terminal.out)?;
                }
                show.write(&mut terminal.out, entry, replay)?;
            }
            if !checked.is_valid() {
                invalid = true;
                terminal.note(human::render(&checked, terminal.err_palette))?;
            }
            if only_one { Ok(ControlFlow::Break(())) } else { MORE }
        })?;
        if let (false, Some(game)) = (picked, self.game) {
            let by_id =
                if let Pick::Place(place) = pick { format!("; for an id, write `id:{place}`") } else { String::new() };
            return Err(Failure::new(format!("no game `{game}` among {}{by_id}", counted(intake.games, "game"))));
        }
        Ok(batch::status(&intake, invalid))
    }
}
