//! The pieces of a message that come from the input: quotations, counts and lists.

/// Input made safe to put in a message: short, on one line, and free of terminal escapes.
pub fn quote(input: &str) -> String {
    const LONGEST: usize = 32;
    let mut quoted = String::from("`");
    for c in input.chars().take(LONGEST) {
        match c {
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if input.chars().nth(LONGEST).is_some() {
        quoted.push_str("...");
    }
    quoted + "`"
}

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few items, for a message.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 8;
    let mut items: Vec<_> = items.into_iter().take(MOST + 1).collect();
    if let Some(beyond) = items.get_mut(MOST) {
        "...".clone_into(beyond);
    }
    match items.is_empty() {
        true => "none".to_owned(),
        false => items.join(", "),
    }
}
