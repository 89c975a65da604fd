//! Reads the tables for many steps at once. Each loop asks for all that the next will read, so that
//! they wait for memory only once.

use super::catalogue::GroupView;
use super::state::{GroupSet, Trial};

/// For each value of a byte, the numbers of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 8 * 256 {
        let (byte, bit): (usize, usize) = (at / 8, at % 8);
        let earlier = byte % (1 << bit);
        // A bit that is not set is overwritten by the next that is.
        table[byte][earlier.count_ones() as usize] = bit as u16;
        at += 1;
    }
    table
};

/// A lookup is known by its step's number times this, plus its group's.
const STRIDE: usize = GroupSet::BITS as usize;

#[derive(Clone, Default)]
pub struct Lookups {
    wanted: Vec<u16>,
    /// For each, first the number of its row in the directory and then that of its entry.
    places: Vec<u32>,
}

impl Lookups {
    pub fn make_room(&mut self, count: usize) {
        self.wanted.resize(count, 0);
        self.places.resize(count, 0);
    }

    /// Enters in the trials of some steps the entries of one kind of their groups.
    #[inline(always)]
    pub fn run<const GROUPS: usize>(
        &mut self,
        groups: &[GroupView; GROUPS],
        trials: &mut [Trial<GROUPS>],
        steps: &[u16],
        kind: usize,
    ) {
        let (wanted, mut count) = (&mut self.wanted[..], 0);
        for &step in steps {
            let bytes = trials[usize::from(step)].groups[kind].to_le_bytes();
            for (at, &byte) in bytes[..GROUPS / 8].iter().enumerate() {
                // Writing all eight spares a branch that the processor could not predict.
                let (first, bits) = (
                    step * STRIDE as u16 + 8 * at as u16,
                    SET_BITS[usize::from(byte)],
                );
                for (slot, bit) in wanted[count..count + 8].iter_mut().zip(bits) {
                    *slot = first + bit;
                }
                count += byte.count_ones() as usize;
            }
        }
        let split = |&it: &u16| (usize::from(it) / STRIDE, usize::from(it) % STRIDE);
        let (wanted, places) = (wanted[..count].iter().map(split), &mut self.places[..count]);
        for ((step, group), place) in wanted.clone().zip(&mut *places) {
            let directory = &groups[group].table.directory;
            let row = directory.row(trials[step].placements.cells[group]);
            directory.prefetch(row);
            *place = row as u32;
        }
        for ((step, group), place) in wanted.clone().zip(&mut *places) {
            let (GroupView { table, map, .. }, trial) = (&groups[group], &trials[step]);
            let (blank, rank) = (map[usize::from(trial.blank)], trial.placements.ranks[group]);
            let entry = table
                .directory
                .entry(*place as usize, blank.into(), rank.into());
            table.prefetch(entry);
            *place = entry as u32;
        }
        for ((step, group), &mut entry) in wanted.zip(places) {
            trials[step].entries |=
                GroupSet::from(groups[group].table.bit(entry as usize)) << group;
        }
    }
}
