//! `review`, `hint all` and `solve all` in each metric, against breadth-first search.

use std::collections::HashMap;

use slide::{Board, Direction, Engine, Metric, Move, Path, Pos, Scrambler};

use crate::oracle::{after, end_of, explore, units};
use crate::{NAMED_GOALS, ask, engine, field, number, size};

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|it| it.to_string()).collect();
    items.join(",")
}

/// Knows the truth about one goal in one metric, and holds an engine to it.
struct Examiner {
    metric: Metric,
    truth: HashMap<Board, (usize, u64)>,
    engine: Engine,
}

impl Examiner {
    fn distance(&self, board: &Board) -> usize {
        self.truth[board].0
    }

    fn ask(&mut self, search: &str, rest: &str) -> String {
        let line = format!("{search} metric={} {rest}", self.metric);
        ask(&mut self.engine, &line)
    }

    /// The moves of length one that lead nearer the goal.
    fn best(&self, board: &Board) -> Vec<Move> {
        let mut moves = units(board, self.metric);
        moves.retain(|&mv| self.distance(&after(board, mv)) < self.distance(board));
        moves
    }

    #[track_caller]
    fn assert_shortest(&self, board: &Board, path: &str) {
        let path: Path = path.parse().unwrap();
        assert_eq!(
            [
                self.metric.length(&path),
                self.distance(&end_of(board, &path))
            ],
            [self.distance(board), 0]
        );
    }

    /// Good moves with detours among them, and now and then an illegal one. `seed` picks them.
    fn wander(&self, start: &Board, seed: usize) -> Vec<Move> {
        let (mut board, mut moves) = (start.clone(), Vec::new());
        for turn in 0..seed % 45 {
            let draw = xxhash_rust::xxh3::xxh3_64(&(seed << 8 | turn).to_le_bytes()) as usize;
            let random = Move::new(Direction::ALL[draw / 4 % 4], 1 + draw / 16 % 2).unwrap();
            let good = self.best(&board).first().copied();
            let mv = good.filter(|_| !draw.is_multiple_of(4)).unwrap_or(random);
            if board.slide(mv).is_ok() || seed.is_multiple_of(3) {
                moves.push(mv);
            }
        }
        moves
    }

    fn check_review(&mut self, start: &Board, moves: &[Move]) {
        let (mut board, mut distances) = (start.clone(), vec![self.distance(start)]);
        for &mv in moves {
            if board.slide(mv).is_err() {
                break;
            }
            distances.push(self.distance(&board));
        }
        let (count, distance) = (distances.len() - 1, distances[0]);
        let (legal, left): (Path, _) = (moves[..count].iter().copied().collect(), distances[count]);
        let cost = |mv| self.metric.length(&Path::from_iter([mv]));
        let mistakes =
            (1..=count).filter(|&n| distances[n] + cost(moves[n - 1]) > distances[n - 1]);
        let (steps, mistakes) = (legal.steps(), list(mistakes));
        let (solved, wasted) = (left == 0, self.metric.length(&legal) + left - distance);

        let given = self.ask("review", &format!("path={}", list(moves)));
        let goal = self.engine.game().goal();
        let load = format!("load start={start} goal={goal} path={legal}");
        self.engine.run(&load).unwrap();
        let own = self.ask("review", "");
        let illegal = if count < moves.len() { count + 1 } else { 0 };
        for (reply, illegal) in [(given, illegal), (own, 0)] {
            let (verdict, path) = (reply.split_once(" path=").unwrap().0, field(&reply, "path"));
            assert_eq!(
                field(&reply, "correct"),
                (solved && illegal == 0).to_string()
            );
            let expected = format!(
                "ok steps={steps} moves={count} illegal={illegal} solved={solved} \
                distance={distance} left={left} wasted={wasted} mistakes={mistakes} exact=true"
            );
            assert_eq!(verdict, expected, "{start} by {legal}");
            self.assert_shortest(start, path);
        }
    }

    fn check_choices(&mut self) {
        let board = self.engine.game().board().clone();
        let reply = self.ask("hint all", "");
        let (options, best) = (units(&board, self.metric), self.best(&board));
        let expected = format!(
            " options={} distances={} best={} exact=true placing=",
            list(&options),
            list(options.iter().map(|&mv| self.distance(&after(&board, mv)))),
            list(&best),
        );
        assert!(reply.ends_with(&expected), "{board}: {reply}");
        let cell = Pos::new(number(&reply, "row"), number(&reply, "col"));
        let push = board.move_from(cell).unwrap();
        assert!(best.contains(&push) && field(&reply, "dir") == push.direction().to_string());
        assert_eq!(
            [
                number(&reply, "tile"),
                number(&reply, &self.metric.to_string())
            ],
            [board[cell].into(), self.distance(&board)]
        );
        let solution = self.ask("solve", "");
        for key in ["optimal", "steps", "moves"] {
            assert_eq!(field(&reply, key), field(&solution, key));
        }
        assert_eq!(field(&reply, "optimal"), "true");
    }

    fn check_all_paths(&mut self) {
        let board = self.engine.game().board().clone();
        let (distance, count) = self.truth[&board];
        let reply = self.ask("solve all", "limit=1000");
        let paths: Vec<_> = field(&reply, "paths").split(',').collect();
        let first: Path = paths[0].parse().unwrap();
        let (steps, moves) = (first.steps(), first.moves().len());
        let start = format!(
            "ok steps={steps} moves={moves} optimal=true bound={distance} path={first} \
            count={count} complete=true "
        );
        assert!(
            reply.starts_with(&start) && paths.len() as u64 == count,
            "{board}: {reply}"
        );
        for path in &paths {
            self.assert_shortest(&board, path);
        }
        let order = |path: &&str| -> Vec<_> {
            let path: Path = path.parse().unwrap();
            path.directions().map(|it| it as u8).collect()
        };
        assert!(
            paths.iter().map(order).is_sorted_by(|a, b| a < b),
            "{board}: {reply}"
        );
        for limit in [0, 2] {
            let fewer = self.ask("solve all", &format!("limit={limit}"));
            let listed = list(paths.iter().take(limit));
            assert_eq!(fewer, format!("{start}paths={listed}"));
        }
    }
}

fn check_all(rows: usize, cols: usize, metric: Metric) {
    let named = NAMED_GOALS.map(|goal| goal.board(size(rows, cols)).unwrap());
    let custom = Scrambler::new(3).deal(&named[0]);
    for goal in named.into_iter().chain([custom]) {
        let mut examiner = Examiner {
            metric,
            truth: explore(&goal, metric),
            engine: engine(),
        };
        for seed in 0..60 {
            let start = Scrambler::new(seed as u64).deal(&goal);
            let load = format!("load {start} goal={goal}");
            for check in [Examiner::check_choices, Examiner::check_all_paths] {
                examiner.engine.run(&load).unwrap();
                check(&mut examiner);
            }
            examiner.engine.run(&load).unwrap();
            examiner.check_review(&start, &examiner.wander(&start, seed));
            // Now with all that the review has found out.
            if !examiner.engine.game().is_solved() {
                examiner.check_choices();
            }
            examiner.check_all_paths();
        }
    }
}

#[test]
fn every_field_is_true_in_steps() {
    for (rows, cols) in [(3, 2), (2, 4), (3, 3)] {
        check_all(rows, cols, Metric::Steps);
    }
}

#[test]
fn every_field_is_true_in_moves() {
    for (rows, cols) in [(3, 2), (2, 4), (3, 3)] {
        check_all(rows, cols, Metric::Moves);
    }
}
