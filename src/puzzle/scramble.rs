//! Random boards. Every draw here is fixed by the protocol: a seed means the same board in every
//! release, so nothing in this file may change what it draws, or in which order.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{AsGoal, Board, Direction};

/// The seeded generator behind `new` and `shuffle`.
///
/// ```
/// use slide::{Goal, Scrambler};
///
/// let board = Scrambler::new(42).deal(&Goal::Last);
/// assert_eq!(board.to_string(), "2,4,11,1/10,3,14,8/7,15,6,12/5,13,9,0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scrambler(Xoshiro256PlusPlus);

impl Scrambler {
    /// The largest seed of the protocol, 2^53 - 1, which JSON readers keep exact.
    pub const MAX_SEED: u64 = (1 << 53) - 1;

    /// The generator for a seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A uniformly random board that can reach `goal` and is not `goal`.
    pub fn deal(&mut self, goal: &impl AsGoal) -> Board {
        let goal = &*goal.solved();
        loop {
            let mut board = goal.clone();
            for index in (1..goal.size().cells()).rev() {
                board.swap(index, self.below(index as u64 + 1) as usize);
            }
            if !board.can_reach(goal) {
                match board.place(0) {
                    0 => board.swap(1, 2),
                    1 => board.swap(0, 2),
                    _ => board.swap(0, 1),
                }
            }
            if board != *goal {
                return board;
            }
        }
    }

    /// The board that is `steps` random steps on from `board`, by default enough to mix it. No
    /// step takes back the one before, and a walk that would end on `goal` takes one more.
    ///
    /// ```
    /// let goal: slide::Board = "1 2 3/4 5 6/7 8 0".parse()?;
    /// let near = slide::Scrambler::new(1).shuffle(&goal, &goal, Some(5));
    /// assert!(near != goal && near.can_reach(&goal));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shuffle(&mut self, board: &Board, goal: &impl AsGoal, steps: Option<usize>) -> Board {
        let goal = goal
            .solved_at(board.size())
            .unwrap_or_else(|_| goal.solved());
        self.shuffle_telling(board, &goal, steps, |_| ())
    }

    /// The same, and calls `tell` with each step.
    pub(crate) fn shuffle_telling(
        &mut self,
        board: &Board,
        goal: &Board,
        steps: Option<usize>,
        mut tell: impl FnMut(Direction),
    ) -> Board {
        let steps = steps.unwrap_or_else(|| 50 * board.size().cells() + self.below(12) as usize);
        let mut board = board.clone();
        let mut previous = None;
        for _ in 0..steps {
            previous = Some(self.wander(&mut board, previous)).inspect(|&step| tell(step));
        }
        if steps > 0 && board == *goal {
            tell(self.wander(&mut board, previous));
        }
        board
    }

    fn wander(&mut self, board: &mut Board, previous: Option<Direction>) -> Direction {
        let mut choices = Direction::ALL;
        let mut count = 0;
        for direction in board.legal() {
            choices[count] = direction;
            count += usize::from(Some(direction.opposite()) != previous);
        }
        let direction = choices[self.below(count as u64) as usize];
        board.step(direction);
        direction
    }

    /// The seed for a `new` that names none.
    pub(crate) fn next_seed(&mut self) -> u64 {
        self.below(Self::MAX_SEED + 1)
    }

    /// A uniform number below `n`.
    pub(crate) fn below(&mut self, n: u64) -> u64 {
        let uneven_tail = n.wrapping_neg() % n;
        loop {
            let x = self.0.next_u64();
            if x <= u64::MAX - uneven_tail {
                return x % n;
            }
        }
    }
}
