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
use slide::{Direction, Engine, Metric, Move, Pos, Progress, Review, Search, Watcher};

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
}

/// What an action led to.
pub enum Update {
    /// Sent once for every action.
    State(Box<GameState>),
    Hint(Hint),
    /// The time since the win before, and the game as it was won.
    Won(Duration, Box<GameState>),
    /// About the game that was just won.
    Reviewed(Box<Review>),
    Progress(Progress),
    Refused(CommandError),
}

#[derive(Clone, Copy)]
pub struct Hint {
    pub cell: Pos,
    pub push: Move,
    /// What is left, in the game's metric.
    pub length: usize,
    pub optimal: bool,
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
        })
    }

    pub fn act(&mut self, action: Action, watcher: &dyn Watcher, mut send: impl FnMut(Update)) {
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
            Action::PlayBestMove => self.hint(watcher).and_then(|hint| {
                let Some(hint) = hint else { return Ok(None) };
                send(Update::Hint(hint));
                self.push(hint.cell)
            }),
        };
        let update = outcome.unwrap_or_else(|error| Some(Update::Refused(error)));
        let won = matches!(update, Some(Update::Won(..)));
        update.into_iter().for_each(&mut send);
        send(Update::State(self.state().into()));
        if won && let Ok(Reply::Reviewed { review, .. }) = self.ask(Topic::Review(None), watcher) {
            send(Update::Reviewed(review));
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
        let question = Question::new(topic).with_search(search);
        self.engine.execute_watched(question.into(), watcher)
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
                ..
            } if !watcher.is_cancelled() => {
                self.current.is_ranked = false;
                Some(Hint {
                    cell,
                    push,
                    length: wording::length(self.current.metric, steps, moves),
                    optimal,
                })
            }
            _ => None,
        })
    }
}

/// The thread that a [`Controller`] runs on.
pub struct Worker {
    actions: Sender<(u64, Action)>,
    /// Counts actions and cancellations. A search is cancelled by any that comes after its own.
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
        let number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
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
