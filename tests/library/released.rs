//! The types in the signatures of the first release, which `cargo semver-checks` does not compare.
//! If this file stops compiling, mend the library.

#![expect(clippy::type_complexity, reason = "signatures are written out")]

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use slide::*;

type Bytes = &'static [u8];

const _: () = {
    let _: fn(usize, usize) -> Result<Size, SizeError> = Size::new;
    let _: [fn(Size) -> usize; 3] = [Size::rows, Size::cols, Size::cells];
    let _: fn(Size, Pos) -> bool = Size::contains;
    let _: fn(Size) -> Option<Pos> = |size| size.positions().next();
    let _: fn(usize, usize) -> Pos = Pos::new;
    let _: fn(usize, usize) -> Pos = |row, col| Pos { row, col };
    let _: [Direction; 4] = Direction::ALL;
    let _: fn(Direction) -> (Direction, char) = |it| (it.opposite(), it.letter());
    let _: fn(Direction, usize) -> Option<Move> = Move::new;
    let _: fn(Move) -> (Direction, usize, Move) = |it| (it.direction(), it.steps(), it.opposite());
    let _: fn(&Path) -> (&[Move], usize, Path) = |it| (it.moves(), it.steps(), it.opposite());
    let _: fn(&Path) -> Option<Direction> = |path| path.directions().next_back();

    let _: fn(Size, Vec<u16>) -> Result<Board, BoardError> = Board::new;
    let _: fn(&Board) -> (Size, &[Tile], Pos) = |it| (it.size(), it.cells(), it.blank());
    let _: fn(&Board) -> Option<(&[Tile], Direction)> = |it| it.rows().zip(it.legal()).next();
    let _: fn(&Board, Tile) -> Option<Pos> = Board::find;
    let _: fn(&Board, Pos) -> Option<Move> = Board::move_from;
    let _: fn(&mut Board, Move) -> Result<(), IllegalMove> = Board::slide;
    let _: fn(&Board, &Board) -> bool = Board::can_reach;
    let _: fn(&Board) -> [String; 2] = |it| [it.picture(), it.picture_with(|_: Pos, text| text)];
    let _: fn(IllegalMove) -> (Move, Pos, usize) = |it| (it.attempt, it.blank, it.room);
    let _: fn(&Goal, Size) -> Result<Board, GoalSizeError> = Goal::board;
    let _: fn(&Goal) -> Option<Size> = Goal::size;
    let _: fn(GoalSizeError) -> [Size; 2] = |it| [it.goal, it.board];

    let _: fn(Board, &Goal) -> Result<Game, GoalSizeError> = Game::new;
    let _: [fn(&Game) -> &Board; 3] = [Game::board, Game::start, Game::goal];
    let _: fn(&Game) -> (&[Move], Path) = |it| (it.moves(), it.path());
    let _: [fn(&Game) -> usize; 3] = [Game::steps, Game::misplaced, Game::manhattan];
    let _: [fn(&Game) -> bool; 2] = [Game::is_solved, Game::is_solvable];
    let _: fn(&mut Game, &[Move]) -> Result<usize, PlayError> = Game::play;
    let _: fn(&mut Game, usize) -> [Option<usize>; 2] =
        |it, count| [it.undo(count), it.redo(count)];
    let _: fn(&mut Scrambler, &Board, &Board, Option<usize>) -> Board = Scrambler::shuffle;
    let _: fn(&mut Scrambler, &Board) -> Board = Scrambler::deal;
    let _: (fn(u64) -> Scrambler, u64) = (Scrambler::new, Scrambler::MAX_SEED);
};

