//! What can be wrong with a patch itself.

use packwright_base::{Code, did_you_mean};
use packwright_format as format;

use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
    link::{At, every},
    parse::schema_json,
    resolve::verbs::{Edit, Verb},
};

pub(super) fn kind(at: &At<'_>, name: &str, is_for_lists: bool) -> Option<Kind> {
    at.require(
        is_for_lists || name != Kind::List.table(),
        "lists are patched first, so their `kind` cannot be a template",
    )?;
    if name.contains(':') {
        return at.resolve(Kind::ModKind, name).map(|_| Kind::Custom);
    }
    let kinds = Kind::WRITTEN.iter().copied().filter(|kind| !kind.is_listed() && *kind != Kind::Custom);
    kinds.clone().find(|kind| kind.table() == name).or_else(|| {
        let fault = at.fault(Code::InvalidValue, format!("unknown kind {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, kinds.map(Kind::table))))
    })
}

pub(super) fn verbs(at: &At<'_>, patch: &format::Patch, edits: &[Edit<'_>], kind: Kind) -> Option<()> {
    if edits.is_empty() && !patch.remove {
        let message = "a patch needs one of `set`, `append`, `drop`, `replace`, `scale` and `remove`";
        return (!at.linker().any_illegible()).then(|| at.report(at.fault(Code::MissingKey, message)))?;
    }
    at.key("remove").require(!patch.remove || edits.is_empty(), "a patch that removes takes no other verb")?;
    // A mod's schema has its say once the patches are done.
    if kind == Kind::Custom {
        return Some(());
    }
    let known = schema_json(kind)["properties"].as_object().into_iter().flat_map(|all| all.keys());
    let known = known.map(String::as_str).filter(|key| !format::Directives::KEYS.contains(key));
    let check = |name: &str, spot| {
        let fault = Fault::new(Code::UnknownKey, spot, format!("unknown {} field {}", kind.noun(), quoted(name)));
        known
            .clone()
            .any(|it| it == name)
            .then_some(())
            .or_else(|| at.report(fault.help(did_you_mean(name, known.clone()))))
    };
    let checks = edits.iter().map(|Edit { patch: at, written_at, field, verb }| {
        let path = [&at.path(), &written_at[..2]].concat();
        let Verb::Replace(replace) = verb else { return check(field[0], Spot::Key(path)) };
        let mut fields = replace.fields.iter().flat_map(|all| all.iter());
        fields.try_for_each(|name| check(name, Spot::Value([&path[..], &["in".into()]].concat())))
    });
    every(checks).map(drop)
}

/// For an edit that found nothing to change in any of `targets`.
pub(super) fn report_idle(edit: &Edit<'_>, kind: Kind, targets: &[usize]) {
    let (patch, noun, field) = (edit.patch, kind.noun(), edit.field.join("."));
    let scope = match targets {
        [only] => format!("the {noun} \"{}\"", patch.linker().declared(kind)[*only].definition.id),
        _ => format!("any of the {} that this patch matches", targets.len()),
    };
    let (message, name) = match edit.verb {
        Verb::Replace(it) => (format!("there is no reference to {} in {scope}", quoted(&it.from)), Some(&*it.from)),
        Verb::DropMember(member) => (format!("there is no such member of `{field}` in {scope}"), member.as_str()),
        _ => (format!("there is nothing at `{field}` in {scope}"), None),
    };
    let is_foreign =
        |number: &usize| patch.linker().declared(kind)[*number].definition.id.namespace() != patch.pack().id;
    let mut help = "`packwright dump` shows what is there".to_owned();
    if name.is_some_and(|name| !name.contains(':')) && targets.iter().any(is_foreign) {
        help += "; in a patch, a bare id is the patch's own pack's";
    }
    patch.report::<()>(patch.fault_below(&edit.written_at, Code::NothingMatched, message).help(help));
}
