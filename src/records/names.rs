//! What the names of a record's cells say about them.

use crate::notation::words::is_space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    Id,
    Goal,
    /// The goal if it holds one. It may as well be a distance.
    Target,
    /// The same, but beside a path it may be where that ended.
    End,
    Path,
    Size,
    Rows,
    Cols,
    /// A number that is kept beside a board, and so is no part of it.
    Measure,
    /// What was asked, which may well list the directions.
    Prompt,
}

impl Role {
    /// The role of one word in lower case.
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "board" | "state" | "start" | "initial" | "current" | "puzzle" | "tiles"
            | "scramble" => Self::Board,
            "id" | "name" => Self::Id,
            "goal" => Self::Goal,
            "target" => Self::Target,
            "end" | "final" | "finish" => Self::End,
            "path" | "solution" | "answer" | "response" | "prediction" | "completion"
            | "output" => Self::Path,
            "size" | "shape" => Self::Size,
            "rows" | "height" => Self::Rows,
            "cols" | "columns" | "width" => Self::Cols,
            "index" | "label" | "seed" | "distance" | "depth" | "length" | "steps" | "moves"
            | "cost" | "nodes" | "count" | "time" => Self::Measure,
            "prompt" | "question" | "instruction" | "instructions" | "input" | "system" => {
                Self::Prompt
            }
            _ => return None,
        })
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::Target | Self::End)
    }
}

/// The name of a column, a key or a label.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// As it is compared: trimmed, and in lower case.
    pub text: String,
    /// Its words, less a final `state` or `board`.
    pub words: Vec<String>,
    /// That of its last word.
    pub role: Option<Role>,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let mut words = words(name);
        if words.len() > 1 {
            words.pop_if(|last| last == "state" || last == "board");
        }
        let last = words.last().and_then(|last| Role::of(last));
        // What is inside a goal, as `goal.tiles` is, is no second start.
        let outer = name.rsplit_once('.').map(|it| self::words(it.0));
        let outer = outer.and_then(|words| words.iter().rev().find_map(|it| Role::of(it)));
        let role = match (outer, last) {
            (Some(Role::Goal | Role::Target), None | Some(Role::Board)) => Some(Role::Target),
            (Some(Role::End), None | Some(Role::Board)) => outer,
            _ => last,
        };
        let text = name.trim_matches(is_space).to_lowercase();
        let role = role.filter(|_| !text.starts_with("kept_"));
        Self { text, words, role }
    }

    /// Its one word, if it has no other and no number.
    pub fn only_word(&self) -> Option<&str> {
        match &self.words[..] {
            [word] if !self.is_numbered() => Some(word),
            _ => None,
        }
    }

    pub fn is_numbered(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// Whether any of its words is one for a goal.
    pub fn mentions_goal(&self) -> bool {
        (self.words.iter()).any(|word| Role::of(word).is_some_and(Role::is_goal))
    }

    /// The same, or one of its words is `goal` with a slip.
    pub fn may_mean_goal(&self) -> bool {
        let is_near = |word: &String| strsim::osa_distance(word, "goal") <= 1;
        self.mentions_goal() || self.words.iter().any(is_near)
    }

    /// What it shares with the others of a family: `c` for `c0` to `c15`.
    pub fn stem(&self) -> Option<String> {
        match self.text.as_bytes() {
            [b'a'..=b'z'] => Some("a letter".to_owned()),
            _ if self.role == Some(Role::Path) || !self.is_numbered() => None,
            _ => Some(self.text.replace(|c: char| c.is_ascii_digit(), "")),
        }
    }

    /// Its place in its family.
    pub fn ordinal(&self) -> Option<u32> {
        match self.text.as_bytes() {
            &[letter @ b'a'..=b'z'] => Some(letter.into()),
            _ => self
                .text
                .trim_matches(|c| !char::is_numeric(c))
                .parse()
                .ok(),
        }
    }
}

/// The words of `goal_state`, `goalState`, `Goal state:` or `GOALSTATE`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in name.chars() {
        let goes_on = last.is_alphabetic() && !(last.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        last = c;
    }
    if let Some(last) = words.last_mut()
        && let Some(stem) = last.strip_suffix("state").or(last.strip_suffix("board"))
        && Role::of(stem).is_some()
    {
        last.truncate(stem.len());
    }
    words
}
