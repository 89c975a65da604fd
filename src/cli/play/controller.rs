//! Turns the player's actions into the engine's commands, on a thread of its own.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::anyhow;
use slide::protocol::{
    Command, CommandError, Deal, GameSetup, Question, Reply, TileRef, Topic, WrittenMove,
};
use slide::solver::{Method, Stage};
use slide::{Direction, Engine, Metric, Move, Pos, Progress, Review, Search, Tile, Watcher};

use super::storage::GameState;
use crate::cli::wording;

/// How many presses of Start or Reset in a row can be undone.
const MAX_REPLACED: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Click(Pos),
    /// Pushes a tile towards the blank, with all that are between.
    Push(Pos),
    Drag(Pos, Direction),
    Arrow(Direction),
    /// Deals another game like this one.
    Start,
    /// Deals one from the menu.
    Deal(Box<Deal>),
    Resume(Box<GameState>),
    Reset,
    Undo,
    Redo,
    Hint,
    /// Finds a hint, and makes its move.
    PlayBestMove,
    /// The same, for a player who goes through the solution at their own pace.
    Step,
    /// Takes back one move, and never a whole game.
    StepBack,
    /// Goes by a method from now on, or by none.
    Learn(Option<Method>),
}

/// What an action led to.
pub enum Update {
    /// Sent once for every action.
    State(Box<GameState>),
    Hint(Hint),
    /// The hint whose move is about to be made for a step.
    Stepped(Hint),
    /// The time since the win before, and the game as it was won.
    Won(Duration, Box<GameState>),
    /// About the game that was just won, with its stages if there is a method.
    Reviewed(Box<Review>, Vec<Stage>),
    Progress(Progress),
    Refused(CommandError),
}

pub struct Hint {
    pub cell: Pos,
    pub push: Move,
    /// What is left, in the game's metric.
    pub length: usize,
    pub optimal: bool,
    pub placing: Vec<Tile>,
}

type Outcome = Result<Option<Update>, CommandError>;

pub struct Controller {
    engine: Engine,
    /// The engine has this game's later moves, and the time since it was dealt or resumed.
    current: GameState,
    /// The games that were replaced since the last move, which Undo brings back.
    replaced: VecDeque<GameState>,
    /// A chosen seed fixes every deal. They can be rehearsed, so none is ranked.
    is_seeded: bool,
    /// The stages that hints and reviews go by.
    pub method: Option<Method>,
}

impl Controller {
    pub fn new(
        mut engine: Engine,
        first: GameState,
        is_seeded: bool,
    ) -> Result<Self, CommandError> {
        engine.execute(GameSetup::from(&first.game).into())?;
        Ok(Self {
            engine,
            current: first,
            replaced: VecDeque::new(),
            is_seeded,
            method: None,
        })
    }

    pub fn act(&mut self, action: Action, watcher: &dyn Watcher, mut send: impl FnMut(Update)) {
        let wants_review = matches!(action, Action::Learn(_)) && self.state().is_won();
        let outcome = match action {
            // Where a push counts as one, it must be as easy to make as a step.
            Action::Click(cell) if self.current.metric == Metric::Moves => self.push(cell),
            Action::Click(cell) => self.slide(Command::Click(TileRef::Cell(cell))),
            Action::Push(cell) => self.push(cell),
            Action::Drag(cell, dir) => {
                let tile = TileRef::Cell(cell);
                self.slide(Command::Move(WrittenMove::Tile(tile, Some(dir))))
            }
            Action::Arrow(dir) => self.slide(Command::Move(WrittenMove::Direction(dir))),
            Action::Start => self.deal(Deal::new().with_depth(self.current.depth)),
            Action::Deal(deal) => self.deal(*deal),
            Action::Resume(state) => {
                self.replaced.clear();
                self.restore(*state)
            }
            Action::Reset => self.replace(Command::Reset),
            Action::Undo => match self.replaced.pop_back() {
                Some(state) => self.restore(state),
                None => self.engine.execute(Command::Undo(1)).map(|_| None),
            },
            Action::Redo => (self.engine.execute(Command::Redo(1))).map(|it| self.moved(&it)),
            Action::Hint => self.hint(watcher).map(|hint| hint.map(Update::Hint)),
            Action::PlayBestMove => self.follow_hint(watcher, |hint| send(Update::Hint(hint))),
            Action::Step => self.follow_hint(watcher, |hint| send(Update::Stepped(hint))),
            Action::StepBack => self.engine.execute(Command::Undo(1)).map(|_| None),
            Action::Learn(method) => {
                self.method = method;
                Ok(None)
            }
        };
        let update = outcome.unwrap_or_else(|error| Some(Update::Refused(error)));
        let won = matches!(update, Some(Update::Won(..)));
        update.into_iter().for_each(&mut send);
        send(Update::State(self.state().into()));
        if (won || wants_review)
            && let Ok(Reply::Reviewed { review, stages, .. }) =
                self.ask(Topic::Review(None), watcher)
        {
            send(Update::Reviewed(review, stages));
        }
    }

    fn state(&mut self) -> GameState {
        let mut state = self.current.clone();
        state.game.clone_from(self.engine.game());
        if let Ok(Reply::Time { game, .. }) = self.engine.execute(Command::Time) {
            state.elapsed += game;
        }
        state
    }

