//! The engine's reader of board files, for what people type or paste into the page.
//!
//! It is a module of its own, since it would make the npm package a quarter larger.

#![no_main]

use std::error::Error;

use slide::records::RecordOptions;
use slide::{RecordReader, Size};

// SAFETY: `model/reader.mjs` gives these functions, with these types.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn read(into: *mut u8);
    fn write(from: *const u8, length: usize);
}

/// Reads the host's text, and tells whether it is one board. It writes that board and, after a
/// space, any goal; or else the cause. The size counts only if it is one that a board can have.
///
/// # Safety
///
/// `length` must be that of the bytes that the host holds ready.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn read_board(length: usize, rows: usize, cols: usize) -> bool {
    let mut text = vec![0; length];
    // SAFETY: the caller's promise.
    unsafe { read(text.as_mut_ptr()) };
    // The size is only a second guess, for a flat list that is not square.
    let found = only_board(&text, None)
        .or_else(|cause| only_board(&text, Size::new(rows, cols).ok()).or(Err(cause.to_string())));
    let (Ok(answer) | Err(answer)) = &found;
    // SAFETY: the host only copies the slice.
    unsafe { write(answer.as_ptr(), answer.len()) };
    found.is_ok()
}

fn only_board(text: &[u8], size: Option<Size>) -> Result<String, Box<dyn Error>> {
    let mut records = RecordReader::new(text, RecordOptions::new().with_size(size))?;
    let record = records.next().ok_or("there is no board here")??;
    let board = record.board?;
    if let Some(next) = records.next() {
        next?.board?;
        return Err("there is more than one board here".into());
    }
    Ok(match record.goal {
        Some(goal) => format!("{board} {goal}"),
        None => board.to_string(),
    })
}
