//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

use crate::{CACHE, PATIENCE, SLIDE};

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
    _data: TempDir,
}

/// Saved games go to `data`, and never to the user's own folder.
pub fn command(line: &str, data: &TempDir) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", &line.replace("slide", &format!("exec '{SLIDE}'"))]);
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command.env("SLIDE_DATA_DIR", data.path());
    command.env("TERM", "xterm");
    command.env("SLIDE_CACHE_DIR", CACHE);
    command
}

impl Terminal {
    /// Runs a shell command, in which `slide` replaces the shell.
    pub fn open(line: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let data = TempDir::new().unwrap();
        let command = command(line, &data);
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self {
            child: pty.slave.spawn_command(command).unwrap(),
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            parser: vt100::Parser::default(),
            _data: data,
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&str) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.parser.screen().contents()) {
            match self.output.recv_timeout(deadline - Instant::now()) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("the screen stayed:\n{}", self.parser.screen().contents()),
            }
        }
    }

    /// Presses keys, and waits to see some text.
    #[track_caller]
    pub fn press(&mut self, keys: &str, text: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.wait_until(|screen| screen.contains(text));
    }

    /// Presses keys, and waits to see some text and then an empty prompt.
    #[track_caller]
    pub fn enter(&mut self, keys: &str, text: &str) {
        self.press(keys, text);
        self.wait_until(|screen| screen.trim_end().ends_with("\nslide>"));
    }

    /// The column and row, from 0, where some text starts.
    pub fn find(&self, text: &str) -> (u16, u16) {
        let rows = (0..).zip(self.parser.screen().rows(0, 80));
        let mut places =
            rows.filter_map(|(y, row)| Some((row[..row.find(text)?].chars().count() as u16, y)));
        places.next().unwrap()
    }

    /// What the terminal sends for the mouse going down on one text and up on another.
    pub fn drag(&self, from: &str, to: &str) -> String {
        let ((x, y), (u, v)) = (self.find(from), self.find(to));
        format!("\x1b[<0;{};{}M\x1b[<0;{};{}m", x + 1, y + 1, u + 1, v + 1)
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the status.
    pub fn end(mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(bytes) = self.output.recv_timeout(deadline - Instant::now()) {
            self.parser.process(&bytes);
        }
        self.assert_restored();
        self.child.wait().unwrap().exit_code()
    }

    pub fn signal(&self, name: &str) {
        crate::kill(self.child.process_id().unwrap(), name);
    }

    pub fn is_raw(&self) -> bool {
        !format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    pub fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(!self.is_raw());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
