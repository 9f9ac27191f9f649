//! Brings two players into a shared menu, and takes them out again.

use packwright_actors::PlayerKey;
use packwright_content::{BadName, Stack};

use crate::Server;

impl Server {
    fn number_of(&self, key: PlayerKey) -> Option<usize> {
        self.players.iter().position(|it| it.profile.key == key)
    }

    fn partner_of(&self, number: usize) -> Option<usize> {
        self.number_of(self.ties.seats.get(&self.players[number].profile.key)?.partner)
    }

    fn offer_of(&self, number: usize) -> Option<&[Stack]> {
        self.players[number].character.offer(self.generation())
    }

    /// Asks the player of that name to trade, or accepts if they have asked.
    pub(crate) fn ask_to_trade(&mut self, number: usize, name: &str) -> Result<String, BadName> {
        let menu = self.generation().shared_menu().ok_or_else(|| BadName("No pack has a menu for trading".into()))?;
        let other = self.players.iter().position(|it| it.profile.name.eq_ignore_ascii_case(name));
        let other = other.ok_or_else(|| BadName(format!("No player named {name:?} is here")))?;
        if other == number && !self.settings.is_dev {
            return Err(BadName("You cannot trade with yourself".into()));
        }
        [number, other].into_iter().for_each(|it| self.tend_trade(it));
        let ([own, theirs], now) = ([number, other].map(|it| self.players[it].profile.clone()), self.machines.now());
        if let Some(busy) = [&own, &theirs].into_iter().find(|it| self.ties.seats.contains_key(&it.key)) {
            return Err(BadName(format!("{} is already trading", busy.name)));
        }
        if other != number && !self.ties.is_inviting(theirs.key, own.key, now) {
            if !self.ties.is_inviting(own.key, theirs.key, now) {
                self.ties.invite(own.key, theirs.key, now);
                self.players[other].say(format!("{0} would like to trade. Accept with /trade {0}", own.name));
            }
            return Ok(format!("Asked {} to trade", theirs.name));
        }
        self.ties.seat(own.key, theirs.key);
        for side in [number, other] {
            self.players[side].books.end_window();
            self.players[side].character.open_menu(menu, None, self.catalog.generation());
        }
        self.tend_trade(number);
        Ok(String::new())
    }

    /// Ends a player's trade if either side has left it, and else takes note of any change to the offers.
    pub(crate) fn tend_trade(&mut self, number: usize) {
        let (key, generation) = (self.players[number].profile.key, self.catalog.generation());
        let sides = [Some(number), self.partner_of(number)];
        if let [Some(own), Some(theirs)] = sides.map(|it| it.filter(|it| self.offer_of(*it).is_some())) {
            for player in [&self.players[own], &self.players[theirs]] {
                self.ties.note_offer(player.profile.key, player.character.offer(generation).unwrap_or_default());
            }
            return;
        }
        self.ties.unseat(key);
        for side in sides.into_iter().flatten() {
            let player = &mut self.players[side];
            if player.character.offer(generation).is_some() {
                player.character.close_menu(generation);
                player.say("The trade was called off");
            }
        }
    }

    /// Swaps the offers once both players have confirmed, if each has room for all of the other's.
    pub(crate) fn confirm_trade(&mut self, number: usize) -> Option<()> {
        let (key, other) = (self.players[number].profile.key, self.partner_of(number)?);
        self.ties.toggle_confirmation(key).then_some(())?;
        let after =
            |own: usize, giver| self.players[own].character.after_swap(self.offer_of(giver)?, self.generation());
        let news = match [after(number, other), after(other, number)] {
            [Some(own), Some(theirs)] => {
                (self.players[number].character, self.players[other].character) = (own, theirs);
                self.ties.unseat(key);
                self.log.push(format!(
                    "{} traded with {}",
                    self.players[number].profile.name, self.players[other].profile.name
                ));
                "The trade is done".into()
            }
            [own, _] => {
                self.ties.clear_confirmations(key);
                let name = &self.players[if own.is_none() { number } else { other }].profile.name;
                format!("{name} has no room for the other's offer")
            }
        };
        [number, other].into_iter().skip((other == number).into()).for_each(|it| self.players[it].say(&news));
        Some(())
    }
}
