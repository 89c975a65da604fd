//! `slide tables`, and the cache between processes.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{run, slide, spawn};

/// A farthest 2x5 board, which is worth tables.
const HARD: &str = "0 9 3 7 1/5 4 8 2 6";

fn slide_in(cache: &Path, args: &[&str]) -> Command {
    let mut command = slide(args);
    command.env("SLIDE_CACHE_DIR", cache);
    command
}

fn files(cache: &Path) -> usize {
    fs::read_dir(cache).unwrap().count()
}

#[test]
fn build_list_and_clear() {
    let cache = tempfile::tempdir().unwrap();
    let tables = |args: &[&str]| run(slide_in(cache.path(), &[&["tables"], args].concat()), "");
    run(slide_in(cache.path(), &[]), "new 4\nleft\nstate\n");
    assert!(
        tables(&["list"]).out.starts_with("0 tables"),
        "a run that never solves makes none"
    );

    let built = tables(&["build", "2x5"]);
    assert!(
        built.status == 0 && built.errors.is_empty() && built.out.contains("2x5"),
        "{built:?}"
    );
    let table = fs::read_dir(&cache)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::write(table, "cut short").unwrap();
    assert!(tables(&["list"]).out.contains("not used"));

    fs::write(cache.path().join("notes.txt"), "mine").unwrap();
    assert!(tables(&["clear"]).out.starts_with("Deleted 1 file"));
    assert_eq!(files(cache.path()), 1);
    assert_eq!(tables(&["build", "9"]).status, 2);
}

#[test]
fn two_processes_can_build_at_once() {
    let cache = tempfile::tempdir().unwrap();
    let builders = [(); 2].map(|()| spawn(slide_in(cache.path(), &["tables", "build", "3x4"])));
    assert!(builders.map(|mut builder| builder.wait().unwrap().success()) == [true; 2]);
    let list = run(slide_in(cache.path(), &["tables", "list"]), "").out;
    assert!(
        list.starts_with("1 table ") && !list.contains("not used"),
        "{list}"
    );
}

/// A cache whose builder was killed while it wrote. A kill that comes too late is tried again.
fn killed_while_writing() -> TempDir {
    let attempt = |_| {
        let cache = tempfile::tempdir().unwrap();
        let is_writing = || {
            let mut files = fs::read_dir(&cache).unwrap();
            files.any(|file| file.unwrap().path().extension() == Some("tmp".as_ref()))
        };
        let mut builder = spawn(slide_in(cache.path(), &["tables", "build", "2x7"]));
        while !is_writing() && builder.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        builder.kill().unwrap();
        builder.wait().unwrap();
        is_writing().then_some(cache)
    };
    (0..50).find_map(attempt).expect("no kill came in time")
}

#[test]
fn a_build_that_is_killed_as_it_writes_leaves_no_broken_table() {
    let cache = killed_while_writing();
    let list = run(slide_in(cache.path(), &["tables", "list"]), "").out;
    assert!(
        list.starts_with("1 table ") && list.contains("not used: it is unfinished"),
        "{list}"
    );
    run(slide_in(cache.path(), &["tables", "clear"]), "");
    assert_eq!(files(cache.path()), 0);
}

