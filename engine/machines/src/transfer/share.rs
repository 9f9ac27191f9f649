//! Divides an amount fairly.

/// How an amount was divided.
#[derive(Clone, Copy)]
pub(super) struct Division {
    /// Those who offered no more than this got all that they offered. The others got this, or one more.
    level: u64,
    /// The least that each of those others could have offered for the same outcome.
    enough: u64,
    /// Whether some got one more than others.
    pub is_uneven: bool,
}

impl Division {
    /// The least offer that would have given the same outcome, if any greater one would have too.
    pub(super) fn least_alike(self, offer: u64) -> Option<u64> {
        (offer > self.level).then_some(self.enough)
    }
}

/// Cuts `shares`, which start as offers and come to `sum`, down to equal parts of `total`, as far as each can take its
/// part. What does not divide goes one each to those from `cursor` on, and the cursor moves past them if it `rotates`.
pub(super) fn divide(shares: &mut [u64], sum: u128, total: u128, cursor: &mut usize, rotates: bool) -> Division {
    if total >= sum {
        return Division { level: u64::MAX, enough: 0, is_uneven: false };
    }
    // Raising the level can only satisfy more of them, so this ends within as many rounds as there are offers.
    let (mut level, mut odd, mut wanting) = (0, 0, usize::MAX);
    loop {
        let satisfied = shares.iter().filter(|offer| **offer <= level);
        let (count, given) = satisfied.fold((0, 0), |(count, given), offer| (count + 1, given + u128::from(*offer)));
        if std::mem::replace(&mut wanting, shares.len() - count) == wanting {
            break;
        }
        (level, odd) = (((total - given) / wanting as u128) as u64, (total - given) % wanting as u128);
    }
    let division = Division { level, enough: level + u64::from(odd > 0), is_uneven: odd > 0 };
    for nth in (*cursor..shares.len()).chain(0..(*cursor).min(shares.len())) {
        let gets_more = odd > 0 && shares[nth] > level;
        shares[nth] = shares[nth].min(level) + u64::from(gets_more);
        odd -= u128::from(gets_more);
        if gets_more && rotates {
            *cursor = nth + 1;
        }
    }
    division
}
