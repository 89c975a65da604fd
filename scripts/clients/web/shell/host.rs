//! What the module asks of `worker.mjs`.

use std::time::Duration;

use slide::Scrambler;

mod imports {
    // SAFETY: `worker.mjs` gives these functions, with these types.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn is_stopped() -> bool;
        /// Whether it cannot hear of a `stop`, so that only a restart ends a search.
        pub safe fn is_deaf() -> bool;
        pub safe fn random() -> u64;
        pub fn read(into: *mut u8);
        pub fn write(from: *const u8, length: usize);
        pub fn save(from: *const u8, length: usize);
    }
}

pub use imports::{is_deaf, is_stopped};

/// A seed from the system.
pub fn seed() -> u64 {
    imports::random() & Scrambler::MAX_SEED
}

/// The time since the worker began.
pub fn now() -> Duration {
    Duration::from_secs_f64(imports::milliseconds() / 1000.0)
}

/// The bytes that the host holds ready.
///
/// # Safety
///
/// There must be no more than `length` of them.
pub unsafe fn read(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: there is room for them all.
    unsafe { imports::read(bytes.as_mut_ptr()) };
    bytes
}

/// Hands over the lines that a new worker is to begin with.
pub fn save(script: &str) {
    // SAFETY: the host only copies the slice.
    unsafe { imports::save(script.as_ptr(), script.len()) }
}

/// Hands over whole lines of UTF-8.
pub fn write(bytes: &[u8]) {
    // SAFETY: the host only copies the slice.
    unsafe { imports::write(bytes.as_ptr(), bytes.len()) }
}
