//! What a condition that does not hold asks for.

use std::ops::RangeInclusive;

use packwright_content::*;
use packwright_machines::Machine;

use super::{Wording, any_of, bounds};

const ANY_NUMBER: RangeInclusive<i64> = i64::MIN..=i64::MAX;

/// "to be at least 3". A reversed range that reaches an end of `whole` is put as what is left.
fn to_be_within(range: &RangeInclusive<i64>, whole: RangeInclusive<i64>, reverse: bool) -> String {
    match (reverse, range.start() <= whole.start(), range.end() >= whole.end()) {
        (true, true, false) => to_be(bounds(&(range.end() + 1..=*whole.end()), whole), false),
        (true, false, true) => to_be(bounds(&(*whole.start()..=range.start() - 1), whole), false),
        _ => to_be(bounds(range, whole), reverse),
    }
}

fn to_be(wanted: String, reverse: bool) -> String {
    format!("{}to be {wanted}", if reverse { "not " } else { "" })
}

impl Wording<'_> {
    /// With no `machine`, it is said of a recipe alone.
    pub(super) fn unmet(self, group: &[Condition], machine: Option<&Machine>) -> String {
        let wanted = Vec::from_iter(group.iter().map(|it| self.condition(it, machine))).join(", or ");
        // Alternatives are all about one subject.
        let now = match group.first().map(|it| &it.question) {
            Some(Question::Value { name, .. }) => self.value_of(name, machine),
            _ => None,
        };
        match now {
            Some((ValueType::Int, number)) => format!("needs {wanted} (it is {number})"),
            _ => format!("needs {wanted}"),
        }
    }

    fn condition(self, &Condition { ref question, reverse, .. }: &Condition, machine: Option<&Machine>) -> String {
        let generation = self.catalog.generation();
        let to_be = |wanted| to_be(wanted, reverse);
        match question {
            Question::Signal(range) => format!("the signal {}", to_be_within(range, 0..=15, reverse)),
            Question::Light(range) => format!("the light above it {}", to_be_within(range, 0..=15, reverse)),
            Question::Height(range) => format!("its height {}", to_be_within(range, ANY_NUMBER, reverse)),
            Question::TimeOfDay([first, last]) => format!("the time of day {}", to_be(format!("{first} to {last}"))),
            Question::Weather(all) => format!("the weather {}", to_be(any_of(all.iter().map(|it| it.name().into())))),
            Question::Biome(all) => format!("the biome {}", to_be(any_of(all.iter().map(Id::title)))),
            Question::Mod { id, .. } => {
                format!("the condition {} {}to hold", id.title(), if reverse { "not " } else { "" })
            }
            Question::Value { name, any_of } => self.value(name, any_of, reverse, machine),
            Question::Block { at, states } => {
                let words = ["below", "above", "in front", "behind", "on the right", "on the left"];
                let side = Side::ALL.into_iter().zip(words).find(|(side, _)| *at == side.offset().into());
                let place = side.map_or_else(
                    || format!("at {}", machine.map_or(*at, |it| it.cell_at(*at))),
                    |(_, words)| words.into(),
                );
                let blocks = states.chunk_by(|a, b| generation.block_of(*a) == generation.block_of(*b));
                format!("the block {place} {}", to_be(any_of(blocks.map(|own| self.states(own)))))
            }
        }
    }

    fn value(self, name: &str, ranges: &[RangeInclusive<i64>], reverse: bool, machine: Option<&Machine>) -> String {
        let wanted = match ranges {
            [only] => to_be_within(only, ANY_NUMBER, reverse),
            _ => to_be(any_of(ranges.iter().map(|it| bounds(it, ANY_NUMBER))), reverse),
        };
        match self.value_of(name, machine) {
            None if machine.is_none() => format!("{} {wanted}", title_case(name)),
            None => format!("a machine with {}", title_case(name)),
            Some((ValueType::Int, _)) => format!("{} {wanted}", title_case(name)),
            Some((_, now)) => format!("{} to be {}", title_case(name), if now == 0 { "on" } else { "off" }),
        }
    }

    fn value_of(self, name: &str, machine: Option<&Machine>) -> Option<(ValueType, i64)> {
        let (kind, values) = (&self.catalog.generation().machines[machine?.kind()?], machine?.values());
        kind.find_value(name).map(|number| (kind.values[number].kind, values[number].number()))
    }

    /// Some states of one block: its name, and the values that they all have but its other states do not.
    fn states(self, states: &[StateId]) -> String {
        let generation = self.catalog.generation();
        let Some(key) = generation.block_of(states[0]) else { return self.catalog.state_name(states[0]) };
        let block = &generation.blocks[key];
        let value = |it: &Property| {
            Some(block.value(states[0], it).to_owned())
                .filter(|first| states.iter().all(|state| block.value(*state, it) == first))
        };
        let shared = block
            .properties
            .iter()
            .filter(|it| it.values.len() > 1)
            .filter_map(|it| Some(format!(" ({} = {})", it.name, value(it)?)));
        self.blocks([key]) + &shared.collect::<String>()
    }
}
