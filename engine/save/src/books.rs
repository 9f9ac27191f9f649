//! A player's recipe books as NBT, in worlds and in players' files. Where Minecraft has a key for a thing, it is that key.

use std::collections::BTreeSet;

use packwright_content::{Book, BookKey, BookSettings, BuiltInBook, Id};
use packwright_recipe_book::{Books, Settings};

use crate::{
    error::Fault,
    nbt::{self, Compound, Raw, Tag},
};

pub(crate) const SECTION: &str = "recipeBook";
/// Where the custom books' settings are. The first is the one that is written, and wins.
const EXTENSIONS: [&str; 2] = ["packwright:book_settings", "horizon:book_settings"];
const EXTENSION_BYTES: usize = 512 << 10;
const FLAGS: [&str; 2] = ["open", "filtering"];
/// In the order of [`BuiltInBook::ALL`].
const BUILT_IN_FLAGS: [[&str; 2]; 4] = [
    ["isGuiOpen", "isFilteringCraftable"],
    ["isFurnaceGuiOpen", "isFurnaceFilteringCraftable"],
    ["isBlastingFurnaceGuiOpen", "isBlastingFurnaceFilteringCraftable"],
    ["isSmokerGuiOpen", "isSmokerFilteringCraftable"],
];
const KNOWN: &str = "recipes";
const HIGHLIGHTED: &str = "toBeDisplayed";

fn flags(names: [&str; 2], settings: BookSettings) -> impl Iterator<Item = (String, Tag)> {
    names.map(String::from).into_iter().zip([settings.open, settings.filtering].map(|it| Tag::Byte(it.into())))
}

/// What goes under [`SECTION`].
pub(crate) fn section(books: &Books) -> Tag {
    let list = |ids: &BTreeSet<Id>| Tag::List(ids.iter().map(|id| Tag::Text(id.to_string())).collect());
    let custom = books
        .settings
        .custom()
        .iter()
        .map(|(key, it)| (key.as_str().into(), Tag::Compound(flags(FLAGS, *it).collect())));
    let others = [
        (KNOWN, list(&books.known)),
        (HIGHLIGHTED, list(&books.highlighted)),
        (EXTENSIONS[0], Tag::Compound(custom.collect())),
    ];
    let built_in = BUILT_IN_FLAGS.into_iter().zip(books.settings.built_in()).flat_map(|(names, it)| flags(names, it));
    Tag::Compound(built_in.chain(others.map(|(name, tag)| (name.into(), tag))).collect())
}

/// A file that has only the section.
pub(crate) fn to_bytes(books: &Books) -> Result<Vec<u8>, Fault> {
    Ok(nbt::write(&[(SECTION.into(), section(books))].into()).ok_or("a recipe's id is too long for NBT")?)
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Books, Fault> {
    let mut warnings = Vec::new();
    let books = read_file(bytes, &mut warnings)?.1;
    books
        .filter(|_| warnings.is_empty())
        .ok_or_else(|| format!("a player's recipe books make no sense: {}", warnings.join("; ")).into())
}

/// Reads a whole file, and takes the section out of it if it has one. What is wrong within it costs only itself.
pub(crate) fn read_file(bytes: &[u8], warnings: &mut Vec<String>) -> Result<(Compound, Option<Books>), Fault> {
    let (mut root, extensions) = nbt::read_apart(bytes, SECTION, &EXTENSIONS)?;
    let mut section = match root.remove(SECTION) {
        Some(Tag::Compound(section)) => section,
        Some(_) => return Err(format!("{SECTION} is not a compound").into()),
        None => return Ok((root, None)),
    };
    let mut warn = |text: String| warnings.push(format!("{SECTION}.{text}"));
    let mut settings = read_extension(extensions, &mut warn);
    for (book, names) in BuiltInBook::ALL.into_iter().zip(BUILT_IN_FLAGS) {
        let [open, filtering] = names.map(|name| match section.remove(name) {
            Some(Tag::Byte(flag @ 0..=1)) => flag == 1,
            Some(_) => {
                warn(format!("{name} is not the byte 0 or 1, and counts as 0"));
                false
            }
            None => false,
        });
        settings.store(&Book::BuiltIn(book), BookSettings { open, filtering })?;
    }
    let [known, mut highlighted] = [KNOWN, HIGHLIGHTED].map(|name| {
        let id = |tag: Tag| if let Tag::Text(id) = tag { id.contains(':').then(|| Id::whole(&id)) } else { None };
        let ids: Option<BTreeSet<Id>> = match section.remove(name) {
            Some(Tag::List(all)) => all.into_iter().map(id).collect(),
            other => other.is_none().then(BTreeSet::new),
        };
        ids.unwrap_or_else(|| {
            warn(format!("{name} is not a list of recipes' full ids, and is left out"));
            BTreeSet::new()
        })
    });
    highlighted.retain(|id| known.contains(id));
    section.into_keys().for_each(|name| warn(format!("{name} means nothing here")));
    Ok((root, Some(Books { settings, known: known.into(), highlighted: highlighted.into() })))
}

fn read_extension(mut found: Vec<(String, Raw<'_>)>, warn: &mut impl FnMut(String)) -> Settings {
    found.sort_by_key(|(name, _)| name != EXTENSIONS[0]);
    let Some(((name, raw), others)) = found.split_first() else { return Settings::default() };
    let read = match others.first() {
        Some((other, _)) if other == name => Err("it comes twice".into()),
        other => {
            other.into_iter().for_each(|(other, _)| warn(format!("{other} is left out, since there is a {name}")));
            custom_settings(*raw, &mut |text| warn(format!("{name}: {text}")))
        }
    };
    read.unwrap_or_else(|cause| {
        warn(format!("{name} is left out: {cause}"));
        Settings::default()
    })
}

/// Nothing in it is built until its size is known, and no more of an entry than its two flags.
fn custom_settings(raw: Raw<'_>, warn: &mut impl FnMut(String)) -> Result<Settings, String> {
    if raw.size() > EXTENSION_BYTES {
        return Err(format!("it has more than {EXTENSION_BYTES} bytes"));
    }
    let (mut settings, mut seen) = (Settings::default(), BTreeSet::new());
    for (name, entry) in raw.members().ok_or("it is not a compound")? {
        let id = String::from_utf8_lossy(name);
        if name.len() > BookKey::LONGEST {
            return Err(format!("a key has more than {} bytes", BookKey::LONGEST));
        } else if !seen.insert(name) {
            return Err(format!("the key {id:?} comes twice"));
        } else if seen.len() > BookKey::MOST {
            return Err(format!("it has more than {} entries", BookKey::MOST));
        }
        let flag = |wanted: &str| {
            let mut all = entry.members().into_iter().flatten().filter(|(name, _)| *name == wanted.as_bytes());
            match (all.next(), all.next()) {
                (_, Some(_)) => Err(format!("the key {wanted:?} comes twice in {id:?}")),
                (only, None) => Ok(only.and_then(|(_, it)| it.byte()).filter(|it| *it <= 1).map(|it| it == 1)),
            }
        };
        match (BookKey::parse(&id), flag(FLAGS[0])?.zip(flag(FLAGS[1])?)) {
            (Ok(key), Some((open, filtering))) => {
                settings.store(&Book::Custom(key), BookSettings { open, filtering }).map_err(|it| it.to_string())?;
            }
            (Err(rule), _) => warn(format!("{id:?} is left out: {rule}")),
            (_, None) => warn(format!("{id:?} is left out: it needs `open` and `filtering`, each the byte 0 or 1")),
        }
    }
    Ok(settings)
}
