//! Makes and unmakes links, as machines and pipes come and go. Only those beside a change are made again.

use std::ops::Range;

use glam::IVec3;
use packwright_content::{Gate, Io, Pipe, Route, Side, Trait, TraitType};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{End, Link, LinkId, Links, Port, Rank, Role, Stir, Strays, solve::revoke};
use crate::{Handle, Hook, Turns, shard::Shards, step::World};

#[derive(Default)]
pub(crate) struct Topology {
    pub links: Links,
    /// Each with its network, once that is made.
    pipes: FxHashMap<IVec3, (Pipe, Option<LinkId>)>,
    /// The links of each machine that pushes or pulls, once they are made.
    owned: FxHashMap<IVec3, Vec<LinkId>>,
    /// Cells at and beside which links are yet to be made.
    changed: Vec<IVec3>,
    /// Those of links that are about to be made again.
    cursors: FxHashMap<Rank, [usize; 3]>,
    /// False until there has been a pipe, or a machine that pushes or pulls.
    pub is_in_use: bool,
    /// Whether the machines have had their turn in this tick, and so have carried out their orders.
    pub is_mid_tick: bool,
}

fn beside(cell: IVec3, side: Side) -> IVec3 {
    cell + IVec3::from(side.offset())
}

fn with_neighbours(cell: IVec3) -> impl Iterator<Item = IVec3> {
    Side::ALL.map(|side| beside(cell, side)).into_iter().chain([cell])
}

/// The world's machines, as links see them.
struct Site<'a> {
    shards: &'a Shards,
    by_cell: &'a FxHashMap<IVec3, Handle>,
    world: &'a World<'a>,
}

/// A machine's own traits, and where their slots are.
struct Holder<'a> {
    traits: &'a [Trait],
    facing: Side,
    host: Handle,
    /// Their numbers there.
    numbers: Range<usize>,
}

impl<'a> Site<'a> {
    fn holder(&self, cell: IVec3) -> Option<Holder<'a>> {
        let handle = *self.by_cell.get(&cell)?;
        let sleeper = self.shards.peek(handle);
        let traits = &self.world.generation.machines[sleeper.machine.kind()?].traits;
        let (host, first) = sleeper.loan.map_or((handle, 0), |loan| (loan.core, loan.first_trait.into()));
        Some(Holder {
            traits,
            facing: sleeper.machine.state.facing.unwrap_or(Side::North),
            host,
            numbers: first..first + traits.len(),
        })
    }
}

impl Holder<'_> {
    fn end(&self, nth: usize, role: Role, gate: Gate, strays: Strays) -> End {
        End {
            host: self.host,
            store: self.numbers.start + nth,
            siblings: self.numbers.clone(),
            role,
            gate,
            strays,
            known: None,
        }
    }

    fn route<'r>(&self, routes: &'r [Route], side: Side) -> Option<&'r Route> {
        routes.iter().find(|route| route.sides.include(side, self.facing))
    }

    /// Those of one kind that can be reached from `side`.
    fn reachable(&self, kind: TraitType, side: Side) -> impl Iterator<Item = (usize, &Trait)> {
        self.traits.iter().enumerate().filter(move |(_, it)| it.kind == kind && it.sides.include(side, self.facing))
    }
}

impl Topology {
    /// Must come before a machine at `cell` is placed, removed, or lends or takes back its traits.
    pub(crate) fn touch(&mut self, cell: IVec3, shards: &mut Shards, world: &World<'_>) {
        if !self.is_in_use {
            return;
        }
        self.changed.push(cell);
        for near in
            with_neighbours(cell).filter(|_| !self.links.all.is_empty() || !self.owned.is_empty()).collect::<Vec<_>>()
        {
            let network = self.pipes.get(&near).and_then(|(_, network)| *network);
            self.owned.remove(&near).into_iter().flatten().chain(network).for_each(|id| self.unlink(id, shards, world));
        }
    }

    pub(crate) fn set_pipe(&mut self, cell: IVec3, pipe: Option<&Pipe>, shards: &mut Shards, world: &World<'_>) {
        let is_same = |(old, _): &(Pipe, _)| pipe.is_some_and(|new| (new.kind, &new.gate) == (old.kind, &old.gate));
        if self.pipes.get(&cell).map_or(pipe.is_none(), is_same) {
            return;
        }
        self.is_in_use = true;
        self.touch(cell, shards, world);
        match pipe {
            Some(pipe) => self.pipes.insert(cell, (pipe.clone(), None)),
            None => self.pipes.remove(&cell),
        };
    }

