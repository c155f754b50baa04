//! Writing a file so that it is at every moment either whole and old, or whole and new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces the contents of `path`. A link is followed, and the file keeps its permissions.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_device(path) {
        return fs::write(path, contents);
    }
    let (mut file, target) = stage(path)?;
    file.as_file_mut().write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|failure| failure.error)
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {source}", path.display())]
pub struct WriteError {
    path: PathBuf,
    source: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, source: io::Error) -> Self {
        Self { path: path.to_owned(), source }
    }
}

/// [`write_atomically`], with the folders that lead to the file made first.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let folders = fs::create_dir_all(path.parent().unwrap_or(Path::new("")));
    folders.and_then(|()| write_atomically(path, contents.as_ref())).map_err(|source| WriteError::new(path, source))
}

/// Fails as [`write_atomically`] would, before there is anything to lose.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_device(path) { Ok(()) } else { stage(path).map(drop) }
}

/// A terminal, pipe or the like, which must be written to rather than replaced.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// A hidden file beside the one that `path` leads to, and that file's own path.
fn stage(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the usual permissions and not a temporary file's.
    let file = tempfile::Builder::new().prefix(".connectn-").make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(&target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok((file, target))
}
