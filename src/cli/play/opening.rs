//! From the flags and the data folder to the first screen.

use anyhow::Result;
use slide::Goal;

use super::app::{App, Dialog, Palette};
use super::clock::Clock;
use super::storage::{Folder, GameFile};
use super::table::Table;
use crate::cli::flags::{GameFlags, PlayFlags};
use crate::cli::{environment, output, setup};

/// The clock stands until the screen starts it.
pub fn open(flags: &PlayFlags) -> Result<(App, Table, Clock)> {
    let mut folder = Folder::new(environment::data_dir());
    let latest = GameFile::latest(&mut folder);
    let resumed = latest.as_ref().filter(|_| flags.resume);
    // The time to the win includes that of earlier sittings.
    let clock = Clock::at(resumed.map(|(_, saved)| saved.elapsed).unwrap_or_default());
    let engine = setup::engine(flags.size, &flags.game, setup::solver(None)?)?;
    let metric = flags.metric.into();
    let mut table = {
        let (clock, GameFlags { board, depth, .. }) = (clock.clone(), &flags.game);
        Table::new(
            engine.with_clock(move || clock.now()),
            metric,
            board.is_none() && depth.is_none(),
            *depth,
        )
    };
    let mut app = App::new(table.scene(), metric, palette(), folder, clock.now());
    if let Some(path) = &flags.image {
        app.open_picture(path)?;
    }
    match latest {
        Some((name, saved)) if flags.resume => {
            app.adopt(&name, saved.clone());
            table.restore(saved.into())?;
        }
        // A game with no move in it is not worth an offer, nor worth keeping this one unsaved.
        Some((name, saved)) if saved.game.moves().is_empty() && saved.game.undone().is_empty() => {
            app.replace_file(&name);
        }
        Some(offer) if is_plain(flags) => app.dialog = Some(Dialog::Offer(offer.into())),
        Some(_) => {}
        None => {
            app.keeper.is_saving = true;
            app.save();
            if flags.resume {
                app.keeper
                    .folder
                    .notices
                    .push_back("There is no saved game, so this is a new one.".into());
            }
        }
    }
    Ok((app, table, clock))
}

/// Whether the flags ask for no game in particular.
fn is_plain(
    PlayFlags {
        size, game, image, ..
    }: &PlayFlags,
) -> bool {
    let GameFlags {
        seed,
        goal,
        depth,
        board,
    } = game;
    size.is_none()
        && seed.is_none()
        && depth.is_none()
        && board.is_none()
        && image.is_none()
        && goal.value == Goal::Last
}

fn palette() -> Palette {
    match (output::has_colour(), environment::has_true_colour()) {
        (false, _) => Palette::None,
        (true, false) => Palette::Indexed,
        (true, true) => Palette::True,
    }
}
