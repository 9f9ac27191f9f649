//! Where Minecraft keeps each kind of file.

use packwright_base::{Id, is_name, is_namespace};

use crate::{Kind, tag::TagKind};

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Recipe,
    Tag(TagKind),
    ItemLook,
    ItemComponents,
    BlockStates,
    Model,
    Texture,
    TextureSettings,
    Language,
    Fuels,
}

/// A file lies at `TOP/NAMESPACE/FOLDER/NAME.ENDING`. Of two places for one role, the first is the newer.
const PLACES: [(&str, &str, &str, Role); 16] = [
    ("data", "recipe/", ".json", Role::Recipe),
    ("data", "recipes/", ".json", Role::Recipe),
    ("data", "tags/item/", ".json", Role::Tag(TagKind::Item)),
    ("data", "tags/items/", ".json", Role::Tag(TagKind::Item)),
    ("data", "tags/block/", ".json", Role::Tag(TagKind::Block)),
    ("data", "tags/blocks/", ".json", Role::Tag(TagKind::Block)),
    ("data", "tags/fluid/", ".json", Role::Tag(TagKind::Fluid)),
    ("data", "tags/fluids/", ".json", Role::Tag(TagKind::Fluid)),
    ("data", "data_maps/item/", ".json", Role::Fuels),
    ("assets", "items/", ".json", Role::ItemLook),
    ("reports", "components/item/", ".json", Role::ItemComponents),
    ("assets", "blockstates/", ".json", Role::BlockStates),
    ("assets", "models/", ".json", Role::Model),
    ("assets", "textures/", ".png", Role::Texture),
    ("assets", "textures/", ".png.mcmeta", Role::TextureSettings),
    ("assets", "lang/", ".json", Role::Language),
];

/// Leaves room for an ending within the 255 bytes that file systems allow a name.
const LONGEST_NAME: usize = 240;

impl Role {
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Recipe => Kind::Recipe,
            Self::Tag(_) => Kind::Tag,
            Self::ItemLook | Self::ItemComponents => Kind::Item,
            Self::BlockStates => Kind::Block,
            Self::Model => Kind::Model,
            Self::Texture | Self::TextureSettings => Kind::Texture,
            Self::Language | Self::Fuels => Kind::Other,
        }
    }

    pub(super) fn is_text(self) -> bool {
        self != Self::Texture
    }

    /// Whether files of one id add to each other. Otherwise the last replaces the rest.
    pub(crate) fn is_merged(self) -> bool {
        matches!(self, Self::Tag(_) | Self::Language | Self::Fuels)
    }

    /// Whether such a file shows that an item or a block exists.
    pub(crate) fn defines_thing(self) -> bool {
        matches!(self, Self::ItemLook | Self::ItemComponents | Self::BlockStates)
    }
}

/// A file that import has a use for.
pub(super) struct Place {
    pub role: Role,
    pub id: Result<Id, &'static str>,
    /// Of two files of one role and id, the one with the lower number is meant.
    pub precedence: usize,
}

/// Letter case makes no difference.
pub(super) fn classify(path: &str) -> Option<Place> {
    let path = path.to_ascii_lowercase();
    let (top, rest) = path.split_once('/')?;
    let (namespace, rest) = rest.split_once('/')?;
    let mut places = PLACES.iter().enumerate().filter(|(_, place)| place.0 == top);
    let (precedence, role, name) = places.find_map(|(nth, &(_, folder, ending, role))| {
        Some((nth, role, rest.strip_prefix(folder)?.strip_suffix(ending)?))
    })?;
    if role == Role::Fuels && (namespace, name) != ("neoforge", "furnace_fuels") {
        return None;
    }
    let id = if !is_namespace(namespace) || !is_name(name) {
        Err("its path is not an id, which uses only `a-z 0-9 _ . / -`")
    } else if !is_file_name(&format!("{namespace}/{name}")) {
        Err("its name is too long, hidden, or has a folder that is named like a file")
    } else {
        Ok(Id::new(namespace, name))
    };
    Some(Place { role, id, precedence })
}

/// The one folder that wraps a source, with its slash, or else nothing.
pub(super) fn wrapper<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let is_at_top = |path: &str| path.starts_with("data/") || path.starts_with("assets/") || path == "pack.mcmeta";
    if paths.clone().any(is_at_top) {
        return "";
    }
    let split = paths.filter(|path| !is_litter(path)).filter_map(|path| Some(path.split_at(path.find('/')? + 1)));
    let mut folders = split.filter(|(_, rest)| is_at_top(rest)).map(|(folder, _)| folder);
    folders.next().filter(|first| folders.all(|other| other == *first)).unwrap_or("")
}

/// Whether macOS left it there.
pub(super) fn is_litter(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with("._") || matches!(part, "__MACOSX" | ".DS_Store"))
}

/// Whether `name` can be a path in a pack without being passed over, or clashing with another file's.
fn is_file_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.split('/').all(|part| !part.is_empty() && !packwright_loader::Role::is_hidden(part))
        && ![".json/", ".toml/", ".png/", ".mcmeta/"].iter().any(|ending| name.contains(ending))
}
