//! A board as an SVG, still or playing a path.
//!
//! The animation is SMIL, which browsers run without a script, even in an `<img>`.

use std::fmt::{self, Write};

use super::style::{Colour, FRAME, GAP, INK, MARGIN, Measures, PITCH, Palette, TILE_RADIUS};
use crate::puzzle::{Game, Pos, Tile};

const MAX_BYTES: usize = 8 << 20;
/// Each step takes at least this much, so a path that is too long is refused before it is drawn.
const MIN_BYTES_PER_STEP: usize = 16;
/// The seconds of a move, unless the path would then take more than a minute.
const SLOWEST: f64 = 0.4;
const FASTEST: f64 = 0.03;
/// The seconds for which the first board and the last stand still.
const HOLD: f64 = 1.5;

/// Where one tile goes: the index of each move that pushes it, and its cell afterwards.
type Route = Vec<(usize, Pos)>;

/// A game has too many steps to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a picture of {0} steps would take more than 8 MiB")]
pub struct TooLongError(usize);

/// The game's start board, and its moves if it has any, over and over.
pub fn svg(game: &Game, palette: &Palette) -> Result<String, TooLongError> {
    let could_fit = game.steps() <= MAX_BYTES / MIN_BYTES_PER_STEP;
    let svg = could_fit.then(|| draw(game, palette).ok()).flatten();
    (svg.filter(|it| it.len() <= MAX_BYTES)).ok_or(TooLongError(game.steps()))
}

fn draw(game: &Game, palette: &Palette) -> Result<String, fmt::Error> {
    let (start, size) = (game.start(), game.start().size());
    let Measures {
        units: [width, height],
        pixels: [shown_width, shown_height],
        font,
    } = Measures::of(size);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" role=\"img\" font-family=\"sans-serif\" \
         font-size=\"{font}\" font-weight=\"bold\" text-anchor=\"middle\">\n\
         <title>A {size} sliding-tile puzzle</title>\n<desc>{start}</desc>\n\
         <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" rx=\"16\" fill=\"{FRAME}\"/>\n"
    );
    let (routes, timeline) = (routes(game), Timeline::new(game.moves().len()));
    for (cell, &tile) in size
        .positions()
        .zip(start.cells())
        .filter(|(_, tile)| **tile != 0)
    {
        let fill = |cell| palette.fill(tile, cell);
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
    Ok(svg)
}

fn face(svg: &mut String, tile: Tile, font: usize) -> fmt::Result {
    // Not every viewer can centre digits itself.
    let baseline = PITCH / 2 + font * 36 / 100;
    let side = PITCH - 2 * GAP;
    let rect =
        format!(r#"<rect x="{GAP}" y="{GAP}" width="{side}" height="{side}" rx="{TILE_RADIUS}"/>"#);
    writeln!(
        svg,
        r#"{rect}<text x="50" y="{baseline}" fill="{INK}">{tile}</text></g>"#
    )
}

fn corner(cell: Pos) -> String {
    format!("{} {}", (cell.col - 1) * PITCH, (cell.row - 1) * PITCH)
}

/// The route of each tile, by its number.
fn routes(game: &Game) -> Vec<Route> {
    let mut board = game.start().clone();
    let mut routes = vec![Route::new(); board.size().cells()];
    for (index, mv) in game.moves().iter().enumerate() {
        for _ in 0..mv.steps() {
            let cell = board.blank();
            board.step(mv.direction());
            routes[usize::from(board[cell])].push((index, cell));
        }
    }
    routes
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

    fn animate(
        &self,
        svg: &mut String,
        start: Pos,
        route: &Route,
        fill: impl Fn(Pos) -> Colour,
    ) -> fmt::Result {
        if route.is_empty() {
            return Ok(());
        }
        let (mut places, mut fills) = (
            vec![("0".to_owned(), corner(start))],
            vec![("0".to_owned(), fill(start).to_string())],
        );
        let mut at = start;
        for &(index, to) in route {
            // A tile rests for the end of each move, so that the eye can tell one from the next.
            let [from_time, to_time] = [0.0, 0.75].map(|part| self.fraction(index as f64 + part));
            if fill(to) != fill(at) {
                fills.push((to_time.clone(), fill(to).to_string()));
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
    ) -> fmt::Result {
        let (times, values): (Vec<_>, Vec<_>) = frames.into_iter().unzip();
        let (seconds, times, values) = (self.seconds, times.join(";"), values.join(";"));
        writeln!(
            svg,
            r#"<{element} dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )
    }
}