    /// Unmakes every link, and forgets the pipes too if a new generation may have changed them.
    pub(crate) fn clear(&mut self, forgets_pipes: bool, shards: &mut Shards, world: &World<'_>) {
        (0..self.links.all.len() as u32).for_each(|number| self.unlink(LinkId(number), shards, world));
        if forgets_pipes {
            self.pipes.clear();
        }
        let mut cells: Vec<IVec3> = self.pipes.keys().chain(self.owned.keys()).copied().collect();
        cells.sort_unstable_by_key(IVec3::to_array);
        self.changed.append(&mut cells);
        (self.owned, self.links.all, self.links.free, self.links.queue) = Default::default();
    }

    pub(crate) fn turns(&self) -> Turns {
        let of_links = self.links.all.iter().flatten().map(|link| (link.rank.0, link.cursors));
        let mut turns: Turns = self.cursors.iter().map(|(rank, it)| (rank.0, *it)).chain(of_links).collect();
        turns.sort_unstable();
        turns.retain(|(_, cursors)| *cursors != [0; 3]);
        turns
    }

    pub(crate) fn resume_turns(&mut self, turns: Turns) {
        self.cursors.extend(turns.into_iter().map(|(rank, cursors)| (Rank(rank), cursors)));
    }

    fn unlink(&mut self, id: LinkId, shards: &mut Shards, world: &World<'_>) {
        let Some(link) = self.links.all[id.0 as usize].take() else { return };
        let mut stirs = Vec::new();
        for end in &link.ends {
            if self.is_mid_tick {
                revoke(end, link.rank, shards, world, &mut stirs);
            }
            let ports = &mut shards.get(end.host, world).ports;
            ports.retain(|port| port.at.link != id);
            stirs.extend(ports.iter().filter(|port| port.order.is_none()).map(|port| port.at));
            shards.wake(end.host, world.tick);
        }
        stirs.into_iter().for_each(|stir| self.links.stir(stir));
        link.cells
            .iter()
            .for_each(|cell| self.pipes.get_mut(cell).into_iter().for_each(|(_, network)| *network = None));
        self.cursors.insert(link.rank, link.cursors);
        self.links.free.push(id);
    }

    /// Makes the links that changes have left to be made.
    pub(crate) fn relink(&mut self, shards: &mut Shards, by_cell: &FxHashMap<IVec3, Handle>, world: &World<'_>) {
        if self.changed.is_empty() {
            return;
        }
        for cell in std::mem::take(&mut self.changed).into_iter().flat_map(with_neighbours) {
            let site = Site { shards, by_cell, world };
            if self.pipes.get(&cell).is_some_and(|(_, network)| network.is_none()) {
                let network = self.network(cell, &site);
                self.link(network, shards, world);
            } else if !self.owned.contains_key(&cell)
                && let Some(holder) =
                    site.holder(cell).filter(|it| it.traits.iter().any(|it| it.push.len() + it.pull.len() > 0))
            {
                let links: Vec<Link> = direct_links(cell, &holder, &site).collect();
                let ids = links.into_iter().map(|link| self.link(link, shards, world)).collect();
                self.owned.insert(cell, ids);
            }
        }
        self.cursors = FxHashMap::default();
    }

    fn link(&mut self, mut link: Link, shards: &mut Shards, world: &World<'_>) -> LinkId {
        let id = self.links.free.pop().unwrap_or_else(|| {
            self.links.all.push(None);
            LinkId(self.links.all.len() as u32 - 1)
        });
        link.ends.sort_by_key(|end| end.role);
        for (number, end) in (0..).zip(&link.ends) {
            let sleeper = shards.get(end.host, world);
            let slots = sleeper.machine.traits(world.generation)[end.store].slots.clone();
            let can_be_skipped = || sleeper.machine.kind().is_some_and(|it| world.listeners.wanted(it).has(Hook::Tick));
            link.may_stand &= slots.len() == 1 && !(link.owner == Some(end.host) && can_be_skipped());
            let place = sleeper.ports.partition_point(|port| port.rank < link.rank);
            sleeper.ports.reserve_exact(1);
            sleeper
                .ports
                .insert(place, Port { rank: link.rank, at: Stir { link: id, end: number }, slots, order: None });
            shards.wake(end.host, world.tick);
        }
        link.cells
            .iter()
            .for_each(|cell| self.pipes.get_mut(cell).into_iter().for_each(|(_, network)| *network = Some(id)));
        link.cursors = self.cursors.get(&link.rank).copied().unwrap_or_default();
        self.links.queue.push((link.rank, id));
        self.links.all[id.0 as usize] = Some(link);
        id
    }

