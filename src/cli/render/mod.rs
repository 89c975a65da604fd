//! `slide render`: a board as an SVG, still or playing a path.

mod svg;

use std::process::ExitCode;

use anyhow::{Context, Result};
use slide::{Command, Engine, Failure, Question, Topic, WrittenPath};

use super::flags::RenderFlags;
use super::monitor::Monitor;
use super::{board_file, output, setup};

pub fn run(flags: RenderFlags) -> Result<ExitCode> {
    let (board, goal) = board_file::only_board(&flags.file, flags.size, flags.goal.value.size())?;
    let engine = Engine::new(board.size(), 0, goal.unwrap_or(flags.goal.value))?;
    let mut engine = engine.with_solver(setup::solver(None)?);
    engine.execute(Command::Load(board, None), &())?;
    if let Some(text) = &flags.path {
        let path = WrittenPath::parse(text, flags.by.into()).map_err(Failure::from);
        let made = path.and_then(|path| engine.execute(Command::ApplyWritten(path.into()), &()));
        made.context("cannot play --path")?;
    } else if flags.solve {
        let mut question = Question::new(Topic::SolveApply { show: false });
        question.search.metric = flags.metric.into();
        engine.execute(Command::Ask(question.into()), &Monitor::new(None))?;
    }
    output::print(svg::draw(engine.game())?)
}
