//! Joins the HUD to the screens, which cover it or edit it.

use super::Interface;
use crate::{
    Board, ClientError, Replica,
    aids::Wish,
    controls::Target,
    hud::{EDITOR, Showing},
};

impl Interface {
    pub fn hud(&self) -> &Board {
        &self.hud
    }

    pub(super) fn hud_editor(&self) -> Wish {
        Wish::HudEditor(self.hud.shared.clone())
    }

    pub(crate) fn is_editing_hud(&self) -> bool {
        self.front_id() == Some(EDITOR)
    }

    pub(crate) fn hud_showing(&self, replica: &Replica) -> Showing {
        match self.is_open(replica) {
            true if self.is_editing_hud() => Showing::Editor,
            true => Showing::Nothing,
            false => Showing::Game,
        }
    }

    /// Works out the HUD of a player who aims at nothing, short of painting. Mods are called each time.
    pub fn prepare_hud(&mut self, replica: &mut Replica) {
        self.prepare_hud_for(None, replica);
    }

    fn prepare_hud_for(&mut self, target: Option<Target>, replica: &mut Replica) {
        let (showing, moment) = (self.hud_showing(replica), self.stage.moment(replica, false));
        for fault in self.hud.prepare(replica, target, showing, moment) {
            self.warn(&fault, replica);
        }
    }

    /// Once in each frame.
    pub(crate) fn refresh_hud(&mut self, target: Option<Target>, replica: &mut Replica) {
        self.prepare_hud_for(target, replica);
        self.hud.paint();
    }

    /// `words` follow `/hud`.
    pub(super) fn hud_command(&mut self, words: &[&str], replica: &mut Replica) -> Result<(), ClientError> {
        if words == ["open"] {
            return self.grant(self.hud_editor(), replica);
        }
        replica.messages.push(self.hud.shared.borrow_mut().run(words));
        Ok(())
    }
}
