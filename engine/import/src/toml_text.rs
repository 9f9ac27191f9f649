//! Writes TOML 1.0 in the compact style that authors use. Serialisers spread nested tables over many headers.

use std::fmt::{self, Display, Formatter, Write};

use packwright_format::Color;
use packwright_loader::limits;
use serde_json::Value;

const LINE_WIDTH: usize = 120;
/// Of free-form values. It leaves room for the definition around them.
const MAX_DEPTH: usize = limits::NESTING / 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Toml {
    Text(String),
    Bool(bool),
    Integer(i64),
    Float(f64),
    List(Vec<Toml>),
    Table(Table),
}

/// Keys stay in the order that they were set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table(Vec<(String, Toml)>);

impl Toml {
    pub(crate) fn list<T: Into<Self>>(values: impl IntoIterator<Item = T>) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }

    /// Fails with what it holds that a pack cannot.
    pub(crate) fn from_json(json: &Value) -> Result<Self, String> {
        Self::from_json_within(json, MAX_DEPTH)
    }

    fn from_json_within(json: &Value, levels: usize) -> Result<Self, String> {
        let levels = levels.checked_sub(1).ok_or_else(|| format!("values nested more than {MAX_DEPTH} deep"))?;
        let inner = |json| Self::from_json_within(json, levels);
        Ok(match json {
            Value::Null => return Err("a null, which TOML lacks".into()),
            Value::Bool(value) => (*value).into(),
            Value::String(text) => text.as_str().into(),
            Value::Number(number) => match (number.as_i64(), number.as_f64()) {
                (Some(whole), _) => whole.into(),
                (None, Some(fraction)) if number.is_f64() => fraction.into(),
                _ => return Err(format!("{number}, which is too large for TOML")),
            },
            Value::Array(values) => Self::List(values.iter().map(inner).collect::<Result<_, _>>()?),
            Value::Object(fields) => {
                fields.iter().map(|(key, value)| Ok((key, inner(value)?))).collect::<Result<Table, String>>()?.into()
            }
        })
    }

    /// A list, or its only value.
    pub(crate) fn one_or_more<T: Into<Self>>(values: impl IntoIterator<Item = T>) -> Self {
        match <[Self; 1]>::try_from(values.into_iter().map(Into::into).collect::<Vec<_>>()) {
            Ok([only]) => only,
            Err(several) => Self::List(several),
        }
    }
}

impl Table {
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Toml>) {
        self.0.push((key.into(), value.into()));
    }

    pub(crate) fn with(mut self, key: &str, value: impl Into<Toml>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets `key` unless there are no values.
    pub(crate) fn set_list<T: Into<Toml>>(&mut self, key: &str, values: impl IntoIterator<Item = T>) {
        let values: Vec<Toml> = values.into_iter().map(Into::into).collect();
        if !values.is_empty() {
            self.set(key, Toml::List(values));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The table, or the value of its only key.
    pub(crate) fn or_shorthand(self) -> Toml {
        match <[_; 1]>::try_from(self.0) {
            Ok([(_, only)]) => only,
            Err(several) => Toml::Table(Self(several)),
        }
    }

    /// The table under the header `[KIND.NAME]`.
    pub(crate) fn definition(&self, kind: &str, name: &str) -> String {
        self.under(&format!("[{kind}.{}]", Key(name)))
    }

    /// A patch that gives `id` these fields, and takes away those of `before` that this lacks.
    pub(crate) fn patch(self, kind: &str, id: &str, before: &Self) -> Self {
        let is_gone = |key: &&String| self.0.iter().all(|(own, _)| own != *key);
        let gone: Self = before.0.iter().map(|(key, _)| key).filter(is_gone).map(|key| (key, true)).collect();
        let verbs = [("drop", gone), ("set", self)].into_iter().filter(|(_, fields)| !fields.is_empty());
        verbs.fold(Self::default().with("kind", kind).with("id", id), |patch, (verb, fields)| patch.with(verb, fields))
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(crate) fn under(&self, header: &str) -> String {
        let mut text = format!("{header}\n");
        for (key, value) in &self.0 {
            text += &lines(&Key(key).to_string(), value);
        }
        text
    }
}

/// A list that is too long for one line gets a line for each value, and such a table a dotted key for each.
fn lines(key: &str, value: &Toml) -> String {
    let line = format!("{key} = {value}\n");
    match value {
        _ if line.len() <= LINE_WIDTH => line,
        Toml::List(values) => {
            format!("{key} = [\n{}]\n", values.iter().map(|value| format!("  {value},\n")).collect::<String>())
        }
        Toml::Table(table) if !table.is_empty() => {
            table.0.iter().map(|(inner, value)| lines(&format!("{key}.{}", Key(inner)), value)).collect()
        }
        _ => line,
    }
}

struct Key<'a>(&'a str);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bare = !self.0.is_empty() && self.0.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_' || b == b'-');
        if bare { f.write_str(self.0) } else { quote(self.0, f) }
    }
}

fn quote(text: &str, f: &mut Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' => write!(f, "\\{letter}")?,
            _ if letter.is_control() => write!(f, "\\u{:04X}", u32::from(letter))?,
            _ => f.write_char(letter)?,
        }
    }
    f.write_char('"')
}

impl Display for Toml {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let comma = |nth: usize| if nth == 0 { "" } else { ", " };
        match self {
            Self::Text(text) => quote(text, f),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Integer(value) => write!(f, "{value}"),
            // Unlike `Display`, this keeps the point of 1.0.
            Self::Float(value) => write!(f, "{value:?}"),
            Self::List(values) => {
                f.write_char('[')?;
                values.iter().enumerate().try_for_each(|(nth, value)| write!(f, "{}{value}", comma(nth)))?;
                f.write_char(']')
            }
            Self::Table(table) if table.is_empty() => f.write_str("{}"),
            Self::Table(Table(entries)) => {
                f.write_str("{ ")?;
                for (nth, (key, value)) in entries.iter().enumerate() {
                    write!(f, "{}{} = {value}", comma(nth), Key(key))?;
                }
                f.write_str(" }")
            }
        }
    }
}

impl<K: Into<String>, V: Into<Toml>> FromIterator<(K, V)> for Table {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident,)*) => {$(
        impl From<$from> for Toml {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    &str => Text,
    String => Text,
    bool => Bool,
    i64 => Integer,
    f64 => Float,
    Table => Table,
}

impl From<&Color> for Toml {
    fn from(Color([red, green, blue]): &Color) -> Self {
        Self::Text(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
