use std::collections::VecDeque;

/// In ticks.
pub const SECOND: u64 = 20;
const REQUESTS_A_SECOND: usize = 20;

/// Lets through at most twenty requests in any one second.
#[derive(Debug, Default)]
pub struct Allowance {
    /// The ticks of the last that were let through.
    spent: VecDeque<u64>,
}

impl Allowance {
    pub fn spend(&mut self, now: u64) -> bool {
        self.spent.retain(|then| now < then + SECOND);
        let has_any = self.spent.len() < REQUESTS_A_SECOND;
        self.spent.extend(has_any.then_some(now));
        has_any
    }
}
