//! The screen in which a player lays out the wheel's first page.

use std::collections::BTreeSet;

use packwright_actors::Offer;
use packwright_content::WHEEL_CELLS;
use packwright_hud::sector_direction;
use packwright_protocol::Action;

use super::{Cell, Holdings};
use crate::{
    Button, Screen,
    aids::{Behaviour, Moment, Wish},
};

pub(crate) const SCREEN: &str = "packwright:wheel_editor";

#[derive(Default)]
pub(crate) struct Editor {
    /// The cell that the next choice goes in.
    selected: usize,
}

/// The ids of all that is learned or on offer, in the packs' order.
fn choices(holdings: Holdings<'_>) -> Vec<&str> {
    let abilities = &holdings.wording.catalog.generation().abilities;
    let offered = holdings.sources.iter().flat_map(|it| &it.offers).filter_map(|offer| match offer {
        Offer::Ability(id) => Some(id),
        Offer::Storage(_) => None,
    });
    let keys = BTreeSet::from_iter(
        holdings.character.powers.learned.iter().chain(offered).filter_map(|id| abilities.find(id)),
    );
    keys.into_iter().map(|key| abilities.id(key).as_str()).collect()
}

fn cell_of(id: Option<&str>, holdings: Holdings<'_>) -> Option<Cell> {
    holdings.cell(Offer::Ability(id?.into()))
}

impl Behaviour for Editor {
    fn id(&self) -> &'static str {
        SCREEN
    }

    fn show(&mut self, screen: &mut Screen, Moment { holdings, .. }: Moment<'_>) -> bool {
        let (layout, choices) = (&holdings.character.powers.layout, choices(holdings));
        screen.page.repeat("cells", WHEEL_CELLS);
        for (nth, id) in layout.iter().enumerate() {
            let element = format!("cell[{nth}]");
            screen.page.set_number(&element, "--x", sector_direction(nth).x);
            screen.page.set_number(&element, "--y", sector_direction(nth).y);
            screen.page.set_class(&element, "chosen", nth == self.selected);
            let cell = cell_of(id.as_deref(), holdings);
            screen
                .page
                .set_tooltip(&element, cell.as_ref().map(|it| holdings.describe(it).join("\n")).unwrap_or_default());
            screen.draw_cell(element, cell.as_ref());
        }
        screen.page.repeat("choices", choices.len());
        for (nth, cell) in choices.iter().enumerate().filter_map(|(nth, id)| Some((nth, cell_of(Some(id), holdings)?)))
        {
            let (row, lines) = (format!("choice[{nth}]"), holdings.describe(&cell));
            screen.page.set_text(&format!("choice_name[{nth}]"), lines.first().cloned().unwrap_or_default());
            screen.page.set_tooltip(&row, lines.join("\n"));
            screen.page.set_class(&row, "in_use", layout.iter().flatten().any(|it| it == choices[nth]));
            screen.adorn(format!("choice_icon[{nth}]"), cell.icon);
        }
        screen.page.set_shown("nothing", choices.is_empty());
        screen.page.set_enabled("clear", layout[self.selected].is_some());
        true
    }

    fn click(
        &mut self,
        element: (&str, Option<usize>),
        button: Button,
        _: &mut Screen,
        moment: Moment<'_>,
    ) -> Option<Wish> {
        let mut layout = moment.holdings.character.powers.layout.clone();
        match (element, button) {
            (("cell", Some(nth @ ..WHEEL_CELLS)), Button::Primary) => {
                self.selected = nth;
                return None;
            }
            (("cell", Some(nth @ ..WHEEL_CELLS)), Button::Secondary) => layout[nth] = None,
            (("clear", None), _) => layout[self.selected] = None,
            // One that is on the wheel already changes places with what it replaces.
            (("choice", Some(row)), Button::Primary) => {
                let choice = Some(choices(moment.holdings).get(row)?.to_string());
                match layout.iter().position(|it| *it == choice) {
                    Some(from) => layout.swap(from, self.selected),
                    None => layout[self.selected] = choice,
                }
                self.selected = (self.selected + 1) % WHEEL_CELLS;
            }
            _ => return None,
        }
        Some(Wish::Ask(Action::Arrange(layout.into())))
    }
}
