//! Where converted games go: never over an input, and compressed if the name says so.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use same_file::Handle;

use crate::input::{Found, is_hidden, is_wanted, walk};

/// Why the output must go elsewhere.
#[derive(Debug, thiserror::Error)]
pub enum Clash {
    #[error("the output is also the input {}; write to another file", .0.display())]
    Input(PathBuf),
    #[error("the output would be read as a part of the folder {}; write to a place outside it", .0.display())]
    Folder(PathBuf),
}

/// How `output`, or without one standard output, gets in the way of `inputs`. `any_name` is as for [`walk`].
pub fn find_clash(output: Option<&Path>, inputs: &[PathBuf], any_name: bool) -> Option<Clash> {
    // Opening a pipe could block, and only a file can be destroyed.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    let existing = output.map_or_else(|| Handle::stdout().ok().filter(is_file), open);
    inputs.iter().find_map(|input| {
        if input == Path::new("-") {
            return (existing.is_some() && existing == Handle::stdin().ok()).then(|| Clash::Input(input.clone()));
        }
        let same = existing.as_ref().and_then(|existing| {
            walk(input, any_name).flatten().find_map(|found| match found {
                Found::Games(path) if open(&path).as_ref() == Some(existing) => Some(Clash::Input(path)),
                _ => None,
            })
        });
        same.or_else(|| would_be_walked(output?, input, any_name)?.then(|| Clash::Folder(input.clone())))
    })
}

fn would_be_walked(output: &Path, folder: &Path, any_name: bool) -> Option<bool> {
    let parent = std::path::absolute(output).ok()?.parent()?.canonicalize().ok()?;
    let between = parent.strip_prefix(folder.canonicalize().ok()?).ok()?;
    Some(is_wanted(output, any_name) && !between.ancestors().any(is_hidden))
}

/// Has `write` write to `out`, through the compression that the name of `path` announces.
pub fn compressing(
    path: &Path,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "gz" => {
            let mut encoder = GzEncoder::new(out, flate2::Compression::default());
            buffered(&mut encoder, write)?;
            encoder.finish().map(drop)
        }
        Some(extension) if extension == "zst" => {
            let mut encoder = zstd::Encoder::new(out, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            buffered(&mut encoder, write)?;
            encoder.finish().map(drop)
        }
        _ => write(out),
    }
}

/// An encoder is slow if it is given a game at a time.
fn buffered(encoder: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = BufWriter::new(encoder);
    write(&mut buffer)?;
    buffer.into_inner().map(drop).map_err(|failure| failure.into_error())
}
