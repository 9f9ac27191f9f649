//! Counting and paying coins. Sums are wide enough that no slots can overflow them.

use packwright_content::{Currency, Resource, Stack};

use crate::extract;

/// The total of all that `worth` gives a worth to.
pub fn worth_of(slots: &[Stack], worth: impl Fn(Resource) -> Option<u32>) -> u128 {
    slots.iter().map(|it| u128::from(it.amount) * u128::from(worth(it.resource).unwrap_or(0))).sum()
}

/// As many of the coin at `largest` among the currency's as `sum` covers, then of the next, and so on. None if there
/// would be too many to count.
pub fn as_coins(mut sum: u128, currency: &Currency, largest: usize) -> Option<Vec<Stack>> {
    let mut stacks = Vec::new();
    for (coin, worth) in currency.coins.iter().skip(largest) {
        stacks.push(Stack::new(Resource::of_item(*coin), (sum / u128::from(*worth)).try_into().ok()?));
        sum %= u128::from(*worth);
    }
    (sum == 0).then_some(stacks)
}

/// Takes coins that are worth at least `sum`, and returns the change that is owed. With too few, it takes nothing.
pub fn pay(slots: &mut [Stack], mut sum: u128, currency: &Currency) -> Option<u128> {
    (worth_of(slots, |it| currency.coin_worth(it)) >= sum).then_some(())?;
    let coins = currency.coins.iter().map(|(coin, worth)| (Resource::of_item(*coin), u128::from(*worth)));
    for (coin, worth) in coins.clone() {
        let wanted = Stack::new(coin, (sum / worth).try_into().unwrap_or(u64::MAX));
        sum -= u128::from(extract(slots, wanted).amount) * worth;
    }
    if sum == 0 {
        return Some(0);
    }
    // Each coin that is left is worth more than is still due, so the smallest of them is broken.
    coins.rev().find(|(coin, _)| !extract(slots, Stack::new(*coin, 1)).is_empty()).map(|(_, worth)| worth - sum)
}
