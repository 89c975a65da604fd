//! Memory that runs out or is taken away: the process ends with a message and status 2, and never
//! with a bare signal.

use std::path::Path;

#[cfg(unix)]
pub use self::unix::guard;

/// Other systems have no `ulimit`, and do not let a mapped file be cut short.
#[cfg(not(unix))]
pub fn guard() {}

/// Whether the tables in a folder may be mapped. On a network file system, another host can change
/// or replace a file under a mapping without this one seeing it in time.
#[cfg(target_os = "linux")]
pub fn is_safe_to_map(dir: &Path) -> bool {
    /// The `f_type` of ext2 to ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs.
    const LOCAL: [u32; 7] = [
        0xef53,
        0x5846_5342,
        0x9123_683e,
        0x2fc1_2fc1,
        0xf2f5_2010,
        0x0102_1994,
        0x794c_7630,
    ];
    rustix::fs::statfs(dir).is_ok_and(|it| LOCAL.contains(&(it.f_type as u32)))
}

#[cfg(not(target_os = "linux"))]
pub fn is_safe_to_map(_: &Path) -> bool {
    true
}

#[cfg(unix)]
#[expect(
    unsafe_code,
    reason = "stable Rust has no hook for a failed allocation or for SIGBUS"
)]
mod unix {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::ffi::c_int;

    /// To be called before any thread starts.
    pub fn guard() {
        let handler: extern "C" fn(c_int) = on_bus_error;
        // SAFETY: the handler only calls `write` and `_exit`, which are async-signal-safe.
        unsafe { libc::signal(libc::SIGBUS, handler as libc::sighandler_t) };
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        limit_arenas();
    }

    /// glibc reserves 64 MB of address space for each thread's heap. Under `ulimit -v` that crowds
    /// out the tables, and once it fails every allocation becomes several system calls.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn limit_arenas() {
        use rustix::process::{Resource, getrlimit};
        if let Some(cap) = getrlimit(Resource::As).current {
            let arenas = 1 + (cap >> 30).min(256) as c_int;
            // SAFETY: it only sets a parameter, and no other thread is allocating.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
        }
    }

    extern "C" fn on_bus_error(_: c_int) {
        fail("slide: a table file was cut short or lost while it was in use; try again\n")
    }

    /// Ends the process without allocating or taking a lock.
    #[cold]
    fn fail(message: &str) -> ! {
        // SAFETY: the pointer and the length are those of `message`.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(2)
        }
    }

    /// The system's allocator, but for what a failure does.
    struct Allocator;

    #[global_allocator]
    static ALLOCATOR: Allocator = Allocator;

    fn checked(block: *mut u8) -> *mut u8 {
        if block.is_null() {
            fail("slide: there is too little free memory\n");
        }
        block
    }

    // SAFETY: each method passes its arguments to `System`, whose contract is the same.
    #[expect(unsafe_op_in_unsafe_fn, reason = "the comment above covers each call")]
    unsafe impl GlobalAlloc for Allocator {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            checked(System.alloc(layout))
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            checked(System.alloc_zeroed(layout))
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            checked(System.realloc(block, layout, size))
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            System.dealloc(block, layout);
        }
    }
}
