//! `slide play`: the full-screen game.
//!
//! Keys and clicks become [`table::Action`]s. A [`table::Table`] on another thread turns those into
//! the engine's commands and sends back news, so the screen never waits for a search.

mod app;
mod clock;
mod layout;
mod message;
mod opening;
mod picture;
mod screen;
mod storage;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use ratatui::crossterm::event;
#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

use self::app::{App, Wish};
use self::clock::Clock;
use self::message::Message;
use self::screen::Screen;
use self::worker::Worker;
use super::environment;
use super::flags::PlayFlags;
#[cfg(unix)]
use super::signals;

pub fn run(flags: PlayFlags) -> Result<ExitCode> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        bail!("`slide play` needs a terminal; plain `slide` takes commands from a pipe");
    }
    if environment::is_dumb_terminal() {
        bail!("`slide play` cannot draw on a terminal with TERM=dumb; plain `slide` has a prompt");
    }
    let played = play(flags);
    // The terminal's errors may arrive ahead of its hangup.
    #[cfg(unix)]
    if played.is_err() && signals::is_output_closed() {
        return Ok(status_of(SIGHUP));
    }
    played
}

fn play(flags: PlayFlags) -> Result<ExitCode> {
    let (mut app, table, clock) = opening::open(&flags)?;
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let screen = Screen::open()?;
    let worker = Worker::start(table, sender.clone());
    forward_input(sender);
    let ended = converse(screen, &mut app, &worker, &messages, &clock);

    // However it ended, the moves that were still on their way are saved too.
    worker.finish();
    app.tick(clock.now());
    for message in messages.try_iter() {
        if let Message::News(news) = message {
            app.hear(news);
        }
    }
    app.save();
    for notice in app.unseen_notices() {
        let _ = writeln!(io::stderr(), "slide: {notice}");
    }
    ended
}

/// Draws the screen and answers its messages, until one ends the game.
fn converse(
    mut screen: Screen,
    app: &mut App,
    worker: &Worker,
    messages: &Receiver<Message>,
    clock: &Clock,
) -> Result<ExitCode> {
    loop {
        clock.set_running(!app.is_paused());
        screen.draw(|frame| view::draw(frame, app))?;
        let patience = app.next_wake().unwrap_or(Duration::MAX);
        let first = match messages.recv_timeout(patience) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => bail!("the terminal is gone"),
        };
        app.tick(clock.now());
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Input(event) => match app.handle(&event) {
                    Some(Wish::Do(action)) => worker.send(action),
                    Some(Wish::Cancel) => worker.cancel(),
                    Some(Wish::Exit) => return Ok(ExitCode::SUCCESS),
                    #[cfg(unix)]
                    Some(Wish::Suspend) => signals::suspend_job(),
                    _ => {}
                },
                Message::News(news) => app.hear(news),
                #[cfg(unix)]
                Message::Signal(SIGTSTP) => {
                    screen.give_back();
                    clock.set_running(false);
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