const _: () = {
    let _: fn(Bytes) -> io::Result<LineReader<Bytes>> = LineReader::new;
    let _: fn(&mut LineReader<Bytes>) -> io::Result<Option<Line>> = LineReader::next_line;
    let _: fn(&LineReader<Bytes>) -> bool = LineReader::has_line;
    let _: fn(Line) -> (u64, Result<&[u8], LineTooLong>) = |it| (it.number, it.bytes);
    let _: fn(Bytes, Option<Size>) -> io::Result<BoardReader<Bytes>> = BoardReader::new;
    let _: fn(&mut BoardReader<Bytes>) -> Option<io::Result<BoardEntry>> = Iterator::next;
    let _: fn(BoardEntry) -> (u64, Result<Board, ParseBoardError>) = |it| (it.line, it.board);
    let _: fn(&str) -> Result<Board, ParseBoardError> = str::parse;
    let _: fn(&str) -> Result<Goal, ParseBoardError> = str::parse;
    let _: fn(&str) -> Result<Path, ParsePathError> = str::parse;
    let _: fn(&str) -> Result<Size, ParseSizeError> = str::parse;

    let _: fn(PathBuf, NonZeroUsize) -> Solver =
        |dir, threads| Solver::new().with_cache(dir).with_threads(threads);
    let _: fn(&Solver, &Board, &Board, Search, &dyn Watcher) -> Result<Solution, Unsolvable> =
        Solver::solve;
    let _: fn(&Solver, &mut Scrambler, &Board, usize) -> Result<Board, DepthError> = Solver::deal;
    let _: fn(&Solver, &Board, &dyn Watcher) -> Result<(), TableError> = Solver::build_tables;
    let _: fn(Search) -> (Effort, Option<Duration>) = |it| (it.effort, it.time);
    let _: fn(Solution) -> (bool, Path, usize, u64) =
        |it| (it.is_optimal(), it.path, it.bound, it.nodes);
    let _: fn(DepthError) -> (Size, usize) = |it| (it.size, it.max);
    let _: fn(&(), Progress) -> ((), bool) = |it, news| (it.report(news), it.is_cancelled());
    let _: fn(Progress) -> Option<(Option<Size>, u8, [usize; 2])> = |progress| match progress {
        Progress::Building { size, percent, .. } => Some((Some(size), percent, [0; 2])),
        Progress::Searching {
            bound,
            steps,
            wanted_tables,
            ..
        } => Some((wanted_tables, 0, [bound, steps])),
        _ => None,
    };
    let _: fn(PathBuf) -> TableCache = TableCache::new;
    let _: fn(&TableCache) -> io::Result<Vec<TableInfo>> = TableCache::list;
    let _: fn(&TableCache) -> io::Result<usize> = TableCache::clear;
    let _: fn(TableInfo) -> (PathBuf, u64, String, bool, Option<String>) =
        |it| (it.path, it.bytes, it.serves, it.large, it.problem);
};

const _: () = {
    let _: fn(Size, u64, Goal) -> Result<Engine, GoalSizeError> = Engine::new;
    let _: fn(Engine, Solver) -> Engine =
        |it, solver| it.with_solver(solver).with_clock(Duration::default);
    let _: fn(&Engine) -> &Game = Engine::game;
    let _: fn(&mut Engine, &str) -> Result<Option<Reply>, Failure> = Engine::run;
    let _: fn(&mut Engine, Command, &dyn Watcher) -> Result<Reply, Failure> = Engine::execute;
    let _: fn(Bytes) -> Result<Option<Command>, Failure> = Command::parse;
    let _: fn(&Command) -> bool = Command::may_search;
    let _: fn(Deal) -> Command = Command::New;
    let _: fn(Option<usize>, Option<u64>) -> Command =
        |steps, seed| Command::Shuffle { steps, seed };
    let _: fn(Board, Option<Goal>) -> Command = Command::Load;
    let _: fn(Option<Target>, Direction) -> Command = Command::Move;
    let _: fn(Target) -> Command = Command::Click;
    let _: fn(Path, Letters) -> Command = Command::Apply;
    let _: [fn(usize) -> Command; 2] = [Command::Undo, Command::Redo];
    let _: fn(Expectations) -> Command = Command::Expect;
    let _: fn(Search, Letters) -> Command = Command::Solve;
    let _: fn(Option<Verb>) -> Command = Command::Help;
    let _: fn(Deal) -> (Option<Size>, Option<u64>, Option<Goal>, Option<usize>) =
        |it| (it.size, it.seed, it.goal, it.depth);
    let _: (fn(Pos) -> Target, fn(usize) -> Target) = (Target::Cell, Target::Tile);
    let _: fn(Failure) -> (Code, String) = |it| (it.code, it.message);
    let _: fn(Solution, Letters, Option<Board>) -> Reply = Reply::solution;
    let _: fn(&Reply) -> Option<String> = Reply::text;
    let _: fn(Format, &mut Vec<u8>, &Reply) -> io::Result<()> = Format::write_reply;
    let _: fn(Format, &mut Vec<u8>, &Failure, u64) -> io::Result<()> = Format::write_failure;
    let _: fn() -> Option<&'static str> = || Verb::all().map(Verb::name).next();
    let _: fn(&str) -> Vec<String> = Verb::next_words;
};

