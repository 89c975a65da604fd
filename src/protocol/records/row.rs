//! One reply of a batch as bytes, a field at a time.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::RecordFormat;
use crate::notation::escape::{self, guard_cell, is_control, percent_encode};
use crate::protocol::Failure;
use crate::protocol::fields::Value;
use crate::protocol::format::{json_value, line_value};

#[derive(Clone, Copy)]
pub enum Field<'a> {
    Ours(Value<'a>),
    /// A user's text, which is escaped.
    Text(&'a str),
}

pub struct Row<'a, W> {
    out: W,
    format: RecordFormat,
    /// The columns that CSV has yet to fill. Fields come in their order, and may skip some.
    columns: &'a [String],
    /// What went wrong, and on which line of the input.
    failure: Option<(&'a Failure, u64)>,
}

impl<'a, W: Write> Row<'a, W> {
    pub fn begin(
        mut out: W,
        format: RecordFormat,
        columns: &'a [String],
        failure: Option<(&'a Failure, u64)>,
    ) -> io::Result<Self> {
        match (format, failure) {
            (RecordFormat::Line, None) => out.write_all(b"ok")?,
            (RecordFormat::Line, Some((failure, line))) => {
                write!(out, "err {} line {line}:", failure.code)?
            }
            (RecordFormat::Json, None) => out.write_all(br#"{"ok":true"#)?,
            (RecordFormat::Json, Some((Failure { code, message }, line))) => {
                write!(
                    out,
                    r#"{{"ok":false,"code":"{code}","line":{line},"message":"#
                )?;
                json_text(&mut out, message)?;
            }
            (RecordFormat::Csv, _) => {}
        }
        Ok(Self {
            out,
            format,
            columns,
            failure,
        })
    }

    pub fn text(&mut self, key: &str, text: Option<&str>) -> io::Result<()> {
        text.map_or(Ok(()), |text| self.field(key, Field::Text(text)))
    }

    pub fn field(&mut self, key: &str, field: Field) -> io::Result<()> {
        let out = &mut self.out;
        match (self.format, field) {
            (RecordFormat::Line, Field::Ours(value)) => {
                [" ", key, "="]
                    .iter()
                    .try_for_each(|part| out.write_all(part.as_bytes()))?;
                line_value(out, value)
            }
            (RecordFormat::Line, Field::Text(text)) => {
                write!(
                    out,
                    " {}={}",
                    percent_encode(key, Some('=')),
                    percent_encode(text, None)
                )
            }
            (RecordFormat::Json, Field::Ours(value)) => {
                [",\"", key, "\":"]
                    .iter()
                    .try_for_each(|part| out.write_all(part.as_bytes()))?;
                json_value(out, value)
            }
            (RecordFormat::Json, Field::Text(text)) => {
                out.write_all(b",")?;
                json_text(out, key)?;
                out.write_all(b":")?;
                json_text(out, text)
            }
            (RecordFormat::Csv, _) => {
                let skipped = self.columns.iter().take_while(|it| *it != key).count();
                self.columns = self.columns.get(skipped + 1..).unwrap_or_default();
                out.write_all(&b",".repeat(skipped))?;
                csv_cell(out, field)?;
                out.write_all(b",")
            }
        }
    }

    pub fn end(mut self) -> io::Result<()> {
        let out = &mut self.out;
        match (self.format, self.failure) {
            (RecordFormat::Line, None) => {}
            (RecordFormat::Line, Some((failure, _))) => write!(out, " {failure}")?,
            (RecordFormat::Json, _) => out.write_all(b"}")?,
            (RecordFormat::Csv, failure) => {
                out.write_all(&b",".repeat(self.columns.len()))?;
                let code = failure.map(|(failure, _)| failure.code.to_string());
                write!(out, "{},", code.unwrap_or_default())?;
                if let Some((failure, line)) = failure {
                    csv_cell(out, Field::Text(&format!("line {line}: {failure}")))?;
                }
            }
        }
        out.write_all(b"\n")
    }
}

pub fn write_header(out: &mut impl Write, columns: &[String]) -> io::Result<()> {
    for name in columns {
        csv_cell(out, Field::Text(name))?;
        out.write_all(b",")?;
    }
    out.write_all(b"err,message\n")
}

/// JSON demands an escape for only some of the characters that can end a line or steer a terminal.
fn json_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    let json = serde_json::to_string(text)?;
    let json = escape::replace(&json, is_control, |c, out| {
        write!(out, "\\u{:04x}", u32::from(c))
    });
    out.write_all(json.as_bytes())
}

fn csv_cell(out: &mut impl Write, field: Field) -> io::Result<()> {
    let mut cell = Vec::new();
    match field {
        Field::Ours(value) => line_value(&mut cell, value)?,
        Field::Text(text) => cell.extend(guard_cell(text).as_bytes()),
    }
    // Some spreadsheets part cells at semicolons or tabs, whatever the file does.
    if !cell.iter().any(|byte| b",\"\r\n;\t".contains(byte)) {
        return out.write_all(&cell);
    }
    let mut quoted = vec![0; 2 * cell.len()];
    let (_, _, length) = csv_core::quote(&cell, &mut quoted, b'"', b'\\', true);
    [b"\"", &quoted[..length], b"\""]
        .iter()
        .try_for_each(|part| out.write_all(part))
}
