//! Properties of whole games.

use proptest::prelude::*;
use slide::error::PlayError;
use slide::protocol::Code;
use slide::{Direction, Engine, Game, Goal, Move, Pos, Scrambler};

use crate::{NAMED_GOALS, ask, board, engine, field, seeded, size};

prop_compose! {
    /// An engine some way into a game of any shape and goal.
    fn game()(
        (rows, cols) in (2..7usize, 2..7usize),
        goal in 0..4usize,
        seed in 0..1000u64,
        cells in prop::collection::vec((1..7, 1..7, "[lrud]"), 0..150),
    ) -> Vec<String> {
        let custom = Scrambler::new(seed).deal(&Goal::First.board(size(rows, cols)).unwrap());
        let goal = ["last", "first", "snail", &custom.to_string()][goal].to_owned();
        let moves = cells.iter().map(|(row, col, way)| format!("move {row} {col} {way}"));
        [format!("new {rows}x{cols} {} goal={goal}", seed + 1)].into_iter().chain(moves).collect()
    }
}

fn played(script: &[String]) -> Engine {
    let mut engine = engine();
    script.iter().for_each(|line| drop(engine.run(line)));
    engine
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undo_inverts_any_move_and_redo_repeats_it(script in game()) {
        let mut engine = played(&script);
        let before = ask(&mut engine, "state");
        let board = engine.game().board().clone();
        for cell in board.size().positions() {
            let Some(mv) = board.move_from(cell) else { continue };
            let moved = ask(&mut engine, &format!("{} {}", board[cell], mv.direction()));
            prop_assert_eq!(engine.game().board().blank(), cell);
            ask(&mut engine, "undo");
            prop_assert_eq!(&ask(&mut engine, "state"), &before);
            prop_assert_eq!(ask(&mut engine, "redo"), moved);
            ask(&mut engine, "undo");
        }
    }

    #[test]
    fn history_restores_any_game(script in game()) {
        let (mut first, mut second) = (played(&script), engine());
        let history = ask(&mut first, "history");
        let [start, goal, path] = ["start", "goal", "path"].map(|key| field(&history, key));
        second.run(&format!("load {start} goal={goal}")).unwrap();
        second.run(&format!("apply {path}")).unwrap();
        prop_assert_eq!(first.game(), second.game());

        ask(&mut first, "undo 3");
        second.run(&ask(&mut first, "history").replacen("ok", "load", 1)).unwrap();
        prop_assert_eq!(first.game(), second.game());
    }

    #[test]
    fn a_move_needs_no_direction_and_only_a_movable_tile_can_go(script in game()) {
        let mut engine = played(&script);
        let (board, mut went) = (engine.game().board().clone(), Vec::new());
        for cell in board.size().positions() {
            let by_cell = ask(&mut engine, &format!("move {} {}", cell.row, cell.col));
            if by_cell.starts_with("ok") {
                prop_assert_eq!(engine.game().board().blank(), cell);
                ask(&mut engine, "undo");
                prop_assert_eq!(ask(&mut engine, &format!("move {}", board[cell])), by_cell);
                ask(&mut engine, "undo");
                went.push(board[cell].to_string());
            } else {
                prop_assert!(by_cell.starts_with("err illegal-move"));
            }
        }
        prop_assert_eq!(went.len(), board.size().rows() + board.size().cols() - 2);
        let state = ask(&mut engine, "state");
        prop_assert_eq!(field(&state, "movable"), went.join(","));
    }

    #[test]
    fn the_running_totals_match_a_fresh_count(script in game()) {
        let engine = played(&script);
        let game = engine.game();
        let fresh = Game::new(game.board().clone(), &Goal::Board(game.goal().clone())).unwrap();
        prop_assert_eq!(game.manhattan(), fresh.manhattan());
        prop_assert_eq!(game.steps(), game.path().steps());
        prop_assert_eq!(game.is_solved(), game.board() == game.goal());
    }

    #[test]
    fn deals_and_shuffles_are_solvable_and_unsolved(
        (rows, cols) in (2..5usize, 2..5usize), goal in 0..3usize, seed: u64, steps in 1..40usize,
    ) {
        let goal = NAMED_GOALS[goal].board(size(rows, cols)).unwrap();
        let mut scrambler = Scrambler::new(seed);
        let dealt = scrambler.deal(&goal);
        let shuffled = [&goal, &dealt].map(|from| scrambler.shuffle(from, &goal, Some(steps)));
        for board in shuffled.iter().chain([&dealt]) {
            prop_assert!(board.can_reach(&goal) && *board != goal);
        }
    }
}