    /// Of the pipes that `start` is joined to. A trait that touches several goes by the one that lets most through.
    fn network(&self, start: IVec3, site: &Site<'_>) -> Link {
        let kind = self.pipes[&start].0.kind;
        let (mut cells, mut seen, mut ends, mut next) = (vec![start], FxHashSet::from_iter([start]), Vec::new(), 0);
        while let Some(&cell) = cells.get(next) {
            next += 1;
            for side in Side::ALL {
                let near = beside(cell, side);
                if self.pipes.get(&near).is_some_and(|(pipe, _)| pipe.kind == kind) {
                    cells.extend(seen.insert(near).then_some(near));
                } else if let Some(holder) = site.holder(near) {
                    let found = pipe_ends(&holder, &self.pipes[&cell].0, side.opposite());
                    ends.extend(found.map(|end| ((near.to_array(), end.store, u64::MAX - end.gate.rate, side), end)));
                }
            }
        }
        ends.sort_by_key(|(key, _)| *key);
        ends.dedup_by_key(|((cell, store, ..), _)| (*cell, *store));
        let first = cells.iter().copied().min_by_key(IVec3::to_array).unwrap_or(start);
        Link { cells, ..Link::new(Rank::new(first, 0), kind, ends.into_iter().map(|(_, end)| end).collect(), None) }
    }
}

impl Link {
    fn new(rank: Rank, kind: TraitType, ends: Vec<End>, owner: Option<Handle>) -> Self {
        let may_stand = kind != TraitType::Items;
        Self { rank, kind, ends, owner, may_stand, resource: None, cursors: [0; 3], is_queued: true, cells: Vec::new() }
    }
}

/// A filter says what the author wants to go that way, whether or not a recipe could use it.
fn strays_through(gate: &Gate, otherwise: Strays) -> Strays {
    if gate.filter.is_some() { Strays::Taken } else { otherwise }
}

/// The traits that `pipe` reaches on the holder's `side`. One that pushes or pulls that way does only that.
fn pipe_ends<'h>(holder: &'h Holder<'_>, pipe: &'h Pipe, side: Side) -> impl Iterator<Item = End> + 'h {
    let met = holder
        .traits
        .iter()
        .enumerate()
        .filter(move |(_, it)| it.kind == pipe.kind && it.meets_pipes_on(side, holder.facing));
    met.map(move |(nth, store)| {
        let (role, route) = match (holder.route(&store.push, side), holder.route(&store.pull, side), store.io) {
            (Some(route), None, _) => (Role::Giver, Some(route)),
            (None, Some(route), _) => (Role::Taker, Some(route)),
            (Some(_), Some(_), _) => (Role::Store, None),
            (.., Io::Out) => (Role::Giver, None),
            (.., Io::In) => (Role::Taker, None),
            (.., Io::Both | Io::None) => (Role::Store, None),
        };
        let own = route.map_or(Gate::OPEN, |route| route.gate.clone());
        let strays = strays_through(&own, Strays::Refused);
        let filter = match (own.filter, &pipe.gate.filter) {
            (Some(own), Some(other)) => Some(own.members().iter().copied().filter(|it| other.accepts(*it)).collect()),
            (own, other) => own.or(other.clone()),
        };
        holder.end(nth, role, Gate { filter, rate: own.rate.min(pipe.gate.rate) }, strays)
    })
}

/// For each trait, one link for all the sides that it pushes to, and one for those that it pulls from.
fn direct_links<'h>(cell: IVec3, holder: &'h Holder<'_>, site: &'h Site<'_>) -> impl Iterator<Item = Link> + 'h {
    let ways = holder.traits.iter().enumerate().flat_map(|(nth, store)| [(nth, store, true), (nth, store, false)]);
    (0..).zip(ways).filter_map(move |(turn, (nth, store, pushes))| {
        let (routes, own, other, closed) = if pushes {
            (&store.push, Role::Giver, Role::Taker, Io::Out)
        } else {
            (&store.pull, Role::Taker, Role::Giver, Io::In)
        };
        let mut ends = Vec::new();
        for (side, route) in Side::ALL.into_iter().filter_map(|side| Some((side, holder.route(routes, side)?))) {
            let Some(far) = site.holder(beside(cell, side)) else { continue };
            let open = far.reachable(store.kind, side.opposite()).filter(|(_, it)| it.io != closed);
            ends.extend(open.map(|(nth, _)| far.end(nth, other, route.gate.clone(), Strays::AsLastResort)));
        }
        let is_filtered =
            !ends.is_empty() && ends.iter().all(|end| strays_through(&end.gate, Strays::Refused) == Strays::Taken);
        let strays = if is_filtered { Strays::Taken } else { Strays::Refused };
        ends.first()?;
        ends.push(holder.end(nth, own, Gate::OPEN, strays));
        ends.shrink_to_fit();
        Some(Link::new(Rank::new(cell, turn), store.kind, ends, Some(holder.host)))
    })
}
