//! The records of a text file: each board with the goal and the path that are labelled as its own.

use super::entries::{Entries, Entry};
use super::error::RecordError;
use super::input::AnyInput;
use super::lines::{Line, Side, adds_to, says_something, split_id, split_label, without_comment};
use super::names::{Name, Role};
use super::options::{Field, RecordOptions};
use super::record::{Keyed, Record};
use crate::notation::ParseBoardError;
use crate::notation::scan::{Scan, cell, run};
use crate::notation::words::words_of;
use crate::puzzle::Size;

/// A record has at most so many labelled parts.
const MOST_PARTS: usize = 100;

#[derive(Default)]
pub struct TextReader {
    entries: Entries,
    /// An entry that has been read, and belongs to the next record.
    ahead: Option<Entry>,
    keyed: Keyed,
    /// A goal that is stated for all boards below it, and whether there has been one.
    goal: Option<(Entry, bool)>,
    /// Whether a goal follows each board. The first record fixes that.
    has_goals: Option<bool>,
    boards: u64,
    last_line: u64,
}

impl TextReader {
    pub fn new(has_ids: bool, options: &RecordOptions) -> Self {
        let entries = Entries::new(has_ids, options.stated_size());
        Self {
            entries,
            ..Self::default()
        }
    }

    pub fn next(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        loop {
            let may_be_pair = options.pairs && self.ahead.is_none();
            if let Some(record) = may_be_pair
                .then(|| self.pair_on_a_line(input, options))
                .flatten()
            {
                return Some(record);
            }
            let Some(entry) = self.ahead.take().or_else(|| self.entries.next(input)) else {
                return self.unused_goal(options).or_else(|| self.last_error());
            };
            self.last_line = entry.line;
            let may_lead = self.boards == 0 || self.goal.is_some();
            let is_start = |it: &Entry| it.side == Some(Side::Start);
            let is_goal = entry.side == Some(Side::Goal)
                || (Side::is_goal(entry.side)
                    && may_lead
                    && self.peek(input).is_some_and(is_start));
            if is_goal && may_lead {
                let unused = self.unused_goal(options);
                self.goal = Some((entry, false));
                if unused.is_some() {
                    return unused;
                }
            } else if is_goal {
                return Some(Record::new(entry.line, Err(RecordError::LateGoal)));
            } else if entry.side != Some(Side::Path) || options.paths {
                let record = self.record(entry, input, options);
                // A lone board that does not fit the first line is refused, not served and disowned.
                let is_miscounted = self.boards == 1 && self.wrong_count().is_some();
                if !is_miscounted || self.peek(input).is_some() {
                    return Some(record);
                }
            }
        }
    }

    fn peek(&mut self, input: &mut AnyInput) -> Option<&Entry> {
        self.ahead = self.ahead.take().or_else(|| self.entries.next(input));
        self.ahead.as_ref()
    }

    /// The record of a board and the labelled entries that follow it.
    fn record(&mut self, start: Entry, input: &mut AnyInput, options: &RecordOptions) -> Record {
        let (is_start, takes_goal) = (start.side == Some(Side::Start), self.goal.is_none());
        let expects_goal = takes_goal && (is_start || self.has_goals == Some(true));
        // What follows `Start` under any other label is about that board.
        let is_explicit = matches!(
            start.label.only_word(),
            Some("start" | "initial" | "current" | "scramble")
        );
        let is_first = self.boards == 0 && start.board.is_some() && !options.pairs;
        let (mut parts, mut has_goal) = (Vec::new(), false);
        while parts.len() < MOST_PARTS {
            // A board that could be whole is not kept waiting for a line that has not come.
            let is_part_near = match self.entries.lines.peeked().first() {
                Some(line) => label_of(line).is_some_and(|side| side != Side::Start),
                None => is_first && has_goal_come(input),
            };
            let is_part = |next: &Entry| match next.side {
                Some(Side::Goal) => takes_goal && !has_goal,
                Some(Side::MaybeGoal) => expects_goal && !has_goal,
                Some(side) => side == Side::Path,
                None => {
                    is_explicit
                        && takes_goal
                        && !next.label.words.is_empty()
                        && !next.label.is_numbered()
                }
            };
            let looks_on = (expects_goal && !has_goal) || options.paths || is_part_near;
            if !looks_on || !self.peek(input).is_some_and(is_part) {
                break;
            }
            has_goal |= Side::is_goal(self.ahead.as_ref().and_then(|it| it.side));
            parts.extend(self.ahead.take());
        }

        self.boards += 1;
        let shared = self.goal.as_mut().map(|(goal, is_used)| {
            *is_used = true;
            &*goal
        });
        let parts: Vec<_> = parts.iter().chain(shared).collect();
        let mut record = make_record(&mut self.keyed, &start, &parts, options);
        if *self.has_goals.get_or_insert(has_goal) != has_goal {
            let error = if has_goal {
                RecordError::LateGoal
            } else {
                RecordError::Unpaired
            };
            record.board = record.board.and(Err(error));
        }
        record
    }

    /// A goal that no board follows. Where there is nothing else, as in the file of `--goal`, it
    /// is the board.
    fn unused_goal(&mut self, options: &RecordOptions) -> Option<Record> {
        let (goal, _) = self.goal.take_if(|(_, is_used)| !*is_used)?;
        let record = make_record(&mut self.keyed, &goal, &[], options);
        Some(record.unless((self.boards > 0).then_some(RecordError::Unpaired)))
    }

