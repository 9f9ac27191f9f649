use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

use packwright_content::*;

use super::{Packer, Unpacker, code, pick, require, world::WEATHERS};
use crate::{error::Fault, stored};

const KINDS: [TraitType; 3] = [TraitType::Items, TraitType::Fluids, TraitType::Energy];
const LISTS: [List; 4] = [List::Inputs, List::Outputs, List::TickInputs, List::TickOutputs];

pub(super) fn pack(recipe: &Recipe, packer: &mut Packer<'_>) -> stored::Recipe {
    let mut entry = |it: &Entry| stored::Entry {
        kind: code(&KINDS, it.kind),
        members: it.ingredient.members().iter().map(|member| packer.resource(*member)).collect(),
        amount: it.amount,
        runs: it.runs,
        slot: it.slot.as_deref().map(Into::into),
        chance: it.chance,
        damage: it.damage,
        components_from: it.components_from,
    };
    let lists = [&recipe.inputs, &recipe.outputs, &recipe.tick_inputs, &recipe.tick_outputs];
    let of_mod = |it: &ModEntry| (it.handler.to_string(), code(&LISTS, it.list), it.amount, it.is_restless);
    stored::Recipe {
        id: recipe.id.to_string(),
        duration: recipe.duration,
        priority: recipe.priority,
        batch: recipe.batch,
        lists: lists.map(|list| list.iter().map(&mut entry).collect()),
        mod_entries: recipe.mod_entries.iter().map(of_mod).collect(),
        conditions: recipe
            .conditions
            .0
            .iter()
            .map(|it| (pack_question(&it.question, packer), it.reverse, it.group))
            .collect(),
    }
}

fn pack_question(question: &Question, packer: &mut Packer<'_>) -> stored::Question {
    let span = |range: &RangeInclusive<i64>| range.clone().into_inner();
    match question {
        Question::Signal(range) => stored::Question::Signal(span(range)),
        Question::Height(range) => stored::Question::Height(span(range)),
        Question::Light(range) => stored::Question::Light(span(range)),
        Question::TimeOfDay(times) => stored::Question::TimeOfDay(*times),
        Question::Weather(all) => stored::Question::Weather(all.iter().map(|it| code(&WEATHERS, *it)).collect()),
        Question::Biome(all) => stored::Question::Biome(all.iter().map(Id::to_string).collect()),
        Question::Block { at, states } => {
            stored::Question::Block { at: (*at).into(), states: states.iter().map(|it| packer.state(*it)).collect() }
        }
        Question::Value { name, any_of } => {
            stored::Question::Value { name: name.to_string(), any_of: any_of.iter().map(span).collect() }
        }
        Question::Mod { id, data, is_restless } => {
            stored::Question::Mod { id: id.to_string(), data: data.clone(), is_restless: *is_restless }
        }
    }
}

/// It is the generation's own, if that has not changed.
pub(super) fn unpack(recipe: stored::Recipe, names: &Unpacker<'_>) -> Result<Arc<Recipe>, Fault> {
    let entry = |it: stored::Entry| {
        let stored::Entry { amount, runs, chance, damage, components_from, .. } = it;
        let ingredient = it.members.into_iter().map(|member| names.resource(member)).collect::<Result<_, _>>()?;
        let (kind, slot) = (pick(&KINDS, it.kind)?, it.slot.map(Into::into));
        Ok(Entry { kind, ingredient, amount, runs, slot, chance, damage, components_from })
    };
    let [inputs, outputs, tick_inputs, tick_outputs] =
        recipe.lists.map(|list| list.into_iter().map(entry).collect::<Result<Box<[Entry]>, Fault>>());
    let of_mod = |(handler, list, amount, is_restless): (String, u8, _, _)| {
        Ok(ModEntry { handler: Id::whole(&handler), list: pick(&LISTS, list)?, amount, is_restless })
    };
    let condition = |(question, reverse, group)| {
        require(group < 64, "a condition")?;
        Ok(Condition { label: None, question: unpack_question(question, names)?, reverse, group })
    };
    let generation = names.catalog.generation();
    let origin = generation.recipes.find(&recipe.id).map(|it| &generation.recipes[it]);
    let recipe = Recipe {
        id: Id::whole(&recipe.id),
        duration: recipe.duration,
        priority: recipe.priority,
        batch: recipe.batch,
        inputs: inputs?,
        outputs: outputs?,
        tick_inputs: tick_inputs?,
        tick_outputs: tick_outputs?,
        mod_entries: recipe.mod_entries.into_iter().map(of_mod).collect::<Result<_, Fault>>()?,
        conditions: Conditions(recipe.conditions.into_iter().map(condition).collect::<Result<_, Fault>>()?),
        shape: origin.and_then(|it| it.shape.clone()),
        cost: Vec::new(),
    };
    let gives_one_each = recipe.outputs.iter().chain(&recipe.tick_outputs).all(|it| it.ingredient.members().len() == 1);
    require(gives_one_each && recipe.batch > 0 && recipe.duration > 0, "a recipe")?;
    Ok(origin.filter(|it| ***it == recipe).cloned().unwrap_or_else(|| Arc::new(recipe)))
}

fn unpack_question(question: stored::Question, names: &Unpacker<'_>) -> Result<Question, Fault> {
    let range = |(least, most)| least..=most;
    Ok(match question {
        stored::Question::Signal(span) => Question::Signal(range(span)),
        stored::Question::Height(span) => Question::Height(range(span)),
        stored::Question::Light(span) => Question::Light(range(span)),
        stored::Question::TimeOfDay(times) => Question::TimeOfDay(times.map(|time| time % DAY)),
        stored::Question::Weather(all) => {
            Question::Weather(all.into_iter().map(|it| pick(&WEATHERS, it)).collect::<Result<_, _>>()?)
        }
        stored::Question::Biome(all) => Question::Biome(all.iter().map(|id| Id::whole(id)).collect()),
        stored::Question::Block { at, states } => {
            let states = states.into_iter().map(|it| names.state(it)).collect::<Result<BTreeSet<_>, _>>()?;
            Question::Block { at: at.into(), states: states.into_iter().collect() }
        }
        stored::Question::Value { name, any_of } => {
            Question::Value { name: name.into(), any_of: any_of.into_iter().map(range).collect() }
        }
        stored::Question::Mod { id, data, is_restless } => Question::Mod { id: Id::whole(&id), data, is_restless },
    })
}
