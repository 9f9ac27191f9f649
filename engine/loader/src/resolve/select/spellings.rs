//! The names of one kind, sorted from either end, so that a glob need look only at those that start or end as it does.

use packwright_base::Id;

/// Forwards and backwards: each name's bytes, and its number.
pub(super) struct Spellings([Vec<(Vec<u8>, usize)>; 2]);

fn from_both_ends(name: &str) -> [Vec<u8>; 2] {
    [name.into(), name.bytes().rev().collect()]
}

impl Spellings {
    pub(super) fn new(ids: &[Id]) -> Self {
        let mut ends = [Vec::new(), Vec::new()];
        for (number, id) in ids.iter().enumerate() {
            ends.iter_mut().zip(from_both_ends(id.name())).for_each(|(all, name)| all.push((name, number)));
        }
        ends.iter_mut().for_each(|all| all.sort_unstable());
        Self(ends)
    }

    /// All that `glob` could match.
    pub(super) fn candidates(&self, glob: &str) -> impl Iterator<Item = usize> {
        let name = glob.split_once(':').map_or(glob, |(_, name)| name);
        let runs = self.0.iter().zip(from_both_ends(name)).map(|(all, glob)| {
            let plain = glob.split(|byte| b"*?".contains(byte)).next().unwrap_or_default();
            let rest = &all[all.partition_point(|(name, _)| &name[..] < plain)..];
            &rest[..rest.partition_point(|(name, _)| name.starts_with(plain))]
        });
        runs.min_by_key(|run| run.len()).into_iter().flatten().map(|(_, number)| *number)
    }
}
