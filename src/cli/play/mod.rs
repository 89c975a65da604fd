//! `slide play`: the full-screen game.
//!
//! Keys and clicks become [`controller::Action`]s. A [`Controller`] on another thread carries them out
//! and sends back [`Update`]s for the [`App`], so the screen never waits for a search.

mod app;
mod boxes;
mod controller;
mod dialog;
mod input;
mod layout;
mod palette;
mod picture;
mod screen;
mod storage;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use ratatui::crossterm::event::{self, Event};
#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use slide::{Engine, Metric, Size};

use self::app::App;
use self::controller::{Controller, Update, Worker};
use self::input::Request;
use self::palette::Palette;
use self::picture::Picture;
use self::screen::Screen;
use self::storage::{Folder, GameState, SavedGame};
use super::flags::{GameFlags, PlayFlags};
#[cfg(unix)]
use super::signals;
use super::{environment, setup};

/// All that wakes the event loop, other than its clock.
enum Message {
    Input(Event),
    Update(Update),
    #[cfg(unix)]
    Signal(i32),
    Failed(anyhow::Error),
}

pub fn run(flags: PlayFlags) -> Result<ExitCode> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        bail!("`slide play` needs a terminal; plain `slide` takes commands from a pipe");
    }
    if environment::is_dumb_terminal() {
        bail!("`slide play` cannot draw on a terminal with TERM=dumb; plain `slide` has a prompt");
    }
    let played = play(&flags);
    // The terminal's errors may arrive ahead of its hangup.
    #[cfg(unix)]
    if played.is_err() && signals::is_output_closed() {
        return Ok(status_of(SIGHUP));
    }
    played
}

fn play(flags: &PlayFlags) -> Result<ExitCode> {
    let clock = Clock::default();
    let engine = setup::engine(flags.size, &flags.game, setup::solver(None)?)?.with_clock({
        let clock = clock.clone();
        move || clock.now()
    });
    let folder = Folder::new(environment::data_dir());
    let (mut app, controller) = open(flags, engine, folder, Palette::of_terminal())?;

    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let screen = Screen::open()?;
    forward_input(sender.clone());
    let worker = Worker::start(controller, move |update| {
        // If the event loop is gone, the process is about to end.
        let _ = sender.send(update.map_or_else(Message::Failed, Message::Update));
    });
    let ended = event_loop(screen, &mut app, &worker, &messages, &clock);

    // However it ended, the moves that were still on their way are saved too.
    worker.finish();
    app.tick(clock.now());
    for message in messages.try_iter() {
        if let Message::Update(update) = message {
            app.update(update);
        }
    }
    app.save_and_sync();
    for notice in app.unseen_notices() {
        let _ = writeln!(io::stderr(), "slide: {notice}");
    }
    ended
}

/// Begins with the engine's game, or with the saved one that the flags ask for.
fn open(
    flags: &PlayFlags,
    engine: Engine,
    mut folder: Folder,
    palette: Palette,
) -> Result<(App, Controller)> {
    let picture = flags.image.as_deref().map(Picture::open).transpose()?;
    let GameFlags {
        seed, depth, board, ..
    } = &flags.game;
    let resumed = flags.resume.then(|| latest_game(&mut folder, flags.size));
    let mut first = resumed.flatten().unwrap_or_else(|| GameState {
        is_ranked: seed.is_none() && depth.is_none() && board.is_none(),
        depth: *depth,
        ..GameState::new(engine.game().clone())
    });
    if let Some(metric) = flags.metric.map(Metric::from) {
        // A game that was played partly in each metric compares with no other.
        first.is_ranked &= metric == first.metric || !first.has_moves();
        first.metric = metric;
    }
    if let Some(picture) = &picture {
        first.picture = picture.path.to_str().map(str::to_owned);
    }
    let mut controller = Controller::new(engine, first.clone(), seed.is_some())?;
    let mut app = App::new(first, palette, folder);
    app.method = flags.method.map(Into::into);
    controller.method = app.method;
    app.set_picture(picture);
    let names_a_game = flags.size.is_some() || flags.game != GameFlags::default();
    if !flags.resume && !names_a_game && flags.image.is_none() {
        app.offer_saved_games();
    }
    Ok((app, controller))
}

