//! Wires players' resources to the ticks.

use crate::Server;

impl Server {
    pub(crate) fn tend_powers(&mut self) {
        let (now, generation) = (self.machines.now(), self.catalog.generation());
        self.players.iter_mut().for_each(|player| player.character.powers.amounts.regenerate(now, generation));
    }
}