const _: fn(Reply) = |reply| match reply {
    Reply::Dealt { seed, board, .. } => is::<(u64, Board)>((seed, board)),
    Reply::Started { board, .. } | Reply::Picture { board, .. } => is::<Board>(board),
    Reply::Loaded {
        solvable, board, ..
    } => is::<(bool, Board)>((solvable, board)),
    Reply::Moved {
        moved,
        blank,
        moves,
        steps,
        solved,
        won_after,
        ..
    } => {
        is::<([usize; 3], Pos, bool, Option<Duration>)>((
            [moved, moves, steps],
            blank,
            solved,
            won_after,
        ));
    }
    Reply::Solved { solved, .. } => is::<bool>(solved),
    Reply::State {
        moves,
        steps,
        solvable,
        manhattan,
        misplaced,
        board,
        goal,
        ..
    } => {
        is::<([usize; 4], bool, [Board; 2])>((
            [moves, steps, manhattan, misplaced],
            solvable,
            [board, goal],
        ));
    }
    Reply::History {
        start, goal, path, ..
    } => is::<([Board; 2], Path)>(([start, goal], path)),
    Reply::Solution {
        bound, path, board, ..
    } => is::<(usize, Path, Option<Board>)>((bound, path, board)),
    Reply::Hint {
        cell,
        dir,
        tile,
        steps,
        optimal,
        ..
    } => {
        is::<(Pos, Direction, Tile, usize, bool)>((cell, dir, tile, steps, optimal));
    }
    Reply::Time {
        game, since_solve, ..
    } => is::<[Duration; 2]>([game, since_solve]),
    Reply::Help { topic, .. } => is::<Option<Verb>>(topic),
    _ => {}
};

fn is<T>(_: T) {}

const fn sent<T: Send>() {}

const fn shared<T: Send + Sync>() {}

const _: () = {
    // Its clock need not be `Sync`.
    sent::<Engine>();
    shared::<(
        Board,
        BoardError,
        Direction,
        Game,
        Goal,
        GoalSizeError,
        IllegalMove,
    )>();
    shared::<(Move, Path, PlayError, Pos, Scrambler, Size, SizeError)>();
    shared::<(
        BoardEntry,
        BoardReader<Bytes>,
        Line,
        LineReader<Bytes>,
        LineTooLong,
    )>();
    shared::<(ParseBoardError, ParsePathError, ParseSizeError)>();
    shared::<(Code, Command, Deal, Expectations, Failure, Format)>();
    shared::<(Letters, Reply, Target, Verb)>();
    shared::<(DepthError, Effort, Progress, Search, Solution, Solver)>();
    shared::<(TableCache, TableError, TableInfo, Unsolvable, &dyn Watcher)>();
};
