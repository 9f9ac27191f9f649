//! `/book`.

use packwright_content::{BadName, Book, BookSettings};

use crate::Server;

type Reply = Result<String, BadName>;

impl Server {
    /// None if the words have none of its forms.
    pub(crate) fn book_command(&mut self, number: usize, words: &[&str]) -> Option<Reply> {
        match *words {
            ["copy", name] => Some(self.copy_books(number, name)),
            ["place", recipe] | ["place", recipe, "all"] => Some(self.place_named(number, recipe, words.len() > 2)),
            [] | ["copy" | "place", ..] => None,
            [id, ref states @ ..] => match Book::parse(id) {
                Ok(book) => self.set_book(number, &book, states),
                Err(rule) => Some(Err(BadName(format!("{id:?} is not a recipe book: {rule}")))),
            },
        }
    }

    fn copy_books(&mut self, number: usize, name: &str) -> Reply {
        let source = self.residents().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
        let books = source.and_then(|(key, ..)| self.books(key)).cloned();
        let books = books.ok_or_else(|| BadName(format!("This world has no player named {name:?}")))?;
        self.players[number].books.replace(books, self.catalog.generation());
        Ok(format!("Copied the recipe books of {name}"))
    }

    fn place_named(&mut self, number: usize, name: &str, is_maximum: bool) -> Reply {
        let recipe = self.generation().recipes.find_typed(name, "recipe")?;
        let menu =
            self.players[number].character.session.as_ref().ok_or_else(|| BadName("No menu is open".into()))?.menu;
        self.place_recipe(number, menu, (recipe, 0), is_maximum).map_err(|why| BadName(why.to_string()))?;
        Ok(format!("Placed {}", self.generation().recipes.id(recipe)))
    }

    fn set_book(&mut self, number: usize, book: &Book, states: &[&str]) -> Option<Reply> {
        let keeper = &mut self.players[number].books;
        let settings = states.iter().try_fold(keeper.books().settings.get(book), |it, state| match *state {
            "open" | "closed" => Some(BookSettings { open: *state == "open", ..it }),
            "filtered" | "unfiltered" => Some(BookSettings { filtering: *state == "filtered", ..it }),
            _ => None,
        })?;
        let open = if settings.open { "open" } else { "closed" };
        let filtered = if settings.filtering { "filtered" } else { "unfiltered" };
        Some(match keeper.set(book, settings, self.catalog.generation()) {
            Ok(_) => Ok(format!("The book {book} is {open} and {filtered}")),
            Err(why) => Err(BadName(format!("Nothing was changed: {why}"))),
        })
    }
}
