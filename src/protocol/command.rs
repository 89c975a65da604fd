//! What can be asked of the engine.

use std::time::Duration;

use super::{Expectations, Failure, Letters, Question, Verb};
use crate::notation::WrittenPath;
use crate::puzzle::{Board, Direction, Game, Goal, Path, Pos, Size};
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
    /// `apply`, with a path of letters.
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
    /// `solve`, with no options but these.
    Solve(Search, Letters),
    /// `hint`, with no options.
    Hint,
    /// `time`
    Time,
    /// `help`
    Help(Option<Verb>),
    /// `version`
    Version,
    /// `quit`
    Quit,
    /// `move` with no direction: towards the blank.
    Push(Target),
    /// `apply`, with a path in any notation.
    ApplyWritten(Box<WrittenPath>),
    /// `load start=…`
    Restore(Box<Game>),
    /// Any search.
    Ask(Box<Question>),
    /// `stop`. The engine only replies: whoever reads the lines cancels the searches before it.
    Stop,
    /// `try`, with the command or with the reason why the rest of the line is none.
    Try(Box<Result<Command, Failure>>),
}

impl Command {
    /// Whether it may search, and so take long. Flush the replies so far before it does.
    #[inline]
    pub fn may_search(&self) -> bool {
        // No wildcard, so that a new command has to be thought about.
        match self {
            Self::Solve(..) | Self::Hint | Self::Ask(_) => true,
            Self::Try(tried) => (**tried).as_ref().is_ok_and(Self::may_search),
            Self::Push(_) | Self::ApplyWritten(_) | Self::Restore(_) | Self::Stop => false,
            Self::New(deal) => deal.depth.is_some(),
            Self::Shuffle { .. } | Self::Reset | Self::Restart | Self::Load(..) => false,
            Self::Move(..) | Self::Click(_) | Self::Apply(..) => false,
            Self::Undo(_) | Self::Redo(_) => false,
            Self::Show | Self::Solved | Self::State | Self::History | Self::Expect(_) => false,
            Self::Time | Self::Help(_) | Self::Version | Self::Quit => false,
        }
    }

    /// Whether it is a `stop`, tried or not. Whoever reads ahead of a search looks for this.
    pub fn is_stop(&self) -> bool {
        match self {
            Self::Try(tried) => (**tried).as_ref().is_ok_and(Self::is_stop),
            _ => matches!(self, Self::Stop),
        }
    }

    /// How often it asks to hear of its progress. [`Format::write_progress`] makes the lines.
    ///
    /// [`Format::write_progress`]: crate::Format::write_progress
    pub fn progress(&self) -> Option<Duration> {
        match self {
            Self::New(deal) => deal.progress,
            Self::Ask(question) => question.progress,
            Self::Try(tried) => (**tried).as_ref().ok()?.progress(),
            _ => None,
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
    /// How often to report while a board at that depth is sought.
    pub progress: Option<Duration>,
    /// Whether every board at that depth has the same chance.
    pub uniform: bool,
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
