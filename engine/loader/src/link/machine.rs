use std::collections::BTreeSet;

use packwright_base::{Code, did_you_mean, is_name};
use packwright_content::*;
use packwright_format as format;
use rust_decimal::Decimal;

use super::{
    Linker,
    at::{At, every},
    block::Blocks,
    condition::{self, Subjects},
    mod_data::Schemas,
    resource::Resources,
    traits,
};
use crate::{definition::Kind, fault::quoted, limits};

/// Menus are linked later.
pub(super) const NO_MENU: MenuId = MenuId(u32::MAX);

pub(super) fn link(
    linker: &Linker<'_>,
    resources: &Resources<'_>,
    blocks: &Blocks,
    structures: &[Option<Structure>],
    schemas: &Schemas,
) -> Vec<Option<Machine>> {
    linker.link_each(Kind::Machine, |at, written: &format::Machine| {
        let subjects = Subjects { blocks, schemas, values: &written.values.keys().map(String::as_str).collect() };
        let recipe_type = optional(&written.recipe_type, |name| at.key("recipe_type").find(Kind::RecipeType, name));
        let structure =
            optional(&written.structure, |name| at.key("structure").find::<StructureId>(Kind::Structure, name));
        let conditions = condition::link(at, &written.conditions, subjects);
        let modifiers = at.key("modifiers").all(&written.modifiers, |at, it| modifier(at, it, subjects));
        let keys = structure.flatten().and_then(|it| structures[it.index()].as_ref()).map_or(&[][..], |it| &it.keys);
        let values = values(at, written, &keys.iter().filter_map(|key| key.sets.as_deref()).collect());
        let is_coherent = check_settings(at, written);
        let traits = traits::link(&at.key("traits"), written, resources)?;
        is_coherent?;
        Some(Machine {
            recipe_type: recipe_type?,
            routing: Routing::new(&traits),
            traits,
            damping: written.damping.u32(),
            consume_inputs_after_working: written.consume_inputs_after_working,
            always_search_recipe: written.always_search_recipe,
            always_modify_recipe: written.always_modify_recipe,
            conditions: conditions?,
            modifiers: modifiers?,
            structure: structure?,
            start: written.start,
            accepts: written.accepts.as_ref().map(|it| [it.energy.range(), it.tick_energy.range()]),
            values: values?,
            menu: NO_MENU,
            is_owned: written.owned == Some(true),
            guest_menu: None,
            senses: LazySenses::default(),
        })
    })
}

/// None if it is written and has a mistake.
pub(super) fn optional<T, R>(written: &Option<T>, link: impl FnOnce(&T) -> Option<R>) -> Option<Option<R>> {
    written.as_ref().map_or(Some(None), |it| link(it).map(Some))
}

fn check_settings(at: &At<'_>, written: &format::Machine) -> Option<()> {
    let needs_recipes = [
        ("modifiers", !written.modifiers.is_empty()),
        ("conditions", !written.conditions.is_empty()),
        ("accepts", written.accepts.is_some()),
        ("start", written.start != Start::Auto),
    ];
    if let Some((key, _)) = needs_recipes.iter().find(|(_, is_given)| *is_given && written.recipe_type.is_none()) {
        return at.report(at.fault(Code::MissingKey, format!("a machine with `{key}` needs a `recipe_type`")));
    }
    let bounds = written.accepts.iter().flat_map(|it| [it.energy, it.tick_energy]);
    at.key("accepts").require(
        bounds.into_iter().all(|it| !it.range().is_empty()),
        "`min` is above `max`, so this accepts nothing",
    )?;
    let is_deferred_use = written.start == Start::Use && written.consume_inputs_after_working;
    at.key("consume_inputs_after_working")
        .require(!is_deferred_use, "a machine that starts on use takes its inputs at once")
}

/// The number of a machine's trait, for those who refer to it by name.
pub(super) fn find_trait(at: &At<'_>, machine: &Machine, name: &str) -> Option<usize> {
    find_named(at, "trait", machine.traits.iter().map(|it| &*it.name), name)
}

pub(super) fn find_value(at: &At<'_>, machine: &Machine, name: &str) -> Option<usize> {
    find_named(at, "value", machine.values.iter().map(|it| &*it.name), name)
}

