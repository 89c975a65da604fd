//! Moves, paths of them, and the two metrics for the length of a path.

use std::fmt;

use super::{Direction, Pos, Size};

/// A push of one or more tiles in a line, each by one cell. Written `R` or `R2`.
///
/// ```
/// use slide::{Direction, Move};
///
/// let push: Move = "R2".parse()?;
/// assert_eq!(Move::new(Direction::Right, 2), Some(push));
/// assert_eq!(push.opposite().to_string(), "L2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    direction: Direction,
    steps: u8,
}

impl Move {
    /// A push of `steps` tiles, if some board has room for it: from 1 to 99.
    pub fn new(direction: Direction, steps: usize) -> Option<Self> {
        (1..Size::MAX_SIDE).contains(&steps).then_some(Self {
            direction,
            steps: steps as u8,
        })
    }

    /// Where the tiles go.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many tiles slide.
    pub fn steps(self) -> usize {
        self.steps.into()
    }

    /// Its direction, once for each step.
    pub(crate) fn directions(self) -> impl DoubleEndedIterator<Item = Direction> {
        std::iter::repeat_n(self.direction, self.steps())
    }

    fn spell(self, text: &mut String) {
        text.push(self.direction.letter());
        if self.steps > 1 {
            text.push_str(itoa::Buffer::new().format(self.steps));
        }
    }

    /// The move that takes this one back.
    pub fn opposite(self) -> Self {
        Self {
            direction: self.direction.opposite(),
            ..self
        }
    }
}

/// A push of one tile.
impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Self {
            direction,
            steps: 1,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.spell(&mut text);
        f.write_str(&text)
    }
}

/// A move pushes more tiles than can go that way.
///
/// ```
/// let mut board: slide::Board = "1 2/0 3".parse()?;
/// assert_eq!(board.slide("L2".parse()?).unwrap_err().room, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct IllegalMoveError {
    /// The move.
    pub attempt: Move,
    /// Where the blank was.
    pub blank: Pos,
    /// How many tiles could have gone that way.
    pub room: usize,
}

impl fmt::Display for IllegalMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.room {
            0 => f.write_str("no tile")?,
            1 => f.write_str("only 1 tile")?,
            room => write!(f, "only {room} tiles")?,
        }
        let direction = self.attempt.direction();
        write!(f, " can go {direction}: the blank is at {}", self.blank)
    }
}

/// Moves in order, written `R2ULD3`.
///
/// ```
/// let mut path: slide::Path = "R2U".parse()?;
/// assert_eq!((path.moves().len(), path.steps()), (2, 3));
/// path.extend(path.reversed());
/// assert_eq!(path.to_string(), "R2UDL2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(Vec<Move>);

impl Path {
    /// The moves. `RR` is two of them, and `R2` one.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// How many tiles slide in all. `RR` and `R2` are both two steps.
    pub fn steps(&self) -> usize {
        self.0.iter().map(|mv| mv.steps()).sum()
    }

    /// The direction of each step, in order.
    pub fn directions(&self) -> impl DoubleEndedIterator<Item = Direction> + '_ {
        self.0.iter().flat_map(|mv| mv.directions())
    }

    /// The path with every direction reversed, which converts between the tiles' motion and the
    /// blank's.
    pub fn opposite(&self) -> Self {
        self.0.iter().map(|mv| mv.opposite()).collect()
    }

    /// The path that takes this one back.
    pub fn reversed(&self) -> Self {
        self.0.iter().rev().map(|mv| mv.opposite()).collect()
    }

    /// Adds a step in the shortest way: it joins a last move that goes the same way, and cancels
    /// a step of one that goes the opposite way.
    pub(crate) fn push_step(&mut self, direction: Direction) {
        match self.0.last_mut() {
            Some(last) if last.direction == direction => last.steps += 1,
            Some(last) if last.direction == direction.opposite() => {
                last.steps -= 1;
                if last.steps == 0 {
                    self.0.pop();
                }
            }
            _ => self.0.push(direction.into()),
        }
    }

    /// The path of steps that can be made on some board, joined as by [`Path::push_step`].
    pub(crate) fn from_steps(steps: impl IntoIterator<Item = Direction>) -> Self {
        let mut path = Self::default();
        steps.into_iter().for_each(|step| path.push_step(step));
        path
    }
}

impl FromIterator<Move> for Path {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl Extend<Move> for Path {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl IntoIterator for Path {
    type Item = Move;
    type IntoIter = std::vec::IntoIter<Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A path may have millions of moves, and each call of the formatter costs more than a move.
        let mut text = String::new();
        for moves in self.0.chunks(1024) {
            text.clear();
            moves.iter().for_each(|mv| mv.spell(&mut text));
            f.write_str(&text)?;
        }
        Ok(())
    }
}

/// What the length of a path counts.
///
/// ```
/// use slide::{Metric, Path};
///
/// let path: Path = "R3UL2".parse()?;
/// assert_eq!((Metric::Steps.length(&path), Metric::Moves.length(&path)), (6, 3));
/// assert_eq!(Metric::Moves.to_string(), "moves");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides by one cell: the single-tile metric (STM).
    #[default]
    Steps,
    /// Each push, of however many tiles: the multi-tile metric (MTM).
    Moves,
}

impl Metric {
    /// The length of a path as it is written, so `RR` is two moves.
    pub fn length(self, path: &Path) -> usize {
        match self {
            Self::Steps => path.steps(),
            Self::Moves => path.moves().len(),
        }
    }

    /// The most steps that cost one.
    pub(crate) fn longest_unit(self) -> usize {
        match self {
            Self::Steps => 1,
            Self::Moves => usize::MAX,
        }
    }

    /// Splits a move into its *units*, the moves that cost one each.
    pub(crate) fn units(self, mv: Move) -> std::iter::RepeatN<Move> {
        match self {
            Self::Steps => std::iter::repeat_n(mv.direction().into(), mv.steps()),
            Self::Moves => std::iter::repeat_n(mv, 1),
        }
    }
}
