//! The `slide` command: flags in, exit status out.

mod cli;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    cli::memory::guard();
    match cli::run(cli::Flags::of_process()) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error cannot be written either, the status has to tell it all.
            let _ = writeln!(io::stderr(), "slide: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// A reader that has heard enough, as `head` has, is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}
