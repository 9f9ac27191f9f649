//! The engine's things, as a mod is shown them.

use packwright_content::*;
use packwright_machines::{Event, MachineView};
use packwright_mod_api as api;

/// What a placeholder is called, for content that a run from before a reload still names.
const MISSING: &str = "missing";

fn name(resource: Resource, catalog: &Catalog) -> String {
    catalog.generation().resource(resource).map_or(MISSING.into(), |_| catalog.resource_name(resource))
}

fn status(status: Status) -> api::Status {
    [api::Status::Idle, api::Status::Working, api::Status::Waiting, api::Status::Suspended][status as usize]
}

/// Without the `key` of a registration that may see all, it has only what wakes a machine when it changes.
pub(crate) fn machine(machine: MachineView<'_>, owner: &Id, key: Option<&String>, catalog: &Catalog) -> api::Machine {
    let generation = catalog.generation();
    let value = |declared: &RuntimeValue| match (machine.value(&declared.name), declared.kind) {
        (Some(Setting::Recipe(Some(id))), _) => id.as_str().into(),
        (Some(Setting::Number(number)), ValueType::Bool) => (*number != 0).into(),
        (Some(Setting::Number(number)), _) => (*number).into(),
        _ => api::Value::Nothing,
    };
    let lasting = api::Machine {
        id: generation.machines.id(machine.kind()).to_string(),
        cell: machine.cell().to_array(),
        values: generation.machines[machine.kind()].values.iter().map(|it| (it.name.to_string(), value(it))).collect(),
        state: machine.mod_state(owner).cloned().unwrap_or_default(),
        ..api::Machine::default()
    };
    let Some(key) = key else { return lasting };
    let stack = |it: &Stack| api::Stack { resource: name(it.resource, catalog), amount: it.amount };
    let store = |it: &Trait| api::Store {
        name: it.name.to_string(),
        stacks: machine.slots_of(it).iter().filter(|it| !it.is_empty()).map(stack).collect(),
    };
    let seed = key
        .bytes()
        .chain(owner.as_str().bytes())
        .fold(machine.seed() ^ machine.tick(), |seed, byte| hash_cell(glam::IVec3::X * i32::from(byte), seed));
    api::Machine {
        tick: machine.tick(),
        status: status(machine.status()),
        progress: machine.progress(),
        fuel_time: machine.fuel_time(),
        stores: machine.traits().iter().map(store).collect(),
        roll: fraction_of(seed),
        ..lasting
    }
}

pub(crate) fn recipe(recipe: &Recipe, catalog: &Catalog) -> api::Recipe {
    let entry = |it: &Entry| api::Entry {
        resources: it.ingredient.members().iter().map(|member| name(*member, catalog)).collect(),
        amount: it.amount,
        runs: it.runs,
        chance: it.chance,
        slot: it.slot.as_deref().map(Into::into),
        damage: it.damage,
        components_from: it.components_from,
    };
    let lists = [&recipe.inputs, &recipe.outputs, &recipe.tick_inputs, &recipe.tick_outputs];
    let [inputs, outputs, tick_inputs, tick_outputs] = lists.map(|list| list.iter().map(entry).collect());
    api::Recipe { id: recipe.id.to_string(), duration: recipe.duration, inputs, outputs, tick_inputs, tick_outputs }
}

/// Each hook has the same name and fields on both sides.
macro_rules! hooks {
    ($($name:ident $({ $($field:ident),* })?,)*) => {
        pub(crate) fn hook(hook: api::Hook) -> packwright_machines::Hook {
            match hook { $(api::Hook::$name => packwright_machines::Hook::$name),* }
        }

        /// None for what only the engine's own listeners hear.
        pub(crate) fn event(event: Event<'_>, catalog: &Catalog) -> Option<api::Event> {
            match event {
                $(Event::$name $({ $($field),* })? => Some(api::Event::$name $({ $($field: $field.shown(catalog)),* })?),)*
                Event::Handler { .. } => None,
            }
        }
    };
}

hooks! {
    Tick,
    BeforeRecipeModify { recipe },
    AfterRecipeModify { recipe },
    FuelRecipeModify { recipe },
    BeforeRecipeWorking { recipe },
    RecipeStatusChanged { old, new },
    RecipeWorking { recipe, progress },
    RecipeWaiting { recipe, reason },
    AfterRecipeWorking { recipe, interrupted },
    ConsumeInputsAfterWorking { recipe },
    RecipeFinish { recipe },
    FuelBurningFinish { recipe },
}

trait Shown<T> {
    fn shown(self, catalog: &Catalog) -> T;
}

macro_rules! shown {
    ($($from:ty => $to:ty, $convert:expr;)*) => {$(
        impl Shown<$to> for $from {
            fn shown(self, catalog: &Catalog) -> $to {
                let convert: fn($from, &Catalog) -> $to = $convert;
                convert(self, catalog)
            }
        }
    )*};
}

shown! {
    &Recipe => api::Recipe, recipe;
    Status => api::Status, |it, _| status(it);
    WaitingFor => api::WaitingFor, |it, _| {
        [api::WaitingFor::Condition, api::WaitingFor::Fuel, api::WaitingFor::Input, api::WaitingFor::Output][it as usize]
    };
    u32 => u32, |it, _| it;
    bool => bool, |it, _| it;
}
