//! "How is this made?" and "What uses this?", for every recipe type.

use std::sync::{Arc, Weak};

use packwright_content::*;
use packwright_menus::Wording;

use crate::{
    Button, Screen,
    aids::{Behaviour, Moment, Wish},
};

pub(crate) const SCREEN: &str = "packwright:recipes";
const CARDS: usize = 12;
const STATIONS: usize = 8;
/// Of the inputs of a recipe that has no pattern.
const COLUMNS: usize = 3;
const LONGEST_HISTORY: usize = 64;

/// Things go by name, so that a reload answers the same question.
#[derive(Clone, PartialEq)]
pub(crate) enum Question {
    Making(String),
    Using(String),
    OfType(Id),
}

/// A question, the type whose recipes are shown, and the page of them.
#[derive(Clone)]
struct Place {
    question: Question,
    tab: usize,
    page: usize,
}

pub(crate) struct Lookup {
    place: Place,
    history: Vec<Place>,
    /// For each type, its recipes and its stations.
    answer: Vec<(RecipeTypeId, Vec<Arc<Recipe>>, Vec<ItemId>)>,
    answered: Option<(Weak<Generation>, Question)>,
    /// Whether the list should go back to its top.
    has_turned: bool,
}

/// For each cell, its entry and how much of it.
type Grid<'a> = Vec<Option<(&'a Entry, u64)>>;

/// The width of a recipe's inputs, and those and its outputs.
fn grids(recipe: &Recipe) -> (usize, [Grid<'_>; 2]) {
    fn listed(lists: [&[Entry]; 2]) -> Grid<'_> {
        lists.into_iter().flatten().filter(|it| it.kind != TraitType::Energy).map(|it| Some((it, it.amount))).collect()
    }
    let (width, inputs) = match &recipe.shape {
        Some(Shape { width, cells }) => {
            (*width, cells.iter().map(|it| Some((recipe.inputs.get(usize::from((*it)?))?, 1))).collect())
        }
        None => (COLUMNS, listed([&recipe.inputs, &recipe.tick_inputs])),
    };
    (width.min(inputs.len()), [inputs, listed([&recipe.outputs, &recipe.tick_outputs])])
}

impl Lookup {
    pub(crate) fn new(question: Question) -> Self {
        Self {
            place: Place { question, tab: 0, page: 0 },
            history: Vec::new(),
            answer: Vec::new(),
            answered: None,
            has_turned: false,
        }
    }

    fn subject(&self, wording: Wording<'_>) -> Option<Resource> {
        let (Question::Making(name) | Question::Using(name)) = &self.place.question else { return None };
        wording.catalog.find_resource(name)
    }

    fn answer(&mut self, wording: Wording<'_>) {
        let (generation, question) = (wording.catalog.generation(), &self.place.question);
        if self.answered.as_ref().is_some_and(|(from, it)| from.as_ptr() == Arc::as_ptr(generation) && it == question) {
            return;
        }
        let recipes = match (question, self.subject(wording)) {
            (Question::Making(_), Some(resource)) => generation.recipes_making(resource),
            (Question::Using(_), Some(resource)) => generation.recipes_using(resource),
            (Question::OfType(id), _) => {
                let of_type = |kind| (kind, generation.recipe_types[kind].recipes.members().to_vec());
                generation.recipe_types.find(id.as_str()).map(of_type).into_iter().collect()
            }
            _ => Vec::new(),
        };
        self.answer = recipes.into_iter().map(|(kind, all)| (kind, all, generation.stations(kind))).collect();
        self.answered = Some((Arc::downgrade(generation), question.clone()));
    }

    fn recipes(&self) -> &[Arc<Recipe>] {
        self.answer.get(self.place.tab).map_or(&[], |(_, recipes, _)| recipes)
    }

    fn cards(&self) -> &[Arc<Recipe>] {
        self.recipes().chunks(CARDS).nth(self.place.page).unwrap_or_default()
    }

    fn go_to(&mut self, place: Place) {
        (self.place, self.has_turned) = (place, true);
    }

    fn ask(&mut self, question: Question) {
        if question != self.place.question {
            self.history.push(self.place.clone());
            self.history.drain(..self.history.len().saturating_sub(LONGEST_HISTORY));
            self.go_to(Place { question, tab: 0, page: 0 });
        }
    }

    fn turn(&mut self, pages: isize) {
        self.go_to(Place { page: self.place.page.saturating_add_signed(pages), ..self.place.clone() });
    }

    fn go_back(&mut self) {
        self.history.pop().into_iter().for_each(|place| self.go_to(place));
    }

