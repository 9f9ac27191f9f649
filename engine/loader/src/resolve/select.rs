//! Finds the definitions that a patch is for.

mod index;
mod spellings;

pub(super) use index::Index;
use index::{Mention, Part};
use packwright_base::Code;
use packwright_format::{self as format, OneOrMore};
use rayon::prelude::*;
use wildmatch::WildMatch;

use super::when_pack::check_pack_id;
use crate::{
    built_in::ENGINE,
    definition::{Kind, custom_suffix},
    link::{At, Linker, Miss, every},
};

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

/// Their numbers, and how many definitions were looked at. None if the patch has a mistake.
pub(super) fn targets(at: &At<'_>, patch: &format::Patch, kind: Kind, index: &Index) -> Option<(Vec<usize>, usize)> {
    let suffix = if kind == Kind::Custom { custom_suffix(&patch.kind) } else { String::new() };
    let written = match (&patch.id, &patch.filter) {
        (Some(ids), None) => {
            let find = |(at, id): (At<'_>, &String)| {
                let id = id.strip_prefix('#').filter(|_| kind.is_tag()).unwrap_or(id);
                find(&at, kind, &[id, &suffix].concat(), patch.optional)
            };
            let mut numbers = lenient(at.key("id").each(ids).map(find), patch.optional)?;
            numbers.sort_unstable();
            numbers.dedup();
            return Some((numbers, 0));
        }
        (None, Some(written)) => written,
        (Some(_), Some(_)) => return at.key("where").invalid("give either `id` or `where`"),
        (None, None) => return at.report(at.fault(Code::MissingKey, "a patch needs an `id` or a `where`")),
    };
    let (at, linker) = (at.key("where"), at.linker());
    // In `where` itself, a misspelt pack shows by matching nothing.
    for (at, filter) in at.key("not").each(or_none(&written.not)) {
        at.key("pack").each(or_none(&filter.pack)).for_each(|(at, id)| check_pack_id(&at, id));
    }
    let compile = |at: &At<'_>, written: &_| Filter::new(at, written, kind, patch.optional, index);
    let (wanted, unwanted) = (compile(&at, &written.positive()), at.key("not").all(or_none(&written.not), compile));
    let (wanted, unwanted) = (wanted?, unwanted?);
    if [&wanted].into_iter().chain(&unwanted).any(|it| !it.mentions.is_empty()) {
        index.prepare(linker);
    }
    let is_target = |number: &usize| {
        let id = &linker.declared(kind)[*number].definition.id;
        id.namespace() != ENGINE
            && id.as_str().ends_with(&suffix)
            && wanted.holds(linker, index, kind, *number)
            && !unwanted.iter().any(|it| it.holds(linker, index, kind, *number))
    };
    let by_mention = index.candidates(linker, &wanted.mentions);
    let by_name =
        written.id.as_ref().filter(|_| kind != Kind::Custom).map(|globs| index.named_like(linker, kind, globs));
    let fewest = by_mention.into_iter().chain(by_name).min_by_key(Vec::len);
    let mut candidates = fewest.unwrap_or_else(|| (0..linker.declared(kind).len()).collect());
    candidates.sort_unstable();
    candidates.dedup();
    let looked_at = candidates.len();
    Some((candidates.into_par_iter().with_min_len(1024).filter(is_target).collect(), looked_at))
}

fn or_none<T>(values: &Option<OneOrMore<T>>) -> &[T] {
    values.as_deref().unwrap_or_default()
}

fn lenient<T>(found: impl Iterator<Item = Option<T>>, optional: bool) -> Option<Vec<T>> {
    if optional { Some(found.flatten().collect()) } else { every(found) }
}

struct Filter {
    /// A recipe must have one of each group. Each is sorted.
    mentions: Vec<Vec<Mention>>,
    packs: Option<Vec<String>>,
    ids: Option<Vec<WildMatch>>,
}

impl Filter {
    fn new(at: &At<'_>, written: &format::Filter, kind: Kind, optional: bool, index: &Index) -> Option<Self> {
        let format::Filter { recipe_type, input, output, pack, id } = written;
        let group = |(key, part, names): (&str, Part, &[String])| {
            let at = at.key(key);
            at.require(kind == Kind::Recipe, &format!("only recipes can be found by `{key}`"))?;
            let mentions = |(at, name): (At<'_>, &String)| match part {
                Part::Type => Some(vec![(part, Kind::RecipeType, find(&at, Kind::RecipeType, name, optional)?)]),
                _ => Some(index.ways_to_mention(at.linker(), part, look_up_resource(&at, name, optional)?)),
            };
            let mut group = lenient(at.each(names).map(mentions), optional)?.concat();
            group.sort_unstable();
            group.dedup();
            Some(group)
        };
        let keys = [("type", Part::Type, recipe_type), ("input", Part::Input, input), ("output", Part::Output, output)];
        let given = keys.into_iter().filter_map(|(key, part, names)| Some((key, part, names.as_deref()?)));
        let glob = |id: &String| WildMatch::new(&if id.contains(':') { id.clone() } else { format!("*:{id}") });
        Some(Self {
            mentions: every(given.map(group))?,
            packs: pack.as_deref().map(Into::into),
            ids: id.as_ref().map(|ids| ids.iter().map(glob).collect()),
        })
    }

    fn holds(&self, linker: &Linker<'_>, index: &Index, kind: Kind, number: usize) -> bool {
        let id = &linker.declared(kind)[number].definition.id;
        let written_id = id.as_str().split('@').next().unwrap_or_default();
        let has_any =
            |group: &Vec<Mention>| index.mentions(linker, number).iter().any(|it| group.binary_search(it).is_ok());
        self.packs.as_ref().is_none_or(|packs| packs.iter().any(|pack| pack == id.namespace()))
            && self.mentions.iter().all(has_any)
            && self.ids.as_ref().is_none_or(|globs| globs.iter().any(|glob| glob.matches(written_id)))
    }
}
