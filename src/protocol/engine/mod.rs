//! The owner of the game: it carries out commands.

mod aim;
mod guide;
mod stopwatch;

use std::fmt;
use std::time::{Duration, Instant};

use self::guide::Guide;
use self::stopwatch::Stopwatch;
use super::{Code, Command, Deal, Failure, Letters, Reply};
use crate::notation::words::counted;
use crate::puzzle::{Board, Game, Goal, GoalSizeError, Move, Path, PlayError, Scrambler, Size};
use crate::solver::{Solver, Watcher};

/// The whole protocol without a process. It always holds a game.
///
/// ```
/// use slide::{Code, Engine, Goal, Size};
///
/// let mut engine = Engine::new(Size::default(), 42, Goal::Last)?;
/// engine.run("load 1 2 3/4 5 6/0 7 8")?;
/// assert_eq!(engine.run("move 1 1 left").unwrap_err().code, Code::IllegalMove);
/// engine.run("move 3 3 left")?;
/// assert!(engine.game().is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    game: Game,
    /// The goal of a `load` or a `new SIZE` that names none.
    default_goal: Goal,
    scrambler: Scrambler,
    solver: Solver,
    guide: Guide,
    stopwatch: Stopwatch,
}

impl Engine {
    /// An engine that starts as if by `new SIZE SEED`, with `goal` as its default goal.
    pub fn new(size: Size, seed: u64, goal: Goal) -> Result<Self, GoalSizeError> {
        let solved = goal.board(size)?;
        let mut scrambler = Scrambler::new(seed);
        let start = Instant::now();
        Ok(Self {
            game: Game::between(scrambler.deal(&solved), solved),
            default_goal: goal,
            scrambler,
            solver: Solver::new(),
            guide: Guide::default(),
            stopwatch: Stopwatch::new(move || start.elapsed()),
        })
    }

    /// Searches with this solver, in place of one that keeps its tables in memory.
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Tells the time by `clock`, which gives the time since the program began.
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + 'static) -> Self {
        let stopwatch = Stopwatch::new(clock);
        Self { stopwatch, ..self }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Parses a line and carries it out. An empty line or a comment gets no reply.
    pub fn run(&mut self, line: &str) -> Result<Option<Reply>, Failure> {
        let command = Command::parse(line)?;
        command
            .map(|command| self.execute(command, &()))
            .transpose()
    }

