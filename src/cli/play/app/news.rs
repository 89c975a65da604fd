//! What the table's news does to the screen.

use std::time::Duration;

use slide::Code;

use super::{App, Dialog, Errand};
use crate::cli::play::table::{News, Scene};
use crate::cli::wording::{self, counted, sentence};

impl App {
    pub fn hear(&mut self, news: News) {
        let is_playing = matches!(self.errand, Some(Errand::Playing { .. }));
        match news {
            News::Scene(scene) => self.show(*scene),
            News::Hint { length, .. } if is_playing => {
                // A long solution plays faster, to be over in a minute or so.
                let pace = Duration::from_secs(30) / length.max(1) as u32;
                self.pace = pace.clamp(Duration::from_millis(10), Duration::from_millis(200));
                let left = counted(length - 1, wording::unit(self.metric));
                self.message = Some(format!("Playing: {left} to go. Any key stops."));
            }
            News::Hint {
                cell,
                push,
                length,
                optimal,
            } if self.errand.is_some() => {
                self.hint = Some((cell, push.direction()));
                let (tile, way) = (self.scene.game.board()[cell], wording::push(push));
                let left = wording::distance(length, self.metric, optimal);
                self.message = Some(format!("Slide {tile} {way}: {left} to go."));
            }
            News::Won(after, scene) => {
                self.dialog = Some(Dialog::Won {
                    after,
                    record: self.enter(&scene),
                });
                (self.errand, self.message) = (None, None);
            }
            News::Reviewed(review) => self.review = Some(review),
            News::Progress(progress) if self.errand.is_some() => {
                self.message = Some(format!("Thinking: {}", wording::progress(progress)));
            }
            News::Refused(failure) => {
                self.message = Some(match failure.code {
                    Code::NothingToDo if self.errand.is_some() => {
                        "Solved. Start deals another.".into()
                    }
                    _ => sentence(&failure.message),
                });
                self.errand = None;
            }
            News::Hint { .. } | News::Progress(_) => {}
        }
    }

    fn show(&mut self, scene: Scene) {
        let is_same = scene.game == self.scene.game;
        if scene.game.board() != self.scene.game.board() {
            self.hint = None;
            if self.errand.is_none() {
                self.message = None;
            }
        } else if self.is_solved() && is_same {
            // Nothing happened, and the stopped clock must not catch up.
            return;
        }
        (self.scene, self.seen) = (scene, self.now);
        if !is_same {
            (self.review, self.keeper.is_saving) = (None, true);
        }
        self.save();
        match &mut self.errand {
            Some(Errand::Playing { due }) => *due = Some(self.now + self.pace),
            Some(Errand::Hinting) if self.hint.is_some() => self.errand = None,
            _ => {}
        }
    }
}
