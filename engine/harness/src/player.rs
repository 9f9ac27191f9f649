//! One `[[player]]` of a test: a real client, less its window.

mod desk;
mod requests;

use std::collections::VecDeque;

use desk::Desk;
pub(crate) use desk::having;
use packwright_actors::{Character, Mode, PlayerKey};
use packwright_base::{Diagnostic, Place};
use packwright_client::Replica;
use packwright_content::{PlayerVerb, StateId, TestPlayer};
use packwright_mod_host::Mods;
use packwright_protocol::{Action, Profile, Shelf, pipe};
use packwright_server::Server;
use packwright_world::{Body, Intent};
use requests::Requests;
pub(crate) use requests::slots_of;

use crate::run::failure;

/// Their requests are fewer than a server takes in one tick, so that none is left in the pipe for a save to lose.
const ACTS_PER_TICK: usize = 60;

pub(crate) struct Player<'a> {
    pub profile: Profile,
    /// None while they are not in the world.
    pub replica: Option<Replica>,
    /// Made when the test first works a screen or looks at one, since pages are slow to open.
    pub desk: Option<Desk>,
    /// The messages of the last tick.
    pub told: Vec<String>,
    written: &'a TestPlayer,
    mods: Mods,
    intended: VecDeque<(&'a PlayerVerb, &'a Place)>,
    is_leaving: bool,
}

impl<'a> Player<'a> {
    pub(crate) fn new(number: u8, written: &'a TestPlayer, mods: &Mods) -> Self {
        let profile = Profile { key: PlayerKey([number; 32]), name: written.name.clone(), is_operator: true };
        Self {
            profile,
            replica: None,
            desk: None,
            told: Vec::new(),
            written,
            mods: mods.clone(),
            intended: VecDeque::new(),
            is_leaving: false,
        }
    }

    /// Joins as the character that the test describes.
    pub(crate) fn arrive(&mut self, server: &mut Server) -> Result<(), String> {
        let TestPlayer { cell, is_creative, ref items, health, food, .. } = *self.written;
        let mut character = Character::new(cell, if is_creative { Mode::Creative } else { Mode::Survival });
        // A newcomer's first fall does no harm, but a test may be about just that fall.
        character.stance.body = Body::standing_in(cell);
        items.iter().for_each(|stack| character.inventory.take_in(*stack, server.generation()));
        let vitals = &mut character.stance.vitals;
        (vitals.health, vitals.food) = (health.unwrap_or(vitals.health), food.unwrap_or(vitals.food));
        self.join(server)?;
        if let Some(newcomer) = server.character_mut(self.profile.key) {
            *newcomer = character;
        }
        Ok(())
    }

    pub(crate) fn join(&mut self, server: &mut Server) -> Result<(), String> {
        let ((server_end, client_end), shelf) = (pipe(), Shelf::default());
        server.join(server_end, shelf.clone(), self.profile.clone())?;
        let replica = self.replica.insert(Replica::new(client_end, shelf).map_err(|error| error.to_string())?);
        replica.receive().map_err(|error| error.to_string())
    }

    pub(crate) fn intend(&mut self, verb: &'a PlayerVerb, place: &'a Place) {
        self.intended.push_back((verb, place));
    }

    /// Sends a tick's requests. A command, a press or leaving ends the turn, as it does for the server.
    pub(crate) fn take_turn(&mut self, server: &mut Server, test: &Place) -> Vec<Diagnostic> {
        let (tick, name) = (server.machines().now(), &self.written.name);
        let fail = |place, message| failure(tick, place, format_args!("{name:?} {message}"));
        let mut failures = Vec::from_iter(self.live(server).err().map(|message| fail(test, message)));
        let (mut requests, mut has_opened) = (Requests::new(self.profile.key, server), false);
        for _ in 0..ACTS_PER_TICK {
            // A screen can be worked only once the server has said what is on it.
            let is_ready = |(verb, _): &mut (&PlayerVerb, _)| !(has_opened && matches!(verb, PlayerVerb::Screen(_)));
            let Some((verb, place)) = self.intended.pop_front_if(is_ready) else { break };
            has_opened |= matches!(verb, PlayerVerb::Use(_) | PlayerVerb::Rejoin);
            let outcome = match (verb, self.replica.is_some()) {
                (PlayerVerb::Rejoin, true) => Err("has not left".into()),
                (PlayerVerb::Rejoin, false) => {
                    self.join(server).map(|()| requests = Requests::new(self.profile.key, server))
                }
                (_, false) => Err("has left".into()),
                (PlayerVerb::Screen(_) | PlayerVerb::Command(_), true) => {
                    let outcome = self.at_desk(verb);
                    requests.menu = self.replica.as_ref().and_then(|it| Some(it.menu()?.menu));
                    outcome
                }
                (_, true) => requests.of(verb, server).and_then(|actions| self.send(actions)),
            };
            failures.extend(outcome.err().map(|message| fail(place, message)));
            self.is_leaving = matches!(verb, PlayerVerb::Leave) && self.replica.is_some();
            if self.is_leaving || self.replica.as_ref().is_some_and(|it| it.unanswered().any(Action::ends_turn)) {
                break;
            }
        }
        failures
    }

    fn at_desk(&mut self, verb: &PlayerVerb) -> Result<(), String> {
        let Some(replica) = &mut self.replica else { return Ok(()) };
        let desk = self.desk.get_or_insert_with(|| Desk::new(replica, &self.mods));
        match verb {
            PlayerVerb::Screen(verb) => desk.perform(verb, replica),
            PlayerVerb::Command(line) => {
                desk.lay_out(replica);
                desk.interface.command(line.clone(), replica).map_err(|it| it.to_string())
            }
            _ => Ok(()),
        }
    }

    /// Brings their screens up to date, for an expectation.
    pub(crate) fn look_at_screens(&mut self, tick: u64) {
        if let Some(replica) = &mut self.replica {
            self.desk.get_or_insert_with(|| Desk::new(replica, &self.mods)).show_tick(tick, replica);
        }
    }

    /// What a client sends on every tick. They stand still, or hover if they can, and keep digging until the block goes.
    fn live(&mut self, server: &mut Server) -> Result<(), String> {
        let digging = server.character_mut(self.profile.key).and_then(|it| it.stance.digging);
        let dig = digging.map(|(cell, _)| match server.world().get(cell).unwrap_or_default() {
            StateId::AIR => Action::Dig(None),
            _ => Action::Break(cell),
        });
        self.send([Action::Move(Intent { fly: true, ..Intent::default() })].into_iter().chain(dig))
    }

    fn send(&mut self, actions: impl IntoIterator<Item = Action>) -> Result<(), String> {
        let Some(replica) = &mut self.replica else { return Ok(()) };
        actions
            .into_iter()
            .try_for_each(|it| replica.act(it))
            .map_err(|error| format!("could not ask for that: {error}"))
    }

    /// Takes in the news at the end of a tick.
    pub(crate) fn listen(&mut self, server: &mut Server) -> Result<(), String> {
        let Some(replica) = &mut self.replica else { return Ok(()) };
        let outcome = replica.receive().map_err(|error| format!("{:?} {error}", self.written.name));
        self.told = replica.take_messages();
        replica.take_changes();
        self.desk.iter_mut().for_each(|desk| desk.show_tick(server.machines().now(), replica));
        if std::mem::take(&mut self.is_leaving) || outcome.is_err() {
            (self.replica, self.desk) = (None, None);
            server.kick(self.profile.key, "the test had them leave");
        }
        outcome
    }
}
