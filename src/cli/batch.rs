//! Going through every record of every path, past those that cannot be read.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::{Failure, Status, Terminal};
use crate::input::{Found, Input, InputError, ReadOptions, Tally, walk};
use crate::record::Entry;
use crate::report::Intake;
use crate::text::counted;

/// Whether a command wants more records.
pub type Next = io::Result<ControlFlow<()>>;

pub const MORE: Next = Ok(ControlFlow::Continue(()));

/// Calls `visit` on each record in order. Finding none is a failure.
pub fn each_record(
    paths: &[PathBuf],
    options: &ReadOptions,
    terminal: &mut Terminal,
    mut visit: impl FnMut(&Entry, &mut Terminal) -> Next,
) -> Result<Intake, Failure> {
    let mut intake = Intake::default();
    let mut inputs = paths.iter().flat_map(|path| inputs(path, options)).peekable();
    while let Some(found) = inputs.next() {
        let read = match found {
            Ok(Some(input)) => input.read(options, |entry| {
                intake.games += 1;
                match visit(entry, terminal).and_then(|next| terminal.settle().map(|()| next)) {
                    Ok(ControlFlow::Continue(())) => ControlFlow::Continue(()),
                    stop => ControlFlow::Break(stop),
                }
            }),
            Ok(None) => {
                intake.passed_over += 1;
                continue;
            }
            Err(error) => Err(error),
        };
        match read {
            Ok(ControlFlow::Continue(tally)) => count(&mut intake, &tally),
            Ok(ControlFlow::Break((stop, tally))) => {
                count(&mut intake, &tally);
                return stop.map(|_| intake).map_err(Failure::Output);
            }
            // This is why no games were found, and says more.
            Err(error) if intake.games == 0 && inputs.peek().is_none() => return Err(Failure::new(error)),
            Err(error) => {
                if let InputError::Damaged { before, .. } = &error {
                    count(&mut intake, before);
                }
                intake.unreadable += 1;
                terminal.error(error);
            }
        }
    }
    match (intake.games, intake.passed_over) {
        (0, 0) => Err(Failure::new("no games found")),
        (0, passed_over) => Err(Failure::new(format!(
            "no games found; {} passed over, which --from would read",
            counted(passed_over, "file")
        ))),
        _ => Ok(intake),
    }
}

fn count(intake: &mut Intake, file: &Tally) {
    intake.files += 1;
    intake.empty += u64::from(file.records == 0);
    intake.assumed.insert(file.assumed.clone());
}

/// The status of a run that read `intake`, and had findings or not.
pub fn status(intake: &Intake, findings: bool) -> Status {
    if intake.unreadable > 0 { Status::Trouble } else { Status::findings_if(findings) }
}

/// The inputs that `path` stands for; `None` for each file that is passed over.
fn inputs<'a>(
    path: &'a Path,
    options: &ReadOptions,
) -> Box<dyn Iterator<Item = Result<Option<Input>, InputError>> + 'a> {
    if path == Path::new("-") {
        return Box::new(std::iter::once(Ok(Some(Input::Stdin))));
    }
    Box::new(walk(path, options.from.is_some()).map(|found| match found? {
        Found::Games(path) => Ok(Some(Input::File(path))),
        Found::PassedOver(_) => Ok(None),
    }))
}
