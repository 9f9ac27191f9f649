//! Numbers all that a slot can hold, and resolves the references that name sets of it.

use std::{collections::BTreeMap, sync::Arc};

use packwright_base::Code;
use packwright_content::{FluidId, Identity, Ingredient, ItemId, Key, Resource, ResourceInfo, Stack};
use packwright_format::{self as format, Components};
use serde_json::Value;

use super::{
    Linker,
    at::{At, Scope},
    tag,
};
use crate::{definition::Kind, fault::quoted, limits};

pub(super) struct Resources<'a> {
    pub all: Vec<ResourceInfo>,
    /// Each item with components that some recipe gives, by item and by the components' text.
    decorated: BTreeMap<ItemId, BTreeMap<Arc<str>, (Resource, &'a Components)>>,
    item_count: usize,
    /// By tag, with whether it is empty for certain.
    item_tags: Vec<(Ingredient, bool)>,
    fluid_tags: Vec<(Ingredient, bool)>,
}

pub(super) fn link<'a>(linker: &'a Linker<'a>) -> Resources<'a> {
    let unlimited = |identity| ResourceInfo { identity, max_stack: u64::MAX, remainder: None, durability: None };
    let rules = linker.link_each(Kind::Item, |at, item: &format::Item| {
        let remainder = item.remainder.as_ref().and_then(|name| at.key("remainder").find(Kind::Item, name));
        at.key("max_stack").note(|| max_stack(item).into());
        Some((max_stack(item), remainder.map(Resource::of_item), item.durability.map(format::Int::u32)))
    });
    let item_count = rules.len();
    let mut all = vec![unlimited(Identity::Energy)];
    all.extend(rules.into_iter().enumerate().map(|(number, rules)| {
        let (max_stack, remainder, durability) = rules.unwrap_or((1, None, None));
        ResourceInfo {
            identity: Identity::Item { item: ItemId::from_index(number), components: None },
            max_stack,
            remainder,
            durability,
        }
    }));
    all.extend(
        (0..linker.declared(Kind::Fluid).len()).map(|number| unlimited(Identity::Fluid(FluidId::from_index(number)))),
    );

    let mut resources =
        Resources { all, decorated: BTreeMap::new(), item_count, item_tags: Vec::new(), fluid_tags: Vec::new() };
    resources.add_decorated_outputs(linker);
    let flatten = |kind| {
        let as_ingredient = |tag: tag::Tag| {
            let kept = if linker.may_expand(0) { &tag.members[..] } else { &[] };
            let members = kept.iter().flat_map(|&member| resources.forms(kind, member as usize));
            (members.collect(), tag.members.is_empty() && !tag.spoiled && !linker.any_illegible())
        };
        tag::link(linker, kind).into_iter().map(as_ingredient).collect()
    };
    (resources.item_tags, resources.fluid_tags) = (flatten(Kind::Item), flatten(Kind::Fluid));
    resources
}

pub(super) fn max_stack(item: &format::Item) -> u64 {
    if item.durability.is_some() || item.storage.is_some() || item.tunes { 1 } else { item.max_stack.u64() }
}

fn text_of(components: &Components) -> Arc<str> {
    let mut value: Value = components.iter().map(|(name, value)| (name, value.clone())).collect();
    value.sort_all_objects();
    value.to_string().into()
}

impl<'a> Resources<'a> {
    fn add_decorated_outputs(&mut self, linker: &'a Linker<'a>) {
        let (mut sets, mut copiers) = (BTreeMap::new(), BTreeMap::new());
        for declared in linker.declared(Kind::Recipe) {
            let Some(recipe) = declared.definition.value::<format::Recipe>() else { continue };
            let lists = [("outputs", &recipe.outputs), ("tick_outputs", &recipe.tick_outputs)];
            for (key, index, entry) in
                lists.into_iter().flat_map(|(key, all)| (0..).zip(all).map(move |(n, it)| (key, n, it)))
            {
                let components = entry.components.as_ref().filter(|all| !all.is_empty());
                let Some([name]) =
                    entry.item.as_deref().filter(|_| components.is_some() || entry.components_from.is_some())
                else {
                    continue;
                };
                let found =
                    Scope::of(linker, *declared).root().key(key).index(index).key("item").look_up(Kind::Item, name);
                match (found.map(ItemId::from_index), components) {
                    (Ok(item), Some(components)) => {
                        self.decorate(item, text_of(components), components);
                        sets.insert(text_of(components), components);
                    }
                    (Ok(item), None) => _ = copiers.insert(item, *declared),
                    (Err(_), _) => {}
                }
            }
        }
        // An output that copies an input's components could come to have any of them.
        let Some(last) = copiers.values().next_back() else { return };
        let count = (copiers.len() * sets.len()) as u64;
        if Scope::of(linker, *last)
            .root()
            .within_limit(count, limits::DECORATED_ITEMS, "items with components")
            .is_some()
        {
            for (item, (text, components)) in copiers.keys().flat_map(|item| sets.iter().map(move |set| (*item, set))) {
                self.decorate(item, text.clone(), components);
            }
        }
    }

