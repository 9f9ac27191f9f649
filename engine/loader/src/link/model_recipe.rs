use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format as format;

use super::{
    Art, Linker,
    at::{At, Scope, every},
    block::Blocks,
    machine::optional,
    model_data::{self, CONTEXT},
    model_edit,
};
use crate::{definition::Kind, fault::quoted, limits};

struct Linked {
    recipe: ModelRecipe,
    blocks: BTreeSet<BlockId>,
    items: Vec<ItemId>,
}

pub(super) fn link(
    linker: &Linker<'_>,
    art: &Art,
    blocks: &Blocks,
    machines: &[Option<Machine>],
) -> Option<ModelRules> {
    let (data, edits) = (model_data::link(linker, blocks), model_edit::link(linker, art));
    let linked = linker.link_each(Kind::ModelRecipe, |at, written| recipe(at, written, art, &data, blocks));
    let (mut rules, mut cases_left) = (ModelRules::default(), limits::RECIPE_CASES);
    let mut is_whole = linked.iter().all(Option::is_some);
    for (number, linked) in linked.into_iter().enumerate().filter_map(|(number, it)| Some((number, it?))) {
        let (scope, Linked { mut recipe, blocks: drawn, items }) =
            (Scope::numbered(linker, Kind::ModelRecipe, number), linked);
        let (at, schema) = (scope.root(), recipe.data.and_then(|number| data[number].as_ref()));
        is_whole &= find_part_sets(&at.key("multipart"), &mut recipe, schema, &mut cases_left).is_some();
        let taken = |key: &str, kind: Kind, index: usize, first: usize| {
            let (id, other) = (&linker.names(kind).ids()[index], &linker.names(Kind::ModelRecipe).ids()[first]);
            let message = format!("both \"{other}\" and \"{}\" draw the {} \"{id}\"", at.id(), kind.noun());
            at.report::<()>(at.key(key).fault(Code::Conflict, message));
        };
        for block in drawn {
            check_gauges(&at.key("data"), schema, block, blocks, machines);
            let first = rules.blocks.entry(block).or_insert(Dressed { recipe: number, first: 0 }).recipe;
            (first != number).then(|| taken("blocks", Kind::Block, block.index(), first));
        }
        for item in items {
            let first = *rules.items.entry(item).or_insert(number);
            (first != number).then(|| taken("items", Kind::Item, item.index(), first));
        }
        rules.recipes.push(recipe);
    }
    is_whole.then_some(())?;
    number_outfits(linker, &mut rules, blocks)?;
    Some(ModelRules { data: every(data)?, edits: edits?, ..rules })
}

fn recipe(
    at: &At<'_>,
    written: &format::ModelRecipe,
    art: &Art,
    all_data: &[Option<ModelData>],
    blocks: &Blocks,
) -> Option<Linked> {
    let drawn = at.key("blocks").all(&written.blocks, |at, name| blocks.named(at, name));
    let items = at.key("items").all(&written.items, |at, name| at.find(Kind::Item, name));
    let data = optional(&written.data, |name| at.key("data").resolve(Kind::ModelData, name));
    // None if the data has a mistake.
    let schema =
        data.and_then(|number| optional(&number, |number| all_data[*number].as_ref())).filter(|_| at.is_sound());
    let link = |key: &str, all: &[format::RecipeModel], limit| {
        at.key(key).within_limit(all.len() as u64, limit, "models")?;
        at.key(key).all(all, |at, it| {
            let test = schema.and_then(|schema| test(&at.key("when"), it.when.as_ref(), schema));
            let pose = art.pose(at, &it.model, [it.x, it.y, it.z], it.uvlock)?;
            Some((test?, pose))
        })
    };
    let variants = link("variants", &written.variants, limits::RECIPE_VARIANTS);
    let parts = link("multipart", &written.multipart, u64::BITS.into());
    schema?;
    at.require(written.blocks.len() + written.items.len() > 0, "a model recipe needs `blocks` or `items`")?;
    let recipe = ModelRecipe { data: data?, variants: variants?, parts: parts?, part_sets: vec![0] };
    Some(Linked { recipe, blocks: drawn?.into_iter().flatten().collect(), items: items? })
}

fn test(at: &At<'_>, when: Option<&format::When>, data: Option<&ModelData>) -> Option<DataTest> {
    let slot = data.map_or(0, ModelData::slot_count);
    let context = DataProperty {
        name: CONTEXT.into(),
        kind: DataType::Enum,
        slots: slot..slot + 1,
        bounds: 0..=DisplayContext::NAMES.len() as i64 - 1,
        names: DisplayContext::NAMES.map(String::from).into(),
        default: 0,
        source: None,
    };
    let properties: Vec<&DataProperty> = data.iter().flat_map(|it| &it.properties).chain([&context]).collect();
    let alternatives = at.all(when.map_or(&[][..], |when| when), |at, table| {
        every(table.iter().map(|(key, values)| {
            let (property, slot) = find_slot(&at.key(key), key, &properties)?;
            Some((slot, at.key(key).all(values, |at, value| range(at, &value.0, property))?))
        }))
    });
    alternatives.map(DataTest)
}

