//! Solves the boards on standard input, and prints the steps, the nodes generated and the seconds
//! of each. The protocol reports no nodes, and the benchmark needs them.
//!
//! Usage: `nodes CACHE THREADS GOAL`. The times leave out opening the tables.

use std::error::Error;
use std::time::Instant;
use std::{env, io};

use slide::{BoardReader, Effort, Goal, Scrambler, Solver, Watcher};

/// Stops the search that opens the tables, which on 5x5 could go on for hours.
struct WarmUp(Instant);

impl Watcher for WarmUp {
    fn is_cancelled(&self) -> bool {
        self.0.elapsed().as_secs() >= 3
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, cache, threads, goal] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: nodes CACHE THREADS GOAL".into());
    };
    let solver = Solver::new()
        .with_mapped_cache(cache)
        .with_threads(threads.parse()?);
    let goal: Goal = goal.parse()?;
    for (index, entry) in BoardReader::new(io::stdin(), None)?.enumerate() {
        let board = entry?.board?;
        let goal = goal.board(board.size())?;
        if index == 0 {
            let other = Scrambler::new(0).deal(&goal);
            solver.solve(
                &other,
                &goal,
                Effort::Optimal.into(),
                &WarmUp(Instant::now()),
            )?;
        }
        let start = Instant::now();
        let solution = solver.solve(&board, &goal, Effort::Optimal.into(), &())?;
        let seconds = start.elapsed().as_secs_f64();
        println!("{} {} {seconds}", solution.path.steps(), solution.nodes);
    }
    Ok(())
}
