use std::sync::Arc;

use crate::{FluidId, Generation, ItemId, TraitType};

/// Anything that a slot can hold: energy, an item, a fluid, or an item with components, numbered in that order.
/// Numbers past the generation's last are a [`Catalog`](crate::Catalog)'s placeholders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Resource {
    pub number: u32,
    /// How much of its durability a tool has lost. An item that has storage, or is tuned to a beast, has no
    /// durability, and keeps the mark of that storage or that beast here.
    pub wear: u32,
}

impl Resource {
    pub const ENERGY: Self = Self::new(0);

    pub const fn new(number: u32) -> Self {
        Self { number, wear: 0 }
    }

    pub fn of_item(item: ItemId) -> Self {
        Self::new(1 + item.0)
    }

    pub fn of_fluid(fluid: FluidId, item_count: usize) -> Self {
        Self::new(1 + item_count as u32 + fluid.0)
    }
}

#[derive(Clone, Debug)]
pub struct ResourceInfo {
    pub identity: Identity,
    /// The most that one slot holds. Only items have a limit of their own.
    pub max_stack: u64,
    /// What a recipe leaves of it.
    pub remainder: Option<Resource>,
    pub durability: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    Energy,
    Fluid(FluidId),
    /// `components` is a JSON object with its keys in order.
    Item {
        item: ItemId,
        components: Option<Arc<str>>,
    },
}

impl Identity {
    pub fn kind(&self) -> TraitType {
        match self {
            Self::Energy => TraitType::Energy,
            Self::Fluid(_) => TraitType::Fluids,
            Self::Item { .. } => TraitType::Items,
        }
    }
}

/// Some of one resource. With an `amount` of 0 it is an empty slot, and equals [`Stack::EMPTY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    pub resource: Resource,
    pub amount: u64,
}

impl Stack {
    pub const EMPTY: Self = Self { resource: Resource::ENERGY, amount: 0 };

    pub fn new(resource: Resource, amount: u64) -> Self {
        if amount == 0 { Self::EMPTY } else { Self { resource, amount } }
    }

    pub fn is_empty(self) -> bool {
        self.amount == 0
    }

    pub fn less(self, amount: u64) -> Self {
        self.with_amount(self.amount.saturating_sub(amount))
    }

    pub fn with_amount(self, amount: u64) -> Self {
        Self::new(self.resource, amount)
    }
}

/// The resources that an entry or a filter accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ingredient {
    One(Resource),
    /// Sorted, with no repeats. It may be empty.
    Any(Arc<[Resource]>),
}

impl Ingredient {
    pub fn members(&self) -> &[Resource] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Any(any) => any,
        }
    }

    #[inline]
    pub fn accepts(&self, resource: Resource) -> bool {
        match self {
            Self::One(one) => one.number == resource.number,
            Self::Any(any) => any.binary_search_by_key(&resource.number, |it| it.number).is_ok(),
        }
    }
}

impl FromIterator<Resource> for Ingredient {
    fn from_iter<I: IntoIterator<Item = Resource>>(resources: I) -> Self {
        let mut members: Vec<_> = resources.into_iter().collect();
        members.sort_unstable();
        members.dedup();
        if let [one] = members[..] { Self::One(one) } else { Self::Any(members.into()) }
    }
}

/// A placeholder stacks as an item does by default.
const PLACEHOLDER_MAX_STACK: u64 = 64;

impl Generation {
    /// None for a placeholder.
    #[inline]
    pub fn resource(&self, resource: Resource) -> Option<&ResourceInfo> {
        self.resources.get(resource.number as usize)
    }

    #[inline]
    pub fn max_stack(&self, resource: Resource) -> u64 {
        self.resource(resource).map_or(PLACEHOLDER_MAX_STACK, |info| info.max_stack)
    }

    #[inline]
    pub fn remainder(&self, resource: Resource) -> Option<Resource> {
        self.resource(resource)?.remainder
    }

    pub fn durability(&self, resource: Resource) -> Option<u32> {
        self.resource(resource)?.durability
    }

    /// `plain` with the components of `model`, and with its wear as far as `plain` can bear it.
    pub fn dressed_like(&self, plain: Resource, model: Resource) -> Resource {
        let dressed = match (self.item_of(plain), self.resource(model).map(|info| &info.identity)) {
            (Some(item), Some(Identity::Item { components: Some(text), .. })) => {
                self.decorated.get(&(item, text.clone()))
            }
            _ => None,
        };
        let wear = self.durability(plain).map_or(0, |durability| model.wear.min(durability - 1));
        Resource { wear, ..dressed.copied().unwrap_or(plain) }
    }

    /// `tool` after losing some of its durability, which may be the end of it. What has none stays as it is.
    pub fn worn_down(&self, tool: Stack, damage: u32) -> Stack {
        let wear = tool.resource.wear.saturating_add(damage);
        match self.durability(tool.resource) {
            Some(durability) if wear >= durability => Stack::new(Resource::new(tool.resource.number), tool.amount - 1),
            Some(_) => Stack::new(Resource { wear, ..tool.resource }, tool.amount),
            None => tool,
        }
    }

    /// The block that one of `stack` would place.
    pub fn placed_by(&self, stack: Stack) -> Option<crate::BlockId> {
        self.item(stack)?.block
    }

    /// None for an empty slot and for a placeholder.
    pub fn item(&self, stack: Stack) -> Option<&crate::Item> {
        Some(&self.items[self.item_of(stack.resource)?])
    }

    pub fn item_of(&self, resource: Resource) -> Option<ItemId> {
        match self.resource(resource)?.identity {
            Identity::Item { item, .. } => Some(item),
            _ => None,
        }
    }
}
