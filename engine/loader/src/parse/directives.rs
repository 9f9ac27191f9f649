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
        if written.is_empty() && !is_template(name) {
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
        let fault = match &directives {
            Directives { each: Some(_), .. } if kind == Kind::List => {
                Fault::new(Code::InvalidValue, key("each"), "a list cannot be a family")
            }
            Directives { each: None, when, .. } if when.is_some() || is_template(name) => {
                match misspelt_each(kind, table) {
                    Some(typed) => Fault::new(Code::UnknownKey, key(typed), format!("unknown key {}", quoted(typed)))
                        .help("did you mean \"each\"?".to_owned()),
                    None if is_template(name) => {
                        Fault::new(Code::MissingKey, Spot::Key(path.clone()), "a name with a template needs an `each`")
                    }
                    None => Fault::new(Code::MissingKey, key("when"), "`when` needs an `each`")
                        .help("to ask which packs are loaded, use `when_pack`".to_owned()),
                }
            }
            _ => return Some(directives),
        };
        self.faults.push(fault);
        None
    }
}

fn misspelt_each<'a>(kind: Kind, table: &'a DeTable<'_>) -> Option<&'a str> {
    let is_meant = |key: &&str| schema_json(kind)["properties"].get(key).is_none() && closest(key, ["each"]).is_some();
    table.keys().map(|key| key.get_ref().as_ref()).find(is_meant)
}
