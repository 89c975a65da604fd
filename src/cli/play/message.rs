//! All that wakes the screen, other than its clock.

use ratatui::crossterm::event::Event;

use super::table::News;

pub enum Message {
    Input(Event),
    News(News),
    #[cfg(unix)]
    Signal(i32),
    Failed(anyhow::Error),
}
