//! How a heuristic that keeps one board follows the search from node to node.

/// A board, and the cells that its blank has stopped in since the start.
pub trait Trail {
    fn stops(&mut self) -> &mut Vec<usize>;

    /// Takes the blank from its cell to `end`.
    fn push(&mut self, blank: usize, end: usize);

    /// Slides the board to a node whose parent is on the trail.
    #[inline]
    fn visit(&mut self, depth: usize, blank: usize) {
        while let [.., before, last] = self.stops()[depth.saturating_sub(1)..] {
            self.push(last, before);
            self.stops().pop();
        }
        if depth > 0 {
            let parent = self.stops()[depth - 1];
            self.push(parent, blank);
            self.stops().push(blank);
        }
    }
}
