use std::collections::BTreeSet;

/// Keys that the rest of a definition or a test is checked against.
const FOUNDATIONS: [&str; 8] = ["ticks", "place", "player", "properties", "pattern", "key", "layers", "values"];

/// The parts of a file that were mended, by path. Whatever else is found wrong in them may only follow from that.
#[derive(Debug, Default)]
pub(crate) struct Mended(BTreeSet<Vec<String>>);

impl Mended {
    /// Widens `path` to its member of a list, or its key of the definition at `root`, or the whole definition.
    pub(super) fn add(&mut self, root: &[String], path: &[String]) {
        let depth = match path.get(root.len()..).unwrap_or_default() {
            [key, ..] if FOUNDATIONS.contains(&&**key) => 0,
            [_, index, ..] if index.parse::<usize>().is_ok() => 2,
            [_, ..] => 1,
            [] => 0,
        };
        self.0.insert([root, &path[path.len().min(root.len())..][..depth]].concat());
    }

    /// Whether `path` lies in a mended part, or holds one.
    pub(crate) fn touches(&self, path: &[String]) -> bool {
        let holds_one = self.0.range(path.to_vec()..).next().is_some_and(|next| next.starts_with(path));
        holds_one || (0..path.len()).any(|depth| self.0.contains(&path[..depth]))
    }
}
