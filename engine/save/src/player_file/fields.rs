//! Takes typed values out of a compound, and names the place of any that is wrong.

use std::ops::RangeInclusive;

use crate::{
    error::Fault,
    nbt::{Compound, Tag},
};

pub(super) struct Fields {
    left: Compound,
    /// What goes before each key in a message.
    path: String,
}

impl Fields {
    pub(super) fn new(compound: Compound, path: String) -> Self {
        Self { left: compound, path }
    }

    fn take<T>(&mut self, key: &str, expected: &str, read: impl FnOnce(Tag) -> Option<T>) -> Result<Option<T>, Fault> {
        let wrong = || format!("{}{key} is not {expected}", self.path).into();
        self.left.remove(key).map(|tag| read(tag).ok_or_else(wrong)).transpose()
    }

    pub(super) fn required<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Option<T>, Fault>,
        key: &str,
    ) -> Result<T, Fault> {
        read(self)?.ok_or_else(|| format!("{}{key} is missing", self.path).into())
    }

    pub(super) fn text(&mut self, key: &str) -> Result<Option<String>, Fault> {
        self.take(key, "a string", |tag| if let Tag::Text(text) = tag { Some(text) } else { None })
    }

    pub(super) fn integer(&mut self, key: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Fault> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.take(key, &expected, |tag| tag.integer().filter(|it| range.contains(it)))
    }

    pub(super) fn number(&mut self, key: &str) -> Result<Option<f64>, Fault> {
        self.take(key, "a number", |tag| tag.number())
    }

    pub(super) fn numbers<const N: usize>(&mut self, key: &str, most: f64) -> Result<Option<[f64; N]>, Fault> {
        self.take(key, &format!("a list of {N} numbers from -{most} to {most}"), |tag| {
            let Tag::List(all) = tag else { return None };
            all.iter().map(|it| it.number().filter(|it| it.abs() <= most)).collect::<Option<Vec<_>>>()?.try_into().ok()
        })
    }

    pub(super) fn compound(&mut self, key: &str) -> Result<Option<Self>, Fault> {
        let path = format!("{}{key}.", self.path);
        self.take(key, "a compound", |tag| if let Tag::Compound(it) = tag { Some(Self::new(it, path)) } else { None })
    }

    pub(super) fn compounds(&mut self, key: &str) -> Result<Vec<Self>, Fault> {
        let path = format!("{}{key}", self.path);
        let member = |(nth, tag)| {
            if let Tag::Compound(it) = tag { Some(Self::new(it, format!("{path}[{nth}]."))) } else { None }
        };
        let all = self.take(key, "a list of compounds", |tag| {
            let Tag::List(all) = tag else { return None };
            all.into_iter().enumerate().map(member).collect()
        });
        Ok(all?.unwrap_or_default())
    }

    /// The keys that nothing has taken.
    pub(super) fn unused(self) -> impl Iterator<Item = String> {
        self.left.into_keys().map(move |key| format!("{}{key}", self.path))
    }
}
