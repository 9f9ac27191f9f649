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
}

/// A file lies at `TOP/NAMESPACE/FOLDER/NAME.ENDING`.
const PLACES: [(&str, &str, &str, Role); 10] = [
    ("data", "recipe/", ".json", Role::Recipe),
    ("data", "tags/item/", ".json", Role::Tag(TagKind::Item)),
    ("data", "tags/block/", ".json", Role::Tag(TagKind::Block)),
    ("data", "tags/fluid/", ".json", Role::Tag(TagKind::Fluid)),
    ("assets", "items/", ".json", Role::ItemLook),
    ("reports", "components/item/", ".json", Role::ItemComponents),
    ("assets", "blockstates/", ".json", Role::BlockStates),
    ("assets", "models/", ".json", Role::Model),
    ("assets", "textures/", ".png", Role::Texture),
    ("assets", "textures/", ".png.mcmeta", Role::TextureSettings),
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
        }
    }

    pub(super) fn is_text(self) -> bool {
        self != Self::Texture
    }
}

/// The role of the file at `path`, if import has a use for it, and the id that its path gives it.
pub(super) fn classify(path: &str) -> Option<(Role, Result<Id, &'static str>)> {
    let (top, rest) = path.split_once('/')?;
    let (namespace, rest) = rest.split_once('/')?;
    let (role, name) = PLACES
        .iter()
        .filter(|place| place.0 == top)
        .find_map(|&(_, folder, ending, role)| Some((role, rest.strip_prefix(folder)?.strip_suffix(ending)?)))?;
    let id = if !is_namespace(namespace) || !is_name(name) {
        Err("its path is not an id, which uses only `a-z 0-9 _ . / -`")
    } else if !is_file_name(name) {
        Err("its name is too long, hidden, or has a folder that is named like a file")
    } else {
        Ok(Id::new(namespace, name))
    };
    Some((role, id))
}

/// Whether `name` can be a path in a pack without being passed over, or clashing with another file's.
fn is_file_name(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'))
        && ![".json/", ".toml/", ".png/", ".mcmeta/"].iter().any(|ending| name.contains(ending))
}
