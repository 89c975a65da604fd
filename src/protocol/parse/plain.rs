//! A short cut for the lines that long scripts are made of.
//!
//! It knows only moves as programs write them, and leaves every other line, and every error, to the
//! grammar. It takes under 100 instructions where the grammar takes 1,000 or more, which is as
//! many as it takes to make the move and write the reply.

use crate::protocol::command::{TileRef, WrittenMove};
use crate::puzzle::{Direction, Pos};

/// `[move] [ROW COL | TILE] DIR`, in small letters and with single spaces.
#[inline]
pub fn written_move(line: &[u8]) -> Option<WrittenMove> {
    let mut rest = line.strip_prefix(b"move ").unwrap_or(line);
    let tile = number(&mut rest).map(|first| match number(&mut rest) {
        Some(col) => TileRef::Cell(Pos::new(first, col)),
        None => TileRef::Number(first),
    });
    let direction = match rest {
        b"left" | b"l" => Direction::Left,
        b"right" | b"r" => Direction::Right,
        b"up" | b"u" => Direction::Up,
        b"down" | b"d" => Direction::Down,
        _ => return None,
    };
    Some(match tile {
        Some(tile) => WrittenMove::Tile(tile, Some(direction)),
        None => WrittenMove::Direction(direction),
    })
}

/// Takes up to four digits and the space after them.
#[inline]
fn number(rest: &mut &[u8]) -> Option<usize> {
    let mut number = 0;
    for (index, &byte) in rest.iter().enumerate().take(5) {
        match byte {
            b'0'..=b'9' => number = 10 * number + usize::from(byte - b'0'),
            b' ' if index > 0 => {
                *rest = &rest[index + 1..];
                return Some(number);
            }
            _ => break,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Command;

    #[test]
    fn it_agrees_with_the_whole_grammar() {
        let pieces = [
            "", "move ", " ", "0 ", "12 ", "9999 ", "10000 ", "7", "left", "r", "up", "d", "x",
        ];
        let mut lines = vec![String::new()];
        for _ in 0..4 {
            lines = lines
                .iter()
                .flat_map(|line| pieces.map(|it| format!("{line}{it}")))
                .collect();
        }
        let taken = lines
            .iter()
            .filter_map(|line| Some((line, written_move(line.as_bytes())?)));
        let agree = taken.inspect(|&(line, written)| {
            assert_eq!(
                Command::parse(line),
                Ok(Some(Command::Move(written))),
                "{line}"
            );
        });
        assert!(agree.count() > 200);
    }
}
