//! The pause menu. The world runs on behind it.

use std::ops::RangeInclusive;

use packwright_content::Stack;

use crate::{
    Screen, Settings,
    aids::{Moment, page_of},
    settings::BINDINGS,
};

pub(crate) const SCREEN: &str = "packwright:pause";

pub(crate) struct Pause {
    pub screen: Screen,
    /// The binding that the next key goes to.
    pub listening: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    Resume,
    Quit,
    EditHud,
    EditWheel,
}

impl Pause {
    pub(crate) fn open(Moment { pages, viewport, .. }: Moment<'_>) -> Self {
        Self { screen: Screen::open(pages, page_of(SCREEN, &pages.generation), viewport), listening: None }
    }

    /// `clicked` are names of elements. The view distance is the one in use, and the scale the most that fits.
    pub(crate) fn click(
        &mut self,
        clicked: &[String],
        settings: &mut Settings,
        view_distance: u8,
        largest_scale: u8,
    ) -> Option<Choice> {
        let is_on = |id: &str| clicked.iter().any(|name| name == id);
        let stepped = |name: &str, now: i32, step: i32, range: RangeInclusive<i32>| {
            let sign = i32::from(is_on(&format!("more:{name}"))) - i32::from(is_on(&format!("less:{name}")));
            (sign != 0).then(|| (now + sign * step).clamp(*range.start(), *range.end()))
        };
        let Settings { field_of_view, sensitivity, gui_scale, .. } = *settings;
        let distance = stepped("view_distance", view_distance.into(), 1, Settings::VIEW_DISTANCES);
        settings.view_distance = distance.map(|it| it as u8).or(settings.view_distance);
        settings.field_of_view = stepped("field_of_view", field_of_view.into(), 5, Settings::FIELDS_OF_VIEW)
            .map_or(field_of_view, |it| it as u8);
        settings.sensitivity =
            stepped("sensitivity", sensitivity.into(), 10, Settings::SENSITIVITIES).map_or(sensitivity, |it| it as u16);
        // The largest is kept as "automatic", so that it follows the window.
        let scale =
            stepped("gui_scale", gui_scale.unwrap_or(u8::MAX).min(largest_scale).into(), 1, Settings::GUI_SCALES);
        settings.gui_scale = scale.map_or(gui_scale, |it| Some(it as u8).filter(|it| *it < largest_scale));
        settings.wheel.toggle ^= is_on("wheel_toggle");
        settings.wheel.scroll_turns_pages ^= is_on("scroll_turns_pages");
        settings.wheel.wrap_pages ^= is_on("wrap_pages");
        settings.keys.retain(|_, _| !is_on("reset_keys"));
        let choice = [
            ("resume", Choice::Resume),
            ("quit", Choice::Quit),
            ("edit_hud", Choice::EditHud),
            ("edit_wheel", Choice::EditWheel),
        ]
        .into_iter()
        .find(|(id, _)| is_on(id));
        self.listening = BINDINGS.iter().position(|(_, name, _)| is_on(&format!("key:{name}")));
        choice.map(|(_, choice)| choice)
    }

    pub(crate) fn lay_out(
        &mut self,
        settings: &Settings,
        view_distance: u8,
        Moment { pages, viewport, seconds, .. }: Moment<'_>,
    ) {
        self.screen.keep_up(pages, page_of(SCREEN, &pages.generation), viewport);
        let page = &mut self.screen.page;
        page.set_text("view_distance", view_distance.to_string());
        page.set_text("field_of_view", format!("{}°", settings.field_of_view));
        page.set_text("sensitivity", format!("{}%", settings.sensitivity));
        page.set_text("gui_scale", settings.gui_scale.map_or(pages.text("Auto").into(), |it| format!("{it}×")));
        let yes_or_no = |is_on| pages.text(if is_on { "Yes" } else { "No" });
        page.set_text("wheel_toggle", pages.text(if settings.wheel.toggle { "Toggle" } else { "Hold" }));
        page.set_text("scroll_turns_pages", yes_or_no(settings.wheel.scroll_turns_pages));
        page.set_text("wrap_pages", yes_or_no(settings.wheel.wrap_pages));
        for (nth, (_, name, _)) in BINDINGS.iter().enumerate() {
            let (id, is_listening) = (format!("key:{name}"), self.listening == Some(nth));
            page.set_text(&id, if is_listening { "?".into() } else { settings.key_label(nth) });
            page.set_class(&id, "listening", is_listening);
        }
        self.screen.lay_out(seconds, |_, _| Stack::EMPTY);
    }
}
