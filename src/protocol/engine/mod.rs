//! The owner of the game: it carries out commands.

mod answers;
mod ask;
mod findings;
mod resolve;
mod way_back;

use std::fmt;
use std::time::Duration;

use self::findings::Findings;
use self::way_back::WayBack;
use super::command::{Command, Deal, Question, Topic};
use super::error::{Code, CommandError};
use super::parse;
use super::reply::Reply;
use crate::notation::message::counted;
use crate::notation::path::Pushes;
use crate::notation::{LineTooLong, PathStyle, WrittenPath};
use crate::puzzle::{Board, Game, Goal, GoalSizeError, Move, Scrambler, Size};
use crate::solver::{Solver, Watcher};

/// The whole protocol without a process. It always holds a game.
///
/// ```
/// use slide::protocol::Code;
/// use slide::Engine;
///
/// let mut engine = Engine::default();
/// engine.run("load 1 2 3/4 5 6/0 7 8")?;
/// assert_eq!(engine.run("move 1 1 left").unwrap_err().code, Code::IllegalMove);
///
/// let reply = engine.run("move 3 3 left")?;
/// assert_eq!(reply.to_string(), "ok moved=2 blank=3,3 moves=1 steps=2 solved=true");
/// assert!(engine.game().is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    game: Game,
    /// The goal of a `load` or a `new SIZE` that names none.
    default_goal: Goal,
    scrambler: Scrambler,
    solver: Solver,
    findings: Findings,
    stopwatch: Stopwatch,
    latest: Latest,
    /// Whether the replies to moves tell the board.
    tells_boards: bool,
}

/// The latest reply that was not to an `expect`.
enum Latest {
    Error,
    /// To a `move` of so many steps. The game tells the rest, which spares each move a copy.
    Moved(usize),
    Other(Box<Reply>),
}

impl Engine {
    /// An engine that starts as if by `new SIZE SEED`, with `goal` as its default goal.
    pub fn new(size: Size, seed: u64, goal: Goal) -> Result<Self, GoalSizeError> {
        let solved = goal.board(size)?;
        let mut scrambler = Scrambler::new(seed);
        let system_time = || ().now().unwrap_or_default();
        let start = system_time();
        Ok(Self {
            game: Game::between(scrambler.deal(&solved), solved),
            default_goal: goal,
            scrambler,
            solver: Solver::new(),
            findings: Findings::default(),
            stopwatch: Stopwatch::new(move || system_time() - start),
            latest: Latest::Error,
            tells_boards: false,
        })
    }

