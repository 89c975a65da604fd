//! Fuzzes the table loader: a file is sound exactly when it is unchanged, and no file changes an
//! answer.

#![no_main]

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use slide::solver::TableCache;
use slide::{Board, Effort, Goal, Solution, Solver};
use tempfile::TempDir;

struct Sound {
    cache: TempDir,
    path: PathBuf,
    bytes: Vec<u8>,
    solution: Solution,
}

static SOUND: LazyLock<Sound> = LazyLock::new(|| {
    let cache = TempDir::new().unwrap();
    let solution = solve(cache.path());
    let path = TableCache::new(cache.path()).list().unwrap().remove(0).path;
    Sound {
        bytes: fs::read(&path).unwrap(),
        cache,
        path,
        solution,
    }
});

fn solve(cache: &Path) -> Solution {
    // Among the smallest boards that are too hard to solve without tables.
    let board: Board = "0 9 3 7 1/5 4 8 2 6".parse().unwrap();
    let goal = Goal::Last.board(board.size()).unwrap();
    let solver = Solver::new()
        .with_cache(cache)
        .with_threads(NonZeroUsize::MIN);
    solver
        .solve(&board, &goal, Effort::Optimal.into(), &())
        .unwrap()
}

// The input is a list of edits to a sound file, since random bytes would not get past its header.
libfuzzer_sys::fuzz_target!(|edits: Vec<(u8, u32, u8)>| {
    let mut bytes = SOUND.bytes.clone();
    for (kind, at, byte) in edits {
        let at = at as usize % (bytes.len() + 1);
        match kind % 8 {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, byte),
            _ => bytes
                .iter_mut()
                .skip(at)
                .take(1)
                .for_each(|old| *old ^= byte),
        }
    }
    fs::write(&SOUND.path, &bytes).unwrap();
    let listed = TableCache::new(SOUND.cache.path()).list().unwrap();
    assert_eq!(listed[0].problem.is_none(), bytes == SOUND.bytes);

    let solution = solve(SOUND.cache.path());
    assert_eq!(
        (&solution.path, solution.bound),
        (&SOUND.solution.path, SOUND.solution.bound)
    );
    assert!(
        fs::read(&SOUND.path).unwrap() == SOUND.bytes,
        "the table is built anew"
    );
});
