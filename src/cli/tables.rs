//! `slide tables`: list, build and clear the solver's cache.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use slide::solver::{TableCache, TableKind};
use slide::{Board, Metric};

use super::flags::TablesTask;
use super::monitor::Monitor;
use super::wording::{self, counted};
use super::{environment, input, output, setup, signals};

pub fn run(task: TablesTask) -> Result<ExitCode> {
    let dir = environment::cache_dir()?;
    let report = match task {
        TablesTask::List => list(&dir)?,
        TablesTask::Build { size, goal, metric } => {
            build(&goal.value.board(size)?, metric.into())
                .with_context(|| format!("cannot build the {size} tables"))?;
            list(&dir)?
        }
        TablesTask::Clear => {
            let cleared = TableCache::new(&dir).clear();
            let count = cleared.with_context(|| format!("cannot clear {dir:?}"))?;
            format!(
                "Deleted {} from {}\n",
                counted(count, "file"),
                dir.display()
            )
        }
    };
    output::print(report)
}

fn build(goal: &Board, metric: Metric) -> Result<()> {
    // A build that is cancelled, and not just killed, takes its spinner and unfinished file away.
    let (interrupt, caught) = (Arc::<AtomicBool>::default(), Arc::<AtomicUsize>::default());
    for signal in signals::not_ignored([SIGINT, SIGTERM]) {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        signal_hook::flag::register(signal, Arc::clone(&interrupt))?;
    }
    let built = setup::solver(None)?.build_tables(goal, metric, &Monitor::new(Some(&interrupt)));
    // A shell only ends its loop if the command died of the signal.
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        signal_hook::low_level::emulate_default_handler(signal as i32)?;
    }
    Ok(built?)
}

fn list(dir: &Path) -> Result<String> {
    let tables = TableCache::new(dir).list();
    let tables = tables.with_context(|| input::cannot_read(dir))?;
    let mut report = format!("{} in {}\n", counted(tables.len(), "table"), dir.display());
    for table in tables {
        let name = table.path.file_name().unwrap_or_default().display();
        let kind = match table.kind {
            TableKind::Standard => "standard",
            _ => "large",
        };
        let bytes = wording::bytes(table.bytes);
        report += &format!(
            "{bytes:>10}  {kind:8}  {}  {name}: {}\n",
            table.metric, table.serves
        );
        if let Some(problem) = table.problem {
            report += &format!("{:29}not used: it {problem}\n", "");
        }
    }
    Ok(report)
}
