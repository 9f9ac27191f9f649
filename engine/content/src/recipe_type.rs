use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHashMap;

use crate::{Entry, Recipe, Resource, Trait, TraitType};

#[derive(Debug, Default)]
pub struct RecipeType {
    pub recipes: RecipeIndex,
    /// The recipes of all its fuel types together. None if it needs no fuel.
    pub fuels: Option<RecipeIndex>,
}

impl RecipeType {
    pub fn indexes(&self) -> impl Iterator<Item = &RecipeIndex> {
        [&self.recipes].into_iter().chain(&self.fuels)
    }
}

/// Recipes in the order that machines try them, found by what they take. Each part is built when it is first needed, so
/// that loading pays for none of it.
#[derive(Default)]
pub struct RecipeIndex {
    members: Vec<Arc<Recipe>>,
    ranked: OnceLock<Vec<Arc<Recipe>>>,
    tree: OnceLock<Tree>,
    users: OnceLock<Users>,
}

impl fmt::Debug for RecipeIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.members.iter().map(|recipe| &recipe.id)).finish()
    }
}

/// Each recipe lies at the end of a path of resources that it needs, once for each choice among alternatives.
#[derive(Default)]
struct Tree {
    branches: FxHashMap<(u32, u32), Node>,
    root: Node,
    /// The ranks of the recipes at every node, end to end.
    ranks: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// 0 for the root, and for any other node with no branches.
    number: u32,
    ranks: [u32; 2],
}

/// By kind and slot name, each resource that some input takes, with the rank of its recipe. Sorted.
type Users = BTreeMap<(u8, Option<Arc<str>>), Vec<(u32, u32)>>;

const LONGEST_PATH: usize = 4;
/// Past its first step, a recipe's paths stop growing at this many.
const MOST_PATHS: usize = 32;

fn needs(recipe: &Recipe) -> impl Iterator<Item = &Entry> {
    recipe.inputs.iter().chain(&recipe.tick_inputs)
}

impl Tree {
    fn new(ranked: &[Arc<Recipe>]) -> Self {
        let (mut numbers, mut ends) = (FxHashMap::<(u32, u32), u32>::default(), Vec::new());
        let mut edges = Vec::new();
        for (rank, recipe) in (0..).zip(ranked) {
            // Energy tells no recipes apart.
            let needs = needs(recipe).filter(|entry| entry.kind != TraitType::Energy);
            let mut steps: Vec<&[Resource]> = needs.map(|entry| entry.ingredient.members()).collect();
            steps.sort_unstable_by_key(|members| (members.len(), members.first()));
            steps.dedup();
            let mut nodes = vec![0];
            for (depth, members) in steps.into_iter().take(LONGEST_PATH).enumerate() {
                if depth > 0 && members.len() > 1 && nodes.len() * members.len() > MOST_PATHS {
                    break;
                }
                let branches = nodes.iter().flat_map(|node| members.iter().map(move |it| (*node, it.number)));
                let mut grow = |edge| {
                    edges.push(edge);
                    edges.len() as u32
                };
                nodes = branches.map(|edge| *numbers.entry(edge).or_insert_with(|| grow(edge))).collect();
            }
            ends.extend(nodes.into_iter().map(|node| (node, rank)));
        }
        ends.sort_unstable();
        let mut nodes = vec![Node::default(); edges.len() + 1];
        edges.iter().for_each(|(parent, _)| nodes[*parent as usize].number = *parent);
        let mut start = 0;
        for group in ends.chunk_by(|a, b| a.0 == b.0) {
            nodes[group[0].0 as usize].ranks = [start, start + group.len() as u32];
            start += group.len() as u32;
        }
        let branches = edges.into_iter().zip(nodes[1..].iter().copied()).collect();
        Self { branches, root: nodes[0], ranks: ends.into_iter().map(|(_, rank)| rank).collect() }
    }

    fn visit(&self, node: Node, is_root: bool, present: &[u32], found: &mut impl FnMut(&[u32])) {
        found(&self.ranks[node.ranks[0] as usize..node.ranks[1] as usize]);
        if is_root || node.number != 0 {
            let children = present.iter().filter_map(|resource| self.branches.get(&(node.number, *resource)));
            children.for_each(|child| self.visit(*child, false, present, found));
        }
    }
}

impl RecipeIndex {
    pub fn new(members: Vec<Arc<Recipe>>) -> Self {
        Self { members, ..Self::default() }
    }

    /// In load order.
    pub fn members(&self) -> &[Arc<Recipe>] {
        &self.members
    }

    /// By ascending priority, then more inputs first, then id.
    #[inline]
    pub fn ranked(&self) -> &[Arc<Recipe>] {
        self.ranked.get_or_init(|| {
            let mut ranked: Vec<&Arc<Recipe>> = self.members.iter().collect();
            ranked.sort_unstable_by_key(|recipe| (recipe.priority, Reverse(recipe.inputs.len()), &recipe.id));
            ranked.into_iter().cloned().collect()
        })
    }

    /// Gives `found` the ranks of all recipes that could match a machine that holds the resources with the numbers in
    /// `present`, unordered and with repeats.
    #[inline]
    pub fn find(&self, present: &[u32], mut found: impl FnMut(&[u32])) {
        let tree = self.tree.get_or_init(|| Tree::new(self.ranked()));
        tree.visit(tree.root, true, present, &mut found);
    }

    fn lists_for<'a>(&'a self, store: &'a Trait) -> impl Iterator<Item = &'a Vec<(u32, u32)>> {
        let users = self.users.get_or_init(|| {
            let mut users = Users::new();
            for (rank, entry) in
                (0..).zip(self.ranked()).flat_map(|(rank, it)| needs(it).map(move |entry| (rank, entry)))
            {
                let list = users.entry((entry.kind as u8, entry.slot.clone())).or_default();
                list.extend(entry.ingredient.members().iter().map(|member| (member.number, rank)));
            }
            users.values_mut().for_each(|list| list.sort_unstable());
            users
        });
        users
            .iter()
            .filter(|((kind, slot), _)| *kind == store.kind as u8 && store.answers_to(slot))
            .map(|(_, list)| list)
    }

    /// The ranks of the recipes that could take `resource` from `store`, with repeats.
    pub fn users_of<'a>(&'a self, store: &'a Trait, resource: Resource) -> impl Iterator<Item = u32> {
        self.lists_for(store).flat_map(move |list| {
            let rest = &list[list.partition_point(|(number, _)| *number < resource.number)..];
            rest.iter().take_while(move |(number, _)| *number == resource.number).map(|(_, rank)| *rank)
        })
    }

    /// Whether any recipe takes anything from `store`.
    pub fn draws_on(&self, store: &Trait) -> bool {
        self.lists_for(store).next().is_some()
    }
}
