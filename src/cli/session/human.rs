//! The format for people: sentences, and the board after every change.

mod solution;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use slide::protocol::{Command, CommandError, PathStyle, Reply};
use slide::solver::{Choice, Mistake, Stage};
use slide::{Board, Direction, Format, Game, Metric, Pos, Review};

use crate::cli::output;
use crate::cli::wording::{
    self, counted, distance, in_words, length, moves_and_steps, purpose, push, sentence, tiles,
    unit,
};

/// A longer path is cut short, as nobody could follow it by eye.
const MAX_PATH_BYTES: usize = 2000;
/// The same for a list of mistakes.
const MAX_MISTAKES: usize = 20;

const HOME: Style = AnsiColor::Green.on_default().bold();
const MISTAKE: Style = AnsiColor::Red.on_default();
const FAINT: Style = Style::new().dimmed();

pub struct Human {
    window: Window,
    asked: Asked,
}

/// What the latest question said that its reply does not.
#[derive(Clone, Copy, Default)]
struct Asked {
    is_to_target: bool,
    is_by_blank: bool,
}

impl Asked {
    /// Where its paths lead.
    fn end(self) -> &'static str {
        if self.is_to_target { "target" } else { "goal" }
    }
}

impl Human {
    pub fn new(window: Window) -> Self {
        let asked = Asked::default();
        Self { window, asked }
    }

    /// Takes note of a command that may search, before its reply.
    pub fn hear(&mut self, command: &Command) {
        self.asked = command.question().map_or(Asked::default(), |it| Asked {
            is_to_target: it.target.is_some(),
            is_by_blank: it.style == PathStyle::Blank,
        });
    }

    pub fn greet(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        writeln!(out, "Slide the tiles until they are in order.\n")?;
        self.new_game(out, game)?;
        let (cell, direction) = example_move(game.board());
        let (Pos { row, col }, tile) = (cell, game.board()[cell]);
        writeln!(
            out,
            "\nTo push a tile, type its row, its column and a direction: {row} {col} {direction}\n\
             Beside the blank, its number ({tile}) or the direction ({direction}) is enough.\n\
             Try also: hint, undo, new 3, help, quit"
        )
    }

    pub fn reply(&self, out: &mut impl Write, reply: &Reply, game: &Game) -> io::Result<()> {
        match reply {
            Reply::Dealt { seed, board, .. } => {
                writeln!(out, "A new {} game, from seed {seed}.", board.size())?;
                self.new_game(out, game)
            }
            Reply::Started { .. } | Reply::Loaded { .. } => self.new_game(out, game),
            Reply::Moved { moved: 0, .. } => Ok(()),
            Reply::Moved { won_after, .. } => {
                self.window.board(out, game)?;
                let made = moves_and_steps(game.moves().len(), game.steps());
                match won_after {
                    Some(time) => {
                        let cheer = self.window.paint(HOME, "Congratulations!");
                        writeln!(out, "{cheer} Solved in {made}, after {}.", in_words(*time))
                    }
                    None => writeln!(out, "{made} so far."),
                }
            }
            Reply::Picture { .. } => self.window.board(out, game),
            Reply::Solved { solved: true, .. } => writeln!(out, "Yes, the board is solved."),
            Reply::Solved { .. } => writeln!(out, "Not yet: {}.", disorder(game)),
            Reply::State { .. } => state(out, game),
            Reply::History {
                start,
                goal,
                path,
                redo,
                ..
            } => writeln!(
                out,
                "This line brings the game back:\nload start={start} goal={goal} path={path} redo={redo}"
            ),
            Reply::Stopped => writeln!(out, "No search is running. To leave, type quit."),
            Reply::Tried { outcome, .. } => match &**outcome {
                Ok(reply) => self.reply(out, reply, game),
                Err(failure) => writeln!(out, "That fails as {}: {failure}", failure.code),
            },
            Reply::AsExpected => writeln!(out, "As expected."),
            Reply::Solution { .. }
            | Reply::Hint { .. }
            | Reply::AllPaths { .. }
            | Reply::Choices { .. }
            | Reply::Reviewed { .. } => search_result(out, reply, game.board(), self.asked),
            Reply::Applied { solution, .. } => {
                let (mut start, made) = (game.board().clone(), game.moves().iter().rev());
                if let Reply::Solution { path, .. } = &**solution {
                    made.take(path.moves().len())
                        .for_each(|mv| _ = start.slide(mv.opposite()));
                }
                search_result(out, solution, &start, self.asked)?;
                self.window.board(out, game)
            }
            Reply::Time {
                game, since_solve, ..
            } => writeln!(
                out,
                "This game began {} ago.\nThe last solve, or the start, was {} ago.",
                in_words(*game),
                in_words(*since_solve)
            ),
            Reply::Help { .. } => write!(out, "{}", reply.text().unwrap_or_default()),
            Reply::Version => writeln!(out, "slide {}", env!("CARGO_PKG_VERSION")),
            Reply::Goodbye => Ok(()),
            _ => Format::Line.write_reply(out, reply),
        }
    }

