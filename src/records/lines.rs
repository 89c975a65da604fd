//! The lines of a text file: comments, frames and labels off, and titles told from boards.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::error::RecordError;
use super::input::{AnyInput, LONGEST_RECORD, NOT_TEXT};
use super::names::{Name, Role};
use crate::notation::ParseBoardError;
use crate::notation::scan::{Scan, run, tile};
use crate::notation::words::{
    is_closer, is_opener, is_quote, is_separator, is_space, without_slashes, words_of,
};
use crate::puzzle::{Goal, Size, SizeError, Tile};

/// Twice what the text of the largest board needs.
pub const LONGEST_BOARD: usize = 256 << 10;

/// A line without its comment and frame, or several lines that one bracket holds together.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    /// The last of the file's lines that it holds.
    pub last: u64,
    pub text: String,
    pub scan: Scan,
    /// An empty line comes before it.
    pub is_after_gap: bool,
    /// It is too long to hold, and so has no text.
    pub error: Option<RecordError>,
}

impl Line {
    pub fn new(number: u64, text: String) -> Self {
        Self {
            number,
            last: number,
            scan: Scan::part(&text),
            text,
            is_after_gap: false,
            error: None,
        }
    }

    /// The same line with only its `tail`, which stays in its columns.
    pub fn with_tail(&self, tail: &str) -> Self {
        let indent = self.text[..self.text.len() - tail.len()].chars().count();
        Self {
            text: " ".repeat(indent) + tail,
            scan: Scan::part(tail),
            error: None,
            ..*self
        }
    }

    /// How many cells its first row has.
    pub fn width(&self) -> usize {
        self.scan.rows.first().map_or(0, Vec::len)
    }

    pub fn is_title(&self) -> bool {
        // Most lines are only numbers, and are spared the test.
        let has_words = self.scan.error.is_some() || self.scan.numbers().next().is_none();
        has_words && is_title(&self.text)
    }
}

/// The lines that say something, with lookahead.
#[derive(Default)]
pub struct Lines {
    ahead: VecDeque<Line>,
    /// Brackets that are opened and not yet closed.
    pub depth: isize,
    /// Under a header, `#` starts no comment.
    pub has_header: bool,
    /// The lines ahead that are known to be rows with no gap between them.
    pub block: Range<usize>,
}

impl Lines {
    /// The line that is `skip` places after the next.
    pub fn peek(&mut self, input: &mut AnyInput, skip: usize) -> Option<&Line> {
        while self.ahead.len() <= skip {
            let line = self.read(input)?;
            self.ahead.push_back(line);
        }
        self.ahead.get(skip)
    }

    /// The lines that have been peeked at.
    pub fn peeked(&mut self) -> &mut [Line] {
        self.ahead.make_contiguous()
    }

    pub fn next(&mut self, input: &mut AnyInput) -> Option<Line> {
        self.block = self.block.start.saturating_sub(1)..self.block.end.saturating_sub(1);
        self.ahead.pop_front().or_else(|| self.read(input))
    }

    fn read(&mut self, input: &mut AnyInput) -> Option<Line> {
        let (mut is_after_gap, mut rules) = (false, 0);
        loop {
            let line = self.read_joined(input)?;
            let is_unreadable = line.error.is_some()
                || !matches!(line.scan.error, None | Some(ParseBoardError::Stray(_)));
            if !is_unreadable {
                // The bracket of an id such as `1)` closes nothing.
                self.depth = (self.depth + line.scan.depth).max(0);
            }
            if is_unreadable || says_something(&line.text) {
                return Some(Line {
                    is_after_gap,
                    ..line
                });
            }
            // One ruled line is inside a frame, and two are between frames.
            rules += usize::from(!line.scan.rows.is_empty());
            is_after_gap |= line.scan.rows.is_empty() || rules > 1;
        }
    }

    /// The next line that is not just a comment, with those after it while it leaves a row's
    /// bracket open.
    fn read_joined(&self, input: &mut AnyInput) -> Option<Line> {
        let (mut first, mut last, mut text, mut is_open) = (None, 0, String::new(), false);
        while let Some(range) = input.line_at(0) {
            let (number, whole) = (input.line, input.text(range.clone()));
            let content = match self.has_header {
                true => without_slashes(&whole),
                false => without_comment(&whole),
            };
            let is_comment = content.len() < whole.len() && content.chars().all(is_space);
            if range.len() > LONGEST_RECORD || text.len() + content.len() > LONGEST_BOARD {
                let error = match range.len() > LONGEST_RECORD {
                    true => RecordError::TooLong,
                    false => ParseBoardError::from(SizeError).into(),
                };
                input.consume_line(range.end);
                let line = Line::new(first.unwrap_or(number), String::new());
                return Some(Line {
                    last: number,
                    error: Some(error),
                    ..line
                });
            }
            let is_first = first.is_none();
            if !is_comment {
                (first, last) = (first.or(Some(number)), number);
                push_unframed(
                    &mut text,
                    if is_first {
                        content
                    } else {
                        content.trim_start()
                    },
                );
            }
            if let Some(at) = content.rfind(|c| is_opener(c) || is_closer(c)) {
                is_open = content[at..].starts_with(is_opener);
            }
            // A list goes on after a bracket or a comma. One that just stops on its first line is
            // a mistake, and must not swallow the boards after it.
            let goes_on = (content.trim_end()).ends_with(|c| c == ',' || is_opener(c));
            input.consume_line(range.end);
            if is_comment {
                continue;
            } else if !is_open || (is_first && !goes_on) {
                break;
            }
            text.push(' ');
        }
        Some(Line {
            last,
            ..Line::new(first?, text)
        })
    }
}

