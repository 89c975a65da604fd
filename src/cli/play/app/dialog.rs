//! The boxes and views that cover the game.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::coach::Lesson;
use super::menu::{Menu, Setting};
use crate::cli::play::storage::Saved;

pub enum Dialog {
    Keys,
    /// With what the win did to the records.
    Won {
        after: Duration,
        record: &'static str,
    },
    Paused,
    Menu(Box<Menu>),
    /// A saved game to go on with, and its file's name.
    Offer(Box<(String, Saved)>),
    Records,
    WholePicture,
    Lesson(Box<Lesson>),
}

/// Something to click in a dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// It does what that key does.
    Key(KeyCode),
    /// It changes a line of the menu, one way or the other.
    Turn(Setting, isize),
}
