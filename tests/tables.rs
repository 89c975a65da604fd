//! The table cache, which may hold anything and must never change an answer.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::thread;

use slide::solver::{TableCache, TableError, TableKind, Target};
use slide::{
    Board, Dealer, Effort, Goal, Metric, Progress, Scrambler, Size, Solution, Solver, Watcher,
};
use tempfile::{TempDir, tempdir};

fn goal(rows: usize, cols: usize) -> Board {
    Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap()
}

/// Follows a build, and cancels it when it has got to `limit` percent.
struct Builds {
    limit: u8,
    seen: AtomicBool,
    percent: AtomicU8,
}

impl Builds {
    fn until(limit: u8) -> Self {
        let (seen, percent) = Default::default();
        Self {
            limit,
            seen,
            percent,
        }
    }
}

impl Watcher for Builds {
    fn report(&self, progress: Progress) {
        if let Progress::Building { percent, .. } = progress {
            self.seen.store(true, Relaxed);
            assert!(self.percent.swap(percent, Relaxed) <= percent && percent <= 100);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.percent.load(Relaxed) >= self.limit
    }
}

/// The path for a 2x6 board that is too hard to do without tables, and whether they were built.
fn solve_with(solver: &Solver, watcher: Builds) -> (String, bool) {
    let goal = goal(2, 6);
    let board = Scrambler::new(3).deal(&goal);
    let solution = solver.solve(&board, &goal, Effort::Normal.into(), &watcher);
    (
        solution.unwrap().path.to_string(),
        watcher.seen.into_inner(),
    )
}

fn solve_in(dir: &Path) -> (String, bool) {
    solve_with(&Solver::new().with_cache(dir), Builds::until(u8::MAX))
}

/// A cache after one search, that search's path, and the file that it left.
fn filled() -> (TempDir, String, PathBuf) {
    let dir = tempdir().unwrap();
    let (path, built) = solve_in(dir.path());
    assert!(built);
    let file = TableCache::new(dir.path()).list().unwrap().remove(0).path;
    (dir, path, file)
}

fn problems(dir: &Path) -> Vec<Option<String>> {
    let list = TableCache::new(dir).list().unwrap();
    list.into_iter().map(|info| info.problem).collect()
}

#[test]
fn tables_are_built_once_and_listed() {
    let (dir, path, file) = filled();
    assert_eq!(solve_in(dir.path()), (path, false));
    let list = TableCache::new(dir.path()).list().unwrap();
    let [info] = &list[..] else {
        panic!("{list:?}")
    };
    assert_eq!(info.bytes, fs::metadata(file).unwrap().len());
    assert_eq!(info.serves, "6x2 and 2x6, goals with the blank in a corner");
    assert_eq!((info.kind, &info.problem), (TableKind::Standard, &None));
}

#[test]
fn a_targets_table_is_cached_checked_and_cleared_and_the_oldest_give_way() {
    let (dir, goal) = (tempdir().unwrap(), goal(4, 4));
    let solve = |target: Target| {
        let (solver, builds) = (Solver::new().with_cache(dir.path()), Builds::until(u8::MAX));
        let (board, set) = (Scrambler::new(1).deal(&goal), target.of(&goal).unwrap());
        let solution = solver
            .solve(&board, &set, Effort::Normal.into(), &builds)
            .unwrap();
        (solution.path, builds.seen.into_inner())
    };
    let (path, built) = solve(Target::Fringe);
    assert_eq!(
        (built, solve(Target::Fringe)),
        (true, (path.clone(), false))
    );
    let file = TableCache::new(dir.path()).list().unwrap().remove(0).path;
    let mut bytes = fs::read(&file).unwrap();
    bytes[1000] ^= 1;
    fs::write(&file, bytes).unwrap();
    assert_eq!(problems(dir.path()), [Some("is corrupted".into())]);
    assert_eq!(solve(Target::Fringe), (path, true));

    let names = [
        "4x4-target-steps-abcde00000000000",
        "4x4-target-steps-notes",
    ];
    let [old, foreign] = names.map(|it| dir.path().join(format!("{it}.slide-tables")));
    for path in [&old, &foreign] {
        let sparse = fs::File::create(path).unwrap();
        sparse.set_len(400 << 20).unwrap();
        sparse.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    solve("2-6".parse().unwrap());
    assert_eq!(
        [&file, &old, &foreign].map(|it| it.exists()),
        [true, false, true]
    );
    assert_eq!(TableCache::new(dir.path()).clear().unwrap(), 2);
}

#[test]
fn goals_that_are_mirror_images_share_tables() {
    let dir = tempdir().unwrap();
    let solver = Solver::new().with_cache(dir.path());
    let first = Goal::First.board(Size::new(4, 2).unwrap()).unwrap();
    solver
        .build_tables(&goal(2, 4), Metric::Steps, &())
        .unwrap();
    let builds = Builds::until(u8::MAX);
    solver.build_tables(&first, Metric::Steps, &builds).unwrap();
    assert!(!builds.seen.into_inner());
    assert_eq!(problems(dir.path()), [None]);
}

#[test]
fn an_easy_board_opens_no_tables() {
    let (dir, goal) = (tempdir().unwrap(), goal(4, 4));
    let (cache, board) = (
        dir.path().join("cache"),
        Scrambler::new(1).shuffle(&goal, &goal, Some(20)),
    );
    let solution =
        Solver::new()
            .with_cache(&cache)
            .solve(&board, &goal, Effort::Normal.into(), &());
    assert!(solution.unwrap().is_optimal());
    assert!(!cache.exists());
    assert_eq!(problems(&cache), []);
    assert_eq!(TableCache::new(cache).clear().unwrap(), 0);
}

#[test]
fn a_damaged_file_is_named_and_built_again() {
    let (dir, path, file) = filled();
    let sound = fs::read(&file).unwrap();
    let flipped = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 4;
        bytes
    };
    let earlier = [&sound[..8], &1u64.to_ne_bytes(), &sound[16..]].concat();
    let damages = [
        (Vec::new(), "is cut short"),
        (sound[..sound.len() - 1].to_vec(), "is cut short"),
        (flipped(0), "is not a table file"),
        (flipped(8), "has an unknown format version"),
        (earlier, "has an unknown format version"),
        (flipped(16), "is corrupted"),
        (flipped(sound.len() / 2), "is corrupted"),
        (flipped(sound.len() - 1), "is corrupted"),
        ([&sound[..], &[0]].concat(), "is corrupted"),
    ];
    for (bytes, problem) in damages {
        fs::write(&file, bytes).unwrap();
        assert_eq!(problems(dir.path()), [Some(problem.to_owned())]);
        assert_eq!(solve_in(dir.path()), (path.clone(), true));
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn damaged_large_tables_are_named_and_ignored() {
    let (dir, _, standard) = filled();
    // A sound header, so that the damage is only met once the reading has begun.
    let large = dir.path().join("5x5-large-0.slide-tables");
    fs::rename(standard, &large).unwrap();
    let (solver, goal) = (Solver::new().with_cache(dir.path()), goal(5, 5));
    let board = Scrambler::new(0).shuffle(&goal, &goal, Some(50));
    let [with, without] = [solver, Solver::new()]
        .map(|it| it.solve(&board, &goal, Effort::Normal.into(), &()).unwrap());
    assert!(with.nodes > 100_000, "too easy to ask for tables");
    assert_eq!(with, without);
    let list = TableCache::new(dir.path()).list().unwrap();
    assert_eq!(
        (list[0].kind, list[0].problem.as_deref()),
        (TableKind::Large, Some("is cut short"))
    );
}

#[test]
fn another_goals_file_is_not_taken_for_ours() {
    let dir = tempdir().unwrap();
    let solver = Solver::new().with_cache(dir.path());
    for named in [Goal::Last, Goal::Snail] {
        let goal = named.board(Size::new(3, 3).unwrap()).unwrap();
        solver.build_tables(&goal, Metric::Steps, &()).unwrap();
    }
    let list = TableCache::new(dir.path()).list().unwrap();
    assert_eq!(list[0].bytes, list[1].bytes);
    fs::copy(&list[0].path, &list[1].path).unwrap();
    assert_eq!(
        problems(dir.path()),
        [None, Some("is corrupted".to_owned())]
    );
}

#[test]
fn builders_at_once_leave_one_sound_file() {
    let ((_, path, _), dir) = (filled(), tempdir().unwrap());
    let shared = Solver::new().with_cache(dir.path());
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(solve_in(dir.path()).0, path));
            scope.spawn(|| assert_eq!(solve_with(&shared, Builds::until(u8::MAX)).0, path));
        }
    });
    assert_eq!(problems(dir.path()), [None]);
}

