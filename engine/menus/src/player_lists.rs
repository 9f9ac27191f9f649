//! The lists that a menu shows of its viewer.

use std::collections::BTreeSet;

use packwright_content::*;

use crate::{Craft, Session, Wording, wording::TICKS_IN_A_SECOND};

fn row<const N: usize>(fields: [(&str, Value); N]) -> Row {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// `session` is the menu that is open.
pub fn reserve_rows(amounts: &Amounts, session: Option<&Session>, wording: Wording<'_>) -> Vec<Row> {
    let generation = wording.catalog.generation();
    let crafts = session.map(|it| it.crafts(generation)).unwrap_or_default();
    let craft = session.and_then(|it| crafts.get(Craft::chosen(&crafts, &it.choice)));
    let describe = |(key, reserve): (ReserveId, &Reserve)| {
        let (amount, max) = (amounts.of(key, generation), reserve.max);
        let cost = craft.iter().flat_map(|it| &it.recipe.cost).find(|it| it.0 == key).map_or(0, |it| it.1);
        let rate = (reserve.regeneration * TICKS_IN_A_SECOND * 1e3).round() / 1e3;
        let regeneration = (rate != 0.0).then(|| format!("{rate:+} {}", wording.text("a second")));
        row([
            ("name", Value::Text(wording.name(Named::Reserve(key)))),
            ("amount", Value::Number(amount.into())),
            ("max", Value::Number(max.into())),
            ("fraction", Value::Number(f64::from(amount) / f64::from(max))),
            ("text", Value::Text(format!("{amount} / {max}"))),
            ("color", Value::Color(reserve.color)),
            ("regeneration", Value::Text(regeneration.unwrap_or_default())),
            ("cost", Value::Number(cost.into())),
            ("is_needed", Value::Flag(cost > 0)),
            ("is_lacking", Value::Flag(cost > amount)),
        ])
    };
    generation.reserves.iter().take(MOST_ROWS).map(describe).collect()
}

/// In the packs' order.
pub fn ability_rows(learned: &BTreeSet<String>, wording: Wording<'_>) -> Vec<Row> {
    let generation = wording.catalog.generation();
    let describe = |key: AbilityId| {
        let (icon, description) =
            (generation.abilities[key].icon, generation.description(Named::Ability(key), wording.language));
        row([
            ("item", Value::Item(generation.items.id(icon).to_string(), 1)),
            ("name", Value::Text(wording.name(Named::Ability(key)))),
            ("description", Value::Text(description.unwrap_or_default().into())),
            ("terms", Value::Text(wording.ability_terms(key).join("\n"))),
        ])
    };
    let keys = BTreeSet::from_iter(learned.iter().filter_map(|id| generation.abilities.find(id)));
    keys.into_iter().take(MOST_ROWS).map(describe).collect()
}
