//! Stands in for the machines that a picture's blocks would have.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use glam::IVec3;
use packwright_base::did_you_mean;
use packwright_client::Gauges;
use packwright_content::{DataProperty, Generation, ModelData, StateId};

/// Values of model data, by the name of their property.
pub(super) struct Samples(BTreeMap<String, String>);

impl Samples {
    /// Each of `given` is `NAME=VALUE`, and must suit some model data.
    pub(super) fn new(given: &[String], generation: &Generation) -> Result<Self> {
        let properties =
            || generation.model_rules.data.iter().flat_map(ModelData::gauges).map(|(property, _)| property);
        let sample = |text: &String| {
            let (name, value) = text.split_once('=').with_context(|| format!("expected NAME=VALUE, found {text:?}"))?;
            let Some(first) = properties().find(|it| it.name == name) else {
                let help = did_you_mean(name, properties().map(|it| &*it.name)).map(|it| format!(": {it}"));
                bail!("no model data takes {name:?} from a machine{}", help.unwrap_or_default());
            };
            let suited = properties().find(|it| it.name == name && it.parse(value).is_some());
            suited.with_context(|| format!("for {name:?}, expected {}", first.expected()))?;
            Ok((name.to_owned(), value.to_owned()))
        };
        given.iter().map(sample).collect::<Result<_>>().map(Self)
    }

    pub(super) fn gauges(&self, cells: &[(IVec3, StateId)], generation: &Generation) -> Gauges {
        let number = |it: &DataProperty| self.0.get(&it.name).and_then(|text| it.parse(text)).unwrap_or(it.default);
        let mut gauges = Gauges::default();
        for (cell, data) in cells.iter().filter_map(|(cell, state)| Some((*cell, generation.model_data_of(*state)?))) {
            gauges.set(cell, data.gauges().map(|(property, _)| number(property)).collect());
        }
        gauges
    }
}