#[test]
fn a_stopped_search_leaves_its_build_to_the_next() {
    let ((_sound, path, file), dir) = (filled(), tempdir().unwrap());
    let solver = Solver::new().with_cache(dir.path());
    assert!(solve_with(&solver, Builds::until(40)).0.len() > path.len());
    assert_eq!(problems(dir.path()), []);

    // This watcher insists that progress goes on from there.
    let rest = Builds::until(u8::MAX);
    rest.percent.store(40, Relaxed);
    assert_eq!(solve_with(&solver, rest), (path, true));
    let resumed = dir.path().join(file.file_name().unwrap());
    assert!(fs::read(resumed).unwrap() == fs::read(file).unwrap());
}

#[test]
fn a_cache_that_cannot_be_written_only_fails_a_request_to_build() {
    let (dir, path, file) = filled();
    // Unlike a read-only folder, these two stop a user with every right too.
    let inside_a_file = file.join("cache");
    assert_eq!(solve_in(&inside_a_file), (path.clone(), true));
    let result =
        Solver::new()
            .with_cache(inside_a_file)
            .build_tables(&goal(2, 6), Metric::Steps, &());
    assert!(matches!(result, Err(TableError::Write { .. })));

    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    assert_eq!(solve_in(dir.path()), (path, true));
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
}

