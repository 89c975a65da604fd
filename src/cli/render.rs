//! `slide render`: a board as an SVG, still or playing a path.
//!
//! The animation is SMIL, which browsers run without a script, even in an `<img>`.

use std::fmt::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use slide::protocol::{Command, CommandError, GameSetup, Question, Topic, WrittenPath};
use slide::{Board, Engine, Game, Pos, Search, Tile};

use super::flags::{RenderFlags, Scheme};
use super::monitor::Monitor;
use super::wording::counted;
use super::{board_file, output, setup};

const MAX_BYTES: usize = 8 << 20;
/// Each step takes at least this much, so a path that is too long is refused before it is drawn.
const MIN_BYTES_PER_STEP: usize = 16;
/// In the picture's own units: from one tile to the next, and round them all.
const PITCH: usize = 100;
const MARGIN: usize = 8;
/// They differ in lightness too, so a print in grey tells them apart.
const AWAY: &str = "#fdf6e3";
const HOME: &str = "#5fbf85";
const INK: &str = "#14202b";
const FRAME: &str = "#37474f";
/// The seconds of a move, unless the path would then take more than a minute.
const SLOWEST: f64 = 0.4;
const FASTEST: f64 = 0.03;
/// The seconds for which the first board and the last stand still.
const HOLD: f64 = 1.5;

/// Where one tile goes: the index of each move that pushes it, and its cell afterwards.
type Route = Vec<(usize, Pos)>;

pub fn run(flags: RenderFlags) -> Result<ExitCode> {
    let (board, goal) = board_file::only_board(&flags.file, flags.size, flags.goal.value.size())?;
    let engine = Engine::new(board.size(), 0, goal.unwrap_or(flags.goal.value))?;
    let mut engine = engine.with_solver(setup::solver(None)?);
    engine.execute(GameSetup::new(board).into())?;
    let fills = fills(&flags.scheme, engine.game().goal()).context("cannot use --scheme")?;
    if let Some(text) = &flags.path {
        let path = WrittenPath::parse(text, flags.by.into()).map_err(CommandError::from);
        let made =
            path.and_then(|path| engine.execute(Command::Apply(path.into(), flags.by.into())));
        made.context("cannot play --path")?;
    } else if flags.solve {
        let question = Question::new(Topic::SolveApply { show: false })
            .with_search(Search::new().with_metric(flags.metric.into()));
        engine.execute_watched(question.into(), &Monitor::new(None))?;
    }
    output::print(draw(engine.game(), &fills)?)
}

/// For each tile, its colour away from home and at home.
fn fills(scheme: &Scheme, goal: &Board) -> Result<Vec<[String; 2]>> {
    let tiles = 0..goal.size().cells() as Tile;
    Ok(match scheme {
        Scheme::Home => tiles.map(|_| [AWAY, HOME].map(Into::into)).collect(),
        Scheme::None => tiles.map(|_| [AWAY; 2].map(Into::into)).collect(),
        Scheme::Colouring(target) => {
            let set = target.of(goal)?;
            let colours = tiles.map(|tile| set.colour(tile));
            let count = colours.clone().max().unwrap_or(0);
            colours
                .map(|it| [(); 2].map(|()| tint(it, count)))
                .collect()
        }
    })
}

