//! One link's turn in one tick.

use packwright_content::{Io, Resource, Stack, Trait, TraitType};
use packwright_inventory::{extract, insert, room_for};

use super::{
    End, Link, LinkId, Order, Rank, Role, Stir, Strays,
    share::{Division, divide},
};
use crate::{Machine, Pace, shard::Shards, step::World};

/// What is known of one end while its link is solved.
#[derive(Default)]
struct Turn {
    /// Whether its machine has been brought up to date, and its standing order undone.
    is_open: bool,
    old_order: Option<Order>,
    new_order: Option<Order>,
    moved: u64,
}

/// Keeps its memory from one link to the next.
#[derive(Default)]
pub(super) struct Solver {
    turns: Vec<Turn>,
    resources: Vec<Resource>,
    offers: Vec<u64>,
    shares: Vec<u64>,
    /// Other links that must now be solved.
    pub stirs: Vec<Stir>,
}

/// Undoes what the orders of the link of this rank, and of later ones on the same slots, did in this tick.
/// Returns the link's own order.
pub(super) fn revoke(
    end: &End,
    rank: Rank,
    shards: &mut Shards,
    world: &World<'_>,
    stirs: &mut Vec<Stir>,
) -> Option<Order> {
    let sleeper = shards.get(end.host, world);
    let start = sleeper.machine.traits(world.generation)[end.store].slots.start;
    let (mut own, stirred) = (None, stirs.len());
    for port in sleeper.ports.iter_mut().rev().take_while(|it| it.rank >= rank).filter(|it| it.slots.start == start) {
        let Some(order) = port.order.take() else { continue };
        order.apply(&mut sleeper.machine.state.slots[start], -1);
        if port.rank == rank { own = Some(order) } else { stirs.push(port.at) }
    }
    if stirs.len() > stirred {
        shards.wake(end.host, world.tick);
    }
    own
}

impl Solver {
    /// Says whether the link must be solved on the next tick too, even if nothing stirs it.
    pub(super) fn solve(
        &mut self,
        id: LinkId,
        link: &mut Link,
        shards: &mut Shards,
        world: &World<'_>,
        pace: Pace,
    ) -> bool {
        self.turns.clear();
        self.turns.resize_with(link.ends.len(), Turn::default);
        self.resources.clear();
        let unknown = |link: &Link, nth: usize| link.ends[nth].known.is_none();
        (0..link.ends.len()).filter(|nth| unknown(link, *nth)).for_each(|nth| self.open(link, nth, shards, world));
        if link.may_stand && self.resources.iter().all(|it| Some(*it) == link.resource) {
            self.resources.clear();
            self.resources.extend(link.resource);
        } else if link.may_stand {
            (0..link.ends.len()).for_each(|nth| self.open(link, nth, shards, world));
        }
        // What is shared first must not depend on which ends were open.
        self.resources.sort_unstable();

        let may_stand = link.may_stand && pace == Pace::Sleeping && self.resources.len() <= 1;
        let mut stands = may_stand;
        for nth in 0..self.resources.len() {
            stands &= self.share(link, self.resources[nth], may_stand, shards, world);
        }
        if stands && self.resources.is_empty() {
            self.leave_orders_for_nothing(link, shards, world);
        }
        link.resource = self.resources.first().copied().filter(|_| stands);

        let mut is_unfinished = false;
        for (nth, end) in link.ends.iter_mut().enumerate().filter(|(nth, _)| self.turns[*nth].is_open) {
            let Turn { old_order, new_order, moved, .. } = &self.turns[nth];
            is_unfinished |= *moved > 0 && (*moved == end.gate.rate || end.role == Role::Store);
            end.known = end.known.filter(|_| stands);
            close(
                id,
                end,
                (old_order, new_order.clone().filter(|_| stands)),
                *moved > 0,
                shards,
                world,
                &mut self.stirs,
            );
        }
        is_unfinished && !stands
    }

    fn open(&mut self, link: &Link, nth: usize, shards: &mut Shards, world: &World<'_>) {
        let (end, turn) = (&link.ends[nth], &mut self.turns[nth]);
        if std::mem::replace(&mut turn.is_open, true) {
            return;
        }
        turn.old_order = revoke(end, link.rank, shards, world, &mut self.stirs);
        if end.role != Role::Taker {
            let machine = &shards.peek(end.host).machine;
            for held in machine.state.slots[machine.traits(world.generation)[end.store].slots.clone()].iter() {
                if !held.is_empty() && !self.resources.contains(&held.resource) {
                    self.resources.push(held.resource);
                }
            }
        }
    }

