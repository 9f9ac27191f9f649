//! The keys that any definition may have: `each`, `when` and `when_pack`.

use packwright_base::{Code, closest};
use packwright_format::Directives;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    Parsed,
    document::{Document, to_json},
    schema_json,
};
use crate::{
    definition::Kind,
    fault::{Fault, Spot, quoted},
    resolve::is_template,
};

impl Parsed {
    /// Takes them out of a definition's table. None if they have a mistake.
    pub(super) fn take_directives(
        &mut self,
        kind: Kind,
        name: &str,
        value: &mut Spanned<DeValue<'_>>,
    ) -> Option<Directives> {
        let DeValue::Table(table) = value.get_mut() else { return Some(Directives::default()) };
        let written = Directives::KEYS.into_iter().filter_map(|key| Some((key, to_json(table.remove(key)?.get_ref()))));
        let written: Vec<_> = written.collect();
        let misspelt = misspelt_directive(kind, table);
        if written.is_empty() && !is_template(name) && misspelt.is_none() {
            return Some(Directives::default());
        }

        let (written, path) = (serde_json::Value::from_iter(written), kind.path_of(name));
        let key = |key: &str| Spot::Key([&path[..], &[key.into()]].concat());
        let directives = match serde_json::from_value::<Directives>(written.clone()) {
            Ok(directives) => directives,
            Err(error) => {
                let fault = Fault::new(Code::WrongType, Spot::Key(path.clone()), error.to_string());
                self.explain(Directives::schema(), written, &path, fault);
                return None;
            }
        };
        let fault = match (&directives, misspelt) {
            // Without it there is no telling what the rest should come to, or whether it counts.
            (_, Some((typed, meant))) => {
                Fault::new(Code::UnknownKey, key(typed), format!("unknown key {}", quoted(typed)))
                    .help(format!("did you mean \"{meant}\"?"))
            }
            (Directives { each: Some(_), .. }, _) if kind == Kind::List => {
                Fault::new(Code::InvalidValue, key("each"), "a list cannot be a family")
            }
            (Directives { each: None, .. }, _) if is_template(name) => {
                Fault::new(Code::MissingKey, Spot::Key(path.clone()), "a name with a template needs an `each`")
            }
            (Directives { each: None, when: Some(_), .. }, _) => {
                Fault::new(Code::MissingKey, key("when"), "`when` needs an `each`")
                    .help("to ask which packs are loaded, use `when_pack`".to_owned())
            }
            _ => return Some(directives),
        };
        self.faults.push(fault);
        None
    }
}

/// A key that was probably meant for a directive, and that directive.
fn misspelt_directive<'a>(kind: Kind, table: &'a DeTable<'_>) -> Option<(&'a str, &'static str)> {
    let known = &schema_json(kind)["properties"];
    let mut unknown = table.keys().map(|key| key.get_ref().as_ref()).filter(|key: &&str| known.get(key).is_none());
    unknown.find_map(|key| Some((key, closest(key, Directives::KEYS)?)))
}
