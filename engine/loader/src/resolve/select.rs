//! Finds the definitions that a patch is for.

use std::sync::OnceLock;

use packwright_base::Code;
use packwright_format::{self as format, OneOrMore};
use rayon::prelude::*;
use wildmatch::WildMatch;

use crate::{
    built_in::ENGINE,
    definition::Kind,
    link::{At, Declared, Linker, Miss, Scope, Tag, every, flat_tags},
};

/// Item and fluid tags as they stand, flattened when they are first asked for.
#[derive(Default)]
pub(super) struct Tags([OnceLock<Vec<Tag>>; 2]);

impl Tags {
    pub(super) fn of(&self, linker: &Linker<'_>, kind: Kind) -> &[Tag] {
        // Their mistakes are reported when they are linked, if no patch has mended them by then.
        self.0[usize::from(kind == Kind::Fluid)].get_or_init(|| linker.quietly(|| flat_tags(linker, kind)))
    }
}

/// An item or a fluid, or a tag of either: the kind of its members, whether it is a tag, and its number.
pub(super) fn look_up_resource(at: &At<'_>, name: &str, optional: bool) -> Option<(Kind, bool, usize)> {
    let (is_tag, name) = name.strip_prefix('#').map_or((false, name), |tag| (true, tag));
    let table_of = |kind: Kind| kind.tag_kind().filter(|_| is_tag).unwrap_or(kind);
    let is_fluid = at.look_up(table_of(Kind::Item), name).is_err() && at.look_up(table_of(Kind::Fluid), name).is_ok();
    let kind = if is_fluid { Kind::Fluid } else { Kind::Item };
    Some((kind, is_tag, find(at, table_of(kind), name, optional)?))
}

/// What is optional may be absent, or in a pack that the patch's own does not depend on.
fn find(at: &At<'_>, kind: Kind, name: &str, optional: bool) -> Option<usize> {
    match at.look_up(kind, name) {
        Err(Miss::Undeclared(number)) if optional => Some(number),
        Err(_) if optional => None,
        found => at.settle(kind, name, found),
    }
}

/// None if the patch has a mistake.
pub(super) fn targets(at: &At<'_>, patch: &format::Patch, kind: Kind, tags: &Tags) -> Option<Vec<usize>> {
    let written = match (&patch.id, &patch.filter) {
        (Some(ids), None) => {
            let find = |(at, id): (At<'_>, &String)| {
                find(&at, kind, id.strip_prefix('#').filter(|_| kind.is_tag()).unwrap_or(id), patch.optional)
            };
            let mut numbers = lenient(at.key("id").each(ids).map(find), patch.optional)?;
            numbers.sort_unstable();
            numbers.dedup();
            return Some(numbers);
        }
        (None, Some(written)) => written,
        (Some(_), Some(_)) => return at.key("where").invalid("give either `id` or `where`"),
        (None, None) => return at.report(at.fault(Code::MissingKey, "a patch needs an `id` or a `where`")),
    };
    let (at, linker) = (at.key("where"), at.linker());
    let compile = |at: &At<'_>, written: &_| Filter::new(at, written, kind, patch.optional, tags);
    let (wanted, unwanted) = (compile(&at, &written.positive()), at.key("not").all(or_none(&written.not), compile));
    let (wanted, unwanted) = (wanted?, unwanted?);
    let is_target = |declared: &Declared<'_>| {
        declared.definition.id.namespace() != ENGINE
            && wanted.holds(linker, *declared)
            && !unwanted.iter().any(|it| it.holds(linker, *declared))
    };
    Some(linker.declared(kind).par_iter().with_min_len(1024).positions(is_target).collect())
}

fn or_none<T>(values: &Option<OneOrMore<T>>) -> &[T] {
    values.as_deref().unwrap_or_default()
}

fn lenient<T>(found: impl Iterator<Item = Option<T>>, optional: bool) -> Option<Vec<T>> {
    if optional { Some(found.flatten().collect()) } else { every(found) }
}

/// Some items or some fluids, and the tags that hold any of them.
struct Wanted {
    kind: Kind,
    members: Vec<u32>,
    tags: Vec<bool>,
}

struct Filter {
    types: Option<Vec<usize>>,
    inputs: Option<Vec<Wanted>>,
    outputs: Option<Vec<Wanted>>,
    packs: Option<Vec<String>>,
    ids: Option<Vec<WildMatch>>,
}

