//! Checks a book's layout against the menu's slots.

use packwright_base::Code;
use packwright_content::{BookForm, BookLayout, Io, Menu};
use packwright_format as format;

use crate::link::At;

pub(super) fn link(at: &At<'_>, written: &format::BookLayout, menu: &Menu) -> Option<BookLayout> {
    check_keys(at, written, menu)?;
    let slots: Vec<usize> = menu.item_containers().flat_map(|it| it.slots.clone()).collect();
    let mut taken = Vec::new();
    let mut claim = |at: &At<'_>, number: u32, is_input: bool| {
        let beyond = || at.invalid(format!("there is no slot {number}: the menu has {}, from 0", slots.len()));
        let slot = slots.get(number as usize).copied().or_else(beyond)?;
        at.require(!taken.contains(&slot), &format!("slot {number} already has a part in this layout"))?;
        let store = menu.container_of(slot);
        let is_open = !is_input || store.io != Io::Out;
        at.require(is_open, &format!("slot {number} is in \"{}\", which only gives", store.name))?;
        taken.push(slot);
        Some(slot)
    };
    let (width, inputs) = match (written.width, written.height) {
        (Some(width), Some(height)) => {
            let count = width.u32() * height.u32();
            let inputs = match &written.slots {
                Some(listed) => {
                    let message = format!("a grid of {} by {} has {count} slots", width.get(), height.get());
                    at.key("slots").require(listed.len() == count as usize, &message)?;
                    at.key("slots").all(listed, |at, number| claim(at, number.u32(), true))
                }
                None => (0..count).map(|number| claim(at, number, true)).collect(),
            };
            (width.u32() as usize, inputs?)
        }
        _ => {
            let format::BookLayout { input, template, base, addition, .. } = *written;
            let parts = [("input", input), ("template", template), ("base", base), ("addition", addition)];
            let inputs = parts.into_iter().filter_map(|(key, it)| Some(claim(&at.key(key), it?.u32(), true)));
            inputs.collect::<Option<Vec<_>>>().map(|inputs| (inputs.len(), inputs))?
        }
    };
    let fuel = written.fuel.map_or(Some(None), |it| claim(&at.key("fuel"), it.u32(), false).map(Some))?;
    let Some(crafting) = menu.crafting else {
        at.key("result").require(written.result?.get() < 256, "a layout reaches only a menu's first 256 slots")?;
        let result = claim(&at.key("result"), written.result?.u32(), false)?;
        return Some(BookLayout { form: written.form, width, inputs, fuel, result: Some(result) });
    };
    let is_grid = written.form == BookForm::Crafting;
    let agrees = crafting.width == is_grid.then_some(width)
        && if is_grid { inputs == slots } else { inputs.len() == slots.len() };
    let (count, rows) = (slots.len(), crafting.width.map_or("in no grid".into(), |it| format!("in rows of {it}")));
    at.require(agrees, &format!("the layout's inputs must be all that the menu crafts from: {count} slots {rows}"))?;
    let is_computed = written.result.is_none_or(|it| it.u32() as usize == count);
    at.key("result").require(is_computed, &format!("the result of this menu is slot {count}"))?;
    Some(BookLayout { form: written.form, width, inputs, fuel, result: None })
}

/// That it has the keys of its `type`, and no others.
fn check_keys(at: &At<'_>, written: &format::BookLayout, menu: &Menu) -> Option<()> {
    let (name, required): (_, &[_]) = match written.form {
        BookForm::Crafting => ("crafting", &["width", "height"]),
        BookForm::Furnace => ("furnace", &["input", "fuel"]),
        BookForm::Stonecutter => ("stonecutter", &["input"]),
        BookForm::Smithing => ("smithing", &["template", "base", "addition"]),
    };
    let keys = serde_json::to_value(written).ok()?;
    let result = menu.crafting.is_none().then_some(&"result");
    if let Some(key) = required.iter().chain(result).find(|key| keys[**key].is_null()) {
        return at.report(at.fault(Code::MissingKey, format!("a \"{name}\" layout needs `{key}`")));
    }
    let is_own = |key: &str| {
        required.contains(&key)
            || ["type", "result"].contains(&key)
            || key == "slots" && written.form == BookForm::Crafting
    };
    match keys.as_object()?.iter().find(|(key, value)| !value.is_null() && !is_own(key)) {
        Some((key, _)) => {
            at.report(at.key(key).key_fault(Code::UnknownKey, format!("a \"{name}\" layout has no `{key}`")))
        }
        None => Some(()),
    }
}
