use packwright_content::{Condition, ConditionType, Conditions};
use packwright_format as format;

use super::at::At;

/// Links the `conditions` of what `at` points to.
pub(super) fn link(at: &At<'_>, written: &[format::Condition]) -> Option<Conditions> {
    at.key("conditions").all(written, condition).map(|all| Conditions(all.into()))
}

fn condition(at: &At<'_>, written: &format::Condition) -> Option<Condition> {
    let format::Condition { subject, is, min, max, reverse } = *written;
    let range = match (subject, is) {
        (ConditionType::Weather, Some(weather)) if min.or(max).is_none() => weather as i32..=weather as i32,
        (ConditionType::Weather, _) => return at.invalid("a weather condition has `is`, and no `min` or `max`"),
        (_, Some(_)) => return at.key("is").invalid("this type of condition has `min` and `max`, not `is`"),
        (_, None) => min.map_or(i32::MIN, format::Int::i32)..=max.map_or(i32::MAX, format::Int::i32),
    };
    if subject == ConditionType::Signal {
        for (key, bound) in [("min", min), ("max", max)] {
            at.key(key)
                .require(bound.is_none_or(|bound| (0..=15).contains(&bound.get())), "a signal is from 0 to 15")?;
        }
    }
    at.key("min").require(!range.is_empty(), "`min` is above `max`, so this never holds")?;
    Some(Condition { subject, range, reverse })
}
