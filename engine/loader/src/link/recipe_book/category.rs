//! The tabs of recipe books.

use std::collections::BTreeMap;

use packwright_base::Code;
use packwright_content::*;
use packwright_format as format;

use super::Keys;
use crate::{
    definition::Kind,
    fault::quoted,
    link::{At, Linker, Scope, machine::optional},
};

const KIND: Kind = Kind::RecipeBookCategory;

pub(super) fn link(linker: &Linker<'_>, keys: &Keys) -> Vec<Option<BookCategory>> {
    let categories = linker.link_each(KIND, |at, written: &format::RecipeBookCategory| {
        let book = keys.find(&at.key("book"), &written.book);
        let recipe_type = at.key("recipe_type").find(Kind::RecipeType, &written.recipe_type);
        let icon = at.key("icon").find(Kind::Item, &written.icon);
        let target_menu = optional(&written.target_menu, |it| at.key("target_menu").find(Kind::Menu, it));
        let is_default = written.default == Some(true);
        Some(BookCategory {
            book: book?,
            recipe_type: recipe_type?,
            icon: icon?,
            is_default,
            target_menu: target_menu?,
        })
    });
    check_search_groups(linker, &categories);
    categories
}

fn check_search_groups(linker: &Linker<'_>, categories: &[Option<BookCategory>]) {
    let (mut by_book, mut by_group, ids) = (BTreeMap::new(), BTreeMap::new(), linker.names(KIND).ids());
    for (number, (declared, category)) in linker.declared(KIND).iter().zip(categories).enumerate() {
        let written = declared.definition.value::<format::RecipeBookCategory>();
        let (Some(group), Some(BookCategory { book, .. })) =
            (written.and_then(|it| it.search_group.as_ref()), category)
        else {
            continue;
        };
        let (own_group, own_first) = *by_book.entry(book).or_insert((group, number));
        let (own_book, other_first) = *by_group.entry(group).or_insert((book, number));
        let message = if own_group != group {
            format!("\"{}\" gives the book \"{book}\" the search group {}", ids[own_first], quoted(own_group))
        } else if own_book != book {
            format!("\"{}\" gives this search group to the book \"{own_book}\"", ids[other_first])
        } else {
            continue;
        };
        let scope = Scope::of(linker, *declared);
        let help = "a book has one search group, and a search group one book".to_owned();
        scope.root().report::<()>(scope.root().key("search_group").fault(Code::Conflict, message).help(help));
    }
}

pub(super) fn with_tabs(mut book: MenuBook, menu: MenuId, categories: &[Option<BookCategory>]) -> MenuBook {
    for (number, category) in categories.iter().enumerate().filter_map(|(number, it)| Some((number, it.as_ref()?))) {
        // Another pack's furnace may borrow a built-in book, for recipes of a type of its own.
        let is_foreign =
            matches!(book.book, Book::BuiltIn(_)) && book.recipe_type.is_some_and(|it| it != category.recipe_type);
        if category.book == book.book && !is_foreign && category.target_menu.is_none_or(|it| it == menu) {
            let default = book.default_tabs.entry(category.recipe_type).or_insert(book.tabs.len());
            if category.is_default {
                *default = book.tabs.len();
            }
            book.tabs.push(CategoryId::from_index(number));
        }
    }
    book
}

pub(super) fn check_targets(linker: &Linker<'_>, all: &[Option<BookCategory>], books: &[Option<Option<MenuBook>>]) {
    for (number, category) in all.iter().enumerate() {
        let Some(BookCategory { book, target_menu: Some(menu), .. }) = category else { continue };
        if books[menu.index()].as_ref().is_some_and(|own| own.as_ref().is_none_or(|own| own.book != *book)) {
            let scope = Scope::numbered(linker, KIND, number);
            scope.root().key("target_menu").invalid::<()>(format!("this menu does not have the book \"{book}\""));
        }
    }
}

/// `at` is a recipe.
pub(super) fn check_type(at: &At<'_>, filing: &Filing, categories: &[Option<BookCategory>]) -> Option<()> {
    let Some(category) = filing.category else { return Some(()) };
    let own = categories[category.index()].as_ref()?.recipe_type;
    (own == filing.recipe_type).then_some(()).or_else(|| {
        let id = &at.linker().names(Kind::RecipeType).ids()[own.index()];
        at.key("category").invalid(format!("this category is for recipes of the type \"{id}\""))
    })
}
