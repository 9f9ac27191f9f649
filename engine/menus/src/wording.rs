//! "Why is it not running?", in the words that players and authors read.

mod ability;
mod condition;
mod recipe;

use std::{collections::BTreeSet, ops::RangeInclusive};

use packwright_content::*;
use packwright_machines::{Flaw, Handle, Machine, Machines, Obstacle};

/// Of a longer list of alternatives, so many are named.
const NAMED: usize = 2;
pub(crate) const TICKS_IN_A_SECOND: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub catalog: &'a Catalog,
    /// The code of the language that things are named in.
    pub language: &'a str,
}

fn any_of(names: impl IntoIterator<Item = String>) -> String {
    let mut seen = BTreeSet::new();
    let names: Vec<String> = names.into_iter().filter(|name| seen.insert(name.clone())).collect();
    match &names[..] {
        [] => "something that no pack provides".into(),
        [only] => only.clone(),
        [first @ .., last] if first.len() <= NAMED => format!("{} or {last}", first.join(", ")),
        _ => format!("{} or {} others", names[..NAMED].join(", "), names.len() - NAMED),
    }
}

/// `range`, as far as it is narrower than `whole`.
fn bounds<T: PartialOrd + std::fmt::Display>(range: &RangeInclusive<T>, whole: RangeInclusive<T>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) if most >= whole.end() => format!("at least {least}"),
        (least, most) if least <= whole.start() => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}

