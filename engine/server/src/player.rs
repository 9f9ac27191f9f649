//! One player's connection, and what has gone over it.

use std::sync::Arc;

use glam::IVec2;
use packwright_actors::{Character, Source};
use packwright_content::{DEFAULT_LANGUAGE, Generation};
use packwright_protocol::{Action, PipeError, Profile, ServerEnd, Shelf, Update};
use packwright_recipe_book::Keeper;
use rustc_hash::FxHashSet;

use crate::{report::Reported, sightings::Sight};

/// In bytes: a few hundred columns.
const CONGESTION: usize = 2 << 20;

/// The moves that a player has in hand on joining, so that one which comes a little early is not refused.
const HEAD_START: u32 = 4;

pub(crate) struct Player {
    /// None once the client has gone, or has been sent away.
    end: Option<ServerEnd>,
    /// Why it was sent away.
    pub dismissal: Option<String>,
    shelf: Shelf,
    pub profile: Profile,
    pub character: Character,
    pub books: Keeper,
    pub view_distance: i32,
    pub language: String,
    pub columns: FxHashSet<IVec2>,
    /// The column around which all of `columns` have been sent.
    pub streamed_around: Option<IVec2>,
    /// Moves that may still be made. One is earned each tick, so no client outruns the clock.
    pub moves_in_hand: u32,
    pub answered: u64,
    pub reported: Reported,
    pub sight: Sight,
    /// Those of the wheel, as last sent.
    pub sources: Vec<Source>,
    /// None until the generation's mods have been asked.
    pub sources_of_mods: Option<Vec<Source>>,
    pub prospect: crate::deals::Prospect,
}

impl Player {
    /// `number` is what other players know this one by.
    pub(crate) fn new(
        end: ServerEnd,
        shelf: Shelf,
        profile: Profile,
        (character, books): (Character, Keeper),
        number: u64,
    ) -> Self {
        Self {
            end: Some(end),
            dismissal: None,
            shelf,
            profile,
            character,
            books,
            view_distance: 1,
            language: DEFAULT_LANGUAGE.into(),
            columns: FxHashSet::default(),
            streamed_around: None,
            moves_in_hand: HEAD_START,
            answered: 0,
            reported: Reported::default(),
            prospect: <_>::default(),
            sight: Sight::new(number),
            sources: Vec::new(),
            sources_of_mods: None,
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.end.is_some()
    }

    /// Whether so much is still on its way that more land would only delay the rest.
    pub(crate) fn is_congested(&self) -> bool {
        self.end.as_ref().is_none_or(|end| end.backlog() > CONGESTION)
    }

    pub(crate) fn send(&mut self, update: &Update) {
        if let Some(Err(error)) = self.end.as_ref().map(|end| end.send(update)) {
            self.lose(&error);
        }
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.send(&Update::Message(text.into()));
    }

    pub(crate) fn dismiss(&mut self, reason: String) {
        if let Some(end) = self.end.take() {
            // It may be too late to tell them.
            drop(end.send(&Update::Goodbye(reason.clone())));
            self.dismissal = Some(reason);
        }
    }

    fn lose(&mut self, error: &PipeError) {
        match error {
            PipeError::Closed => self.end = None,
            refusal => self.dismiss(refusal.to_string()),
        }
    }

    pub(crate) fn receive(&mut self) -> Option<Action> {
        let request = self.end.as_ref()?.receive().unwrap_or_else(|error| {
            self.lose(&error);
            None
        })?;
        if request.number != self.answered + 1 {
            self.dismiss(format!("request {} came where {} was due", request.number, self.answered + 1));
            return None;
        }
        self.answered = request.number;
        Some(request.action)
    }

    pub(crate) fn announce(&mut self, generation: &Arc<Generation>) {
        self.shelf.put(generation.clone());
        self.send(&Update::Generation(generation.hash));
        self.reported = Reported::default();
        self.sources_of_mods = None;
    }
}