/// One of `count` colours from 1, spread round the colour wheel. Each is light enough for dark
/// digits, and differs in lightness from the next. 0 is for a tile that may be anywhere.
fn tint(colour: usize, count: usize) -> String {
    let Some(number) = colour.checked_sub(1) else {
        return AWAY.into();
    };
    let (hue, least) = (360 * number / count, [120, 180][number % 2]);
    let [red, green, blue] = [0, 240, 120].map(|offset| {
        let nearness = ((hue + offset) % 360).abs_diff(180).clamp(60, 120) - 60;
        least + (250 - least) * nearness / 60
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The game's start board, and its moves if it has any.
fn draw(game: &Game, fills: &[[String; 2]]) -> Result<String> {
    let too_long = || {
        format!(
            "a picture of {} would take more than 8 MiB",
            counted(game.steps(), "step")
        )
    };
    ensure!(game.steps() <= MAX_BYTES / MIN_BYTES_PER_STEP, too_long());
    let (start, size) = (game.start(), game.start().size());
    let [width, height] = [size.cols(), size.rows()].map(|cells| cells * PITCH + 2 * MARGIN);
    // Small boards are not blown up, and large ones keep their numbers legible.
    let pixels = (400 / size.cols().max(size.rows())).clamp(36, 80);
    let [shown_width, shown_height] = [width, height].map(|units| units * pixels / PITCH);
    let font = (112 / (size.cells() - 1).to_string().len()).min(47);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" role=\"img\" font-family=\"sans-serif\" \
         font-size=\"{font}\" font-weight=\"bold\" text-anchor=\"middle\">\n\
         <title>A {size} sliding-tile puzzle</title>\n<desc>{start}</desc>\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" rx=\"16\" fill=\"{FRAME}\"/>\n"
    );
    let (routes, timeline) = (routes(game)?, Timeline::new(game.moves().len()));
    for (cell, &tile) in size
        .positions()
        .zip(start.cells())
        .filter(|(_, tile)| **tile != 0)
    {
        let fill = |cell| &*fills[usize::from(tile)][usize::from(game.goal()[cell] == tile)];
        writeln!(
            svg,
            r#"<g transform="translate({})" fill="{}">"#,
            corner(cell),
            fill(cell)
        )?;
        timeline.animate(&mut svg, cell, &routes[usize::from(tile)], fill)?;
        face(&mut svg, tile, font)?;
    }
    svg += "</svg>\n";
    ensure!(svg.len() <= MAX_BYTES, too_long());
    Ok(svg)
}

fn face(svg: &mut String, tile: Tile, font: usize) -> Result<()> {
    // Digits are about 0.72 of the font's size high. Not every viewer can centre them itself.
    let baseline = PITCH / 2 + font * 36 / 100;
    let rect = r#"<rect x="4" y="4" width="92" height="92" rx="10"/>"#;
    Ok(writeln!(
        svg,
        r#"{rect}<text x="50" y="{baseline}" fill="{INK}">{tile}</text></g>"#
    )?)
}

fn corner(cell: Pos) -> String {
    format!("{} {}", (cell.col - 1) * PITCH, (cell.row - 1) * PITCH)
}

/// The route of each tile, by its number.
fn routes(game: &Game) -> Result<Vec<Route>> {
    let mut board = game.start().clone();
    let mut routes = vec![Route::new(); board.size().cells()];
    for (index, mv) in game.moves().iter().enumerate() {
        for _ in 0..mv.steps() {
            let cell = board.blank();
            board.slide(mv.direction().into())?;
            routes[usize::from(board[cell])].push((index, cell));
        }
    }
    Ok(routes)
}

/// When each move plays, in a loop.
struct Timeline {
    per_move: f64,
    seconds: f64,
    /// Enough to tell the start of a move from its end.
    decimals: usize,
}

impl Timeline {
    fn new(moves: usize) -> Self {
        let per_move = (60.0 / moves as f64).clamp(FASTEST, SLOWEST);
        let seconds = 2.0 * HOLD + per_move * moves as f64;
        let decimals = ((seconds / per_move) as u64).max(1).ilog10() as usize + 3;
        Self {
            per_move,
            seconds,
            decimals,
        }
    }

    /// The fraction of the loop that has passed after so many moves.
    fn fraction(&self, moves: f64) -> String {
        format!(
            "{:.*}",
            self.decimals,
            (HOLD + moves * self.per_move) / self.seconds
        )
    }

    fn animate<'a>(
        &self,
        svg: &mut String,
        start: Pos,
        route: &Route,
        fill: impl Fn(Pos) -> &'a str,
    ) -> Result<()> {
        if route.is_empty() {
            return Ok(());
        }
        let (mut places, mut fills) = (
            vec![("0".to_owned(), corner(start))],
            vec![("0".to_owned(), fill(start).to_owned())],
        );
        let mut at = start;
        for &(index, to) in route {
            // A tile rests for the end of each move, so that the eye can tell one from the next.
            let [from_time, to_time] = [0.0, 0.75].map(|part| self.fraction(index as f64 + part));
            if fill(to) != fill(at) {
                fills.push((to_time.clone(), fill(to).to_owned()));
            }
            places.extend([(from_time, corner(at)), (to_time, corner(to))]);
            at = to;
        }
        places.push(("1".to_owned(), corner(at)));
        self.key_frames(
            svg,
            r#"animateTransform attributeName="transform" type="translate""#,
            places,
        )?;
        if fills.len() > 1 {
            self.key_frames(
                svg,
                r#"animate attributeName="fill" calcMode="discrete""#,
                fills,
            )?;
        }
        Ok(())
    }

    fn key_frames(
        &self,
        svg: &mut String,
        element: &str,
        frames: Vec<(String, String)>,
    ) -> Result<()> {
        let (times, values): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        let (seconds, times, values) = (self.seconds, times.join(";"), values.join(";"));
        Ok(writeln!(
            svg,
            r#"<{element} dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )?)
    }
}
