//! What a file is, when it is no file of boards.

const BINARY: &str = "binary data, not text";

/// How some files begin once they are read as text, and what they are.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or a workbook; save it as CSV"),
    (b"\xff\xff\x11", "an Excel workbook; save it as CSV"),
    (b"\x1f\xff", "compressed by gzip; unpack it"),
    (b"PAR1\x15", "Parquet; save it as CSV or JSON Lines"),
    (b"\xffNUMPY", "a NumPy array; save it with savetxt"),
    (b"\xff\x04\xff", "a Python pickle; save it as CSV or JSON"),
    (b"\xff\x05\xff", "a Python pickle; save it as CSV or JSON"),
    (b"%PDF-", "a PDF document, not text"),
    (b"\xffPNG", "a PNG picture, not text"),
];

/// What a file is, if its first line shows that it is not text.
pub fn binary(line: &[u8]) -> Option<&'static str> {
    let known = SIGNATURES.iter().find(|it| line.starts_with(it.0));
    known.map(|it| it.1).or(match line {
        [1..=127, 0, 1..=127, 0, ..] => {
            Some("UTF-16 with no byte order mark; give --encoding utf-16le")
        }
        [0, 1..=127, 0, 1..=127, ..] => {
            Some("UTF-16 with no byte order mark; give --encoding utf-16be")
        }
        _ => line.contains(&0).then_some(BINARY),
    })
}

/// What a text with no board seems to be, by its first line.
pub fn text(first_line: &str) -> Option<&'static str> {
    let line = first_line.trim().to_ascii_lowercase();
    match line.split(' ').next()? {
        _ if line.contains(|c: char| c.is_control() && !c.is_whitespace()) => Some(BINARY),
        _ if line.starts_with('<') => Some("HTML or XML"),
        _ if line.starts_with(';') || line.starts_with("(define") => Some("PDDL or Lisp"),
        "new" | "load" | "move" | "shuffle" | "reset" | "solve" => {
            Some("a script of commands, which `slide FILE` runs")
        }
        "import" | "from" | "def" | "fn" | "use" | "package" => Some("source code"),
        _ => None,
    }
}
