//! Moves things between machines. A *link* is one trait's pushing, one trait's pulling, or a network of pipes.
//!
//! The rules say that every link runs on every tick, in order. A link is really solved only when it is stirred: when a
//! slot that it watches changes, or when one of its standing orders no longer holds. Links between single slots, such as
//! power lines, leave a standing order with each machine, which then repeats the move by itself, asleep or awake.

mod port;
mod share;
mod solve;
mod topology;

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use glam::IVec3;
use packwright_content::{Gate, Resource, TraitType};
pub(crate) use port::{Order, Port, Stir, follow_orders};
pub(crate) use topology::Topology;

use crate::{
    Handle, Pace,
    shard::{News, Shards},
    step::World,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkId(u32);

/// A link's place in the order of a tick: by position, then by trait, with pushing before pulling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rank(u128);

impl Rank {
    fn new(cell: IVec3, turn: u32) -> Self {
        let parts = cell.to_array().map(|it| it.cast_unsigned() ^ 1 << 31).into_iter().chain([turn]);
        Self(parts.fold(0, |bits, part| bits << 32 | u128::from(part)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Giver,
    Taker,
    /// Takes what givers have to spare, and gives what takers still lack.
    Store,
}

/// What a trait that recipes draw on takes, when none of them could use it.
#[derive(Clone, Copy, PartialEq)]
enum Strays {
    Refused,
    /// If no other trait of its machine could use it either, and this is the first with a place for it.
    AsLastResort,
    Taken,
}

/// One trait on a link.
struct End {
    /// The machine that holds the trait's slots, and the trait's number there.
    host: Handle,
    store: usize,
    /// The numbers of all the traits of the machine that it belongs to.
    siblings: Range<usize>,
    role: Role,
    gate: Gate,
    strays: Strays,
    /// What it offers or has room for, for as long as its standing order holds.
    known: Option<u64>,
}

struct Link {
    rank: Rank,
    kind: TraitType,
    /// Sorted by role.
    ends: Vec<End>,
    /// The machine that pushes or pulls.
    owner: Option<Handle>,
    /// Whether each end is one slot of fluid or energy, and no hook can stop it. Only such a link leaves orders.
    may_stand: bool,
    /// What those orders are for.
    resource: Option<Resource>,
    /// By role, whose turn it is for what does not divide evenly.
    cursors: [usize; 3],
    is_queued: bool,
    /// Those of its pipes.
    cells: Vec<IVec3>,
}

#[derive(Default)]
pub(crate) struct Links {
    all: Vec<Option<Link>>,
    free: Vec<LinkId>,
    /// Those to be solved in the next round.
    queue: Vec<(Rank, LinkId)>,
    solver: solve::Solver,
    pub solves: u64,
}

impl Links {
    pub(crate) fn stir(&mut self, stir: Stir) {
        self.note(stir).into_iter().for_each(|queued| self.queue.push(queued));
    }

    /// The link's place in a queue, unless it has one already.
    #[inline]
    fn note(&mut self, Stir { link: id, end }: Stir) -> Option<(Rank, LinkId)> {
        let link = self.all[id.0 as usize].as_mut()?;
        link.ends[end as usize].known = None;
        (!std::mem::replace(&mut link.is_queued, true)).then_some((link.rank, id))
    }

    /// The transfers of the tick before the world's.
    pub(crate) fn run(&mut self, shards: &mut Shards, world: &World<'_>, pace: Pace, news: &mut News) {
        if self.queue.is_empty() {
            return news.skipped.clear();
        }
        news.skipped.sort_unstable();
        let mut round = std::mem::take(&mut self.queue);
        round.sort();
        let (mut round, mut stirred, mut last) = (round.into_iter().peekable(), BinaryHeap::new(), None);
        loop {
            let next_stirred = stirred.peek().filter(|Reverse(first)| round.peek().is_none_or(|next| first < next));
            let next = if next_stirred.is_some() { stirred.pop().map(|Reverse(it)| it) } else { round.next() };
            let Some((rank, id)) = next else { break };
            // A link that is made again can have its forerunner's entry as well as its own.
            if last.replace((rank, id)) == next {
                continue;
            }
            let Some(link) = self.all[id.0 as usize].as_mut().filter(|it| it.is_queued && it.rank == rank) else {
                continue;
            };
            let is_skipped = link.owner.is_some_and(|owner| news.skipped.binary_search(&owner).is_ok());
            link.is_queued = is_skipped || self.solver.solve(id, link, shards, world, pace) || pace == Pace::EveryTick;
            self.queue.extend(link.is_queued.then_some((rank, id)));
            self.solves += 1;
            while let Some(stir) = self.solver.stirs.pop() {
                match self.note(stir) {
                    Some(later) if later.0 > rank => stirred.push(Reverse(later)),
                    earlier => self.queue.extend(earlier),
                }
            }
        }
        news.skipped.clear();
    }
}
