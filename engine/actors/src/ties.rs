//! What binds players to blocks and to each other: who owns what, and who trades with whom.
//!
//! An offer stays in its player's own session until the swap, so whatever ends a trade hands it back as any menu does.

use std::collections::BTreeMap;

use packwright_content::{Generation, Stack};
use packwright_menus::terms_of;

use crate::{Character, PlayerKey};

/// For how many ticks a request to trade stands.
const INVITATION_TICKS: u64 = 1200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ties {
    /// By the cell of an owned machine.
    pub owners: BTreeMap<[i32; 3], PlayerKey>,
    /// By who asks: whom, and the tick at which it lapses.
    pub invitations: BTreeMap<PlayerKey, (PlayerKey, u64)>,
    /// By player. Each one's partner has a seat too, which may be the same.
    pub seats: BTreeMap<PlayerKey, Seat>,
}

/// One player's side of a trade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub partner: PlayerKey,
    /// Of this player's offer, when it was last looked at.
    pub terms: u64,
    pub has_confirmed: bool,
}

impl Ties {
    pub fn is_inviting(&self, host: PlayerKey, guest: PlayerKey, now: u64) -> bool {
        self.invitations.get(&host).is_some_and(|(invited, end)| *invited == guest && now < *end)
    }

    /// In place of any earlier one of the host's.
    pub fn invite(&mut self, host: PlayerKey, guest: PlayerKey, now: u64) {
        self.invitations.retain(|_, (_, end)| now < *end);
        self.invitations.insert(host, (guest, now + INVITATION_TICKS));
    }

    /// Neither may have a seat.
    pub fn seat(&mut self, one: PlayerKey, other: PlayerKey) {
        for (player, partner) in [(one, other), (other, one)] {
            self.invitations.remove(&player);
            self.seats.insert(player, Seat { partner, terms: 0, has_confirmed: false });
        }
    }

    /// Ends a player's trade, and returns who it was with.
    pub fn unseat(&mut self, player: PlayerKey) -> Option<PlayerKey> {
        let partner = self.seats.remove(&player)?.partner;
        self.seats.remove(&partner);
        Some(partner)
    }

    /// Any change to an offer clears both confirmations.
    pub fn note_offer(&mut self, player: PlayerKey, offer: &[Stack]) {
        let terms = terms_of(offer);
        if self.seats.get_mut(&player).is_some_and(|seat| std::mem::replace(&mut seat.terms, terms) != terms) {
            self.clear_confirmations(player);
        }
    }

    pub fn clear_confirmations(&mut self, player: PlayerKey) {
        let partner = self.seats.get(&player).map(|it| it.partner);
        for key in partner.into_iter().chain([player]) {
            self.seats.get_mut(&key).into_iter().for_each(|seat| seat.has_confirmed = false);
        }
    }

    /// Gives a player's confirmation, or takes it back. Returns whether both now stand.
    pub fn toggle_confirmation(&mut self, player: PlayerKey) -> bool {
        let Some(seat) = self.seats.get_mut(&player) else { return false };
        seat.has_confirmed ^= true;
        let Seat { partner, has_confirmed, .. } = *seat;
        has_confirmed && self.seats.get(&partner).is_some_and(|it| it.has_confirmed)
    }
}

impl Character {
    /// What the player has put in a shared menu. None if they have no such menu open.
    pub fn offer(&self, generation: &Generation) -> Option<&[Stack]> {
        let session = self.session.as_ref().filter(|it| it.cell.is_none())?;
        generation.menus[session.menu].dealings.is_shared.then_some(&session.slots)
    }

    /// The player as they would be with their own offer gone and `received` in their slots. None if it does not fit.
    pub fn after_swap(&self, received: &[Stack], generation: &Generation) -> Option<Self> {
        let mut after = self.clone();
        after.session.as_mut()?.slots.fill(Stack::EMPTY);
        received.iter().all(|it| after.inventory.receive(*it, generation).is_empty()).then_some(())?;
        after.close_menu(generation);
        Some(after)
    }
}