    fn show_heading(&self, screen: &mut Screen, wording: Wording<'_>) {
        let (question, subject) = (&self.place.question, self.subject(wording));
        let of_type = || {
            self.answer
                .first()
                .map(|(kind, ..)| wording.catalog.generation().title(Named::RecipeType(*kind), wording.language))
        };
        screen.page.set_text("subject", subject.map(|it| wording.title(it)).or_else(of_type).unwrap_or_default());
        screen.draw("icon".into(), subject.map_or(Stack::EMPTY, |it| Stack::new(it, 1)));
        for (id, is_asked) in
            [("making", matches!(question, Question::Making(_))), ("using", matches!(question, Question::Using(_)))]
        {
            screen.page.set_shown(id, subject.is_some());
            screen.page.set_class(id, "chosen", is_asked);
        }
        screen.page.set_shown("icon", subject.is_some());
        screen.page.set_shown("nothing", self.recipes().is_empty());
        screen.page.set_enabled("back", !self.history.is_empty());
    }

    /// An entry with alternatives shows another each second, unless the subject is one of them.
    fn show_card(&self, card: usize, recipe: &Recipe, screen: &mut Screen, moment: Moment<'_>) {
        let (subject, (width, grids)) = (self.subject(moment.wording), grids(recipe));
        screen.page.set_number(&format!("card[{card}]"), "--columns", width as f32);
        screen.page.set_text(&format!("terms[{card}]"), moment.wording.terms(recipe).join("\n"));
        for (side, cells) in ["input", "output"].into_iter().zip(grids) {
            screen.page.repeat(&format!("{side}s[{card}]"), cells.len());
            for (cell, (entry, amount)) in cells.into_iter().enumerate().filter_map(|(cell, it)| Some((cell, it?))) {
                let members = entry.ingredient.members();
                let in_turn = members.get(moment.seconds as usize % members.len().max(1)).copied();
                let shown = subject.filter(|it| members.contains(it)).or(in_turn);
                screen.draw(format!("{side}[{card}][{cell}]"), shown.map_or(Stack::EMPTY, |it| Stack::new(it, amount)));
            }
        }
    }
}

impl Behaviour for Lookup {
    fn id(&self) -> &'static str {
        SCREEN
    }

    fn show(&mut self, screen: &mut Screen, moment: Moment<'_>) -> bool {
        let Moment { wording, pages, .. } = moment;
        self.answer(wording);
        self.place.tab = self.place.tab.min(self.answer.len().saturating_sub(1));
        let page_count = self.recipes().len().div_ceil(CARDS).max(1);
        self.place.page = self.place.page.min(page_count - 1);
        self.show_heading(screen, wording);

        screen.page.repeat("types", self.answer.len());
        for (tab, (kind, ..)) in self.answer.iter().enumerate() {
            screen
                .page
                .set_text(&format!("type[{tab}]"), pages.generation.title(Named::RecipeType(*kind), wording.language));
            screen.page.set_class(&format!("type[{tab}]"), "chosen", tab == self.place.tab);
        }
        let stations = self.answer.get(self.place.tab).map_or(&[][..], |(.., stations)| stations);
        screen.page.repeat("stations", stations.len().min(STATIONS));
        for (nth, item) in stations.iter().take(STATIONS).enumerate() {
            screen.draw(format!("station[{nth}]"), Stack::new(Resource::of_item(*item), 1));
        }
        screen.page.repeat("cards", self.cards().len());
        self.cards().iter().enumerate().for_each(|(card, recipe)| self.show_card(card, recipe, screen, moment));
        screen.page.set_text("page", format!("{} / {page_count}", self.place.page + 1));
        screen.page.set_enabled("previous", self.place.page > 0);
        screen.page.set_enabled("next", self.place.page + 1 < page_count);
        if std::mem::take(&mut self.has_turned) {
            screen.page.reveal("card[0]");
        }
        true
    }

    fn click(
        &mut self,
        element: (&str, Option<usize>),
        button: Button,
        screen: &mut Screen,
        moment: Moment<'_>,
    ) -> Option<Wish> {
        match (element, self.place.question.clone()) {
            (("type", Some(tab)), question) => self.go_to(Place { question, tab, page: 0 }),
            (("making", _), Question::Using(name)) => self.ask(Question::Making(name)),
            (("using", _), Question::Making(name)) => self.ask(Question::Using(name)),
            (("previous", _), _) => self.turn(-1),
            (("next", _), _) => self.turn(1),
            (("back", _), _) => self.go_back(),
            _ => return screen.pointed_stack().map(|stack| Wish::about(stack.resource, button, moment.wording)),
        }
        None
    }

    fn key(&mut self, name: &str) {
        match name {
            "Backspace" => self.go_back(),
            "ArrowLeft" | "PageUp" => self.turn(-1),
            "ArrowRight" | "PageDown" => self.turn(1),
            _ => {}
        }
    }

    fn note(&self, (id, cell): (&str, Option<usize>), moment: Moment<'_>) -> Option<String> {
        let (side, card) = packwright_ui::split_row(id);
        let (_, grids) = grids(self.cards().get(card?)?);
        let (entry, _) = (*grids[["input", "output"].iter().position(|it| *it == side)?].get(cell?)?)?;
        Some(moment.wording.particulars(entry).join("\n"))
    }

    fn take_up(&mut self, question: Question) {
        self.ask(question);
    }
}
