//! A start and its goal on one line.

use std::collections::HashSet;

use super::grouping::adds_to;
use super::id;
use crate::notation::file::record::{Record, Side};
use crate::notation::scan::Scan;
use crate::notation::tiles::{cell, run};
use crate::notation::words::words_of;
use crate::puzzle::Size;

/// The record of a line whose second half has the numbers of its first. A word or an arrow may
/// part them, and an id or their size may come before.
pub fn read(number: u64, line: &str, size: Option<Size>) -> Option<Record> {
    let is_tiles = |word: &&str| cell(word).is_some() || (word.len() > 2 && run(word).is_some());
    let words: Vec<_> = words_of(line).filter(is_tiles).collect();
    let start = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let text = |words: &[&str]| {
        Some(&line[start(words.first()?)..start(words.last()?) + words.last()?.len()])
    };

    // Before the boards stand no numbers, one, or a size as two.
    let readings = (words.len() % 2..=2.min(words.len()))
        .step_by(2)
        .filter_map(|lead| {
            let (left, right) = words[lead..].split_at((words.len() - lead) / 2);
            let halves = [Scan::part(text(left)?), Scan::part(text(right)?)];
            let seen: HashSet<_> = halves[0].numbers().collect();
            let before = &line[..start(left[0])];
            (seen.len() >= 3 && !adds_to(&seen, &halves[1]))
                .then(|| record(number, before, &halves, size))
        });
    readings.min_by_key(|record| record.board.is_err())
}

fn record(number: u64, before: &str, [start, goal]: &[Scan; 2], size: Option<Size>) -> Record {
    let stated = words_of(before).collect::<Vec<_>>().join("x").parse().ok();
    let board = |scan: &Scan| match size {
        Some(_) => scan.board(size),
        None => scan.board_like(stated),
    };
    let mut record = Record::new(number, board(start));
    let is_size = record
        .board
        .as_ref()
        .is_ok_and(|board| Some(board.size()) == stated);
    let id = id::split(before).0;
    record.id = (!is_size && !id.is_empty() && Side::named_in(id).is_none()).then(|| id.to_owned());
    record.side = Some(Side::Both);
    record.aim_at(board(goal));
    record
}
