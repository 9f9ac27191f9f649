//! The kinds of thing that a pack defines, as parsed and not yet linked.

use std::sync::Arc;

use packwright_base::Id;
use packwright_content::Texture;
use packwright_format as format;
use serde::Deserialize;
use serde_json::Value;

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
}

impl Definition {
    pub(crate) fn new(kind: Kind, id: Id, body: Option<Body>) -> Self {
        Self { kind, id, key: None, sound: body.is_some(), body, implied: false }
    }

    pub(crate) fn implied(kind: Kind, id: Id, body: Body) -> Self {
        Self { implied: true, ..Self::new(kind, id, Some(body)) }
    }

    pub(crate) fn value<T: FromBody>(&self) -> Option<&T> {
        T::from_body(self.body.as_ref()?)
    }
}

pub(crate) trait FromBody: Sync {
    fn from_body(body: &Body) -> Option<&Self>;
}

/// The size of one frame of an animated texture, from its `.png.mcmeta`.
#[derive(Debug, Deserialize)]
pub(crate) struct Animation {
    pub width: Option<std::num::NonZeroU32>,
    pub height: Option<std::num::NonZeroU32>,
}

macro_rules! kinds {
    (
        written { $($kind:ident = $table:literal, $body:ident;)* }
        bodies { $($variant:ident($type:ty),)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Kind { $($kind,)* Texture, Animation }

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
                match self { $(Self::$kind => $table,)* Self::Texture => "texture", Self::Animation => "animation" }
            }

            pub(crate) fn deserialize<'de, D: serde::Deserializer<'de>>(self, from: D) -> Result<Body, D::Error> {
                match self {
                    $(Self::$kind => Box::deserialize(from).map(Body::$body),)*
                    _ => Err(serde::de::Error::custom("this kind is made from files")),
                }
            }

            pub(crate) fn schema(self) -> Value {
                match self { $(Self::$kind => format::schema::of::<format::$body>(),)* _ => Value::Bool(false) }
            }
        }

        impl Definition {
            /// As its author could have written it. None for the kinds that are made from files.
            pub(crate) fn to_json(&self) -> Option<Value> {
                match self.kind {
                    $(Kind::$kind => serde_json::to_value(self.value::<format::$body>()?).ok(),)*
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
        RecipeType = "recipe_type", RecipeType;
        Recipe = "recipe", Recipe;
        Machine = "machine", Machine;
        Menu = "menu", Menu;
        Screen = "screen", Screen;
        Terrain = "terrain", Terrain;
    }
    bodies {
        Item(format::Item),
        Fluid(format::Fluid),
        Tag(format::Tag),
        Block(format::Block),
        Model(format::Model),
        RecipeType(format::RecipeType),
        Recipe(format::Recipe),
        Machine(format::Machine),
        Menu(format::Menu),
        Screen(format::Screen),
        Terrain(format::Terrain),
        Texture(Arc<Texture>),
        Animation(Animation),
    }
}

impl Kind {
    /// What messages call it.
    pub(crate) fn noun(self) -> String {
        match self.table().strip_prefix("tag.") {
            Some(member) => format!("{member} tag"),
            None => self.table().replace('_', " "),
        }
    }

    pub(crate) fn is_tag(self) -> bool {
        matches!(self, Self::ItemTag | Self::FluidTag | Self::BlockTag)
    }

    /// Whether it bears on what is baked and meshed.
    pub(crate) fn is_look(self) -> bool {
        matches!(self, Self::Item | Self::Block | Self::Model | Self::Texture | Self::Animation)
    }
}
