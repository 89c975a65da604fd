//! Protocol 1 and its command line, as they were released. The two transcripts are promises and
//! not snapshots: if a test here fails, mend the engine. A later release may only add exchanges.

use std::collections::HashSet;

use serde_json::Value;
use slide::protocol::{Code, Verb};
use slide::{Board, Game, Goal, Path, Pos};

use crate::{run, slide};

/// Each command after `> `, then its reply in the line format, and in JSON after `= `.
const TRANSCRIPT: &str = include_str!("protocol-1.txt");
/// Each shell command after `$ `, then its output, and its status after `status `.
#[cfg(unix)]
const COMMAND_LINE: &str = include_str!("command-line-1.txt");

struct Exchange {
    command: &'static str,
    lines: Vec<&'static str>,
    json: Value,
}

fn exchanges() -> Vec<Exchange> {
    let parse = |text: &'static str| {
        let mut lines: Vec<_> = text.lines().collect();
        let json = serde_json::from_str(&lines.pop().unwrap()[2..]).unwrap();
        Exchange {
            command: lines.remove(0),
            lines,
            json,
        }
    };
    TRANSCRIPT.split("\n> ").skip(1).map(parse).collect()
}

/// Each part up to a `quit` is the input of one process.
fn replay(format: &str) -> String {
    let commands: Vec<_> = exchanges().iter().map(|it| it.command).collect();
    let parts = commands.split_inclusive(|&command| command == "quit");
    parts
        .map(|part| run(slide(&["--format", format]), part.join("\n")).out)
        .collect()
}

/// The values that the protocol lets change. The rest of this file checks what is left of them.
fn may_change(command: &str, key: &str) -> bool {
    match command.split(' ').next().unwrap() {
        _ if command.ends_with("# stopped") => true,
        "solve" if command.contains("fast") => true,
        "solve" if command.contains("all") => false,
        "solve" if command.contains("metric=moves") => ["steps", "path"].contains(&key),
        "solve" => ["moves", "path"].contains(&key),
        "help" | "?" => ["commands", "text"].contains(&key),
        "version" => key == "version",
        "time" => true,
        _ => false,
    }
}

fn pairs(line: &str) -> Vec<(&str, &str)> {
    let pairs = line.split(' ').skip(1);
    pairs.map(|pair| pair.split_once('=').unwrap()).collect()
}