#[test]
fn a_cache_that_cannot_be_made_is_done_without() {
    let (file, _) = crate::file("not a folder");
    let solved = run(slide_in(&file.join("cache"), &["solve"]), HARD);
    assert!(
        solved.out.starts_with("ok steps=55 ") && solved.errors.is_empty(),
        "{solved:?}"
    );
    assert_eq!(
        run(
            slide_in(&file.join("cache"), &["tables", "build", "2x5"]),
            ""
        )
        .status,
        2
    );
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_for_a_build_is_a_message() {
    let cache = tempfile::tempdir().unwrap();
    let mut command = crate::shell("ulimit -v 400000; SLIDE_THREADS=1 slide tables build 4");
    command.env("SLIDE_CACHE_DIR", cache.path());
    let run = run(command, "");
    assert!(run.status == 2 && run.errors.contains("memory"), "{run:?}");
}

#[test]
fn the_next_build_sweeps_away_what_a_killed_one_left() {
    let cache = killed_while_writing();
    let live = cache.path().join("3x3-standard-0.slide-tables.living.tmp");
    let writer = fs::File::create(&live).unwrap();
    writer.lock().unwrap();
    run(slide_in(cache.path(), &["solve"]), HARD);
    assert!(files(cache.path()) == 2 && live.exists());
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_done_without() {
    let cache = tempfile::tempdir().unwrap();
    let mut command = crate::shell("ulimit -f 1; slide solve");
    command.env("SLIDE_CACHE_DIR", cache.path());
    let solved = run(command, HARD);
    assert!(
        solved.status == 0 && solved.out.starts_with("ok steps=55 "),
        "{solved:?}"
    );
    assert_eq!(files(cache.path()), 0);
}

#[cfg(unix)]
#[test]
fn a_build_dies_of_the_signal_that_it_gets() {
    use std::os::unix::process::ExitStatusExt;
    for signal in [2, 15] {
        let folder = tempfile::tempdir().unwrap();
        let cache = folder.path().join("cache");
        let mut builder = spawn(slide_in(&cache, &["tables", "build", "4x5"]));
        crate::eventually(|| cache.exists().then_some(()));
        crate::kill(builder.id(), &signal.to_string());
        assert_eq!(builder.wait().unwrap().signal(), Some(signal));
        assert_eq!(files(&cache), 0);
    }
}

/// Runs a script on a cache, and gives the minor page faults of its commands too.
#[cfg(target_os = "linux")]
fn run_counting_faults(cache: &Path, script: &str, input: &str) -> (crate::Run, u64) {
    let count = "status=$?; cut -d' ' -f11 /proc/$$/stat >&2; exit $status";
    let mut command = crate::shell(&format!("({script}); {count}"));
    command
        .env("SLIDE_CACHE_DIR", cache)
        .env("SLIDE_THREADS", "2");
    let run = run(command, input);
    let faults = run.errors.lines().last().unwrap().parse().unwrap();
    (run, faults)
}

#[cfg(target_os = "linux")]
#[test]
fn a_batch_that_fits_under_a_cap_on_memory_does_no_more_work() {
    let cache = tempfile::tempdir().unwrap();
    let script = "slide deal 3 --count 2000 --seed 1 | slide solve";
    let [(free, usual), (capped, faults)] = ["", "ulimit -v 100000;"]
        .map(|cap| run_counting_faults(cache.path(), &format!("{cap} {script}"), ""));
    assert!(
        capped.status == 0 && capped.out == free.out,
        "{}",
        capped.errors
    );
    // A thread that gets no heap maps fresh pages for every allocation.
    assert!(faults < 2 * usual, "{faults} page faults for {usual}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_batch_that_does_not_fit_ends_with_a_message() {
    let cache = tempfile::tempdir().unwrap();
    for script in [
        // The first has no room for its tables, and the second none for the boards that it has dealt.
        "slide deal 4 --seed 1 | (ulimit -v 100000; slide solve --metric moves)",
        "ulimit -v 40000; slide deal 4 --count 100000000 --seed 1 > /dev/null",
    ] {
        let (run, _) = run_counting_faults(cache.path(), script, "");
        let is_told = run.errors.contains("too little free memory");
        assert!(run.status == 2 && run.out.is_empty() && is_told, "{run:?}");
    }
}

/// The system sends this signal when a mapped table is read beyond the end of its file.
#[cfg(unix)]
#[test]
fn a_bus_error_ends_with_a_message() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let mut command = slide(&[]);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let (mut input, mut output) = (engine.stdin.take().unwrap(), engine.stdout.take().unwrap());
    input.write_all(b"solved?\n").unwrap();
    BufReader::new(&mut output)
        .read_line(&mut String::new())
        .unwrap();
    crate::kill(engine.id(), "BUS");
    let ended = engine.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("a table file was cut short"));
}
