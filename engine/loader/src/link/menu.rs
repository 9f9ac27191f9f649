use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format as format;

use super::{
    Linker,
    at::{At, Scope},
    page::{Page, Pages},
    report::Finding,
};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
};

/// Also tells each machine its menu.
pub(super) fn link(
    linker: &Linker<'_>,
    machines: &mut [Option<Machine>],
    screens: &[Option<Screen>],
    pages: &Pages<'_>,
) -> Vec<Option<Menu>> {
    let menus = linker.link_each(Kind::Menu, |at, written: &format::Menu| {
        let machine = at.key("machine").find::<MachineId>(Kind::Machine, &written.machine);
        let screen = at.key("screen").find::<ScreenId>(Kind::Screen, &written.screen);
        let menu = Menu { machine: machine?, screen: screen? };
        let (machine, screen) = (machines[menu.machine.index()].as_ref()?, screens[menu.screen.index()].as_ref()?);
        check_readings(&at.key("screen"), machine, screen);
        check_slots(at, machine, &pages[&screen.page]);
        Some(menu)
    });
    for (number, menu) in menus.iter().enumerate() {
        let Some(machine) = menu.as_ref().and_then(|menu| machines[menu.machine.index()].as_mut()) else { continue };
        if let Some(first) = machine.menu.replace(MenuId::from_index(number)) {
            let message =
                format!("this machine already has the menu \"{}\"", linker.names(Kind::Menu).ids()[first.index()]);
            Scope::numbered(linker, Kind::Menu, number).root().key("machine").invalid::<()>(message);
        }
    }
    menus
}

fn check_readings(at: &At<'_>, machine: &Machine, screen: &Screen) {
    for binding in &screen.bindings {
        if let Reading::TraitAmount(name) | Reading::TraitFraction(name) = &binding.reading
            && machine.find_trait(name).is_none()
        {
            let message = format!("this screen shows {}, but the machine has no such trait", quoted(&binding.path));
            let help = did_you_mean(name, machine.traits.iter().map(|it| &*it.name));
            at.report::<()>(at.fault(Code::BrokenContract, message).help(help));
        }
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
