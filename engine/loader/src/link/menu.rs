use std::{cell::LazyCell, sync::Arc};

use packwright_base::{Code, did_you_mean, is_name};
use packwright_content::*;
use packwright_format as format;

use super::{
    Linker,
    at::{At, Scope},
    deal,
    generated::placeable,
    machine::{NO_MENU, optional},
    page::Pages,
    resource::Resources,
    screen::NO_PAGE,
};
use crate::{definition::Kind, fault::quoted, limits};

/// Stands for the screen that is generated once all else is linked.
pub(super) const NO_SCREEN: ScreenId = ScreenId(u32::MAX);

/// Also tells each machine its menu.
pub(super) fn link(
    linker: &Linker<'_>,
    machines: &mut [Option<Machine>],
    screens: &[Option<Screen>],
    pages: &Pages<'_>,
    resources: &Resources<'_>,
    recipes: &[Option<(RecipeTypeId, Arc<Recipe>)>],
    currencies: &[Option<Currency>],
) -> Vec<Option<Menu>> {
    let menus = linker.link_each(Kind::Menu, |at, written: &format::Menu| {
        let machine = optional(&written.machine, |name| at.key("machine").find::<MachineId>(Kind::Machine, name));
        let screen = optional(&written.screen, |name| at.key("screen").find::<ScreenId>(Kind::Screen, name));
        let has_page = |screen: &ScreenId| {
            screens[screen.index()].as_ref().is_none_or(|it| it.page != NO_PAGE || it.geometry.is_some())
        };
        // What is wrong with a menu that was pieced together around a mistake may only follow from that.
        let (containers, crafting) = own_parts(at, written, resources).filter(|_| at.is_sound())?;
        let (machine, screen) = (machine?, screen?.filter(has_page).unwrap_or(NO_SCREEN));
        let kind = optional(&machine, |it| machines[it.index()].as_ref())?;
        let containers = kind.map_or(containers, |it| it.traits.clone());
        let dealings = deal::link(at, written, (&containers, kind), screen != NO_SCREEN, currencies)?;
        let menu = Menu {
            dealings,
            machine,
            screen,
            containers,
            crafting,
            is_personal: written.personal == Some(true),
            is_information: written.information == Some(true),
            storage_of: None,
        };
        if screen == NO_SCREEN {
            at.require(machine.is_some(), "a menu needs a `machine`, or a `screen` that has a `page`")?;
            return Some(menu);
        }
        let screen = screens[screen.index()].as_ref()?;
        deal::check_screen(&at.key("screen"), &menu, screen, kind);
        match kind {
            Some(kind) => check_readings(&at.key("screen"), kind, screen, recipes),
            None if !needs_machine(screen, &menu) => {}
            None => {
                let message = "this screen shows or works a machine, but the menu has none";
                at.report::<()>(at.key("screen").fault(Code::BrokenContract, message));
            }
        }
        let Some(geometry) = &screen.geometry else {
            pages.check_slots(&screen.page, &menu);
            return Some(menu);
        };
        let (placed, count) = (geometry.slots.len(), placeable(&menu).count());
        if placed > count {
            let message = format!("this screen has {placed} `slots`, but the menu has {count}");
            return at.report(at.key("screen").fault(Code::BrokenContract, message));
        }
        Some(menu)
    });
    for (number, menu) in menus.iter().enumerate() {
        let Some(machine) = menu.as_ref().and_then(|menu| machines[menu.machine?.index()].as_mut()) else { continue };
        let first = match menu.as_ref().is_some_and(|it| it.dealings.guests_see.is_some()) {
            true => machine.guest_menu.replace(MenuId::from_index(number)).unwrap_or(NO_MENU),
            false => std::mem::replace(&mut machine.menu, MenuId::from_index(number)),
        };
        if first != NO_MENU {
            let message =
                format!("this machine already has the menu \"{}\"", linker.names(Kind::Menu).ids()[first.index()]);
            Scope::numbered(linker, Kind::Menu, number).root().key("machine").invalid::<()>(message);
        }
    }
    menus
}

/// What a menu has in place of a machine.
fn own_parts(at: &At<'_>, written: &format::Menu, resources: &Resources<'_>) -> Option<(Vec<Trait>, Option<Crafting>)> {
    let has_own = written.containers.is_some() || written.crafting.is_some() || written.personal == Some(true);
    let message = "a machine's menu cannot have `containers` or `crafting`, or be `personal`";
    at.key("machine").require(!has_own || written.machine.is_none(), message)?;
    let is_own = written.information != Some(true) || written.machine.is_none();
    at.key("information").require(is_own, "the information key cannot open a machine's menu")?;
    let (mut names, mut end) = (vec![PLAYER_INVENTORY, WORN, RESULT, CHOICES], 0);
    let containers = at.key("containers").all(written.containers.as_deref().unwrap_or_default(), |at, it| {
        let slots = end..end + it.slots.u32() as usize;
        end = slots.end;
        at.key("name").require(is_name(&it.name), "a container's name uses a-z 0-9 _ . / -")?;
        at.key("name").require(!names.contains(&&*it.name), "the menu already has a container of this name")?;
        names.push(&it.name);
        Some(Trait { filter: resources.items(&at.key("filter"), &it.filter)?, ..Trait::plain(&it.name, slots) })
    });
    at.key("containers").within_limit(end as u64, limits::MENU_SLOTS, "slots")?;
    let crafting = optional(&written.crafting, |it| {
        let (at, width) = (at.key("crafting"), it.width.map(|width| width.u32() as usize));
        let recipe_type = at.key("type").find(Kind::RecipeType, &it.recipe_type);
        at.is_sound().then_some(())?;
        at.require(end > 0, "crafting needs `containers` to take from")?;
        let message = format!("the {end} slots of the containers do not make whole rows of this length");
        at.key("width").require(width.is_none_or(|width| end % width == 0), &message)?;
        Some(Crafting { recipe_type: recipe_type?, width })
    });
    Some((containers?, crafting?))
}