impl Filter {
    fn new(at: &At<'_>, written: &format::Filter, kind: Kind, optional: bool, tags: &Tags) -> Option<Self> {
        let format::Filter { recipe_type, input, output, pack, id } = written;
        for (key, value) in [("type", recipe_type), ("input", input), ("output", output)] {
            at.key(key).require(value.is_none() || kind == Kind::Recipe, "only recipes can be found by this")?;
        }
        let wanted = |(at, name): (At<'_>, &String)| {
            let (kind, is_tag, number) = look_up_resource(&at, name, optional)?;
            let all = tags.of(at.linker(), kind);
            let members = if is_tag { all[number].members.clone() } else { vec![number as u32] };
            let overlaps = |tag: &Tag| tag.members.iter().any(|member| members.binary_search(member).is_ok());
            let tags = all.iter().enumerate().map(|(other, tag)| is_tag && other == number || overlaps(tag)).collect();
            Some(Wanted { kind, members, tags })
        };
        let resources = |key, names: &Option<OneOrMore<String>>| {
            Some(
                names
                    .as_ref()
                    .zip(Some(lenient(at.key(key).each(or_none(names)).map(wanted), optional)?))
                    .map(|it| it.1),
            )
        };
        let at_type = at.key("type");
        let types = at_type.each(or_none(recipe_type)).map(|(at, name)| find(&at, Kind::RecipeType, name, optional));
        let (types, inputs, outputs) =
            (lenient(types, optional), resources("input", input), resources("output", output));
        let glob = |id: &String| WildMatch::new(&if id.contains(':') { id.clone() } else { format!("*:{id}") });
        Some(Self {
            types: Some(types?).filter(|_| recipe_type.is_some()),
            inputs: inputs?,
            outputs: outputs?,
            packs: pack.as_deref().map(Into::into),
            ids: id.as_ref().map(|ids| ids.iter().map(glob).collect()),
        })
    }

    fn holds(&self, linker: &Linker<'_>, declared: Declared<'_>) -> bool {
        let (id, scope) = (&declared.definition.id, Scope::of(linker, declared));
        let at = scope.root();
        self.packs.as_ref().is_none_or(|packs| packs.iter().any(|pack| pack == id.namespace()))
            && self.ids.as_ref().is_none_or(|globs| globs.iter().any(|glob| glob.matches(id.as_str())))
            && declared.definition.value().is_none_or(|recipe| self.holds_for_recipe(&at, recipe))
    }

    fn holds_for_recipe(&self, at: &At<'_>, recipe: &format::Recipe) -> bool {
        let lists = |wanted: &[Wanted], lists: [(&str, &[format::OrString<format::Entry>]); 2]| {
            lists.iter().any(|(key, list)| at.key(key).each(list).any(|(at, entry)| names_any(&at, entry, wanted)))
        };
        let has_type = |types: &Vec<usize>| {
            at.key("type").look_up(Kind::RecipeType, &recipe.recipe_type).is_ok_and(|own| types.contains(&own))
        };
        let takes = |wanted: &Vec<Wanted>| {
            lists(wanted, [("inputs", &recipe.inputs), ("tick_inputs", &recipe.tick_inputs)])
                || recipe.key.iter().flatten().any(|(symbol, it)| names_any(&at.key("key").key(symbol), it, wanted))
        };
        let gives = |wanted: &Vec<Wanted>| {
            lists(wanted, [("outputs", &recipe.outputs), ("tick_outputs", &recipe.tick_outputs)])
        };
        self.types.as_ref().is_none_or(has_type)
            && self.inputs.as_ref().is_none_or(takes)
            && self.outputs.as_ref().is_none_or(gives)
    }
}

fn names_any(at: &At<'_>, entry: &format::Entry, wanted: &[Wanted]) -> bool {
    wanted.iter().any(|Wanted { kind, members, tags }| {
        let names = if *kind == Kind::Item { &entry.item } else { &entry.fluid };
        at.key(kind.table()).each(or_none(names)).any(|(at, name)| match name.strip_prefix('#').zip(kind.tag_kind()) {
            Some((tag, tag_kind)) => at.look_up(tag_kind, tag).is_ok_and(|number| tags[number]),
            None => at.look_up(*kind, name).is_ok_and(|number| members.binary_search(&(number as u32)).is_ok()),
        })
    })
}
