//! The engine as a WebAssembly module: flags and lines in, and the bytes of the `slide` command out.

mod flags;
mod host;
mod reporter;
mod session;

use std::cell::RefCell;

use crate::session::Session;

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Begins a session with the host's flags, each ended by a NUL. If they are refused, it writes why.
///
/// # Safety
///
/// `length` must be that of the bytes that the host holds ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn start(length: usize) -> bool {
    // SAFETY: the caller's promise.
    let bytes = unsafe { host::read(length) };
    match flags::session(String::from_utf8_lossy(&bytes).split_terminator('\0')) {
        Ok(session) => SESSION.set(Some(session)),
        Err(error) => host::write(error.to_string().as_bytes()),
    }
    SESSION.with_borrow(Option::is_some)
}

/// Answers the host's lines, and tells whether the session goes on.
///
/// # Safety
///
/// As for [`start`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn answer(length: usize) -> bool {
    // SAFETY: the caller's promise.
    let script = unsafe { host::read(length) };
    SESSION.with_borrow_mut(|session| {
        session.take_if(|session| !session.answer(&script).is_ok_and(|flow| flow.is_continue()));
        session.is_some()
    })
}
