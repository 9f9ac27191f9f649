//! Finds recipes by what they need, in a time that does not grow with their number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Recipe, Resource, TraitType};

/// Past its first step, a recipe's paths stop branching at this many.
const MOST_PATHS: usize = 32;

/// Each recipe lies at the end of a path of resources that it needs, once for each choice among alternatives. A path goes
/// from the rarest to the commonest, and only as far as it takes to tell its recipe from the others.
pub(crate) struct Tree {
    /// By the parent's number and a resource's.
    branches: FxHashMap<(u32, u32), Node>,
    root: Node,
    /// The ranks of the recipes at every node that has several, end to end.
    ranks: Vec<u32>,
}

/// It holds all that most look-ups need, since in a large tree each further read is a cache miss.
#[derive(Clone, Copy, Default)]
struct Node {
    number: u32,
    /// The [`bit`] of each resource that it has a branch for.
    branches: u32,
    /// The rank of its only recipe, or else where its ranks start.
    first: u32,
    count: u32,
}

fn bit(resource: u32) -> u32 {
    1 << (resource % u32::BITS)
}

/// For each recipe, the alternatives of each thing that it needs, rarest first. Energy tells no recipes apart.
fn steps_of(ranked: &[Arc<Recipe>]) -> Vec<Vec<&[Resource]>> {
    let needs = ranked.iter().map(|recipe| recipe.needs().filter(|it| it.kind != TraitType::Energy));
    let mut all: Vec<Vec<&[Resource]>> =
        needs.map(|entries| entries.map(|it| it.ingredient.members()).collect()).collect();
    let mut uses = FxHashMap::<u32, u64>::default();
    all.iter().flatten().copied().flatten().for_each(|resource| *uses.entry(resource.number).or_default() += 1);
    for steps in &mut all {
        steps.sort_by_cached_key(|members| (members.iter().map(|it| uses[&it.number]).sum::<u64>(), members.first()));
        steps.dedup();
    }
    all
}

impl Tree {
    pub(crate) fn new(ranked: &[Arc<Recipe>]) -> Self {
        let (steps, mut ranks, mut nodes) = (steps_of(ranked), Vec::new(), Vec::new());
        // The paths of one length: the branch that each ends in, its recipe's rank, and how many that recipe has.
        let mut paths: Vec<_> = (0..ranked.len() as u32).map(|rank| ((0, 0), rank, 1)).collect();
        for depth in 0.. {
            let mut longer = Vec::new();
            paths.sort_unstable();
            for group in paths.chunk_by(|a, b| a.0 == b.0) {
                let (mut node, start) = (Node { number: nodes.len() as u32, ..Node::default() }, ranks.len());
                for &(_, rank, count) in group {
                    let is_worth = |members: &&&[Resource]| {
                        depth == 0 || group.len() > 1 && count * (members.len().max(1) - 1) <= MOST_PATHS
                    };
                    match steps[rank as usize].get(depth).filter(is_worth) {
                        Some(members) => {
                            node.branches |= members.iter().fold(0, |bits, it| bits | bit(it.number));
                            longer.extend(
                                members.iter().map(|it| ((node.number, it.number), rank, count * members.len())),
                            );
                        }
                        None => ranks.push(rank),
                    }
                }
                node.count = (ranks.len() - start) as u32;
                node.first = ranks.pop_if(|_| node.count == 1).unwrap_or(start as u32);
                nodes.push((group[0].0, node));
            }
            paths = longer;
            if paths.is_empty() {
                break;
            }
        }
        let mut nodes = nodes.into_iter();
        Self { root: nodes.next().unwrap_or_default().1, branches: nodes.collect(), ranks }
    }

    #[inline]
    pub(crate) fn find(&self, present: &[u32], found: &mut impl FnMut(&[u32])) {
        self.visit(&self.root, present, found);
    }

    fn visit(&self, node: &Node, present: &[u32], found: &mut impl FnMut(&[u32])) {
        match node.count {
            0 => {}
            1 => found(&[node.first]),
            count => found(&self.ranks[node.first as usize..][..count as usize]),
        }
        for resource in present.iter().filter(|resource| node.branches & bit(**resource) != 0) {
            self.branches
                .get(&(node.number, *resource))
                .into_iter()
                .for_each(|child| self.visit(child, present, found));
        }
    }
}
