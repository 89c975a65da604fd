//! The `serde` feature. Values have the shapes of the protocol's JSON, and are checked on the way in.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::protocol::Code;
use crate::{Board, Direction, Game, Goal, Move, Path, Pos, Size, Tile};

/// Implements both traits through a plain form, such as a string.
macro_rules! serde_via {
    ($type:ty, $plain:ty, $to:expr, $from:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to: fn(&Self) -> $plain = $to;
                to(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from: fn($plain) -> Checked<Self> = $from;
                from(<$plain>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
    ($($type:ty),* as text) => {
        $(serde_via!($type, String, Self::to_string, |text| Ok(text.parse()?));)*
    };
}

type Checked<T> = Result<T, Box<dyn std::error::Error>>;

serde_via!(Code, Direction, Goal, Move, Path as text);
serde_via!(Pos, [usize; 2], |it| [it.row, it.col], pos);
serde_via!(Size, [usize; 2], |it| [it.rows(), it.cols()], size);
serde_via!(Board, Vec<Vec<Tile>>, rows, board);
serde_via!(Game, Played, played, game);

fn pos([row, col]: [usize; 2]) -> Checked<Pos> {
    Ok(Pos::new(row, col))
}

fn size([rows, cols]: [usize; 2]) -> Checked<Size> {
    Ok(Size::new(rows, cols)?)
}

fn rows(board: &Board) -> Vec<Vec<Tile>> {
    board.rows().map(Vec::from).collect()
}

fn board(rows: Vec<Vec<Tile>>) -> Checked<Board> {
    let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len))?;
    if rows.iter().any(|row| row.len() != size.cols()) {
        return Err("the rows differ in length".into());
    }
    Ok(Board::new(size, rows.concat())?)
}

/// The fields of a `history` reply.
#[derive(Serialize, Deserialize)]
struct Played {
    start: Board,
    goal: Board,
    path: Path,
    #[serde(default)]
    redo: Path,
}

fn played(game: &Game) -> Played {
    Played {
        start: game.start().clone(),
        goal: game.goal().clone(),
        path: game.path(),
        redo: game.undone().iter().copied().collect(),
    }
}

fn game(played: Played) -> Checked<Game> {
    let mut game = Game::new(played.start, &played.goal)?;
    game.play(played.path.moves())?;
    game.queue(played.redo.moves())?;
    Ok(game)
}
