//! Fuzzes the board reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| slide_fuzz::boards(input));
