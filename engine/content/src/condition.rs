use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use glam::IVec3;

use crate::{Id, ModValue, StateId, Weather};

/// The ticks of a day. It starts at sunrise.
pub const DAY: u32 = 24_000;

/// What is the same all over a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sky {
    pub weather: Weather,
    pub time_of_day: u32,
}

impl Sky {
    /// How much less than full the sky's light is. It falls by a level every hundred ticks of dusk, and rises at dawn.
    pub fn dimming(self) -> u8 {
        let night = (self.time_of_day.saturating_sub(DAY / 2).min(DAY - 1 - self.time_of_day) / 100).min(11);
        night as u8 + [0, 3, 5][self.weather as usize]
    }

    /// The times of day at which [`dimming`](Self::dimming) changes.
    pub fn twilight() -> impl Iterator<Item = u32> {
        (1..=11).flat_map(|step| [DAY / 2 + step * 100, DAY - step * 100])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub question: Question,
    pub reverse: bool,
    /// Conditions of one type and subject have the same number.
    pub group: u8,
    pub label: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Signal(RangeInclusive<i64>),
    Height(RangeInclusive<i64>),
    Light(RangeInclusive<i64>),
    /// The first and the last tick, which may be on the next day.
    TimeOfDay([u32; 2]),
    Weather(Vec<Weather>),
    Biome(Vec<Id>),
    /// The states are sorted.
    Block {
        at: IVec3,
        states: Arc<[StateId]>,
    },
    Value {
        name: Arc<str>,
        any_of: Vec<RangeInclusive<i64>>,
    },
    Mod {
        id: Id,
        data: ModValue,
        /// Whether its answer can change on any tick.
        is_restless: bool,
    },
}

/// Conditions of one group are alternatives, and each group needs one that holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions(pub Box<[Condition]>);

impl Conditions {
    /// The groups that have none that holds, as bits.
    #[inline]
    pub fn unmet(&self, answer: impl Fn(&Question) -> bool) -> u64 {
        let (mut asked, mut met) = (0, 0);
        for condition in &self.0 {
            asked |= 1 << condition.group;
            met |= u64::from(answer(&condition.question) != condition.reverse) << condition.group;
        }
        asked & !met
    }
}

/// What some conditions read of the world.
#[derive(Clone, Debug, Default)]
pub struct Senses {
    pub signal: bool,
    pub weather: bool,
    pub light: bool,
    pub biome: bool,
    /// Whether a mod's answer can change on any tick.
    pub is_restless: bool,
    /// The offsets of blocks, without repeats.
    pub blocks: Vec<IVec3>,
    /// The times of day at which an answer can change, sorted.
    pub times: Vec<u32>,
    /// For each label, the conditions that have it in the first list where any does.
    pub labelled: BTreeMap<Arc<str>, Conditions>,
}

impl Senses {
    pub fn add<'a>(&mut self, conditions: impl IntoIterator<Item = &'a Conditions>) {
        for (all, condition) in conditions.into_iter().flat_map(|all| all.0.iter().map(move |it| (all, it))) {
            if let Some(label) = &condition.label {
                let alike = all.0.iter().filter(|it| it.label == condition.label);
                self.labelled.entry(label.clone()).or_insert_with(|| Conditions(alike.cloned().collect()));
            }
            match &condition.question {
                Question::Signal(_) => self.signal = true,
                Question::Weather(_) => self.weather = true,
                Question::Light(_) => (self.light, self.weather) = (true, true),
                Question::Biome(_) => self.biome = true,
                Question::TimeOfDay([first, last]) => self.times.extend([*first, (last + 1) % DAY]),
                Question::Block { at, .. } => self.blocks.push(*at),
                Question::Mod { is_restless, .. } => self.is_restless |= is_restless,
                Question::Height(_) | Question::Value { .. } => {}
            }
        }
        self.times.extend(Sky::twilight().filter(|_| self.light));
        self.times.sort_unstable();
        self.times.dedup();
        self.blocks.sort_unstable_by_key(IVec3::to_array);
        self.blocks.dedup();
    }

    /// How many ticks after the one at `time_of_day` give the same answers as it does.
    #[inline]
    pub fn steady_ticks(&self, time_of_day: u32) -> u64 {
        if self.is_restless {
            return 0;
        }
        let Some(first) = self.times.first() else { return u64::MAX };
        let next = self.times.get(self.times.partition_point(|time| *time <= time_of_day));
        (next.map_or(first + DAY, |next| *next) - time_of_day - 1).into()
    }
}