    /// Searches with this solver, in place of one that keeps its tables in memory.
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Tells the time by `clock`, which gives the time since the program began. Without one, time
    /// stands still on bare WebAssembly.
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + 'static) -> Self {
        let stopwatch = Stopwatch::new(clock);
        Self { stopwatch, ..self }
    }

    /// Adds the board to each [`Reply::Moved`], or does not.
    pub fn with_boards(self, tells_boards: bool) -> Self {
        Self {
            tells_boards,
            ..self
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Parses a line and carries it out. The reply prints as the `slide` command writes it.
    ///
    /// ```
    /// use slide::protocol::Reply;
    /// use slide::Engine;
    ///
    /// let mut engine = Engine::default();
    /// println!("{}", engine.run("new 3 42")?);
    /// assert!(matches!(engine.run("hint")?, Reply::Hint { optimal: true, .. }));
    /// assert_eq!(engine.run("# a comment")?, Reply::Empty);
    /// # Ok::<(), slide::protocol::CommandError>(())
    /// ```
    pub fn run(&mut self, line: &str) -> Result<Reply, CommandError> {
        match self.parse(Ok(line.as_bytes()))? {
            Some(command) => self.execute(command),
            None => Ok(Reply::Empty),
        }
    }

    /// As [`Command::parse`], for a line of a [`LineReader`](crate::protocol::LineReader). A line that is
    /// refused becomes the latest reply, so that `expect reply` does not pass on the one before.
    #[inline(always)]
    pub fn parse(
        &mut self,
        line: Result<&[u8], LineTooLong>,
    ) -> Result<Option<Command>, CommandError> {
        if let Ok(line) = line
            && let Some(written) = parse::plain::written_move(line)
        {
            return Ok(Some(Command::Move(written)));
        }
        let parsed = line.map_err(CommandError::from).and_then(Command::parse);
        if parsed.is_err() && !line.is_ok_and(parse::is_expect) {
            self.latest = Latest::Error;
        }
        parsed
    }

    /// Carries out a command, or fails and changes nothing.
    ///
    /// ```
    /// use slide::protocol::{Command, WrittenMove};
    /// use slide::{Direction, Engine};
    ///
    /// let mut engine = Engine::default();
    /// engine.execute(Command::Reset)?;
    /// engine.execute(Command::Move(WrittenMove::Direction(Direction::Right)))?;
    /// assert_eq!(engine.game().path().to_string(), "R");
    /// # Ok::<(), slide::protocol::CommandError>(())
    /// ```
    #[inline(always)]
    pub fn execute(&mut self, command: Command) -> Result<Reply, CommandError> {
        self.execute_watched(command, &())
    }

    /// The same, with a watcher that follows any search and may cancel it.
    #[inline(always)]
    pub fn execute_watched(
        &mut self,
        command: Command,
        watcher: &dyn Watcher,
    ) -> Result<Reply, CommandError> {
        // A script is mostly moves, so they are spared the copies that the other commands need.
        let Command::Move(written) = command else {
            return self.execute_any(command, watcher);
        };
        self.latest = Latest::Error;
        let reply = self.push(resolve::one_move(self.game.board(), written)?)?;
        if let Reply::Moved { moved, .. } = reply {
            self.latest = Latest::Moved(moved);
        }
        Ok(reply)
    }

    fn execute_any(
        &mut self,
        command: Command,
        watcher: &dyn Watcher,
    ) -> Result<Reply, CommandError> {
        let is_expect = matches!(command, Command::Expect(_));
        let outcome = self.carry_out(command, watcher);
        self.latest = match &outcome {
            _ if is_expect => return outcome,
            Ok(reply) => Latest::Other(reply.clone().into()),
            Err(_) => Latest::Error,
        };
        outcome
    }

    fn carry_out(
        &mut self,
        command: Command,
        watcher: &dyn Watcher,
    ) -> Result<Reply, CommandError> {
        let game = &self.game;
        Ok(match command {
            Command::New(deal) => self.deal(deal, watcher)?,
            Command::Shuffle { steps, seed } => self.shuffle(steps, seed),
            Command::Reset => self.begin_again(game.goal().clone()),
            Command::Restart => self.restart(),
            Command::Load(setup) => self.restore(setup.into_game(&self.default_goal)?),
            Command::Move(written) => self.push(resolve::one_move(game.board(), written)?)?,
            Command::Click(tile) => self.play(resolve::click(game.board(), tile)?.as_slice())?,
            Command::Apply(path, style) => self.apply(&path, style)?,
            Command::Undo(count) => self.undo(count)?,
            Command::Redo(count) => self.redo(count)?,
            Command::Show => Reply::Picture {
                board: game.board().clone(),
            },
            Command::Solved => Reply::Solved {
                solved: game.is_solved(),
            },
            Command::State => Reply::state(game),
            Command::History => Reply::History {
                start: game.start().clone(),
                goal: game.goal().clone(),
                path: game.path(),
                redo: game.undone().iter().copied().collect(),
            },
            Command::Expect(expectations) => {
                match &self.latest {
                    Latest::Error => expectations.check(game, None),
                    Latest::Moved(steps) => {
                        expectations.check(game, Some(&self.moved(*steps, None)))
                    }
                    Latest::Other(reply) => expectations.check(game, Some(reply)),
                }?;
                Reply::AsExpected
            }
            Command::Try(tried) => Reply::Tried {
                outcome: tried.and_then(|it| self.carry_out(it, watcher)).into(),
            },
            Command::Ask(question) => self.ask(&question, watcher)?,
            Command::Stop => Reply::Stopped,
            Command::Time => self.stopwatch.read(),
            Command::Help(topic) => Reply::Help { topic },
            Command::Version => Reply::Version,
            Command::Quit => Reply::Goodbye,
        })
    }

    fn ask(&mut self, question: &Question, watcher: &dyn Watcher) -> Result<Reply, CommandError> {
        let reply = question.answer_in(&self.game, &mut self.findings, &self.solver, watcher)?;
        match (&question.topic, &reply) {
            (Topic::SolveApply { .. }, Reply::Solution { path, .. }) => Ok(Reply::Applied {
                won_after: self
                    .play(question.style.turn(path.clone()).moves())?
                    .won_after(),
                blank: self.game.board().blank(),
                solution: reply.into(),
            }),
            _ => Ok(reply),
        }
    }
}

/// The commands that begin a game.
impl Engine {
    fn deal(&mut self, deal: Deal, watcher: &dyn Watcher) -> Result<Reply, CommandError> {
        let current = self.game.goal();
        let goal = match (deal.size, &deal.goal) {
            (Some(size), goal) => goal.as_ref().unwrap_or(&self.default_goal).board(size)?,
            (None, Some(goal)) => goal.board(goal.size().unwrap_or(current.size()))?,
            (None, None) => current.clone(),
        };
        // The generator is replaced only once nothing can fail.
        let seed = (deal.seed).unwrap_or_else(|| self.scrambler.clone().next_seed());
        let mut scrambler = Scrambler::new(seed);
        let board = match deal.depth {
            Some(depth) => self.solver.deal(&mut scrambler, &goal, depth, watcher)?,
            None => Some(scrambler.deal(&goal)),
        };
        let stopped = || Code::Stopped.because("stopped before a board was found; the game stays");
        let board = board.ok_or_else(stopped)?;
        self.scrambler = scrambler;
        self.begin(Game::between(board.clone(), goal));
        Ok(Reply::Dealt { seed, board })
    }

    fn shuffle(&mut self, steps: Option<usize>, seed: Option<u64>) -> Reply {
        if let Some(seed) = seed {
            self.scrambler = Scrambler::new(seed);
        }
        let (board, goal) = (self.game.board(), self.game.goal());
        let mut route = self.findings.way_back.at_present(&self.game).cloned();
        let board = self.scrambler.shuffle_telling(board, goal, steps, |step| {
            way_back::extend(&mut route, step)
        });
        let reply = self.begin_again(board);
        self.findings.way_back = WayBack::new(route);
        reply
    }

    fn restore(&mut self, game: Game) -> Reply {
        let (solvable, board) = (game.is_solvable(), game.board().clone());
        self.begin(game);
        Reply::Loaded { solvable, board }
    }

    /// It is still the same game, so its clock and its search results stay.
    fn restart(&mut self) -> Reply {
        self.findings.way_back.restart();
        for mv in self.game.moves().iter().rev() {
            self.findings.follow(mv.opposite());
        }
        let board = self.game.start().clone();
        self.game = Game::between(board.clone(), self.game.goal().clone());
        Reply::Started { board }
    }

    /// Begins a game with the same goal.
    fn begin_again(&mut self, board: Board) -> Reply {
        self.begin(Game::between(board.clone(), self.game.goal().clone()));
        Reply::Started { board }
    }

    fn begin(&mut self, game: Game) {
        self.game = game;
        self.findings = Findings::default();
        self.stopwatch.begin_game();
    }
}

/// The commands that slide tiles.
impl Engine {
    fn apply(&mut self, written: &WrittenPath, style: PathStyle) -> Result<Reply, CommandError> {
        let Pushes::Moves(path, None) = &written.0 else {
            let resolved = resolve::path(self.game.board(), written, usize::MAX);
            return resolved
                .error
                .map_or_else(|| self.play(resolved.path.moves()), Err);
        };
        self.play(path.moves()).map_err(|mut error| {
            if self.game.check(path.opposite().moves()).is_ok() {
                error.message += match style {
                    PathStyle::Tiles => "; the path fits as the blank's motion (add: by=blank)",
                    PathStyle::Blank => "; the path fits as the tiles' motion (leave out by=blank)",
                    _ => "",
                };
            }
            error
        })
    }

    fn play(&mut self, moves: &[Move]) -> Result<Reply, CommandError> {
        let can_win = !self.game.is_solved();
        let moved = self.game.play(moves)?;
        moves.iter().for_each(|&mv| self.findings.follow(mv));
        Ok(self.arrive(moved, can_win))
    }

    /// The same for one move that is known to be legal.
    #[inline(always)]
    fn push(&mut self, mv: Move) -> Result<Reply, CommandError> {
        let can_win = !self.game.is_solved();
        let moved = self.game.push(mv)?;
        self.findings.follow(mv);
        Ok(self.arrive(moved, can_win))
    }

    fn undo(&mut self, count: usize) -> Result<Reply, CommandError> {
        let was_solved = self.game.is_solved();
        let Some(moved) = self.game.undo(count) else {
            return Err(too_few(self.game.moves().len(), "undo"));
        };
        for mv in self.game.undone()[..count].iter().rev() {
            self.findings.follow(mv.opposite());
        }
        // Going back to a start that was solved is no win.
        let can_win = !was_solved && self.game.is_solved() && self.game.start() != self.game.goal();
        Ok(self.arrive(moved, can_win))
    }

    fn redo(&mut self, count: usize) -> Result<Reply, CommandError> {
        let (can_win, made) = (!self.game.is_solved(), self.game.moves().len());
        let Some(moved) = self.game.redo(count) else {
            return Err(too_few(self.game.undone().len(), "redo"));
        };
        for &mv in &self.game.moves()[made..] {
            self.findings.follow(mv);
        }
        Ok(self.arrive(moved, can_win))
    }

    #[inline(always)]
    fn arrive(&mut self, moved: usize, can_win: bool) -> Reply {
        let won_after = (can_win && self.game.is_solved()).then(|| self.stopwatch.win());
        self.moved(moved, won_after)
    }

    #[inline(always)]
    fn moved(&self, moved: usize, won_after: Option<Duration>) -> Reply {
        Reply::Moved {
            moved,
            blank: self.game.board().blank(),
            moves: self.game.moves().len(),
            steps: self.game.steps(),
            solved: self.game.is_solved(),
            won_after,
            board: self.tells_boards.then(|| self.game.board().clone().into()),
        }
    }
}

fn too_few(available: usize, verb: &str) -> CommandError {
    Code::NothingToDo.because(match available {
        0 => format!("there is no move to {verb}"),
        _ => format!(
            "only {} to {verb} (try: {verb} {available})",
            counted(available, "move")
        ),
    })
}

/// An engine that starts as if by `new 4 0`.
impl Default for Engine {
    fn default() -> Self {
        Self::new(Size::default(), 0, Goal::Last).expect("a named goal fits every size")
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}

/// When the game began, and when a board was last solved.
struct Stopwatch {
    /// The time since the program began.
    clock: Box<dyn Fn() -> Duration + Send>,
    game_began: Duration,
    last_solve: Duration,
}

impl Stopwatch {
    fn new(clock: impl Fn() -> Duration + Send + 'static) -> Self {
        Self {
            clock: Box::new(clock),
            game_began: Duration::ZERO,
            last_solve: Duration::ZERO,
        }
    }

    fn begin_game(&mut self) {
        self.game_began = (self.clock)();
    }

    /// Notes a solve, and returns the time since the one before.
    fn win(&mut self) -> Duration {
        let now = (self.clock)();
        now.saturating_sub(std::mem::replace(&mut self.last_solve, now))
    }

    fn read(&self) -> Reply {
        let now = (self.clock)();
        Reply::Time {
            game: now.saturating_sub(self.game_began),
            since_solve: now.saturating_sub(self.last_solve),
        }
    }
}