impl Wording<'_> {
    /// One line for each thing in the way. The first also names the recipe. None while the machine works.
    pub fn why(self, handle: Handle, machines: &mut Machines) -> Vec<String> {
        let answer = machines.why_not_running(handle);
        let core = machines.look(machines.core_of(handle));
        let mut lines: Vec<String> = answer.obstacles.iter().map(|it| self.obstacle(it, core)).collect();
        match (lines.first_mut(), answer.recipe) {
            (Some(first), Some(recipe)) => *first = format!("{}: {first}", recipe.id.title()),
            (None, Some(recipe)) if core.status() != Status::Working => {
                let verb = if core.run().is_some() { "go on" } else { "start" };
                lines.push(format!("{}: about to {verb}", recipe.id.title()))
            }
            _ => {}
        }
        lines.into_iter().map(capitalised).collect()
    }

    /// The same, with no recipe named.
    pub fn needs(self, handle: Handle, machines: &mut Machines) -> Vec<String> {
        let obstacles = machines.why_not_running(handle).obstacles;
        let core = machines.look(machines.core_of(handle));
        obstacles.iter().map(|it| capitalised(self.obstacle(it, core))).collect()
    }

    /// One of the game's own texts.
    pub fn text(self, written: &str) -> String {
        self.catalog.generation().text(written, self.language).into()
    }

    pub fn title(self, resource: Resource) -> String {
        self.catalog.resource_title(resource, self.language)
    }

    pub fn stack(self, stack: Stack) -> String {
        quantity(stack.amount, "", self.catalog.resource_kind(stack.resource), &self.title(stack.resource))
    }

    fn blocks(self, blocks: impl IntoIterator<Item = BlockId>) -> String {
        any_of(blocks.into_iter().map(|block| self.catalog.generation().title(Named::Block(block), self.language)))
    }

    fn obstacle(self, obstacle: &Obstacle, machine: &Machine) -> String {
        let generation = self.catalog.generation();
        let kind = machine.kind().map(|kind| &generation.machines[kind]);
        match obstacle {
            Obstacle::PackAbsent => "its pack is not loaded".into(),
            Obstacle::Suspended => "paused".into(),
            Obstacle::Structure(flaw) => {
                let structure = kind.and_then(|kind| kind.structure).map(|it| &generation.structures[it]);
                self.flaw(flaw, structure.map_or(&[], |it| &it.keys))
            }
            Obstacle::NoRecipes => "no pack has a recipe for this machine".into(),
            Obstacle::LockedOut(id) => format!("locked to {id}, which is not one of its recipes"),
            Obstacle::Tier { per_tick, energy } => {
                let accepted = kind
                    .and_then(|kind| kind.accepts.as_ref())
                    .map(|it| bounds(&it[usize::from(*per_tick)], 0..=u64::MAX));
                format!(
                    "takes {energy} energy{}, and this machine accepts {}",
                    each_tick(*per_tick),
                    accepted.unwrap_or_default()
                )
            }
            Obstacle::Missing { entry, amount, per_tick } => {
                self.missing(entry, *amount, *per_tick, machine.traits(generation))
            }
            Obstacle::SplitInputs => "its inputs must all be in the same store".into(),
            Obstacle::SplitRoom => "no one store has room for all its outputs".into(),
            Obstacle::Stray { store, resource } => {
                format!("{} must be taken out of {}", self.title(*resource), title_case(store))
            }
            Obstacle::NoRoom(stack) => format!("no room for {}", self.stack(*stack)),
            Obstacle::Mod(entry) => {
                let lack = if entry.list.is_taken() { "needs" } else { "no room for" };
                format!("{lack} {} {}{}", entry.amount, entry.handler.title(), each_tick(entry.is_per_tick()))
            }
            Obstacle::Unmet(group) => self.unmet(group, Some(machine)),
            Obstacle::Fuel => "needs fuel".into(),
            Obstacle::Refused => "a mod is holding it back".into(),
            Obstacle::NotStarted(Start::Use) => "use the machine to start it".into(),
            Obstacle::NotStarted(_) => "waiting to be started".into(),
        }
    }

    fn missing(self, entry: &Entry, amount: u64, per_tick: bool, traits: &[Trait]) -> String {
        // What a run takes on every tick reads better whole.
        let (amount, more) = if per_tick || amount == entry.total() { (entry.total(), "") } else { (amount, " more") };
        let sources = || traits.iter().filter(|it| matches!(it.io, Io::In | Io::Both) && it.answers_to(&entry.slot));
        let is_paid_in_fluid = entry.kind == TraitType::Energy && sources().all(|it| it.kind != TraitType::Energy);
        let wanted = match sources().find_map(|it| it.as_energy).filter(|_| is_paid_in_fluid) {
            Some((fluid, per)) => quantity(amount.saturating_mul(per), more, TraitType::Fluids, &self.title(fluid)),
            None => quantity(amount, more, entry.kind, &self.ingredient(entry.ingredient.members())),
        };
        let place = match &entry.slot {
            Some(_) if sources().any(|it| it.is_hand) => " in your hand".into(),
            // A bowl goes in Bowl without saying.
            slot => {
                let title = slot.as_deref().map(title_case).filter(|title| !wanted.ends_with(title));
                title.map(|title| format!(" in {title}")).unwrap_or_default()
            }
        };
        let has_place = sources().any(|it| it.kind == entry.kind || is_paid_in_fluid && it.as_energy.is_some());
        let lack = if has_place { "" } else { ", and has no place for it" };
        format!("needs {wanted}{}{place}{lack}", each_tick(per_tick))
    }

    /// With their components, if no plain item will do.
    fn ingredient(self, members: &[Resource]) -> String {
        let components = |resource: &Resource| match &self.catalog.generation().resource(*resource)?.identity {
            Identity::Item { components, .. } => components.as_deref(),
            _ => None,
        };
        let is_particular = members.iter().all(|it| components(it).is_some());
        any_of(members.iter().map(|it| match components(it).filter(|_| is_particular) {
            Some(text) => format!("{} with {text}", self.title(*it)),
            None => self.title(*it),
        }))
    }

    fn flaw(self, flaw: &Flaw, keys: &[StructureKey]) -> String {
        match flaw {
            Flaw::Wrong { cell, key, count } => {
                let wanted = key.map_or("air".into(), |key| self.blocks(keys[usize::from(key)].blocks.iter().copied()));
                let others = if *count > 1 { format!(" ({count} blocks are wrong)") } else { String::new() };
                format!("needs {wanted} at {cell}{others}")
            }
            Flaw::Mixed { cell, first } => format!("needs {} at {cell}, to match the others", self.blocks([*first])),
            Flaw::Limit { key, limit, count } => {
                let (blocks, wanted) = &keys[usize::from(*key)].limits[*limit];
                format!(
                    "needs {} of {}, and has {count}",
                    bounds(wanted, 0..=u64::MAX),
                    self.blocks(blocks.iter().copied())
                )
            }
            Flaw::Taken(cell) => format!("the block at {cell} belongs to another structure"),
            Flaw::TooManySlots => "its parts have too many slots".into(),
        }
    }
}

fn capitalised(mut line: String) -> String {
    line.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    line
}

fn quantity(amount: u64, more: &str, kind: TraitType, name: &str) -> String {
    match kind {
        TraitType::Items => format!("{amount}{more} {name}"),
        TraitType::Fluids => format!("{amount} mB{more} of {name}"),
        TraitType::Energy => format!("{amount}{more} energy"),
    }
}

fn each_tick(per_tick: bool) -> &'static str {
    if per_tick { " a tick" } else { "" }
}
