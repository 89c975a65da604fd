//! The arguments of `expect`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::char;
use nom::combinator::{opt, value};
use nom::multi::{fold_many0, separated_list1};
use nom::sequence::{separated_pair, terminated};

use super::args::{self, Unexpected, all, arg};
use super::fault::Fault;
use super::options::options;
use crate::notation::message::quote;
use crate::notation::words::{direction, index, is_space, number};
use crate::protocol::Expectations;
use crate::protocol::expect::{Expectation, Expected, Subject};
use crate::puzzle::{Direction, Pos, SizeError};

/// The fields of `state`.
const KEYS: [&str; 12] = [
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
    "movable",
];

/// More than any reply has fields.
const MOST_PAIRS: usize = 32;

pub(super) fn parse(input: &str) -> Result<Expectations, Fault<'_>> {
    Ok(Expectations(
        match arg("", tag_no_case("reply")).parse(input) {
            Ok((pairs, _)) => Subject::Reply(of_reply(pairs)?),
            Err(_) => Subject::State(of_state(input)?),
        },
    ))
}

fn of_reply(input: &str) -> Result<Vec<(String, String)>, Unexpected<'_>> {
    let mut pairs: Vec<(String, String)> = Vec::new();
    for pair in input
        .split(is_space)
        .map(args::skip)
        .filter(|pair| !pair.is_empty())
    {
        let Some((key, value)) = pair.split_once('=').filter(|(key, _)| !key.is_empty()) else {
            return Err(Unexpected::new(pair, "a key=value"));
        };
        if pairs
            .iter()
            .any(|(earlier, _)| earlier.eq_ignore_ascii_case(key))
        {
            return Err(Unexpected::new(pair, "each key only once"));
        } else if pairs.len() == MOST_PAIRS {
            return Err(Unexpected::new(pair, "no more keys than a reply has"));
        }
        pairs.push((key.to_owned(), value.to_owned()));
    }
    match pairs[..] {
        [] => Err(Unexpected::new(args::skip(input), "a key=value")),
        _ => Ok(pairs),
    }
}

fn of_state(input: &str) -> Result<Vec<Expectation>, Fault<'_>> {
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
    Ok(checked.collect::<Result<_, SizeError>>()?)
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
        "movable" => {
            let tiles = separated_list1(char(','), index);
            Expected::Tiles(all(text, arg("tiles such as 3,7,8", tiles))?)
        }
        "board" | "goal" => Expected::Board(all(text, args::board_text)?),
        _ => Expected::Number(all(text, arg("a number", number))?),
    }))
}
