use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format as format;

use super::{
    Linker,
    at::{At, Scope},
    machine::{NO_MENU, optional},
    page::{Page, Pages},
    report::Finding,
    screen::NO_PAGE,
};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
};

/// Stands for the screen that is generated once all else is linked.
pub(super) const NO_SCREEN: ScreenId = ScreenId(u32::MAX);

/// Also tells each machine its menu.
pub(super) fn link(
    linker: &Linker<'_>,
    machines: &mut [Option<Machine>],
    screens: &[Option<Screen>],
    pages: &Pages<'_>,
) -> Vec<Option<Menu>> {
    let menus = linker.link_each(Kind::Menu, |at, written: &format::Menu| {
        let machine = at.key("machine").find::<MachineId>(Kind::Machine, &written.machine);
        let screen = optional(&written.screen, |name| at.key("screen").find::<ScreenId>(Kind::Screen, name));
        let has_page = |screen: &ScreenId| screens[screen.index()].as_ref().is_none_or(|it| it.page != NO_PAGE);
        let menu = Menu { machine: machine?, screen: screen?.filter(has_page).unwrap_or(NO_SCREEN) };
        if menu.screen == NO_SCREEN {
            return Some(menu);
        }
        let (machine, screen) = (machines[menu.machine.index()].as_ref()?, screens[menu.screen.index()].as_ref()?);
        check_readings(&at.key("screen"), machine, screen);
        check_slots(at, machine, &pages[&screen.page]);
        Some(menu)
    });
    for (number, menu) in menus.iter().enumerate() {
        let Some(machine) = menu.as_ref().and_then(|menu| machines[menu.machine.index()].as_mut()) else { continue };
        let first = std::mem::replace(&mut machine.menu, MenuId::from_index(number));
        if first != NO_MENU {
            let message =
                format!("this machine already has the menu \"{}\"", linker.names(Kind::Menu).ids()[first.index()]);
            Scope::numbered(linker, Kind::Menu, number).root().key("machine").invalid::<()>(message);
        }
    }
    menus
}

fn check_readings(at: &At<'_>, machine: &Machine, screen: &Screen) {
    let traits: Vec<&str> = machine.traits.iter().map(|it| &*it.name).collect();
    let values: Vec<&str> = machine.values.iter().map(|it| &*it.name).collect();
    let shown = screen.bindings.iter().filter_map(|binding| match &binding.reading {
        Reading::Trait(name, _) => Some(("shows", &binding.path, "trait", name, &traits)),
        Reading::Value(name) | Reading::ValueText(name) | Reading::ValueIsOn(name) => {
            Some(("shows", &binding.path, "value", name, &values))
        }
        _ => None,
    });
    let set = screen.actions.iter().filter_map(|(_, action)| match action {
        ScreenAction::Set(name, _) => Some(("sets", name, "value", name, &values)),
        ScreenAction::Do(_) => None,
    });
    for (verb, path, noun, name, known) in shown.chain(set).filter(|(.., name, known)| !known.contains(&name.as_str()))
    {
        let message = format!("this screen {verb} {}, but the machine has no such {noun}", quoted(path));
        at.report::<()>(at.fault(Code::BrokenContract, message).help(did_you_mean(name, known.iter().copied())));
    }
}

fn check_slots(at: &At<'_>, machine: &Machine, page: &Page<'_>) {
    let Some(outline) = page.outline else { return };
    let item_traits = machine.traits.iter().filter(|it| it.kind == TraitType::Items);
    let containers: Vec<(&str, usize)> =
        item_traits.map(|it| (&*it.name, it.slots.len())).chain([(PLAYER_INVENTORY, PLAYER_SLOTS)]).collect();
    let size_of = |id: &str| containers.iter().find(|(known, _)| *known == id).map(|(_, size)| *size);
    let report = |span: &std::ops::Range<usize>, message: String, help| {
        let fault = Fault::new(Code::BrokenContract, Spot::Span(span.clone()), message).help(help);
        at.linker().add_finding(Finding::new(page.file, fault));
    };
    for id in outline.containers.iter().filter(|id| size_of(id).is_none()) {
        let help = did_you_mean(id, containers.iter().map(|(known, _)| *known));
        report(&outline.ids[id], format!("the menu has no container {}", quoted(id)), help);
    }
    for (id, indices, span) in &outline.slots {
        if let Some(size) = size_of(id).filter(|size| indices.end > *size) {
            report(
                span,
                format!("this reaches slot {}, but the last of \"{id}\" is {}", indices.end - 1, size - 1),
                None,
            );
        }
    }
}
