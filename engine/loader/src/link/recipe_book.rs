//! Recipe books: their menus, and where each recipe goes in them.

mod category;
mod keys;
mod layout;
mod supplier;

use std::{collections::BTreeMap, sync::Arc};

use keys::Keys;
use packwright_base::Code;
use packwright_content::*;
use packwright_format as format;
pub(super) use supplier::roles;

use super::{
    Linker,
    at::{At, Scope, every},
    machine::optional,
    recipe_type::DeclaredType,
    resource::Resources,
};
use crate::{definition::Kind, fault::quoted};

type Recipes = [Option<(RecipeTypeId, Arc<Recipe>)>];

pub(super) fn link(
    linker: &Linker<'_>,
    resources: &Resources<'_>,
    (types, recipes): (&[Option<DeclaredType>], &Recipes),
    (menus, machines): (&[Option<Menu>], &[Option<Machine>]),
    mods: &[Mod],
) -> Option<RecipeBooks> {
    let keys = Keys::gather(linker);
    let categories = category::link(linker, &keys);
    let suppliers = supplier::link(linker, types, recipes, mods);
    let books = linker.link_each(Kind::Menu, |at, written: &format::Menu| {
        let number = linker.names(Kind::Menu).find(at.id().as_str())?;
        let link = |book: &_| {
            let (book, menu) =
                (menu_book(&at.key("recipe_book"), book, &keys, menus[number].as_ref(), machines), number);
            Some(category::with_tabs(book?, MenuId::from_index(menu), &categories))
        };
        optional(&written.recipe_book, link)
    });
    check_one_menu_each(linker, &books);
    category::check_targets(linker, &categories, &books);
    let filed = linker.link_each(Kind::Recipe, |at, written: &format::Recipe| {
        let category = optional(&written.category, |it| at.key("category").find(Kind::RecipeBookCategory, it));
        let unlocked_by = resources.items(&at.key("unlocked_by"), &written.unlocked_by);
        Some((category?, written.group.as_deref().map(Arc::from), unlocked_by?))
    });
    let books: BTreeMap<_, _> = (0..).map(MenuId).zip(books).filter_map(|(menu, it)| Some((menu, it??))).collect();

    let mut unlocks = Vec::new();
    let file = |(number, (filed, recipe)): (usize, (Option<_>, &Option<_>))| {
        let ((category, group, unlocked_by), (recipe_type, recipe)): ((_, _, Option<Ingredient>), &(_, Arc<Recipe>)) =
            (filed?, recipe.as_ref()?);
        let (filing, scope) =
            (Filing { recipe_type: *recipe_type, category, group }, Scope::numbered(linker, Kind::Recipe, number));
        unlocks.extend(unlocked_by.map(|items| (RecipeId::from_index(number), items)));
        category::check_type(&scope.root(), &filing, &categories)?;
        let is_derived = suppliers.as_ref().is_some_and(|all| !all.contains_key(recipe_type));
        for (menu, book) in books.iter().filter(|(_, it)| is_derived && it.must_fit_all()) {
            check_fit(&scope.root(), (recipe, &filing), (*menu, book), menus, resources)?;
        }
        Some(filing)
    };
    let filings = every(filed.into_iter().zip(recipes).enumerate().map(file))?;
    let suppliers = suppliers?;
    let tags = linker.names(Kind::ItemTag).ids().iter().cloned().zip(resources.item_tags());
    Some(RecipeBooks {
        keys: keys.into_set(),
        categories: linker.table(Kind::RecipeBookCategory, categories)?,
        menus: books,
        filings,
        unlocks,
        item_tags: tags.take_while(|_| !suppliers.is_empty()).collect(),
        suppliers,
    })
}

/// It has no tabs yet.
fn menu_book(
    at: &At<'_>,
    written: &format::MenuBook,
    keys: &Keys,
    menu: Option<&Menu>,
    machines: &[Option<Machine>],
) -> Option<MenuBook> {
    let book = keys.find(&at.key("book"), &written.book);
    let named = optional(&written.recipe_type, |it| at.key("recipe_type").find(Kind::RecipeType, it));
    let (book, named, menu) = (book?, named?, menu?);
    let machine = optional(&menu.machine, |it| machines[it.index()].as_ref())?;
    let own = menu.crafting.map(|it| it.recipe_type).or(machine.and_then(|it| it.recipe_type));
    let layout = optional(&written.layout, |it| {
        at.require(named.or(own).is_some(), "a book with a `layout` needs a `recipe_type`")?;
        let is_made_here = named.is_none() || own.is_none() || named == own;
        at.key("recipe_type").require(is_made_here, "this menu does not make recipes of this type")?;
        layout::link(&at.key("layout"), it, menu)
    })?;
    Some(MenuBook { book, recipe_type: named.or(own), layout, tabs: Vec::new(), default_tabs: BTreeMap::new() })
}

fn check_one_menu_each(linker: &Linker<'_>, books: &[Option<Option<MenuBook>>]) {
    let (mut firsts, ids) = (BTreeMap::new(), linker.names(Kind::Menu).ids());
    for (number, book) in books.iter().enumerate() {
        let Some(Some(MenuBook { book: book @ Book::Custom(_), .. })) = book else { continue };
        let first = *firsts.entry(book).or_insert(number);
        if first != number {
            let message = format!("both \"{}\" and \"{}\" have the book \"{book}\"", ids[first], ids[number]);
            let scope = Scope::numbered(linker, Kind::Menu, number);
            let fault = scope.root().key("recipe_book").key("book").fault(Code::Conflict, message);
            scope.root().report::<()>(fault.help("a book has one menu: declare another [recipe_book.NAME]".to_owned()));
        }
    }
}

fn check_fit(
    at: &At<'_>,
    (recipe, filing): (&Recipe, &Filing),
    (number, book): (MenuId, &MenuBook),
    menus: &[Option<Menu>],
    resources: &Resources<'_>,
) -> Option<()> {
    let Some(layout) = book.layout_for(filing.recipe_type).filter(|_| book.tab_of(filing).is_some()) else {
        return Some(());
    };
    let max_stack = |it: Resource| resources.all[it.number as usize].max_stack;
    layout.arrange(recipe, menus[number.index()].as_ref()?, max_stack).map(drop).or_else(|| {
        let menu = quoted(at.linker().names(Kind::Menu).ids()[number.index()].as_str());
        let (width, height) = (layout.width, layout.inputs.len() / layout.width);
        let message =
            format!("this recipe does not fit the {width} by {height} slots that the book of the menu {menu} fills");
        at.report(at.key_fault(Code::Conflict, message))
    })
}
