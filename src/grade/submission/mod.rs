//! One student's files, in memory: unpacked, and without litter or anything already built.

pub mod archive;
mod collect;
mod error;
#[cfg(test)]
pub mod fixtures;
pub mod folder;
pub mod junk;
mod limits;
pub mod names;
mod remarks;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use sha2::{Digest, Sha256};

pub use collect::Collector;
pub use error::{Refusal, SubmissionError};

/// What a student handed in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Submission {
    /// By relative path with `/`, as packed. No path leaves the folder, and none is the folder of another.
    /// An archive inside has become a folder of its name without the extension.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The student's own file name, if the work is exactly one archive. Its contents are then at the top of `files`.
    pub archive: Option<String>,
    /// What was left out, unpacked or renamed, a line per kind.
    pub remarks: Vec<String>,
}

impl Submission {
    /// Reads a folder, an archive or a single file.
    pub fn open(path: &Path) -> Result<Self, SubmissionError> {
        Collector::gather(|collector| {
            if path.metadata().map_err(SubmissionError::unreadable(path))?.is_dir() {
                folder::collect(path, collector)
            } else {
                folder::collect_file(path, &names::of_path(path.file_name().unwrap_or_default().as_ref()), collector)
            }
        })
    }

    /// A SHA-256 hash that changes when any field does.
    pub fn digest(&self) -> [u8; 32] {
        let mut hash = Sha256::new();
        let mut add = |tag: u8, bytes: &[u8]| {
            hash.update([tag]);
            hash.update((bytes.len() as u64).to_le_bytes());
            hash.update(bytes);
        };
        for (path, content) in &self.files {
            add(b'p', path.as_bytes());
            add(b'c', content);
        }
        self.archive.iter().for_each(|name| add(b'a', name.as_bytes()));
        self.remarks.iter().for_each(|remark| add(b'r', remark.as_bytes()));
        hash.finalize().into()
    }
}
