//! `slide render`: a board as an SVG, still or playing a path.

mod svg;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::Args;
use slide::{Command, Engine, Failure, Goal, Question, Size, Topic, WrittenPath};

use super::batch::flags::By;
use super::monitor::Monitor;
use super::{CANNOT_WRITE, board_file, setup};

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '8 6 7/2 5 4/3 0 1' | slide render > board.svg
  slide render board.txt --solve > solution.svg
  slide render board.txt --path '7, 4, 1' > three-moves.svg")]
pub struct RenderFlags {
    /// A file of one board; `-`, or none, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// The goal: last, first, snail, a board or a file that holds one
    #[arg(long, value_name = "G", default_value = "last", value_parser = board_file::goal)]
    goal: Goal,
    /// The board's size, which a flat list that is not square needs
    #[arg(long, value_name = "S")]
    size: Option<Size>,
    /// Play this path, over and over
    #[arg(long, value_name = "P", conflicts_with = "solve")]
    path: Option<String>,
    /// Play the path that `solve` finds
    #[arg(long)]
    solve: bool,
    /// How --path is written
    #[arg(long, default_value = "tiles")]
    by: By,
}

pub fn run(flags: RenderFlags) -> Result<ExitCode> {
    let (board, goal) = board_file::only_board(&flags.file, flags.size, flags.goal.size())?;
    let engine = Engine::new(board.size(), 0, goal.unwrap_or(flags.goal))?;
    let mut engine = engine.with_solver(setup::solver(None)?);
    engine.execute(Command::Load(board, None), &())?;
    if let Some(text) = &flags.path {
        let path = WrittenPath::parse(text, flags.by.into()).map_err(Failure::from);
        let made = path.and_then(|path| engine.execute(Command::ApplyWritten(path.into()), &()));
        made.context("cannot play --path")?;
    } else if flags.solve {
        let question = Question::new(Topic::SolveApply { show: false });
        engine.execute(
            Command::Ask(question.into()),
            &Monitor::new(&AtomicBool::new(false)),
        )?;
    }
    let image = svg::draw(engine.game())?;
    io::stdout()
        .write_all(image.as_bytes())
        .context(CANNOT_WRITE)?;
    Ok(ExitCode::SUCCESS)
}
