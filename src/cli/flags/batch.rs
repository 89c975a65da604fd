//! The flags of the batch subcommands.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use slide::protocol::{PathStyle, Question, RecordFormat, Topic, parse_seconds};
use slide::records::{Column, Encoding, Field, RecordOptions};
use slide::solver::Target;
use slide::{Effort, Goal, Search, Size};

use super::common::{By, GoalFlag, MethodName, Unit, seed};

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '8 6 7/2 5 4/3 0 1' | slide solve
  slide solve --optimal --goal first korf100.txt
  slide solve --metric moves boards.txt
  slide solve --to 1-4 boards.txt
  slide solve --time 10 --keep level --format csv boards.jsonl")]
pub struct SolveFlags {
    /// Count the shortest paths, and list them
    #[arg(long, conflicts_with = "fast")]
    all: bool,
    /// List at most K of them [default: 100]
    #[arg(long, value_name = "K", requires = "all", value_parser = value_parser!(u64).range(..=Topic::MAX_LIMIT as u64))]
    limit: Option<u64>,
    #[command(flatten)]
    pub ask: AskFlags,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '8 6 7/2 5 4/3 0 1' | slide hint
  slide hint --all questions.jsonl --format csv")]
pub struct HintFlags {
    /// Give the distance after every move that can be made
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    pub ask: AskFlags,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '{\"board\": \"1 2/0 3\", \"answer\": \"left\"}' | slide review
  slide review answers.jsonl --keep model --format csv
  slide review solves.csv --method fringe
  slide review answers.jsonl --by either --summary model
  slide review --board '1 2 3/4 5 6/0 7 8' --field path=moves class.csv")]
pub struct ReviewFlags {
    /// The board of records that have none, or a file that holds it
    #[arg(long, value_name = "B")]
    pub board: Option<PathBuf>,
    /// Give one score in all, or one for each value of COLUMN, in place of the replies
    #[arg(long, value_name = "COLUMN", conflicts_with = "keep")]
    summary: Option<Option<String>>,
    #[command(flatten)]
    pub ask: AskFlags,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  slide deal 4 --count 100
  slide deal 3 --count 10000 --depth 4..28 --seed 1 --format json
  slide deal 4 --count 500 --depth 30 --goal first --format csv")]
pub struct DealFlags {
    /// N or ROWSxCOLS
    pub size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: u64,
    /// The first seed to try; each try takes the next, so runs from nearby seeds share boards
    /// [default: from the system]
    #[arg(long, value_name = "N", value_parser = seed())]
    pub seed: Option<u64>,
    /// The length of each shortest solution: D, or each of A..B in turn
    #[arg(long, value_name = "D|A..B", value_parser = depths)]
    pub depth: Option<RangeInclusive<usize>>,
    /// Give every board at a depth the same chance, which is the default
    #[arg(long)]
    pub uniform: bool,
    #[command(flatten)]
    pub batch: BatchFlags,
}

// A doc comment on these shared groups would replace the first line of each subcommand's help.
#[derive(Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub goal: GoalFlag,
    /// How many threads search [default: SLIDE_THREADS, or every core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// How to reply
    #[arg(long, default_value = "line")]
    pub format: BatchFormat,
}

#[derive(Args)]
pub struct AskFlags {
    /// Files of boards or records; `-`, or none, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Give a fair path at once
    #[arg(long, conflicts_with = "optimal")]
    fast: bool,
    /// Go on until the path is proved shortest
    #[arg(long)]
    optimal: bool,
    /// Search each board for at most S seconds, in place of the fixed budget
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,
    /// What a length counts
    #[arg(long, value_name = "M", default_value = "steps")]
    metric: Unit,
    /// Go only as far as a target: tiles as in 1-4,7, a colouring as in a,a/b,b, or rows, columns,
    /// diagonals, checkerboard, fringe or split-fringe
    #[arg(long, value_name = "T")]
    to: Option<Target>,
    /// Go by the stages of a method
    #[arg(long, value_name = "M", conflicts_with = "to")]
    method: Option<MethodName>,
    /// How a path is written, in and out
    #[arg(long, default_value = "tiles")]
    by: By,
    #[command(flatten)]
    pub batch: BatchFlags,
    #[command(flatten)]
    pub reading: ReadFlags,
}

#[derive(Args)]
pub struct ReadFlags {
    /// The size of every board, which a flat list that is not square needs
    #[arg(long, value_name = "S")]
    pub size: Option<Size>,
    /// Where the board, id, goal or path is: a name, a column's number or a range, as board=2-17, or goal=none
    #[arg(long, value_name = "K=F", value_parser = field)]
    field: Vec<(Field, Column)>,
    /// Copy this column to each reply; may be repeated
    #[arg(long, value_name = "NAME")]
    keep: Vec<Column>,
    /// The encoding of files that are neither UTF-8 nor marked, such as windows-1252
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// The first row is a header, even if it looks like a board
    #[arg(long)]
    header: bool,
    /// Boards alternate: a start, then its goal
    #[arg(long)]
    pairs: bool,
}

impl SolveFlags {
    pub fn topic(&self) -> Topic {
        let limit = self.limit.map_or(Topic::DEFAULT_LIMIT, |it| it as usize);
        match self.all {
            true => Topic::SolveAll { limit },
            false => Topic::Solve,
        }
    }
}

impl HintFlags {
    pub fn topic(&self) -> Topic {
        match self.all {
            true => Topic::HintAll,
            false => Topic::Hint,
        }
    }
}

impl ReviewFlags {
    /// Whether to sum up, and by which column. In `--summary answers.csv` the word is a file.
    pub fn summary(&mut self) -> Option<Option<Column>> {
        let mut word = self.summary.take()?;
        let files = &mut self.ask.files;
        let is_file = |word: &mut String| {
            word == "-"
                || (Path::new(word).is_file() && (files.is_empty() || word.contains(['.', '/'])))
        };
        if let Some(file) = word.take_if(is_file) {
            files.insert(0, file.into());
        }
        Some(word.map(|name| name.as_str().into()))
    }
}

impl AskFlags {
    pub fn question(&self, topic: Topic) -> Result<Question> {
        let style = self.by.into();
        ensure!(
            style != PathStyle::Either || matches!(topic, Topic::Review(_)),
            "--by either is only for slide review"
        );
        let effort = match (self.fast, self.optimal) {
            (true, _) => Effort::Fast,
            (_, true) => Effort::Optimal,
            _ => Effort::Normal,
        };
        let search = Search::from(effort).with_metric(self.metric.into());
        let search = self.time.map_or(search, |time| search.with_time(time));
        let question = (Question::new(topic).with_search(search).with_style(style))
            .with_target(self.to.clone())
            .with_method(self.method.map(Into::into));
        question.check()?;
        Ok(question)
    }

