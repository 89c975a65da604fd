//! Signals, and an output whose reader has gone.

#[cfg(unix)]
pub use self::unix::*;

/// The `signals` that may be given a handler.
///
/// A signal that the parent process set to be ignored stays ignored. That is how a shell shields a
/// script's background jobs from Ctrl-C, and how `nohup` works.
pub fn not_ignored(signals: impl IntoIterator<Item = i32>) -> impl Iterator<Item = i32> {
    let signals = signals.into_iter();
    #[cfg(unix)]
    let signals = signals.filter(|&signal| !unix::is_ignored(signal));
    signals
}

#[cfg(unix)]
mod unix {
    use std::io::{self, IsTerminal, Write};
    use std::sync::Arc;
    use std::time::Duration;
    use std::{mem, process, ptr, thread};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{FileType, fstat};
    use rustix::io::retry_on_intr;
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    /// A reader may close the pipe as soon as it has the last reply. The program then has this long
    /// to end by itself, with the status that its replies call for.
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

    /// Puts the terminal back as it is now, if a signal ends the process while a line is edited.
    pub fn restore_terminal_on_signals() -> io::Result<()> {
        const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";
        let modes = tcgetattr(io::stdin())?;
        clean_up_on(&[SIGHUP, SIGQUIT, SIGTERM], move || {
            tcsetattr(io::stdin(), OptionalActions::Now, &modes)?;
            io::stdout().write_all(END_BRACKETED_PASTE)
        })
    }

    /// Runs `clean_up` when one of the `signals` arrives. The process then still dies of it, since
    /// only that makes a shell end its loop.
    pub fn clean_up_on(
        signals: &[i32],
        clean_up: impl FnOnce() -> io::Result<()> + Send + 'static,
    ) -> io::Result<()> {
        // The thread comes first: a signal that is caught with no thread to handle it would be lost.
        let mut caught = Signals::new::<_, i32>([])?;
        let handle = caught.handle();
        thread::Builder::new().spawn(move || {
            let signal = caught.forever().next()?;
            // If this fails the terminal is gone.
            let _ = clean_up();
            emulate_default_handler(signal).ok()
        })?;
        super::not_ignored(signals.iter().copied()).try_for_each(|it| handle.add_signal(it))
    }

    /// Sends SIGTSTP to the process group, as Ctrl-Z does on a terminal that is not in raw mode.
    pub fn suspend_job() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
    }

    /// Takes the default action of SIGTSTP, and returns when the process continues.
    ///
    /// Where no shell could continue it, as under `ssh -t`, the system discards that signal, and this
    /// returns at once. `emulate_default_handler` raises SIGSTOP, which would stop it for good.
    pub fn suspend_process() -> io::Result<()> {
        let ours = sigaction(SIGTSTP, None)?;
        let mut default = ours;
        (default.sa_sigaction, default.sa_flags) = (libc::SIG_DFL, 0);
        sigaction(SIGTSTP, Some(&default))?;
        let raised = raise(SIGTSTP);
        sigaction(SIGTSTP, Some(&ours)).and(raised)
    }

    pub(super) fn is_ignored(signal: i32) -> bool {
        sigaction(signal, None).is_ok_and(|action| action.sa_sigaction == libc::SIG_IGN)
    }

    /// Returns a signal's action, and replaces it if there is a `new` one.
    #[expect(
        unsafe_code,
        reason = "signal-hook can neither read nor reset an action"
    )]
    fn sigaction(signal: i32, new: Option<&libc::sigaction>) -> io::Result<libc::sigaction> {
        // SAFETY: All zeros is a valid `sigaction`, and both pointers are null or valid for the call.
        // The callers install only the default action, or the one that was there before it.
        let (status, old) = unsafe {
            let mut old = mem::zeroed();
            let new = new.map_or(ptr::null(), ptr::from_ref);
            (libc::sigaction(signal, new, &raw mut old), old)
        };
        match status {
            0 => Ok(old),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
