//! `slide [SCRIPT]...`: lines in from files, a pipe or the prompt, and replies out.

mod dialogue;
mod human;
mod lookahead;
mod prompt;
mod reporter;
mod scripts;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Continue;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use slide::Format;

use self::dialogue::{Origin, Session, Voice};
use self::human::{Human, Window};
use self::scripts::{Script, Scripts};
use super::flags::{SessionFlags, SessionFormat};
use super::output::CANNOT_WRITE;
use super::{input, setup};

pub fn run(mut flags: SessionFlags) -> Result<ExitCode> {
    if flags.game.depth.is_some() && flags.game.board.is_some() {
        bail!("--depth and --board both give the first board; leave one out");
    }
    let scripts = take_scripts(&mut flags);
    let origins: Vec<_> = scripts.iter().map(|it| origin(it, scripts.len())).collect();
    let typed: Vec<_> = origins.iter().map(|origin| origin.is_typed).collect();
    let on_screen = io::stdout().is_terminal();
    let voice = voice(&flags, on_screen && typed.contains(&true))?;
    let has_prompt = on_screen && matches!(voice, Voice::Human(_));
    let engine = setup::engine(flags.size, &flags.game, setup::solver(None)?)?;
    let mut session = Session::new(engine.with_boards(flags.with_board), voice, origins, flags);
    session.has_prompt = has_prompt && typed.contains(&true);
    session.greet().context(CANNOT_WRITE)?;

    let is_prompt = |script: usize| has_prompt && typed[script];
    let mut scripts = scripts.into_iter().enumerate().peekable();
    let mut flow = Continue(());
    while flow.is_continue()
        && let Some(first) = scripts.next()
    {
        flow = if is_prompt(first.0) {
            prompt::run(&mut session, first.0)?
        } else {
            // They are read as one, so that a `stop` is found in a later script too.
            let later = std::iter::from_fn(|| scripts.next_if(|&(script, _)| !is_prompt(script)));
            session.read(Scripts::new([first].into_iter().chain(later)))?
        };
    }
    session.finish(flow.break_value()).context(CANNOT_WRITE)
}

fn take_scripts(flags: &mut SessionFlags) -> Vec<Script> {
    if flags.lines.is_empty() {
        let paths = input::or_standard_input(std::mem::take(&mut flags.scripts));
        return paths.into_iter().map(Script::File).collect();
    }
    let lines: Vec<_> = flags
        .lines
        .iter()
        .map(|line| line.as_encoded_bytes())
        .collect();
    vec![Script::Text(lines.join(&b'\n'))]
}

fn origin(script: &Script, scripts: usize) -> Origin {
    let Script::File(path) = script else {
        return Origin::default();
    };
    let is_typed = input::is_standard_input(path) && io::stdin().is_terminal();
    let name = (scripts > 1 && !is_typed).then(|| input::name(path));
    Origin { is_typed, name }
}

fn voice(flags: &SessionFlags, is_at_terminal: bool) -> Result<Voice> {
    let for_person = flags.until_solved || (is_at_terminal && !flags.echo);
    Ok(match flags.format {
        Some(SessionFormat::Json) if flags.echo => bail!("--echo would break --format json"),
        Some(SessionFormat::Json) => Voice::Machine(Format::Json),
        Some(SessionFormat::Line) => Voice::Machine(Format::Line),
        None if !for_person => Voice::Machine(Format::Line),
        None | Some(SessionFormat::Human) => Voice::Human(Human::new(Window::of_output())),
    })
}
