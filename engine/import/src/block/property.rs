//! Works out a block's properties from the values that its block state file mentions.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use packwright_format::{PropertySource, Side};
use packwright_loader::limits;

use super::condition::{Allowed, Condition};
use crate::{
    map::{BlockRule, Map},
    toml_text::{Table, Toml},
};

/// Each property's values, its default first.
#[derive(Default)]
pub(super) struct Properties(BTreeMap<String, Vec<String>>);

impl Properties {
    pub(super) fn infer<'a>(conditions: impl Iterator<Item = &'a Condition>, block: &Id, map: &Map) -> Self {
        let mut seen = BTreeMap::new();
        for condition in conditions {
            condition.collect_values(&mut seen);
        }
        let properties = seen.into_iter().map(|(name, values)| (name.to_owned(), order(name, values, block, map)));
        Self(properties.collect())
    }

    /// The loader's limit that it passes, if any.
    pub(super) fn excess(&self) -> Option<String> {
        if let Some((name, _)) = self.0.iter().find(|(_, values)| values.len() > limits::PROPERTY_VALUES) {
            return Some(format!("its property `{name}` has more than {} values", limits::PROPERTY_VALUES));
        }
        (self.state_count() as u64 > limits::BLOCK_STATES)
            .then(|| format!("it has more than {} states", limits::BLOCK_STATES))
    }

    pub(super) fn state_count(&self) -> usize {
        self.0.values().fold(1, |count, values| count.saturating_mul(values.len()))
    }

    pub(super) fn values(&self, property: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.0.get(property).into_iter().flatten().map(String::as_str)
    }

    /// Whether, in every state, one of `conditions` holds.
    pub(super) fn are_covered_by<'a>(&self, conditions: impl Iterator<Item = &'a Allowed<'a>>) -> bool {
        let mut covered = vec![false; self.state_count()];
        for allowed in conditions.flat_map(|condition| &condition.0) {
            let mut states = vec![0];
            for (name, values) in &self.0 {
                let only = allowed.get(name.as_str());
                let picks = (0..values.len()).filter(|&nth| only.is_none_or(|only| only.contains(&&*values[nth])));
                states = picks.flat_map(|nth| states.iter().map(move |state| state * values.len() + nth)).collect();
            }
            for state in states {
                covered[state] = true;
            }
        }
        covered.into_iter().all(|is_covered| is_covered)
    }

    pub(super) fn table(&self, facts: &BlockRule) -> Table {
        let properties = self.0.iter().map(|(name, values)| {
            let mut table = Table::default().with("values", Toml::list(values.iter().map(|value| value_toml(value))));
            if let Some(source) = facts.from.get(name).and_then(|&source| source_name(source, name, values)) {
                table.set("from", source);
            }
            (name, table)
        });
        properties.collect()
    }
}

fn order(name: &str, mut seen: BTreeSet<&str>, block: &Id, map: &Map) -> Vec<String> {
    let booleans = ["false", "true"];
    if seen.iter().all(|value| booleans.contains(value)) {
        seen.extend(booleans);
    }
    let mut values: Vec<_> = map.first_values(block, name).iter().map(|value| value.0.clone()).collect();
    let mut listed = BTreeSet::new();
    values.retain(|value| listed.insert(value.clone()));
    if values.is_empty() {
        let mut defaults = map.default_values.get(name).into_iter().flatten();
        values.extend(defaults.find(|value| seen.contains(&*value.0)).map(|value| value.0.clone()));
    }
    let mut rest: Vec<_> = seen.into_iter().filter(|value| !values.iter().any(|first| first == value)).collect();
    rest.sort_by_key(|value| value.parse::<u64>().ok());
    values.extend(rest.into_iter().map(String::from));
    values
}

/// None if the source could never set one of these values, which the map's broad rules cannot know.
fn source_name(source: PropertySource, name: &str, values: &[String]) -> Option<String> {
    let has_any = |wanted: &[&str]| values.iter().any(|value| wanted.contains(&value.as_str()));
    let can_set = match source {
        PropertySource::Look | PropertySource::TowardPlayer | PropertySource::Face => {
            has_any(&Side::ALL.map(Side::name))
        }
        PropertySource::Axis => has_any(&["x", "y", "z"]),
        PropertySource::Half => has_any(&["top", "bottom"]),
        _ => values.len() > 1 && (source != PropertySource::Neighbour || Side::named(name).is_some()),
    };
    serde_json::json!(source).as_str().filter(|_| can_set).map(String::from)
}

pub(super) fn value_toml(value: &str) -> Toml {
    match (value.parse::<bool>(), value.parse::<i64>()) {
        (Ok(boolean), _) => boolean.into(),
        (_, Ok(number)) if number.to_string() == value => number.into(),
        _ => value.into(),
    }
}
