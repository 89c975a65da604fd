//! The memory that holds tables: large buffers whose allocation may fail without ending the
//! process, and mapped files.

use std::fs::File;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::time::SystemTime;

use bytemuck::Pod;
use memmap2::Mmap;

#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;
/// WebAssembly can map nothing. Words are aligned for any item.
#[cfg(target_family = "wasm")]
type Pages = Vec<u64>;

/// The system refused an allocation.
#[derive(Debug)]
pub struct OutOfMemoryError;

/// A slice of zeroes straight from the system, on huge pages if it has them: a search reads its
/// tables at random, and with small pages would spend its time translating addresses.
pub struct Memory<T> {
    pages: Pages,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Memory<T> {
    pub fn zeroed(len: usize) -> Result<Self, OutOfMemoryError> {
        let pages = zeroed_pages(len.checked_mul(size_of::<T>()).ok_or(OutOfMemoryError)?)?;
        let items = PhantomData;
        Ok(Self { pages, len, items })
    }
}

#[cfg(not(target_family = "wasm"))]
fn zeroed_pages(bytes: usize) -> Result<Pages, OutOfMemoryError> {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = match bytes {
        small if small < HUGE_PAGE / 4 => small,
        large => large.next_multiple_of(HUGE_PAGE),
    };
    let pages = Pages::map_anon(bytes).map_err(|_| OutOfMemoryError)?;
    // Only advice: small pages work too.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[cfg(target_family = "wasm")]
fn zeroed_pages(bytes: usize) -> Result<Pages, OutOfMemoryError> {
    let (mut pages, words) = (Pages::new(), bytes.div_ceil(size_of::<u64>()));
    pages
        .try_reserve_exact(words)
        .map_err(|_| OutOfMemoryError)?;
    pages.resize(words, 0);
    Ok(pages)
}

impl<T: Pod> Deref for Memory<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.pages)[..self.len]
    }
}

impl<T: Pod> DerefMut for Memory<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.pages)[..self.len]
    }
}

/// Asks the processor to fetch an item that will soon be read. Unlike a read, this does not hold
/// up the instructions that follow it.
#[inline]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the search waits on memory without it")]
    // SAFETY: every x86-64 processor has the instruction, and it accepts any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, index);
}

/// The entries of a set of tables: the process's own copy, or a mapped file.
pub enum TableWords {
    Own(Memory<u64>),
    Shared(Mapping),
}

/// A memory-mapped file's words, which all processes share.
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
    /// Maps a file, if it has exactly `words` after its header and the system can map it.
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
