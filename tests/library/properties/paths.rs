//! Any bytes as a path.

use std::time::Duration;

use slide::error::ParsePathError;
use slide::protocol::PathStyle::{Blank, Cell, Number, Tiles};
use slide::protocol::{PathStyle, WrittenPath};
use slide::{Engine, Game, Goal, Path, Size};

const STYLES: [(PathStyle, &str); 4] = [
    (Tiles, "tiles"),
    (Blank, "blank"),
    (Number, "number"),
    (Cell, "cell"),
];

/// A path that was read means the same when it is written in each style. A refusal points into the
/// text.
pub fn paths(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    match text.parse::<Path>() {
        Ok(path) => {
            assert_eq!(path.to_string().parse().as_ref(), Ok(&path));
            assert_eq!(WrittenPath::parse(text, Blank), Ok(path.opposite().into()));
            assert_eq!(text.parse::<WrittenPath>(), Ok(path.into()));
        }
        Err(refusal) => check_refusal(refusal, text),
    }
    for (style, name) in STYLES {
        match WrittenPath::parse(text, style) {
            Ok(written) => {
                let padded = WrittenPath::parse(&format!(" {text} // L"), style);
                assert_eq!(padded, Ok(written));
                apply(text, name).inspect(check_styles);
            }
            Err(refusal) => check_refusal(refusal, text),
        }
    }
}

fn check_refusal(refusal: ParsePathError, text: &str) {
    if let ParsePathError::NotAMove { offset, .. } | ParsePathError::Unclear { offset, .. } =
        refusal
    {
        assert!(text.is_char_boundary(offset));
    }
}

fn check_styles(game: &Game) {
    let path = game.path();
    for (style, name) in STYLES {
        let again = apply(&style.write(&path, game.start()).unwrap(), name);
        let again = again.map(|game| game.path()).unwrap_or_default();
        assert!(again.directions().eq(path.directions()), "by={name}");
    }
}

/// The game after a path from a board with the blank in its middle, if the path can be made.
fn apply(text: &str, style: &str) -> Option<Game> {
    let engine = Engine::new(Size::new(2, 2).unwrap(), 1, Goal::Last).unwrap();
    let mut engine = engine.with_clock(Duration::default);
    engine.run("load 1 2 3 4/5 0 6 7/8 9 10 11").unwrap();
    engine.run(&format!("apply by={style} {text}")).ok()?;
    Some(engine.game().clone())
}
