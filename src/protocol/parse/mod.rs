//! The grammar of the protocol: from a line to a [`Command`].
//!
//! ```text
//! line    = [["try"] command] ["#" comment]
//! command = VERB arguments | the arguments of `click`, `move` or `apply` alone
//! ```
//!
//! A line's errors are reported in the order of their codes, so each command is parsed to its end
//! (`syntax`) before any of its values is checked (`limit`, then `bad-board`).

pub(super) mod plain;
mod tokens;

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::{anychar, char, digit1, satisfy};
use nom::combinator::{consumed, cut, eof, iterator, opt, peek, recognize, rest};
use nom::error::context;
use nom::multi::{many_till, many0, many0_count, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{Finish, Offset, Parser};

use self::tokens::{
    ArgumentError, Options, Parsed, Rule, SyntaxError, argument, board_text, boolean, direction,
    end, end_of, is_separator, keyword, method, metric, optional, parse_all, path, review_style,
    seconds, separators, set_once, size, skip_separators, style, target, word,
};
use super::command::{Command, Deal, GameSetup, Question, TileRef, Topic, WrittenMove};
use super::error::{Code, CommandError, MAX_COUNT};
use super::expect::{Expectation, Expectations, Expected, Subject};
use super::help;
use super::verb::Verb;
use crate::notation::message::quote;
use crate::notation::path::Pushes;
use crate::notation::scan::Scan;
use crate::notation::words::{self, index, is_space, number, without_slashes};
use crate::notation::{PathStyle, WrittenPath};
use crate::puzzle::{Direction, Path, Pos, Scrambler, SizeError};
use crate::solver::{Effort, Search};

/// A command, or some part of one, whose values have been checked.
type Checked<'a, T = Command> = Result<T, ArgumentError<'a>>;

impl Command {
    /// Reads one line, as text or as bytes. An empty line or a comment is no command.
    ///
    /// ```
    /// use slide::protocol::{Code, Command};
    ///
    /// assert_eq!(Command::parse("UNDO 2")?, Some(Command::Undo(2)));
    /// assert_eq!(Command::parse("# a comment")?, None);
    /// assert_eq!(Command::parse("new 101").unwrap_err().code, Code::Limit);
    /// # Ok::<(), slide::protocol::CommandError>(())
    /// ```
    pub fn parse(line: impl AsRef<[u8]>) -> Result<Option<Self>, CommandError> {
        let line = text_before_comment(line.as_ref())?;
        if line.chars().all(is_space) {
            return Ok(None);
        }
        command(line, line).map(Some)
    }
}

/// Whether a line is meant as an `expect`, even a malformed one.
pub(super) fn is_expect(line: &[u8]) -> bool {
    matches!(verb(valid_start(line)), Ok((_, Verb::Expect)))
}

fn valid_start(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

fn text_before_comment(line: &[u8]) -> Result<&str, CommandError> {
    let valid = valid_start(line);
    // NUL comes from UTF-16 with no byte order mark, and U+FFFD from UTF-16 that is broken.
    let text = valid.split(['#', '\0', '\u{fffd}']).next().unwrap_or(valid);
    match line.get(text.len()) {
        None | Some(b'#') => Ok(text),
        Some(_) => Err(Code::Syntax.because(format_args!(
            "the bytes at column {} are not text; use UTF-8, or UTF-16 with a byte order mark",
            text.chars().count() + 1
        ))),
    }
}

/// Parses `input`, which is `line` or what follows its `try`.
fn command(line: &str, input: &str) -> Result<Command, CommandError> {
    match verb(input) {
        Ok((tried, Verb::Try)) if input == line && end(tried).is_err() => {
            Ok(Command::Try(command(line, tried).into()))
        }
        Ok((input, verb)) => arguments(verb, input).map_err(|error| explain(error, verb, line)),
        Err(_) => without_verb(line, skip_separators(input)),
    }
}

fn verb(input: &str) -> Parsed<'_, Verb> {
    preceded(separators, word.map_opt(Verb::named)).parse(input)
}

/// The words `click`, `move` and `apply` may be left out. A line is only taken for a path if it is
/// neither of the others.
fn without_verb(line: &str, input: &str) -> Result<Command, CommandError> {
    let digits = || argument("a number", digit1);
    let implied = if parse_all(input, (digits(), many0_count(digits()))).is_ok() {
        Some(Verb::Click)
    } else if digits().parse(input).is_ok() || direction(input).is_ok() {
        Some(Verb::Move)
    } else {
        None
    };
    match implied {
        Some(verb) => arguments(verb, input)
            .or_else(|error| bare_path(input).unwrap_or_else(|| Err(explain(error, verb, line)))),
        None => bare_path(input).unwrap_or_else(|| Err(unknown_command(input))),
    }
}

/// What `apply` makes of the input, if that is a well-formed path of at least one move.
fn bare_path(input: &str) -> Option<Result<Command, CommandError>> {
    let is_empty = |path: &WrittenPath, style| WrittenPath::parse("", style).as_ref() == Ok(path);
    match apply(input) {
        Ok(Command::Apply(path, style)) if is_empty(&path, style) => None,
        Ok(command) => Some(Ok(command)),
        Err(ArgumentError::Value(error)) => Some(Err(error)),
        Err(ArgumentError::Syntax(_)) => None,
    }
}

fn unknown_command(input: &str) -> CommandError {
    let Ok((_, word)) = word(input) else {
        return Code::UnknownCommand.because("there is no command before the comma (try: help)");
    };
    Code::UnknownCommand.because(match help::advice(word) {
        Some(advice) => format!("{} is no command; {advice} (or try: help)", quote(word)),
        None => format!("{} is no command (try: help)", quote(word)),
    })
}

/// Gives a syntax error its column in the line, and the command's usage.
fn explain(error: ArgumentError, verb: Verb, line: &str) -> CommandError {
    let SyntaxError { at, expected } = match error {
        ArgumentError::Syntax(error) => error,
        ArgumentError::Value(error) => return error,
    };
    let column = line[..line.offset(at)].chars().count() + 1;
    let found = match at.split(is_space).next() {
        None | Some("") => String::new(),
        Some(word) => format!(", not {}", quote(word)),
    };
    let usage = verb.manual().usage;
    Code::Syntax.because(format_args!(
        "expected {expected} at column {column}{found}; usage: {usage}"
    ))
}

/// Parses all that follows a verb.
fn arguments(verb: Verb, input: &str) -> Checked<'_> {
    let none = |command| Ok(parse_all(input, end).map(|_| command)?);
    match verb {
        Verb::New => new(input),
        Verb::Shuffle => shuffle(input),
        Verb::Reset => none(Command::Reset),
        Verb::Restart => none(Command::Restart),
        Verb::Load => load(input),
        Verb::Move => Ok(Command::Move(parse_all(input, written_move)?)),
        Verb::Click => Ok(Command::Click(parse_all(input, tile)?)),
        Verb::Apply => apply(input),
        Verb::Undo => move_count(input).map(Command::Undo),
        Verb::Redo => move_count(input).map(Command::Redo),
        Verb::Show => none(Command::Show),
        Verb::Solved => none(Command::Solved),
        Verb::State => none(Command::State),
        Verb::History => none(Command::History),
        Verb::Expect => expect(input).map(Command::Expect),
        Verb::Solve => solve(input).map(Command::from),
        Verb::Hint => hint(input).map(Command::from),
        Verb::Review => review(input).map(Command::from),
        Verb::Stop => none(Command::Stop),
        // Only `try try` and a bare `try` get here.
        Verb::Try => {
            Err(SyntaxError::new(skip_separators(input), "a command other than try").into())
        }
        Verb::Time => none(Command::Time),
        Verb::Help => {
            let topic = argument("a command", word.map_opt(Verb::named));
            Ok(Command::Help(parse_all(input, optional(topic))?))
        }
        Verb::Version => none(Command::Version),
        Verb::Quit => none(Command::Quit),
    }
}

