use fearless_simd::{Level, dispatch};

use super::super::beam::Beam;
use super::super::evaluation::Evaluation;
use super::super::expansion::{Machine, Ranker};
use super::super::network::{LANES, View};
use super::super::ply::Ply;
use super::super::square::{STRIDE, Way, apart, between, square};
use super::super::workboard::Workboard;
use super::*;

/// Every kind of vector instructions that this processor has, the plain path first.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    let lesser = lesser.into_iter().flatten();
    [Level::fallback(), best]
        .into_iter()
        .chain(lesser)
        .collect()
}

/// The whole evaluation as `network.rs` defines it, in integers too wide to overflow.
fn afresh(network: &Network, board: &Workboard) -> i64 {
    let tiles = board
        .positions()
        .map(square)
        .filter(|&at| at != board.blank());
    let offsets = tiles.map(|at| apart(at, board.tile(at)));
    let mut value: i64 = offsets
        .map(|(rows, cols)| i64::from(network.plain(rows, cols)))
        .sum();
    for (view, features) in [
        (View::BY_PLACE, board.by_place()),
        (View::BY_HOME, board.by_home()),
    ] {
        let (first, last) = view.windows(board);
        for window in between(first, last) {
            let vectors: Vec<usize> = (0..view.side * view.side)
                .map(|cell| {
                    let at = cell / view.side * STRIDE + cell % view.side;
                    view.vector(features.onward(window)[at], cell)
                })
                .chain(view.position_vectors(board, window))
                .collect();
            for lane in 0..LANES {
                let sum: i64 = vectors
                    .iter()
                    .map(|&it| i64::from(network.0[it].0[lane]))
                    .sum();
                value += sum.max(0).pow(2) * if lane < LANES / 2 { 1 } else { -1 };
            }
        }
    }
    value
}

/// Compares the changes along a random path with [`afresh`].
fn assert_updates<P: Ply>(rows: usize, cols: usize, plies: usize) {
    let (network, mut draws) = (Network::trained(P::METRIC), Scrambler::new(1000));
    let (board, goal) = deal(rows, cols, 1000);
    let mut draft = Draft::new(&board, &goal);
    let (mut updated, mut last) = (draft.workboard(), P::default());
    let mut evaluation = Evaluation::new(&network, goal.size(), 1000);
    evaluation.windows.aim(&updated);
    let mut value = afresh(&network, &updated);
    for _ in 0..plies {
        let ways: Vec<Way> = last.sequels(updated.legal()).collect();
        let way = ways[draws.below(ways.len() as u64) as usize];
        let mut children = Vec::new();
        last.each(&mut updated, way, |board, ply| {
            let change = |level| dispatch!(level, simd => evaluation.change(simd, board, ply));
            let changes = Vec::from_iter(levels().into_iter().map(change));
            assert!(changes.iter().all(|&it| it == changes[0]), "{changes:?}");
            value += i64::from(changes[0]);
            children.push((ply, value));
        });
        (last, value) = children[draws.below(children.len() as u64) as usize];
        updated.slide(last.ways(), last.blank());
        draft.follow(last.ways());
        let mut fresh = draft.workboard();
        fresh.slide([], last.blank());
        assert_eq!(value, afresh(&network, &fresh), "{rows}x{cols}");
    }
}

#[test]
fn the_updated_evaluation_is_the_one_computed_afresh_with_any_instructions() {
    for (rows, cols, plies) in [
        (2, 2, 30),
        (5, 5, 300),
        (2, 100, 100),
        (19, 7, 200),
        (100, 100, 6),
    ] {
        assert_updates::<Way>(rows, cols, plies);
        assert_updates::<Push>(rows, cols, plies);
    }
}

fn assert_one_path<P: Ply>() {
    let (network, (board, goal)) = (Network::trained(P::METRIC), deal(6, 7, 1000));
    let paths = levels().into_iter().map(|level| {
        let mut beam = Beam::<P>::new(Draft::new(&board, &goal).workboard());
        let mut evaluation = Evaluation::new(&network, goal.size(), 1000);
        evaluation.windows.aim(beam.board());
        let machine = Machine {
            threads: &Threads::default(),
            level,
            should_stop: &|| false,
        };
        let end = beam.descend(100, |beam| beam.advance(100, &evaluation, machine));
        Path::from_steps(beam.path(end).map(Way::direction))
    });
    let paths: Vec<Path> = paths.collect();
    assert_solves(&paths[0], &board, &goal);
    assert!(paths.iter().all(|path| *path == paths[0]));
}

#[test]
fn a_beam_takes_the_plain_path_with_any_instructions() {
    assert_one_path::<Way>();
    assert_one_path::<Push>();
}