    /// With nothing on offer, only a giver or a store that gets something can change that.
    fn leave_orders_for_nothing(&mut self, link: &mut Link, shards: &mut Shards, world: &World<'_>) {
        for nth in 0..link.ends.len() {
            self.open(link, nth, shards, world);
            let role = link.ends[nth].role;
            let levels = 0..=if role == Role::Taker { u64::MAX } else { 0 };
            self.turns[nth].new_order = Some(Order { resource: None, levels, change: 0 });
            link.ends[nth].known = (role == Role::Giver).then_some(0);
        }
    }

    /// Moves one resource, and says whether the same moves can stand as orders.
    fn share(
        &mut self,
        link: &mut Link,
        resource: Resource,
        may_stand: bool,
        shards: &mut Shards,
        world: &World<'_>,
    ) -> bool {
        let [takers, stores] = [Role::Taker, Role::Store].map(|role| link.ends.partition_point(|end| end.role < role));
        let classes = [0..takers, takers..stores, stores..link.ends.len()];
        let offer = |nth: usize, gives: bool| match (&link.ends[nth], &self.turns[nth]) {
            (End { known: Some(known), .. }, Turn { is_open: false, .. }) => *known,
            (end, turn) => {
                quantity(end, gives, resource, &shards.peek(end.host).machine, world).min(end.gate.rate - turn.moved)
            }
        };
        let sum = |offers: &[u64]| offers.iter().map(|it| u128::from(*it)).sum::<u128>();
        self.offers.clear();
        self.offers.extend((0..stores).map(|nth| offer(nth, nth < takers)));
        let (supply, demand) = (sum(&self.offers[..takers]), sum(&self.offers[takers..]));
        let stores_give = supply < demand;
        self.offers.extend(classes[2].clone().map(|nth| offer(nth, stores_give)));
        let reserve = sum(&self.offers[stores..]);
        let buffered = reserve.min(supply.abs_diff(demand));
        let totals = match stores_give {
            true => [supply, supply + buffered, buffered],
            false => [demand + buffered, demand, buffered],
        };

        // A unit of energy or fluid more or less is nothing to a giver or a store, and turns would keep them all awake.
        let rotates = |class: usize| class == Role::Taker as usize || link.kind == TraitType::Items;
        self.shares.clone_from(&self.offers);
        let divisions: [Division; 3] = std::array::from_fn(|class| {
            let (shares, sum) = (&mut self.shares[classes[class].clone()], [supply, demand, reserve][class]);
            divide(shares, sum, totals[class], &mut link.cursors[class], rotates(class))
        });
        let stands = may_stand && !divisions[Role::Taker as usize].is_uneven;

        for nth in 0..link.ends.len() {
            let (offer, amount) = (self.offers[nth], self.shares[nth]);
            if stands && !self.turns[nth].is_open && amount == offer {
                continue;
            }
            self.open(link, nth, shards, world);
            let (end, turn) = (&mut link.ends[nth], &mut self.turns[nth]);
            let gives = end.role == Role::Giver || end.role == Role::Store && stores_give;
            if stands {
                let least = divisions[end.role as usize].least_alike(offer);
                let machine = &shards.peek(end.host).machine;
                turn.new_order = Some(order(end, gives, Stack { resource, amount }, least, machine, world));
                let is_other_fluid = turn.new_order.as_ref().is_some_and(|it| it.resource != Some(resource));
                end.known = (least.is_none() && end.role != Role::Store && !is_other_fluid).then_some(offer);
            }
            if amount > 0 {
                let machine = &mut shards.get(end.host, world).machine;
                let store = &machine.traits(world.generation)[end.store];
                let (limit, range) = (store.limit(resource, world.generation), store.slots.clone());
                let (slots, stack) = (&mut machine.state.slots[range], Stack::new(resource, amount));
                if gives {
                    extract(slots, stack)
                } else {
                    insert(slots, stack, limit)
                };
                turn.moved += amount;
            }
        }
        stands
    }
}

