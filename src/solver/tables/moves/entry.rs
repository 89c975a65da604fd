//! What an entry holds.
//!
//! One entry serves all the boards that the blank reaches by going up and down one column. They
//! are one push apart, so their distances differ by at most one. So one read judges all of a
//! board's pushes.

/// A set of rows, one bit each.
pub type Rows = u8;

/// The distances with the blank in each row of a column.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub least: u8,
    /// The rows that have it. The others are one further.
    pub nearest: Rows,
}

impl Entry {
    /// The rows from which the goal may be within so many pushes.
    #[inline]
    pub fn within(self, pushes: u8) -> Rows {
        // Arithmetic in place of a branch that the processor could not predict.
        let all_if = |holds: bool| Rows::from(holds).wrapping_neg();
        all_if(self.least < pushes) | all_if(self.least == pushes) & self.nearest
    }

    #[inline]
    pub fn distance(self, row: u8) -> u8 {
        self.least
            .saturating_add(u8::from(self.nearest & 1 << row == 0))
    }
}

/// How entries are stored: in half a byte for each field if four rows are enough, else in a whole one.
#[derive(Clone, Copy)]
pub struct Entries {
    is_wide: bool,
}

impl Entries {
    pub fn new(rows: usize) -> Self {
        Self { is_wide: rows > 4 }
    }

    #[inline]
    pub fn bytes(self) -> usize {
        1 + usize::from(self.is_wide)
    }

    #[inline]
    pub fn read(self, table: &[u8], place: usize) -> Entry {
        let (least, nearest) = match self.is_wide {
            true => (table[place], table[place + 1]),
            false => (table[place] >> 4, table[place] & 15),
        };
        Entry { least, nearest }
    }

    /// Enters a row's distance, which is no less than any entered before. Returns whether it is
    /// the entry's first. A distance too great to store is lowered, which is still admissible.
    #[inline]
    pub fn enter(self, table: &mut [u8], place: usize, row: usize, distance: u8) -> bool {
        let Entry { least, nearest } = self.read(table, place);
        let if_least = u8::from((nearest == 0) | (least == distance)).wrapping_neg();
        if self.is_wide {
            table[place] |= if_least & distance;
            table[place + 1] |= if_least & 1 << row;
        } else {
            table[place] |= if_least & (distance.min(15) << 4 | 1 << row);
        }
        nearest == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_gives_back_each_rows_distance_or_less() {
        for (rows, least, expected) in [
            (4, 9, [10, 9, 10, 9]),
            (8, 40, [41, 40, 41, 40]),
            (4, 17, [16, 15, 16, 16]),
        ] {
            let (entries, mut table) = (Entries::new(rows), [0; 2]);
            let entered = [(1, least), (3, least), (0, least + 1)];
            let is_first = entered.map(|(row, it)| entries.enter(&mut table, 0, row, it));
            assert_eq!(is_first, [true, false, false]);
            let entry = entries.read(&table, 0);
            for (row, distance) in (0..).zip(expected) {
                assert_eq!(entry.distance(row), distance);
                let is_within = |pushes| entry.within(pushes) >> row & 1 == 1;
                assert!(is_within(distance) && !is_within(distance - 1));
            }
        }
    }
}
