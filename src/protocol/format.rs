//! Replies as bytes, for programs.
//!
//! The writers of a field are inlined, so that its key and kind are constants. That makes a reply
//! about three times as cheap to write.

use std::io::{self, Write};
use std::time::Duration;

use super::value::{json_text, json_value, line_value};
use super::{Failure, Reply};
use crate::solver::Progress;

/// How replies are written.
///
/// ```
/// use slide::{Engine, Format, Goal, Size};
///
/// let reply = Engine::new(Size::default(), 42, Goal::Last)?.run("solved?")?.unwrap();
/// let mut out = Vec::new();
/// Format::Line.write_reply(&mut out, &reply)?;
/// Format::Json.write_reply(&mut out, &reply)?;
/// assert_eq!(out, b"ok solved=false\n{\"ok\":true,\"solved\":false}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `ok key=value …` or `err CODE line N: message`.
    #[default]
    Line,
    /// One JSON object on one line.
    Json,
}

impl Format {
    /// Writes a whole reply, with its line end. It does not flush.
    pub fn write_reply(self, out: &mut impl Write, reply: &Reply) -> io::Result<()> {
        match reply {
            // A script is mostly moves, so they get a copy of the writers that knows no other reply.
            Reply::Moved { board: None, .. } => self.write_inline(out, reply),
            _ => self.write_any(out, reply),
        }
    }

    #[inline(never)]
    fn write_any(self, out: &mut impl Write, reply: &Reply) -> io::Result<()> {
        self.write_inline(out, reply)
    }

    #[inline(always)]
    fn write_inline(self, out: &mut impl Write, reply: &Reply) -> io::Result<()> {
        match self {
            Self::Line => line_reply(out, reply),
            Self::Json => json_reply(out, reply),
        }
    }

    /// Writes the failure of the command on input line `line`. It does not flush.
    pub fn write_failure(
        self,
        out: &mut impl Write,
        failure: &Failure,
        line: u64,
    ) -> io::Result<()> {
        self.begin_failure(out, failure, line)?;
        match self {
            Self::Line => writeln!(out, " {failure}"),
            Self::Json => out.write_all(b"}\n"),
        }
    }

    /// Writes a failure up to where a batch adds its record's fields.
    pub(super) fn begin_failure(
        self,
        out: &mut impl Write,
        Failure { code, message }: &Failure,
        line: u64,
    ) -> io::Result<()> {
        match self {
            Self::Line => write!(out, "err {code} line {line}:"),
            Self::Json => {
                write!(out, r#"{{"ok":false,"code":"{code}","line":{line},"#)?;
                out.write_all(br#""message":"#)?;
                json_text(out, message)
            }
        }
    }

    /// Writes a line of progress, `time` into a search whose watcher last heard `latest`. It does
    /// not flush.
    pub fn write_progress(
        self,
        out: &mut impl Write,
        time: Duration,
        latest: Option<Progress>,
    ) -> io::Result<()> {
        let known = match latest {
            Some(Progress::Searching { length, bound, .. }) => {
                vec![("length", length), ("bound", bound)]
            }
            Some(Progress::Building {
                percent: percent @ ..100,
                ..
            }) => vec![("building", percent.into())],
            _ => Vec::new(),
        };
        let time = (time.as_millis() / 10) as f64 / 100.0;
        match self {
            Self::Line => {
                write!(out, "# progress time={time:?}")?;
                known
                    .iter()
                    .try_for_each(|(key, value)| write!(out, " {key}={value}"))?;
                writeln!(out)
            }
            Self::Json => {
                write!(out, r#"{{"progress":{{"time":{time:?}"#)?;
                known
                    .iter()
                    .try_for_each(|(key, value)| write!(out, r#","{key}":{value}"#))?;
                writeln!(out, "}}}}")
            }
        }
    }
}

#[inline(always)]
fn line_reply(out: &mut impl Write, reply: &Reply) -> io::Result<()> {
    if let Some(text) = reply.text() {
        let mark = if matches!(reply.untried(), Reply::Help { .. }) {
            "# "
        } else {
            ""
        };
        text.lines()
            .try_for_each(|line| writeln!(out, "{mark}{line}"))?;
    }
    out.write_all(b"ok")?;
    reply.visit(
        #[inline(always)]
        |key, value| {
            out.write_all(b" ")?;
            out.write_all(key.as_bytes())?;
            out.write_all(b"=")?;
            line_value(out, value)
        },
    )?;
    out.write_all(b"\n")
}

#[inline(always)]
fn json_reply(out: &mut impl Write, reply: &Reply) -> io::Result<()> {
    out.write_all(br#"{"ok":true"#)?;
    reply.visit(
        #[inline(always)]
        |key, value| {
            out.write_all(b",\"")?;
            out.write_all(key.as_bytes())?;
            out.write_all(b"\":")?;
            json_value(out, value)
        },
    )?;
    if let Some(text) = reply.text() {
        out.write_all(br#","text":"#)?;
        serde_json::to_writer(&mut *out, text.trim_end())?;
    }
    out.write_all(b"}\n")
}
