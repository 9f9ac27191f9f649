//! The states that a variant or a part is for.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::is_name;
use serde_json::Value;

use super::property::{Properties, value_toml};
use crate::toml_text::{Table, Toml};

/// Multiplying out nested `AND`s and `OR`s can grow without bound.
const MAX_ALTERNATIVES: usize = 1024;

/// Holds when any of its alternatives does.
#[derive(Clone)]
pub(super) struct Condition(Vec<Vec<Test>>);

#[derive(Clone)]
struct Test {
    property: String,
    /// Holds when any does. Each is a value, and whether the property must differ from it.
    terms: Vec<(String, bool)>,
}

/// A condition in the pack's terms: for each alternative, the values that it allows of each property that it tests.
pub(super) struct Allowed<'a>(pub Vec<BTreeMap<&'a str, Vec<&'a str>>>);

impl Condition {
    pub(super) fn always() -> Self {
        Self(vec![Vec::new()])
    }

    /// Reads a key of `variants`, such as `facing=east,half=top`.
    pub(super) fn of_variant(key: &str) -> Result<Self, String> {
        let tests = key.split(',').filter(|pair| !pair.is_empty()).map(|pair| {
            let (property, value) = pair.split_once('=').ok_or_else(|| format!("{pair:?} is not PROPERTY=VALUE"))?;
            Test::parse(property, value)
        });
        Ok(Self(vec![tests.collect::<Result<_, _>>()?]))
    }

    /// Reads a part's `when`.
    pub(super) fn of_part(json: &Value) -> Result<Self, String> {
        let mut all = Self::always();
        for (key, value) in json.as_object().ok_or("a `when` is not an object")? {
            all = match (key.as_str(), value) {
                ("AND", Value::Array(list)) => list.iter().try_fold(all, |all, json| all.and(&Self::of_part(json)?))?,
                ("OR", Value::Array(list)) => {
                    let any: Vec<_> = list.iter().map(Self::of_part).collect::<Result<_, _>>()?;
                    all.and(&Self(any.into_iter().flat_map(|condition| condition.0).collect()))?
                }
                (_, Value::String(text)) => all.and(&Self(vec![vec![Test::parse(key, text)?]]))?,
                _ => all.and(&Self(vec![vec![Test::parse(key, &value.to_string())?]]))?,
            };
        }
        Ok(all)
    }

    fn and(self, other: &Self) -> Result<Self, String> {
        if self.0.len().saturating_mul(other.0.len()) > MAX_ALTERNATIVES {
            return Err(format!("a `when` has more than {MAX_ALTERNATIVES} alternatives"));
        }
        Ok(Self(
            self.0.iter().flat_map(|ours| other.0.iter().map(move |theirs| [&ours[..], theirs].concat())).collect(),
        ))
    }

    pub(super) fn holds_by_default(&self, properties: &Properties) -> bool {
        let passes = |test: &Test| properties.values(&test.property).next().is_some_and(|value| test.allows(value));
        self.0.iter().any(|tests| tests.iter().all(passes))
    }

    /// Adds the values that it names to `seen`, by property.
    pub(super) fn collect_values<'a>(&'a self, seen: &mut BTreeMap<&'a str, BTreeSet<&'a str>>) {
        for test in self.0.iter().flatten() {
            seen.entry(&test.property).or_default().extend(test.terms.iter().map(|(value, _)| value.as_str()));
        }
    }

    pub(super) fn resolve<'a>(&'a self, properties: &'a Properties) -> Allowed<'a> {
        let alternatives = self.0.iter().map(|tests| {
            let mut allowed = BTreeMap::new();
            for test in tests {
                let values: &mut Vec<_> = allowed
                    .entry(test.property.as_str())
                    .or_insert_with(|| properties.values(&test.property).collect());
                values.retain(|value| test.allows(value));
            }
            allowed
        });
        Allowed(alternatives.filter(|allowed| allowed.values().all(|values| !values.is_empty())).collect())
    }
}

impl Test {
    fn allows(&self, value: &str) -> bool {
        self.terms.iter().any(|(term, differs)| (term == value) != *differs)
    }

    fn parse(property: &str, values: &str) -> Result<Self, String> {
        let word = |text: &str| {
            let folded = text.trim().to_ascii_lowercase();
            if is_name(&folded) { Ok(folded) } else { Err(format!("{text:?} is not a property's name or value")) }
        };
        let terms = values.split('|').map(|term| match term.strip_prefix('!') {
            Some(value) => Ok((word(value)?, true)),
            None => Ok((word(term)?, false)),
        });
        Ok(Self { property: word(property)?, terms: terms.collect::<Result<_, String>>()? })
    }
}

impl Allowed<'_> {
    pub(super) fn never_holds(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn always_holds(&self) -> bool {
        self.0.iter().any(BTreeMap::is_empty)
    }

    /// A table that has this as its `when`.
    pub(super) fn start_table(&self) -> Table {
        if self.always_holds() {
            return Table::default();
        }
        let alternatives = self.0.iter().map(|allowed| {
            let values = |values: &[&str]| Toml::one_or_more(values.iter().map(|value| value_toml(value)));
            allowed.iter().map(|(property, allowed)| (*property, values(allowed))).collect::<Table>()
        });
        Table::default().with("when", Toml::one_or_more(alternatives))
    }
}
