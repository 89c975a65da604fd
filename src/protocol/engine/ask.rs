//! The answers to the commands that search.

use super::guide::Guide;
use crate::protocol::{Code, Failure, Question, Reply, Topic};
use crate::puzzle::{Board, Game};
use crate::solver::{Known, Solution, Solver, Watcher};

pub fn answer(
    question: &Question,
    game: &Game,
    guide: &mut Guide,
    solver: &Solver,
    watcher: &dyn Watcher,
) -> Result<Reply, Failure> {
    let board = game.board();
    let inquiry = solver.inquire(board, game.goal(), question.search, watcher)?;
    if question.topic == Topic::Hint && game.is_solved() {
        return Err(Code::NothingToDo.because("the board is solved already (try: new)"));
    }
    guide.recall(game);
    Ok(match question.topic {
        Topic::Solve => {
            let solution = Solution::new(guide.solve(&inquiry, board).clone(), 0);
            Reply::solution(solution, question.style, None)
        }
        Topic::Hint => hint(board, guide.hint(&inquiry, board)),
    })
}

fn hint(board: &Board, known: &Known) -> Reply {
    let route = known.route().expect("a search finishes its first path");
    let dir = route
        .first()
        .expect("the board is not the goal")
        .direction();
    let cell = board.blank().step(dir.opposite());
    Reply::Hint {
        cell,
        dir,
        tile: board[cell],
        steps: route.steps(),
        optimal: known.is_optimal(),
        moves: route.moves(),
    }
}
