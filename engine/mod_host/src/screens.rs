//! Asks mods for the values that screens show, and tells them of clicks.

use packwright_content::*;
use packwright_machines::{Effect, MachineView};
use packwright_mod_api::{
    self as api, Definition, Press, Role,
    wire::{Reply, Request},
};

use crate::{
    Host,
    effects::{Occasion, Rights},
};

/// In bytes.
const LONGEST_TEXT: usize = 1024;

impl Host {
    /// None if the mod is not running, or fails now.
    pub fn screen_value(&self, id: &Id, kind: ValueKind, player: &str, machine: MachineView<'_>) -> Option<Value> {
        self.ask(id, player, machine, |value| typed(value, kind, &self.catalog))
    }

    pub fn screen_list(
        &self,
        id: &Id,
        fields: &[(String, ValueKind)],
        player: &str,
        machine: MachineView<'_>,
    ) -> Option<Vec<Row>> {
        let row = |row: &api::Value| {
            fields.iter().map(|(name, kind)| Ok((name.clone(), typed(&row[name], *kind, &self.catalog)?))).collect()
        };
        self.ask(id, player, machine, |value| match value {
            api::Value::List(rows) if rows.len() <= MOST_ROWS => rows.iter().map(row).collect(),
            _ => Err(format!("it must give a list of at most {MOST_ROWS} tables")),
        })
    }

    /// What the mod does to the machine.
    pub fn screen_action(&self, id: &Id, press: Press, machine: MachineView<'_>) -> Vec<Effect> {
        let request = |key, machine, world| Request::ScreenAction { key, press, machine, world };
        let answered = self.of_screens.get(id).and_then(|number| {
            let occasion = self.occasion(*number, Rights::Action, machine);
            self.obey(*number, request, occasion)
        });
        answered.map(|(_, effects)| effects).unwrap_or_default()
    }

    fn ask<T>(
        &self,
        id: &Id,
        player: &str,
        machine: MachineView<'_>,
        check: impl FnOnce(&api::Value) -> Result<T, String>,
    ) -> Option<T> {
        let request = |key, machine, world| Request::ScreenValue { key, player: player.into(), machine, world };
        self.exchange(*self.of_screens.get(id)?, request, machine, |reply| match reply {
            Reply::ScreenValue(value) => check(&value),
            _ => Err("it does not answer".into()),
        })
    }

    pub(crate) fn occasion<'a>(&'a self, subscriber: usize, rights: Rights, machine: MachineView<'a>) -> Occasion<'a> {
        Occasion { rights, owner: &self.declared(subscriber).0.id, original: None, machine, catalog: &self.catalog }
    }
}

pub(crate) fn typed(value: &api::Value, kind: ValueKind, catalog: &Catalog) -> Result<Value, String> {
    let item =
        |name: &str, amount: i64| catalog.find_resource(name).map(|_| Value::Item(name.into(), amount.max(0) as u64));
    let checked = match (kind, value) {
        (ValueKind::Text, api::Value::Text(text)) if text.len() <= LONGEST_TEXT => Some(Value::Text(text.clone())),
        (ValueKind::Number, _) => value.number().map(Value::Number),
        (ValueKind::Boolean, api::Value::Bool(flag)) => Some(Value::Flag(*flag)),
        (ValueKind::Color, api::Value::Int(rgb @ 0..=0xff_ffff)) => {
            Some(Value::Color([16, 8, 0].map(|it| (rgb >> it) as u8)))
        }
        (ValueKind::Item, api::Value::Nothing) => Some(Value::NO_ITEM),
        (ValueKind::Item, api::Value::Text(name)) => item(name, 1),
        (ValueKind::Item, _) => value["item"].text().and_then(|name| item(name, value["amount"].int().unwrap_or(1))),
        _ => None,
    };
    checked.ok_or_else(|| {
        format!("it gave {:.80}, which is not a value of the type {}", format!("{value:?}"), kind.name())
    })
}

/// The rows of a mod's picker queries, in the form of definitions.
pub(crate) fn picker_rows(declared: &Mod, catalog: &Catalog) -> Vec<Definition> {
    let mut all = Vec::new();
    for (registration, _) in &declared.registrations {
        let Role::PickerQuery { category } = &registration.role else { continue };
        all.extend(catalog.generation().picker_rows(category, DEFAULT_LANGUAGE).into_iter().map(|row| {
            let resource = row.resource.map(|it| catalog.resource_name(it).into()).unwrap_or_default();
            let names = Vec::from_iter(row.names.into_iter().map(api::Value::from)).into();
            let value = api::Value::Table([("resource".into(), resource), ("names".into(), names)].into());
            Definition { kind: registration.key.clone(), id: row.id.to_string(), value }
        }));
    }
    all
}
