//! `slide [SCRIPT]...`: lines in from files, a pipe or the prompt, and replies out.

mod dialogue;
mod human;
mod prompt;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Break;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use slide::Format;

use self::dialogue::{Ending, Session, Voice};
use self::human::{Human, Window};
use super::flags::{SessionFlags, SessionFormat};
use super::{CANNOT_WRITE, setup};

pub fn run(mut flags: SessionFlags) -> Result<ExitCode> {
    let scripts = setup::or_standard_input(std::mem::take(&mut flags.scripts));
    let is_typed = |path: &Path| setup::is_standard_input(path) && io::stdin().is_terminal();
    let on_screen = io::stdout().is_terminal();
    let for_person = flags.until_solved
        || (on_screen && !flags.echo && scripts.iter().any(|path| is_typed(path)));
    let voice = match flags.format {
        Some(SessionFormat::Json) if flags.echo => bail!("--echo would break --format json"),
        Some(SessionFormat::Json) => Voice::Machine(Format::Json),
        Some(SessionFormat::Line) => Voice::Machine(Format::Line),
        None if !for_person => Voice::Machine(Format::Line),
        None | Some(SessionFormat::Human) => {
            Voice::Human(Human::new(on_screen.then(Window::of_terminal)))
        }
    };
    let (engine, _) = setup::engine(flags.size, &flags.game, setup::solver(None)?)?;
    let has_prompt = on_screen && matches!(voice, Voice::Human(_));
    let mut session = Session::new(engine, voice, flags);
    session.greet().context(CANNOT_WRITE)?;

    let mut ending = Ending::Left;
    for path in &scripts {
        session.typed = is_typed(path);
        let flow = match session.typed && has_prompt {
            true => prompt::run(&mut session)?,
            false => session.read(path)?,
        };
        if let Break(early) = flow {
            ending = early;
            break;
        }
    }
    session.finish(ending).context(CANNOT_WRITE)
}
