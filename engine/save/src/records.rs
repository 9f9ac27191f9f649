//! Turns what runs into records, and back.

mod actors;
mod machines;
mod recipes;
mod world;

pub(crate) use actors::{pack_entity, pack_resident, unpack_entity, unpack_resident};
pub(crate) use machines::{pack_region, unpack_region};
use packwright_content::{Catalog, Resource, Stack, StateId};
use rustc_hash::FxHashMap;
use serde::{Serialize, de::DeserializeOwned};
pub(crate) use world::{pack_globals, pack_section, unpack_globals, unpack_section};

use crate::{
    error::Fault,
    stored::{self, Record},
};

/// LZ4 cannot shrink anything by more than this factor, so a record that claims to be larger is damaged.
const MOST_COMPRESSION: usize = 256;

pub(crate) fn to_bytes<T: Serialize>(record: &Record<T>) -> Result<Vec<u8>, Fault> {
    Ok(lz4_flex::block::compress_prepend_size(&postcard::to_stdvec(record)?))
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<Record<T>, Fault> {
    let (size, packed) = lz4_flex::block::uncompressed_size(bytes)?;
    require(size <= packed.len() * MOST_COMPRESSION, "a record's length")?;
    Ok(postcard::from_bytes(&lz4_flex::block::decompress(packed, size)?)?)
}

pub(crate) fn encode<T: Serialize>(
    catalog: &Catalog,
    pack: impl FnOnce(&mut Packer<'_>) -> T,
) -> Result<Vec<u8>, Fault> {
    let mut packer = Packer { catalog, resources: Listing::default(), states: Listing::default() };
    let body = pack(&mut packer);
    to_bytes(&Record { resources: packer.resources.entries, states: packer.states.entries, body })
}

pub(crate) fn decode<T: DeserializeOwned, R>(
    bytes: &[u8],
    catalog: &mut Catalog,
    unpack: impl FnOnce(T, &Unpacker<'_>) -> Result<R, Fault>,
) -> Result<R, Fault> {
    let Record { resources, states, body } = from_bytes(bytes)?;
    let resources = resources.iter().map(|name| catalog.resource(name)).collect();
    let states = states.iter().map(|name| catalog.state(name)).collect();
    unpack(body, &Unpacker { catalog, resources, states })
}

/// A list that gains an entry the first time that each key is asked for.
struct Listing<K, T> {
    places: FxHashMap<K, u32>,
    entries: Vec<T>,
}

impl<K, T> Default for Listing<K, T> {
    fn default() -> Self {
        Self { places: FxHashMap::default(), entries: Vec::new() }
    }
}

impl<K: std::hash::Hash + Eq, T> Listing<K, T> {
    fn place(&mut self, key: K, entry: impl FnOnce() -> T) -> u32 {
        *self.places.entry(key).or_insert_with(|| {
            self.entries.push(entry());
            self.entries.len() as u32 - 1
        })
    }
}

/// Gathers a record's names.
pub(crate) struct Packer<'a> {
    catalog: &'a Catalog,
    resources: Listing<u32, String>,
    states: Listing<StateId, String>,
}

impl Packer<'_> {
    fn resource(&mut self, resource: Resource) -> stored::Resource {
        (self.resources.place(resource.number, || self.catalog.resource_name(resource)), resource.wear)
    }

    pub(crate) fn stack(&mut self, stack: Stack) -> stored::Stack {
        (!stack.is_empty()).then(|| (self.resource(stack.resource), stack.amount))
    }

    fn state(&mut self, state: StateId) -> u32 {
        self.states.place(state, || self.catalog.state_name(state))
    }
}

/// Knows what a record's names now stand for.
pub(crate) struct Unpacker<'a> {
    catalog: &'a Catalog,
    resources: Vec<Resource>,
    states: Vec<StateId>,
}

impl Unpacker<'_> {
    fn resource(&self, (place, wear): stored::Resource) -> Result<Resource, Fault> {
        Ok(Resource { wear, ..pick(&self.resources, place)? })
    }

    fn stack(&self, stack: stored::Stack) -> Result<Stack, Fault> {
        stack.map_or(Ok(Stack::EMPTY), |(resource, amount)| Ok(Stack::new(self.resource(resource)?, amount)))
    }

    pub(crate) fn stacks<C: FromIterator<Stack>>(&self, stacks: &[stored::Stack]) -> Result<C, Fault> {
        stacks.iter().map(|stack| self.stack(*stack)).collect()
    }

    fn state(&self, place: u32) -> Result<StateId, Fault> {
        pick(&self.states, place)
    }
}

fn require(holds: bool, what: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(format!("{what} makes no sense").into()) }
}

pub(crate) fn pick<T: Clone>(list: &[T], place: impl Into<u32>) -> Result<T, Fault> {
    list.get(place.into() as usize).cloned().ok_or_else(|| "a record refers to something that it lacks".into())
}

/// The stored number of a value, by a list that never changes.
pub(crate) fn code<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|known| *known == value).expect("the list has every value") as u8
}
