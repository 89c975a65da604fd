//! What each button and gesture asks of the engine.

use std::collections::VecDeque;
use std::time::Duration;

use slide::{
    Board, Command, Deal, Direction, Engine, Failure, Game, Pos, Progress, Reply, Search, Solver,
    Target, Watcher,
};

/// How many presses of Start or Reset in a row can be undone.
const REMEMBERED_GAMES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Click(Pos),
    Drag(Pos, Direction),
    Arrow(Direction),
    Start,
    Reset,
    Undo,
    Hint,
    /// Makes the move that a hint names.
    FollowHint,
}

/// All that the screen shows of a game.
#[derive(Clone)]
pub struct Scene {
    pub board: Board,
    pub goal: Board,
    pub moves: usize,
    pub steps: usize,
    pub elapsed: Duration,
}

pub enum News {
    /// Ends the answer to every action.
    Scene(Scene),
    Hint {
        cell: Pos,
        dir: Direction,
        steps: usize,
        optimal: bool,
    },
    Won(Duration),
    /// The game that was just won cannot be done in fewer steps.
    Shortest(usize),
    Progress(Progress),
    Refused(Failure),
}

pub struct Table {
    engine: Engine,
    solver: Solver,
    /// What Start deals.
    deal: Deal,
    /// Each game, with its age, that Start or Reset replaced since the last move.
    replaced: VecDeque<(Game, Duration)>,
    /// The age that a game had before it was brought back.
    head_start: Duration,
}

impl Table {
    pub fn new(engine: Engine, solver: Solver, deal: Deal) -> Self {
        Self {
            engine,
            solver,
            deal,
            replaced: VecDeque::new(),
            head_start: Duration::ZERO,
        }
    }

    pub fn scene(&mut self) -> Scene {
        let elapsed = self.age();
        let game = self.engine.game();
        Scene {
            board: game.board().clone(),
            goal: game.goal().clone(),
            moves: game.moves().len(),
            steps: game.steps(),
            elapsed,
        }
    }

    pub fn act(&mut self, action: Action, watcher: &dyn Watcher, mut tell: impl FnMut(News)) {
        let outcome = match action {
            Action::Click(cell) => Ok(self.slide(Command::Click(Target::Cell(cell)))),
            Action::Drag(cell, dir) => Ok(self.slide(Command::Move(Some(Target::Cell(cell)), dir))),
            Action::Arrow(dir) => Ok(self.slide(Command::Move(None, dir))),
            Action::Start => self.replace(Command::New(self.deal.clone())).map(|()| None),
            Action::Reset => self.replace(Command::Reset).map(|()| None),
            Action::Undo => self.undo().map(|()| None),
            Action::Hint => self.hint(watcher),
            Action::FollowHint => self.hint(watcher).map(|hint| match hint {
                Some(hint @ News::Hint { dir, .. }) => {
                    tell(hint);
                    self.slide(Command::Move(None, dir))
                }
                _ => None,
            }),
        };
        let news = outcome.unwrap_or_else(|failure| Some(News::Refused(failure)));
        let won = matches!(news, Some(News::Won(_)));
        news.into_iter().for_each(&mut tell);
        tell(News::Scene(self.scene()));
        if won && let Some(shortest) = self.shortest(watcher) {
            tell(News::Shortest(shortest));
        }
    }

    /// A tile that cannot slide stays where it is, with no message.
    fn slide(&mut self, command: Command) -> Option<News> {
        let Ok(Reply::Moved {
            moved: 1..,
            won_after,
            ..
        }) = self.engine.execute(command, &())
        else {
            return None;
        };
        self.replaced.clear();
        won_after.map(News::Won)
    }

    fn replace(&mut self, command: Command) -> Result<(), Failure> {
        let old = (self.engine.game().clone(), self.age());
        self.engine.execute(command, &())?;
        if self.replaced.len() == REMEMBERED_GAMES {
            // The first is the one that was played, so a later one gives way.
            self.replaced.remove(1);
        }
        self.replaced.push_back(old);
        self.head_start = Duration::ZERO;
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let command = match self.replaced.pop_back() {
            Some((game, age)) => {
                self.head_start = age;
                Command::Restore(game.into())
            }
            None => Command::Undo(1),
        };
        self.engine.execute(command, &()).map(drop)
    }

    fn hint(&mut self, watcher: &dyn Watcher) -> Result<Option<News>, Failure> {
        Ok(match self.engine.execute(Command::Hint, watcher)? {
            Reply::Hint {
                cell,
                dir,
                steps,
                optimal,
                ..
            } if !watcher.is_cancelled() => Some(News::Hint {
                cell,
                dir,
                steps,
                optimal,
            }),
            _ => None,
        })
    }

    fn shortest(&self, watcher: &dyn Watcher) -> Option<usize> {
        let game = self.engine.game();
        let solved = self
            .solver
            .solve(game.start(), game.goal(), Search::default(), watcher);
        let mut solution = solved.ok()?;
        if game.steps() < solution.path.steps() {
            solution.path = game.path();
        }
        solution.is_optimal().then_some(solution.bound)
    }

    fn age(&mut self) -> Duration {
        match self.engine.execute(Command::Time, &()) {
            Ok(Reply::Time { game, .. }) => self.head_start + game,
            _ => self.head_start,
        }
    }
}
