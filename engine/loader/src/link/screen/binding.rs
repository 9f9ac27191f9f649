//! What a screen's elements show.

use packwright_base::{Code, did_you_mean};
use packwright_content::{Binding, DealReading, ListReading, Mod, Reading, Target, ValueKind};
use packwright_format as format;
use packwright_mod_api::Role;

use super::of_mod;
use crate::{
    fault::quoted,
    link::at::{At, every},
};

/// Between a list's path and the name of one of its fields.
const IN_EACH_ROW: &str = "[].";

/// Finds what a path stands for, or reports that nothing does.
pub(crate) type Reader = fn(&At<'_>, &str, &[Mod]) -> Option<Reading>;

fn singles(bind: &format::Bind) -> impl Iterator<Item = (&'static str, Target, &String)> {
    let all = [
        ("text", Target::Text, &bind.text),
        ("tooltip", Target::Tooltip, &bind.tooltip),
        ("value", Target::Input, &bind.value),
        ("item", Target::Item, &bind.item),
        ("hidden", Target::Hidden, &bind.hidden),
        ("disabled", Target::Disabled, &bind.disabled),
        ("each", Target::Rows, &bind.each),
    ];
    all.into_iter().filter_map(|(key, target, path)| Some((key, target, path.as_ref()?)))
}

/// The list that each path is in a row of, if any.
fn lists(bind: &format::Bind) -> impl Iterator<Item = Option<&str>> {
    let named = [&bind.property, &bind.class, &bind.attribute].into_iter().flat_map(|table| table.values());
    let paths = singles(bind).map(|(.., path)| path).chain(named);
    paths.map(|path| Some(path.trim_start_matches('!').split_once(IN_EACH_ROW)?.0))
}

/// The list in whose rows the element lies.
pub(super) fn list_of(bind: &format::Bind) -> Option<&str> {
    lists(bind).flatten().next()
}

pub(super) fn link(at: &At<'_>, bind: &format::Bind, source: (&[Mod], Reader)) -> Option<Vec<Binding>> {
    let is_word =
        |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
    let mut all =
        Vec::from_iter(singles(bind).map(|(key, target, path)| binding(&at.key(key), &bind.id, target, path, source)));
    for (key, table, prefix, target) in [
        ("property", &bind.property, "--", Target::Property as fn(String) -> Target),
        ("class", &bind.class, "", Target::Class),
        ("attribute", &bind.attribute, "data-", |name| Target::Attribute(name.to_ascii_lowercase())),
    ] {
        all.extend(table.iter().map(|(name, path)| {
            let table = at.key(key);
            let at = table.key(name);
            if !name.strip_prefix(prefix).is_some_and(is_word) {
                return at
                    .report(at.key_fault(Code::InvalidName, format!("expected a name such as \"{prefix}progress\"")));
            }
            binding(&at, &bind.id, target(name.clone()), path, source)
        }));
    }
    at.require(!all.is_empty(), "a binding needs something to show, such as `text`, `property` or `class`")?;
    let all = every(all)?;
    at.require(lists(bind).all(|list| list == list_of(bind)), "an element in a row shows only that row's fields")?;
    Some(all)
}

fn binding(
    at: &At<'_>,
    element: &str,
    target: Target,
    written: &str,
    (mods, reader): (&[Mod], Reader),
) -> Option<Binding> {
    let (is_negated, whole) = written.strip_prefix('!').map_or((false, written), |rest| (true, rest));
    let (path, field) = whole.split_once(IN_EACH_ROW).map_or((whole, None), |(list, field)| (list, Some(field)));
    let reading = reader(at, path, mods)?;
    let kind = match (field, &reading) {
        (None, _) => reading.kind(),
        (Some(field), Reading::List(list)) => Some(field_of(at, list, field)?),
        (Some(_), _) => return at.invalid(format!("{} is not a list, so it has no rows", quoted(path))),
    };
    use ValueKind::*;
    let (suits, wanted) = match target {
        Target::Rows => (kind.is_none(), "a list"),
        Target::Item => (kind == Some(Item), "an item"),
        Target::Property(_) => (matches!(kind, Some(Number | Color)), "a number or a colour"),
        Target::Class(_) | Target::Hidden | Target::Disabled => (kind == Some(Boolean), "a boolean"),
        Target::Text | Target::Tooltip | Target::Input | Target::Attribute(_) => {
            (kind.is_some_and(|kind| kind != Item), "text, a number, a boolean or a colour")
        }
    };
    let found = kind.map_or("list", ValueKind::name);
    at.require(suits, &format!("this takes {wanted}, and the type of {} is {found}", quoted(whole)))?;
    at.require(!is_negated || kind == Some(Boolean), "only a boolean can have `!` before it")?;
    Some(Binding { field: field.map(Into::into), is_negated, ..Binding::new(element, target, (path.into(), reading)) })
}

fn field_of(at: &At<'_>, list: &ListReading, field: &str) -> Option<ValueKind> {
    let fields = list.fields();
    fields.iter().find(|(name, _)| *name == field).map(|(_, kind)| *kind).or_else(|| {
        let fault = at.fault(Code::UnknownId, format!("the rows of this list have no {}", quoted(field)));
        at.report(fault.help(did_you_mean(field, fields.iter().map(|(name, _)| *name))))
    })
}

/// Any trait, value or label will do here: each menu that uses the screen checks it against its own machine.
pub(super) fn reading(at: &At<'_>, path: &str, mods: &[Mod]) -> Option<Reading> {
    if let Some(name) = path.strip_prefix("mod.") {
        return of_mod(at, (name, "screen value"), mods, |id, role| match role {
            Role::ScreenValue { kind } => Some(Reading::Mod(id, *kind)),
            Role::ScreenList { fields } => Some(Reading::List(ListReading::Mod(id, fields.clone()))),
            _ => None,
        });
    }
    let name =
        |prefix| path.strip_prefix(prefix).and_then(|rest| rest.rsplit_once('.')).map_or("NAME", |(name, _)| name);
    let label = path.strip_prefix("machine.conditions.").unwrap_or("LABEL");
    let mut known = Reading::all(&[name("machine.traits.")], &[name("machine.values.")], &[label]);
    known.extend(DealReading::all(name("deals."), name("money.")));
    known.iter().find(|(known, _)| known == path).map(|(_, reading)| reading.clone()).or_else(|| {
        let fault = at.fault(Code::UnknownId, format!("unknown value {}", quoted(path)));
        at.report(fault.help(hint(path, &known)))
    })
}

fn hint(path: &str, known: &[(String, Reading)]) -> Option<String> {
    let list = known.iter().find(|(list, it)| it.kind().is_none() && path.starts_with(&**list));
    let last = path.rsplit('.').next().unwrap_or(path);
    let endings = [
        ("machine.values.", ".number, .text, .on, .least or .most"),
        ("machine.traits.", ".amount, .fraction, .text, .color or .stacks"),
    ];
    match (list, endings.iter().find(|(start, _)| path.strip_prefix(start) == Some(last))) {
        (Some((list, _)), _) => Some(format!("a row's field is written \"{list}{IN_EACH_ROW}{last}\"")),
        (_, Some((_, endings))) => Some(format!("add {endings}")),
        _ if path.starts_with("not ") => Some("write `!` for the opposite of a boolean".into()),
        _ if !path.contains('.') => {
            Some("this is a value's path, such as \"machine.status\"; fixed text goes in the page".into())
        }
        _ => did_you_mean(path, known.iter().map(|(path, _)| &**path)),
    }
}
