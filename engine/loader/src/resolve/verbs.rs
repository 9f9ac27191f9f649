//! What each verb of a patch does to one definition.

mod reach;

use std::collections::BTreeSet;

use packwright_base::Code;
use packwright_format as format;
use reach::{matching_members, numbers_at, references_to};
use serde_json::Value;

use super::draft::Draft;
use crate::{
    definition::Kind,
    link::{At, arithmetic},
    trace::Path,
};

/// One field of a verb, one member of a `drop`, or one replacement. Each must find something to change.
pub(super) struct Edit<'a> {
    /// The top of its patch.
    pub patch: &'a At<'a>,
    /// Within the patch.
    pub written_at: Path,
    pub field: Vec<&'a str>,
    pub verb: Verb<'a>,
}

pub(super) enum Verb<'a> {
    DropField,
    DropMember(&'a Value),
    Set(&'a Value),
    Append(&'a Value),
    Replace(&'a format::Replace),
    Scale(&'a format::Arithmetic),
}

/// In the order that they apply.
pub(super) fn edits<'a>(at: &'a At<'a>, patch: &'a format::Patch) -> Vec<Edit<'a>> {
    let edit = |name: &str, field: &'a str, index: Option<usize>, verb| {
        let written_at = [name.into(), field.into()].into_iter().chain(index.map(|it| it.to_string())).collect();
        Edit { patch: at, written_at, field: field.split('.').collect(), verb }
    };
    let mut all = Vec::new();
    for (field, what) in &patch.drop {
        match what {
            Value::Bool(true) => all.push(edit("drop", field, None, Verb::DropField)),
            Value::Array(list) => {
                all.extend(list.iter().enumerate().map(|(n, it)| edit("drop", field, Some(n), Verb::DropMember(it))));
            }
            one => all.push(edit("drop", field, None, Verb::DropMember(one))),
        }
    }
    all.extend(patch.set.iter().map(|(field, value)| edit("set", field, None, Verb::Set(value))));
    all.extend(patch.append.iter().map(|(field, value)| edit("append", field, None, Verb::Append(value))));
    all.extend(patch.replace.iter().flat_map(|list| list.iter().enumerate()).map(|(index, it)| Edit {
        patch: at,
        written_at: vec!["replace".into(), index.to_string()],
        field: Vec::new(),
        verb: Verb::Replace(it),
    }));
    all.extend(patch.scale.iter().map(|(field, by)| edit("scale", field, None, Verb::Scale(by))));
    all
}

impl Edit<'_> {
    /// Whether it works on what the verbs before it have left, in the long form.
    pub(super) fn reads_long_form(&self) -> bool {
        matches!(self.verb, Verb::Replace(_) | Verb::Scale(_))
    }

    /// Says whether it found something to change.
    pub(super) fn apply(&self, draft: &mut Draft<'_>) -> bool {
        let patch = self.patch;
        let needs_drops = match self.verb {
            Verb::Replace(it) => patch.vantage().full_name(Kind::Item, &it.from) == draft.base.definition.id.as_str(),
            Verb::DropField if self.field.len() == 1 => false,
            _ => self.field[0] == "drops",
        };
        if needs_drops {
            draft.spell_out_drops();
        }
        let Some(field) = draft.field(&self.field) else { return false };
        if matches!(self.verb, Verb::Append(Value::Array(_)) | Verb::DropMember(_)) {
            draft.open_alternatives(&field);
        }
        let origin = patch.origin().below(&self.written_at);
        let refuse = |message: &str| {
            patch.report::<()>(patch.fault_below(&self.written_at, Code::InvalidValue, message));
            true
        };
        match self.verb {
            Verb::DropField => {
                let (last, holder) = field.path.split_last().expect("a field has a name");
                let is_there = draft.get(&field.path).is_some();
                is_there.then(|| draft.remove(holder, &BTreeSet::from([last.clone()]))).is_some()
            }
            Verb::DropMember(pattern) => {
                let steps = matching_members(draft, &field, pattern, patch.vantage());
                (!steps.is_empty()).then(|| draft.remove(&field.path, &steps)).is_some()
            }
            Verb::Set(value) => {
                draft.set(&field.path, value.clone(), origin);
                true
            }
            Verb::Append(added) => match (added, draft.get(&field.path)) {
                (Value::Array(members), None | Some(Value::Array(_))) if field.rule.allows("array") => {
                    let numbered = members.iter().enumerate();
                    numbered.for_each(|(n, it)| draft.push(&field.path, it.clone(), origin.below(&[n.to_string()])));
                    true
                }
                (Value::Object(table), None | Some(Value::Object(_))) if field.rule.allows("object") => {
                    for (key, value) in table {
                        let key = std::slice::from_ref(key);
                        draft.set(&[&field.path, key].concat(), value.clone(), origin.below(key));
                    }
                    true
                }
                (_, Some(Value::Array(_))) => refuse("this field is a list: put what to append in square brackets"),
                _ => refuse("`append` adds a list to a list, or a table to a table; for anything else, use `set`"),
            },
            Verb::Replace(replace) => {
                let paths = references_to(draft, replace, patch.vantage());
                paths.iter().for_each(|path| draft.set(path, replace.to.clone().into(), origin.below(&["to".into()])));
                !paths.is_empty()
            }
            Verb::Scale(by) => {
                let Some(numbers) = numbers_at(draft, &field) else {
                    return refuse("`scale` works on a whole number from 0, or on a list of entries");
                };
                for (path, number) in &numbers {
                    draft.set(path, arithmetic(by).apply(*number, u64::MAX).into(), origin.clone());
                }
                !numbers.is_empty()
            }
        }
    }
}
