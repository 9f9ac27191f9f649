//! Checks a mod's answer whole, before any of it happens.

use glam::IVec3;
use packwright_content::*;
use packwright_machines::{Effect, MachineView, is_runnable};
use packwright_mod_api::{self as api, Answer, Event, Role, wire};

const MOST_EFFECTS: usize = 256;
/// Of a mod's state for one machine, and of its table for the world.
const STATE_BYTES: usize = 16 << 10;
const LONGEST_MESSAGE: usize = 256;

/// What an answer may do.
#[derive(Clone, Copy)]
pub(crate) enum Rights {
    /// Only say yes or no.
    Question,
    /// Only set its state, and it must agree.
    Commit,
    Hook(api::Hook),
    /// Of a click on a screen: whatever any hook may.
    Action,
}

impl Rights {
    pub(crate) fn of(role: &Role, event: &Event) -> Self {
        match (role, event) {
            (Role::Hook { hook, .. }, _) => Self::Hook(*hook),
            (_, Event::Condition { .. } | Event::Simulate { .. }) => Self::Question,
            _ => Self::Commit,
        }
    }
}

pub(crate) struct Occasion<'a> {
    pub rights: Rights,
    /// The mod's id.
    pub owner: &'a Id,
    /// The recipe that the event is about.
    pub original: Option<&'a Recipe>,
    pub machine: MachineView<'a>,
    pub catalog: &'a Catalog,
}

fn check_state(state: &api::Value) -> Result<(), String> {
    wire::encode(state, STATE_BYTES).map(drop).map_err(|cause| format!("its state is refused: {cause}"))
}

