//! Help in three forms: the text of `help`, completion, and advice on an unknown command.

use super::verb::Verb;
use crate::puzzle::{Direction, Goal, Metric, Target};
use crate::solver::Method;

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
    let others: Vec<_> = verb.spellings().filter(|&it| it != verb.name()).collect();
    if !others.is_empty() {
        text += &format!("Also spelt: {}\n", others.join(", "));
    }
    text + &format!("Example: {}\n", manual.example)
}

/// A usage that is too long for one line continues on a second.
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

/// Words that people try, separated by spaces, and the command that they mean.
const SYNONYMS: [(&str, &str); 11] = [
    ("give giveup resign surrender bye leave end close", "quit"),
    ("back", "undo"),
    ("cancel abort", "stop"),
    ("deal random newgame size", "new"),
    ("scramble mix", "shuffle"),
    ("again retry replay", "restart"),
    ("slide push shift swap tile go", "move"),
    ("board print draw display look", "show"),
    ("tip clue next step", "hint"),
    ("solution answer auto cheat", "solve"),
    ("h man commands rules usage", "help"),
];

/// Words that people try for which no one command will do, and what to tell them.
const ADVICE: [(&str, &str); 4] = [
    (
        "play game",
        "type a move such as `left`, or quit and run `slide play` for the full screen",
    ),
    (
        "save export write",
        "`history` tells what `load` needs to bring this game back",
    ),
    (
        "open read import resume restore continue",
        "`load` takes a board or what `history` told, and no command reads a file",
    ),
    (
        "render tables",
        "it is a subcommand of `slide`, to run from the shell",
    ),
];

/// What to tell someone who typed `word` for a command, if it is clear what they meant.
pub(super) fn advice(word: &str) -> Option<String> {
    // No word that is known is this long, and comparing spellings is quadratic.
    let word: String = word.chars().take(20).flat_map(char::to_lowercase).collect();
    let look_up = |table: &[(&str, &'static str)]| {
        let has_word = |words: &str| words.split(' ').any(|it| it == word);
        table
            .iter()
            .find(|(words, _)| has_word(words))
            .map(|it| it.1)
    };
    if let Some(advice) = look_up(&ADVICE) {
        return Some(advice.to_owned());
    }
    let meant = match metric_meant(&word) {
        Some(metric) if word.starts_with("metric") => &format!("solve metric={metric}"),
        _ => look_up(&SYNONYMS).or_else(|| misspelt(&word))?,
    };
    Some(format!("did you mean `{meant}`?"))
}

/// The command or direction that `word` is the start of, or is one typing error away from. A long
/// name allows two.
fn misspelt(word: &str) -> Option<&'static str> {
    let names = Verb::all().flat_map(Verb::spellings);
    let names = names.chain(Direction::ALL.map(Direction::word));
    let errors = |name: &str| match word.len() > 1 && name.starts_with(word) {
        true => 1,
        false => strsim::osa_distance(word, name),
    };
    let allowed = |name: &str| if name.len() < 7 { 1 } else { 2 };
    names
        // Too many words are one letter away from `q` and `up`.
        .filter(|name| name.len() > 2 && errors(name) <= allowed(name))
        .min_by_key(|name| (errors(name), !word.starts_with(name)))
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
        } else if literal == "to=" {
            keywords.extend(Target::NAMED.map(|(name, _)| format!("to={name}")));
        } else if literal == "method=" {
            keywords.extend([Method::Rows, Method::Fringe].map(|it| format!("method={it}")));
        } else if literal == "by=" {
            keywords.extend(["tiles", "blank", "number", "cell"].map(|name| format!("by={name}")));
        } else if literal.starts_with(|c: char| c.is_ascii_lowercase()) {
            keywords.push(literal.to_owned());
        }
    }
    keywords
}
