//! The entries of a set of tables: the process's own, or those of a file that all processes share.

use std::fs::File;
use std::ops::Deref;
use std::time::SystemTime;

use memmap2::Mmap;

use super::memory::Memory;

pub enum TableWords {
    Own(Memory<u64>),
    Shared(Mapping),
}

/// A file's words, as the system keeps them for every process that asks.
pub struct Mapping {
    pages: Mmap,
    /// How many bytes come before the words.
    header: usize,
    file: File,
    revision: Revision,
}

/// What shows that a file has been written.
#[derive(Clone, Copy)]
struct Revision {
    len: u64,
    modified: SystemTime,
    /// The inode's change time, which unlike `modified` cannot be set back. Removing the file
    /// changes it too and does no harm, so a file without a name has none.
    changed: Option<(i64, i64)>,
}

impl Revision {
    fn of(file: &File) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.nlink() > 0).then(|| (metadata.ctime(), metadata.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let changed = None;
        Some(Self {
            len: metadata.len(),
            modified: metadata.modified().ok()?,
            changed,
        })
    }

    /// A file that can no longer be examined counts as written.
    fn is_still(self, now: Option<Self>) -> bool {
        now.is_some_and(|now| {
            (now.len, now.modified) == (self.len, self.modified)
                && (now.changed.is_none() || now.changed == self.changed)
        })
    }
}

impl Mapping {
    /// So many words after a header, if the file has just those and the system can map it.
    pub fn new(file: &File, header: usize, words: usize) -> Option<Self> {
        let (file, revision) = (file.try_clone().ok()?, Revision::of(file)?);
        #[expect(unsafe_code, reason = "a copy for each process costs time and memory")]
        // SAFETY: nobody may write the file while it is mapped. It is read-only, and we replace or
        // remove it only by its name, which leaves a mapping as it was. Should it be written all
        // the same, any bits are valid words, and `is_intact` tells. Cutting it short raises
        // SIGBUS, which `Solver::with_mapped_cache` leaves to its caller.
        let pages = unsafe { Mmap::map(&file) }.ok()?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        (pages.len() == header + words * size_of::<u64>()).then_some(Self {
            pages,
            header,
            file,
            revision,
        })
    }
}

impl TableWords {
    /// False once their file has been written in place. What was read from them is then worthless.
    pub fn is_intact(&self) -> bool {
        match self {
            Self::Own(_) => true,
            Self::Shared(it) => it.revision.is_still(Revision::of(&it.file)),
        }
    }
}

impl Deref for TableWords {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Own(words) => words,
            Self::Shared(it) => bytemuck::cast_slice(&it.pages[it.header..]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_not_intact_if_it_cannot_be_examined_or_its_time_was_set_back() {
        let file = Revision::of(&tempfile::tempfile().unwrap()).unwrap();
        let [before, rewritten, removed] =
            [Some((1, 0)), Some((2, 0)), None].map(|changed| Revision { changed, ..file });
        let later = [Some(before), Some(removed), Some(rewritten), None];
        assert_eq!(
            later.map(|now| before.is_still(now)),
            [true, true, false, false]
        );
    }
}
