//! Names, from `lang/*.json`.

use std::collections::{BTreeMap, BTreeSet};

use packwright_base::Id;
use serde_json::{Map, Value};

use crate::{
    block::WrittenBlock,
    convert::Conversion,
    registry::Registry,
    source::{File, Role},
    toml_text::Table,
};

const ENGLISH: &str = "en_us";

pub(crate) struct Languages<'a> {
    files: Vec<(&'a File, Map<String, Value>)>,
    /// Those of any language, with dots for slashes.
    keys: BTreeSet<String>,
}

/// One language file's tables: by kind, the name of each home.
type Tables<'a> = BTreeMap<&'static str, BTreeMap<&'a Id, String>>;

impl<'a> Languages<'a> {
    pub(crate) fn read(run: &mut Conversion<'a>) -> Self {
        let files = run.sources.parse(Role::Language, &mut run.notes, |file| {
            if file.id.name().contains('/') {
                return Err("the game reads no language from a folder within `lang/`".into());
            }
            file.json::<Map<String, Value>>()
        });
        let keys = files.iter().flat_map(|(_, entries)| entries.keys()).map(|key| key.replace('/', ".")).collect();
        Self { files, keys }
    }

    pub(crate) fn names_item(&self, id: &Id) -> bool {
        self.key(&["item", "block"], id).is_some()
    }

    /// The first of the keys that `id` may have which some language has.
    fn key(&self, prefixes: &[&str], id: &Id) -> Option<&str> {
        let key = |prefix| format!("{prefix}.{}.{}", id.namespace(), id.name().replace('/', "."));
        prefixes.iter().find_map(|prefix| self.keys.get(&key(prefix))).map(String::as_str)
    }

    pub(crate) fn write(
        &self,
        run: &mut Conversion,
        items: &Registry,
        (blocks, written): (&Registry, &BTreeMap<Id, WrittenBlock>),
        fluids: &Registry,
    ) {
        let has_block = |home: &Id| written.get(home).is_some_and(|block| block.makes_item);
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (kind, names) in [("item", items), ("block", blocks), ("fluid", fluids)] {
            for (home, id) in names.iter() {
                let prefixes: &[_] = match kind {
                    "item" if has_block(home) => &["item"],
                    "item" => &["item", "block"],
                    "block" => &["block"],
                    _ => &["fluid_type", "fluid", "block", "chemical", "gas"],
                };
                self.key(prefixes, id).into_iter().for_each(|key| named.entry(key).or_default().push((kind, home)));
            }
        }

        let mut packs = BTreeMap::<(usize, &str), Tables>::new();
        let mut from_others = Vec::new();
        for (file, entries) in &self.files {
            let mut has_others = false;
            for (key, text) in entries {
                let targets = named.get(&*key.replace('/', ".")).map_or(&[][..], Vec::as_slice);
                let name = text.as_str().and_then(plain_name).filter(|_| !targets.is_empty());
                has_others |= name.is_none();
                for (&(kind, home), name) in targets.iter().zip(name.iter().cycle()) {
                    let pack = run.sources.pack_of(home);
                    let own = packs.entry((pack, file.id.name())).or_default().entry(kind).or_default();
                    if pack == file.pack && !own.contains_key(home) {
                        own.insert(home, name.clone());
                    } else {
                        from_others.push((file.id.name(), kind, home, name.clone()));
                    }
                }
            }
            if has_others {
                run.notes.drop_field(file.pack, "a language's texts, but for plain names of items, blocks and fluids");
            }
        }
        let mut changed = BTreeMap::<_, Tables>::new();
        for (language, kind, home, name) in from_others {
            let own = packs[&(run.sources.pack_of(home), language)][kind].get(home);
            let table = changed.entry((run.sources.patches(), language)).or_default().entry(kind).or_default();
            _ = if own == Some(&name) { table.remove(home) } else { table.insert(home, name) };
        }
        for (_, tables) in packs.iter_mut().filter(|((_, language), _)| *language == ENGLISH) {
            drop_defaults(tables, has_block);
        }
        for ((pack, language), tables) in packs.into_iter().chain(changed) {
            let pack = &mut run.packs[pack];
            let tables = tables.into_iter().filter(|(_, names)| !names.is_empty()).map(|(kind, names)| {
                names
                    .into_iter()
                    .map(|(home, name)| (pack.refer(home), name))
                    .collect::<Table>()
                    .under(&format!("[{kind}]"))
            });
            let text = tables.collect::<Vec<_>>().join("\n");
            if !text.is_empty() {
                pack.add(format!("lang/{language}.toml"), text.into_bytes().into());
                pack.counts.languages += 1;
            }
        }
    }
}

/// Leaves only the names that differ from what the engine would show without them.
fn drop_defaults(tables: &mut Tables, has_block: impl Fn(&Id) -> bool) {
    let mut items = tables.remove("item").unwrap_or_default();
    tables.values_mut().for_each(|names| names.retain(|home, name| *name != home.title()));
    items.retain(|&home, name| {
        let of_block = tables.get("block").and_then(|blocks| blocks.get(home));
        of_block.map_or(*name != home.title(), |of_block| name != of_block || !has_block(home))
    });
    tables.insert("item", items);
}

/// Without its `§` colour codes. None if it is blank, or has a gap for code to fill.
fn plain_name(text: &str) -> Option<String> {
    let mut pieces = text.split('§');
    let name: String = pieces.next()?.chars().chain(pieces.flat_map(|piece| piece.chars().skip(1))).collect();
    let has_gap = ["%s", "%d", "$s", "$d"].iter().any(|gap| name.contains(gap));
    (!has_gap && !name.trim().is_empty()).then(|| name.replace("%%", "%"))
}