#[test]
fn clearing_removes_only_our_own_files() {
    let (dir, path, file) = filled();
    // What a process leaves if it is killed while it writes.
    let unfinished = format!("{}.a1B2c3.tmp", file.display());
    fs::write(&unfinished, b"slidetbl").unwrap();
    let others = ["notes.txt", "notes.tmp", &format!("{}.bak", file.display())];
    let others = others.map(|name| dir.path().join(name));
    others.iter().for_each(|it| fs::write(it, "keep").unwrap());

    assert_eq!(solve_in(dir.path()), (path, false));
    assert_eq!(
        problems(dir.path()),
        [None, Some("is unfinished".to_owned())]
    );
    assert_eq!(TableCache::new(dir.path()).clear().unwrap(), 2);
    assert!(others.iter().all(|it| it.exists()));
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), others.len());
}

#[test]
fn a_build_says_why_it_made_nothing() {
    let dir = tempdir().unwrap();
    let solver = Solver::new().with_cache(dir.path());
    for (rows, cols) in [(2, 13), (3, 9), (6, 6), (100, 100)] {
        let result = solver.build_tables(&goal(rows, cols), Metric::Steps, &());
        assert!(matches!(result, Err(TableError::NoTables(_))));
    }
    let result = Solver::new().build_tables(&goal(3, 3), Metric::Steps, &());
    assert!(matches!(result, Err(TableError::NoCache)));
    for (rows, cols) in [(4, 4), (3, 6), (12, 2), (5, 5)] {
        let result = solver.build_tables(&goal(rows, cols), Metric::Steps, &Builds::until(1));
        assert!(matches!(result, Err(TableError::Cancelled)));
    }
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}

