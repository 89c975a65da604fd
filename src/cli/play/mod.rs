//! `slide play`: the full-screen game.
//!
//! Keys and clicks become [`table::Action`]s. A [`table::Table`] on another thread turns those into
//! the engine's commands and sends back news, so the screen never waits for a search.

mod app;
mod layout;
mod screen;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use ratatui::crossterm::event::{self, Event};
use slide::{Command, Deal};

use self::app::{App, Wish};
use self::screen::Screen;
use self::table::{News, Table};
use self::worker::Worker;
use super::flags::PlayFlags;
use super::setup;

/// All that wakes the screen, other than its clock.
enum Message {
    Input(Event),
    News(News),
    /// A signal asked for the end, which has this status.
    #[cfg(unix)]
    Stop(u8),
    Failed(anyhow::Error),
}

pub fn run(flags: PlayFlags) -> Result<ExitCode> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        bail!("`slide play` needs a terminal; plain `slide` takes commands from a pipe");
    }
    let solver = setup::solver(None)?;
    let (mut engine, seed) = setup::engine(flags.size, &flags.game, solver.clone())?;
    let mut deal = Deal::default();
    deal.depth = flags.depth;
    if deal.depth.is_some() && flags.game.board.is_none() {
        let mut first = deal.clone();
        first.seed = Some(seed);
        engine.execute(Command::New(first), &())?;
    }
    let mut table = Table::new(engine, solver, deal);
    let began = Instant::now();
    let mut app = App::new(table.scene(), setup::colour_allowed());

    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let mut screen = Screen::open()?;
    let worker = Worker::start(table, sender.clone());
    forward_input(sender);

    loop {
        screen.draw(|frame| view::draw(frame, &mut app))?;
        let patience = app.next_wake().unwrap_or(Duration::MAX);
        let first = match messages.recv_timeout(patience) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => bail!("the terminal is gone"),
        };
        app.tick(began.elapsed());
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => match app.handle(&event) {
                    Some(Wish::Do(action)) => worker.send(action),
                    Some(Wish::Cancel) => worker.cancel(),
                    Some(Wish::Exit) => return Ok(ExitCode::SUCCESS),
                    None => {}
                },
                Message::News(news) => app.hear(news),
                #[cfg(unix)]
                Message::Stop(status) => return Ok(ExitCode::from(status)),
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

/// Turns the signals that end a program into a message, so that the terminal is restored first.
#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        let signal = signals.forever().next()?;
        sender.send(Message::Stop(128 + signal as u8)).ok()
    });
    Ok(())
}
