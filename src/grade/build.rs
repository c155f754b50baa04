//! Turning a submission into a program, from clean sources in a scratch folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::submission::Submission;
use super::{GradeError, Grader};
use crate::assignment::Recipe;
use crate::sandbox::{Ending, Job, Limits, Workspace, is_executable};
use crate::text::{excerpt, joined};

/// How much of a compiler's messages is kept. The first ones name the cause.
const LOG_LINES: usize = 60;

/// A program, ready to run in its workspace.
pub struct Built {
    pub workspace: Workspace,
    /// The submission's folder that is the workspace's top; empty, or ending in `/`.
    pub root: String,
    /// The executable's path in the workspace, unless the assignment says what to start.
    pub executable: Option<String>,
    /// Whether the harder form was announced, and builds.
    pub earns_bonus: bool,
}

/// What became of a build.
pub struct Attempt {
    pub built: Result<Built, String>,
    pub remarks: Vec<String>,
}

/// Builds in the way that the assignment asks for, and failing that in each other way.
pub fn build(grader: &Grader, submission: &Submission) -> Result<Attempt, GradeError> {
    let assignment = grader.assignment;
    let usual =
        [assignment.build.recipe()].into_iter().chain(assignment.build.fallbacks.clone()).map(|recipe| (recipe, false));
    let mut recipes: Vec<_> = usual.collect();
    if let Some(bonus) = &assignment.bonus {
        let harder = bonus.recipe(&assignment.build);
        if bonus.compulsory {
            recipes = vec![(harder, false)];
        } else if locate(submission, &bonus.file).is_some() {
            recipes.insert(0, (harder, true));
        } else {
            recipes.push((harder, false));
        }
    }

    let mut first_failure: Option<String> = None;
    let mut first_log = None;
    for (recipe, earns_bonus) in &recipes {
        let mut remarks = Vec::new();
        let failure = match follow(grader, submission, recipe, &mut remarks)? {
            Ok(built) => {
                remarks.extend(first_failure.map(|why| {
                    let instead = recipe.command.as_deref().unwrap_or_default();
                    format!("marked as built by `{instead}`, since the usual way failed: {why}")
                }));
                return Ok(Attempt { built: Ok(Built { earns_bonus: *earns_bonus, ..built }), remarks });
            }
            Err(failure) => failure,
        };
        first_failure.get_or_insert_with(|| failure.text().to_owned());
        if let (Failure::Log(log), None) = (failure, &first_log) {
            first_log = Some(log);
        }
    }
    let both = [first_failure.filter(|failure| Some(failure) != first_log.as_ref()), first_log];
    Ok(Attempt { built: Err(joined(both.into_iter().flatten(), "\n")), remarks: Vec::new() })
}

enum Failure {
    /// The recipe does not apply.
    Missing(String),
    Log(String),
}

impl Failure {
    fn text(&self) -> &str {
        let (Self::Missing(text) | Self::Log(text)) = self;
        text
    }
}

fn follow(
    grader: &Grader,
    submission: &Submission,
    recipe: &Recipe,
    remarks: &mut Vec<String>,
) -> Result<Result<Built, Failure>, GradeError> {
    let marker = match recipe.needs.as_deref().map(|needs| (needs, locate(submission, needs))) {
        Some((needs, None)) => return Ok(Err(Failure::Missing(format!("the submission has no {needs}")))),
        Some((needs, Some(found))) => Some((needs, found)),
        None => None,
    };
    let root = marker.map_or("", |(_, found)| &found[..found.len() - file_name(found).len()]);
    let workspace = grader.sandbox.workspace()?;
    let write =
        |name: &str, contents: &[u8]| workspace.write_file(Path::new(name), contents).map_err(GradeError::Scratch);
    for (path, contents) in &submission.files {
        // On the student's own machine a marker's file would replace theirs in any letter case.
        let replaced = |name: &&str| grader.marker_files.iter().any(|(marker, _)| marker.eq_ignore_ascii_case(name));
        if let Some(name) = path.strip_prefix(root).filter(|name| !replaced(name)) {
            write(name, contents)?;
        }
    }
    grader.marker_files.iter().try_for_each(|(name, contents)| write(name, contents))?;
    if let Some((needs, found)) = marker.filter(|&(needs, found)| !needs.starts_with('*') && file_name(found) != needs)
    {
        write(needs, &submission.files[found])?;
        remarks.extend((!file_name(found).eq_ignore_ascii_case(needs)).then(|| format!("{found} was used as {needs}")));
    }
    if !root.is_empty() {
        remarks.push(format!("the project was found in the folder {root}"));
    }

    if let Some(command) = &recipe.command
        && let Err(log) = shell(grader, &workspace, command)?
    {
        return Ok(Err(Failure::Log(log)));
    }
    let executable = if grader.assignment.run.program.is_empty() {
        match executable(&workspace, grader.assignment.build.executable.as_deref(), remarks) {
            None => return Ok(Err(Failure::Log("the build made no executable".into()))),
            found => found,
        }
    } else {
        None
    };
    Ok(Ok(Built { workspace, root: root.to_owned(), executable, earns_bonus: false }))
}