/// Builds a goal's large tables, and proves boards with them and without: at a distance of 40, or
/// else shuffled by so many steps. Returns their folder, and the nodes that they took.
fn large_tables_agree(goal: &Board, files: usize, shuffle: Option<usize>) -> (TempDir, u64) {
    let dir = tempdir().unwrap();
    let (plain, large) = (Solver::new(), Solver::new().with_cache(dir.path()));
    large
        .build_tables(goal, Metric::Steps, &Builds::until(u8::MAX))
        .unwrap();
    let list = TableCache::new(dir.path()).list().unwrap();
    assert!(
        list.len() == files
            && list
                .iter()
                .all(|it| it.kind != TableKind::Standard && it.problem.is_none())
    );
    let (mut scrambler, mut nodes) = (Scrambler::new(1), [0; 2]);
    let mut dealer = Dealer::new(large.clone(), goal.clone(), 1)
        .at_depths(40..=40)
        .unwrap();
    for _ in 0..50 {
        let board = match shuffle {
            None => dealer.next().unwrap().board,
            Some(_) => scrambler.shuffle(goal, goal, shuffle),
        };
        let [one, other] = [&plain, &large].map(|it| prove(it, &board, goal));
        let distance = shuffle.map_or(40, |_| one.path.steps());
        assert_eq!([one.path.steps(), other.path.steps()], [distance; 2]);
        nodes = [nodes[0] + one.nodes, nodes[1] + other.nodes];
    }
    assert!(nodes[1] < nodes[0], "{nodes:?}");
    (dir, nodes[1])
}

fn prove(solver: &Solver, board: &Board, goal: &Board) -> Solution {
    let solution = solver.solve(board, goal, Effort::Optimal.into(), &());
    solution.unwrap()
}

// As in `pinned.rs`, a change that means to move the nodes in these tests updates them.

#[test]
#[ignore = "builds large tables"]
fn large_tables_of_tuned_partitions_agree_with_the_search_without() {
    let nodes = [goal(4, 4), goal(4, 5)].map(|goal| large_tables_agree(&goal, 1, None).1);
    assert_eq!(nodes, [133280, 1789147]);
}

#[test]
#[ignore = "builds large tables"]
fn large_tables_by_the_rule_agree_with_the_search_without() {
    large_tables_agree(&goal(9, 2), 1, Some(60));
    large_tables_agree(
        &Goal::Snail.board(Size::new(3, 6).unwrap()).unwrap(),
        1,
        Some(52),
    );
}

#[cfg(unix)]
#[test]
#[ignore = "builds large tables"]
fn a_collection_shortens_a_long_proof_and_is_done_without_once_it_is_damaged() {
    use std::num::NonZeroUsize;
    use std::os::unix::fs::PermissionsExt;

    let goal = goal(5, 5);
    let (dir, nodes) = large_tables_agree(&goal, 2, None);
    assert_eq!(nodes, 1456362);

    let board = "2 1 3 5 9/11 8 19 24 20/6 7 21 15 10/17 4 0 23 14/13 16 22 18 12";
    let board: Board = board.parse().unwrap();
    let new_solver = |threads| {
        let threads = NonZeroUsize::new(threads).unwrap();
        Solver::new()
            .with_mapped_cache(dir.path())
            .with_threads(threads)
    };
    let solver = new_solver(1);
    let with = prove(&solver, &board, &goal);
    assert_eq!(prove(&new_solver(3), &board, &goal), with);

    // The solver has the file mapped when it is cut.
    let path = dir.path().join("5x5-collection.slide-tables");
    fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
    fs::write(&path, "slidetbl").unwrap();
    let without = prove(&solver, &board, &goal);
    assert_eq!(
        (with.path.steps(), with.bound),
        (without.path.steps(), without.bound)
    );
    assert!(2 * with.nodes < without.nodes, "{with:?} {without:?}");
    assert_eq!(
        problems(dir.path()),
        [Some("is cut short".to_owned()), None]
    );
}
