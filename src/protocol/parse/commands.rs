//! The arguments of each command.

use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::combinator::{opt, success};

use super::args::{self, Parsed, Unexpected, all, arg, is_separator, optional};
use super::fault::{Fault, Reading};
use super::options::{option, options, options_and_flag};
use super::{expectations, searches};
use crate::notation::WrittenPath;
use crate::notation::path::{Pushes, without_comment};
use crate::notation::scan::Scan;
use crate::notation::words::{index, number};
use crate::protocol::failure::MAX_COUNT;
use crate::protocol::{Code, Command, Deal, Failure, Letters, Target, Verb};
use crate::puzzle::{Game, Path, Pos, Scrambler};

pub(super) fn parse(verb: Verb, input: &str) -> Reading<'_> {
    let bare = |command: Command| Ok(all(input, success(())).map(|()| command)?);
    match verb {
        Verb::New => new(input),
        Verb::Shuffle => shuffle(input),
        Verb::Reset => bare(Command::Reset),
        Verb::Restart => bare(Command::Restart),
        Verb::Load => load(input),
        Verb::Move => push(input),
        Verb::Click => Ok(Command::Click(all(input, target)?)),
        Verb::Apply => apply(input),
        Verb::Undo => moves(input).map(Command::Undo),
        Verb::Redo => moves(input).map(Command::Redo),
        Verb::Show => bare(Command::Show),
        Verb::Solved => bare(Command::Solved),
        Verb::State => bare(Command::State),
        Verb::History => bare(Command::History),
        Verb::Expect => expectations::parse(input).map(Command::Expect),
        Verb::Solve => searches::solve(input),
        Verb::Hint => searches::hint(input),
        Verb::Review => searches::review(input),
        Verb::Stop => bare(Command::Stop),
        // The rest of its line is parsed as a line, so only `try try` and a bare `try` get here.
        Verb::Try => Err(Unexpected::new(args::skip(input), "a command other than try").into()),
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
    let keys = ["goal", "depth", "progress"];
    let (numbers, [goal, depth, progress], uniform) = options_and_flag(input, keys, "uniform")?;
    let (size, seed) = all(
        numbers,
        (optional(args::size()), optional(arg("a seed", number))),
    )?;
    let goal = option(goal, args::board_text)?;
    let depth = option(depth, arg("a number of steps", index))?;
    let progress = searches::check_interval(option(progress, args::seconds())?)?;
    let size = size.transpose()?;
    Ok(Command::New(Deal {
        size,
        seed: seed.map(check_seed).transpose()?,
        goal: goal.map(|goal| goal.goal(size)).transpose()?,
        depth,
        progress,
        uniform,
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
    let keys = ["size", "goal", "start", "path", "redo"];
    let (at, [size, goal, start, path, redo]) = options(input, keys)?;
    let end = &input[input.len()..];
    let tiles = match start {
        Some(_) if !at.is_empty() => Err(Unexpected::new(args::skip(at), "one board only")),
        Some(_) if goal.is_none() => Err(Unexpected::new(end, "goal= beside start=")),
        None if path.or(redo).is_some() => {
            Err(Unexpected::new(end, "start= beside path= or redo="))
        }
        Some("") | None if at.is_empty() => Err(Unexpected::new(start.unwrap_or(at), "a board")),
        // The comma or tab that ends the keyword is no empty cell.
        _ => Ok(start.unwrap_or(at.strip_prefix(is_separator).unwrap_or(at))),
    }?;
    let size = option(size, args::size())?;
    let goal = option(goal, args::board_text)?;
    let [path, redo] = [path, redo]
        .map(|text| text.unwrap_or(end))
        .map(|text| args::path(text, text.parse::<Path>()));
    let (path, redo) = (path?, redo?);
    let scan = Scan::whole(tiles);
    let board = match size.transpose()? {
        Some(size) => scan.board(Some(size))?,
        None => scan.board_like(goal.as_ref().and_then(|goal| goal.goal(None).ok()?.size()))?,
    };
    let goal = goal.map(|goal| goal.goal(Some(board.size()))).transpose()?;
    let (Some(goal), Some(_)) = (&goal, start) else {
        return Ok(Command::Load(board, goal));
    };
    let mut game = Game::new(board, goal)?;
    game.play(path?.moves())?;
    game.queue(redo?.moves()).map_err(|error| {
        let Failure { code, message } = error.into();
        code.because(format_args!("in redo=, {message}"))
    })?;
    Ok(Command::Restore(game.into()))
}

fn push(input: &str) -> Reading<'_> {
    if !args::skip(input).starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Command::Move(None, all(input, args::direction)?));
    }
    Ok(match all(input, (target, optional(args::direction)))? {
        (target, Some(direction)) => Command::Move(Some(target), direction),
        (target, None) => Command::Push(target),
    })
}

fn apply(input: &str) -> Reading<'_> {
    let (text, [by]) = options(without_comment(input), ["by"])?;
    let style = option(by, args::style())?.unwrap_or_default();
    let written = args::path(text, WrittenPath::parse(text, style))??;
    Ok(match (written.0, Letters::of(style)) {
        (Pushes::Moves(_, Some(too_far)), _) => return Err(too_far.into()),
        (Pushes::Moves(path, None), Some(letters)) => Command::Apply(style.turn(path), letters),
        (pushes, _) => Command::ApplyWritten(WrittenPath(pushes).into()),
    })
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
