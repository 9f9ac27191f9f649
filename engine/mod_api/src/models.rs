//! What a mod is shown, and what it answers, when a client prepares models. Servers never ask.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Value;

/// What is about to be drawn. It is all that a provider may go by, since its answer is kept until some of this changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub thing: Thing,
    /// Every property, as its declared source or its default has it. An enum's is text.
    pub data: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Thing {
    Block {
        cell: [i32; 3],
        /// Random bits that depend on the cell alone.
        seed: u64,
        /// The states of the 27 cells around it, its own among them. See [`Subject::block_at`].
        around: Vec<Option<String>>,
    },
    Item {
        id: String,
        components: Value,
        /// Where it is shown, as a model's `display` names it.
        context: String,
    },
}

impl Subject {
    /// The state at an offset of -1 to 1 along x, y and z: `air`, or such as `core:lever[on=true]`. None for a cell that
    /// the client does not have, and for an item.
    pub fn block_at(&self, offset: [i32; 3]) -> Option<&str> {
        let (Thing::Block { around, .. }, [x @ -1..=1, y @ -1..=1, z @ -1..=1]) = (&self.thing, offset) else {
            return None;
        };
        around.get((x + 1 + 3 * (z + 1) + 9 * (y + 1)) as usize)?.as_deref()
    }
}

/// One of the models that a hook registered for, after the packs' edits and those of earlier mods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub id: String,
    /// The full ids of those that it uses.
    pub textures: Vec<String>,
}

/// A change to one of those models. Every name is a full id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelEdit {
    pub model: String,
    pub change: Change,
}

/// Each does what the key of its name does in a pack's `[model_edit]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Replace(Piece),
    Retexture { old: String, new: String },
    DropFaces(Vec<Side>),
    Transform { rotation: [f32; 3], translation: [f32; 3], scale: [f32; 3] },
    Add(Piece),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    Model(String),
    Quads(Vec<Quad>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quad {
    /// In sixteenths of a block, anticlockwise seen from outside.
    pub corners: [[f32; 3]; 4],
    /// In sixteenths of the texture, from 0 to 16.
    pub uvs: [[f32; 2]; 4],
    pub texture: String,
    pub cullface: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Down,
    Up,
    North,
    South,
    West,
    East,
}
