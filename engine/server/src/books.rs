//! Joins players' recipe books to their connections, their menus and the mods.

mod command;

use std::sync::Arc;

use packwright_actors::PlayerKey;
use packwright_content::{Generation, Key, MenuId, RecipeId};
use packwright_mod_api::{PlayerBooks, Realm};
use packwright_mod_host::{BookMods, Mods};
use packwright_protocol::Update;
use packwright_recipe_book::{Ask, Books, Catalogue, Keeper, Unplaced, Worktop};

use crate::{Server, menus::check_menu, player::Player};

/// What the books of one generation have, for all players.
pub(crate) struct Library {
    catalogue: Catalogue,
    pub mods: BookMods,
}

impl Library {
    pub(crate) fn new(generation: &Arc<Generation>, mods: &Mods) -> Self {
        let (mut catalogue, mut mods) =
            (Catalogue::new(generation.clone()), BookMods::start(generation, mods, Realm::Server));
        mods.supply(|recipe_type, entries| {
            let refusal = |(recipe, error)| format!("its entry for the recipe {recipe:.80?} is refused: {error}");
            catalogue.supply(recipe_type, entries).map_err(refusal)
        });
        Self { catalogue, mods }
    }
}

impl Player {
    pub(crate) fn report_books(&mut self, Library { catalogue, mods }: &mut Library) {
        let (generation, events, name) = (catalogue.generation(), self.books.take_events(), &self.profile.name);
        let show = |books: &Keeper| PlayerBooks::new(name, Realm::Server, books.settings(generation).collect());
        mods.tell(&events, &mut self.books, show, |books, changes| {
            books.set_all(changes, generation).map_err(|it| it.to_string())
        });
        self.books.notice(self.character.stacks(), generation);
        self.books.show(self.character.session.as_ref().map(|it| it.menu), catalogue);
        self.books.take_news().into_iter().for_each(|news| self.send(&Update::Book(news)));
    }
}

impl Server {
    /// Those of a player that the world knows, there or not.
    pub fn books(&self, key: PlayerKey) -> Option<&Books> {
        let present = self.players.iter().find(|it| it.profile.key == key).map(|it| it.books.books());
        present.or_else(|| Some(&self.absent.get(&key)?.books))
    }

    /// For a player who is in the world. Their client and the mods hear of any change at the end of the next tick.
    pub fn books_mut(&mut self, key: PlayerKey) -> Option<&mut Keeper> {
        self.players.iter_mut().find(|it| it.profile.key == key).map(|it| &mut it.books)
    }

    pub(crate) fn serve_book(&mut self, number: usize, ask: Ask) {
        let placing = self.players[number].books.hear(ask, self.machines.now(), self.catalog.generation());
        let Some(placing) = placing else { return };
        let menu = self.players[number].books.menu_of(&placing.window).ok_or(Unplaced::Stale);
        let recipe = self.generation().recipes.find(&placing.recipe).ok_or(Unplaced::NotPlaceable);
        if let Err(why) =
            menu.and_then(|menu| self.place_recipe(number, menu, (recipe?, placing.alternative), placing.is_maximum))
        {
            self.players[number].books.refuse(placing, why);
        }
    }

    pub(crate) fn place_recipe(
        &mut self,
        number: usize,
        menu: MenuId,
        source @ (recipe, _): (RecipeId, usize),
        is_maximum: bool,
    ) -> Result<(), Unplaced> {
        let (Player { character, books, .. }, generation) = (&mut self.players[number], &**self.catalog.generation());
        let machine = check_menu(character, &self.world, &mut self.machines, generation);
        let session = character.session.as_mut().filter(|it| it.menu == menu).ok_or(Unplaced::Stale)?;
        let (layout, cells) = books.cells(menu, source, &self.library.catalogue).ok_or(Unplaced::NotPlaceable)?;
        let slots = machine.map_or(&session.slots[..], |handle| self.machines.look(handle).slots());
        let worktop =
            Worktop { generation, menu: &generation.menus[menu], layout, inventory: &character.inventory, slots };
        let recipe_type = generation.recipe_books.filings[recipe.index()].recipe_type;
        // A mod's answer has no effects, so the plan cannot have gone stale by the time that it is committed.
        let placed = worktop.plan(&cells, is_maximum, |test, it| self.library.mods.accepts(recipe_type, test, it))?;
        match machine {
            Some(handle) => self.machines.change(handle, |it| placed.commit(&mut character.inventory, it.slots_mut())),
            None => {
                placed.commit(&mut character.inventory, &mut session.slots);
                session.choice = Some(generation.recipes.id(recipe).clone());
            }
        }
        Ok(())
    }
}
