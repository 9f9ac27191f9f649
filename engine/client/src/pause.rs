//! The pause menu. The world runs on behind it.

use std::{ops::RangeInclusive, sync::Arc};

use glam::Vec2;
use packwright_content::{Generation, Target, Value};
use packwright_ui::Viewport;

use crate::{Screen, Settings, hud::set_class, settings::BINDINGS};

const PAGE: &str = "/packwright/pause.html";

pub(crate) struct Pause {
    pub screen: Screen,
    /// The binding that the next key goes to.
    pub listening: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Resume,
    Quit,
}

impl Pause {
    pub(crate) fn open(generation: &Arc<Generation>, viewport: Viewport) -> Self {
        Self { screen: Screen::open(generation, PAGE, viewport), listening: None }
    }

    /// `view_distance` is the one in use.
    pub(crate) fn click(&mut self, pointer: Vec2, settings: &mut Settings, view_distance: u8) -> Option<Choice> {
        let is_on = |id: &str| self.screen.page.is_over(id, pointer);
        let stepped = |name: &str, now: i32, step: i32, range: RangeInclusive<i32>| {
            let sign = i32::from(is_on(&format!("more:{name}"))) - i32::from(is_on(&format!("less:{name}")));
            (sign != 0).then(|| (now + sign * step).clamp(*range.start(), *range.end()))
        };
        let Settings { field_of_view, sensitivity, .. } = *settings;
        let distance = stepped("view_distance", view_distance.into(), 1, Settings::VIEW_DISTANCES);
        settings.view_distance = distance.map(|it| it as u8).or(settings.view_distance);
        settings.field_of_view = stepped("field_of_view", field_of_view.into(), 5, Settings::FIELDS_OF_VIEW)
            .map_or(field_of_view, |it| it as u8);
        settings.sensitivity =
            stepped("sensitivity", sensitivity.into(), 10, Settings::SENSITIVITIES).map_or(sensitivity, |it| it as u16);
        settings.keys.retain(|_, _| !is_on("reset_keys"));
        let choice = [("resume", Choice::Resume), ("quit", Choice::Quit)].into_iter().find(|(id, _)| is_on(id));
        self.listening = BINDINGS.iter().position(|(_, name, _)| is_on(&format!("key:{name}")));
        choice.map(|(_, choice)| choice)
    }

    pub(crate) fn show(
        &mut self,
        generation: &Arc<Generation>,
        viewport: Viewport,
        settings: &Settings,
        view_distance: u8,
    ) {
        self.screen.keep_up(generation, PAGE, viewport);
        let page = &mut self.screen.page;
        page.set("view_distance", Target::Text, Value::Number(view_distance.into()));
        page.set("field_of_view", Target::Text, Value::Text(format!("{}°", settings.field_of_view)));
        page.set("sensitivity", Target::Text, Value::Text(format!("{}%", settings.sensitivity)));
        for (nth, (_, name, _)) in BINDINGS.iter().enumerate() {
            let (id, is_listening) = (format!("key:{name}"), self.listening == Some(nth));
            page.set(&id, Target::Text, Value::Text(if is_listening { "?" } else { settings.key_of(nth) }.into()));
            set_class(page, &id, "listening", is_listening);
        }
    }
}
