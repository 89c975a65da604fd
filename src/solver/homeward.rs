//! The easiest boards, on which every step can take a tile homeward. Such a path is optimal, and
//! is found in less time than IDA* takes to set up.

use crate::puzzle::{Board, Direction, Path};

/// Further boards seldom have such a path.
const MAX_MANHATTAN: usize = 16;

/// The first such path in the order `LRUD`, which is the one that IDA* would find.
pub fn homeward_path(board: &Board, goal: &Board) -> Option<Path> {
    let length = Some(board.manhattan(goal)).filter(|&it| it <= MAX_MANHATTAN)?;
    let steps = &mut [Direction::Left; MAX_MANHATTAN][..length];
    fill(&mut board.clone(), goal, steps).then(|| Path::from_steps(steps.iter().copied()))
}

/// Fills in homeward steps, and returns whether there are so many. The board ends as it began.
fn fill(board: &mut Board, goal: &Board, steps: &mut [Direction]) -> bool {
    let Some((first, rest)) = steps.split_first_mut() else {
        return true;
    };
    let blank = board.blank();
    board.legal().any(|direction| {
        if !board.is_homeward(goal, blank.step(direction.opposite()), blank) {
            return false;
        }
        *first = direction;
        board.step(direction);
        let is_found = fill(board, goal, rest);
        board.step(direction.opposite());
        is_found
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Scrambler};
    use crate::solver::{Search, Solver};

    #[test]
    fn it_is_the_first_optimal_path_whenever_that_wastes_no_step() {
        let (solver, mut found) = (Solver::new(), 0);
        for (seed, size) in (0..600).zip(["3", "2x5", "6"].into_iter().cycle()) {
            let goal = Goal::Snail.board(size.parse().unwrap()).unwrap();
            let board = Scrambler::new(seed).shuffle(&goal, &goal, Some(seed as usize % 17));
            let all = solver.all_paths(&board, &goal, 1, Search::new(), &());
            let first = all.unwrap().paths.pop();
            let expected = first.filter(|it| it.steps() == board.manhattan(&goal));
            assert_eq!(homeward_path(&board, &goal), expected, "{board}");
            found += usize::from(expected.is_some());
        }
        assert!((100..590).contains(&found), "{found}");
    }
}
