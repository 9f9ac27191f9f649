//! The one register of books' keys, from packs and from mods.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Code;
use packwright_content::{Book, BookKey};

use crate::{
    definition::Kind,
    link::{At, Linker, Miss, Scope},
    parse::Whole,
};

/// Each with whoever added it, in words.
pub(super) struct Keys(BTreeMap<BookKey, String>);

impl Keys {
    pub(super) fn gather(linker: &Linker<'_>) -> Self {
        let mut keys = Self(BTreeMap::new());
        for declared in linker.declared(Kind::RecipeBook) {
            let (scope, id) = (Scope::of(linker, *declared), &declared.definition.id);
            keys.add(&scope.root(), id.as_str(), id.namespace(), format!("the pack \"{}\"", id.namespace()));
        }
        for (file, loaded) in linker.files.iter().enumerate() {
            let Whole::Mod(written) = &loaded.parsed.whole else { continue };
            let name = loaded.file.path().trim_start_matches("mods/").trim_end_matches(".toml");
            for id in written.recipe_book.keys() {
                let (scope, owner) = (Scope::file(linker, file), format!("the mod \"{}:{name}\"", loaded.pack.id));
                keys.add(&scope.root().key("recipe_book").key(id), id, &loaded.pack.id, owner);
            }
        }
        keys
    }

    fn add(&mut self, at: &At<'_>, id: &str, pack: &str, owner: String) -> Option<()> {
        let refuse = |code, rule: String| {
            at.report::<()>(at.key_fault(code, format!("{owner} cannot add the recipe book {id:.80?}: {rule}")))
        };
        match BookKey::parse(id) {
            Err(rule) => refuse(Code::InvalidName, rule),
            Ok(key) if key.namespace() != pack => refuse(Code::InvalidName, format!("its namespace must be `{pack}`")),
            Ok(key) if self.0.contains_key(&key) => refuse(Code::DuplicateId, format!("{} adds it too", self.0[&key])),
            Ok(key) => {
                if self.0.len() == BookKey::MOST {
                    refuse(Code::Limit, format!("there may be {} in all", BookKey::MOST));
                }
                self.0.insert(key, owner);
                Some(())
            }
        }
    }

    /// A bare name is the pack's own book if it has one, and otherwise a built-in one.
    pub(super) fn find(&self, at: &At<'_>, reference: &str) -> Option<Book> {
        let vantage = at.vantage();
        let meanings = vantage.meanings(reference).into_iter().filter_map(|id| BookKey::parse(id.as_str()).ok());
        let found = meanings.into_iter().find(|key| self.0.contains_key(key)).map(Book::Custom);
        let book = found.or_else(|| Book::parse(reference).ok().filter(|it| matches!(it, Book::BuiltIn(_))));
        match book {
            Some(Book::Custom(key)) if !vantage.may_use(key.namespace()) => {
                at.settle(Kind::RecipeBook, reference, Err(Miss::Undeclared(0))).and(None)
            }
            Some(book) => {
                at.note(|| book.to_string().into());
                Some(book)
            }
            None => at.resolve(Kind::RecipeBook, reference).and(None),
        }
    }

    pub(super) fn into_set(self) -> BTreeSet<BookKey> {
        self.0.into_keys().collect()
    }
}
