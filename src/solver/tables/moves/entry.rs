//! What an entry holds.
//!
//! One entry serves all the boards that the blank reaches by going up and down one column. They
//! are one push apart, so their distances differ by at most one. The entry has the least of them,
//! and below it a bit for each row of the blank that has it. So one read judges all of a board's pushes.

/// A set of rows, one bit each.
pub type Rows = u16;

/// How entries are stored, on a board with so many rows.
#[derive(Clone, Copy)]
pub struct Entries {
    rows: usize,
}

impl Entries {
    pub fn new(rows: usize) -> Self {
        Self { rows }
    }

    #[inline]
    pub fn bytes(self) -> usize {
        1 + usize::from(self.rows > 4)
    }

    /// The rows from which the goal may be within so many pushes.
    #[inline]
    pub fn within(self, table: &[u8], place: usize, pushes: usize) -> Rows {
        let entry = self.read(table, place);
        let least = usize::from(entry >> self.rows);
        // Arithmetic in place of a branch that the processor could not predict.
        let all_if = |holds: bool| Rows::from(holds).wrapping_neg();
        all_if(least < pushes) | all_if(least == pushes) & entry
    }

    /// The least pushes to the goal, with the blank in a row.
    pub fn distance(self, table: &[u8], place: usize, row: usize) -> usize {
        let entry = self.read(table, place);
        usize::from((entry >> self.rows) + (!entry >> row & 1))
    }

    /// Enters a row's distance, which is no less than any entered before. Returns whether it is
    /// the entry's first. A distance too great to store is lowered, which is still admissible.
    #[inline]
    pub fn enter(self, table: &mut [u8], place: usize, row: usize, distance: usize) -> bool {
        let most = (1 << (8 * self.bytes() - self.rows)) - 1;
        let (entry, stored) = (self.read(table, place), distance.min(most) as u16);
        let is_least = (entry == 0) | (usize::from(entry >> self.rows) == distance);
        let news = u16::from(is_least).wrapping_neg() & (stored << self.rows | 1 << row);
        table[place] |= news as u8;
        if self.bytes() > 1 {
            table[place + 1] |= (news >> 8) as u8;
        }
        entry == 0
    }

    #[inline]
    fn read(self, table: &[u8], place: usize) -> u16 {
        let high = if self.bytes() > 1 {
            table[place + 1]
        } else {
            0
        };
        u16::from_le_bytes([table[place], high])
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
            for (row, distance) in expected.into_iter().enumerate() {
                assert_eq!(entries.distance(&table, 0, row), distance);
                let is_within = |pushes| entries.within(&table, 0, pushes) >> row & 1 == 1;
                assert!(is_within(distance) && !is_within(distance - 1));
            }
        }
    }
}