    pub fn record_options(&self) -> Result<RecordOptions> {
        self.reading.options(&self.batch.goal.value)
    }
}

impl ReadFlags {
    /// `goal` is that of the records which have none.
    pub fn options(&self, goal: &Goal) -> Result<RecordOptions> {
        if let Some(size) = self.size {
            goal.board(size)?;
        }
        let mut options = RecordOptions::new()
            .with_size(self.size)
            .with_goal_size(goal.size())
            .with_encoding(self.encoding.unwrap_or_default())
            .with_header(self.header)
            .with_pairs(self.pairs);
        for (field, column) in &self.field {
            if let Some(earlier) = options.field(*field) {
                bail!("--field gives both {earlier} and {column} for one field");
            }
            options = options.with_field(*field, column.clone());
        }
        Ok(self
            .keep
            .iter()
            .cloned()
            .fold(options, RecordOptions::with_kept))
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BatchFormat {
    Line,
    Json,
    Csv,
}

impl From<BatchFormat> for RecordFormat {
    fn from(format: BatchFormat) -> Self {
        match format {
            BatchFormat::Line => Self::Line,
            BatchFormat::Json => Self::Json,
            BatchFormat::Csv => Self::Csv,
        }
    }
}

fn field(text: &str) -> Result<(Field, Column), &'static str> {
    const EXPECTED: &str = "expected board=, id=, goal= or path=, and a name, a number or a range";
    let (key, column) = (text.split_once('=').filter(|it| !it.1.is_empty())).ok_or(EXPECTED)?;
    let field = match &*key.to_ascii_lowercase() {
        "board" => Field::Board,
        "id" => Field::Id,
        "goal" => Field::Goal,
        "path" => Field::Path,
        _ => return Err(EXPECTED),
    };
    Ok((field, column.into()))
}

fn depths(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number, or a rising range such as 4..28"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    parse_seconds(text).ok_or("expected seconds, such as 2 or 0.5")
}