// The commands that begin a game.

/// `[SIZE [SEED]] [goal=G] [depth=D] [uniform] [progress=S]`. The word `uniform` changes nothing.
fn new(input: &str) -> Checked<'_> {
    let (mut numbers, mut has_uniform) = (end_of(input), false);
    let options = Options::among(input, &["goal", "depth", "progress"], |mut found| {
        if !has_uniform && let Ok((_, before)) = before_last_word("uniform").parse(found) {
            (found, has_uniform) = (before, true);
        }
        match end(found) {
            Ok(_) => Ok(()),
            Err(_) => set_once(&mut numbers, found),
        }
    })?;
    let (size, seed) = parse_all(numbers, (optional(size), optional(seed)))?;
    let goal = options.get("goal", board_text)?;
    let depth = options.get("depth", argument("a number of steps", index))?;
    let progress = check_interval(options.get("progress", seconds)?)?;
    let size = size.transpose()?;
    Ok(Command::New(Deal {
        size,
        seed: seed.map(check_seed).transpose()?,
        goal: goal.map(|goal| goal.goal(size)).transpose()?,
        depth,
        progress,
    }))
}

/// The text before the last word, which must be `name`.
fn before_last_word<'a>(name: &'static str) -> impl Rule<'a, &'a str> {
    let other_word = (word, separators).map(drop);
    recognize((
        separators,
        many_till(other_word, peek((keyword(name), end))),
    ))
}

