//! Fuzzes the readers of every kind of file, with their options, and the writers of a batch.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| slide_fuzz::records(input));
