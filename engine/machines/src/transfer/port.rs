//! A machine's side of its links.

use std::ops::{Range, RangeInclusive};

use packwright_content::{Resource, Stack};

use super::{LinkId, Rank};

/// A change to one slot that comes out the same on every tick that finds the slot at one of these levels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Order {
    /// What the slot holds, unless it is empty. None if that makes no difference.
    pub resource: Option<Resource>,
    pub levels: RangeInclusive<u64>,
    pub change: i64,
}

impl Order {
    #[inline]
    fn holds_for(&self, slot: Stack) -> bool {
        self.levels.contains(&slot.amount) && (slot.is_empty() || self.resource.is_none_or(|it| it == slot.resource))
    }

    /// `times` is 1, or -1 to undo it.
    #[inline]
    pub(super) fn apply(&self, slot: &mut Stack, times: i64) {
        if let Some(resource) = self.resource.filter(|_| self.change != 0) {
            *slot = Stack::new(resource, slot.amount.wrapping_add_signed(self.change * times));
        }
    }
}

pub(crate) struct Port {
    pub(super) rank: Rank,
    /// Which end of which link it is.
    pub at: Stir,
    pub slots: Range<usize>,
    /// Without one, the link watches the slots for any change.
    pub order: Option<Order>,
}

/// Tells a link that it must be solved, and that what it knew of one of its ends is no longer so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stir {
    pub(super) link: LinkId,
    pub(super) end: u32,
}

/// After a machine's logic has made `slots` of what they were `before`: carries out the orders that still hold, and
/// stirs the links of the rest.
#[inline]
pub(crate) fn follow_orders(ports: &mut [Port], before: &[Stack], slots: &mut [Stack], stirs: &mut Vec<Stir>) {
    for nth in 0..ports.len() {
        let range = ports[nth].slots.clone();
        let is_moving = |other: &Port| other.slots == range && other.order.as_ref().is_some_and(|it| it.change != 0);
        if ports[nth].order.is_none() && (before[range.clone()] != slots[range.clone()] || ports.iter().any(is_moving))
        {
            stirs.push(ports[nth].at);
        }
    }
    for port in ports {
        match &port.order {
            Some(order) if order.holds_for(slots[port.slots.start]) => order.apply(&mut slots[port.slots.start], 1),
            Some(_) => {
                port.order = None;
                stirs.push(port.at);
            }
            None => {}
        }
    }
}