    /// Carries out a command, or fails and changes nothing. `watcher` follows any search.
    pub fn execute(&mut self, command: Command, watcher: &dyn Watcher) -> Result<Reply, Failure> {
        let game = &self.game;
        Ok(match command {
            Command::New(deal) => self.deal(deal)?,
            Command::Shuffle { steps, seed } => self.shuffle(steps, seed),
            Command::Reset => self.begin_again(game.goal().clone()),
            Command::Restart => self.restart(),
            Command::Load(board, goal) => self.load(board, goal)?,
            Command::Move(target, direction) => {
                self.play(&[aim::push(game.board(), target, direction)?])?
            }
            Command::Click(target) => self.play(aim::click(game.board(), target)?.as_slice())?,
            Command::Apply(path, letters) => self.apply(&letters.translate(path), letters)?,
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
            },
            Command::Expect(expectations) => {
                expectations.check(game).map(|()| Reply::AsExpected)?
            }
            Command::Solve(search, letters) => {
                let solution = self
                    .solver
                    .solve(game.board(), game.goal(), search, watcher)?;
                Reply::solution(solution, letters, None)
            }
            Command::Hint => self.hint(watcher)?,
            Command::Time => self.stopwatch.read(),
            Command::Help(topic) => Reply::Help { topic },
            Command::Version => Reply::Version,
            Command::Quit => Reply::Goodbye,
        })
    }

    fn deal(&mut self, deal: Deal) -> Result<Reply, Failure> {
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
            Some(depth) => self.solver.deal(&mut scrambler, &goal, depth)?,
            None => scrambler.deal(&goal),
        };
        self.scrambler = scrambler;
        self.begin(board.clone(), goal);
        Ok(Reply::Dealt { seed, board })
    }

    fn shuffle(&mut self, steps: Option<usize>, seed: Option<u64>) -> Reply {
        if let Some(seed) = seed {
            self.scrambler = Scrambler::new(seed);
        }
        let board = self
            .scrambler
            .shuffle(self.game.board(), self.game.goal(), steps);
        self.begin_again(board)
    }

    fn load(&mut self, board: Board, goal: Option<Goal>) -> Result<Reply, Failure> {
        let goal = goal
            .as_ref()
            .unwrap_or(&self.default_goal)
            .board(board.size())?;
        self.begin(board.clone(), goal);
        let solvable = self.game.is_solvable();
        Ok(Reply::Loaded { solvable, board })
    }

    fn restart(&mut self) -> Reply {
        let board = self.game.start().clone();
        self.game = Game::between(board.clone(), self.game.goal().clone());
        self.guide = Guide::default();
        Reply::Started { board }
    }

    /// Begins a game with the same goal.
    fn begin_again(&mut self, board: Board) -> Reply {
        self.begin(board.clone(), self.game.goal().clone());
        Reply::Started { board }
    }

    fn begin(&mut self, board: Board, goal: Board) {
        self.game = Game::between(board, goal);
        self.guide = Guide::default();
        self.stopwatch.begin_game();
    }

    fn apply(&mut self, path: &Path, letters: Letters) -> Result<Reply, Failure> {
        self.play(path.moves()).map_err(|mut failure| {
            if self.game.check(path.opposite().moves()).is_ok() {
                failure.message += match letters {
                    Letters::Tiles => "; the path fits as the blank's motion (add: by=blank)",
                    Letters::Blank => "; the path fits as the tiles' motion (leave out by=blank)",
                };
            }
            failure
        })
    }

    fn play(&mut self, moves: &[Move]) -> Result<Reply, Failure> {
        let was_solved = self.game.is_solved();
        let moved = self.game.play(moves).map_err(|error| match error {
            PlayError::Illegal { .. } => Code::IllegalMove.because(error),
            PlayError::TooLong => Code::Limit.because(format_args!("{error}; begin another")),
        })?;
        self.guide.follow(moves.iter().copied());
        Ok(self.moved(moved, was_solved))
    }

    fn undo(&mut self, count: usize) -> Result<Reply, Failure> {
        let was_solved = self.game.is_solved();
        let Some(moved) = self.game.undo(count) else {
            return Err(too_few(self.game.moves().len(), "undo"));
        };
        let undone = self.game.undone()[..count].iter().rev();
        self.guide.follow(undone.map(|mv| mv.opposite()));
        Ok(self.moved(moved, was_solved))
    }

    fn redo(&mut self, count: usize) -> Result<Reply, Failure> {
        let (was_solved, made) = (self.game.is_solved(), self.game.moves().len());
        let Some(moved) = self.game.redo(count) else {
            return Err(too_few(self.game.undone().len(), "redo"));
        };
        self.guide.follow(self.game.moves()[made..].iter().copied());
        Ok(self.moved(moved, was_solved))
    }

    fn moved(&mut self, moved: usize, was_solved: bool) -> Reply {
        let solved = self.game.is_solved();
        Reply::Moved {
            moved,
            blank: self.game.board().blank(),
            moves: self.game.moves().len(),
            steps: self.game.steps(),
            solved,
            won_after: (solved && !was_solved).then(|| self.stopwatch.win()),
        }
    }

    fn hint(&mut self, watcher: &dyn Watcher) -> Result<Reply, Failure> {
        let game = &self.game;
        if game.is_solved() {
            return Err(Code::NothingToDo.because("the board is solved already (try: new)"));
        }
        Ok(self.guide.hint(game, &self.solver, watcher)?)
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}

fn too_few(available: usize, verb: &str) -> Failure {
    Code::NothingToDo.because(match available {
        0 => format!("there is no move to {verb}"),
        _ => format!(
            "only {} to {verb} (try: {verb} {available})",
            counted(available, "move")
        ),
    })
}
