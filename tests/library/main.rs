//! The rules, the notation and the protocol, through the public API.

mod board_files;
mod boards;
mod commands;
mod deals;
mod fewest_moves;
mod games;
mod hints;
mod lines;
mod marking;
mod metrics;
mod oracle;
mod paths;
mod properties;
mod questions;
mod record_rules;
mod records;
mod replies;
mod rules;
mod self_checks;
mod soup;
mod stages;
mod values;

use proptest::test_runner::{Config, RngSeed};
use slide::{Board, Engine, Format, Goal, Size};

const NAMED_GOALS: [Goal; 3] = [Goal::Last, Goal::First, Goal::Snail];

fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn engine() -> Engine {
    Engine::new(Size::default(), 1, Goal::Last).unwrap()
}

/// The reply to a line as it would be written, without its last line end.
fn ask_in(format: Format, engine: &mut Engine, line: &str) -> String {
    let mut out = Vec::new();
    match engine.run(line) {
        Ok(reply) => format.write_reply(&mut out, &reply).unwrap(),
        Err(error) => format.write_error(&mut out, &error, 1).unwrap(),
    }
    out.pop();
    String::from_utf8(out).unwrap()
}

fn ask(engine: &mut Engine, line: &str) -> String {
    ask_in(Format::Line, engine, line)
}

/// Each line of a script and its reply.
fn transcript(format: Format, engine: &mut Engine, script: &str) -> String {
    let exchange = |line: &str| format!("> {line}\n{}\n", ask_in(format, engine, line));
    script.lines().map(str::trim).map(exchange).collect()
}

fn field<'a>(reply: &'a str, key: &str) -> &'a str {
    let mut values = reply
        .split(' ')
        .filter_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    values
        .next()
        .unwrap_or_else(|| panic!("no {key} in {reply}"))
}

fn number(reply: &str, key: &str) -> usize {
    field(reply, key).parse().unwrap()
}

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    }
}
