//! Large zeroed buffers whose allocation may fail without ending the process.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// The system refused an allocation.
#[derive(Debug)]
pub struct OutOfMemory;

/// A slice of zeroes straight from the system, on huge pages if it has them: a search reads its
/// tables at random, and with small pages would spend its time translating addresses.
pub struct Memory<T> {
    map: MmapMut,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Memory<T> {
    pub fn zeroed(len: usize) -> Result<Self, OutOfMemory> {
        let bytes = match len * size_of::<T>() {
            small if small < HUGE_PAGE / 4 => small,
            large => large.next_multiple_of(HUGE_PAGE),
        };
        let map = MmapMut::map_anon(bytes).map_err(|_| OutOfMemory)?;
        // Only advice: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let items = PhantomData;
        Ok(Self { map, len, items })
    }
}

impl<T: Pod> Deref for Memory<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Memory<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[..self.len * size_of::<T>()])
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
