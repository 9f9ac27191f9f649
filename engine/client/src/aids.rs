//! The screens that a client opens by itself, over the world or over a menu.

use packwright_content::{Aid as Kind, BadName, Generation, Id, MenuId, Resource};
use packwright_menus::Wording;
use packwright_protocol::Action;
use packwright_ui::{Pages, Stroke, Viewport};

use crate::{
    Button, Screen, hud,
    lookup::{Lookup, Question},
    picker::Picker,
    preview::Preview,
    wheel::{Editor, Holdings},
};

/// What a screen wants done.
pub(crate) enum Wish {
    Ask(Action),
    /// In this category, or in all.
    Picker(Option<String>),
    Lookup(Question),
    Preview(Id),
    Book(packwright_recipe_book::Input),
    HudEditor(hud::Shared),
    WheelEditor,
    Close,
}

impl Wish {
    pub(crate) fn for_menu(kind: Kind, menu: MenuId, generation: &Generation) -> Self {
        let (menu, machine) =
            (&generation.menus[menu], generation.menus[menu].machine.map(|it| &generation.machines[it]));
        let recipes = machine.and_then(|it| it.recipe_type).or(menu.crafting.map(|it| it.recipe_type));
        match (kind, recipes, machine.and_then(|it| it.structure)) {
            (Kind::Recipes, Some(own), _) => Self::Lookup(Question::OfType(generation.recipe_types.id(own).clone())),
            (Kind::Structure, _, Some(own)) => Self::Preview(generation.structures.id(own).clone()),
            _ => Self::Picker(Some("item".into())),
        }
    }

    /// The left button asks how it is made, and the right what uses it.
    pub(crate) fn about(resource: Resource, button: Button, wording: Wording<'_>) -> Self {
        let name = wording.catalog.resource_name(resource);
        Self::Lookup(if button == Button::Primary { Question::Making(name) } else { Question::Using(name) })
    }

    /// None for a line that is the server's to run.
    pub(crate) fn of_command(line: &str, generation: &Generation) -> Option<Result<Self, BadName>> {
        let usage = |usage| Err(BadName(format!("Usage: {usage}")));
        Some(match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["picker"] => Ok(Self::Picker(None)),
            ["picker", name] => Picker::find_category(name, generation).map(|it| Self::Picker(Some(it))),
            ["picker", ..] => usage(COMMANDS[0]),
            ["structure", "show", name] => {
                let found = generation.structures.find_typed(name, "structure");
                found.map(|it| Self::Preview(generation.structures.id(it).clone()))
            }
            ["structure", ..] => usage(COMMANDS[1]),
            _ => return None,
        })
    }
}

pub(crate) const COMMANDS: [&str; 3] = ["/picker [CATEGORY]", "/structure show STRUCTURE", hud::USAGE];

/// What a frame or an input happens in.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub pages: &'a Pages,
    pub wording: Wording<'a>,
    pub holdings: Holdings<'a>,
    pub viewport: Viewport,
    pub seconds: f64,
    pub sneaks: bool,
    pub is_creative: bool,
}

/// What one of these screens does. Its page is that of the engine's screen [`id`](Self::id).
pub(crate) trait Behaviour {
    fn id(&self) -> &'static str;

    /// Sets all that the page shows. False closes it.
    fn show(&mut self, screen: &mut Screen, moment: Moment<'_>) -> bool;

    /// `element` is one of those that were clicked, innermost first, until one has a wish.
    fn click(
        &mut self,
        element: (&str, Option<usize>),
        button: Button,
        screen: &mut Screen,
        moment: Moment<'_>,
    ) -> Option<Wish>;

    /// The left button has gone down, on what the page now holds.
    fn press(&mut self, _screen: &Screen) {}

    /// It is offered each key that the page had no use for, before that can close it. True if it takes it.
    fn stroke(&mut self, _stroke: Stroke<'_>) -> bool {
        false
    }

    /// The wheel was turned where the page has nothing to scroll.
    fn scroll(&mut self, _notches: i32) {}

    /// A key that the page had no use for, by its place on the keyboard.
    fn key(&mut self, _name: &str) {}

    /// The lookup answers a new question in place of the last.
    fn take_up(&mut self, _question: Question) {}

    /// What to say of the element under the pointer, after any stack's tooltip.
    fn note(&self, _element: (&str, Option<usize>), _moment: Moment<'_>) -> Option<String> {
        None
    }
}

pub(crate) struct Aid {
    pub behaviour: Box<dyn Behaviour>,
    pub screen: Screen,
}

pub(crate) fn page_of<'a>(screen: &str, generation: &'a Generation) -> &'a str {
    generation.screens.find(screen).map_or("", |key| &generation.screens[key].page)
}

impl Aid {
    /// None for a wish that opens nothing.
    pub(crate) fn open(wish: Wish, moment: Moment<'_>) -> Option<Self> {
        let behaviour: Box<dyn Behaviour> = match wish {
            Wish::Picker(category) => Box::new(Picker::new(category)),
            Wish::Lookup(question) => Box::new(Lookup::new(question)),
            Wish::Preview(structure) => Box::new(Preview::new(structure)),
            Wish::HudEditor(shared) => Box::new(hud::Editor::new(shared)),
            Wish::WheelEditor => Box::new(Editor::default()),
            Wish::Ask(_) | Wish::Book(_) | Wish::Close => return None,
        };
        let screen = Screen::open(moment.pages, page_of(behaviour.id(), &moment.pages.generation), moment.viewport);
        Some(Self { behaviour, screen })
    }

    /// False if it has closed.
    pub(crate) fn lay_out(&mut self, moment: Moment<'_>) -> bool {
        self.screen.keep_up(moment.pages, page_of(self.behaviour.id(), &moment.pages.generation), moment.viewport);
        let is_open = self.behaviour.show(&mut self.screen, moment);
        self.screen.lay_out(moment.seconds, |_, _| <_>::default());
        is_open
    }
}
