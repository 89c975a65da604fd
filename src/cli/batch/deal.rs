//! `slide deal`: boards for a data set.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use slide::Dealer;
use slide::protocol::RecordWriter;

use super::driver::{Driver, Output};
use crate::cli::flags::DealFlags;
use crate::cli::setup;

/// A seed from the system has at most 12 digits, since a spreadsheet keeps only 15.
const FIRST_SEEDS: u64 = 1_000_000_000_000;

pub fn run(flags: DealFlags) -> Result<ExitCode> {
    let goal = flags.batch.goal.value.board(flags.size)?;
    let solver = setup::solver(flags.batch.threads)?;
    // Which board comes next depends on those before, so the dealer shares the cores out itself.
    let one_thread = solver.clone().with_threads(NonZeroUsize::MIN);
    let mut driver = Driver::new(&one_thread, || Some(flags.count));
    let writer = RecordWriter::for_deals(flags.batch.format.into(), flags.depth.is_some());
    writer.write_header(&mut driver.header)?;
    let seed = match flags.seed {
        Some(seed) => seed,
        None => setup::seed(None)? % FIRST_SEEDS,
    };
    let mut dealer = Dealer::new(solver, goal.clone(), seed);
    if let Some(depths) = flags.depth {
        dealer = dealer.at_depths(depths)?;
    }
    let then_none = dealer.map(Some).chain([None]);
    driver.run(
        (1..=flags.count).zip(then_none).map(Ok),
        move |(id, dealt)| {
            let mut bytes = Vec::new();
            match &dealt {
                Some(dealt) => writer.write_dealt(&mut bytes, id, dealt, &goal)?,
                None => writer.write_shortfall(&mut bytes, id - 1)?,
            }
            Ok(Output {
                bytes,
                is_ok: dealt.is_some(),
                position: id,
            })
        },
    )
}