/// Runs a command of the assignment's under the limits of a build. An error holds what it printed.
pub fn shell(grader: &Grader, workspace: &Workspace, command: &str) -> Result<Result<(), String>, GradeError> {
    let seconds = grader.assignment.limits.build_seconds.0;
    let limits =
        Limits { cpu: seconds, wall: seconds, memory: 2 << 30, processes: 128, file_size: 256 << 20, output: 4 << 20 };
    let script = ["sh", "-c", command].map(OsString::from);
    let run = workspace.run(&Job {
        command: &script,
        folder: Path::new(""),
        stdin: b"",
        env: &[],
        terminal: false,
        limits,
    })?;
    let stopped = match run.ending {
        Ending::Exited(0) => return Ok(Ok(())),
        Ending::Exited(_) => None,
        Ending::Signalled(signal) => Some(format!("the build was ended by {signal}")),
        Ending::TimedOut => Some(format!("the build took more than {} s", seconds.as_secs_f64())),
        Ending::OutputLimit | Ending::MemoryLimit | Ending::ProcessLimit => {
            Some("the build was stopped for using too much output, memory or too many processes".into())
        }
    };
    // The scratch folder's name differs from run to run, and means nothing to the student.
    let log = String::from_utf8_lossy(if run.stderr.is_empty() { &run.stdout } else { &run.stderr });
    let log =
        log.replace(&format!("{}/", workspace.path().display()), "").replace(&*workspace.path().to_string_lossy(), ".");
    let lines = log.lines().take(LOG_LINES).map(|line| line.chars().take(300).collect::<String>());
    let more = (log.lines().count() > LOG_LINES).then(|| "…".to_owned());
    let log = joined(stopped.into_iter().chain(lines).chain(more), "\n");
    Ok(Err(if log.is_empty() { format!("`{}` failed without a message", excerpt(command)) } else { log }))
}

/// The path of the shallowest file that is, or is plainly meant to be, `pattern`: a name or `*.ext`.
pub fn locate<'s>(submission: &'s Submission, pattern: &str) -> Option<&'s str> {
    let wanted = pattern.to_lowercase();
    let fits = |name: &str| match wanted.strip_prefix('*') {
        Some(extension) => name.ends_with(extension),
        // Editors on Windows add `.txt` without showing it.
        None => name == wanted || name.strip_suffix(".txt") == Some(&wanted),
    };
    let candidates = submission.files.keys().filter(|path| fits(&file_name(path).to_lowercase()));
    candidates.min_by_key(|path| (path.matches('/').count(), file_name(path) != pattern)).map(String::as_str)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What the build made. Handed-in files are not executable, so whatever is must be new.
fn executable(workspace: &Workspace, wanted: Option<&str>, remarks: &mut Vec<String>) -> Option<String> {
    let walk = WalkDir::new(workspace.path())
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "CMakeFiles");
    let programs = walk.flatten().filter(|entry| entry.metadata().is_ok_and(|metadata| is_executable(&metadata)));
    let relative = |path: PathBuf| Some(path.strip_prefix(workspace.path()).ok()?.to_str()?.replace('\\', "/"));
    let programs =
        programs.filter_map(|entry| relative(entry.into_path())).filter(|path| !file_name(path).contains(".so"));
    let rank = |path: &String| {
        let name = file_name(path).trim_end_matches(".exe");
        (
            Some(name) != wanted,
            !wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)),
            name.to_lowercase().contains("test"),
        )
    };
    let found = programs.min_by_key(rank)?;
    if let (Some(wanted), (true, ..)) = (wanted, rank(&found)) {
        remarks.push(format!("the executable is named {}, not {wanted}", file_name(&found)));
    }
    Some(found)
}
