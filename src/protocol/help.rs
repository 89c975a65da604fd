//! Help in three forms: the text of `help`, completion, and the guess at a misspelt command.

use super::Verb;
use crate::puzzle::{Direction, Goal, Metric, Path};

/// The list only names these, so as to fit the window.
const BY_NAME_ONLY: [Verb; 5] = [
    Verb::Expect,
    Verb::Time,
    Verb::Version,
    Verb::Stop,
    Verb::Try,
];

/// The list of commands, or the page on one. Each fits 80x24 with `# ` before its lines.
pub(super) fn text(topic: Option<Verb>) -> String {
    topic.map_or_else(list, page)
}

fn list() -> String {
    const USAGE_WIDTH: usize = 38;
    let mut text = String::from(
        "Directions say where the tiles go. `help move` tells more, with an example.\n",
    );
    let (small, mut others): (Vec<_>, Vec<_>) =
        Verb::all().partition(|verb| BY_NAME_ONLY.contains(verb));
    others.sort_by_key(|verb| matches!(verb, Verb::Help | Verb::Quit));
    for manual in others.into_iter().map(Verb::manual) {
        let mut usage = manual.usage;
        while usage.len() >= USAGE_WIDTH
            && let Some((shorter, _)) = usage.rsplit_once(' ')
        {
            usage = shorter;
        }
        text += &format!("{usage:USAGE_WIDTH$}{}\n", manual.summary);
    }
    let names: Vec<_> = small.into_iter().map(Verb::name).collect();
    text + &format!("Also: {}\n", names.join(", "))
}

fn page(verb: Verb) -> String {
    let manual = verb.manual();
    let (first, rest) = manual.summary.split_at(1);
    let mut text = format!(
        "{}\n{}{rest}.\n",
        folded(manual.usage),
        first.to_uppercase()
    );
    text += &format!("{}\n", manual.details);
    if let [_, others @ ..] = manual.names
        && !others.is_empty()
    {
        text += &format!("Also spelt: {}\n", others.join(", "));
    }
    text + &format!("Example: {}\n", manual.example)
}

/// A usage that is too long for one line goes on in a second.
fn folded(usage: &str) -> String {
    const WIDTH: usize = 78;
    match usage.get(..=WIDTH).and_then(|head| head.rfind(' ')) {
        Some(at) => format!("{}\n     {}", &usage[..at], &usage[at..]),
        None => usage.to_owned(),
    }
}

/// The metric that a stray word asks for, by our name or by that of the papers.
pub(super) fn metric_meant(word: &str) -> Option<Metric> {
    match &*word.to_ascii_lowercase() {
        "steps" | "stm" | "metric=steps" => Some(Metric::Steps),
        "moves" | "mtm" | "metric=moves" | "metric" => Some(Metric::Moves),
        _ => None,
    }
}

/// Words that are spelt nothing like the command that they mean.
const SYNONYMS: [(&[&str], Verb); 3] = [
    (
        &[
            "give",
            "giveup",
            "resign",
            "surrender",
            "bye",
            "leave",
            "end",
        ],
        Verb::Quit,
    ),
    (&["back"], Verb::Undo),
    (&["cancel", "abort"], Verb::Stop),
];

/// What someone who typed `word` most likely meant.
pub(super) fn nearest(word: &str) -> String {
    let word: String = word.chars().take(20).flat_map(char::to_lowercase).collect();
    if let Some((_, verb)) = SYNONYMS.iter().find(|(words, _)| words.contains(&&*word)) {
        return verb.name().to_owned();
    }
    if let Some(metric) = metric_meant(&word).filter(|_| word.starts_with("metric")) {
        return format!("solve metric={metric}");
    }
    let names = Verb::all().flat_map(|verb| verb.manual().names).copied();
    let (distance, name) = names
        .chain(Direction::ALL.map(Direction::word))
        .filter(|name| name.len() > 1)
        .map(|name| {
            let slips = slips(&word, name);
            (if name.starts_with(&word) { 1 } else { slips }, name)
        })
        .min_by_key(|&(distance, name)| (distance, !word.starts_with(name)))
        .unwrap_or_default();
    let is_path = word.parse::<Path>().is_ok_and(|path| path.steps() > 1);
    if is_path && distance > 1 {
        "apply"
    } else {
        name
    }
    .to_owned()
}

/// How many letters must be added, dropped, changed or swapped with the next to make one word the
/// other: their optimal string alignment distance.
fn slips(typed: &str, name: &str) -> usize {
    let [a, b] = [typed, name].map(|word| word.chars().collect::<Vec<_>>());
    // `table[i][j]` is for the first `i` letters of one and `j` of the other.
    let mut table = vec![(0..=b.len()).collect::<Vec<_>>()];
    for i in 1..=a.len() {
        let mut row = vec![i];
        for j in 1..=b.len() {
            let changed = table[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            let mut least = changed.min(1 + table[i - 1][j].min(row[j - 1]));
            if i > 1 && j > 1 && (a[i - 2], a[i - 1]) == (b[j - 1], b[j - 2]) {
                least = least.min(1 + table[i - 2][j - 2]);
            }
            row.push(least);
        }
        table.push(row);
    }
    table[a.len()][b.len()]
}

impl Verb {
    /// The words that may come next in a line that begins with `typed`, for Tab completion.
    pub fn next_words(typed: &str) -> Vec<String> {
        let names = || Self::all().map(|verb| verb.name().to_owned());
        let directions = || Direction::ALL.into_iter().map(|way| way.to_string());
        let mut words = typed.split_whitespace().map(Self::named);
        match words.find(|&verb| verb != Some(Self::Try)) {
            None => names().chain(directions()).collect(),
            Some(Some(Self::Help)) => names().collect(),
            Some(Some(Self::Move) | None) => directions().collect(),
            Some(Some(verb)) => keywords(verb.manual().usage),
        }
    }
}

/// The words of a usage that are typed as they stand: `fast`, `time=`, and each named goal.
fn keywords(usage: &str) -> Vec<String> {
    let mut keywords = Vec::new();
    for word in usage.split([' ', '[', ']', '|']).skip(1) {
        let literal = word.trim_end_matches(|c: char| c.is_ascii_uppercase());
        if literal == "goal=" {
            keywords.extend(Goal::NAMED.map(|(name, _)| format!("goal={name}")));
        } else if literal == "metric=" {
            keywords
                .extend([Metric::Steps, Metric::Moves].map(|metric| format!("metric={metric}")));
        } else if literal == "by=" {
            keywords.extend(["tiles", "blank", "number", "cell"].map(|name| format!("by={name}")));
        } else if literal.starts_with(|c: char| c.is_ascii_lowercase()) {
            keywords.push(literal.to_owned());
        }
    }
    keywords
}
