//! Large zeroed buffers whose allocation may fail without ending the process.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;
/// WebAssembly can map nothing. Words are aligned for any item.
#[cfg(target_family = "wasm")]
type Pages = Vec<u64>;

/// The system refused an allocation.
#[derive(Debug)]
pub struct OutOfMemory;

/// A slice of zeroes straight from the system, on huge pages if it has them: a search reads its
/// tables at random, and with small pages would spend its time translating addresses.
pub struct Memory<T> {
    pages: Pages,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Memory<T> {
    pub fn zeroed(len: usize) -> Result<Self, OutOfMemory> {
        let pages = zeroed_pages(len.checked_mul(size_of::<T>()).ok_or(OutOfMemory)?)?;
        let items = PhantomData;
        Ok(Self { pages, len, items })
    }
}

#[cfg(not(target_family = "wasm"))]
fn zeroed_pages(bytes: usize) -> Result<Pages, OutOfMemory> {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = match bytes {
        small if small < HUGE_PAGE / 4 => small,
        large => large.next_multiple_of(HUGE_PAGE),
    };
    let pages = Pages::map_anon(bytes).map_err(|_| OutOfMemory)?;
    // Only advice: small pages work too.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[cfg(target_family = "wasm")]
fn zeroed_pages(bytes: usize) -> Result<Pages, OutOfMemory> {
    let (mut pages, words) = (Pages::new(), bytes.div_ceil(size_of::<u64>()));
    pages.try_reserve_exact(words).map_err(|_| OutOfMemory)?;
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