#[test]
fn a_game_holds_five_million_moves() {
    let mut game = Game::new(board("1 2/3 0"), &Goal::Last).unwrap();
    let there_and_back: [Move; 2] = [Direction::Right.into(), Direction::Left.into()];
    assert_eq!(game.play(&there_and_back.repeat(2_499_999)), Ok(4_999_998));
    assert_eq!(game.play(&there_and_back), Ok(2));
    assert_eq!(game.play(&there_and_back[..1]), Err(PlayError::TooLong));
    assert_eq!(game.board().blank(), Pos::new(2, 2));

    let mut engine = engine();
    engine.run("reset").unwrap();
    let error = engine
        .run(&format!("apply {}R", "RL".repeat(2_500_000)))
        .unwrap_err();
    assert_eq!(error.code, Code::Limit);
}

#[test]
fn only_a_real_move_empties_the_redo_list() {
    let mut engine = engine();
    for line in [
        "reset",
        "apply R D",
        "undo 2",
        "click 1",
        "apply",
        "up",
        "redo",
    ] {
        ask(&mut engine, line);
    }
    assert_eq!(engine.game().path().to_string(), "R");
    ask(&mut engine, "right");
    assert_eq!(engine.run("redo").unwrap_err().code, Code::NothingToDo);
}

#[test]
fn the_default_goal_serves_new_size_and_load_but_not_a_bare_new() {
    let mut engine = Engine::new(size(2, 2), 1, Goal::First).unwrap();
    for (line, goal) in [
        ("new goal=snail", "1,2/0,3"),
        ("new", "1,2/0,3"),
        ("shuffle", "1,2/0,3"),
        ("reset", "1,2/0,3"),
        ("restart", "1,2/0,3"),
        ("new 2", "0,1/2,3"),
        ("new goal=5,4,3/2,1,0", "5,4,3/2,1,0"),
        ("new 3x2 goal=5,4,3,2,1,0", "5,4/3,2/1,0"),
        ("load 1 2 3 4 5 0 goal=5,4,3/2,1,0", "5,4,3/2,1,0"),
        ("load 1 2/3 4/5 0 goal=5,4,3,2,1,0", "5,4/3,2/1,0"),
        ("load 1 2/3 0", "0,1/2,3"),
    ] {
        engine.run(line).unwrap();
        assert_eq!(engine.game().goal().to_string(), goal, "{line}");
    }
}

#[test]
fn a_click_slides_only_a_tile_that_touches_the_blank() {
    let mut engine = engine();
    ask(&mut engine, "reset");
    let moved = ["13", "1", "4 4", "15", "3 3"]
        .map(|line| field(&ask(&mut engine, line), "moved").to_owned());
    assert_eq!(moved, ["0", "0", "0", "1", "1"]);
}

#[test]
fn the_move_offered_for_the_blank_takes_it_that_way() {
    let mut engine = engine();
    ask(&mut engine, "load 1 2 3/4 0 5/6 7 8");
    assert!(ask(&mut engine, "2 2 left").ends_with("(try: move 2 1 right)"));
    assert!(ask(&mut engine, "1 1 left").ends_with("(try: move 2 3 left)"));
}

#[test]
fn an_engine_searches_with_the_solver_that_it_is_given() {
    let cache = tempfile::tempdir().unwrap();
    let mut engine = engine().with_solver(slide::Solver::new().with_cache(cache.path()));
    ask(&mut engine, "load 0 9 3 7 1/5 4 8 2 6");
    assert_eq!(field(&ask(&mut engine, "solve"), "steps"), "55");
    assert_eq!(
        slide::solver::TableCache::new(cache.path())
            .list()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn undoing_to_the_goal_wins_unless_the_game_began_there() {
    for (board, path, wins) in [("1 2/3 0", "R", false), ("1 2/0 3", "LD", true)] {
        let mut engine = engine();
        engine.run(&format!("load {board}")).unwrap();
        engine.run(&format!("apply {path}")).unwrap();
        let reply = engine.run("undo").unwrap();
        assert!(engine.game().is_solved());
        assert_eq!(reply.won_after().is_some(), wins, "{board}");
    }
}
