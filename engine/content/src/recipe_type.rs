use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use crate::{Recipe, Resource, Trait, recipe_tree::Tree};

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

/// By kind and slot name, each resource that some input takes, with the rank of its recipe. Sorted.
type Users = BTreeMap<(u8, Option<Arc<str>>), Vec<(u32, u32)>>;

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
        tree.find(present, &mut found);
    }

    fn lists_for<'a>(&'a self, store: &'a Trait) -> impl Iterator<Item = &'a Vec<(u32, u32)>> {
        let users = self.users.get_or_init(|| {
            let mut users = Users::new();
            for (rank, entry) in
                (0..).zip(self.ranked()).flat_map(|(rank, it)| it.needs().map(move |entry| (rank, entry)))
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
