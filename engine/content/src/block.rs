use std::collections::BTreeMap;

use glam::{IVec3, Mat3, Vec3};

use crate::{Behaviour, BlockId, Generation, ItemId, MachineId, ModelId, Pipe, PropertySource, Side};

/// A block with a value for each of its properties. A block's states have consecutive numbers, its default first.
/// Numbers past the generation's last are a [`Catalog`](crate::Catalog)'s placeholders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub u32);

impl StateId {
    /// Belongs to no block.
    pub const AIR: Self = Self(0);
}

#[derive(Debug)]
pub struct Block {
    pub default_state: StateId,
    pub state_count: u32,
    /// In order of name.
    pub properties: Vec<Property>,
    /// A block with `model` or `variants` has one part.
    pub parts: Vec<Part>,
    /// sRGB colours, by tint index.
    pub tints: Vec<[u8; 3]>,
    pub solid: bool,
    pub item: Option<ItemId>,
    pub machine: Option<MachineId>,
    pub is_liquid: bool,
    pub behaviour: Behaviour,
    /// Sorted.
    pub joins: Vec<BlockId>,
    pub pipe: Option<Pipe>,
    pub emission: Emission,
    pub values: BTreeMap<String, i64>,
}

/// What a block gives off, in the states where `when` holds.
#[derive(Debug, Default)]
pub struct Emission {
    pub signal: u8,
    pub light: u8,
    pub when: When,
}

#[derive(Debug)]
pub struct Property {
    pub name: String,
    pub values: Vec<String>,
    pub source: Option<PropertySource>,
    /// The distance between two states that differ by one step of this property.
    pub stride: u32,
}

impl Property {
    /// Which value the block's `nth` state has.
    pub fn value_in(&self, nth: u32) -> usize {
        (nth / self.stride) as usize % self.values.len()
    }
}

/// A piece of a block's look. Where its `when` holds, one of the choices whose `when` holds is drawn.
#[derive(Debug)]
pub struct Part {
    pub when: When,
    pub choices: Vec<Choice>,
}

#[derive(Debug)]
pub struct Choice {
    pub when: When,
    pub pose: Pose,
    pub weight: u32,
}

/// A model, turned about the middle of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    pub model: ModelId,
    /// Quarter turns about x, y and z.
    pub turns: [u8; 3],
    pub uvlock: bool,
}

impl Pose {
    pub fn upright(model: ModelId) -> Self {
        Self { model, turns: [0; 3], uvlock: false }
    }

    /// Turned further, as `outer` is. Its textures are locked if either's are.
    pub fn turned_like(self, outer: Self) -> Self {
        let (wanted, uvlock) = (outer.rotation() * self.rotation(), self.uvlock || outer.uvlock);
        let mut all = (0..64).map(|n| Self { turns: [n % 4, n / 4 % 4, n / 16], uvlock, ..self });
        all.find(|it| it.rotation() == wanted).expect("quarter turns about three axes reach every orientation")
    }

    /// About x, then y, then z, each clockwise seen from the axis's positive end. Its entries are exact.
    pub fn rotation(self) -> Mat3 {
        let [x, y, z] = self.turns.map(|turns| -f32::from(turns) * std::f32::consts::FRAC_PI_2);
        let matrix = Mat3::from_rotation_z(z) * Mat3::from_rotation_y(y) * Mat3::from_rotation_x(x);
        Mat3::from_cols(matrix.x_axis.round(), matrix.y_axis.round(), matrix.z_axis.round())
    }

    /// Turns a point of the model, in blocks.
    pub fn turn(self, point: Vec3) -> Vec3 {
        self.rotation() * (point - 0.5) + 0.5
    }
}

/// Alternatives, each a list of a property's number and the bit set of its allowed values. None means always.
#[derive(Debug, Default)]
pub struct When(pub Vec<Vec<(usize, u64)>>);