fn needs_machine(screen: &Screen, menu: &Menu) -> bool {
    let does_without = |it: &Control| match it.action {
        ScreenAction::Open(aid) => aid == Aid::Picker || aid == Aid::Recipes && menu.crafting.is_some(),
        ref other => other.is_of_dealings(),
    };
    !(screen.bindings.iter().all(|it| it.reading.is_of_player() || it.reading.is_of_dealings())
        && screen.actions.iter().all(does_without))
}

fn check_readings(at: &At<'_>, machine: &Machine, screen: &Screen, recipes: &[Option<(RecipeTypeId, Arc<Recipe>)>]) {
    let traits: Vec<&str> = machine.traits.iter().map(|it| &*it.name).collect();
    let values: Vec<&str> = machine.values.iter().map(|it| &*it.name).collect();
    let [numbers, locks] = [ValueType::Int, ValueType::Recipe]
        .map(|kind| Vec::from_iter(machine.values.iter().filter(|it| it.kind == kind).map(|it| &*it.name)));
    let labels = LazyCell::new(|| {
        let own = recipes.iter().flatten().filter(|(kind, _)| Some(*kind) == machine.recipe_type);
        let lists = own.map(|(_, it)| &it.conditions).chain(machine.modifiers.iter().map(|it| &it.conditions));
        Vec::from_iter(lists.chain([&machine.conditions]).flat_map(|all| &all.0).filter_map(|it| it.label.as_deref()))
    });
    let shown = screen.bindings.iter().filter_map(|binding| match &binding.reading {
        Reading::Trait(name, _) | Reading::List(ListReading::Stacks(name)) => {
            Some(("shows", &binding.path, "trait", name, &traits))
        }
        Reading::Value(name) | Reading::ValueText(name) | Reading::ValueIsOn(name) => {
            Some(("shows", &binding.path, "value", name, &values))
        }
        Reading::LeastWanted(name) | Reading::MostWanted(name) => {
            Some(("shows", &binding.path, "`int` value", name, &numbers))
        }
        // A recipe that has a mistake may be the one with that label.
        Reading::Condition(label) if recipes.iter().all(Option::is_some) => {
            Some(("shows", &binding.path, "labelled condition", label, &*labels))
        }
        _ => None,
    });
    let set = screen.actions.iter().filter_map(|control| match &control.action {
        ScreenAction::Set(name, _) => Some(("sets", name, "value", name, &values)),
        ScreenAction::SetTyped(name) => Some(("sets", name, "`int` value", name, &numbers)),
        ScreenAction::Choose(name) => Some(("sets", name, "`recipe` value", name, &locks)),
        _ => None,
    });
    for control in &screen.actions {
        let ScreenAction::Set(name, adjustment) = &control.action else { continue };
        let Some(RuntimeValue { kind, bounds, .. }) = machine.find_value(name).map(|it| &machine.values[it]) else {
            continue;
        };
        let problem = match adjustment {
            Adjustment::Toggle if *kind == ValueType::Int => "is a number, so it needs `to`, `add` or `from`".into(),
            Adjustment::To(new) if !bounds.contains(new) => {
                format!("is from {} to {}, and cannot be {new}", bounds.start(), bounds.end())
            }
            _ => continue,
        };
        at.report::<()>(at.fault(Code::BrokenContract, format!("this screen sets {}, which {problem}", quoted(name))));
    }
    for (aid, has, noun) in [
        (Aid::Structure, machine.structure.is_some(), "structure"),
        (Aid::Recipes, machine.recipe_type.is_some(), "recipes"),
    ] {
        if !has && screen.actions.iter().any(|it| it.action == ScreenAction::Open(aid)) {
            at.report::<()>(
                at.fault(Code::BrokenContract, format!("this screen opens the machine's {noun}, but it has none")),
            );
        }
    }
    for (verb, path, noun, name, known) in shown.chain(set).filter(|(.., name, known)| !known.contains(&name.as_str()))
    {
        let message = format!("this screen {verb} {}, but the machine has no such {noun}", quoted(path));
        at.report::<()>(at.fault(Code::BrokenContract, message).help(did_you_mean(name, known.iter().copied())));
    }
}