/// `[K [SEED]]`
fn shuffle(input: &str) -> Checked<'_> {
    let steps = argument("a number of steps", number);
    let (steps, seed) = parse_all(input, (optional(steps), optional(seed)))?;
    Ok(Command::Shuffle {
        steps: steps.map(check_count).transpose()?,
        seed: seed.map(check_seed).transpose()?,
    })
}

fn seed(input: &str) -> Parsed<'_, u64> {
    argument("a seed", number).parse(input)
}

/// `BOARD [size=S] [goal=G]`, or `start=BOARD goal=G [path=P] [redo=P]`
fn load(input: &str) -> Checked<'_> {
    let (board, options) = Options::around(input, &["size", "goal", "start", "path", "redo"])?;
    let (has, line_end) = (|key| options.text(key).is_some(), end_of(input));
    let tiles = match options.text("start") {
        Some(_) if !board.is_empty() => Err((skip_separators(board), "one board only")),
        Some(_) if !has("goal") => Err((line_end, "goal= beside start=")),
        Some(empty @ "") => Err((empty, "a board")),
        Some(start) => Ok(start),
        None if has("path") || has("redo") => Err((line_end, "start= beside path= or redo=")),
        None if board.is_empty() => Err((board, "a board")),
        // The comma or tab that ends the verb is not an empty cell.
        None => Ok(board.strip_prefix(is_separator).unwrap_or(board)),
    };
    let tiles = tiles.map_err(|(at, expected)| SyntaxError::new(at, expected))?;
    let size = options.get("size", size)?;
    let goal = options.get("goal", board_text)?;
    let moves = |key| path(options.text(key).unwrap_or(line_end), str::parse::<Path>);
    let (path, redo) = (moves("path")?, moves("redo")?);

    let scan = Scan::whole(tiles);
    let board = match size.transpose()? {
        Some(size) => scan.board(Some(size))?,
        None => scan.board_like(goal.as_ref().and_then(|goal| goal.goal(None).ok()?.size()))?,
    };
    let goal = goal.map(|goal| goal.goal(Some(board.size()))).transpose()?;
    if let Some(goal) = &goal {
        // A goal of another size is reported before a push that is too long.
        goal.board(board.size())?;
    }
    Ok(Command::from(GameSetup {
        start: board,
        goal,
        path: path?,
        redo: redo?,
    }))
}