    /// `line` is the command's line number, unless it was just typed.
    pub fn failure(
        &self,
        out: &mut impl Write,
        failure: &CommandError,
        line: Option<u64>,
    ) -> io::Result<()> {
        let sentence = match line {
            Some(line) => format!("Line {line}: {failure}"),
            None => sentence(&failure.message),
        };
        writeln!(out, "{}", self.window.paint(MISTAKE, &sentence))
    }

    fn new_game(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        self.window.board(out, game)?;
        if !game.is_solvable() {
            writeln!(
                out,
                "No moves lead from this board to the goal. `new` deals one that has a way."
            )?;
        }
        Ok(())
    }
}

fn example_move(board: &Board) -> (Pos, Direction) {
    (board.size().positions())
        .find_map(|cell| {
            Some((
                cell,
                board
                    .move_from(cell)
                    .filter(|mv| mv.steps() == 1)?
                    .direction(),
            ))
        })
        .expect("some tile touches the blank")
}

fn state(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let board = game.board();
    let legal: Vec<_> = board.legal().map(|way| way.to_string()).collect();
    let made = moves_and_steps(game.moves().len(), game.steps());
    writeln!(out, "A {} game, {made} so far.", board.size())?;
    writeln!(
        out,
        "The blank is at {}, and tiles can go {}.",
        board.blank(),
        legal.join(", ")
    )?;
    match (game.is_solved(), game.is_solvable()) {
        (true, _) => writeln!(out, "It is solved."),
        (_, true) => writeln!(out, "It can be solved: {}.", disorder(game)),
        (_, false) => writeln!(out, "It cannot be solved."),
    }?;
    writeln!(out, "Board: {board}\nGoal:  {}", game.goal())
}

fn disorder(game: &Game) -> String {
    let (tiles, steps) = (
        counted(game.misplaced(), "tile"),
        counted(game.manhattan(), "step"),
    );
    format!("{tiles} out of place, by {steps} in all")
}