/// A reply may gain fields after its command's last, and a message may be reworded.
#[track_caller]
fn check_line(command: &str, then: &str, now: &str) {
    if then.starts_with("ok") && now.starts_with("ok") {
        let (mut then, mut now) = (pairs(then), pairs(now));
        assert!(then.len() <= now.len(), "{command}");
        // In a batch the record's fields follow the command's, so all are found by name.
        if command.contains("| slide ") {
            now.retain(|now| then.iter().any(|then| then.0 == now.0));
            assert_eq!(then.len(), now.len(), "{command}");
            then.sort_unstable();
            now.sort_unstable();
        }
        for (then, now) in then.into_iter().zip(now) {
            assert!(
                then == now || (then.0 == now.0 && may_change(command, now.0)),
                "{command}: {now:?}"
            );
        }
    } else if let Some(fields) = then.strip_suffix('}') {
        let kept = fields.split(r#""message":"#).next().unwrap();
        // In a batch, a command's new fields come before the record's.
        let (own, record) = kept.split_at(kept.find(r#","board":"#).unwrap_or(kept.len()));
        let rest = now.strip_prefix(own);
        assert!(
            rest.is_some_and(|it| it.contains(record)),
            "{command}: {now}"
        );
    } else {
        assert_eq!(now.split(':').next(), then.split(':').next(), "{command}");
    }
}

#[test]
fn line_replies_have_changed_only_as_allowed() {
    let out = replay("line");
    let mut lines = out.lines().filter(|line| !line.starts_with('#'));
    for Exchange {
        command,
        lines: promised,
        ..
    } in exchanges()
    {
        for then in promised {
            check_line(command, then, lines.next().unwrap());
        }
    }
    assert_eq!(lines.next(), None);
}

#[test]
fn json_replies_have_changed_only_as_allowed() {
    let out = replay("json");
    assert_eq!(out.lines().count(), exchanges().len());
    let mut loaded = None;
    for (
        Exchange {
            command,
            json: then,
            ..
        },
        line,
    ) in exchanges().into_iter().zip(out.lines())
    {
        let now: Value = serde_json::from_str(line).unwrap();
        for (key, then) in then.as_object().unwrap() {
            if key == "message" || (key != "ok" && may_change(command, key)) {
                assert_eq!(
                    std::mem::discriminant(&now[key]),
                    std::mem::discriminant(then),
                    "{command}: {key}"
                );
            } else {
                assert_eq!(&now[key], then, "{command}: {key}");
            }
        }
        if let Some(commands) = then["commands"].as_array() {
            assert!(
                commands
                    .iter()
                    .all(|name| now["commands"].as_array().unwrap().contains(name))
            );
        }
        // A path of tiles or cells stands only beside `all`, where it may not change.
        let is_named = command.contains("by=number") || command.contains("by=cell");
        if ["load", "new"].iter().any(|verb| command.starts_with(verb)) && now["ok"] == true {
            loaded = now["board"].to_string().parse::<Board>().ok();
        } else if command.starts_with("solve") && now["path"].is_string() && !is_named {
            check_path(loaded.clone().unwrap(), command, &then, &now);
        } else if command.starts_with("hint") && command.ends_with("# stopped") {
            check_stopped_hint(&loaded.clone().unwrap(), &now);
        }
    }
}

/// The transcript solves only boards that it has just loaded, for the goal `last`.
fn check_path(mut board: Board, command: &str, promised: &Value, reply: &Value) {
    let path: Path = reply["path"].as_str().unwrap().parse().unwrap();
    assert_eq!(
        [&reply["steps"], &reply["moves"]],
        [path.steps(), path.moves().len()]
    );
    let metric = if command.contains("metric=moves") {
        "moves"
    } else {
        "steps"
    };
    assert_eq!(reply["optimal"], reply[metric] == reply["bound"]);
    // Even `solve fast`, whose values may all change, has a bound that no path beats.
    let count = |value: &Value| value.as_u64().unwrap();
    let shortest = count(&reply[metric]).min(count(&promised[metric]));
    assert!(count(&reply["bound"]) <= shortest, "{command}: {reply}");
    let path = if command.contains("by=blank") {
        path.opposite()
    } else {
        path
    };
    path.moves().iter().for_each(|&mv| board.slide(mv).unwrap());
    assert_eq!(board, Goal::Last.board(board.size()).unwrap());
}

/// Its path depends on when it was stopped, but it must name a step that can be made.
fn check_stopped_hint(board: &Board, reply: &Value) {
    let number = |key: &str| reply[key].as_u64().unwrap() as usize;
    let cell = Pos::new(number("row"), number("col"));
    assert_eq!(usize::from(board[cell]), number("tile"), "{reply}");
    let step = Some(reply["dir"].as_str().unwrap().parse().unwrap());
    assert_eq!(board.move_from(cell), step, "{reply}");
    let game = Game::new(board.clone(), &Goal::Last).unwrap();
    assert!(number("steps") >= game.manhattan(), "{reply}");
    assert!((1..=number("steps")).contains(&number("moves")), "{reply}");
    assert_eq!(reply["optimal"], false);
}

#[test]
fn the_transcript_uses_every_command_and_code() {
    let exchanges = exchanges();
    let verbs = exchanges
        .iter()
        .filter_map(|it| it.command.split(' ').next());
    let codes = exchanges.iter().filter_map(|it| it.json["code"].as_str());
    let (verbs, codes): (HashSet<_>, HashSet<_>) = (verbs.collect(), codes.collect());
    for verb in Verb::all() {
        assert!(verbs.contains(verb.name()), "{verb:?}");
    }
    for code in Code::all() {
        assert!(codes.contains(&*code.to_string()), "{code}");
    }
}

#[cfg(unix)]
#[test]
fn flags_statuses_and_board_files_have_changed_only_as_allowed() {
    for exchange in COMMAND_LINE.split("\n$ ").skip(1) {
        let (command, promised) = exchange.split_once('\n').unwrap();
        let (folder, mut shell) = (tempfile::tempdir().unwrap(), crate::shell(command));
        shell.current_dir(&folder);
        let run = run(shell, "");
        let now = format!("{}status {}", run.out, run.status);
        assert_eq!(
            now.lines().count(),
            promised.lines().count(),
            "{command}: {run:?}"
        );
        for (then, now) in promised.lines().zip(now.lines()) {
            check_line(command, then, now);
        }
    }
}

#[cfg(unix)]
#[test]
fn the_command_line_transcript_uses_every_subcommand_and_flag() {
    let used: HashSet<_> = COMMAND_LINE.split([' ', ';', '\n']).collect();
    let mut names = crate::subcommands_and_flags();
    names.retain(|name| !used.contains(name.as_str()));
    assert_eq!(names, [""; 0]);
}
