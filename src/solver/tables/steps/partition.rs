//! The partitions that were tuned for the sizes up to 16 cells, 4x5 and 5x5.

use crate::puzzle::Size;
use crate::solver::tables::grade::TableKind;
use crate::solver::tables::grid::CellSet;

/// The goal cells of each group. Together they are all but the blank's.
pub type Partition = Vec<CellSet>;

/// The ways to group the tiles of a size. Each is a picture of the goal with the blank first and
/// a letter for each of up to four patterns. A search takes the higher estimate if there are
/// two partitions.
///
/// No board here is wider than it is tall; the others are turned to fit. Where a picture is a
/// mirror image of another, it needs no tables of its own.
pub fn pictures(size: Size, kind: TableKind) -> Option<&'static [&'static str]> {
    use TableKind::{Large, Standard};
    Some(match (size.rows(), size.cols(), kind) {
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

/// The partitions of some pictures, for a goal with its blank in any cell.
pub fn read(pictures: &[&str], size: Size, blank: usize) -> Vec<Partition> {
    let down = vec![size.cols(); blank / size.cols()];
    let across = vec![1; blank % size.cols()];
    let routes = [[&across[..], &down].concat(), [down, across].concat()];
    let read = |(picture, route): (&&str, Vec<usize>)| {
        // Sliding the blank to its goal cell keeps each group close together.
        let mut letters: Vec<u8> = picture.bytes().filter(|&it| it != b' ').collect();
        route.iter().fold(0, |cell, stride| {
            letters.swap(cell, cell + stride);
            cell + stride
        });
        let marked = |wanted| -> CellSet {
            let cells = letters.iter().enumerate();
            cells
                .map(|(cell, &it)| CellSet::from(it == wanted) << cell)
                .sum()
        };
        (b'a'..).map(marked).take_while(|&it| it != 0).collect()
    };
    pictures.iter().zip(routes).map(read).collect()
}
