//! What a file with no boards seems to be, so that its one error can say so.

use crate::notation::tiles::{run, tile};
use crate::notation::words::words_of;

/// How some files begin, and what they are.
const SIGNATURES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive or a workbook; save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV"),
    (b"\x1f\x8b", "compressed by gzip; unpack it"),
    (b"PAR1\x15", "Parquet; save it as CSV or JSON Lines"),
    (b"\x93NUMPY", "a NumPy array; save it with savetxt"),
    (b"\x80\x04\x95", "a Python pickle; save it as CSV or JSON"),
    (b"\x80\x05\x95", "a Python pickle; save it as CSV or JSON"),
    (b"%PDF-", "a PDF document, not text"),
    (b"\x89PNG", "a PNG picture, not text"),
    (b"\xff\xd8\xff", "a JPEG picture, not text"),
];
const BINARY: &str = "binary data, not text";

/// What a file is, if its first line shows that it is not text.
pub fn binary(first_line: &[u8]) -> Option<&'static str> {
    let known = SIGNATURES.iter().find(|it| first_line.starts_with(it.0));
    known.map(|it| it.1).or(match first_line {
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            Some("UTF-16 with no byte order mark; save it as UTF-8")
        }
        _ => first_line.contains(&0).then_some(BINARY),
    })
}

/// What a file of words is, going by its first line.
pub fn text(first_line: &str) -> &'static str {
    let line = first_line.trim().to_ascii_lowercase();
    let starts_with = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    if line.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        BINARY
    } else if starts_with(&["(define", ";"]) {
        "PDDL or Lisp"
    } else if starts_with(&["<"]) {
        "HTML or XML"
    } else if starts_with(&["new ", "load ", "move ", "shuffle", "reset", "solve"]) {
        "a script of commands, which `slide FILE` runs"
    } else if starts_with(&["import ", "from ", "def ", "fn ", "use ", "package "]) {
        "source code"
    } else if line.contains([',', ';', '\t']) && !line.contains(", ") {
        "a table with no rows, or no column of boards; --field board=NAME names one"
    } else {
        "prose, or a format with more words than numbers"
    }
}

pub fn is_mostly_numbers(line: &str) -> bool {
    let words = words_of(line);
    let is_number = |word: &&str| tile(word).is_some() || (word.len() > 3 && run(word).is_some());
    let digits = line.chars().filter(char::is_ascii_digit).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    digits > letters || (digits > 0 && 2 * words.clone().filter(is_number).count() > words.count())
}
