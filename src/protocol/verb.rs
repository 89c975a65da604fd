//! Each command's name, usage and help, stated once for `help`, errors and completion.

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

/// The first word of a command.
///
/// ```
/// use slide::protocol::Verb;
///
/// assert!(Verb::all().any(|verb| verb.name() == "solve"));
/// assert!(Verb::next_words("solve ").contains(&"optimal".to_owned()));
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, EnumMessage, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is the command of that name")]
pub enum Verb {
    New,
    #[strum(to_string = "shuffle", serialize = "start")]
    Shuffle,
    Reset,
    Restart,
    Load,
    Move,
    Click,
    Apply,
    Undo,
    Redo,
    Show,
    #[strum(to_string = "solved?", serialize = "solved")]
    Solved,
    State,
    History,
    Expect,
    Solve,
    Hint,
    Time,
    #[strum(to_string = "help", serialize = "?")]
    Help,
    Version,
    #[strum(to_string = "quit", serialize = "exit", serialize = "q")]
    Quit,
    Stop,
    Try,
    Review,
}

/// What `help` says about a command.
pub(super) struct Manual {
    pub usage: &'static str,
    /// The command's entry in the list.
    pub summary: &'static str,
    /// The rest of `help COMMAND`, in lines that fit 80 columns.
    pub details: &'static str,
    pub example: &'static str,
}

