use std::sync::Arc;

use packwright_content::{Id, Key, Recipe, Setting, Side, Status, WaitingFor};
use packwright_inventory::Move;
use packwright_machines::{Aside, Failure, Image, Layout, Light, RunFlags, State};
use rustc_hash::FxHashMap;

use super::{Listing, Packer, Unpacker, code, pick, recipes, require};
use crate::{error::Fault, stored};

const SIDES: [Side; 6] = [Side::Down, Side::Up, Side::North, Side::South, Side::West, Side::East];
const STATUSES: [Status; 4] = [Status::Idle, Status::Working, Status::Waiting, Status::Suspended];
const REASONS: [WaitingFor; 4] = [WaitingFor::Condition, WaitingFor::Fuel, WaitingFor::Input, WaitingFor::Output];
const FAILURES: [Failure; 4] = [Failure::Refused, Failure::Condition, Failure::Changed, Failure::Fuel];
/// Each modified run has a copy of its recipe. One is compared with this many of its id before it is stored again.
const COPIES_COMPARED: usize = 8;

/// `kinds` are the layouts of the generation's machines.
pub(crate) fn pack_region(images: &[Image], kinds: &[Arc<Layout>], packer: &mut Packer<'_>) -> stored::Region {
    let (mut layouts, mut recipes) = (Listing::default(), Recipes::default());
    let machine = |Image { recipe, state, parts }: &_| {
        let (State { run, .. }, aside) = (state, state.aside.as_deref());
        let lost = aside.and_then(|aside| aside.lost.as_ref());
        let layout = state.kind.map(|kind| &kinds[kind.index()]).or(lost).expect("a machine has a kind, or had one");
        let flags = [
            state.dirty,
            state.armed,
            state.is_skipped,
            run.deferred,
            run.emitted,
            run.fresh,
            run.engaged,
            run.announced,
        ];
        stored::Machine {
            layout: layouts.place(Arc::as_ptr(layout), || pack_layout(layout)),
            recipe: recipe.as_ref().map(|it| recipes.place(it, packer)),
            last_fuel: state.last_fuel.as_ref().map(|it| recipes.place(it, packer)),
            cell: state.cell.into(),
            facing: state.facing.map(|side| code(&SIDES, side)),
            slots: state.slots.iter().map(|stack| packer.stack(*stack)).collect(),
            parts: parts.as_ref().map(|cells| cells.iter().map(|cell| cell.to_array()).collect()),
            status: code(&STATUSES, state.status),
            waiting_for: state.waiting_for.map(|reason| code(&REASONS, reason)),
            progress: state.progress,
            duration: state.duration,
            running_time: state.running_time,
            fuel_time: state.fuel_time,
            signal: state.signals[0],
            flags: flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(flag)),
            took: state.took.iter().map(|it| (packer.resource(it.resource), it.amount, it.slot, it.entry)).collect(),
            random: state.random.get_seed().to_le_bytes(),
            aside: aside.map(|aside| Box::new(pack_aside(aside, packer))),
        }
    };
    let machines = images.iter().map(machine).collect();
    stored::Region { layouts: layouts.entries, recipes: recipes.packed, machines }
}

#[derive(Default)]
struct Recipes {
    by_address: FxHashMap<*const Recipe, u32>,
    by_id: FxHashMap<Id, Vec<(Arc<Recipe>, u32)>>,
    packed: Vec<stored::Recipe>,
}

impl Recipes {
    fn place(&mut self, recipe: &Arc<Recipe>, packer: &mut Packer<'_>) -> u32 {
        *self.by_address.entry(Arc::as_ptr(recipe)).or_insert_with(|| {
            let copies = self.by_id.entry(recipe.id.clone()).or_default();
            let known = copies.iter().rev().take(COPIES_COMPARED).find(|(copy, _)| copy == recipe);
            known.map(|(_, place)| *place).unwrap_or_else(|| {
                copies.push((recipe.clone(), self.packed.len() as u32));
                self.packed.push(recipes::pack(recipe, packer));
                self.packed.len() as u32 - 1
            })
        })
    }
}

fn pack_layout(Layout { id, traits, values }: &Layout) -> stored::Layout {
    stored::Layout {
        id: id.to_string(),
        traits: traits.iter().map(|(name, slots)| (name.to_string(), slots.len() as u16)).collect(),
        values: values.iter().map(|name| name.to_string()).collect(),
    }
}

