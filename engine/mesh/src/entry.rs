use crate::{ALWAYS, Geometry};

/// What a cell draws: a key, and enough of its geometry that the usual runs need not read the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    key: u32,
    pub first_quad: u32,
    /// For each side, in [`END_BITS`](Self::END_BITS), how far past the first quad its span ends.
    pub side_ends: u32,
}

impl Entry {
    pub(crate) const LONGEST_SHORT_SPAN: u32 = 4;
    /// Enough for six short spans.
    pub(crate) const END_BITS: u32 = 5;
    /// The `side_ends` of a geometry that has a side whose span is not short.
    pub(crate) const NOT_SHORT: u32 = u32::MAX;

    pub(crate) fn of(key: u32, geometry: &Geometry) -> Self {
        let (first_quad, sides) = (geometry.quads().start, &geometry.spans[..ALWAYS]);
        let side_ends = match sides.iter().all(|span| span.len <= Self::LONGEST_SHORT_SPAN) {
            true => sides.iter().rfold(0, |later, span| later << Self::END_BITS | (span.range().end - first_quad)),
            false => Self::NOT_SHORT,
        };
        Self { key, first_quad, side_ends }
    }

    #[inline(always)]
    pub(crate) fn key(self) -> u32 {
        self.key
    }
}
