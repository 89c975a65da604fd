//! Any bytes as a file of records.

use std::io::{self, Read};
use std::sync::LazyLock;

use slide::protocol::{Code, CommandError, Question, RecordFormat, RecordWriter, Reply, Topic};
use slide::records::{Field, Record, RecordError, RecordOptions};
use slide::{Board, Goal, RecordReader, Solver};

static WRITERS: LazyLock<[RecordWriter; 3]> = LazyLock::new(|| {
    [RecordFormat::Line, RecordFormat::Json, RecordFormat::Csv].map(|format| {
        RecordWriter::new(format, &Question::new(Topic::Solve), &["state".to_owned()])
    })
});
static REPLY: LazyLock<Reply> = LazyLock::new(|| {
    let (question, board) = (Question::new(Topic::Solve), "1 2/0 3".parse().unwrap());
    (question.answer(&Solver::new(), board, &Goal::Last, &())).unwrap()
});

/// The records do not depend on how the bytes arrive or are encoded, and a batch reads what another
/// wrote. A first line such as `@pairs @keep=n` gives the options.
pub fn records(input: &[u8]) {
    let (options, file) = split_options(input);
    let records = read(file, &options);
    let trickled = read(Trickle(file), &options);
    // A board is not kept waiting for a goal that has not come.
    let is_late = |it: &Record| it.board == Err(RecordError::LateGoal);
    if !trickled.iter().any(is_late) {
        assert_eq!(trickled, records);
    }
    if let Ok(text) = str::from_utf8(file) {
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        let utf16: Vec<_> = units.flat_map(u16::to_be_bytes).collect();
        let is_utf8 = options == options.clone().with_encoding(Default::default());
        if is_utf8 && !text.starts_with('\u{feff}') {
            assert_eq!(read(&utf16[..], &options), records);
        }
    }

    let lines = 1 + file.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    for record in &records {
        assert!((1..=lines).contains(&record.line));
        match &record.board {
            Ok(board) => {
                let size = options.clone().with_size(board.size());
                assert!(options == size || options == size.with_size(None));
                assert_eq!(options, options.clone().with_paths(record.path.is_some()));
            }
            Err(cause) => assert!(!cause.to_string().contains(char::is_control)),
        }
    }
    for writer in &*WRITERS {
        let again = read(&write(&records, writer)[..], &RecordOptions::default());
        let [again, records] = [&again, &records].map(|it| it.iter().map(gist).collect::<Vec<_>>());
        assert_eq!(again, records, "{writer:?}");
    }
}

fn split_options(input: &[u8]) -> (RecordOptions, &[u8]) {
    let first = input.split_inclusive(|&byte| byte == b'\n').next();
    let first = first.filter(|line| line.starts_with(b"@"));
    let (flags, file) = input.split_at(first.map_or(0, <[u8]>::len));
    (
        options(&String::from_utf8_lossy(flags).replace('@', " ")),
        file,
    )
}

/// Options, written as flags without their dashes.
pub fn options(flags: &str) -> RecordOptions {
    flags
        .split_whitespace()
        .fold(RecordOptions::new(), |options, flag| {
            let (key, value) = flag.split_once('=').unwrap_or((flag, ""));
            match key {
                "header" => options.with_header(true),
                "pairs" => options.with_pairs(true),
                "paths" => options.with_paths(true),
                "size" => options.with_size(value.parse().ok()),
                "goal_size" => options.with_goal_size(value.parse().ok()),
                "default" => options.with_board(value.parse().ok()),
                "encoding" => options.with_encoding(value.parse().unwrap_or_default()),
                "board" => options.with_field(Field::Board, value),
                "id" => options.with_field(Field::Id, value),
                "goal" => options.with_field(Field::Goal, value),
                "path" => options.with_field(Field::Path, value),
                "keep" => options.with_kept(value),
                _ => options,
            }
        })
}

fn read(file: impl Read, options: &RecordOptions) -> Vec<Record> {
    let records = RecordReader::new(file, options.clone()).unwrap();
    records.map(Result::unwrap).collect()
}

/// Gives one byte at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// A record's board and goal.
fn task(record: &Record) -> Result<(Board, Board), CommandError> {
    let board = record.board.clone()?;
    let goal = record.goal.as_ref().unwrap_or(&Goal::Last);
    Ok((board.clone(), goal.board(board.size())?))
}

/// What a reply must carry on to the next batch.
fn gist(record: &Record) -> (Option<&str>, Result<(Board, Board), Code>) {
    let task = task(record).map_err(|failure| failure.code);
    (record.id.as_deref(), task)
}

/// The replies of `slide solve`, but with the same path for every board.
fn write(records: &[Record], writer: &RecordWriter) -> Vec<u8> {
    let mut out = Vec::new();
    if !records.is_empty() {
        writer.write_header(&mut out).unwrap();
    }
    for record in records {
        match task(record) {
            Ok((_, goal)) => writer.write_reply(&mut out, record, &Goal::Board(goal), &REPLY),
            Err(failure) => writer.write_error(&mut out, record, &failure),
        }
        .unwrap();
    }
    out
}
