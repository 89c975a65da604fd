//! The `slide` binary, as people and programs use it.

mod batch;
mod compatibility;
mod manual;
mod paths;
mod pipe;
#[cfg(unix)]
mod pty;
mod records;
mod render;
#[cfg(unix)]
mod resuming;
mod stopping;
mod tables;
#[cfg(unix)]
mod terminal;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

const SLIDE: &str = env!("CARGO_BIN_EXE_slide");
/// Standard tables are shared by the tests, and kept out of the user's own cache.
const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");
/// No test times anything: this only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

fn slide(args: &[&str]) -> Command {
    let mut command = Command::new(SLIDE);
    command
        .args(args)
        .env("SLIDE_CACHE_DIR", CACHE)
        .env_remove("SLIDE_THREADS")
        .env_remove("CLICOLOR_FORCE");
    command
}

/// A shell command with `slide` on its path.
#[cfg(unix)]
fn shell(script: &str) -> Command {
    let folder = std::path::Path::new(SLIDE).parent().unwrap().display();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("PATH='{folder}':$PATH\n{script}")]);
    command.env("SLIDE_CACHE_DIR", CACHE);
    command
}

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    errors: String,
}

fn spawn(mut command: Command) -> Child {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    piped.spawn().unwrap()
}

fn run(command: Command, input: impl Into<Vec<u8>>) -> Run {
    let mut child = spawn(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().expect("it ended by itself"),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A running `slide` whose input stays open.
struct Client {
    child: Child,
    lines: Receiver<String>,
}

impl Client {
    fn new(command: Command) -> Self {
        let mut child = spawn(command);
        let (sender, lines) = mpsc::channel();
        let out = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || out.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) {
        let mut input = self.child.stdin.as_ref().unwrap();
        input.write_all(bytes.as_ref()).unwrap();
    }

    /// Sends bytes, and waits for one line.
    fn ask(&mut self, bytes: impl AsRef<[u8]>) -> String {
        self.send(bytes);
        self.read()
    }

    fn read(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a reply")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[cfg(unix)]
fn kill(process: u32, signal: &str) {
    assert!(
        shell(&format!("kill -{signal} {process}"))
            .status()
            .unwrap()
            .success()
    );
}

/// Asks until there is an answer.
#[cfg(unix)]
fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    const PAUSE: Duration = Duration::from_millis(10);
    let tries = PATIENCE.as_millis() / PAUSE.as_millis();
    let answer = (0..tries).find_map(|_| {
        thread::sleep(PAUSE);
        ask()
    });
    answer.expect("an answer")
}

/// All that `--help` lists, its own and that of each subcommand.
fn subcommands_and_flags() -> Vec<String> {
    let help = |args: &[&str]| run(slide(&[args, &["--help"]].concat()), "").out;
    let first_words = |page: &str, heading: &str| -> Vec<String> {
        let rows = page.lines().skip_while(|&line| line != heading).skip(1);
        let rows = rows.take_while(|line| line.is_empty() || line.starts_with(' '));
        // What is indented further is a description.
        let rows = rows.filter(|row| !row.starts_with("       "));
        let names = rows.filter_map(|row| row.split_whitespace().find(|it| !it.ends_with(',')));
        names
            .filter(|&name| name != "help")
            .map(str::to_owned)
            .collect()
    };
    let top = help(&[]);
    let mut names = first_words(&top, "Commands:");
    for subcommand in names.clone() {
        names.extend(first_words(&help(&[&subcommand]), "Options:"));
    }
    names.extend(first_words(&top, "Options:"));
    assert!(names.len() > 20, "{names:?}");
    names
}

/// A file that lasts as long as the first value, and its name.
fn file(text: &str) -> (tempfile::TempPath, String) {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, text).unwrap();
    let name = path.to_str().unwrap().to_owned();
    (path, name)
}

#[test]
fn scripts() {
    insta::glob!("../../scripts", "*.txt", |path| {
        let run = run(
            slide(&["--echo", "--seed", "1", path.to_str().unwrap()]),
            "",
        );
        assert_eq!(
            run.status,
            i32::from(path.ends_with("errors.txt")),
            "{run:?}"
        );
        assert_eq!(run.errors, "");
        insta::assert_snapshot!(run.out);
    });
}
