use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
    sync::Arc,
};

use packwright_base::Id;
use rustc_hash::FxHashMap;

/// A position in a [`Table`].
pub trait Key: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! keys {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl Key for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
keys!(CurrencyId);
keys!(ItemId FluidId BlockId ModelId TextureId RecipeTypeId RecipeId MachineId HudElementId MenuId ScreenId TerrainId StructureId BiomeId CreatureId);
keys!(CategoryId ReserveId AbilityId);

/// The ids of one kind, numbered in the order that they were added.
#[derive(Clone, Debug, Default)]
pub struct Names {
    ids: Vec<Id>,
    numbers: FxHashMap<Id, u32>,
}

impl Names {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            ids: Vec::with_capacity(capacity),
            numbers: FxHashMap::with_capacity_and_hasher(capacity, <_>::default()),
        }
    }

    /// The number of `id`, and whether it is new.
    pub fn add(&mut self, id: &Id) -> (usize, bool) {
        let next = self.ids.len();
        let number = *self.numbers.entry(id.clone()).or_insert(next as u32) as usize;
        if number == next {
            self.ids.push(id.clone());
        }
        (number, number == next)
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.numbers.get(id).map(|&number| number as usize)
    }

    pub fn ids(&self) -> &[Id] {
        &self.ids
    }
}

/// The definitions of one kind, in load order.
#[derive(Debug)]
pub struct Table<K, T> {
    names: Arc<Names>,
    entries: Vec<T>,
    key: PhantomData<K>,
}

impl<K: Key, T> Table<K, T> {
    pub fn new(names: Arc<Names>, entries: Vec<T>) -> Self {
        assert_eq!(names.ids.len(), entries.len(), "every id has one entry");
        Self { names, entries, key: PhantomData }
    }

    /// Looks up a full id.
    pub fn find(&self, id: &str) -> Option<K> {
        self.names.find(id).map(K::from_index)
    }

    pub fn id(&self, key: K) -> &Id {
        &self.names.ids[key.index()]
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Adds an entry, unless its id is taken.
    pub fn push(&mut self, id: &Id, entry: T) -> Option<K> {
        let (number, is_new) = Arc::make_mut(&mut self.names).add(id);
        self.entries.extend(is_new.then_some(entry));
        is_new.then(|| K::from_index(number))
    }

    pub fn values(&self) -> &[T] {
        &self.entries
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, &T)> + DoubleEndedIterator {
        self.entries.iter().enumerate().map(|(index, entry)| (K::from_index(index), entry))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<K: Key, T> Index<K> for Table<K, T> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        &self.entries[key.index()]
    }
}

impl<K: Key, T> IndexMut<K> for Table<K, T> {
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.entries[key.index()]
    }
}
