//! `slide render`: one board as a picture, or a file for each record.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use slide::picture::{self, Image, Palette};
use slide::protocol::{
    Command, CommandError, GameSetup, Question, RecordWriter, Reply, Topic, WrittenPath,
};
use slide::{Board, Engine, Goal, Search, Solver, Watcher};

use super::batch::{Driver, Output, Task, count_lines, tasks};
use super::flags::{PictureFormat, RenderFlags, Scheme};
use super::monitor::Monitor;
use super::{board_file, output, setup};

pub fn run(flags: RenderFlags) -> Result<ExitCode> {
    let is_png = flags.format == PictureFormat::Png;
    ensure!(
        !(is_png && flags.plays()),
        "a PNG is still; --path and --solve need --format svg"
    );
    let (file, folder) = (flags.file.clone(), flags.output.clone());
    let options = flags.reading.options(&flags.goal.value)?;
    let painter = Painter {
        flags,
        solver: setup::solver(None)?,
    };
    let Some(folder) = folder else {
        let (board, goal) = board_file::only_record(&file, options)?;
        let is_unreadable = is_png && io::stdout().is_terminal();
        ensure!(
            !is_unreadable,
            "a PNG is not text; send it to a file with >"
        );
        let goal = goal.as_ref().unwrap_or(&painter.flags.goal.value);
        let picture = painter.draw(board, goal, &Monitor::new(None));
        return output::print(picture.context("cannot draw the board")?);
    };
    ensure!(
        folder.is_dir()
            || !folder
                .extension()
                .is_some_and(|it| it == "svg" || it == "png"),
        "--output names a folder; send one picture to a file with >"
    );
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}"))?;
    let writer = RecordWriter::for_files(options.kept());
    let driver = Driver::new(&painter.solver, || count_lines(std::slice::from_ref(&file)));
    let monitor = driver.monitor.clone();
    driver.run(tasks(vec![file], options), move |task| {
        (painter.save(task, &folder, &writer, &*monitor))
            .map_err(|it| io::Error::other(format!("{it:#}")))
    })
}

/// What every picture of a run has in common.
struct Painter {
    flags: RenderFlags,
    solver: Solver,
}

impl Painter {
    /// The bytes of a board's picture.
    fn draw(
        &self,
        board: Board,
        goal: &Goal,
        watcher: &dyn Watcher,
    ) -> Result<Vec<u8>, CommandError> {
        let flags = &self.flags;
        let mut engine =
            Engine::new(board.size(), 0, goal.clone())?.with_solver(self.solver.clone());
        engine.execute(GameSetup::new(board).into())?;
        let goal = engine.game().goal();
        let palette = match &flags.scheme {
            Some(Scheme::Home) => Palette::home(goal),
            Some(Scheme::Colouring(target)) => Palette::colouring(target.of(goal)?),
            // In a still picture, to show which tiles are home would give part of the answer away.
            None if flags.plays() => Palette::home(goal),
            Some(Scheme::None) | None => Palette::plain(),
        };
        if let Some(text) = &flags.path {
            let path = WrittenPath::parse(text, flags.by.into())?;
            engine.execute(Command::Apply(path.into(), flags.by.into()))?;
        } else if flags.solve {
            let question = Question::new(Topic::SolveApply { show: false })
                .with_search(Search::new().with_metric(flags.metric.into()));
            engine.execute_watched(question.into(), watcher)?;
        }
        Ok(match flags.format {
            PictureFormat::Svg => picture::svg(engine.game(), &palette)?.into_bytes(),
            PictureFormat::Png => png(&Image::of(engine.game().board(), &palette)),
        })
    }

    /// Saves a record's picture under its number, and gives the reply that names the file.
    fn save(
        &self,
        task: Task,
        folder: &Path,
        writer: &RecordWriter,
        watcher: &dyn Watcher,
    ) -> Result<Output> {
        let (mut record, mut bytes) = (task.record, Vec::new());
        let goal = record.goal.as_ref().unwrap_or(&self.flags.goal.value);
        let board = record.board.clone().map_err(CommandError::from);
        let drawn = board.and_then(|board| self.draw(board, goal, watcher));
        match &drawn {
            Ok(picture) => {
                let file = folder.join(format!(
                    "{:06}.{}",
                    task.number + 1,
                    self.flags.format.extension()
                ));
                write_new(&file, picture).with_context(|| format!("cannot write {file:?}"))?;
                record.kept.push(Some(file.to_string_lossy().into_owned()));
                writer.write_reply(&mut bytes, &record, goal, &Reply::Empty)?;
            }
            Err(error) => writer.write_error(&mut bytes, &record, error)?,
        }
        Ok(Output {
            bytes,
            is_ok: drawn.is_ok(),
            position: task.position,
        })
    }
}

fn png(image: &Image) -> Vec<u8> {
    let (mut bytes, [width, height]) =
        (Vec::new(), [image.width, image.height].map(|it| it as u32));
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Up);
    let written = encoder.write_image(&image.rgb, width, height, ExtendedColorType::Rgb8);
    written.expect("the pixels fill the image, and memory takes any write");
    bytes
}

/// Writes a file whole or not at all, and never over one that holds something else.
fn write_new(file: &Path, bytes: &[u8]) -> Result<()> {
    if let Ok(there) = fs::read(file) {
        ensure!(
            there == bytes,
            "another picture is there; choose an empty folder"
        );
        return Ok(());
    }
    ensure!(!file.exists(), "a file is there, and cannot be read");
    let draft = file.with_extension(format!("{}.part", std::process::id()));
    fs::write(&draft, bytes)?;
    Ok(fs::rename(draft, file)?)
}
