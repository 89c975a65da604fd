//! Boards as pictures: an SVG, which may play a game's moves, or pixels. It needs the feature `picture`.
//!
//! ```
//! use slide::picture::{self, Image, Palette};
//! use slide::{Game, Goal};
//!
//! let game = Game::new("1 2/0 3".parse()?, &Goal::Last)?;
//! assert!(picture::svg(&game, &Palette::plain())?.starts_with("<svg"));
//! assert_eq!(Image::of(game.board(), &Palette::home(game.goal())).width, 172);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod raster;
mod style;
mod svg;

pub use raster::Image;
pub use style::Palette;
pub use svg::{TooLongError, svg};
