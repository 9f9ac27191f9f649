//! The kinds of thing that a pack defines, as parsed and not yet linked.

use std::sync::Arc;

use packwright_base::Id;
use packwright_content::Texture;
use packwright_format as format;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    resolve::{Family, is_template},
    trace::{Member, Path, Trace},
};

#[derive(Debug)]
pub(crate) struct Definition {
    pub kind: Kind,
    pub id: Id,
    /// Its key under its kind's table. None if it is a whole file, or implied.
    pub key: Option<Box<str>>,
    /// None if nothing could be made of it. Its id still counts, so references to it raise no more errors.
    pub body: Option<Body>,
    /// False if `body` was pieced together around mistakes, and is good only for checking its references.
    pub sound: bool,
    /// Made from a block or a texture, and gives way to a written definition of the same id.
    pub implied: bool,
    pub when_pack: Box<[String]>,
    /// The name of the file that it is made from, if that is not in lower case.
    pub spelling: Option<Box<str>>,
    pub trace: Option<Box<Trace>>,
}

impl Definition {
    pub(crate) fn new(kind: Kind, id: Id, body: Option<Body>) -> Self {
        let (when_pack, spelling, trace) = Default::default();
        Self { kind, id, key: None, sound: body.is_some(), body, implied: false, when_pack, spelling, trace }
    }

    pub(crate) fn implied(kind: Kind, id: Id, body: Body) -> Self {
        Self { implied: true, ..Self::new(kind, id, Some(body)) }
    }

    pub(crate) fn value<T: FromBody>(&self) -> Option<&T> {
        T::from_body(self.body.as_ref()?)
    }

    pub(crate) fn member(&self) -> Option<&Arc<Member>> {
        self.trace.as_ref()?.member.as_ref()
    }

    /// Whether it has `each`, or was meant to.
    pub(crate) fn is_family(&self) -> bool {
        match &self.body {
            Some(body) => matches!(body, Body::Family(_)),
            None => self.trace.is_none() && self.key.as_deref().is_some_and(is_template),
        }
    }

    /// Its name as references to it must spell it.
    pub(crate) fn spelling(&self) -> &str {
        self.spelling.as_deref().unwrap_or(self.id.name())
    }

    /// The item that a block makes.
    pub(crate) fn implied_item(&self) -> Option<Self> {
        let is_refused = || self.sound && self.value::<format::Block>().is_some_and(|block| !block.item);
        (self.kind == Kind::Block && !self.is_family() && !is_refused()).then(|| Self {
            when_pack: self.when_pack.clone(),
            trace: self.member().map(|it| Box::new(Trace { member: Some(it.clone()), ..Trace::default() })),
            ..Self::implied(Kind::Item, self.id.clone(), Body::Item(Box::default()))
        })
    }
}

pub(crate) trait FromBody: Sync {
    fn from_body(body: &Body) -> Option<&Self>;
}