fn find_named<'n>(at: &At<'_>, noun: &str, names: impl Iterator<Item = &'n str> + Clone, name: &str) -> Option<usize> {
    names.clone().position(|known| known == name).or_else(|| {
        let fault = at.fault(Code::UnknownId, format!("this machine has no {noun} {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, names)))
    })
}

/// `derived` are the names that its structure sets.
fn values(at: &At<'_>, written: &format::Machine, derived: &BTreeSet<&str>) -> Option<Vec<RuntimeValue>> {
    if let Some(name) =
        derived.iter().find(|name| written.values.get(**name).is_none_or(|it| it.kind != ValueType::Int))
    {
        let message =
            format!("this structure sets {}, which is not an `int` among this machine's `values`", quoted(name));
        return at.key("structure").invalid(message);
    }
    let all = at.key("values");
    all.within_limit(written.values.len() as u64, limits::MACHINE_VALUES, "values")?;
    every(written.values.iter().map(|(name, format::RuntimeValue { kind, min, max, step, default })| {
        let at = all.key(name);
        if !is_name(name) {
            return at.report(at.key_fault(Code::InvalidName, "a value's name uses a-z 0-9 _ . / -"));
        }
        let is_bounded = min.or(*max).is_some() || step.is_some();
        at.require(*kind == ValueType::Int || !is_bounded, "only an `int` has `min`, `max` and `step`")?;
        let bounds = match kind {
            ValueType::Int => {
                min.map_or(i32::MIN.into(), format::Int::get)..=max.map_or(i32::MAX.into(), format::Int::get)
            }
            _ => 0..=1,
        };
        at.key("min").require(!bounds.is_empty(), "`min` is above `max`")?;
        let (step, is_derived) = (step.map_or(1, format::Int::get), derived.contains(&**name));
        let value = RuntimeValue {
            name: name.as_str().into(),
            kind: *kind,
            bounds,
            step,
            default: Setting::Recipe(None),
            is_derived,
        };
        let default = match default {
            Some(default) => setting(&at.key("default"), &value, default)?,
            None => value.admit(Setting::Number(0)).unwrap_or(Setting::Recipe(None)),
        };
        Some(RuntimeValue { default, ..value })
    }))
}

/// What an author wrote for `value`. No recipe is `false`.
pub(super) fn setting(at: &At<'_>, value: &RuntimeValue, written: &serde_json::Value) -> Option<Setting> {
    use serde_json::Value::{Bool, String};
    match (value.kind, written, written.as_i64()) {
        (ValueType::Int, _, Some(number)) if value.bounds.contains(&number) => Some(Setting::Number(number)),
        (ValueType::Int, ..) => {
            at.invalid(format!("this is a whole number from {} to {}", value.bounds.start(), value.bounds.end()))
        }
        (ValueType::Bool, Bool(flag), _) => Some(Setting::Number((*flag).into())),
        (ValueType::Bool, ..) => at.invalid("this is true or false"),
        (ValueType::Recipe, Bool(false), _) => Some(Setting::Recipe(None)),
        (ValueType::Recipe, String(name), _) => {
            Some(Setting::Recipe(Some(at.linker().names(Kind::Recipe).ids()[at.resolve(Kind::Recipe, name)?].clone())))
        }
        (ValueType::Recipe, ..) => at.invalid("this is a recipe's id, or false for none"),
    }
}

pub(crate) fn arithmetic(written: &format::Arithmetic) -> Arithmetic {
    // The shortest text that reads back as the same float is the decimal that the author wrote.
    let decimal = |number: f64| number.to_string().parse::<Decimal>().unwrap_or_default();
    Arithmetic { multiply: decimal(written.multiply.get()), add: decimal(written.add.get()) }
}

fn modifier(at: &At<'_>, written: &format::Modifier, subjects: Subjects<'_>) -> Option<Modifier> {
    let arithmetic = |written: &Option<format::Arithmetic>| written.as_ref().map(arithmetic).unwrap_or_default();
    let repeat =
        optional(&written.repeat, |name| find_named(&at.key("repeat"), "value", subjects.values.iter().copied(), name));
    Some(Modifier {
        conditions: condition::link(at, &written.conditions, subjects)?,
        repeat: repeat?,
        inputs: arithmetic(&written.inputs),
        outputs: arithmetic(&written.outputs),
        tick_inputs: arithmetic(&written.tick_inputs),
        tick_outputs: arithmetic(&written.tick_outputs),
        duration: arithmetic(&written.duration),
        parallel: arithmetic(&written.parallel),
    })
}
