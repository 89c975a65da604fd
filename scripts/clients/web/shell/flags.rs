//! Those of the command's flags that need no file, terminal or exit status.

use std::error::Error;

use pico_args::Arguments;
use slide::protocol::{Command, Deal};
use slide::{Engine, Format, Goal, Scrambler, Size};

use crate::host;
use crate::session::Session;

const FLAGS: &str = "--size, --seed, --goal, --depth, --with-board and --format";

pub fn session<'a>(flags: impl Iterator<Item = &'a str>) -> Result<Session, Box<dyn Error>> {
    let mut flags = Arguments::from_vec(flags.map(Into::into).collect());
    let size: Option<Size> = flags.opt_value_from_str("--size")?;
    let seed = flags.opt_value_from_fn("--seed", seed)?;
    let goal = flags.opt_value_from_str("--goal")?.unwrap_or(Goal::Last);
    let depth = flags.opt_value_from_str("--depth")?;
    let format = flags.opt_value_from_fn("--format", format)?;
    let tells_boards = flags.contains("--with-board");
    if let Some(flag) = flags.finish().first() {
        return Err(format!("unexpected {flag:?}; the flags are {FLAGS}, once each").into());
    }

    let seed = seed.unwrap_or_else(host::seed);
    let mut engine = Engine::new(size.or(goal.size()).unwrap_or_default(), seed, goal)?
        .with_clock(host::now)
        .with_boards(tells_boards);
    if depth.is_some() {
        let deal = Deal::new().with_seed(seed).with_depth(depth);
        engine.execute(Command::New(deal))?;
    }
    Ok(Session::new(engine, format.unwrap_or_default()))
}

fn seed(text: &str) -> Result<u64, &'static str> {
    let seed = text.parse().ok().filter(|&it| it <= Scrambler::MAX_SEED);
    seed.ok_or("a seed is a number below 2^53")
}

fn format(name: &str) -> Result<Format, &'static str> {
    match name {
        "line" => Ok(Format::Line),
        "json" => Ok(Format::Json),
        _ => Err("the formats are line and json"),
    }
}
