//! What the outside does to the process: signals, and an output whose reader has gone.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{FileType, fstat};
use rustix::io::retry_on_intr;
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// A reader may close the pipe as soon as it has the last reply. The program then has this long to
/// end by itself, with the status that its replies call for.
const GRACE: Duration = Duration::from_millis(200);

/// Makes a write past `ulimit -f` an error like a full disk, and not the end of the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    signal_hook::flag::register(SIGXFSZ, Arc::default()).map(drop)
}

/// Ends the process once nobody reads its output, whatever it is doing then.
pub fn end_with_output() {
    when_output_closes(|| {
        thread::sleep(GRACE);
        process::exit(0);
    });
}

/// Runs `then` on another thread once the output's pipe, socket or terminal is closed.
pub fn when_output_closes(then: impl FnOnce() + Send + 'static) {
    let kind = fstat(io::stdout()).map(|file| FileType::from_raw_mode(file.st_mode));
    if matches!(kind, Ok(FileType::Fifo | FileType::Socket)) || io::stdout().is_terminal() {
        // If the system refuses the thread, the next write still finds out.
        let _ = thread::Builder::new().spawn(|| output_closes_within(None).then(then));
    }
}

pub fn is_output_closed() -> bool {
    output_closes_within(Some(&Timespec::default()))
}

fn output_closes_within(time: Option<&Timespec>) -> bool {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    retry_on_intr(|| poll(&mut watched, time)).is_ok()
        && watched[0]
            .revents()
            .intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Puts the terminal back as it is now, should a signal end the process while a line is edited.
pub fn restore_terminal_on_signals() -> io::Result<()> {
    const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";
    let modes = tcgetattr(io::stdin())?;
    before_death(&[SIGHUP, SIGQUIT, SIGTERM], move || {
        tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
        io::stdout().write_all(END_BRACKETED_PASTE)
    })
}

/// Runs `tidy`, should Ctrl-C or `kill` end the process.
pub fn before_interruption(
    tidy: impl FnOnce() -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    before_death(&[SIGINT, SIGTERM], tidy)
}

/// The process still dies of the signal, since only then does a shell end its loop.
fn before_death(
    signals: &[i32],
    tidy: impl FnOnce() -> io::Result<()> + Send + 'static,
) -> io::Result<()> {
    // The thread comes first: a signal that is caught with nobody to hear it would be lost.
    let mut caught = Signals::new::<_, i32>([])?;
    let handle = caught.handle();
    thread::Builder::new().spawn(move || {
        let signal = caught.forever().next()?;
        // If this fails the terminal is gone.
        let _ = tidy();
        emulate_default_handler(signal).ok()
    })?;
    signals.iter().try_for_each(|&it| handle.add_signal(it))
}

/// Does what Ctrl-Z does on a terminal that is not raw.
pub fn suspend_job() {
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}
