//! What a machine's block shows of it.

use packwright_content::{Gauge, Generation, ModelData, Resource, Stack};
use packwright_machines::{Handle, Machines};

use crate::readings::fullness;

/// A number for each of the data's [`gauges`](ModelData::gauges). A structure's part has its core's status.
pub fn read_gauges(data: &ModelData, handle: Handle, machines: &mut Machines, generation: &Generation) -> Vec<i64> {
    let core = machines.look(machines.core_of(handle));
    let (status, is_formed) = (core.status(), core.is_formed());
    let machine = machines.look(handle);
    let kind = machine.kind().map(|kind| &generation.machines[kind]);
    let numbers = data.gauges().map(|(property, gauge)| {
        let read = || match gauge {
            Gauge::Status(any) => Some(any.contains(&status).into()),
            Gauge::Formed(wanted) => Some((is_formed == *wanted).into()),
            Gauge::Value(name) => Some(machine.values().get(kind?.find_value(name)?)?.number()),
            Gauge::Fill(name, fluid) => {
                let (store, only) =
                    (kind?.find_trait(name)?, fluid.map(|it| Resource::of_fluid(it, generation.items.len())));
                let counted = |it: &Stack| if only.is_none_or(|only| only == it.resource) { *it } else { Stack::EMPTY };
                let share = fullness(store, machine.slots()[store.slots.clone()].iter().map(counted), generation);
                let (least, most) = property.bounds.clone().into_inner();
                // Three tenths of ten is 3, whatever the rounding.
                Some(least + (share * (most - least) as f64 * (1.0 - 1e-12)).ceil() as i64)
            }
        };
        read().map_or(property.default, |number| property.clamp(number))
    });
    numbers.collect()
}
