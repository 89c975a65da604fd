//! Any bytes as a script.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use slide::protocol::{Command, CommandError, Deal, LineReader, Reply};
use slide::{Engine, Format, Goal, Size, Solver};

/// Shared, since a solver's first search costs more than a thousand commands do.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().with_threads(NonZeroUsize::MIN));

/// Each command gets one well-framed reply, and one that fails changes nothing.
pub fn commands(input: &[u8]) {
    // The twin never hears of a command that failed, and must give the same replies to the rest.
    let [mut engine, mut twin] = [(); 2].map(|()| {
        let engine = Engine::new(Size::new(2, 3).unwrap(), 1, Goal::Last).unwrap();
        engine
            .with_clock(Duration::default)
            .with_solver(SOLVER.clone())
    });
    let mut lines = LineReader::new(input);
    while let Some(line) = lines.next_line().unwrap() {
        let outcome = match line
            .bytes
            .map_err(CommandError::from)
            .and_then(Command::parse)
        {
            Ok(None) => continue,
            Ok(Some(command)) if is_slow(&command, &engine) => continue,
            Ok(Some(command)) => engine.execute(command.clone()).inspect(|reply| {
                let same = twin.execute(command).as_ref() == Ok(reply);
                // `try expect reply` sees whether the latest reply was an `err`.
                assert!(same || matches!(reply.untried(), Reply::Tried { .. }));
            }),
            Err(error) => Err(error),
        };
        assert_eq!(engine.game(), twin.game());
        check_framing(&outcome);
    }
    assert_eq!(engine.run("shuffle 9"), twin.run("shuffle 9"));
}

fn is_slow(command: &Command, engine: &Engine) -> bool {
    let cells = engine.game().board().size().cells();
    match command {
        Command::Shuffle { steps, .. } => steps.unwrap_or(cells) > 500,
        Command::New(Deal {
            depth: Some(_),
            size,
            goal,
            ..
        }) => {
            let size = size.or(goal.as_ref().and_then(Goal::size));
            size.map_or(cells, Size::cells) > 6
        }
        // With a time limit, the twin might get further.
        Command::Ask(question) => cells > 6 || question.search.time.is_some(),
        Command::Try(tried) => (**tried).as_ref().is_ok_and(|it| is_slow(it, engine)),
        _ => false,
    }
}

fn check_framing(outcome: &Result<Reply, CommandError>) {
    let [line, json] = [Format::Line, Format::Json].map(|format| {
        let mut out = Vec::new();
        match outcome {
            Ok(reply) => format.write_reply(&mut out, reply).unwrap(),
            Err(error) => format.write_error(&mut out, error, 1).unwrap(),
        }
        assert_eq!(out.pop(), Some(b'\n'));
        String::from_utf8(out).unwrap()
    });

    let mut lines: Vec<_> = line.split('\n').collect();
    let breaks_a_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    assert!(
        lines
            .iter()
            .all(|line| !line.contains(breaks_a_line) && !line.ends_with(' '))
    );
    let mut last = lines.pop().unwrap().split(' ');
    assert!(lines.iter().all(|line| line.starts_with(['*', '#'])));
    assert_eq!(
        last.next(),
        Some(if outcome.is_ok() { "ok" } else { "err" })
    );

    assert!(!json.contains('\n'));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["ok"], outcome.is_ok());
    if outcome.is_ok() {
        assert!(last.all(|pair| json.get(pair.split_once('=').unwrap().0).is_some()));
    }
}
