//! Makes a menu, a screen and a page for each machine that has none.

mod geometry;
mod plan;
mod storage;

pub(super) use geometry::placeable;
use packwright_base::title_case;
use packwright_content::*;
use serde_json::{Value, json};
pub(super) use storage::add_storage;

use super::{machine::NO_MENU, menu::NO_SCREEN, page::Pages, screen::NO_PAGE};
use crate::built_in::ENGINE;

pub(super) struct Tables<'a> {
    pub menus: Table<MenuId, Menu>,
    pub screens: Table<ScreenId, Screen>,
    pub pages: Pages<'a>,
}

/// The menus and screens take their machines' ids, where those are free.
pub(super) fn complete(ids: &[Id], machines: &mut [Machine], types: &[RecipeType], tables: &mut Tables<'_>) {
    for (number, (id, machine)) in ids.iter().zip(machines).enumerate() {
        if machine.menu == NO_MENU {
            let menu = Menu {
                machine: Some(MachineId::from_index(number)),
                containers: machine.traits.clone(),
                ..plain_menu(NO_SCREEN)
            };
            machine.menu = add(&mut tables.menus, id, menu);
        }
        if tables.menus[machine.menu].screen == NO_SCREEN {
            let (layout, screen) =
                design(machine, machine.recipe_type.is_some_and(|it| types[it.index()].fuels.is_some()));
            let page = tables.pages.generate("machine.html.tera", &layout, &tables.menus[machine.menu]);
            tables.menus[machine.menu].screen = add(&mut tables.screens, id, Screen { page, ..screen });
        }
    }
    geometry::complete(tables);
    if !tables.menus.values().iter().any(|menu| menu.is_personal) {
        let id = Id::new(ENGINE, "inventory");
        let screen = add(&mut tables.screens, &id, Screen::plain(NO_PAGE));
        add(&mut tables.menus, &id, Menu { is_personal: true, ..plain_menu(screen) });
    }
}

fn plain_menu(screen: ScreenId) -> Menu {
    Menu {
        machine: None,
        screen,
        containers: Vec::new(),
        crafting: None,
        is_personal: false,
        is_information: false,
        storage_of: None,
        dealings: Dealings::default(),
    }
}

/// Under `id`, if that is free.
fn add<K: Key, T: Clone>(table: &mut Table<K, T>, id: &Id, entry: T) -> K {
    let next = |id: &Id| Some(Id::new(id.namespace(), &format!("generated/{}", id.name())));
    std::iter::successors(Some(id.clone()), next)
        .find_map(|id| table.push(&id, entry.clone()))
        .expect("ids are endless")
}

/// What the template is given, and the screen that binds what it makes. Element ids have a colon, as no trait's name does.
fn design(machine: &Machine, burns_fuel: bool) -> (Value, Screen) {
    let traits = Vec::from_iter(machine.traits.iter().map(|it| &*it.name));
    let readings = Reading::all(&traits, &Vec::from_iter(machine.values.iter().map(|it| &*it.name)), &[]);
    let mut screen = Screen::plain("");
    let mut bind = |element: &str, target, path: &str| {
        let found = readings.iter().find(|(known, _)| known.strip_prefix("machine.") == Some(path));
        screen.bindings.push(Binding::new(element, target, found.expect("it is a reading").clone()));
    };
    let (property, class) = (|name: &str| Target::Property(name.into()), |name: &str| Target::Class(name.into()));
    bind("machine:title", Target::Text, "name");
    bind("machine:status", Target::Text, "status");
    bind("machine:why", Target::Text, "why");
    bind("panel", class("running"), "running");
    bind("panel", class("suspended"), "suspended");
    bind("panel", class("formed"), "formed");
    bind("machine:progress", property("--fill"), "progress_fraction");
    bind("machine:fuel", property("--fill"), "fuel_fraction");

    let describe_gauge = |Trait { name, .. }: &Trait| {
        bind(&format!("gauge:{name}"), property("--fill"), &format!("traits.{name}.fraction"));
        bind(&format!("gauge:{name}"), property("--color"), &format!("traits.{name}.color"));
        bind(&format!("amount:{name}"), Target::Text, &format!("traits.{name}.text"));
        json!({ "name": name, "title": title_case(name) })
    };
    let gauges: Vec<Value> =
        machine.traits.iter().filter(|it| it.kind != TraitType::Items).map(describe_gauge).collect();
    let mut actions =
        [("start", Deed::Start), ("stop", Deed::Interrupt), ("pause", Deed::Suspend), ("resume", Deed::Resume)]
            .map(|(name, deed)| (format!("machine:{name}"), ScreenAction::Do(deed)))
            .to_vec();
    let describe_value = |RuntimeValue { name, kind, step, is_derived, .. }: &RuntimeValue| {
        bind(&format!("value:{name}"), Target::Text, &format!("values.{name}.text"));
        if *kind == ValueType::Recipe {
            bind(&format!("toggle:{name}"), class("on"), &format!("values.{name}.on"));
        }
        let changes =
            [("less", Adjustment::Add(-step)), ("more", Adjustment::Add(*step)), ("toggle", Adjustment::Toggle)];
        actions
            .extend(changes.map(|(id, change)| (format!("{id}:{name}"), ScreenAction::Set(name.to_string(), change))));
        json!({ "name": name, "title": title_case(name), "type": kind, "is_derived": is_derived })
    };
    let values: Vec<Value> = machine.values.iter().map(describe_value).collect();
    let runs = machine.recipe_type.is_some();
    let layout = json!({
        "plan": plan::choose(machine, burns_fuel),
        "gauges": gauges,
        "values": values,
        "runs": runs,
        "start": machine.start,
        "has_structure": machine.structure.is_some(),
    });
    actions.retain(|(_, action)| runs || !matches!(action, ScreenAction::Do(_)));
    actions.extend(runs.then(|| ("machine:recipes".into(), ScreenAction::Open(Aid::Recipes))));
    actions.extend(machine.structure.map(|_| ("machine:structure".into(), ScreenAction::Open(Aid::Structure))));
    let actions = actions.into_iter().map(|(element, action)| Control::new(element, action)).collect();
    (layout, Screen { actions, ..screen })
}
