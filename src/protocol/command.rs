//! What can be asked of the engine.

use std::time::Duration;

use super::error::{Code, CommandError};
use super::expect::Expectations;
use super::verb::Verb;
use crate::notation::{PathStyle, WrittenPath};
use crate::puzzle::{Board, Direction, Game, Goal, Path, Pos, Size};
use crate::solver::{Effort, Method, Search, Target};

/// One request. `protocol.md` describes each; [`Command::parse`] makes one from a line.
///
/// ```
/// use slide::protocol::Command;
/// use slide::Engine;
///
/// let mut engine = Engine::default();
/// engine.execute(Command::Reset)?;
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
    /// `load`
    Load(Box<GameSetup>),
    /// `move`
    Move(WrittenMove),
    /// `click`
    Click(TileRef),
    /// `apply`, with the style that the path was written in.
    Apply(Box<WrittenPath>, PathStyle),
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
    /// `solve`, `hint` or `review`
    Ask(Box<Question>),
    /// `time`
    Time,
    /// `help`
    Help(Option<Verb>),
    /// `version`
    Version,
    /// `quit`
    Quit,
    /// `stop`. The engine only replies: whoever reads the lines cancels the searches before it.
    Stop,
    /// `try`, with the command or with the reason why the rest of the line is none.
    Try(Box<Result<Command, CommandError>>),
}

impl Command {
    /// Whether it may search, and so take long. Flush the replies so far before it does.
    #[inline]
    pub fn may_search(&self) -> bool {
        // No wildcard, so that a new command has to be thought about.
        match self {
            Self::Ask(_) => true,
            Self::Try(tried) => (**tried).as_ref().is_ok_and(Self::may_search),
            Self::New(deal) => deal.depth.is_some(),
            Self::Shuffle { .. } | Self::Reset | Self::Restart | Self::Load(_) => false,
            Self::Move(_) | Self::Click(_) | Self::Apply(..) => false,
            Self::Undo(_) | Self::Redo(_) => false,
            Self::Show | Self::Solved | Self::State | Self::History | Self::Expect(_) => false,
            Self::Time | Self::Help(_) | Self::Version | Self::Quit | Self::Stop => false,
        }
    }

    /// Whether it is a `stop`, tried or not. Whoever reads ahead of a search looks for this.
    pub fn is_stop(&self) -> bool {
        match self {
            Self::Try(tried) => (**tried).as_ref().is_ok_and(Self::is_stop),
            _ => matches!(self, Self::Stop),
        }
    }

    /// Its question, tried or not, if it has one.
    pub fn question(&self) -> Option<&Question> {
        match self {
            Self::Ask(question) => Some(question),
            Self::Try(tried) => (**tried).as_ref().ok()?.question(),
            _ => None,
        }
    }

    /// How often it asks to hear of its progress. [`ProgressLines`](super::ProgressLines) makes the
    /// lines.
    pub fn progress(&self) -> Option<Duration> {
        match self {
            Self::New(deal) => deal.progress,
            Self::Ask(question) => question.progress,
            Self::Try(tried) => (**tried).as_ref().ok()?.progress(),
            _ => None,
        }
    }
}

/// The arguments of `new`.
///
/// ```
/// use slide::protocol::{Command, Deal};
/// use slide::Size;
///
/// let deal = Deal::new().with_size(Size::new(3, 3)?).with_depth(10);
/// assert_eq!(Command::parse("new 3 depth=10")?, Some(Command::New(deal)));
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
}

impl Deal {
    /// A bare `new`: another board of the same size, for the same goal.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size.
    #[must_use]
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        let size = size.into();
        Self { size, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn with_seed(self, seed: impl Into<Option<u64>>) -> Self {
        let seed = seed.into();
        Self { seed, ..self }
    }

    /// Sets the goal.
    #[must_use]
    pub fn with_goal(self, goal: impl Into<Option<Goal>>) -> Self {
        let goal = goal.into();
        Self { goal, ..self }
    }

    /// Sets the exact length of the shortest solution.
    #[must_use]
    pub fn with_depth(self, depth: impl Into<Option<usize>>) -> Self {
        let depth = depth.into();
        Self { depth, ..self }
    }
}

/// The arguments of `load`: a board, or a whole game to go on with.
///
/// ```
/// use slide::protocol::GameSetup;
/// use slide::{Engine, Goal};
///
/// let mut engine = Engine::default();
/// engine.execute(GameSetup::new("1 0/2 3".parse()?).with_goal(Goal::First).into())?;
/// engine.run("right")?;
///
/// let mut other = Engine::default();
/// other.execute(GameSetup::from(engine.game()).into())?;
/// assert!(other.game().is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSetup {
    /// The board that the game starts from.
    pub start: Board,
    /// The goal, or else the engine's default one.
    pub goal: Option<Goal>,
    /// The moves that have been made.
    pub path: Path,
    /// The moves that were undone, the next first.
    pub redo: Path,
}

impl GameSetup {
    /// A game with no moves yet.
    pub fn new(start: Board) -> Self {
        Self {
            start,
            goal: None,
            path: Path::default(),
            redo: Path::default(),
        }
    }

    /// Sets the goal.
    #[must_use]
    pub fn with_goal(self, goal: impl Into<Option<Goal>>) -> Self {
        let goal = goal.into();
        Self { goal, ..self }
    }

