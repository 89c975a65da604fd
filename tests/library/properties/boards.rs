//! Any bytes as a board, and as a file of boards.

use slide::records::RecordError;
use slide::{Board, BoardReader};

/// A board that was read is read again the same from each of its own texts.
pub fn boards(input: &[u8]) {
    let whole = String::from_utf8_lossy(input).parse::<Board>();
    for outcome in read(input).into_iter().chain([whole.map_err(Into::into)]) {
        match outcome {
            Ok(board) => {
                let text = board.to_string();
                assert_eq!(text.parse().as_ref(), Ok(&board));
                for file in [text.replace('/', "\n"), board.picture(), text] {
                    assert_eq!(read(file.as_bytes()), [Ok(board.clone())]);
                }
            }
            Err(cause) => assert!(!cause.to_string().contains(char::is_control)),
        }
    }
}

fn read(file: &[u8]) -> Vec<Result<Board, RecordError>> {
    let entries = BoardReader::new(file, None).unwrap();
    entries.map(|entry| entry.unwrap().board).collect()
}