/// Adds a line, with bars for the stars if it is a row of our own picture. Elsewhere a star is the
/// blank.
fn push_unframed(text: &mut String, line: &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    let framed = (line.trim_start_matches(' ').trim_start_matches(is_digit)).trim_matches(is_space);
    match framed.starts_with('*') && framed.ends_with('*') && framed.contains(is_digit) {
        true => *text += &framed.replace('*', "|"),
        false => *text += line,
    }
}

/// Whether a line is more than an empty row or a ruled line.
pub fn says_something(line: &str) -> bool {
    line.contains(|c: char| c.is_alphanumeric() || matches!(c, '?' | '←'..='↓' | NOT_TEXT))
}

/// The text up to its `#` or `//`.
pub fn without_comment(line: &str) -> &str {
    // Taken for a comment, a spreadsheet's broken cell would silently take its row with it.
    const BROKEN_CELLS: [&str; 7] = [
        "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ];
    let is_comment = |&at: &usize| !BROKEN_CELLS.iter().any(|cell| line[at..].starts_with(cell));
    without_slashes(&line[..line.find('#').filter(is_comment).unwrap_or(line.len())])
}

/// Whether it is what a spreadsheet, R or Python writes for a value that is missing.
pub fn is_missing(text: &str) -> bool {
    let text = text.trim_matches(|c| is_space(c) || "\"#<>".contains(c));
    (["", "na", "n/a", "nan", "none", "null"].iter()).any(|it| it.eq_ignore_ascii_case(text))
}

/// Whether a line is prose or a header, and could not be a board with a slip in it.
pub fn is_title(line: &str) -> bool {
    let cells = line
        .split([',', ';', '\t'])
        .map(|it| it.trim_matches([' ', '"']));
    let is_name = |cell: &str| {
        cell.starts_with(char::is_alphabetic) && cell.matches(char::is_numeric).count() <= 5
    };
    if cells.clone().count() >= 4 && cells.clone().all(|it| is_name(it) && !is_missing(it)) {
        return true;
    }
    let (mut names, mut numbers, mut is_prose) = (0, 0, false);
    for word in words_of(line) {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        if is_mistyped_run(word) {
            return false;
        } else if digits > 0 && (tile(word).is_some() || (digits > 3 && digits + 1 >= word.len())) {
            numbers += 1;
        } else if tile(word).is_none() && word.starts_with(char::is_alphabetic) {
            names += 1;
            is_prose |= word.chars().filter(|c| c.is_alphabetic()).count() > 2;
        }
    }
    // `NA` and `p,NA` stand for a board.
    let is_missing_board = cells
        .take(2)
        .any(|cell| is_missing(cell) && says_something(cell));
    let is_wordy = names > 0 && (numbers == 0 || (is_prose && numbers <= names.min(3)));
    let is_board = |text| Scan::part(text).board(None).is_ok();
    let is_labelled_board = || split_label(line).is_some_and(|(_, rest)| is_board(rest));
    is_wordy && !is_missing_board && !is_board(line) && !is_labelled_board()
}

/// Whether a word could be a 3x3 or a 4x4 with its digits run together, slips and all.
pub fn is_mistyped_run(word: &str) -> bool {
    let is_long_enough = matches!(word.len(), 8..=10 | 15..=18);
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let different = || word.bytes().collect::<HashSet<_>>().len();
    is_long_enough
        && 2 * digits >= word.len()
        && word
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || b"_?".contains(&it))
        && 4 * different() >= 3 * word.len()
}

/// Whether a line is a run of digits with `x` for its blank, and so a row and no title: `x12`.
pub fn is_marked_run(line: &str) -> bool {
    line.trim().starts_with(['x', 'X']) && run(line.trim()).is_some()
}