    pub(super) fn into_game(self, default_goal: &Goal) -> Result<Game, CommandError> {
        let mut game = Game::new(self.start, self.goal.as_ref().unwrap_or(default_goal))?;
        game.play(self.path.moves())?;
        game.queue(self.redo.moves()).map_err(|error| {
            let CommandError { code, message } = error.into();
            code.because(format_args!("in redo=, {message}"))
        })?;
        Ok(game)
    }
}

impl From<&Game> for GameSetup {
    fn from(game: &Game) -> Self {
        Self {
            start: game.start().clone(),
            goal: Some(Goal::Board(game.goal().clone())),
            path: game.path(),
            redo: game.undone().iter().copied().collect(),
        }
    }
}

impl From<GameSetup> for Command {
    fn from(setup: GameSetup) -> Self {
        Self::Load(setup.into())
    }
}

/// The arguments of `move`. How many tiles they push depends on the board.
///
/// ```
/// use slide::protocol::{Command, TileRef, WrittenMove};
/// use slide::Direction;
///
/// let written = WrittenMove::Tile(TileRef::Number(14), Some(Direction::Left));
/// assert_eq!(Command::parse("14 left")?, Some(Command::Move(written)));
/// # Ok::<(), slide::protocol::CommandError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenMove {
    /// The one tile that can go this way.
    Direction(Direction),
    /// This tile goes towards the blank, which must be in the direction if one is given.
    Tile(TileRef, Option<Direction>),
}

/// The tile that a `move` or `click` names.
///
/// ```
/// use slide::protocol::{Command, TileRef};
///
/// assert_eq!(Command::parse("click 7")?, Some(Command::Click(TileRef::Number(7))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileRef {
    /// By its place.
    Cell(Pos),
    /// By its number.
    Number(usize),
}

/// A search command.
///
/// ```
/// use slide::protocol::{Command, Question, Topic};
/// use slide::Effort;
///
/// let question = Question::new(Topic::Hint).with_search(Effort::Optimal);
/// assert_eq!(Command::parse("hint optimal")?, Some(question.into()));
/// # Ok::<(), slide::protocol::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// What is asked.
    pub topic: Topic,
    /// The effort, the time and the metric, which are for the whole question.
    pub search: Search,
    /// How the reply writes a path.
    pub style: PathStyle,
    /// How often to report while it runs.
    pub progress: Option<Duration>,
    /// The part of the goal that it is about, or else all of it.
    pub target: Option<Target>,
    /// The stages to go by.
    pub method: Option<Method>,
}

impl Question {
    /// The question with no options.
    pub fn new(topic: Topic) -> Self {
        Self {
            topic,
            search: Search::new(),
            style: PathStyle::default(),
            progress: None,
            target: None,
            method: None,
        }
    }

    /// Sets the effort, the time and the metric.
    #[must_use]
    pub fn with_search(self, search: impl Into<Search>) -> Self {
        let search = search.into();
        Self { search, ..self }
    }

    /// Sets how paths are written.
    #[must_use]
    pub fn with_style(self, style: PathStyle) -> Self {
        Self { style, ..self }
    }

    /// Makes it about a part of the goal.
    #[must_use]
    pub fn with_target(self, target: impl Into<Option<Target>>) -> Self {
        let target = target.into();
        Self { target, ..self }
    }

    /// Sets the stages to go by.
    #[must_use]
    pub fn with_method(self, method: impl Into<Option<Method>>) -> Self {
        let method = method.into();
        Self { method, ..self }
    }

    /// Refuses options that do not go together, as answering it would.
    pub fn check(&self) -> Result<(), CommandError> {
        let is_all = matches!(self.topic, Topic::SolveAll { .. } | Topic::HintAll);
        let searches_on = self.search.effort == Effort::Optimal || self.search.time.is_some();
        let cause = match self.method {
            Some(_) if self.target.is_some() => {
                "a method leads to the whole goal, so it takes no target"
            }
            Some(_) if is_all => "a method gives one path, so it does not go with `all`",
            // The shortest way through a stage may undo an earlier one, which a hint would mend.
            Some(_) if self.topic == Topic::Hint && searches_on => {
                "a hint by a method goes by a fixed rule, so it takes neither `optimal` nor a time"
            }
            _ => return Ok(()),
        };
        Err(Code::Syntax.because(cause))
    }
}

impl From<Question> for Command {
    fn from(question: Question) -> Self {
        Self::Ask(question.into())
    }
}

/// What a [`Question`] asks.
///
/// ```
/// use slide::protocol::{Command, Question, Topic};
///
/// let question = Question::new(Topic::SolveAll { limit: 3 });
/// assert_eq!(Command::parse("solve all limit=3")?, Some(question.into()));
/// # Ok::<(), slide::protocol::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// `solve`
    Solve,
    /// `solve show`
    SolveShow,
    /// `solve apply`
    SolveApply {
        /// Whether it also draws each board, as `solve show` does.
        show: bool,
    },
    /// `solve all`
    SolveAll {
        /// How many of the paths to list.
        limit: usize,
    },
    /// `hint`
    Hint,
    /// `hint all`
    HintAll,
    /// `review`, of a path from the board, or else of the game's moves.
    Review(Option<WrittenPath>),
}

impl Topic {
    /// How many paths `solve all` lists unless it is told.
    pub const DEFAULT_LIMIT: usize = 100;
    /// The most that it can be told to list.
    pub const MAX_LIMIT: usize = 100_000;
}
