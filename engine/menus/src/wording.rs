//! "Why is it not running?", in the words that players and authors read.

use std::ops::RangeInclusive;

use packwright_content::*;
use packwright_machines::{Flaw, Handle, Machines, Obstacle};

/// Of a longer list of alternatives, so many are named.
const NAMED: usize = 2;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub catalog: &'a Catalog,
    /// The code of the language that things are named in.
    pub language: &'a str,
}

fn any_of(names: impl IntoIterator<Item = String>) -> String {
    let (mut named, mut others) = (Vec::new(), 0);
    for name in names {
        if named.len() > NAMED {
            others += 1;
        } else if !named.contains(&name) {
            named.push(name);
        }
    }
    match (&named[..], others) {
        ([], _) => "something from an empty tag".into(),
        ([only], _) => only.clone(),
        ([first @ .., last], 0) => format!("{} or {last}", first.join(", ")),
        _ => format!("{} or {} others", named[..NAMED].join(", "), others + 1),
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
        let kind = core.kind().map(|kind| &self.catalog.generation().machines[kind]);
        let mut lines: Vec<String> = answer.obstacles.iter().map(|it| self.obstacle(it, kind)).collect();
        match (lines.first_mut(), answer.recipe) {
            (Some(first), Some(recipe)) => *first = format!("{}: {first}", recipe.id.title()),
            (None, Some(recipe)) if core.status() != Status::Working => {
                lines.push(format!("{}: about to go on", recipe.id.title()))
            }
            _ => {}
        }
        for line in &mut lines {
            line.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        }
        lines
    }

    pub(crate) fn title(self, resource: Resource) -> String {
        self.catalog.resource_title(resource, self.language)
    }

    pub fn stack(self, stack: Stack) -> String {
        quantity(stack.amount, self.catalog.resource_kind(stack.resource), &self.title(stack.resource))
    }

    fn blocks(self, blocks: impl IntoIterator<Item = BlockId>) -> String {
        any_of(blocks.into_iter().map(|block| self.catalog.generation().title(Named::Block(block), self.language)))
    }

    fn obstacle(self, obstacle: &Obstacle, kind: Option<&Machine>) -> String {
        let each_tick = |per_tick: bool| if per_tick { " a tick" } else { "" };
        match obstacle {
            Obstacle::PackAbsent => "its pack is not loaded".into(),
            Obstacle::Suspended => "paused".into(),
            Obstacle::Structure(flaw) => {
                let structure =
                    kind.and_then(|kind| kind.structure).map(|it| &self.catalog.generation().structures[it]);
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
                self.missing(entry, *amount, *per_tick, kind) + each_tick(*per_tick)
            }
            Obstacle::Split => "it must all be in one of the machine's separate stores".into(),
            Obstacle::Stray { store, resource } => format!("{} must be taken out of {store}", self.title(*resource)),
            Obstacle::NoRoom(stack) => format!("no room for {}", self.stack(*stack)),
            Obstacle::Unmet(group) => {
                format!("needs {}", Vec::from_iter(group.iter().map(|it| self.condition(it))).join(", or "))
            }
            Obstacle::Fuel => "needs fuel".into(),
            Obstacle::Refused => "a mod is holding it back".into(),
            Obstacle::NotStarted(Start::Use) => "use the machine to start it".into(),
            Obstacle::NotStarted(_) => "waiting to be started".into(),
        }
    }

    fn missing(self, entry: &Entry, amount: u64, per_tick: bool, kind: Option<&Machine>) -> String {
        let names = any_of(entry.ingredient.members().iter().map(|it| self.title(*it)));
        let mut sources =
            kind.into_iter().flat_map(|kind| &kind.routing.sources).filter(|_| entry.kind == TraitType::Energy);
        // What a run takes on every tick reads better whole.
        let (amount, more) = if per_tick || amount == entry.total() { (entry.total(), "") } else { (amount, " more") };
        let wanted = match sources.find_map(|it| it.as_energy) {
            Some((fluid, per)) => self.stack(Stack::new(fluid, amount.saturating_mul(per))),
            None => quantity(amount, entry.kind, &names),
        };
        let place = entry.slot.as_ref().map(|slot| format!(" in {slot}")).unwrap_or_default();
        format!("needs {wanted}{more}{place}")
    }

    fn condition(self, Condition { question, reverse, .. }: &Condition) -> String {
        let generation = self.catalog.generation();
        let (subject, wanted) = match question {
            Question::Signal(range) => ("the signal".into(), bounds(range, 0..=15)),
            Question::Light(range) => ("the light".into(), bounds(range, 0..=15)),
            Question::Height(range) => ("its height".into(), bounds(range, i64::MIN..=i64::MAX)),
            Question::TimeOfDay([first, last]) => ("the time of day".into(), format!("{first} to {last}")),
            Question::Weather(all) => ("the weather".into(), any_of(all.iter().map(|it| it.name().into()))),
            Question::Biome(all) => ("the biome".into(), any_of(all.iter().map(Id::title))),
            Question::Value { name, any_of: all } => {
                (name.to_string(), any_of(all.iter().map(|it| bounds(it, i64::MIN..=i64::MAX))))
            }
            Question::Block { at, states } => {
                let side = ["below", "above", "in front", "behind", "on the right", "on the left"];
                let side = Side::ALL.into_iter().zip(side).find(|(side, _)| *at == side.offset().into());
                let names = states
                    .chunk_by(|a, b| generation.block_of(*a) == generation.block_of(*b))
                    .map(|own| self.states(own));
                (
                    format!("the block {}", side.map_or(format!("at {at} from it"), |(_, words)| words.into())),
                    any_of(names),
                )
            }
        };
        format!("{subject} {}to be {wanted}", if *reverse { "not " } else { "" })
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

fn quantity(amount: u64, kind: TraitType, name: &str) -> String {
    match kind {
        TraitType::Items => format!("{amount} {name}"),
        TraitType::Fluids => format!("{amount} mB of {name}"),
        TraitType::Energy => format!("{amount} energy"),
    }
}