/// A property's name, or a list's with an index: `arms[2]`.
fn find_slot<'a>(at: &At<'_>, key: &str, properties: &[&'a DataProperty]) -> Option<(&'a DataProperty, usize)> {
    let indexed = key.strip_suffix(']').and_then(|it| it.split_once('['));
    let name = indexed.map_or(key, |(name, _)| name);
    let Some(&property) = properties.iter().find(|it| it.name == name) else {
        let fault = at.key_fault(Code::UnknownKey, format!("this recipe's data has no property {}", quoted(name)));
        return at.report(fault.help(did_you_mean(name, properties.iter().map(|it| &*it.name))));
    };
    let (slot, expected) = match (property.kind, indexed) {
        (DataType::List, _) => {
            let slot = indexed.and_then(|(_, index)| property.slots.clone().nth(index.parse().ok()?));
            (slot, format!("expected \"{name}[0]\" to \"{name}[{}]\"", property.slots.len() - 1))
        }
        _ => (indexed.is_none().then_some(property.slots.start), "only a list has an index".into()),
    };
    Some((property, slot.or_else(|| at.report(at.key_fault(Code::InvalidValue, expected)))?))
}

/// One value, or for numbers `LEAST..MOST` with both included and either left out.
fn range(at: &At<'_>, text: &str, property: &DataProperty) -> Option<RangeInclusive<i64>> {
    let is_numeric = matches!(property.kind, DataType::Int | DataType::List);
    let end = |text: &str, open: &i64| if text.is_empty() { Some(*open) } else { property.parse(text) };
    let ends = match text.split_once("..").filter(|_| is_numeric) {
        Some((least, most)) => end(least, property.bounds.start()).zip(end(most, property.bounds.end())),
        None => property.parse(text).map(|number| (number, number)),
    };
    ends.map(|(least, most)| least..=most).filter(|range| !range.is_empty()).or_else(|| {
        let ranges = if is_numeric { ", or a range of them such as \"1..3\"" } else { "" };
        at.invalid(format!("expected {}{ranges}", property.expected()))
    })
}

/// Tries every case that the parts' tests can tell apart, so that all that can be drawn is baked beforehand.
fn find_part_sets(at: &At<'_>, recipe: &mut ModelRecipe, data: Option<&ModelData>, cases_left: &mut u64) -> Option<()> {
    let bounds_of = |slot: usize| {
        let property = data.and_then(|data| data.properties.iter().find(|it| it.slots.contains(&slot)));
        property.map_or(ModelRecipe::NO_CONTEXT..=DisplayContext::NAMES.len() as i64 - 1, |it| it.bounds.clone())
    };
    let (mut samples, mut cost) = (BTreeMap::<usize, BTreeSet<i64>>::new(), 0);
    for (slot, ranges) in recipe.parts.iter().flat_map(|(test, _)| &test.0).flatten() {
        let (bounds, edges) = (bounds_of(*slot), ranges.iter().flat_map(|it| [*it.start(), it.end() + 1]));
        samples.entry(*slot).or_default().extend(edges.chain([*bounds.start()]).filter(|it| bounds.contains(it)));
        cost += ranges.len() as u64;
    }
    let samples: Vec<(usize, Vec<i64>)> = samples.into_iter().map(|(slot, all)| (slot, Vec::from_iter(all))).collect();
    let cases = samples.iter().fold(1u64, |count, (_, all)| count.saturating_mul(all.len() as u64));
    at.within_limit(cases.saturating_mul(cost), *cases_left, "comparisons to find the parts that show together")?;
    *cases_left -= cases * cost;
    let (mut slots, mut sets) = (vec![0; data.map_or(0, ModelData::slot_count) + 1], BTreeSet::from([0]));
    for mut case in 0..cases as usize {
        for (slot, all) in &samples {
            (slots[*slot], case) = (all[case % all.len()], case / all.len());
        }
        sets.insert(recipe.parts_shown(&slots));
    }
    recipe.part_sets = sets.into_iter().collect();
    at.within_limit(recipe.outfit_count() as u64, limits::RECIPE_OUTFITS, "combinations of a variant and parts")
}

fn check_gauges(
    at: &At<'_>,
    data: Option<&ModelData>,
    block: BlockId,
    blocks: &Blocks,
    machines: &[Option<Machine>],
) -> Option<()> {
    let id = &at.linker().names(Kind::Block).ids()[block.index()];
    let machine = optional(&blocks.all[block.index()].as_ref()?.machine, |it| machines[it.index()].as_ref())?;
    data?.gauges().try_for_each(|(property, gauge)| {
        let (lack, help) = match (machine, gauge) {
            (None, _) => ("machine".into(), None),
            (Some(it), Gauge::Fill(name, _)) if it.find_trait(name).is_none() => {
                (format!("trait {}", quoted(name)), did_you_mean(name, it.traits.iter().map(|it| &*it.name)))
            }
            (Some(it), Gauge::Value(name)) if it.find_value(name).is_none() => {
                (format!("value {}", quoted(name)), did_you_mean(name, it.values.iter().map(|it| &*it.name)))
            }
            _ => return Some(()),
        };
        let message = format!("the block \"{id}\" has no {lack} for \"{}\" to come from", property.name);
        at.report(at.fault(Code::BrokenContract, message).help(help))
    })
}

fn number_outfits(linker: &Linker<'_>, rules: &mut ModelRules, blocks: &Blocks) -> Option<()> {
    let mut total = 0;
    let mut count = |recipe: usize, states: u32| {
        let (first, scope) = (total, Scope::numbered(linker, Kind::ModelRecipe, recipe));
        total += u64::from(states) * rules.recipes[recipe].outfit_count() as u64;
        scope.root().within_limit(total, limits::OUTFITS, "looks of blocks and items in all").map(|()| first as u32)
    };
    for (block, dressed) in &mut rules.blocks {
        dressed.first = count(dressed.recipe, blocks.all[block.index()].as_ref()?.state_count)?;
    }
    rules.items.values().try_for_each(|recipe| count(*recipe, 1).map(drop))
}