// The commands that slide tiles.

/// `(ROW COL | TILE) [DIR]`, or `DIR`
fn written_move(input: &str) -> Parsed<'_, WrittenMove> {
    let of_tile = (tile, optional(direction)).map(|(tile, way)| WrittenMove::Tile(tile, way));
    let digit = satisfy(|c| c.is_ascii_digit());
    let forms = (
        preceded(peek(digit), cut(of_tile)),
        direction.map(WrittenMove::Direction),
    );
    preceded(separators, alt(forms)).parse(input)
}

/// `ROW COL | TILE`
fn tile(input: &str) -> Parsed<'_, TileRef> {
    let number = || argument("a row and column, or a tile", index);
    (number(), opt(number()))
        .map(|numbers| match numbers {
            (row, Some(col)) => TileRef::Cell(Pos::new(row, col)),
            (tile, None) => TileRef::Number(tile),
        })
        .parse(input)
}

/// `[PATH] [by=B]`
fn apply(input: &str) -> Checked<'_> {
    let (text, options) = Options::around(without_slashes(input), &["by"])?;
    let style = options.get("by", style)?.unwrap_or_default();
    match path(text, |text| WrittenPath::parse(text, style))?? {
        WrittenPath(Pushes::Moves(_, Some(too_far))) => Err(too_far.into()),
        path => Ok(Command::Apply(path.into(), style)),
    }
}

/// `[K]`, for `undo` and `redo`
fn move_count(input: &str) -> Checked<'_, usize> {
    let count = parse_all(input, optional(argument("a number of moves", number)))?;
    Ok(check_count(count.unwrap_or(1))?)
}

// The commands that search.

/// The keys that every search takes. [`question`] reads them.
const SEARCH_KEYS: &[&str] = &["time", "by", "progress", "metric", "to", "method"];
const EFFORTS: [&str; 2] = ["fast", "optimal"];

/// `[fast|optimal] [show|apply|all] [limit=K]`, and the options of any search
fn solve(input: &str) -> Checked<'_, Question> {
    let (flags, options) = flags_and_options(
        input,
        &["fast", "optimal", "all", "show", "apply"],
        &[EFFORTS, ["all", "fast"], ["all", "show"], ["all", "apply"]],
        &[SEARCH_KEYS, &["limit"]].concat(),
    )?;
    let [all, show, apply] = ["all", "show", "apply"].map(|flag| flags.contains(&flag));
    if !all && let Some(at) = options.text("limit") {
        return Err(SyntaxError::new(at, "limit= only beside all").into());
    }
    let limit = options.get("limit", argument("a number of paths", index))?;
    let limit = limit.unwrap_or(Topic::DEFAULT_LIMIT);
    let topic = match (all, apply, show) {
        (true, _, _) => Topic::SolveAll { limit },
        (false, true, _) => Topic::SolveApply { show },
        (false, false, true) => Topic::SolveShow,
        (false, false, false) => Topic::Solve,
    };
    let question = question(&flags, &options, style, |_| Ok(topic))?;
    if limit > Topic::MAX_LIMIT {
        let message = format!("limit= is at most {}", Topic::MAX_LIMIT);
        return Err(Code::Limit.because(message).into());
    }
    Ok(question)
}

/// `[fast|optimal] [all]`, and the options of any search
fn hint(input: &str) -> Checked<'_, Question> {
    let (flags, options) =
        flags_and_options(input, &["fast", "optimal", "all"], &[EFFORTS], SEARCH_KEYS)?;
    let topic = match flags.contains(&"all") {
        true => Topic::HintAll,
        false => Topic::Hint,
    };
    question(&flags, &options, style, |_| Ok(topic))
}