    fn decorate(&mut self, item: ItemId, text: Arc<str>, components: &'a Components) {
        self.decorated.entry(item).or_default().entry(text.clone()).or_insert_with(|| {
            let plain = &self.all[Resource::of_item(item).number as usize];
            self.all.push(ResourceInfo { identity: Identity::Item { item, components: Some(text) }, ..*plain });
            (Resource::new(self.all.len() as u32 - 1), components)
        });
    }

    pub(super) fn decorated_forms(&self) -> BTreeMap<(ItemId, Arc<str>), Resource> {
        let forms =
            self.decorated.iter().flat_map(|(item, all)| all.iter().map(|(text, it)| ((*item, text.clone()), it.0)));
        forms.collect()
    }

    /// By number.
    pub(super) fn item_tags(&self) -> impl Iterator<Item = Ingredient> {
        self.item_tags.iter().map(|(members, _)| members.clone())
    }

    fn plain(&self, kind: Kind, number: usize) -> Resource {
        plain_resource(kind, number, self.item_count)
    }

    /// An item with and without components, or a fluid.
    fn forms(&self, kind: Kind, number: usize) -> impl Iterator<Item = Resource> {
        let decorated = self.decorated.get(&ItemId::from_index(number)).filter(|_| kind == Kind::Item);
        [self.plain(kind, number)].into_iter().chain(decorated.into_iter().flatten().map(|(_, (form, _))| *form))
    }

    /// What a list of ids and `#tags` accepts. `kind` is `Item` or `Fluid`.
    pub(super) fn ingredient(&self, at: &At<'_>, kind: Kind, names: &[String]) -> Option<Ingredient> {
        let one = |at: &At<'_>, name: &String| {
            let Some(tag) = name.strip_prefix('#') else {
                let number = at.resolve(kind, name)?;
                let is_plain = self.forms(kind, number).nth(1).is_none();
                return Some(if is_plain {
                    Ingredient::One(self.plain(kind, number))
                } else {
                    self.forms(kind, number).collect()
                });
            };
            let (tag_kind, tags) =
                if kind == Kind::Item { (Kind::ItemTag, &self.item_tags) } else { (Kind::FluidTag, &self.fluid_tags) };
            let (members, is_empty) = &tags[at.resolve(tag_kind, tag)?];
            if *is_empty {
                at.report::<()>(
                    at.fault(Code::EmptyTag, format!("the tag {} is empty, so nothing matches it", quoted(name))),
                );
            }
            Some(if at.linker().may_expand(members.members().len()) {
                members.clone()
            } else {
                [].into_iter().collect()
            })
        };
        match names {
            [name] => one(&at.index(0), name),
            _ => Some(at.all(names, one)?.iter().flat_map(Ingredient::members).copied().collect()),
        }
    }

    /// For a field that may be left out.
    pub(super) fn items(&self, at: &At<'_>, names: &Option<format::OneOrMore<String>>) -> Option<Option<Ingredient>> {
        super::machine::optional(names, |names| self.ingredient(at, Kind::Item, names))
    }

    /// The part of `ingredient` that has all of `components`.
    pub(super) fn narrowed(&self, ingredient: &Ingredient, components: &Components) -> Ingredient {
        let has_all = |own: &Components| components.iter().all(|(name, value)| own.get(name) == Some(value));
        let forms = ingredient.members().iter().filter(|form| match &self.all[form.number as usize].identity {
            Identity::Item { item, components: Some(text) } => has_all(self.decorated[item][text].1),
            _ => false,
        });
        forms.copied().collect()
    }

    /// The one resource that an output gives.
    pub(super) fn exact(
        &self,
        at: &At<'_>,
        kind: Kind,
        name: &str,
        components: Option<&Components>,
    ) -> Option<Resource> {
        let number = at.resolve(kind, name)?;
        match components {
            Some(components) => Some(self.decorated.get(&ItemId::from_index(number))?.get(&text_of(components))?.0),
            None => Some(self.plain(kind, number)),
        }
    }
}

pub(super) fn plain_resource(kind: Kind, number: usize, item_count: usize) -> Resource {
    match kind {
        Kind::Item => Resource::of_item(ItemId::from_index(number)),
        _ => Resource::of_fluid(FluidId::from_index(number), item_count),
    }
}

pub(super) fn item_stacks(at: &At<'_>, stacks: &[format::OrString<format::ItemStack>]) -> Option<Vec<Stack>> {
    at.all(stacks, |at, it| {
        Some(Stack::new(Resource::of_item(at.key("item").find(Kind::Item, &it.item)?), it.amount.u64()))
    })
}