/// Writes the reply to a search from a board, and ignores any other.
fn search_result(
    out: &mut impl Write,
    reply: &Reply,
    board: &Board,
    asked: Asked,
) -> io::Result<()> {
    let noun = if asked.is_to_target {
        "path to the target"
    } else {
        "solution"
    };
    match reply {
        Reply::Solution { path, .. } if path.steps() == 0 => match asked.is_to_target {
            true => writeln!(out, "The target is reached already."),
            false => writeln!(out, "The board is solved already."),
        },
        Reply::Solution {
            optimal,
            bound,
            path,
            named,
            pictures,
            metric,
            stages,
            ..
        } => {
            write!(out, "{}", pictures.as_deref().unwrap_or_default())?;
            // The list may be long, so the summary comes last, where it stays in view.
            match metric {
                Metric::Moves => {
                    writeln!(out, "By hand, push each of these tiles towards the blank:")
                }
                _ => writeln!(out, "By hand, slide each of these tiles into the blank:"),
            }?;
            let turned = asked.is_by_blank.then(|| path.opposite());
            solution::write(
                out,
                (board, turned.as_ref().unwrap_or(path)),
                *metric,
                stages,
            )?;
            let length = counted(metric.length(path), unit(*metric));
            match optimal {
                true => writeln!(out, "A shortest {noun}, of {length}:"),
                false => writeln!(out, "A {noun} of {length} (none has fewer than {bound}):"),
            }?;
            writeln!(
                out,
                "{}",
                brief(named.clone().unwrap_or_else(|| path.to_string()))
            )
        }
        Reply::AllPaths {
            solution,
            count,
            complete,
            paths,
            ..
        } => {
            search_result(out, solution, board, asked)?;
            let number = counted(*count as usize, "shortest path");
            match complete {
                true => writeln!(out, "In all: {number}."),
                false => writeln!(out, "The search ended early, with {number} found."),
            }?;
            (1..)
                .zip(paths.iter().filter(|_| *count > 1))
                .try_for_each(|(at, path)| writeln!(out, "{at:>3}. {path}"))
        }
        Reply::Hint {
            cell,
            tile,
            steps,
            optimal,
            moves,
            metric,
            push: mv,
            placing,
            ..
        } => {
            let left = distance(length(*metric, *steps, *moves), *metric, *optimal);
            let (way, purpose, end) = (push(*mv), purpose(placing), asked.end());
            writeln!(
                out,
                "Move tile {tile} ({cell}) {way}{purpose}. The {end} is {left} away."
            )
        }
        Reply::Choices { hint, choices, .. } => {
            search_result(out, hint, board, asked)?;
            match **hint {
                Reply::Hint { metric, .. } => options(out, choices, metric),
                _ => Ok(()),
            }
        }
        Reply::Reviewed {
            review,
            cause,
            path,
            fits,
            by,
            stages,
            ..
        } => {
            if let Some(by) = by {
                writeln!(out, "The path was read by={}.", by.word())?;
            }
            verdict(out, review, cause.as_deref(), asked)?;
            if let Some(by) = fits.map(PathStyle::word) {
                writeln!(
                    out,
                    "With its directions the other way round, by={by}, it is correct."
                )?;
            }
            splits(out, stages)?;
            mistakes(out, review)?;
            match (review.distance, review.exact) {
                (0, _) => Ok(()),
                (_, true) => writeln!(out, "A shortest {noun}: {}", brief(path.clone())),
                (_, false) => writeln!(out, "The best {noun} found: {}", brief(path.clone())),
            }
        }
        _ => Ok(()),
    }
}

fn options(out: &mut impl Write, choices: &[Choice], metric: Metric) -> io::Result<()> {
    let least = choices.iter().map(|it| it.distance).min();
    let width = choices
        .iter()
        .map(|it| push(it.push).len())
        .fold(5, usize::max);
    choices.iter().try_for_each(|choice| {
        let left = distance(choice.distance, metric, choice.exact);
        let mark = if Some(choice.distance) == least {
            " (best)"
        } else {
            ""
        };
        writeln!(out, "  {:width$} leaves {left}{mark}", push(choice.push))
    })
}

fn verdict(
    out: &mut impl Write,
    review: &Review,
    cause: Option<&str>,
    asked: Asked,
) -> io::Result<()> {
    let (made, unit) = (
        moves_and_steps(review.moves, review.steps),
        unit(review.metric),
    );
    let left = distance(review.left, review.metric, review.exact);
    let enough = counted(review.distance, unit);
    let end = asked.end();
    match (review.moves, review.solved) {
        (0, true) if asked.is_to_target => write!(out, "The target is reached, with no move."),
        (_, true) if asked.is_to_target => write!(out, "Reached in {made}; {enough} would do."),
        (0, true) => write!(out, "The board is solved, and no move was made."),
        (0, false) => write!(out, "No move was made. The {end} is {left} away."),
        (_, true) => write!(out, "Solved in {made}; {enough} would do."),
        (_, false) => write!(out, "Not solved: after {made}, the {end} is {left} away."),
    }?;
    let verb = if review.wasted() == 1 { "was" } else { "were" };
    let wasted = counted(review.wasted(), unit);
    match (review.moves, review.wasted(), review.exact) {
        (0, ..) => writeln!(out),
        (_, 0, true) => writeln!(out, " No {unit} was wasted."),
        (_, 0, false) => writeln!(out, " Nothing better was found."),
        (.., true) => writeln!(out, " {wasted} {verb} wasted."),
        (.., false) => writeln!(out, " About {wasted} {verb} wasted."),
    }?;
    cause
        .iter()
        .try_for_each(|cause| writeln!(out, "{}.", sentence(cause)))
}

