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

/// A file's length, and when it was last written.
type Revision = (u64, SystemTime);

impl Mapping {
    /// So many words after a header, if the file has just those and the system can map it.
    pub fn new(file: &File, header: usize, words: usize) -> Option<Self> {
        let (file, revision) = (file.try_clone().ok()?, revision(file)?);
        #[expect(unsafe_code, reason = "a copy for each process costs time and memory")]
        // SAFETY: nobody may write the file while it is mapped. It is read-only, and we replace or
        // remove it only by its name, which leaves a mapping as it was. Should it be written all
        // the same, any bits are valid words, and `is_intact` tells.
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
            Self::Shared(it) => revision(&it.file).is_none_or(|now| now == it.revision),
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

fn revision(file: &File) -> Option<Revision> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
