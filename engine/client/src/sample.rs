//! Any screen, with made-up contents, for authors to look at.

use std::collections::BTreeMap;

use glam::Vec2;
use packwright_actors::Character;
use packwright_content::*;
use packwright_menus::{Wording, ability_rows, reserve_rows, stack_row};
use packwright_recipe_book::{Catalogue, Panel, View};
use packwright_ui::{Pages, Viewport};

use crate::{
    Screen, Settings,
    aids::{Aid, Moment, Wish},
    book_screen::{self, BookScreen},
    lookup::{self, Question},
    pause::{self, Pause},
    picker, preview,
    wheel::{self, Holdings, Wheel},
};

/// A machine is shown half-way through a run of its first recipe. The page is painted.
pub fn sample_screen(screen: ScreenId, pages: &Pages, viewport: Viewport) -> Screen {
    let (generation, catalog) = (&pages.generation, &Catalog::new(pages.generation.clone()));
    let wording = Wording { catalog, language: &pages.language };
    let mut character = Character::default();
    generation.abilities.names().ids().iter().take(7).for_each(|id| _ = character.powers.learn(id.as_str()));
    let holdings = Holdings { character: &character, sources: &[], wording };
    let moment = Moment { pages, wording, holdings, viewport, seconds: 0.0, sneaks: false, is_creative: false };
    let wish = match generation.screens.id(screen).as_str() {
        picker::SCREEN => Some(Wish::Picker(Some("item".into()))),
        lookup::SCREEN => {
            let inputs = generation.recipes.values().iter().flat_map(|it| &it.inputs).filter_map(first_of);
            inputs.map(|it| Wish::Lookup(Question::Using(catalog.resource_name(it.resource)))).next()
        }
        crate::hud::EDITOR => Some(Wish::HudEditor(crate::hud::Editor::sample(viewport.in_gui_pixels().as_ivec2()))),
        wheel::EDITOR => Some(Wish::WheelEditor),
        preview::SCREEN => generation.structures.names().ids().last().cloned().map(Wish::Preview),
        _ => None,
    };
    let mut shown = if let Some(mut aid) = wish.and_then(|wish| Aid::open(wish, moment)) {
        aid.lay_out(moment);
        aid.screen
    } else if generation.screens.id(screen).as_str() == pause::SCREEN {
        let mut pause = Pause::open(moment);
        pause.lay_out(&Settings::default(), 8, moment);
        pause.screen
    } else if let Some(book) =
        (generation.screens.id(screen).as_str() == book_screen::SCREEN).then(|| of_book(moment)).flatten()
    {
        book
    } else if let Some(ring) =
        (generation.screens.id(screen).as_str() == wheel::RING).then(|| Wheel::sample(moment)).flatten()
    {
        ring
    } else {
        of_menu(screen, moment)
    };
    shown.page.paint();
    shown
}

/// The book that has the most tabs, by itself.
fn of_book(Moment { pages, viewport, .. }: Moment<'_>) -> Option<Screen> {
    let (menu, of_menu) = pages.generation.recipe_books.menus.iter().max_by_key(|(_, it)| it.tabs.len())?;
    let mut panel = Panel::new(&Catalogue::new(pages.generation.clone()), *menu, &pages.language);
    let recipes = &pages.generation.recipe_types[of_menu.recipe_type?].recipes;
    panel.set_stock(recipes.members().iter().take(1).flat_map(|it| &it.inputs).filter_map(first_of));
    let (book, page) = (of_menu.book.clone(), Some(panel.page().0));
    let view =
        View { book, is_enabled: true, is_filtering: false, is_pending: false, page, ghosts: Vec::new(), step: 0 };
    let (mut shown, middle, half) =
        (BookScreen::open(pages, viewport), viewport.in_gui_pixels() / 2.0, Vec2::new(88.0, 83.0));
    shown.frame =
        book_screen::frame_for(*menu, [(middle - half).floor(), (middle - half).floor() + half * 2.0], pages, viewport);
    shown.lay_out(&view, pages, (viewport, 0.0));
    Some(shown.screen)
}

fn first_of(entry: &Entry) -> Option<Stack> {
    Some(Stack::new(*entry.ingredient.members().first()?, entry.amount))
}

