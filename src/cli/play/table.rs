//! What each button and gesture asks of the engine.

use std::collections::VecDeque;
use std::time::Duration;

use slide::{
    Command, Deal, Direction, Engine, Failure, Game, Metric, Move, Pos, Progress, Question, Reply,
    Review, Target, Topic, Watcher,
};

use crate::cli::wording;

/// How many presses of Start or Reset in a row can be undone.
const REMEMBERED_GAMES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Click(Pos),
    Drag(Pos, Direction),
    Arrow(Direction),
    /// Deals another game like this one.
    Start,
    /// Deals one from the menu.
    Deal(Box<Deal>),
    /// Goes on with a saved game.
    Resume(Box<Scene>),
    Reset,
    Undo,
    Redo,
    Hint,
    /// Makes the move that a hint names.
    FollowHint,
}

/// A game at some moment: all that the screen shows, and that brings it back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub game: Game,
    pub elapsed: Duration,
    /// Whether a win would count for the records: it is a first win, from a fully mixed board and
    /// with no hint.
    pub is_ranked: bool,
    /// How far from the goal Start deals, unless it mixes fully.
    pub depth: Option<usize>,
}

pub enum News {
    /// Ends the answer to every action.
    Scene(Box<Scene>),
    Hint {
        cell: Pos,
        push: Move,
        /// What is left, in the table's metric.
        length: usize,
        optimal: bool,
    },
    /// The time since the win before, and the game as it was won.
    Won(Duration, Box<Scene>),
    /// About the game that was just won.
    Reviewed(Box<Review>),
    Progress(Progress),
    Refused(Failure),
}

pub struct Table {
    engine: Engine,
    /// What searches count.
    metric: Metric,
    is_ranked: bool,
    depth: Option<usize>,
    /// Each game that was replaced since the last move.
    replaced: VecDeque<Scene>,
    /// The age that a game had before it was brought back.
    head_start: Duration,
}

impl Table {
    /// The engine's game is the first, and `depth` is for Start.
    pub fn new(engine: Engine, metric: Metric, is_ranked: bool, depth: Option<usize>) -> Self {
        Self {
            engine,
            metric,
            is_ranked,
            depth,
            replaced: VecDeque::new(),
            head_start: Duration::ZERO,
        }
    }

    pub fn scene(&mut self) -> Scene {
        let age = match self.engine.execute(Command::Time, &()) {
            Ok(Reply::Time { game, .. }) => game,
            _ => Duration::ZERO,
        };
        Scene {
            game: self.engine.game().clone(),
            elapsed: self.head_start + age,
            is_ranked: self.is_ranked,
            depth: self.depth,
        }
    }

    pub fn act(&mut self, action: Action, watcher: &dyn Watcher, mut tell: impl FnMut(News)) {
        let outcome = match action {
            // Where a push counts one, it must be as easy to make as a step.
            Action::Click(cell) if self.metric == Metric::Moves => {
                Ok(self.slide(Command::Push(Target::Cell(cell))))
            }
            Action::Click(cell) => Ok(self.slide(Command::Click(Target::Cell(cell)))),
            Action::Drag(cell, dir) => Ok(self.slide(Command::Move(Some(Target::Cell(cell)), dir))),
            Action::Arrow(dir) => Ok(self.slide(Command::Move(None, dir))),
            Action::Start => {
                let mut deal = Deal::default();
                deal.depth = self.depth;
                self.deal(deal)
            }
            Action::Deal(deal) => self.deal(*deal),
            Action::Resume(scene) => self.restore(*scene),
            Action::Reset => self.replace(Command::Reset, false),
            Action::Undo => match self.replaced.pop_back() {
                Some(scene) => self.restore(scene),
                None => self.engine.execute(Command::Undo(1), &()).map(|_| None),
            },
            Action::Redo => self
                .engine
                .execute(Command::Redo(1), &())
                .map(|reply| self.moved(&reply)),
            Action::Hint => self.hint(watcher),
            Action::FollowHint => self.hint(watcher).map(|hint| match hint {
                Some(hint @ News::Hint { cell, .. }) => {
                    tell(hint);
                    self.slide(Command::Push(Target::Cell(cell)))
                }
                _ => None,
            }),
        };
        let news = outcome.unwrap_or_else(|failure| Some(News::Refused(failure)));
        let won = matches!(news, Some(News::Won(..)));
        news.into_iter().for_each(&mut tell);
        tell(News::Scene(self.scene().into()));
        if won && let Ok(Reply::Reviewed { review, .. }) = self.ask(Topic::Review(None), watcher) {
            tell(News::Reviewed(review));
        }
    }

    /// Goes on with a game, whose clock runs on from where it stood.
    pub fn restore(&mut self, scene: Scene) -> Result<Option<News>, Failure> {
        self.engine
            .execute(Command::Restore(scene.game.into()), &())?;
        (self.head_start, self.is_ranked, self.depth) =
            (scene.elapsed, scene.is_ranked, scene.depth);
        Ok(None)
    }

    /// A tile that cannot slide stays where it is, with no message.
    fn slide(&mut self, command: Command) -> Option<News> {
        let reply = self.engine.execute(command, &()).ok()?;
        self.moved(&reply)
    }

    fn moved(&mut self, reply: &Reply) -> Option<News> {
        if let Reply::Moved { moved: 1.., .. } = reply {
            self.replaced.clear();
        }
        let won = News::Won(reply.won_after()?, self.scene().into());
        self.is_ranked = false;
        Some(won)
    }

    fn deal(&mut self, deal: Deal) -> Result<Option<News>, Failure> {
        let depth = deal.depth;
        self.replace(Command::New(deal), depth.is_none())?;
        self.depth = depth;
        Ok(None)
    }

    fn replace(&mut self, command: Command, is_ranked: bool) -> Result<Option<News>, Failure> {
        let old = self.scene();
        self.engine.execute(command, &())?;
        if self.replaced.len() == REMEMBERED_GAMES {
            // The first is the one that was played, so a later one gives way.
            self.replaced.remove(1);
        }
        self.replaced.push_back(old);
        (self.head_start, self.is_ranked) = (Duration::ZERO, is_ranked);
        Ok(None)
    }

    fn ask(&mut self, topic: Topic, watcher: &dyn Watcher) -> Result<Reply, Failure> {
        let mut question = Question::new(topic);
        question.search.metric = self.metric;
        self.engine.execute(Command::Ask(question.into()), watcher)
    }

    fn hint(&mut self, watcher: &dyn Watcher) -> Result<Option<News>, Failure> {
        Ok(match self.ask(Topic::Hint, watcher)? {
            Reply::Hint {
                cell,
                push,
                steps,
                moves,
                optimal,
                ..
            } if !watcher.is_cancelled() => {
                self.is_ranked = false;
                Some(News::Hint {
                    cell,
                    push,
                    length: wording::length(self.metric, steps, moves),
                    optimal,
                })
            }
            _ => None,
        })
    }
}