/// What it has read of the blocks around it is read again when it is loaded.
fn pack_aside(aside: &Aside, packer: &mut Packer<'_>) -> stored::Aside {
    let setting = |setting: &Setting| match setting {
        Setting::Number(number) => stored::Setting::Number(*number),
        Setting::Recipe(id) => stored::Setting::Recipe(id.as_ref().map(Id::to_string)),
    };
    stored::Aside {
        overflow: aside.overflow.iter().map(|(name, stack)| (name.to_string(), packer.stack(*stack))).collect(),
        values: aside.values.iter().map(setting).collect(),
        mod_states: aside.mod_states.iter().map(|(id, state)| (id.to_string(), state.clone())).collect(),
        failed_matches: aside.failed_matches.iter().map(|(id, why)| (id.to_string(), code(&FAILURES, *why))).collect(),
    }
}

pub(crate) fn unpack_region(region: stored::Region, names: &Unpacker<'_>) -> Result<Vec<(Image, Arc<Layout>)>, Fault> {
    let layouts: Vec<Arc<Layout>> = region.layouts.into_iter().map(unpack_layout).map(Arc::new).collect();
    let recipes: Vec<_> = region.recipes.into_iter().map(|it| recipes::unpack(it, names)).collect::<Result<_, _>>()?;
    let machine = |machine: stored::Machine| {
        let stored::Machine { progress, duration, running_time, fuel_time, .. } = machine;
        let layout = pick(&layouts, machine.layout)?;
        let own_slots = layout.traits.last().map_or(0, |(_, slots)| slots.end);
        let has_its_slots =
            machine.slots.len() == own_slots || machine.parts.is_some() && machine.slots.len() > own_slots;
        let has_its_values = machine.aside.as_ref().map_or(0, |aside| aside.values.len()) == layout.values.len();
        require(has_its_slots && has_its_values, "a machine")?;
        let [dirty, armed, is_skipped, deferred, emitted, fresh, engaged, announced] =
            std::array::from_fn(|bit| machine.flags >> bit & 1 == 1);
        let taken =
            |(resource, amount, slot, entry)| Ok(Move { amount, resource: names.resource(resource)?, slot, entry });
        let state = State {
            cell: machine.cell.into(),
            facing: machine.facing.map(|side| pick(&SIDES, side)).transpose()?,
            kind: None,
            slots: names.stacks(&machine.slots)?,
            own_slots: own_slots.try_into()?,
            status: pick(&STATUSES, machine.status)?,
            waiting_for: machine.waiting_for.map(|reason| pick(&REASONS, reason)).transpose()?,
            progress,
            duration,
            running_time,
            fuel_time,
            last_fuel: machine.last_fuel.map(|place| pick(&recipes, place)).transpose()?,
            signals: [machine.signal, 0],
            light: Light::default(),
            run: RunFlags { deferred, emitted, fresh, engaged, announced },
            dirty,
            armed,
            is_skipped,
            took: machine.took.into_iter().map(taken).collect::<Result<_, Fault>>()?,
            random: fastrand::Rng::with_seed(u64::from_le_bytes(machine.random)),
            aside: machine.aside.map(|aside| unpack_aside(*aside, names).map(Box::new)).transpose()?,
        };
        let recipe = machine.recipe.map(|place| pick(&recipes, place)).transpose()?;
        let parts = machine.parts.map(|cells| cells.into_iter().map(Into::into).collect());
        Ok((Image { recipe, state, parts }, layout))
    };
    region.machines.into_iter().map(machine).collect()
}

fn unpack_layout(stored::Layout { id, traits, values }: stored::Layout) -> Layout {
    let mut end = 0;
    let place = |(name, count): (String, u16)| {
        end += usize::from(count);
        (name.into(), end - usize::from(count)..end)
    };
    Layout {
        id: Id::whole(&id),
        traits: traits.into_iter().map(place).collect(),
        values: values.into_iter().map(Into::into).collect(),
    }
}

fn unpack_aside(aside: stored::Aside, names: &Unpacker<'_>) -> Result<Aside, Fault> {
    let setting = |setting| match setting {
        stored::Setting::Number(number) => Setting::Number(number),
        stored::Setting::Recipe(id) => Setting::Recipe(id.as_deref().map(Id::whole)),
    };
    let overflow = aside.overflow.into_iter().map(|(name, stack)| Ok((name.into(), names.stack(stack)?)));
    let failed = aside.failed_matches.into_iter().map(|(id, why)| Ok((Id::whole(&id), pick(&FAILURES, why)?)));
    Ok(Aside {
        overflow: overflow.collect::<Result<_, Fault>>()?,
        values: aside.values.into_iter().map(setting).collect(),
        mod_states: aside.mod_states.into_iter().map(|(id, state)| (Id::whole(&id), state)).collect(),
        failed_matches: failed.collect::<Result<_, Fault>>()?,
        ..Aside::default()
    })
}