fn of_menu(screen: ScreenId, Moment { pages, wording, holdings, viewport, .. }: Moment<'_>) -> Screen {
    let (generation, contract) = (&*pages.generation, &pages.generation.screens[screen]);
    let menu = generation.menus.iter().find(|(_, menu)| menu.screen == screen);
    let machine = menu.and_then(|(_, menu)| menu.machine);
    let recipe_type = machine
        .and_then(|it| generation.machines[it].recipe_type)
        .or(menu.and_then(|(_, it)| Some(it.crafting?.recipe_type)));
    let grid = menu.and_then(|(_, menu)| Some((menu.crafting?.width?, menu.slot_count())));
    let fits = |shape: &Shape| {
        grid.is_some_and(|(width, slots)| shape.width <= width && shape.cells.len() / shape.width <= slots / width)
    };
    let is_shown = |it: &&std::sync::Arc<Recipe>| {
        it.shape.as_ref().is_none_or(fits) && it.mod_entries.iter().all(|it| it.list.is_taken())
    };
    let recipes = Vec::from_iter(
        recipe_type
            .iter()
            .flat_map(|it| generation.recipe_types[*it].indexes())
            .filter_map(|it| it.members().iter().find(is_shown)),
    );
    let slots = contents(menu.map(|(_, menu)| menu), &recipes, generation);

    let title = machine.map_or_else(
        || generation.screens.id(screen).title(),
        |it| generation.title(Named::Machine(it), wording.language),
    );
    let stacks = Vec::from_iter(slots.values().flatten().copied().filter(|it| !it.is_empty()).take(3));
    let coins = menu
        .and_then(|(_, it)| it.dealings.currency)
        .iter()
        .flat_map(|it| coins_of(*it, generation))
        .collect::<Vec<_>>();
    let mut readings = Readings::default();
    for Binding { path, reading, .. } in &contract.bindings {
        match reading {
            Reading::List(ListReading::Reserves) => {
                readings.lists.insert(path.clone(), reserve_rows(&holdings.character.powers.amounts, None, wording));
            }
            Reading::List(ListReading::Abilities) => {
                readings.lists.insert(path.clone(), ability_rows(&holdings.character.powers.learned, wording));
            }
            Reading::List(list @ ListReading::Change(_)) => {
                _ = readings.lists.insert(path.clone(), rows(list, &coins, wording))
            }
            Reading::List(list) => _ = readings.lists.insert(path.clone(), rows(list, &stacks, wording)),
            Reading::Name => _ = readings.values.insert(path.clone(), Value::Text(title.clone())),
            Reading::PlayerStorage => {
                let item = menu.and_then(|(_, it)| it.storage_of).map(|it| wording.storage(Named::Item(it)));
                readings.values.insert(path.clone(), Value::Text(item.unwrap_or_default()));
            }
            other => _ = readings.values.insert(path.clone(), value(other, stacks.first(), wording)),
        }
    }
    let mut shown = Screen::open(pages, &contract.page, viewport);
    shown.exhibit = menu.and_then(|(menu, _)| preview::exhibit_of_menu(menu, generation));
    shown.bind(&contract.bindings, &readings, wording.catalog);
    ["chosen", "offered"].into_iter().for_each(|class| shown.page.set_class(&format!("{CHOICES}[0]"), class, true));
    shown.lay_out(0.0, |container, index| {
        slots.get(container).and_then(|all| all.get(index)).copied().unwrap_or_default()
    });
    shown
}

fn coins_of(currency: CurrencyId, generation: &Generation) -> impl Iterator<Item = Stack> {
    generation.currencies[currency].coins.iter().map(|(coin, _)| Stack::new(Resource::of_item(*coin), 1))
}

