use std::{borrow::Borrow, fmt, sync::Arc};

/// The full name of a definition: `PACK:NAME`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Arc<str>);

impl Id {
    pub fn new(namespace: &str, name: &str) -> Self {
        Self([namespace, ":", name].concat().into())
    }

    /// From the text that [`as_str`](Self::as_str) gave.
    pub fn whole(id: &str) -> Self {
        Self(id.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn namespace(&self) -> &str {
        self.0.split_once(':').map_or("", |(namespace, _)| namespace)
    }

    pub fn name(&self) -> &str {
        self.0.split_once(':').map_or("", |(_, name)| name)
    }

    /// The name that players see.
    pub fn title(&self) -> String {
        title_case(self.name())
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

/// Turns `ores/copper_ingot` into `Copper Ingot`.
pub fn title_case(name: &str) -> String {
    let last = name.rsplit('/').next().unwrap_or(name);
    let words = last.split(['_', '-']).filter(|word| !word.is_empty()).map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Whether `text` can follow the colon of an id.
pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'/' | b'-'))
}

/// Whether `text` can precede the colon of an id.
pub fn is_namespace(text: &str) -> bool {
    is_name(text) && !text.contains('/') && !text.starts_with('.')
}
