//! A mod with a recipe book of its own, whose recipes take only tools that are worn.

use packwright_mod_api::*;

#[derive(Default)]
pub(crate) struct Librarian;

impl Mod for Librarian {
    // ANCHOR: register
    fn register(&self, registrar: &Registrar) {
        let _ = registrar.recipe_book("probe:repairs");
        let _ = registrar.recipe_book_listener("on_server", Realm::Server);
        let _ = registrar.recipe_book_listener("on_client", Realm::Client);
        let _ = registrar.recipe_displays("repairs", "repairing");
    }
    // ANCHOR_END: register

    /// The server opens the book for whoever joins, and their client then turns on its filter. Opening the smoker's or the
    /// furnace's book makes the mod break a rule.
    fn recipe_book_event(&self, key: &str, event: BookEvent, player: &mut PlayerBooks) {
        let Ok(own) = Book::parse("probe:repairs") else { return };
        let open = |filtering| BookSettings { open: true, filtering };
        let _ = match (key, event) {
            ("on_server", BookEvent::Joined) => player.set(&own, open(false)),
            ("on_client", BookEvent::Joined) if player.settings(&own) == Some(open(false)) => {
                player.request(&own, open(true))
            }
            ("on_client", BookEvent::SettingsChanged { book: Book::BuiltIn(BuiltInBook::Smoker), .. }) => {
                player.set(&own, open(false))
            }
            ("on_server", BookEvent::SettingsChanged { book: Book::BuiltIn(BuiltInBook::Furnace), .. }) => {
                player.set(&own, BookSettings::default()).and(player.request(&own, open(false)))
            }
            _ => Ok(()),
        };
    }

    // ANCHOR: displays
    fn recipe_displays(&self, _key: &str, recipes: &[ListedRecipe]) -> Vec<DisplayEntry> {
        let entry = |ListedRecipe { recipe, data }: &ListedRecipe| {
            let tool = data["tool"].text().unwrap_or_default().to_owned();
            let layout = DisplayLayout::Stonecutter { input: SlotDisplay::Item(tool.clone()) };
            let displays =
                vec![Display { layout, result: SlotDisplay::Item(tool.clone()), station: SlotDisplay::Empty }];
            let placement = match data["least_wear"].int() {
                Some(wear) => Placement {
                    cells: vec![Some(Cell { items: vec![tool], amount: 1, test: Some(wear.into()) })],
                    shape: None,
                },
                None => Placement::NOT_PLACEABLE,
            };
            DisplayEntry {
                recipe: recipe.id.clone(),
                category: None,
                group: None,
                displays,
                placement: Some(placement),
            }
        };
        recipes.iter().map(entry).collect()
    }

    fn accepts(&self, _key: &str, least_wear: &Value, candidate: &Candidate) -> bool {
        Some(i64::from(candidate.wear)) >= least_wear.int()
    }
    // ANCHOR_END: displays
}

export!(Librarian);
