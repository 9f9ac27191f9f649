//! Who wakes when, for the machines of one shard.

/// An alarm further off than this is filed for the last tick in reach, and then filed again.
pub(crate) const REACH: u64 = 255;
const BUCKETS: usize = REACH as usize + 1;

/// A wheel with a list for each of the coming ticks. An entry counts only while it agrees with its sleeper.
pub(crate) struct Alarms {
    /// A bit for each list that has entries, so that a quiet tick reads no more than this.
    occupied: [u64; BUCKETS / 64],
    lists: Box<[Vec<u16>; BUCKETS]>,
    /// Emptied lists, whose memory is used again.
    spare: Vec<Vec<u16>>,
}

impl Default for Alarms {
    fn default() -> Self {
        Self { occupied: Default::default(), lists: Box::new([const { Vec::new() }; BUCKETS]), spare: Vec::new() }
    }
}

fn bucket(tick: u64) -> usize {
    tick as usize % BUCKETS
}

impl Alarms {
    #[inline]
    pub(crate) fn file(&mut self, tick: u64, place: u16) {
        let (bucket, list) = (bucket(tick), &mut self.lists[bucket(tick)]);
        if list.capacity() == 0 {
            *list = self.spare.pop().unwrap_or_default();
        }
        list.push(place);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    /// About how many machines are due.
    #[inline]
    pub(crate) fn due(&self, tick: u64) -> usize {
        let bucket = bucket(tick);
        if self.occupied[bucket / 64] >> (bucket % 64) & 1 == 1 { self.lists[bucket].len() } else { 0 }
    }

    pub(crate) fn take(&mut self, tick: u64) -> Vec<u16> {
        self.occupied[bucket(tick) / 64] &= !(1 << (bucket(tick) % 64));
        std::mem::take(&mut self.lists[bucket(tick)])
    }

    pub(crate) fn recycle(&mut self, mut list: Vec<u16>) {
        list.clear();
        self.spare.push(list);
    }
}
