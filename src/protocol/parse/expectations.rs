//! The arguments of `expect`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::char;
use nom::combinator::{opt, value};
use nom::multi::fold_many0;
use nom::sequence::{separated_pair, terminated};

use super::Fault;
use super::args::{self, Unexpected, all, arg, options};
use crate::notation::words::{direction, index, number, quote};
use crate::protocol::Expectations;
use crate::protocol::expect::{Expectation, Expected};
use crate::puzzle::{Direction, Pos, SizeError};

/// The fields of `state`.
const KEYS: [&str; 11] = [
    "size",
    "blank",
    "moves",
    "steps",
    "solved",
    "solvable",
    "legal",
    "manhattan",
    "misplaced",
    "board",
    "goal",
];

pub(super) fn parse(input: &str) -> Result<Expectations, Fault<'_>> {
    let (rest, values) = options(input, KEYS)?;
    if !rest.is_empty() || values.iter().all(Option::is_none) {
        let at = args::skip(rest);
        return Err(Unexpected::new(at, "a key=value").into());
    }
    let pairs = KEYS.into_iter().zip(values);
    let parsed: Vec<_> = pairs
        .filter_map(|(key, text)| Some((key, text?)))
        .map(|(key, text)| Ok((key, text, expected(key, text)?)))
        .collect::<Result<_, Unexpected>>()?;
    let checked = parsed.into_iter().map(|(key, text, value)| {
        Ok(Expectation {
            key,
            value: value?,
            quoted: quote(text),
        })
    });
    Ok(Expectations(checked.collect::<Result<_, SizeError>>()?))
}

fn expected<'a>(key: &str, text: &'a str) -> Result<Result<Expected, SizeError>, Unexpected<'a>> {
    Ok(Ok(match key {
        "size" => return Ok(all(text, args::size())?.map(Expected::Size)),
        "blank" => {
            let cell = separated_pair(index, char(','), index);
            let (row, col) = all(text, arg("a cell such as 3,2", cell))?;
            Expected::Cell(Pos::new(row, col))
        }
        "solved" | "solvable" => {
            let truth = alt((
                value(true, tag_no_case("true")),
                value(false, tag_no_case("false")),
            ));
            Expected::Bool(all(text, arg("true or false", truth))?)
        }
        "legal" => {
            let letter = terminated(direction, opt(char(',')));
            let given = fold_many0(letter, Vec::new, |mut given, direction| {
                if !given.contains(&direction) {
                    given.push(direction);
                }
                given
            });
            let given = all(text, arg("letters such as LU", given))?;
            let in_order = Direction::ALL.into_iter().filter(|d| given.contains(d));
            Expected::Letters(in_order.map(Direction::letter).collect())
        }
        "board" | "goal" => Expected::Board(all(text, args::board_text)?),
        _ => Expected::Number(all(text, arg("a number", number))?),
    }))
}