/// `[fast|optimal]`, the options of any search, and then `[path=PATH]`. The path takes the rest of
/// the line, so that an untrusted answer cannot set an option.
fn review(input: &str) -> Checked<'_, Question> {
    let key = || tag_no_case("path=");
    let before_key = terminated(recognize(satisfy(is_separator)), peek(key()));
    let head = recognize(many_till(anychar.map(drop), alt((before_key, eof))));
    let (head, text) = parse_all(input, (head, opt(preceded(key(), rest))))?;
    let (flags, options) = flags_and_options(head, &EFFORTS, &[EFFORTS], SEARCH_KEYS)?;
    question(&flags, &options, review_style, |style| {
        let read = |text| Ok(path(text, |text| WrittenPath::parse(text, style))??);
        text.map(read).transpose().map(Topic::Review)
    })
}

/// Reads what all searches share. `topic` is told how paths are written.
fn question<'a>(
    flags: &[&str],
    options: &Options<'a>,
    styles: fn(&'a str) -> Parsed<'a, PathStyle>,
    topic: impl FnOnce(PathStyle) -> Checked<'a, Topic>,
) -> Checked<'a, Question> {
    let effort = match EFFORTS.map(|flag| flags.contains(&flag)) {
        [true, _] => Effort::Fast,
        [_, true] => Effort::Optimal,
        _ => Effort::Normal,
    };
    let time = options.get("time", seconds)?;
    let metric = options.get("metric", metric)?.unwrap_or_default();
    let style = options.get("by", styles)?.unwrap_or_default();
    let progress = options.get("progress", seconds)?;
    let (target, method) = (options.get("to", target)?, options.get("method", method)?);
    let mut question = Question {
        target,
        method,
        topic: topic(style)?,
        search: Search {
            time,
            ..Search::from(effort).with_metric(metric)
        },
        style,
        progress: None,
    };
    question.check()?;
    question.progress = check_interval(progress)?;
    Ok(question)
}

/// Words from `names` and options with `keys`, in any order. No word may come twice, nor both of a
/// pair in `conflicts`.
fn flags_and_options<'a>(
    input: &'a str,
    names: &[&'static str],
    conflicts: &[[&str; 2]],
    keys: &[&'static str],
) -> Result<(Vec<&'static str>, Options<'a>), SyntaxError<'a>> {
    let mut stretches = Vec::new();
    let options = Options::among(input, keys, |found| {
        stretches.push(found);
        Ok(())
    })?;
    let mut flags: Vec<&str> = Vec::new();
    let words = |stretch| iterator(stretch, preceded(separators, word));
    for word in stretches.into_iter().flat_map(words) {
        let Some(&flag) = names.iter().find(|name| name.eq_ignore_ascii_case(word)) else {
            let expected = match help::metric_meant(word) {
                Some(metric) => format!("metric={metric}"),
                None => format!("an option ({})", names.join(", ")),
            };
            return Err(SyntaxError::new(word, expected));
        };
        let clashes = |&earlier: &&str| {
            let mut both_orders = [[earlier, flag], [flag, earlier]].into_iter();
            earlier == flag || both_orders.any(|pair| conflicts.contains(&pair))
        };
        if let Some(earlier) = flags.iter().copied().find(clashes) {
            let expected = format!("an option that goes with {earlier}");
            return Err(SyntaxError::new(word, expected));
        }
        flags.push(flag);
    }
    Ok((flags, options))
}

// `expect`.

/// The fields of `state`.
const STATE_KEYS: [&str; 12] = [
    "size",
    "blank",
    "moves",
    "steps",
    "solved",
    "solvable",
    "legal",
    "manhattan",
    "misplaced",
    "board",
    "goal",
    "movable",
];

/// `[reply] KEY=VALUE...`
fn expect(input: &str) -> Checked<'_, Expectations> {
    let subject = match preceded(separators, keyword("reply")).parse(input) {
        Ok((pairs, _)) => Subject::Reply(reply_pairs(pairs)?),
        Err(_) => Subject::State(state_pairs(input)?),
    };
    Ok(Expectations(subject))
}