    /// What only the end of the file shows to be wrong. It is given once.
    fn last_error(&mut self) -> Option<Record> {
        let is_open = self.entries.lines.depth > 0 && self.entries.first.is_some();
        let cut_off = || Record::new(self.last_line, Err(ParseBoardError::Brackets.into()));
        let error = is_open.then(cut_off).or_else(|| self.wrong_count());
        self.entries.first = None;
        error
    }

    fn wrong_count(&self) -> Option<Record> {
        let ((line, stated), (size, _)) = self.entries.count.zip(self.entries.first)?;
        let (stated, boards) = (stated as u64, self.boards);
        let error = RecordError::WrongCount {
            stated,
            size,
            boards,
        };
        (stated != boards && stated != self.entries.seen).then(|| Record::new(line, Err(error)))
    }

    /// Reads the next line if its second half has the numbers of its first. A word or an arrow may
    /// separate them, and an id or their size may come before.
    fn pair_on_a_line(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        let lines = &mut self.entries.lines;
        let is_skipped =
            |line: &Line| line.is_title() && Side::of(&Name::new(&line.text)).is_none();
        let skip = (0..MOST_PARTS).find(|&it| !lines.peek(input, it).is_some_and(is_skipped))?;
        let line = lines.peek(input, skip)?.clone();
        let is_tiles =
            |word: &&str| cell(word).is_some() || (word.len() > 2 && run(word).is_some());
        let (whole, words): (_, Vec<_>) =
            (&line.text, words_of(&line.text).filter(is_tiles).collect());
        let start = |word: &str| word.as_ptr().addr() - whole.as_ptr().addr();
        let text = |words: &[&str]| {
            Some(&whole[start(words.first()?)..start(words.last()?) + words.last()?.len()])
        };
        // Before the boards stand no numbers, one, or a size as two.
        let leads = (words.len() % 2..=2.min(words.len())).step_by(2);
        let records = leads.filter_map(|lead| {
            let (left, right) = words[lead..].split_at((words.len() - lead) / 2);
            let (board, goal) = (text(left)?, text(right)?);
            let seen = Scan::part(board).numbers().collect();
            let before = &whole[..start(left[0])];
            let size = words_of(before).collect::<Vec<_>>().join("x");
            let is_size = size.parse().is_ok_and(|it: Size| it.cells() == left.len());
            let id = Some(split_id(before).0)
                .filter(|id| !is_size && Side::of(&Name::new(id)).is_none());
            let members = [
                ("id", id.unwrap_or("")),
                ("size", &size),
                ("board", board),
                ("goal", goal),
            ];
            let members = members.map(|(key, text)| (key.into(), text.into()));
            let is_pair = !adds_to(&seen, &Scan::part(goal)) && seen.len() >= 3;
            is_pair.then(|| self.keyed.record(line.number, members.into(), options))
        });
        let record = records.min_by_key(|record| record.board.is_err())?;
        (0..=skip).for_each(|_| drop(lines.next(input)));
        (self.entries.seen, self.boards) = (self.entries.seen + 1, self.boards + 1);
        Some(record)
    }
}

/// The label that a line begins with.
fn label_of(line: &Line) -> Option<Side> {
    let label = split_label(&line.text).map_or(&*line.text, |it| it.0);
    line.scan
        .error
        .as_ref()
        .and_then(|_| Side::of(&Name::new(label)))
}

/// Whether the next line has come already, and labels a goal.
fn has_goal_come(input: &AnyInput) -> bool {
    let come = input.text(0..input.ahead().len());
    let mut lines = come.split(['\n', '\r']).map(without_comment);
    let next = lines.find(|it| says_something(it));
    next.is_some_and(|it| label_of(&Line::new(0, it.to_owned())) == Some(Side::Goal))
}

/// The record of a board and its labelled parts.
fn make_record(
    keyed: &mut Keyed,
    start: &Entry,
    parts: &[&Entry],
    options: &RecordOptions,
) -> Record {
    // An id that only says which side it is would be the same for every record.
    let is_label = start.side.is_some() && !start.label.is_numbered() && !parts.is_empty();
    let id = start
        .id
        .as_deref()
        .filter(|_| !is_label)
        .unwrap_or_default();
    let key = if start.side == Some(Side::Path) {
        "path"
    } else {
        "board"
    };
    // A board with nothing beside it has no cells to tell apart, and most files have only those.
    let is_alone = parts.is_empty() && !options.paths && options.field(Field::Goal).is_none();
    if let Some(board) = start.board.as_ref().filter(|_| is_alone) {
        return Record::new(start.line, Ok(board.clone())).labelled(Some(id.to_owned()));
    }
    let mut members = vec![(key.into(), start.cell()), ("id".into(), id.into())];
    let chosen = options
        .field(Field::Goal)
        .map(|it| Name::new(&it.to_string()));
    let mut damage = start.damage.clone();
    for part @ Entry { label, side, .. } in parts {
        let is_chosen = chosen.as_ref().is_some_and(|it| it.words == label.words);
        let is_goal = is_chosen || (chosen.is_none() && Side::is_goal(*side));
        // Beside a path, `Final` may be where that ended, which is for the record to say.
        let key = match &chosen {
            Some(chosen) if is_chosen => &chosen.text,
            _ if is_goal && label.role != Some(Role::End) => "goal",
            _ => label.text.trim_end_matches(':'),
        };
        members.push((key.into(), part.cell()));
        damage = damage.or(part
            .damage
            .clone()
            .filter(|_| is_goal)
            .map(RecordError::in_goal));
    }
    let record = keyed.record(start.line, members, options).unless(damage);
    Record {
        has_tiles: start.has_tiles,
        ..record
    }
}