impl Occasion<'_> {
    /// Whether it agrees, its effects on the machine, and those for the end of the tick.
    pub(crate) fn check(
        &self,
        Answer { agrees, effects }: Answer,
    ) -> Result<(bool, Vec<Effect>, Vec<api::Effect>), String> {
        let sets_only_state = effects.iter().all(|effect| matches!(effect, api::Effect::SetState(_)));
        match self.rights {
            _ if effects.len() > MOST_EFFECTS => Err(format!("it asked for more than {MOST_EFFECTS} effects")),
            Rights::Question if !effects.is_empty() => {
                Err("it asked for an effect, where it may only say yes or no".into())
            }
            Rights::Commit if !agrees => Err("its commit refused what its simulation had allowed".into()),
            Rights::Commit if !sets_only_state => Err("a handler may only set its state".into()),
            Rights::Hook(hook) if !agrees && !hook.may_cancel() => {
                Err(format!("the hook {} cannot be cancelled", hook.name()))
            }
            _ => Ok(()),
        }?;
        let (mut now, mut later) = (Vec::new(), Vec::new());
        for effect in effects {
            match effect {
                api::Effect::Tell(text) if text.len() > LONGEST_MESSAGE => {
                    return Err(format!("a message is at most {LONGEST_MESSAGE} bytes"));
                }
                api::Effect::SetWorld(..) | api::Effect::AddToWorld(..) => {
                    change_world(&mut api::Value::Nothing, effect.clone())?;
                    later.push(effect);
                }
                api::Effect::Tell(_) => later.push(effect),
                api::Effect::SetState(state) => {
                    now.push(check_state(&state).map(|()| Effect::SetState(self.owner.clone(), state))?)
                }
                api::Effect::Replace(recipe) => now.push(Effect::Replace(Box::new(self.recipe(recipe)?))),
                api::Effect::Insert(store, stack) => {
                    now.push(self.stack(&store, &stack).map(|it| Effect::Insert(store, it))?)
                }
                api::Effect::Extract(store, stack) => {
                    now.push(self.stack(&store, &stack).map(|it| Effect::Extract(store, it))?)
                }
                api::Effect::SetValue(name, value) => {
                    now.push(self.setting(&name, value).map(|it| Effect::SetValue(name, it))?)
                }
                api::Effect::SetBlock(offset, name) => {
                    let state = if name == "air" {
                        Ok(StateId::AIR)
                    } else {
                        self.catalog.generation().find_typed_state(&name)
                    };
                    now.push(Effect::SetBlock(
                        self.machine.cell() + IVec3::from(offset.map(i32::from)),
                        state.map_err(|it| it.0)?,
                    ));
                }
            }
        }
        Ok((agrees, now, later))
    }

    fn resource(&self, name: &str) -> Result<Resource, String> {
        self.catalog.find_resource(name).ok_or_else(|| format!("it named {name:.80?}, which no pack defines"))
    }

    fn stack(&self, store: &str, stack: &api::Stack) -> Result<Stack, String> {
        let resource = self.resource(&stack.resource)?;
        let suits = self
            .machine
            .traits()
            .iter()
            .any(|it| &*it.name == store && it.kind == self.catalog.resource_kind(resource));
        suits
            .then(|| Stack::new(resource, stack.amount))
            .ok_or_else(|| format!("the machine has no trait {store:.80?} for {:?}", stack.resource))
    }

    fn setting(&self, name: &str, value: api::Value) -> Result<Setting, String> {
        let (kind, recipes) =
            (&self.catalog.generation().machines[self.machine.kind()], &self.catalog.generation().recipes);
        let setting = match value {
            api::Value::Int(number) => Some(Setting::Number(number)),
            api::Value::Bool(flag) => Some(Setting::Number(flag.into())),
            api::Value::Text(id) => recipes.find(&id).map(|recipe| Setting::Recipe(Some(recipes.id(recipe).clone()))),
            api::Value::Nothing => Some(Setting::Recipe(None)),
            _ => None,
        };
        let admitted =
            kind.find_value(name).zip(setting).and_then(|(number, setting)| kind.values[number].admit(setting));
        admitted.ok_or_else(|| format!("the machine has no value {name:.80?} that could be set to that"))
    }

    fn recipe(&self, new: api::Recipe) -> Result<Recipe, String> {
        let (Rights::Hook(hook), Some(original)) = (self.rights, self.original) else {
            return Err("there is no recipe to replace".into());
        };
        if !hook.may_replace() {
            return Err(format!("the hook {} cannot replace its recipe", hook.name()));
        }
        let entry = |api::Entry { resources, amount, runs, chance, slot, damage, components_from }| {
            let ingredient: Ingredient = resources.iter().map(|name| self.resource(name)).collect::<Result<_, _>>()?;
            let kind =
                ingredient.members().first().map_or(TraitType::Items, |first| self.catalog.resource_kind(*first));
            Ok(Entry { kind, ingredient, amount, runs, slot: slot.map(Into::into), chance, damage, components_from })
        };
        let list = |entries: Vec<api::Entry>| entries.into_iter().map(entry).collect::<Result<Box<[Entry]>, String>>();
        let recipe = Recipe {
            duration: new.duration,
            inputs: list(new.inputs)?,
            outputs: list(new.outputs)?,
            tick_inputs: list(new.tick_inputs)?,
            tick_outputs: list(new.tick_outputs)?,
            ..original.clone()
        };
        let problem =
            "its recipe cannot be run: check its duration, amounts and chances, and that each output is one thing";
        is_runnable(&recipe, self.catalog.generation()).then_some(recipe).ok_or(problem.into())
    }
}

/// Leaves the table as it was if the change would take it past a limit.
pub(crate) fn change_world(world: &mut api::Value, change: api::Effect) -> Result<(), String> {
    let (key, value) = match change {
        api::Effect::AddToWorld(key, more) => (key.clone(), world[&key].int().unwrap_or(0).saturating_add(more).into()),
        api::Effect::SetWorld(key, value) => (key, value),
        _ => return Ok(()),
    };
    let mut table = if let api::Value::Table(table) = world { table.clone() } else { Default::default() };
    table.insert(key, value);
    let changed = table.into();
    check_state(&changed).map(|()| *world = changed)
}
