//! What a test expects.

use std::collections::BTreeMap;

use packwright_base::Place;
use packwright_content::*;
use packwright_format::{self as format, Contents, Total};

use super::{TestLinker, act::settings, resource, store};
use crate::{definition::Kind, link::at::At};

impl TestLinker<'_> {
    pub(super) fn expectation(&self, at: &At<'_>, written: &format::Expect) -> Option<Expectation> {
        let tick = self.tick(at, written.tick);
        let recipe = written.recipe.as_ref().and_then(|name| at.key("recipe").find(Kind::Recipe, name));
        let group = self.group_named(at, &written.on)?;
        let fields = [
            ("status", written.status.map(Check::Status)),
            ("waiting_for", written.waiting_for.map(Check::WaitingFor)),
            ("recipe", recipe.map(Check::Recipe)),
            ("progress", written.progress.map(|ticks| Check::Progress(ticks.u32()))),
            ("duration", written.duration.map(|ticks| Check::Duration(ticks.u32()))),
            ("fuel_time", written.fuel_time.map(|ticks| Check::FuelTime(ticks.u32()))),
            ("running_time", written.running_time.map(|ticks| Check::RunningTime(ticks.u64()))),
            ("formed", written.formed.map(Check::Formed)),
        ];
        let whys = written.why.iter().flat_map(|all| all.iter()).map(|text| ("why", Some(Check::Why(text.clone()))));
        let place = |at: &At<'_>| at.place(&self.source);
        let mut checks: Vec<(Check, Place)> =
            fields.into_iter().chain(whys).filter_map(|(key, check)| Some((check?, place(&at.key(key))))).collect();

        if !(checks.is_empty() && written.contents.is_empty() && written.values.is_empty()) {
            let (machine, at_values, at_contents) = (self.machine_of(at, group)?, at.key("values"), at.key("contents"));
            let values = settings(&at_values, machine, &written.values).unwrap_or_default().into_iter();
            checks.extend(values.map(|(n, it)| (Check::Value(n, it), place(&at_values.key(&machine.values[n].name)))));
            checks.extend(written.contents.iter().filter_map(|(name, written)| {
                let at = at_contents.key(name);
                let (store, kind) = store(&at, machine, name)?.unzip();
                Some((Check::Contents { store, totals: contents(&at, kind, written)? }, place(&at)))
            }));
        }
        let gave = |all| (Check::Gave(totals(&at.key("gave"), Some(TraitType::Items), all)), place(&at.key("gave")));
        checks.extend(written.gave.as_ref().map(gave));
        Some(Expectation { tick: tick?, group, checks })
    }
}

/// One stack for each resource, in order. The overflow, which has no `kind`, holds anything.
pub(in crate::link) fn contents(at: &At<'_>, kind: Option<TraitType>, written: &Contents) -> Option<Vec<Stack>> {
    match (kind, written) {
        (None | Some(TraitType::Energy), Contents::Energy(energy)) => {
            Some([Stack::new(Resource::ENERGY, energy.u64())].into_iter().filter(|it| !it.is_empty()).collect())
        }
        (Some(TraitType::Energy), _) => at.invalid("that trait holds energy, so this is a number"),
        (_, Contents::Energy(_)) => at.invalid("expected a table of amounts, such as { coal = 3 } or {}"),
        (_, Contents::Totals(all)) => Some(totals(at, kind, all)),
    }
}

fn totals(at: &At<'_>, kind: Option<TraitType>, written: &BTreeMap<String, Total>) -> Vec<Stack> {
    let stack = |(name, total): (&String, &Total)| {
        let at = at.key(name);
        let is_fluid = kind.map_or_else(|| at.look_up(Kind::Fluid, name).is_ok(), |kind| kind == TraitType::Fluids);
        Some(Stack::new(resource(&at.unnoted(), if is_fluid { Kind::Fluid } else { Kind::Item }, name)?, total.u64()))
    };
    let mut totals: Vec<Stack> = written.iter().filter_map(stack).filter(|stack| !stack.is_empty()).collect();
    totals.sort_by_key(|stack| stack.resource);
    totals
}