/// A line's id, and what follows it and its one separator. The id is the first word, or several
/// words up to a colon: `Puzzle 7:`.
pub fn split_id(line: &str) -> (&str, &str) {
    let is_colon = |c| c == ':' || c == '=';
    let line = line.trim_start_matches(|c| is_space(c) || is_quote(c));
    let is_phrase =
        |&end: &usize| line.starts_with(char::is_alphabetic) && !line[..end].contains(is_opener);
    let end = (line.find(is_colon).filter(is_phrase))
        .or_else(|| line.find(|c| is_separator(c) || is_colon(c)));
    let (id, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_start_matches(|c| (is_space(c) && c != '\t') || is_quote(c));
    let ends_id = |c| is_colon(c) || (is_separator(c) && !is_opener(c));
    let id = id.trim_end_matches(|c| is_space(c) || is_quote(c) || c == '.');
    (id, rest.strip_prefix(ends_id).unwrap_or(rest))
}

/// Whether two lines have as many digits after their ids. `Results 2013` is a board only above
/// its like.
pub fn are_alike(one: &str, other: &str) -> bool {
    let (one, other) = (split_id(one).1.trim(), split_id(other).1.trim());
    one.len() == other.len() && run(one).is_some() == run(other).is_some()
}

/// A line's id and the rest, where a colon or `=` shows that the first word is no tile.
pub fn split_label(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.contains([':', '=']).then(|| split_id(line))?;
    let has_colon = line[..line.len() - rest.len()].ends_with([':', '=']);
    has_colon.then_some((label, rest))
}

/// What a label or a title makes of the board or the text that it stands over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Start,
    Goal,
    /// Words such as `Final`, which label a goal only beside a start.
    MaybeGoal,
    Path,
}

impl Side {
    pub fn of(label: &Name) -> Option<Self> {
        let has_word = |words: &[&str]| label.words.iter().any(|it| words.contains(&it.as_str()));
        let is_start = has_word(&["start", "initial", "current", "scramble"]);
        let is_short = label.words.len() <= 2;
        match label.role {
            Some(Role::Path) if is_short => Some(Self::Path),
            _ if is_start && label.mentions_goal() => None,
            _ if is_short && has_word(&["goal"]) => Some(Self::Goal),
            Some(Role::Target) if is_short => Some(Self::Goal),
            _ if label.mentions_goal() => Some(Self::MaybeGoal),
            Some(Role::Board) if !label.is_numbered() => Some(Self::Start),
            _ => is_start.then_some(Self::Start),
        }
    }

    pub fn is_goal(side: Option<Self>) -> bool {
        matches!(side, Some(Self::Goal | Self::MaybeGoal))
    }
}

/// The text of the goal on a line such as `Goal: first`.
pub fn stated_goal(line: &str) -> Option<&str> {
    let (label, rest) = split_label(line).unwrap_or_else(|| split_id(line));
    let is_word = words_of(rest).count() == 1 && split_label(line).is_some() && !is_missing(rest);
    let is_goal = match Name::new(label) {
        label if Side::of(&label) != Some(Side::Goal) => false,
        label => rest.parse::<Goal>().is_ok() || (is_word && label.role == Some(Role::Goal)),
    };
    is_goal.then_some(rest)
}

/// The rows and columns of a line such as `3 4`, `3x4` or `size: 3`. One bare number has no
/// columns, since it may as well count the boards.
pub fn heading(line: &str) -> Option<(usize, Option<usize>)> {
    let line = line.trim_matches(is_space).to_lowercase();
    let bare = line.strip_prefix("size").unwrap_or(&line);
    let words = bare.split(|c| is_space(c) || is_quote(c) || ",;:=x×".contains(c));
    let number = |word: &str| word.strip_suffix(".0").unwrap_or(word).parse().ok();
    let numbers = words.filter(|word| !word.is_empty()).map(number);
    let is_marked = line.contains(['s', 'x', '×']);
    let heading = match numbers.take(3).collect::<Option<Vec<usize>>>()?[..] {
        _ if line.starts_with('x') || line.ends_with('x') => return None,
        [rows] if bare != line => (rows, Some(rows)),
        // No file has more boards, while a longer number may well be one with a slip.
        [count @ ..10_000_000] if !is_marked => (count, None),
        [rows @ ..1000, cols @ ..1000] if is_marked || Size::new(rows, cols).is_ok() => {
            (rows, Some(cols))
        }
        _ => return None,
    };
    Scan::part(&line).board(None).is_err().then_some(heading)
}

/// Whether at least half of a line's numbers are new. The rows of a grid share no number, while two
/// boards share most of theirs, and that still holds when one has a slip in it.
pub fn adds_to(seen: &HashSet<Tile>, next: &Scan) -> bool {
    let new = next.numbers().filter(|tile| !seen.contains(tile)).count();
    new > 0 && 2 * new >= next.numbers().count()
}
