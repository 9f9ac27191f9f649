use std::ops::RangeInclusive;

use crate::{ConditionType, Weather};

/// What conditions read.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub signal: u8,
    pub weather: Weather,
    pub height: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub subject: ConditionType,
    /// Weather counts by its place in [`Weather`].
    pub range: RangeInclusive<i32>,
    pub reverse: bool,
}

/// Conditions of one subject are alternatives, and each subject needs one that holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions(pub Box<[Condition]>);

impl Conditions {
    #[inline]
    pub fn hold(&self, surroundings: Surroundings) -> bool {
        let (mut asked, mut met) = (0u32, 0u32);
        for condition in &self.0 {
            let value = match condition.subject {
                ConditionType::Signal => surroundings.signal.into(),
                ConditionType::Weather => surroundings.weather as i32,
                ConditionType::Height => surroundings.height,
            };
            asked |= 1 << condition.subject as u32;
            met |= u32::from(condition.range.contains(&value) != condition.reverse) << condition.subject as u32;
        }
        asked == met
    }

    pub fn read(&self, subject: ConditionType) -> bool {
        self.0.iter().any(|condition| condition.subject == subject)
    }
}
