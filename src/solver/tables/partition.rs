//! Which sizes have tables, and how their tiles are grouped into patterns.

use std::fmt;

use super::grid::MAX_CELLS;
use crate::puzzle::Size;

/// Whether tables are built when first needed, or only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Standard,
    Large,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Standard => "standard",
            Self::Large => "large",
        })
    }
}

/// The ways to group the tiles of a size. Each is a picture of the goal with the blank first and
/// a letter for each of up to four patterns. A search takes the higher estimate if there are
/// two partitions.
///
/// No board here is wider than it is tall; the others are turned to fit. Where a picture is a
/// mirror image of another, it needs no tables of its own.
pub fn pictures(size: Size, grade: Grade) -> Option<&'static [&'static str]> {
    use Grade::{Large, Standard};
    Some(match (size.rows(), size.cols(), grade) {
        (2, 2, Standard) => &[".a aa"],
        (3, 2, Standard) => &[".a aa aa"],
        (4, 2, Standard) => &[".a aa aa aa"],
        (5, 2, Standard) => &[".a aa aa aa bb", ".b ba aa aa aa"],
        (6, 2, Standard) => &[".a aa aa aa bb bb", ".b bb ba aa aa aa"],
        (7, 2, Standard) => &[".a aa aa aa bb bb bb", ".b ab ab ab ab ab ab"],
        (8, 2, Standard) => &[".a aa aa aa bb bb bb bc", ".c ab ab ab ab ab ab ab"],
        (3, 3, Standard) => &[".aa aaa aaa"],
        (4, 3, Standard) => &[".aa aaa bbb bbb", ".bb abb aab aab"],
        (5, 3, Standard) => &[".aa aaa aab bbb bbb", ".bb abb aab aab aab"],
        (4, 4, Standard) => &[".aaa aaaa bbbb cbbb", ".abc aabb aabb aabb"],
        (4, 4, Large) => &[".aaa aaaa bbbb bbbb", ".abb aabb aabb aabb"],
        (5, 4, Large) => &[".aaa aaaa bbcc bbcc bbcc", ".abb aabb aabb accc cccc"],
        (5, 5, Large) => &[
            ".aabb aaabb ccabb ccddd ccddd",
            ".accc aaccc aaadd bbbdd bbbdd",
        ],
        _ => return None,
    })
}

/// Where a turn or a flip takes each cell.
pub type Relabelling = [u8; MAX_CELLS];

/// One of the eight ways to turn or flip a board.
#[derive(Clone, Copy)]
pub struct Symmetry {
    size: Size,
    /// One bit each for: upside down, back to front, and then rows for columns.
    choice: u8,
}

impl Symmetry {
    /// Those that leave a board of this size at least as tall as it is wide.
    pub fn upright(size: Size) -> impl Iterator<Item = Self> {
        let kept = (0..4).filter(move |_| size.rows() >= size.cols());
        let transposed = (4..8).filter(move |_| size.rows() <= size.cols());
        kept.chain(transposed)
            .map(move |choice| Self { size, choice })
    }

    /// The size afterwards.
    pub fn size(self) -> Size {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        Size::new(rows.max(cols), rows.min(cols)).expect("the sides are the same")
    }

    pub fn apply(self, cell: usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let flip = |bit: u8, at, len: usize| match self.choice & bit {
            0 => at,
            _ => len - 1 - at,
        };
        let (row, col) = (flip(1, cell / cols, rows), flip(2, cell % cols, cols));
        match self.choice & 4 {
            0 => row * cols + col,
            _ => col * rows + row,
        }
    }

    pub fn map(self) -> Relabelling {
        let mut map = Relabelling::default();
        (0..self.size.cells()).for_each(|cell| map[cell] = self.apply(cell) as u8);
        map
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::Metric;
    use crate::solver::tables::order::MAX_TILES;
    use crate::solver::tables::plan::Family;

    #[test]
    fn every_view_splits_the_tiles_as_the_search_expects() {
        let families = Family::all().filter(|it| it.metric == Metric::Steps);
        for plan in families.flat_map(Family::plans) {
            let Family { size, blank, .. } = plan.family;
            let (partitions, name) = (plan.groups(), plan.file_name());
            assert!(matches!(partitions.len(), 1 | 2), "{name}");
            for groups in partitions {
                let covered: u32 = groups.iter().map(|group| group.cells).sum();
                assert_eq!(covered + (1 << blank), (1 << size.cells()) - 1, "{name}");
                let largest = groups.iter().map(|it| it.cells.count_ones() as usize).max();
                assert!(groups.len() <= 4 && largest <= Some(MAX_TILES), "{name}");
            }
        }
    }
}
