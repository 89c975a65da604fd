//! The choices for a new game.

use slide::{Deal, Goal, Size};

use crate::cli::play::table::Scene;

/// One line of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Rows,
    Columns,
    Difficulty,
    Goal,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Rows, Self::Columns, Self::Difficulty, Self::Goal];
}

#[derive(Clone, PartialEq, Eq)]
pub struct Menu {
    pub selected: Setting,
    size: Size,
    depth: Option<usize>,
    goal: Goal,
    /// The game's own goal, if it has no name. It is on offer while the size fits it.
    custom: Option<Goal>,
}

const GOALS: [Goal; 3] = [Goal::Last, Goal::First, Goal::Snail];

impl Menu {
    /// It starts from the choices of the game in hand.
    pub fn new(scene: &Scene) -> Self {
        let (solved, size) = (scene.game.goal(), scene.game.goal().size());
        let named = GOALS
            .into_iter()
            .find(|goal| goal.board(size).as_ref() == Ok(solved));
        let custom = named.is_none().then(|| Goal::Board(solved.clone()));
        Self {
            selected: Setting::Rows,
            size,
            depth: scene.depth,
            goal: named.or(custom.clone()).unwrap_or_default(),
            custom,
        }
    }

    /// A line's name and value.
    pub fn describe(&self, setting: Setting) -> (&'static str, String) {
        match setting {
            Setting::Rows => ("Rows", self.size.rows().to_string()),
            Setting::Columns => ("Columns", self.size.cols().to_string()),
            Setting::Difficulty => (
                "Difficulty",
                self.depth.map_or("fully mixed", |_| "near the goal").into(),
            ),
            Setting::Goal => {
                let name = match self.goal {
                    Goal::Last => "blank last",
                    Goal::First => "blank first",
                    Goal::Snail => "snail",
                    _ => "this game's",
                };
                ("Goal", name.into())
            }
        }
    }

    /// Selects the next line or the one before.
    pub fn select(&mut self, by: isize) {
        self.selected = turn(&Setting::ALL, &self.selected, by);
    }

    /// Gives the selected line its next value or the one before. A board grows only while it `fits`.
    pub fn change(&mut self, by: isize, fits: impl Fn(Size) -> bool) {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        match self.selected {
            Setting::Rows => self.resize(rows.saturating_add_signed(by), cols, fits),
            Setting::Columns => self.resize(rows, cols.saturating_add_signed(by), fits),
            Setting::Difficulty => self.depth = self.depth.xor(Some(near(self.size))),
            Setting::Goal => {
                let custom = self
                    .custom
                    .iter()
                    .filter(|goal| goal.size() == Some(self.size));
                let goals: Vec<_> = GOALS.into_iter().chain(custom.cloned()).collect();
                self.goal = turn(&goals, &self.goal, by);
            }
        }
    }

    pub fn resize(&mut self, rows: usize, cols: usize, fits: impl Fn(Size) -> bool) {
        let is_new = |&size: &Size| size != self.size && (fits(size) || !fits(self.size));
        if let Some(size) = Size::new(rows, cols).ok().filter(is_new) {
            (self.size, self.depth) = (size, self.depth.map(|_| near(size)));
            if self.goal.size().is_some() {
                self.goal = Goal::Last;
            }
        }
    }

    pub fn deal(&self) -> Deal {
        let mut deal = Deal::default();
        (deal.size, deal.goal, deal.depth) = (Some(self.size), Some(self.goal.clone()), self.depth);
        deal
    }
}

/// How many steps from the goal count as near it. A 2x2 has no board beyond six.
fn near(size: Size) -> usize {
    size.cells().min(size.rows() + size.cols() + 4).min(30)
}

/// The item so many places on from `current`, going round.
fn turn<T: Clone + PartialEq>(items: &[T], current: &T, by: isize) -> T {
    let at = items.iter().position(|item| item == current).unwrap_or(0);
    items[(at as isize + by).rem_euclid(items.len() as isize) as usize].clone()
}