impl When {
    pub fn holds(&self, properties: &[Property], nth: u32) -> bool {
        let allows = |&(property, allowed): &(usize, u64)| allowed >> properties[property].value_in(nth) & 1 == 1;
        self.0.is_empty() || self.0.iter().any(|all| all.iter().all(allows))
    }
}

impl Block {
    pub fn states(&self) -> impl Iterator<Item = StateId> + use<> {
        (self.default_state.0..self.default_state.0 + self.state_count).map(StateId)
    }

    /// For each part that `state` shows, the choices that hold.
    pub fn choices(&self, state: StateId) -> impl Iterator<Item = impl Iterator<Item = &Choice>> {
        let nth = state.0 - self.default_state.0;
        let shown = self.parts.iter().filter(move |part| part.when.holds(&self.properties, nth));
        shown.map(move |part| part.choices.iter().filter(move |choice| choice.when.holds(&self.properties, nth)))
    }

    /// That of the first model that `state` can show.
    pub fn first_pose(&self, state: StateId) -> Pose {
        self.choices(state).flatten().next().map_or(Pose::upright(ModelId::PLACEHOLDER_BLOCK), |choice| choice.pose)
    }

    pub fn meets(&self, state: StateId, when: &When) -> bool {
        when.holds(&self.properties, state.0 - self.default_state.0)
    }

    pub fn value<'a>(&self, state: StateId, property: &'a Property) -> &'a str {
        &property.values[property.value_in(state.0 - self.default_state.0)]
    }

    /// None if it has no property `facing`.
    pub fn facing(&self, state: StateId) -> Option<Side> {
        Side::named(self.value(state, self.properties.iter().find(|it| it.name == "facing")?))
    }

    /// What using it makes of `state`, if it has a property for that.
    pub fn after_use(&self, state: StateId) -> Option<StateId> {
        let property = self.properties.iter().find(|it| it.source == Some(PropertySource::Use))?;
        let next = (property.value_in(state.0 - self.default_state.0) + 1) % property.values.len();
        self.with_value(state, &property.name, &property.values[next])
    }

    /// `state` with one property changed, if the block has that property and that value.
    pub fn with_value(&self, state: StateId, property: &str, value: &str) -> Option<StateId> {
        let property = self.properties.iter().find(|known| known.name == property)?;
        let new = property.values.iter().position(|known| known == value)? as u32;
        let old = property.value_in(state.0 - self.default_state.0) as u32;
        Some(StateId(state.0 - old * property.stride + new * property.stride))
    }
}

impl Generation {
    /// The number of states, air included.
    pub fn state_count(&self) -> u32 {
        self.blocks.values().last().map_or(1, |block| block.default_state.0 + block.state_count)
    }

    pub fn block(&self, state: StateId) -> Option<&Block> {
        self.block_of(state).map(|block| &self.blocks[block])
    }

    /// None if `state` gives off nothing.
    pub fn emission(&self, state: StateId) -> Option<&Emission> {
        let block = self.block(state).filter(|block| block.emission.signal + block.emission.light > 0)?;
        Some(&block.emission).filter(|it| block.meets(state, &it.when))
    }

    /// None for air and for placeholders.
    pub fn block_of(&self, state: StateId) -> Option<BlockId> {
        let after = self.blocks.values().partition_point(|block| block.default_state <= state);
        (after > 0 && state.0 < self.state_count()).then(|| BlockId(after as u32 - 1))
    }
}

/// Random bits that depend on a cell and a seed alone.
#[inline]
pub fn hash_cell(cell: IVec3, seed: u64) -> u64 {
    let mix = |hash: u64, value: i32| {
        let product = u128::from(hash ^ u64::from(value as u32)) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    [cell.x, cell.y, cell.z, 0].into_iter().fold(seed ^ 0x243f_6a88_85a3_08d3, mix)
}

/// Random bits as a number from 0 up to 1.
#[inline]
pub fn fraction_of(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
