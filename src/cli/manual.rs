//! `slide completions` and `slide man`: the flags, as shells and `man` read them.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use slide::{Engine, Goal, Size};

use super::flags::Flags;
use super::output;

const DESCRIPTION: &str = "\
Without a subcommand, slide reads commands from the scripts or from standard input, one a line, \
and gives one reply to each: `ok` and some key=value fields, or `err` and a code. At a terminal it \
has a prompt, and answers in sentences. A direction says where the tiles go, not the blank.";

pub fn completions(shell: Shell) -> Result<ExitCode> {
    // `generate` panics if its writer fails, and a Vec never does.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Flags::command(), "slide", &mut script);
    output::print(script)
}

/// One page for all the subcommands, where clap_mangen alone would make one for each.
pub fn man() -> Result<ExitCode> {
    let mut command = Flags::command().disable_help_subcommand(true);
    command.build();
    let source = concat!("slide ", env!("CARGO_PKG_VERSION"));
    // An empty date would shift the rest of the title line.
    let man = Man::new(command.clone()).date("\\&").source(source);
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    verbatim(&mut section("SYNOPSIS"), &usage(&command)).to_writer(&mut page)?;
    section("DESCRIPTION")
        .text([roman(DESCRIPTION)])
        .to_writer(&mut page)?;
    let mut commands = section("COMMANDS");
    verbatim(&mut commands, &help_text()?).to_writer(&mut page)?;
    man.render_options_section(&mut page)?;
    notes(&command, "SH", &mut page)?;
    subcommands(&command, &mut page)?;
    output::print(page)
}

/// The ways to call a command, one a line.
fn usage(command: &Command) -> String {
    let text = command.clone().render_usage().to_string();
    let lines = text.trim_start_matches("Usage:").lines().map(str::trim);
    lines.collect::<Vec<_>>().join("\n")
}

/// The reply to `help`.
fn help_text() -> Result<String> {
    let mut engine = Engine::new(Size::default(), 0, Goal::Last)?;
    let reply = engine.execute(slide::protocol::Command::Help(None))?;
    Ok(reply.text().unwrap_or_default())
}

fn subcommands(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if command.has_subcommands() {
            subcommands(command, page)?;
            continue;
        }
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        let about = command.get_about().unwrap_or_default();
        let mut head = section(&name);
        verbatim(&mut head, &usage(command))
            .control("PP", [])
            .text([roman(format!("{about}."))])
            .to_writer(page)?;
        let mut options = Vec::new();
        Man::new(command.clone().mut_arg("help", |it| it.hide(true)))
            .render_options_section(&mut options)?;
        let options = String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "");
        page.write_all(options.as_bytes())?;
        notes(command, "SS", page)?;
    }
    Ok(())
}

/// What `--help` says last: paragraphs, each of a heading with a colon, and lines to keep as they are.
fn notes(command: &Command, level: &str, page: &mut Vec<u8>) -> io::Result<()> {
    let text = command.get_after_help().unwrap_or_default().to_string();
    for (heading, lines) in text.split("\n\n").filter_map(|it| it.split_once(":\n")) {
        let lines: Vec<_> = lines.lines().map(str::trim_start).collect();
        let mut roff = Roff::new();
        roff.control(level, [&*heading.to_uppercase()]);
        verbatim(&mut roff, &lines.join("\n")).to_writer(page)?;
    }
    Ok(())
}

fn section(name: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", [name]);
    roff
}

fn verbatim<'a>(roff: &'a mut Roff, text: &str) -> &'a mut Roff {
    roff.control("nf", [])
        .text([roman(text.trim_end())])
        .control("fi", [])
}
