//! Input as it is saved.

use slide::protocol::LineReader;

/// The lines, with `None` for one that is too long.
fn lines(input: &[u8]) -> Vec<Option<Vec<u8>>> {
    let (mut reader, mut lines) = (LineReader::new(input), Vec::new());
    while let Some(line) = reader.next_line().unwrap() {
        assert_eq!(line.number, lines.len() as u64 + 1);
        lines.push(line.bytes.ok().map(<[u8]>::to_vec));
    }
    lines
}

#[test]
fn every_encoding_and_line_end_gives_the_same_lines() {
    let clean = ["show", "", "é"].map(|line| Some(line.as_bytes().to_vec()));
    let windows = "\u{feff}show\r\n\r\né\r\n";
    for input in [
        b"show\n\n\xc3\xa9".to_vec(),
        "\u{feff}show\n\n\u{feff}é\n".into(),
        windows.into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(lines(&input), clean);
    }
    assert_eq!(lines(b""), []);
    assert_eq!(lines(b"\xff\nq"), [Some(vec![0xff]), Some(vec![b'q'])]);
}

#[test]
fn in_a_file_a_cr_ends_a_line_however_the_bytes_come() {
    let file = b"a\rb\r\n\rc\n\r\nd";
    for cut in 0..file.len() {
        let mut reader = LineReader::of_file(std::io::Read::chain(&file[..cut], &file[cut..]));
        let mut lines = Vec::new();
        while let Some(line) = reader.next_line().unwrap() {
            lines.push(line.bytes.unwrap().to_vec());
        }
        assert_eq!(lines.join(&b'|'), b"a|b||c||d", "{cut}");
    }
    assert_eq!(lines(b"a\rb\n"), [Some(b"a\rb".to_vec())]);
}

#[test]
fn a_line_holds_16_mib_and_a_longer_one_costs_only_itself() {
    for extra in 0..8 {
        for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let long = "x".repeat((16 << 20) + extra);
            let lines = lines(format!("{mark}{long}{end}next").as_bytes());
            assert_eq!(lines.len(), 2);
            assert_eq!(lines[0].is_some(), extra == 0);
            assert_eq!(lines[1].as_deref(), Some(&b"next"[..]));
        }
    }
}

#[test]
fn it_tells_when_the_next_line_would_wait() {
    let mut reader = LineReader::new(&b"one\ntwo\nthr"[..]);
    reader.next_line().unwrap();
    assert!(reader.has_line());
    reader.next_line().unwrap();
    assert!(!reader.has_line());

    let long = "x".repeat(17 << 20).into_bytes();
    let long = [&long[..(16 << 20) + 10], b"\n"].concat();
    let mut reader = LineReader::new(&long[..]);
    reader.next_line().unwrap();
    assert!(
        !reader.has_line(),
        "the line end in the buffer is that of the skipped line"
    );
}
