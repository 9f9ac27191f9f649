//! The wheel's pages, and the one numbering that runs through all their cells.

use packwright_content::WHEEL_CELLS;

#[derive(Clone, Debug)]
pub struct WheelPages<T> {
    /// Whole pages, end to end.
    cells: Vec<Option<T>>,
    /// For each page after the first, the place of its source among those that were given.
    sources: Vec<usize>,
}

impl<T> WheelPages<T> {
    /// A source takes as many pages as it needs, and none if it is empty.
    pub fn new(first: [Option<T>; WHEEL_CELLS], sources: impl IntoIterator<Item = Vec<T>>) -> Self {
        let mut all = Self { cells: first.into(), sources: Vec::new() };
        for (place, entries) in sources.into_iter().enumerate() {
            all.cells.extend(entries.into_iter().map(Some));
            all.cells.resize_with(all.cells.len().next_multiple_of(WHEEL_CELLS), || None);
            all.sources.resize(all.count() - 1, place);
        }
        all
    }

    /// Of pages. It is at least 1.
    pub fn count(&self) -> usize {
        self.cells.len() / WHEEL_CELLS
    }

    /// By number.
    pub fn cells(&self) -> &[Option<T>] {
        &self.cells
    }

    pub fn get(&self, number: usize) -> Option<&T> {
        self.cells.get(number)?.as_ref()
    }

    /// None for the first page.
    pub fn source_of(&self, page: usize) -> Option<usize> {
        self.sources.get(page.checked_sub(1)?).copied()
    }

    /// The cell that a chosen number stands for now: itself, or if that is empty the first that is not, or if there
    /// is no such cell the last that is not empty. None if all are empty.
    pub fn resolve(&self, chosen: Option<u32>) -> Option<usize> {
        let number = chosen.unwrap_or(0) as usize;
        match self.cells.get(number) {
            Some(Some(_)) => Some(number),
            Some(None) => self.cells.iter().position(Option::is_some),
            None => self.cells.iter().rposition(Option::is_some),
        }
    }

    /// The page that is `steps` on from `page`. Unless they wrap, it stops at either end.
    pub fn turn(&self, page: usize, steps: i32, wraps: bool) -> usize {
        let count = self.count() as i64;
        let wanted = (page as i64).min(count - 1) + i64::from(steps);
        (if wraps { wanted.rem_euclid(count) } else { wanted.clamp(0, count - 1) }) as usize
    }
}