    /// Continues a game, whose clock runs on from where it stood.
    fn restore(&mut self, state: GameState) -> Outcome {
        self.engine.execute(GameSetup::from(&state.game).into())?;
        self.current = state;
        Ok(None)
    }

    fn push(&mut self, cell: Pos) -> Outcome {
        self.slide(Command::Move(WrittenMove::Tile(TileRef::Cell(cell), None)))
    }

    /// A tile that cannot slide stays where it is, with no message.
    fn slide(&mut self, command: Command) -> Outcome {
        let reply = self.engine.execute(command);
        Ok(reply.ok().and_then(|reply| self.moved(&reply)))
    }

    fn moved(&mut self, reply: &Reply) -> Option<Update> {
        if let Reply::Moved { moved: 1.., .. } = reply {
            self.replaced.clear();
        }
        let (since_last_win, state) = (reply.won_after()?, self.state());
        self.current.is_ranked = false;
        // A resumed game may be older than this run.
        Some(Update::Won(since_last_win.max(state.elapsed), state.into()))
    }

    fn deal(&mut self, deal: Deal) -> Outcome {
        let depth = deal.depth;
        self.replace(Command::New(deal))?;
        self.current.depth = depth;
        self.current.is_ranked = depth.is_none() && !self.is_seeded;
        Ok(None)
    }

    /// Begins an unranked game with the same settings.
    fn replace(&mut self, command: Command) -> Outcome {
        let old = self.state();
        self.engine.execute(command)?;
        self.current = GameState {
            depth: old.depth,
            picture: old.picture.clone(),
            metric: old.metric,
            ..GameState::new(self.engine.game().clone())
        };
        if self.replaced.len() == MAX_REPLACED {
            // The first is the one that was played, so a later one gives way.
            self.replaced.remove(1);
        }
        self.replaced.push_back(old);
        Ok(None)
    }

    fn ask(&mut self, topic: Topic, watcher: &dyn Watcher) -> Result<Reply, CommandError> {
        let search = Search::new().with_metric(self.current.metric);
        let question = Question::new(topic)
            .with_search(search)
            .with_method(self.method);
        self.engine.execute_watched(question.into(), watcher)
    }

    /// Finds a hint, tells it, and makes its move.
    fn follow_hint(&mut self, watcher: &dyn Watcher, tell: impl FnOnce(Hint)) -> Outcome {
        let Some(hint) = self.hint(watcher)? else {
            return Ok(None);
        };
        let cell = hint.cell;
        tell(hint);
        self.push(cell)
    }

    /// `None` if it was cancelled.
    fn hint(&mut self, watcher: &dyn Watcher) -> Result<Option<Hint>, CommandError> {
        Ok(match self.ask(Topic::Hint, watcher)? {
            Reply::Hint {
                cell,
                push,
                steps,
                moves,
                optimal,
                placing,
                ..
            } if !watcher.is_cancelled() => {
                self.current.is_ranked = false;
                Some(Hint {
                    cell,
                    push,
                    length: wording::length(self.current.metric, steps, moves),
                    optimal,
                    placing,
                })
            }
            _ => None,
        })
    }
}

/// The thread that a [`Controller`] runs on.
pub struct Worker {
    actions: Sender<(u64, Action)>,
    /// Counts cancellations, and the actions that cancel. A search is cancelled by any that comes after its own.
    latest: Arc<AtomicU64>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// `send` gets every update, and an error if the thread panics.
    pub fn start(
        mut controller: Controller,
        send: impl Fn(anyhow::Result<Update>) + Send + Sync + 'static,
    ) -> Self {
        let (actions, queue) = mpsc::channel();
        let latest = Arc::<AtomicU64>::default();
        let shared = Arc::clone(&latest);
        let thread = thread::spawn(move || {
            let work = AssertUnwindSafe(|| {
                let send = |update| send(Ok(update));
                for (number, action) in queue {
                    let watcher = ActionWatcher {
                        number,
                        latest: &shared,
                        send: &send,
                    };
                    controller.act(action, &watcher, send);
                }
            });
            if panic::catch_unwind(work).is_err() {
                send(Err(anyhow!("the engine failed")));
            }
        });
        Self {
            actions,
            latest,
            thread,
        }
    }

    pub fn send(&self, action: Action) {
        // Steps wait for each other, so that none is lost when their keys are pressed quickly.
        let cancels = u64::from(!matches!(action, Action::Step | Action::StepBack));
        let number = self.latest.fetch_add(cancels, Ordering::Relaxed) + cancels;
        // If the thread is gone, its error is on the way.
        let _ = self.actions.send((number, action));
    }

    pub fn cancel(&self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }

    /// Cancels any search, and waits until the updates of every action have been sent.
    pub fn finish(self) {
        self.cancel();
        drop(self.actions);
        let _ = self.thread.join();
    }
}

struct ActionWatcher<'a> {
    number: u64,
    latest: &'a AtomicU64,
    send: &'a (dyn Fn(Update) + Sync),
}

impl Watcher for ActionWatcher<'_> {
    fn report(&self, progress: Progress) {
        (self.send)(Update::Progress(progress));
    }

    fn is_cancelled(&self) -> bool {
        self.latest.load(Ordering::Relaxed) != self.number
    }
}