impl Verb {
    /// Every command, in the order of the field `commands`.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The word to type.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Every word that names it.
    pub(super) fn spellings(self) -> impl Iterator<Item = &'static str> {
        self.get_serializations().iter().copied()
    }

    /// The command with that spelling, in any case.
    #[inline]
    pub(super) fn named(word: &str) -> Option<Self> {
        word.parse().ok()
    }

    pub(super) fn manual(self) -> &'static Manual {
        match self {
            Self::New => &Manual {
                usage: "new [SIZE [SEED]] [goal=G] [depth=D] [uniform] [progress=S]",
                summary: "deal a random, solvable board",
                details: "SIZE is N or ROWSxCOLS, from 2 to 100: the 15-puzzle is `new 4`.\n\
                    A SEED gives the same board in every release.\n\
                    G is last, first, snail or a board. Without SIZE, size and goal stay.\n\
                    With depth=D the shortest solution is exactly D steps, and every such\n\
                    board has the same chance. The word uniform only names that default.\n\
                    progress= reports every S seconds while such a board is sought.",
                example: "new 3 42 depth=10",
            },
            Self::Shuffle => &Manual {
                usage: "shuffle [K [SEED]]",
                summary: "new game, K random steps from here",
                details: "Without K it takes enough steps to mix the board.\n\
                    For an easy game: `reset`, then `shuffle 5`.\n\
                    An unsolvable board stays unsolvable.",
                example: "shuffle 5",
            },
            Self::Reset => &Manual {
                usage: "reset",
                summary: "new game on the solved board",
                details: "To try the same puzzle again, use `restart`.",
                example: "reset",
            },
            Self::Restart => &Manual {
                usage: "restart",
                summary: "back to this game's first board",
                details: "It forgets every move. To see the solved board, use `reset`.",
                example: "restart",
            },
            Self::Load => &Manual {
                usage: "load BOARD [size=S] [goal=G]",
                summary: "new game on your own board",
                details: "Separate tiles with spaces or commas, and rows with /. The blank is 0.\n\
                    A flat list is square unless size= says otherwise.\n\
                    `load start=B goal=G [path=P] [redo=P]` restores what `history` told.",
                example: "load 1 2 3/4 5 6/0 7 8",
            },
            Self::Move => &Manual {
                usage: "move [ROW COL | TILE] [DIR]",
                summary: "push a tile towards the blank",
                details: "DIR is where the tiles go: left, right, up or down (l, r, u, d).\n\
                    The tiles between that one and the blank slide with it.\n\
                    With DIR alone, the one tile that can go that way slides.\n\
                    Without DIR, the tile goes towards the blank.\n\
                    The word move may be left out: `4 3 left`, `14 left`, `left`.",
                example: "move 4 3 left",
            },
            Self::Click => &Manual {
                usage: "click (ROW COL | TILE)",
                summary: "slide a tile if it touches the blank",
                details: "A click on any other tile does nothing.\n\
                    The word click may be left out: `3 2`, `7`.",
                example: "click 7",
            },
            Self::Apply => &Manual {
                usage: "apply [PATH] [by=B]",
                summary: "make all the moves of a path, or none",
                details: "A path is letters with optional counts: R2 pushes two tiles right.\n\
                    With by=blank the letters say where the blank goes.\n\
                    A path may also name the tiles to push (7,4,1 or by=number), or their\n\
                    cells (`(2,1) (1,1)`, or 2,1/1,1 by=cell).\n\
                    The word apply may be left out, unless the line is a move or a click.",
                example: "apply R2DLU",
            },
            Self::Undo => &Manual {
                usage: "undo [K]",
                summary: "take back a move, or K",
                details: "If there are fewer than K, it takes back none.",
                example: "undo 2",
            },
            Self::Redo => &Manual {
                usage: "redo [K]",
                summary: "make an undone move again, or K",
                details: "A new move empties the list of moves to redo.",
                example: "redo",
            },
            Self::Show => &Manual {
                usage: "show",
                summary: "draw the board",
                details: "Rows and columns count from 1, from the top left.",
                example: "show",
            },
            Self::Solved => &Manual {
                usage: "solved?",
                summary: "tell whether the board is the goal",
                details: "To see the goal, use `state`.",
                example: "solved?",
            },
            Self::State => &Manual {
                usage: "state",
                summary: "tell all about the game",
                details: "Its fields are size, blank, moves, steps, solved, solvable, legal,\n\
                    manhattan, misplaced, board, goal and movable.",
                example: "state",
            },
            Self::History => &Manual {
                usage: "history",
                summary: "tell how to restore this game",
                details: "To restore it, put `load` before the fields of the reply.",
                example: "history",
            },
            Self::Expect => &Manual {
                usage: "expect [reply] KEY=VALUE...",
                summary: "fail unless `state` has these values",
                details: "Values are compared by meaning: size=4 is 4x4, and goal=last is a board.\n\
                    With `reply`, they are compared as text with the latest reply.",
                example: "expect size=4 moves=0",
            },
            Self::Solve => &Manual {
                usage: "solve [fast|optimal] [show|apply|all] [limit=K] [time=S] [progress=S] [by=B] [metric=M] [to=T] [method=W]",
                summary: "find a path to the goal",
                details: "It gives the shortest path that about a second's work finds.\n\
                    fast gives a fair path at once, and optimal goes on until it has a proof.\n\
                    time= searches for S seconds instead, and progress= reports that often.\n\
                    show draws each step, and apply makes the path; else the board stays.\n\
                    all counts the shortest paths, and lists the first K (100 by default).\n\
                    B is tiles, blank, number or cell: see `help apply`.\n\
                    M is what to have fewest of: steps (each tile), or moves (each push).\n\
                    to= stops at a target: some tiles home (1-4,7), a colouring (a,a/b,b),\n\
                    or rows, columns, diagonals, checkerboard, fringe or split-fringe.\n\
                    W is a way to go by stages: rows, or fringe (a row and a column in turn).",
                example: "solve fast",
            },
            Self::Hint => &Manual {
                usage: "hint [fast|optimal] [all] [time=S] [progress=S] [by=B] [metric=M] [to=T] [method=W]",
                summary: "name the next move to make",
                details: "Hints never lead in a circle. One that is not proved shortest goes by\n\
                    stages, as it always does with method=, and names the tiles it is placing.\n\
                    It goes on from what earlier searches found. Its options are those of solve.\n\
                    all tells the distance after each step that can be made.\n\
                    With metric=moves it weighs whole pushes, and names the far end of one.",
                example: "hint",
            },
            Self::Time => &Manual {
                usage: "time",
                summary: "tell how long this game has taken",
                details: "It also tells the time since the last solve, or the program's start.",
                example: "time",
            },
            Self::Help => &Manual {
                usage: "help [COMMAND]",
                summary: "list the commands, or explain one",
                details: "Letter case does not matter, and # starts a comment.",
                example: "help move",
            },
            Self::Version => &Manual {
                usage: "version",
                summary: "name this release and its protocol",
                details: "A later release may add fields and commands, but removes none.",
                example: "version",
            },
            Self::Quit => &Manual {
                usage: "quit",
                summary: "leave",
                details: "The end of input does the same.",
                example: "quit",
            },
            Self::Stop => &Manual {
                usage: "stop",
                summary: "end the searches not yet answered",
                details: "Each gives the best that it has. At the prompt, press Ctrl-C.",
                example: "stop",
            },
            Self::Try => &Manual {
                usage: "try COMMAND",
                summary: "tell a command's error as a field",
                details: "It gives the command's fields and err=, or else only err=CODE.\n\
                    Check it with `expect reply err=CODE`.",
                example: "try undo",
            },
            Self::Review => &Manual {
                usage: "review [fast|optimal] [time=S] [progress=S] [by=B] [metric=M] [to=T] [method=W] [path=PATH]",
                summary: "judge this game's moves, or a path",
                details: "It tells whether the path is correct, how many steps were wasted, which\n\
                    moves were mistakes, and the best path that it knows. path= comes last, and\n\
                    starts from this board. Moves before an illegal one are judged.\n\
                    by=either reads directions as the tiles' or the blank's, whichever get\n\
                    further. The other options are solve's.\n\
                    With metric=moves it counts moves, so RR is longer than R2.\n\
                    With method= it gives each stage's length, and the least that it needed.",
                example: "review path=R2DL",
            },
        }
    }
}