/// By container.
fn contents<'a>(
    menu: Option<&'a Menu>,
    recipes: &[&std::sync::Arc<Recipe>],
    generation: &Generation,
) -> BTreeMap<&'a str, Vec<Stack>> {
    let some_items = generation.items.iter().take(HOTBAR_SLOTS + 4).map(|(item, _)| Resource::of_item(item));
    let carried = Vec::from_iter(
        some_items.zip(1..).map(|(item, nth)| Stack::new(item, (nth * nth).min(generation.max_stack(item)))),
    );
    let products = Vec::from_iter(recipes.iter().take(1).flat_map(|it| &it.outputs).filter_map(first_of));
    let mut all =
        BTreeMap::from([(PLAYER_INVENTORY, carried.clone()), (RESULT, products.clone()), (CHOICES, products.clone())]);
    all.insert(PARTNER, carried.iter().skip(1).take(3).copied().collect());
    let mut inputs = Vec::from_iter(recipes.iter().flat_map(|it| &it.inputs));
    for store in menu.into_iter().flat_map(Menu::seen_containers) {
        let pattern = recipes.first().and_then(|it| Some((it, it.shape.as_ref()?, menu?.crafting?.width?)));
        let in_cell = |cell: usize| {
            let (recipe, shape, width) = pattern.filter(|(_, shape, width)| cell % width < shape.width)?;
            let input = (*shape.cells.get(cell / width * shape.width + cell % width)?)?;
            Some(first_of(&recipe.inputs[usize::from(input)])?.with_amount(1))
        };
        let stacks = match store.io {
            _ if pattern.is_some() => store.slots.clone().map(|cell| in_cell(cell).unwrap_or_default()).collect(),
            _ if recipes.is_empty() => {
                let allowed = store.filter.iter().flat_map(Ingredient::members).map(|it| Stack::new(*it, 9));
                let fitted = |it: Stack| it.with_amount(it.amount.min(store.limit(it.resource, generation)));
                allowed.chain(carried.iter().rev().copied()).take(5).map(fitted).collect()
            }
            Io::Out => products.clone(),
            _ => inputs.extract_if(.., |it| store.serves(it)).take(store.slots.len()).filter_map(first_of).collect(),
        };
        all.insert(&store.name, stacks);
    }
    all
}

fn of_kind(kind: ValueKind, stack: Option<&Stack>, wording: Wording<'_>) -> Value {
    match kind {
        ValueKind::Text => Value::Text("Sample".into()),
        ValueKind::Number => Value::Number(1.0),
        ValueKind::Boolean => Value::Flag(true),
        ValueKind::Color => Value::Color([0x3f, 0x76, 0xe4]),
        ValueKind::Item => {
            stack.map_or(Value::NO_ITEM, |it| Value::Item(wording.catalog.resource_name(it.resource), it.amount))
        }
    }
}

fn value(reading: &Reading, stack: Option<&Stack>, wording: Wording<'_>) -> Value {
    use Reading::*;
    match reading {
        Status => self::Value::Text(wording.text("Working")),
        Why | Needs => self::Value::Text(String::new()),
        Suspended => self::Value::Flag(false),
        Deal(DealReading::Why(_)) => self::Value::Text(String::new()),
        ProgressFraction | FuelFraction | Trait(_, TraitReading::Fraction) => self::Value::Number(0.5),
        Progress | FuelTime | RunningTime | Trait(_, TraitReading::Amount) => self::Value::Number(100.0),
        Duration => self::Value::Number(200.0),
        LeastWanted(_) => self::Value::Number(40.0),
        MostWanted(_) => self::Value::Number(50.0),
        Trait(_, TraitReading::Text) => self::Value::Text("100 / 200".into()),
        ValueText(_) => self::Value::Number(1.0),
        other => of_kind(other.kind().unwrap_or(ValueKind::Text), stack, wording),
    }
}

fn rows(list: &ListReading, stacks: &[Stack], wording: Wording<'_>) -> Vec<Row> {
    let made_up = |row| {
        list.fields().into_iter().map(|(name, kind)| (name.into(), of_kind(kind, stacks.get(row), wording))).collect()
    };
    match list {
        ListReading::Products | ListReading::Stacks(_) => {
            stacks.iter().map(|stack| stack_row(*stack, wording)).collect()
        }
        ListReading::Choices => {
            let chosen = |nth| ("chosen".into(), Value::Flag(nth == 0));
            (0..)
                .zip(stacks)
                .map(|(nth, it)| stack_row(*it, wording).into_iter().chain([chosen(nth)]).collect())
                .collect()
        }
        _ => (0..3).map(made_up).collect(),
    }
}
