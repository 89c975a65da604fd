//! What can be asked of the engine.

use super::{Expectations, Verb};
use crate::puzzle::{Board, Direction, Goal, Path, Pos, Size};
use crate::solver::Search;

/// One request. `protocol.md` describes each; [`Command::parse`] makes one from a line.
///
/// ```
/// use slide::{Command, Engine, Goal, Size};
///
/// let mut engine = Engine::new(Size::default(), 42, Goal::Last)?;
/// engine.execute(Command::Reset, &())?;
/// assert!(engine.game().is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `new`
    New(Deal),
    /// `shuffle`
    Shuffle {
        /// How many steps, or enough to mix the board.
        steps: Option<usize>,
        /// The seed to start the generator again from.
        seed: Option<u64>,
    },
    /// `reset`
    Reset,
    /// `restart`
    Restart,
    /// `load`, with its goal if it names one.
    Load(Board, Option<Goal>),
    /// `move`, from a cell or tile, or else with the one tile that can go that way.
    Move(Option<Target>, Direction),
    /// `click`
    Click(Target),
    /// `apply`
    Apply(Path, Letters),
    /// `undo`
    Undo(usize),
    /// `redo`
    Redo(usize),
    /// `show`
    Show,
    /// `solved?`
    Solved,
    /// `state`
    State,
    /// `history`
    History,
    /// `expect`
    Expect(Expectations),
    /// `solve`
    Solve(Search, Letters),
    /// `hint`
    Hint,
    /// `time`
    Time,
    /// `help`
    Help(Option<Verb>),
    /// `version`
    Version,
    /// `quit`
    Quit,
}

impl Command {
    /// Whether it may search, and so take long. Flush the replies so far before it does.
    pub fn may_search(&self) -> bool {
        // No wildcard, so that a new command has to be thought about.
        match self {
            Self::Solve(..) | Self::Hint => true,
            Self::New(deal) => deal.depth.is_some(),
            Self::Shuffle { .. } | Self::Reset | Self::Restart | Self::Load(..) => false,
            Self::Move(..) | Self::Click(_) | Self::Apply(..) => false,
            Self::Undo(_) | Self::Redo(_) => false,
            Self::Show | Self::Solved | Self::State | Self::History | Self::Expect(_) => false,
            Self::Time | Self::Help(_) | Self::Version | Self::Quit => false,
        }
    }
}

/// The arguments of `new`. Start from the default, and set those that you need.
///
/// ```
/// use slide::{Command, Deal, Engine, Goal, Size};
///
/// let mut engine = Engine::new(Size::default(), 42, Goal::Last)?;
/// let mut deal = Deal::default();
/// deal.depth = Some(1);
/// engine.execute(Command::New(deal), &())?;
/// assert_eq!(engine.game().misplaced(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deal {
    /// The size. Without one, the size and the goal stay.
    pub size: Option<Size>,
    /// The seed, or else one is drawn.
    pub seed: Option<u64>,
    /// The goal.
    pub goal: Option<Goal>,
    /// The exact length of the shortest solution.
    pub depth: Option<usize>,
}

/// The tile that a `move` or `click` names.
///
/// ```
/// use slide::{Command, Target};
///
/// assert_eq!(Command::parse("click 7")?, Some(Command::Click(Target::Tile(7))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// By its place.
    Cell(Pos),
    /// By its number.
    Tile(usize),
}

/// Whose motion the letters of a path describe.
///
/// ```
/// use slide::{Command, Letters};
///
/// let command = Command::Apply("R2".parse()?, Letters::Blank);
/// assert_eq!(Command::parse("apply R2 by=blank")?, Some(command));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The tiles', as everywhere else.
    #[default]
    Tiles,
    /// The blank's, as in most textbooks.
    Blank,
}

impl Letters {
    /// Turns a path in these letters into the tiles' motion, or back.
    pub(super) fn translate(self, path: Path) -> Path {
        match self {
            Self::Tiles => path,
            Self::Blank => path.opposite(),
        }
    }
}
