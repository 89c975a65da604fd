//! The path in a chatty answer, such as a language model gives.

use serde_json::Value;

use super::path::{ParsePathError, PathStyle, WrittenPath};
use super::words::{is_space, words_of};
use crate::puzzle::Board;

/// LaTeX that only styles or spaces its text.
const LATEX: [&str; 15] = [
    "\\texttt", "\\textbf", "\\text", "\\mathrm", "\\mathbf", "\\mathtt", "\\quad", "\\,", "\\;",
    "\\ ", "\\(", "\\)", "\\[", "\\]", "$",
];

/// With one of these words, a label names an answer that its writer does not give.
const DISOWNING: [&str; 4] = ["wrong", "incorrect", "previous", "earlier"];

impl WrittenPath {
    /// Reads a text that is a path, or else the last answer that it marks: by `<answer>`, `\boxed`,
    /// a line `Answer:` or a code fence. Markdown's emphasis is ignored. Of a chat in JSON, only
    /// the model's last message counts.
    ///
    /// ```
    /// use slide::protocol::PathStyle;
    /// use slide::protocol::WrittenPath;
    ///
    /// let found = WrittenPath::find("Left is no help.\nAnswer: **up, right**", PathStyle::Tiles);
    /// assert_eq!(found, "UR".parse());
    /// assert!(WrittenPath::find("I would go left.", PathStyle::Tiles).is_err());
    /// ```
    pub fn find(text: &str, style: PathStyle) -> Result<Self, ParsePathError> {
        let read = |text: &str| {
            let plain = |error| Self::parse(&without_markup(text), style).or(Err(error));
            Self::parse(text, style).or_else(plain)
        };
        let reply = last_reply(text);
        let text = reply.as_deref().unwrap_or(text);
        let whole = read(text);
        if whole.is_ok() {
            return whole;
        }
        let lower = text.to_ascii_lowercase();
        let said = [tagged(text, &lower), boxed(text), labelled(text, &lower)];
        let said = said.into_iter().flatten().max_by_key(|it| it.as_ptr());
        // A fence may as well hold code, or the board that the answer ends on.
        let fenced = fences(text)
            .filter(|it| !it.trim().is_empty() && it.parse::<Board>().is_err())
            .last();
        match (said, fenced) {
            (Some(said), Some(fenced)) if said.as_ptr() <= fenced.as_ptr() => {
                read(fenced).or_else(|_| read(said))
            }
            (Some(marked), _) | (None, Some(marked)) => read(marked),
            (None, None) if is_prose(text) => Err(ParsePathError::Unmarked),
            (None, None) => whole,
        }
    }
}

/// What the model says at the end of a chat, if the text is a message or a list of them. The prompt
/// before it may well mark an example.
fn last_reply(text: &str) -> Option<String> {
    let chat: Value = serde_json::from_str(text.contains("\"role\"").then_some(text)?).ok()?;
    let message = chat.as_array().map_or(Some(&chat), |it| it.last())?;
    let content = match message["role"].as_str()? {
        "assistant" | "model" => &message["content"],
        _ => &Value::Null,
    };
    let parts = content
        .as_array()
        .into_iter()
        .flatten()
        .map(|it| &it["text"]);
    Some(parts.chain([content]).filter_map(Value::as_str).collect())
}

/// Whether a text that is no path has several words that are no part of one.
fn is_prose(text: &str) -> bool {
    let is_word =
        |it: &&str| it.chars().all(char::is_alphabetic) && it.parse::<WrittenPath>().is_err();
    words_of(text).filter(is_word).nth(1).is_some()
}

/// What the last pair of `<answer>` tags holds. A reply that was stopped at the closing tag lacks it.
fn tagged<'a>(text: &'a str, lower: &str) -> Option<&'a str> {
    let end = lower.rfind("</answer>").unwrap_or(text.len());
    let start = lower[..end].rfind("<answer>")? + "<answer>".len();
    Some(&text[start..end])
}

/// What the last `\boxed{…}` holds, if that is closed.
fn boxed(text: &str) -> Option<&str> {
    let inside = &text[text.rfind("\\boxed{")? + "\\boxed{".len()..];
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    Some(&inside[..end?])
}

/// What follows the last `Answer:`, `Final answer:` or `The answer is:` that begins a line: the
/// rest of that line, or else the paragraph below.
fn labelled<'a>(text: &'a str, lower: &str) -> Option<&'a str> {
    let is_markup = |c| "*_#>".contains(c) || is_space(c);
    let mut end = 0;
    let starts = lower.split_inclusive('\n').filter_map(|line| {
        end += line.len();
        let (label, rest) = line.split_once(':')?;
        let label = label.trim_matches(is_markup).trim_end_matches(" is");
        let is_label = label.ends_with("answer") && label.split(' ').count() <= 3;
        let is_disowned = label.split(' ').any(|it| DISOWNING.contains(&it));
        (is_label && !is_disowned).then(|| end - rest.len())
    });
    let start = starts.last()?;
    let length = lower[start..].find("</answer>");
    let rest = &text[start..length.map_or(text.len(), |it| start + it)];
    let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
    if !line.chars().all(is_markup) {
        return Some(line);
    }
    let below = below.trim_start();
    let lines = below
        .split_inclusive('\n')
        .take_while(|it| !it.trim().is_empty());
    Some(&below[..lines.map(str::len).sum()]).filter(|it| !it.is_empty())
}

/// What each code fence holds, less the name of its language.
fn fences(text: &str) -> impl Iterator<Item = &str> {
    let closed = text.rfind("```").map_or("", |end| &text[..end]);
    closed
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|inside| match inside.split_once('\n') {
            Some((name, code)) if name.parse::<WrittenPath>().is_err() => code,
            _ => inside,
        })
}

/// The text without Markdown's emphasis and LaTeX's styles. A lone `*` or `_` is a bullet or a blank.
fn without_markup(text: &str) -> String {
    let text = LATEX
        .iter()
        .fold(text.to_owned(), |text, it| text.replace(it, " "));
    let is_mark = |c: &char| matches!(c, '*' | '_');
    let chars: Vec<_> = text.chars().collect();
    let (mut plain, mut at) = (String::new(), 0usize);
    for piece in chars.chunk_by(|a, b| is_mark(a) == is_mark(b)) {
        let is_text = |at: usize| chars.get(at).is_some_and(|c| c.is_alphanumeric());
        // Between two words it is no emphasis: `U*2`.
        let is_between = is_text(at.wrapping_sub(1)) && is_text(at + piece.len());
        let is_beside = is_text(at.wrapping_sub(1)) || is_text(at + piece.len());
        if !is_mark(&piece[0]) || is_between || (piece.len() == 1 && !is_beside) {
            plain.extend(piece);
        }
        at += piece.len();
    }
    plain
}
