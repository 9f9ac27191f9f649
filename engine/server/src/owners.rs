//! Keeps owned machines for their owners.

use glam::IVec3;
use packwright_actors::{Mode, PlayerKey};
use packwright_content::MenuId;

use crate::{Server, menus::guest_menu_at};

impl Server {
    /// That of the machine at a cell, while it is of an owned kind, or of one that the packs have lost.
    pub fn owner(&mut self, cell: IVec3) -> Option<PlayerKey> {
        let owner = *self.ties.owners.get(&cell.to_array())?;
        let kind = self.machines.at(cell).map(|it| self.machines.look(it).kind())?;
        kind.is_none_or(|it| self.generation().machines[it].is_owned).then_some(owner)
    }

    pub(crate) fn owner_name(&mut self, cell: IVec3) -> String {
        let owner = self.owner(cell);
        self.residents().find(|(key, ..)| Some(*key) == owner).map(|(_, name, _)| name.into()).unwrap_or_default()
    }

    /// Gives the player the machine at a cell, if it is of an owned kind and is nobody's yet.
    pub(crate) fn claim(&mut self, number: usize, cell: IVec3) {
        let kind = self.machines.at(cell).and_then(|it| self.machines.look(it).kind());
        if kind.is_some_and(|it| self.generation().machines[it].is_owned) {
            self.ties.owners.entry(cell.to_array()).or_insert(self.players[number].profile.key);
        }
    }

    pub(crate) fn is_guest(&mut self, number: usize, cell: IVec3) -> bool {
        self.owner(cell).is_some_and(|owner| owner != self.players[number].profile.key)
    }

    fn say_whose(&mut self, number: usize, cell: IVec3) {
        let text = format!("This belongs to {}", self.owner_name(cell));
        self.players[number].say(text);
    }

    /// Tells them why not. An operator in creative mode may clear anything away.
    pub(crate) fn may_break(&mut self, number: usize, cell: IVec3) -> bool {
        let player = &self.players[number];
        let is_allowed = player.profile.is_operator && player.character.stance.mode == Mode::Creative
            || !self.is_guest(number, cell);
        if !is_allowed {
            self.say_whose(number, cell);
        }
        is_allowed
    }

    fn guest_menu(&mut self, cell: IVec3) -> Option<MenuId> {
        guest_menu_at(cell, &mut self.machines, self.catalog.generation())
    }

    /// All that using another's machine does.
    pub(crate) fn visit(&mut self, number: usize, cell: IVec3) {
        match self.guest_menu(cell) {
            Some(menu) => self.players[number].character.open_menu(menu, Some(cell), self.catalog.generation()),
            None => self.say_whose(number, cell),
        }
    }

    /// Closes the menu of a machine that has become another's since it was opened.
    pub(crate) fn turn_out_guest(&mut self, number: usize) {
        let session = self.players[number].character.session.as_ref();
        let Some((cell, menu)) = session.and_then(|it| Some((it.cell?, it.menu))) else { return };
        if self.is_guest(number, cell) && self.guest_menu(cell) != Some(menu) {
            self.players[number].character.close_menu(self.catalog.generation());
        }
    }
}
