//! The arguments of each command.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1};
use nom::combinator::{cond, opt, success, value};

use super::args::{self, Parsed, Unexpected, all, arg, is_separator, option, optional, options};
use super::{Fault, expectations};
use crate::notation::ParsePathError;
use crate::notation::scan::Scan;
use crate::notation::words::{index, number};
use crate::protocol::{Code, Command, Deal, Failure, Target, Verb};
use crate::puzzle::{Pos, Scrambler};
use crate::solver::{Effort, Search};

const MAX_COUNT: u64 = 100_000_000;

type Reading<'a> = Result<Command, Fault<'a>>;

pub(super) fn parse(verb: Verb, input: &str) -> Reading<'_> {
    let bare = |command: Command| Ok(all(input, success(())).map(|()| command)?);
    match verb {
        Verb::New => new(input),
        Verb::Shuffle => shuffle(input),
        Verb::Reset => bare(Command::Reset),
        Verb::Restart => bare(Command::Restart),
        Verb::Load => load(input),
        Verb::Move => {
            let has_target = args::skip(input).starts_with(|c: char| c.is_ascii_digit());
            let (target, direction) = all(input, (cond(has_target, target), args::direction))?;
            Ok(Command::Move(target, direction))
        }
        Verb::Click => Ok(Command::Click(all(input, target)?)),
        Verb::Apply => apply(input),
        Verb::Undo => moves(input).map(Command::Undo),
        Verb::Redo => moves(input).map(Command::Redo),
        Verb::Show => bare(Command::Show),
        Verb::Solved => bare(Command::Solved),
        Verb::State => bare(Command::State),
        Verb::History => bare(Command::History),
        Verb::Expect => expectations::parse(input).map(Command::Expect),
        Verb::Solve => solve(input),
        Verb::Hint => bare(Command::Hint),
        Verb::Time => bare(Command::Time),
        Verb::Help => {
            let verb = take_till1(is_separator).map_opt(Verb::named);
            Ok(Command::Help(all(input, optional(arg("a command", verb)))?))
        }
        Verb::Version => bare(Command::Version),
        Verb::Quit => bare(Command::Quit),
    }
}

fn new(input: &str) -> Reading<'_> {
    let (input, [goal, depth]) = options(input, ["goal", "depth"])?;
    let (size, seed) = all(
        input,
        (optional(args::size()), optional(arg("a seed", number))),
    )?;
    let goal = option(goal, args::board_text)?;
    let depth = option(depth, arg("a number of steps", index))?;
    let size = size.transpose()?;
    Ok(Command::New(Deal {
        size,
        seed: seed.map(check_seed).transpose()?,
        goal: goal.map(|goal| goal.goal(size)).transpose()?,
        depth,
    }))
}

fn shuffle(input: &str) -> Reading<'_> {
    let steps = optional(arg("a number of steps", number));
    let (steps, seed) = all(input, (steps, optional(arg("a seed", number))))?;
    Ok(Command::Shuffle {
        steps: steps.map(check_count).transpose()?,
        seed: seed.map(check_seed).transpose()?,
    })
}

fn load(input: &str) -> Reading<'_> {
    let (at, [size, goal]) = options(input, ["size", "goal"])?;
    if at.is_empty() {
        return Err(Unexpected::new(at, "a board").into());
    }
    let size = option(size, args::size())?;
    let goal = option(goal, args::board_text)?;
    // The comma or tab that ends the keyword is no empty cell.
    let scan = Scan::whole(at.strip_prefix(is_separator).unwrap_or(at));
    let board = match size.transpose()? {
        Some(size) => scan.board(Some(size))?,
        None => scan.board_like(goal.as_ref().and_then(|goal| goal.goal(None).ok()?.size()))?,
    };
    let goal = goal.map(|goal| goal.goal(Some(board.size()))).transpose()?;
    Ok(Command::Load(board, goal))
}

fn apply(input: &str) -> Reading<'_> {
    let (path, [by]) = options(input, ["by"])?;
    let letters = option(by, args::letters())?.unwrap_or_default();
    match path.parse() {
        Ok(path) => Ok(Command::Apply(path, letters)),
        Err(ParsePathError::NotAMove { number, offset }) => {
            let wanted = format!("move {number} (L, R, U or D, with an optional count from 1)");
            Err(Unexpected::new(&path[offset..], wanted).into())
        }
        Err(error @ ParsePathError::TooFar { steps, .. }) => {
            let code = if steps > MAX_COUNT {
                Code::Limit
            } else {
                Code::IllegalMove
            };
            Err(code.because(error).into())
        }
    }
}

fn solve(input: &str) -> Reading<'_> {
    let (input, [time, by]) = options(input, ["time", "by"])?;
    let effort = alt((
        value(Effort::Fast, tag_no_case("fast")),
        value(Effort::Optimal, tag_no_case("optimal")),
    ));
    let effort = all(input, optional(arg("fast or optimal", effort)))?;
    let mut search = Search::from(effort.unwrap_or_default());
    search.time = option(time, args::seconds())?;
    let letters = option(by, args::letters())?.unwrap_or_default();
    Ok(Command::Solve(search, letters))
}

/// The count of `undo` and `redo`.
fn moves(input: &str) -> Result<usize, Fault<'_>> {
    let count = all(input, optional(arg("a number of moves", number)))?;
    Ok(check_count(count.unwrap_or(1))?)
}

fn target(input: &str) -> Parsed<'_, Target> {
    let place = || arg("a row and column, or a tile", index);
    (place(), opt(place()))
        .map(|numbers| match numbers {
            (row, Some(col)) => Target::Cell(Pos::new(row, col)),
            (tile, None) => Target::Tile(tile),
        })
        .parse(input)
}

fn check_count(count: u64) -> Result<usize, Failure> {
    match count {
        0..=MAX_COUNT => Ok(count as usize),
        _ => Err(Code::Limit.because("a count is at most 100000000")),
    }
}

fn check_seed(seed: u64) -> Result<u64, Failure> {
    match seed {
        0..=Scrambler::MAX_SEED => Ok(seed),
        _ => Err(Code::Limit.because(format_args!("a seed is at most {}", Scrambler::MAX_SEED))),
    }
}
