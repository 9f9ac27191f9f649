//! What one patch makes of one definition.

use crate::{
    definition::{Definition, Kind},
    link::{At, Declared, Finding, Scope},
    resolve::{
        conflict::Setting,
        draft::Draft,
        template::weight,
        verbs::{Edit, Verb},
    },
};

#[derive(Default)]
pub(super) struct Outcome {
    pub number: usize,
    /// None if it is removed, or had a mistake already.
    pub definition: Option<Definition>,
    pub weight: u64,
    /// By edit, whether it found something to change.
    pub hits: Vec<bool>,
    pub settings: Vec<Setting>,
    pub findings: Vec<Finding>,
}

impl Outcome {
    pub(super) fn of(patch: &At<'_>, edits: &[Edit<'_>], kind: Kind, number: usize) -> Self {
        let mut outcome = Self { number, hits: vec![true; edits.len()], ..Self::default() };
        let Some(mut draft) = Draft::new(patch.linker(), kind, number) else { return outcome };
        let mut hits = outcome.hits.iter_mut();
        for phase in edits.chunk_by(|a, b| a.reads_long_form() == b.reads_long_form()) {
            phase.iter().zip(&mut hits).for_each(|(edit, hit)| *hit = edit.apply(&mut draft));
            let (definition, faults) = draft.settle(patch.origin());
            let scope = Scope::of(patch.linker(), Declared { definition: &definition, ..draft.base });
            outcome.findings.extend(faults.into_iter().map(|fault| scope.finding(fault)));
            outcome.weight = weight(&draft.value);
            if !outcome.definition.insert(definition).sound {
                break;
            }
            outcome.settings.extend(phase.iter().flat_map(|edit| settings(&draft, edit)));
        }
        outcome
    }
}

/// The fields to which `edit` has given a value of its own choosing.
fn settings(draft: &Draft<'_>, edit: &Edit<'_>) -> Vec<Setting> {
    let setting = |key: Option<&String>| {
        let field = draft.field(&[&edit.field[..], key.map(String::as_str).as_slice()].concat())?;
        let origin = edit.patch.origin().below(&edit.written_at).below(key.cloned().as_slice());
        Some(Setting { field: draft.by_names(&field.path), value: draft.in_full(&field), origin })
    };
    match edit.verb {
        Verb::Set(_) => Vec::from_iter(setting(None)),
        Verb::DropField if edit.field.len() == 1 => Vec::from_iter(setting(None)),
        Verb::Append(serde_json::Value::Object(table)) => table.keys().map(Some).filter_map(setting).collect(),
        _ => Vec::new(),
    }
}
