use std::ops::Range;

/// A set of rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub(super) fn of(rows: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut words = vec![0; rows.div_ceil(64)];
        members.into_iter().for_each(|row| words[row / 64] |= 1 << (row % 64));
        Self(words)
    }

    pub(super) fn has(&self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }

    pub(super) fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members with these ranks.
    pub(super) fn ranked(&self, ranks: Range<usize>) -> Vec<usize> {
        let (mut found, mut passed) = (Vec::with_capacity(ranks.len()), 0);
        for (place, mut word) in self.0.iter().copied().enumerate().filter(|(_, word)| *word != 0) {
            if passed + word.count_ones() as usize <= ranks.start {
                passed += word.count_ones() as usize;
                continue;
            }
            while word != 0 {
                if passed >= ranks.end {
                    return found;
                }
                found.extend((passed >= ranks.start).then_some(place * 64 + word.trailing_zeros() as usize));
                (word, passed) = (word & (word - 1), passed + 1);
            }
        }
        found
    }

    /// `ends` has the last row of each run of rows. Gives those whose run has a member here.
    pub(super) fn runs(&self, ends: &Self) -> Self {
        // Adding ones to the rest of a run carries into its last row if any of them is set, and no further.
        let mut carry = false;
        let word = |(word, ends): (&u64, &u64)| {
            let sum;
            (sum, carry) = (word & !ends).carrying_add(!ends, carry);
            (sum | word) & ends
        };
        Self(self.0.iter().zip(&ends.0).map(word).collect())
    }
}
