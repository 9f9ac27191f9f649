//! Joins menus' deals and trades to players' screens.

use packwright_actors::Seat;
use packwright_content::*;
use packwright_menus::{Counter, Offer, Order, Wording, terms_of};
use packwright_protocol::Press;

use crate::{Server, menus::check_menu};

/// What a player's menu shows that depends on more than the player and the machine.
#[derive(Default)]
pub(crate) struct Prospect {
    pub readings: Readings,
    pub offer: Offer,
}

impl Server {
    /// Must come between any two of a player's requests, and before they are told anything.
    pub(crate) fn tend_ties(&mut self, number: usize) {
        self.turn_out_guest(number);
        self.tend_trade(number);
    }

    /// None unless the player has a menu open.
    fn at_counter<T>(&mut self, number: usize, work: impl FnOnce(Counter<'_>, Wording<'_>) -> T) -> Option<T> {
        let (player, generation) = (&mut self.players[number], &**self.catalog.generation());
        let machine = check_menu(&mut player.character, &self.world, &mut self.machines, generation);
        let (machine, session) = (machine.map(|it| self.machines.look(it)), player.character.session.as_ref()?);
        let (slots, values) = machine.map_or((&session.slots[..], &[][..]), |it| (it.slots(), it.values()));
        let (menu, inventory) = (&generation.menus[session.menu], &player.character.inventory);
        let wording = Wording { catalog: &self.catalog, language: &player.language };
        Some(work(Counter { generation, menu, inventory, slots, values }, wording))
    }

    pub(crate) fn survey_prospect(&mut self, number: usize) {
        self.players[number].prospect = self.prospect(number).unwrap_or_default();
    }

    fn prospect(&mut self, number: usize) -> Option<Prospect> {
        let (session, generation) = (self.players[number].character.session.as_ref()?, self.generation().clone());
        let (cell, screen, mut readings) = (session.cell, generation.screen_of(session.menu), Readings::default());
        // After a save is loaded, the partner may not be back yet.
        let seat = self.ties.seats.get(&self.players[number].profile.key).copied();
        let partner = seat.and_then(|seat| self.residents().find(|(key, ..)| *key == seat.partner));
        let (name, offered) =
            partner.map(|(_, name, it)| (name.to_owned(), it.offer(&generation).map(Vec::from))).unzip();
        let partner_seat = seat.and_then(|it| self.ties.seats.get(&it.partner)).copied();
        for Binding { path, reading, .. } in &screen.bindings {
            let has_confirmed = |seat: Option<Seat>| Some(Value::Flag(seat.is_some_and(|it| it.has_confirmed)));
            let value = match reading {
                _ if readings.values.contains_key(path) || readings.lists.contains_key(path) => None,
                Reading::Deal(DealReading::Confirmed) => has_confirmed(seat),
                Reading::Deal(DealReading::PartnerConfirmed) => has_confirmed(partner_seat),
                Reading::Deal(DealReading::PartnerName) => name.clone().map(Value::Text),
                Reading::Deal(DealReading::Owner) => cell.map(|it| Value::Text(self.owner_name(it))),
                Reading::Deal(own) => self.at_counter(number, |it, wording| it.read(own, wording))?,
                Reading::List(ListReading::Change(container)) => {
                    let rows = self.at_counter(number, |it, wording| it.change_for(container, wording))?;
                    readings.lists.insert(path.clone(), rows);
                    None
                }
                _ => None,
            };
            readings.values.extend(value.map(|value| (path.clone(), value)));
        }
        let offer = match offered.flatten() {
            Some(slots) => Offer { terms: terms_of(&slots), slots },
            None if screen.actions.iter().any(|it| it.action.is_of_dealings()) => {
                Offer { slots: Vec::new(), terms: self.at_counter(number, |it, _| it.terms())? }
            }
            None => Offer::default(),
        };
        Some(Prospect { readings, offer })
    }

    /// A press on an element that the screen has ready, and whose action this is.
    pub(crate) fn deal(&mut self, number: usize, action: &ScreenAction, pressed: &Press) -> Option<()> {
        if pressed.terms != self.players[number].prospect.offer.terms {
            self.players[number].say("The offer has just changed. Look at it again.");
            return None;
        }
        let ScreenAction::Deal(name) = action else { return self.confirm_trade(number) };
        let order = Order { typed: &pressed.text, row: pressed.row.map(|it| it as usize) };
        let planned = self.at_counter(number, |it, wording| it.plan(name, order).map_err(|why| wording.text(why)))?;
        let player = &mut self.players[number];
        let dealt = planned.map_err(|why| player.say(why)).ok()?;
        let (inventory, session) = (&mut player.character.inventory, player.character.session.as_mut()?);
        match session.cell.and_then(|cell| self.machines.at(cell)) {
            Some(handle) => self.machines.change(handle, |it| dealt.commit(inventory, it.slots_mut())),
            None => dealt.commit(inventory, &mut session.slots),
        }
        Some(())
    }
}
