//! A player's screens, worked with a pointer and a keyboard as the game's are. Nothing is painted.

use glam::{UVec2, Vec2};
use packwright_base::did_you_mean;
use packwright_client::{Button, Input, Interface, Replica};
use packwright_content::ScreenVerb;
use packwright_mod_host::Mods;
use packwright_protocol::TICK_RATE;
use packwright_ui::Viewport;

use super::requests::with_help;

/// The smallest that every page must fit.
const WINDOW: UVec2 = UVec2::new(400, 240);

pub(crate) struct Desk {
    pub interface: Interface,
    seconds: f64,
}

/// Which of the screens that are shown has the element of this name.
pub(crate) fn having(name: &str, interface: &Interface) -> Result<usize, String> {
    let (screens, numbered) = (interface.shown(), format!("{name}[0]"));
    let names = || screens.iter().flat_map(|it| it.page.names()).collect::<Vec<_>>();
    screens.iter().position(|it| it.page.names().any(|known| known == name)).ok_or_else(|| match screens.is_empty() {
        true => "has no screen open".into(),
        false => {
            let help = did_you_mean(if names().contains(&&*numbered) { &numbered } else { name }, names());
            with_help(format!("has a screen with no element {name:?}"), help)
        }
    })
}

/// `inputs`, with the keys of `chord` down.
fn holding(chord: &str, inputs: Vec<Input>) -> Vec<Input> {
    let place = |name| if let "Shift" | "Control" = name { format!("{name}Left") } else { String::from(name) };
    let keys = |is_down| chord.split_terminator('+').map(move |name| Input::Key(place(name), is_down));
    keys(true).chain(inputs).chain(keys(false).rev()).collect()
}

impl Desk {
    pub(crate) fn new(replica: &Replica, mods: &Mods) -> Self {
        Self {
            interface: Interface::with_mods(replica.generation(), Viewport::new(WINDOW), 1, mods.clone()),
            seconds: 0.0,
        }
    }

    pub(crate) fn show_tick(&mut self, tick: u64, replica: &mut Replica) {
        self.seconds = tick as f64 / f64::from(TICK_RATE);
        self.lay_out(replica);
    }

    pub(crate) fn lay_out(&mut self, replica: &mut Replica) {
        self.interface.prepare_hud(replica);
        self.interface.lay_out(replica, Viewport::new(WINDOW), self.seconds);
    }

    pub(crate) fn perform(&mut self, verb: &ScreenVerb, replica: &mut Replica) -> Result<(), String> {
        self.lay_out(replica);
        let click = |at, button| vec![Input::Pointer(at), Input::Press(button), Input::Release(button)];
        let inputs = match verb {
            ScreenVerb::Press(target) | ScreenVerb::RightPress(target) => {
                let (chord, name) = target.rsplit_once('+').unwrap_or(("", target));
                let button = if matches!(verb, ScreenVerb::Press(_)) { Button::Primary } else { Button::Secondary };
                holding(chord, click(self.find(name, true, replica)?, button))
            }
            ScreenVerb::Hover(name) => vec![Input::Pointer(self.find(name, false, replica)?)],
            ScreenVerb::Scroll(name, notches) => {
                vec![Input::Pointer(self.find(name, false, replica)?), Input::Scroll(*notches)]
            }
            ScreenVerb::Key(chord) => holding(chord, Vec::new()),
            ScreenVerb::Hold(name, is_down) => vec![Input::Key(name.clone(), *is_down)],
            ScreenVerb::Type(into, text) => {
                if let Some(name) = into {
                    let at = self.find(name, true, replica)?;
                    self.send(click(at, Button::Primary), replica)?;
                    self.is_typing().then_some(()).ok_or(format!("cannot type in {name:?}, which is not an input"))?;
                    self.send([holding("Control+A", vec![]), holding("Backspace", vec![])].concat(), replica)?;
                }
                self.is_typing().then_some(()).ok_or("has no input with the keyboard")?;
                vec![Input::Text(text.clone())]
            }
        };
        self.send(inputs, replica)
    }

    fn send(&mut self, inputs: Vec<Input>, replica: &mut Replica) -> Result<(), String> {
        inputs.iter().try_for_each(|input| self.interface.handle(input, replica)).map_err(|error| error.to_string())
    }

    fn is_typing(&self) -> bool {
        self.interface.shown().iter().any(|it| it.page.is_typing())
    }

    /// Scrolls to an element, and gives a point at which the pointer is on it.
    fn find(&mut self, name: &str, must_be_enabled: bool, replica: &mut Replica) -> Result<Vec2, String> {
        let nth = having(name, &self.interface)?;
        self.interface.shown_mut()[nth].page.reveal(name);
        let area = self.interface.shown()[nth].page.area_of(name);
        let [min, max] = area.and_then(|it| it.seen()).ok_or(format!("cannot see {name:?}"))?;
        self.send(vec![Input::Pointer(min.midpoint(max))], replica)?;
        let page = &self.interface.shown()[nth].page;
        match page.pointed().any(|it| it == name) {
            false => Err(format!("cannot reach {name:?}: the middle of it is covered or cut off")),
            true if must_be_enabled && page.is_disabled(name) => {
                Err(format!("cannot press {name:?}, which is disabled"))
            }
            true => Ok(min.midpoint(max)),
        }
    }
}