/// Any keys, with values that are compared as text.
fn reply_pairs(mut input: &str) -> Result<Vec<(String, String)>, SyntaxError<'_>> {
    /// More than any reply has fields.
    const MAX_PAIRS: usize = 32;
    let key = take_till1(|c| c == '=' || is_space(c));
    let pair = consumed(separated_pair(key, char('='), take_till(is_space)));
    let mut next = preceded(separators, context("a key=value", pair));
    let mut pairs: Vec<(String, String)> = Vec::new();
    while pairs.is_empty() || end(input).is_err() {
        let (rest, (at, (key, value))) = next.parse(input).finish()?;
        if pairs.iter().any(|(it, _)| it.eq_ignore_ascii_case(key)) {
            return Err(SyntaxError::new(at, "each key only once"));
        } else if pairs.len() == MAX_PAIRS {
            return Err(SyntaxError::new(at, "no more keys than a reply has"));
        }
        pairs.push((key.to_owned(), value.to_owned()));
        input = rest;
    }
    Ok(pairs)
}

/// The fields of `state`, with values that are compared by meaning.
fn state_pairs(input: &str) -> Checked<'_, Vec<Expectation>> {
    let (other, options) = Options::around(input, &STATE_KEYS)?;
    let given = STATE_KEYS.map(|key| Some((key, options.text(key)?)));
    if !other.is_empty() || given.iter().all(Option::is_none) {
        return Err(SyntaxError::new(skip_separators(other), "a key=value").into());
    }
    let mut pairs = Vec::new();
    for (key, text) in given.into_iter().flatten() {
        let value = parse_all(text, |text| state_value(key, text))?;
        let quoted = quote(text);
        pairs.push(value.map(|value| Expectation { key, value, quoted }));
    }
    Ok(pairs.into_iter().collect::<Result<_, _>>()?)
}

fn state_value<'a>(key: &str, input: &'a str) -> Parsed<'a, Result<Expected, SizeError>> {
    let (rest, value) = match key {
        "size" => return size.map(|size| size.map(Expected::Size)).parse(input),
        "blank" => argument(
            "a cell such as 3,2",
            separated_pair(index, char(','), index),
        )
        .map(|(row, col)| Expected::Cell(Pos::new(row, col)))
        .parse(input),
        "solved" | "solvable" => boolean.map(Expected::Bool).parse(input),
        "legal" => argument("letters such as LU", letters)
            .map(Expected::Letters)
            .parse(input),
        "movable" => argument("tiles such as 3,7,8", separated_list1(char(','), index))
            .map(Expected::Tiles)
            .parse(input),
        "board" | "goal" => board_text.map(Expected::Board).parse(input),
        _ => argument("a number", number)
            .map(Expected::Number)
            .parse(input),
    }?;
    Ok((rest, Ok(value)))
}

/// Directions in any order, as their letters in the order `LRUD`.
fn letters(input: &str) -> Parsed<'_, String> {
    let one = terminated(words::direction, opt(char(',')));
    let in_order = |given: Vec<_>| {
        let directions = Direction::ALL.into_iter().filter(|it| given.contains(it));
        directions.map(Direction::letter).collect()
    };
    many0(one).map(in_order).parse(input)
}

// Limits.

fn check_count(count: u64) -> Result<usize, CommandError> {
    match count {
        0..=MAX_COUNT => Ok(count as usize),
        _ => Err(Code::Limit.because(format_args!("a count is at most {MAX_COUNT}"))),
    }
}

fn check_seed(seed: u64) -> Result<u64, CommandError> {
    match seed {
        0..=Scrambler::MAX_SEED => Ok(seed),
        _ => Err(Code::Limit.because(format_args!("a seed is at most {}", Scrambler::MAX_SEED))),
    }
}

fn check_interval(interval: Option<Duration>) -> Result<Option<Duration>, CommandError> {
    match interval {
        Some(interval) if interval < Duration::from_millis(50) => {
            Err(Code::Limit.because("progress= is at least 0.05 seconds"))
        }
        _ => Ok(interval),
    }
}