/// A table of each stage's length beside the least that it needed.
fn splits(out: &mut impl Write, stages: &[Stage]) -> io::Result<()> {
    if !stages.is_empty() {
        writeln!(out, "  Stage   Split     Par  Tiles")?;
    }
    for (number, stage) in (1..).zip(stages) {
        let (split, par, tiles) = (stage.length, wording::par(stage), tiles(&stage.tiles));
        let note = if stage.is_finished {
            ""
        } else {
            " (not finished)"
        };
        writeln!(out, "  {number:>5} {split:>7} {par:>7}  {tiles}{note}")?;
    }
    if stages.iter().any(|it| !it.is_proved()) {
        writeln!(
            out,
            "A par with ~ is the least that was found, but is not proved."
        )?;
    }
    Ok(())
}

fn mistakes(out: &mut impl Write, review: &Review) -> io::Result<()> {
    for mistake in review.mistakes.iter().take(MAX_MISTAKES) {
        writeln!(out, "  Move {} {}.", mistake.number, correction(mistake))?;
    }
    if let Some(more @ 1..) = review.mistakes.len().checked_sub(MAX_MISTAKES) {
        writeln!(out, "  ... and {more} more (--format line lists them all).")?;
    }
    if !review.exact && review.moves > 0 {
        writeln!(
            out,
            "Some boards were too hard to prove, so there may be mistakes that are not named."
        )?;
    }
    Ok(())
}

/// What a move did, and what would have been best.
fn correction(&Mistake { made, best, .. }: &Mistake) -> String {
    match best {
        None => format!("went {}; the board was solved already", push(made)),
        // The direction was right, so the number of tiles is the point.
        Some(best) if best.direction() == made.direction() => format!(
            "pushed {} {}; pushing {}{} was best",
            counted(made.steps(), "tile"),
            made.direction(),
            if best.steps() < made.steps() {
                "only "
            } else {
                ""
            },
            best.steps()
        ),
        Some(best) => format!("went {}; {} was best", push(made), push(best)),
    }
}

fn brief(mut path: String) -> String {
    if path.len() > MAX_PATH_BYTES {
        path.replace_range(MAX_PATH_BYTES.., "... (--format line gives it whole)");
    }
    path
}

/// The terminal, file or pipe that is written to.
#[derive(Clone, Copy)]
pub struct Window {
    colour: bool,
    /// Asked before each board, as the window may have been resized.
    width: fn() -> Option<usize>,
}

impl Window {
    pub fn of_output() -> Self {
        Self {
            colour: output::has_colour(),
            width: || {
                io::stdout()
                    .is_terminal()
                    .then(output::terminal_width)?
                    .map(usize::from)
            },
        }
    }

    /// The bordered board with row and column numbers. The `#` in its corner makes the column
    /// numbers a comment, so that the whole can be pasted into a board file.
    fn board(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let (board, size) = (game.board(), game.board().size());
        let picture = board.picture_with(|pos, cell| {
            let is_home = board[pos] != 0 && board[pos] == game.goal()[pos];
            if is_home {
                self.paint(HOME, &cell)
            } else {
                cell
            }
        });
        let margin = size.rows().to_string().len() + 1;
        let width = picture.find('\n').unwrap_or(0);
        if let Some(columns) = (self.width)()
            && margin + width > columns
        {
            return writeln!(
                out,
                "The board is too wide: it needs {} columns, and the window has {columns}.",
                margin + width
            );
        }
        let pitch = width / size.cols();
        let numbers: String = (1..=size.cols())
            .map(|col| format!("{col:>0$} ", pitch - 1))
            .collect();
        let heading = format!("{:margin$}{}", "#", numbers.trim_end());
        writeln!(out, "{}", self.paint(FAINT, &heading))?;
        for (index, line) in picture.lines().enumerate() {
            let row = if index % 2 == 1 {
                index.div_ceil(2).to_string()
            } else {
                String::new()
            };
            writeln!(
                out,
                "{} {line}",
                self.paint(FAINT, &format!("{row:>0$}", margin - 1))
            )?;
        }
        Ok(())
    }

    fn paint(&self, style: Style, text: &str) -> String {
        match self.colour {
            true => format!("{style}{text}{style:#}"),
            false => text.to_owned(),
        }
    }
}
