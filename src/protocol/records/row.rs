//! One reply of a batch as bytes, a field at a time.

use std::io::{self, Write};

use crate::notation::escape::{guard_cell, percent_encode};
use crate::protocol::format::{json_text, json_value, line_value};
use crate::protocol::reply::Value;
use crate::protocol::{CommandError, Format};

/// How the replies of a batch are written.
///
/// ```
/// use slide::{RecordFormat, RecordWriter};
///
/// let mut out = Vec::new();
/// RecordWriter::for_deals(RecordFormat::Csv, false).write_header(&mut out)?;
/// assert_eq!(out, b"id,seed,board,goal,err,message\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// As [`Format::Line`].
    #[default]
    Line,
    /// As [`Format::Json`].
    Json,
    /// A header, and a row for each reply.
    Csv,
}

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
    failure: Option<(&'a CommandError, u64)>,
}

impl<'a, W: Write> Row<'a, W> {
    pub fn begin(
        mut out: W,
        format: RecordFormat,
        columns: &'a [String],
        failure: Option<(&'a CommandError, u64)>,
    ) -> io::Result<Self> {
        match (format, failure) {
            (RecordFormat::Line, None) => out.write_all(b"ok")?,
            (RecordFormat::Json, None) => out.write_all(br#"{"ok":true"#)?,
            (RecordFormat::Line, Some((it, line))) => {
                Format::Line.begin_error(&mut out, it, line)?
            }
            (RecordFormat::Json, Some((it, line))) => {
                Format::Json.begin_error(&mut out, it, line)?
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
