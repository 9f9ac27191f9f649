//! A test's players, and the names that their acts and expectations share.

use packwright_base::{Code, did_you_mean};
use packwright_content::*;
use packwright_format as format;

use super::{Bearer, TestLinker, resource};
use crate::{
    Role,
    definition::Kind,
    fault::quoted,
    limits,
    link::{
        LoadedFile,
        at::{At, every},
    },
};

impl TestLinker<'_> {
    pub(super) fn players(&self, at: &At<'_>, written: &[format::Player]) -> Option<Vec<TestPlayer>> {
        at.within_limit(written.len() as u64, limits::TEST_PLAYERS, "players")?;
        every(at.each(written).enumerate().map(|(number, (at, written))| self.player(&at, number, written)))
    }

    fn player(&self, at: &At<'_>, number: usize, written: &format::Player) -> Option<TestPlayer> {
        if self.bearers[&*written.name] != Bearer::Player(number) {
            at.report::<()>(at.key("name").fault(Code::DuplicateId, "this test already uses this name"));
        }
        let items = at.key("items").all(&written.items, |at, it| {
            Some(Stack::new(resource(&at.key("item"), Kind::Item, &it.item)?, it.amount.map_or(1, format::Int::u64)))
        });
        Some(TestPlayer {
            name: written.name.clone(),
            cell: written.at.map(format::Int::i32).into(),
            is_creative: written.mode == format::Mode::Creative,
            items: items?,
            health: written.health.map(|it| it.u32() as u8),
            food: written.food.map(|it| it.u32() as u8),
        })
    }

    pub(super) fn player_named(&self, at: &At<'_>, name: &str) -> Option<usize> {
        let names = self.written.player.iter().map(|it| &*it.name);
        names.clone().position(|known| known == name).or_else(|| {
            let fault = at.fault(Code::UnknownId, format!("this test has no player named {}", quoted(name)));
            at.report(fault.help(did_you_mean(name, names)))
        })
    }

    /// Which menu is open shows only when the test runs, so here any will do.
    pub(super) fn container(&self, at: &At<'_>, name: &str) -> Option<String> {
        let known = self.containers.get_or_init(|| {
            let of_machines = self.machines.iter().flatten().flat_map(|machine| &machine.traits);
            let all = self.menus.iter().flatten().flat_map(|menu| &menu.containers).chain(of_machines);
            let own = all.filter(|it| it.kind == TraitType::Items && !it.is_hand).map(|it| &*it.name);
            let partner = self.menus.iter().flatten().any(|menu| menu.dealings.is_shared).then_some(PARTNER);
            own.chain([PLAYER_INVENTORY, WORN, RESULT, CHOICES, STORAGE]).chain(partner).map(Into::into).collect()
        });
        // A menu, a machine or a file that has a mistake may be the one that has it.
        let may_lack_some = || self.machines.iter().any(Option::is_none) || self.menus.iter().any(Option::is_none);
        let is_faulty = |it: &LoadedFile<'_>| it.file.role == Role::Content && !it.parsed.faults.is_empty();
        if known.contains(name) || may_lack_some() || at.linker().files.iter().any(is_faulty) {
            return Some(name.into());
        }
        let fault = at.fault(Code::UnknownId, format!("no menu has a container {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, known.iter().map(String::as_str))))
    }
}
