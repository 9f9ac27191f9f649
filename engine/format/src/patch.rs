use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Arithmetic, OneOrMore};

/// A change to definitions of any pack. Its verbs apply in the order `drop`, `set`, `append`, `replace`, `scale`.
///
/// A verb names a field, or a quoted path into one: `"key.B"`, `"inputs.0.amount"`, `"traits.fuel.slots"`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    /// The kind of definition to change, such as "recipe", "list" or "tag.item".
    pub kind: String,
    /// Which ones, by id.
    pub id: Option<OneOrMore<String>>,
    /// Which ones, by what they are. It takes the place of `id`.
    #[serde(rename = "where")]
    pub filter: Option<Where>,
    /// Whether it may match nothing.
    #[serde(default)]
    pub optional: bool,
    /// By field: the members to take out of a list, the keys to take out of a table, or `true` for the whole field.
    #[serde(default)]
    pub drop: Map<String, Value>,
    /// By field: its new value, whole.
    #[serde(default)]
    pub set: Map<String, Value>,
    /// By field: members to add to a list, or keys to add to a table.
    #[serde(default)]
    pub append: Map<String, Value>,
    /// Turns every reference to one id or tag into another.
    pub replace: Option<OneOrMore<Replace>>,
    /// By field: arithmetic on a whole number, or on the amounts of a list of entries.
    #[serde(default)]
    pub scale: BTreeMap<String, Arithmetic>,
    /// Whether to remove the definitions altogether.
    #[serde(default)]
    pub remove: bool,
}

/// One reference for another.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Replace {
    /// An id or a `#tag`.
    pub from: String,
    /// What takes its place.
    pub to: String,
    /// The only fields to look in, such as "inputs". The default is all.
    #[serde(rename = "in")]
    pub fields: Option<OneOrMore<String>>,
}

macro_rules! filter {
    ($(#[$doc:meta])* $name:ident { $($extra:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// Recipes of this type.
            #[serde(rename = "type")]
            #[schemars(extend("x-id" = "recipe_type"))]
            pub recipe_type: Option<OneOrMore<String>>,
            /// Recipes with an input that takes this item or fluid, or any member of this `#tag`.
            pub input: Option<OneOrMore<String>>,
            /// Recipes that give this item or fluid, or any member of this `#tag`.
            pub output: Option<OneOrMore<String>>,
            /// Definitions whose id is in this pack's namespace.
            pub pack: Option<OneOrMore<String>>,
            /// Ids like this, where `*` is any text and `?` one character. Without a `:`, it is a name in any pack.
            pub id: Option<OneOrMore<String>>,
            $($extra)*
        }
    };
}

filter!(
    /// Holds where every key given does. A list of values is any of them.
    Where {
        /// Leaves out what this, or any of a list of these, matches.
        pub not: Option<OneOrMore<Filter>>,
    }
);
filter!(
    /// Holds where every key given does. A list of values is any of them.
    Filter {}
);

impl Where {
    /// All of it but `not`.
    pub fn positive(&self) -> Filter {
        let Self { recipe_type, input, output, pack, id, not: _ } = self.clone();
        Filter { recipe_type, input, output, pack, id }
    }
}

/// Makes one item or fluid stand for all the members of a tag: in every reference, drop and saved stack.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unify {
    /// The tag, such as "c:ingots/tin".
    pub tag: String,
    /// The member that the others become.
    pub keep: String,
}