macro_rules! kinds {
    (
        written { $($kind:ident = $table:literal, $body:ident;)* }
        bodies { $($variant:ident($type:ty),)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(clippy::enum_variant_names, reason = "a mod declares kinds of its own")]
        pub(crate) enum Kind { $($kind,)* ModCondition, ModHandler, ModKind, Texture, Animation }

        #[derive(Debug)]
        pub(crate) enum Body { $($variant(Box<$type>),)* }

        $(impl FromBody for $type {
            fn from_body(body: &Body) -> Option<&Self> {
                if let Body::$variant(value) = body { Some(value) } else { None }
            }
        })*

        impl Kind {
            /// The kinds that content files hold.
            pub(crate) const WRITTEN: &[Self] = &[$(Self::$kind),*];
            pub(crate) const COUNT: usize = Self::Animation as usize + 1;

            /// The table that holds definitions of this kind.
            pub(crate) fn table(self) -> &'static str {
                match self {
                    $(Self::$kind => $table,)*
                    Self::ModCondition => "condition",
                    Self::ModHandler => "handler",
                    Self::ModKind => "kind",
                    Self::Texture => "texture",
                    Self::Animation => "animation",
                }
            }

            pub(crate) fn deserialize<'de, D: serde::Deserializer<'de>>(self, from: D) -> Result<Body, D::Error> {
                match self {
                    $(Self::$kind => Box::deserialize(from).map(Body::$body),)*
                    _ => Err(serde::de::Error::custom("this kind is made from files")),
                }
            }

            pub(crate) fn schema(self) -> Value {
                match self {
                    $(Self::$kind => format::schema::with_directives(format::schema::of::<format::$body>()),)*
                    _ => Value::Bool(false),
                }
            }
        }

        impl Definition {
            /// As its author could have written it. None for the kinds that are made from files.
            pub(crate) fn to_json(&self) -> Option<Value> {
                match self.kind {
                    $(Kind::$kind => serde_json::to_value(self.value::<format::$body>()?).ok().map(without_nulls),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    written {
        Item = "item", Item;
        Fluid = "fluid", Fluid;
        ItemTag = "tag.item", Tag;
        FluidTag = "tag.fluid", Tag;
        BlockTag = "tag.block", Tag;
        Block = "block", Block;
        Model = "model", Model;
        ModelData = "model_data", ModelData;
        ModelRecipe = "model_recipe", ModelRecipe;
        ModelEdit = "model_edit", ModelEdit;
        RecipeType = "recipe_type", RecipeType;
        Recipe = "recipe", Recipe;
        RecipeBook = "recipe_book", RecipeBook;
        RecipeBookCategory = "recipe_book_category", RecipeBookCategory;
        Machine = "machine", Machine;
        Structure = "structure", Structure;
        Menu = "menu", Menu;
        Screen = "screen", Screen;
        HudElement = "hud_element", HudElement;
        Creature = "creature", Creature;
        Reserve = "resource", Reserve;
        Ability = "ability", Ability;
        Biome = "biome", Biome;
        Currency = "currency", Currency;
        Terrain = "terrain", Terrain;
        List = "list", List;
        Patch = "patch", Patch;
        Unify = "unify", Unify;
        Custom = "PACK:KIND", Custom;
    }
    bodies {
        Item(format::Item),
        Fluid(format::Fluid),
        Tag(format::Tag),
        Block(format::Block),
        Model(format::Model),
        ModelData(format::ModelData),
        ModelRecipe(format::ModelRecipe),
        ModelEdit(format::ModelEdit),
        RecipeType(format::RecipeType),
        Recipe(format::Recipe),
        RecipeBook(format::RecipeBook),
        RecipeBookCategory(format::RecipeBookCategory),
        Machine(format::Machine),
        Structure(format::Structure),
        Creature(format::Creature),
        Reserve(format::Reserve),
        Ability(format::Ability),
        Biome(format::Biome),
        Currency(format::Currency),
        Menu(format::Menu),
        Screen(format::Screen),
        HudElement(format::HudElement),
        Terrain(format::Terrain),
        List(format::List),
        Patch(format::Patch),
        Unify(format::Unify),
        Custom(format::Custom),
        ModCondition(format::ModCondition),
        ModHandler(format::ModHandler),
        ModKind(format::ModKind),
        Family(Family),
        Texture(Arc<Texture>),
        Animation(format::Animation),
    }
}

pub(crate) fn without_nulls(mut value: Value) -> Value {
    fn prune(value: &mut Value) {
        if let Value::Object(table) = value {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(prune);
        }
        value.as_array_mut().into_iter().flatten().for_each(prune);
    }
    prune(&mut value);
    value
}

/// What ends the ids of a mod's kind. All mods' kinds share one table, in which this keeps their names apart.
pub(crate) fn custom_suffix(kind: &str) -> String {
    format!("@{}", kind.replacen(':', "/", 1))
}

/// The id as authors write it, and that of its kind.
pub(crate) fn split_custom(id: &str) -> Option<(&str, String)> {
    id.rsplit_once('@').map(|(id, kind)| (id, kind.replacen('/', ":", 1)))
}

const TAGS: [(Kind, Kind); 3] =
    [(Kind::ItemTag, Kind::Item), (Kind::FluidTag, Kind::Fluid), (Kind::BlockTag, Kind::Block)];

impl Kind {
    pub(crate) fn named(table: &str) -> Option<Self> {
        Self::WRITTEN.iter().copied().chain([Self::Texture, Self::ModHandler]).find(|kind| kind.table() == table)
    }

    /// The keys that lead to the definition `key` in its file.
    pub(crate) fn path_of(self, key: &str) -> Path {
        match self.split_key(key) {
            (Some(table), name) => vec![table.into(), name.into()],
            (None, _) => self.table().split('.').chain([key]).map(Into::into).collect(),
        }
    }

    /// The key of a definition of a mod's kind is that kind's id, a space, and its name.
    pub(crate) fn split_key(self, key: &str) -> (Option<&str>, &str) {
        let parts = (self == Self::Custom).then(|| key.split_once(' ')).flatten();
        parts.map_or((None, key), |(table, name)| (Some(table), name))
    }

    /// Whether it is written `[[KIND]]`, and has a place in a list for its name.
    pub(crate) fn is_listed(self) -> bool {
        matches!(self, Self::Patch | Self::Unify)
    }

    pub(crate) fn tag_kind(self) -> Option<Self> {
        TAGS.into_iter().find(|(_, member)| *member == self).map(|(tag, _)| tag)
    }

    pub(crate) fn member_kind(self) -> Option<Self> {
        TAGS.into_iter().find(|(tag, _)| *tag == self).map(|(_, member)| member)
    }

    /// What messages call it.
    pub(crate) fn noun(self) -> String {
        match self.table().strip_prefix("tag.") {
            Some(member) => format!("{member} tag"),
            None if self == Self::Custom => "definition".into(),
            None if self == Self::ModHandler => "mod resource".into(),
            None if matches!(self, Self::ModCondition | Self::ModKind) => format!("mod {}", self.table()),
            None => self.table().replace('_', " "),
        }
    }

    pub(crate) fn is_tag(self) -> bool {
        self.member_kind().is_some()
    }

    /// Whether it bears on what is baked and meshed.
    pub(crate) fn is_look(self) -> bool {
        matches!(self, Self::Item | Self::Block | Self::Creature | Self::Model | Self::Texture | Self::Animation)
    }
}
