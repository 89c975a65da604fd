//! The board inside a border of stars.

use crate::puzzle::{Board, Pos};

impl Board {
    /// The picture that `show` prints. Every line ends in LF.
    ///
    /// ```
    /// let board: slide::Board = "1 2/0 3".parse()?;
    /// assert_eq!(board.picture().lines().nth(3), Some("*   * 3 *"));
    /// # Ok::<(), slide::ParseBoardError>(())
    /// ```
    pub fn picture(&self) -> String {
        self.picture_with(|_, cell| cell)
    }

    /// The same picture, with each cell's padded text passed through `paint`.
    pub fn picture_with(&self, mut paint: impl FnMut(Pos, String) -> String) -> String {
        let size = self.size();
        let width = (size.cells() - 1).to_string().len() + 2;
        let rule = "*".repeat((width + 1) * size.cols() + 1);
        let mut picture = format!("{rule}\n");
        for pos in size.positions() {
            let label = match self[pos] {
                0 => String::new(),
                tile => tile.to_string(),
            };
            // `format!` would put an odd space on the right, so the left is padded first.
            let left = (width + label.len()).div_ceil(2);
            picture.push('*');
            picture += &paint(pos, format!("{:width$}", format!("{label:>left$}")));
            if pos.col == size.cols() {
                picture += &format!("*\n{rule}\n");
            }
        }
        picture
    }
}