/// The latest saved game of that size, or of any, that is not in use.
fn latest_game(folder: &mut Folder, size: Option<Size>) -> Option<GameState> {
    let mut games = SavedGame::all(folder);
    games.retain(|it| size.is_none_or(|size| size == it.state.game.board().size()));
    if games.iter().all(|it| it.is_in_use) {
        let kind = size.map_or("game".to_owned(), |size| format!("{size} game"));
        folder.notify(match games.is_empty() {
            true => format!("There is no saved {kind}, so this is a new one."),
            false => format!("Your saved {kind} is open in another window, so this is a new one."),
        });
    }
    Some(games.into_iter().find(|it| !it.is_in_use)?.state)
}

/// Draws the screen and handles its messages, until one ends the run.
fn event_loop(
    mut screen: Screen,
    app: &mut App,
    worker: &Worker,
    messages: &Receiver<Message>,
    clock: &Clock,
) -> Result<ExitCode> {
    loop {
        clock.set_running(!app.is_paused());
        screen.draw(|frame| view::draw(frame, app))?;
        let first = match messages.recv_timeout(app.next_wake().unwrap_or(Duration::MAX)) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => bail!("the terminal is gone"),
        };
        app.tick(clock.now());
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => match app.handle(&event) {
                    Some(Request::Do(action)) => worker.send(action),
                    Some(Request::Cancel) => worker.cancel(),
                    Some(Request::Exit) => return Ok(ExitCode::SUCCESS),
                    #[cfg(unix)]
                    Some(Request::Suspend) => signals::suspend_job(),
                    _ => {}
                },
                Message::Update(update) => app.update(update),
                #[cfg(unix)]
                Message::Signal(SIGTSTP) => {
                    screen.give_back();
                    clock.set_running(false);
                    app.save_and_sync();
                    signals::suspend_process()?;
                    screen.take_over()?;
                }
                #[cfg(unix)]
                Message::Signal(SIGCONT) => screen.take_over()?,
                #[cfg(unix)]
                Message::Signal(signal) => return Ok(status_of(signal)),
                Message::Failed(error) => return Err(error),
            }
        }
        if let Some(action) = app.due() {
            worker.send(action);
        }
    }
}

fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        let failed =
            |error| Message::Failed(anyhow::Error::new(error).context("cannot read the terminal"));
        while sender
            .send(event::read().map_or_else(failed, Message::Input))
            .is_ok()
        {}
    });
}

/// Turns the signals that end or suspend a program into messages, so that the terminal is restored
/// first. A terminal that is closed counts as a hangup, even where that signal does not come.
#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let mut caught = signal_hook::iterator::Signals::new(signals::not_ignored([
        SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT,
    ]))?;
    let hang_up = sender.clone();
    signals::when_output_closes(move || drop(hang_up.send(Message::Signal(SIGHUP))));
    thread::spawn(move || {
        caught
            .forever()
            .all(|it| sender.send(Message::Signal(it)).is_ok())
    });
    Ok(())
}

#[cfg(unix)]
fn status_of(signal: i32) -> ExitCode {
    ExitCode::from(128 + signal as u8)
}

/// The time played in this run, which stands still in a pause. Its clones are one clock, so the
/// screen and the engine agree.
#[derive(Clone, Default)]
struct Clock(Arc<Mutex<ClockState>>);

#[derive(Default)]
struct ClockState {
    /// The time up to the latest pause.
    before: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    fn now(&self) -> Duration {
        let state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let running = state.running_since.map(|since| since.elapsed());
        state.before + running.unwrap_or_default()
    }

    fn set_running(&self, is_running: bool) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let since = std::mem::replace(&mut state.running_since, is_running.then_some(now));
        state.before += now - since.unwrap_or(now);
    }
}
