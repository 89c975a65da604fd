//! The game's colours, as far as the terminal can show them.

use ratatui::style::{Color, Style};

use crate::cli::{environment, output};

/// A background and the text on it. Both are fixed, so they read on light and dark terminals alike.
#[derive(Clone, Copy)]
pub struct Paint(pub Color, Color);

pub const AWAY: Paint = Paint(Color::Indexed(25), Color::Indexed(231));
pub const HOME: Paint = Paint(Color::Indexed(29), Color::Indexed(231));
pub const IN_STAGE: Paint = Paint(Color::Indexed(127), Color::Indexed(231));
pub const HINTED: Paint = Paint(Color::Indexed(214), Color::Indexed(16));
pub const BUTTON: Paint = Paint(Color::Indexed(240), Color::Indexed(231));

/// The colours that the terminal has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    None,
    Indexed,
    True,
}

impl Palette {
    pub fn of_terminal() -> Self {
        match (output::has_colour(), environment::has_true_colour()) {
            (false, _) => Self::None,
            (true, false) => Self::Indexed,
            (true, true) => Self::True,
        }
    }

    pub fn has_colour(self) -> bool {
        self != Self::None
    }

    pub fn style(self, Paint(background, text): Paint) -> Style {
        match self.has_colour() {
            true => Style::new().bg(background).fg(text),
            false => Style::new().reversed(),
        }
    }

    pub fn nearest(self, colour @ [red, green, blue]: [u8; 3]) -> Color {
        match self {
            Self::True => Color::Rgb(red, green, blue),
            _ => Color::Indexed(nearest_indexed(colour)),
        }
    }
}

/// The nearest of a terminal's 256 colours: one of the cube of 6x6x6, or of the 24 greys.
fn nearest_indexed(colour: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let levels = colour.map(|it| {
        if it < 115 {
            u8::from(it >= 48)
        } else {
            (it - 35) / 40
        }
    });
    let sum: u32 = colour.into_iter().map(u32::from).sum();
    let grey = (sum.saturating_sub(9) / 30).min(23) as u8;
    let error = |other: [u8; 3]| -> u32 {
        let pairs = colour.into_iter().zip(other);
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    match error([8 + 10 * grey; 3]) < error(levels.map(|it| LEVELS[usize::from(it)])) {
        true => 232 + grey,
        false => 16 + 36 * levels[0] + 6 * levels[1] + levels[2],
    }
}

#[cfg(test)]
mod tests {
    use super::nearest_indexed;

    #[test]
    fn a_colour_near_one_of_the_terminal_gets_its_number() {
        let colours = [
            [0, 0, 0],
            [250, 5, 0],
            [90, 140, 170],
            [47, 48, 215],
            [127, 129, 128],
            [240; 3],
            [255; 3],
        ];
        assert_eq!(
            colours.map(nearest_indexed),
            [16, 196, 67, 26, 244, 255, 231]
        );
    }
}