/// Leaves an end its new order, and wakes whatever the moves through it may matter to.
fn close(
    id: LinkId,
    end: &End,
    (old, new): (&Option<Order>, Option<Order>),
    has_moved: bool,
    shards: &mut Shards,
    world: &World<'_>,
    stirs: &mut Vec<Stir>,
) {
    let is_as_foreseen = *old == new && (new.is_some() || !has_moved);
    if old.is_none() && is_as_foreseen {
        return;
    }
    let sleeper = shards.get(end.host, world);
    let Trait { kind, slots, .. } = &sleeper.machine.traits(world.generation)[end.store];
    let (kind, mut has_orders) = (*kind, old.is_some() || new.is_some());
    for port in sleeper.ports.iter_mut().filter(|port| port.slots == *slots) {
        if port.at.link == id {
            port.order.clone_from(&new);
        } else if port.order.is_some() {
            has_orders = true;
        } else if !is_as_foreseen {
            stirs.push(port.at);
        }
    }
    let mut is_indifferent =
        || sleeper.machine.step(world).is_none_or(|(step, kept)| step.is_indifferent_to(kind, kept.as_deref()));
    if !is_as_foreseen && (has_orders || !is_indifferent()) {
        shards.wake(end.host, world.tick);
    }
}

/// How much of `resource` an end has to give, or has room to take, whatever its rate.
fn quantity(end: &End, gives: bool, resource: Resource, machine: &Machine, world: &World<'_>) -> u64 {
    let store = &machine.traits(world.generation)[end.store];
    let slots = &machine.state.slots[store.slots.clone()];
    let quantity = match gives {
        true => slots.iter().filter(|it| it.resource == resource).fold(0, |sum: u64, it| sum.saturating_add(it.amount)),
        false => room_for(slots, resource, store.limit(resource, world.generation)),
    };
    if quantity > 0 && passes(end, gives, resource, machine, world) { quantity } else { 0 }
}

fn passes(end: &End, gives: bool, resource: Resource, machine: &Machine, world: &World<'_>) -> bool {
    let (traits, generation) = (machine.traits(world.generation), world.generation);
    let (store, is_source) = (&traits[end.store], |it: &Trait| matches!(it.io, Io::In | Io::Both));
    if end.gate.filter.as_ref().is_some_and(|filter| !filter.accepts(resource)) {
        return false;
    }
    let Some(kind) =
        machine.kind().filter(|_| !gives && store.kind != TraitType::Energy && end.strays != Strays::Taken)
    else {
        return true;
    };
    // So that fuel goes to the fuel slot, and a machine's own products do not come back to clog it.
    let recipes = generation.machines[kind].recipes(generation);
    let wants = |it: &Trait| is_source(it) && recipes.indexes().any(|index| it.wants(resource, index));
    wants(store) || {
        let has_place = |it: &&Trait| {
            it.kind == store.kind && it.io != Io::Out && !it.is_hand && it.limit(resource, generation) > 0
        };
        let mut others = traits[end.siblings.clone()].iter().filter(has_place);
        let is_drawn_on = is_source(store) && recipes.indexes().any(|index| index.draws_on(store));
        !others.clone().any(wants)
            && (!is_drawn_on
                || end.strays == Strays::AsLastResort && others.next().is_some_and(|it| it.slots == store.slots))
    }
}

/// The order for an end that moves `stack`, and would for any offer from `least` up, or else for this very offer.
fn order(end: &End, gives: bool, stack: Stack, least: Option<u64>, machine: &Machine, world: &World<'_>) -> Order {
    let store = &machine.traits(world.generation)[end.store];
    let (held, capacity) = (machine.state.slots[store.slots.start], store.limit(stack.resource, world.generation));
    if !held.is_empty() && held.resource != stack.resource {
        return Order { resource: Some(held.resource), levels: 1..=u64::MAX, change: 0 };
    }
    let (least, most) = match least {
        _ if !gives && capacity == 0 || !passes(end, gives, stack.resource, machine, world) => {
            return Order { resource: Some(stack.resource), levels: 0..=u64::MAX, change: 0 };
        }
        Some(least) => (least, u64::MAX),
        None => (stack.amount, if stack.amount == end.gate.rate { u64::MAX } else { stack.amount }),
    };
    let (levels, change) = match gives {
        true => (least..=most, -stack.amount.cast_signed()),
        false => (capacity.saturating_sub(most)..=capacity - least, stack.amount.cast_signed()),
    };
    Order { resource: Some(stack.resource), levels, change }
}
