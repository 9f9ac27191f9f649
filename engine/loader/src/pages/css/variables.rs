//! Custom properties. The page engine recurses along a chain of them, and one can hold another many times over.

use std::collections::BTreeMap;

use cssparser::Token;
use packwright_base::Code;

use super::tree::{Node, descendants};
use crate::{
    fault::quoted,
    limits,
    pages::{Flaw, Position},
};

/// Each is as large as all of its definitions could make it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables(BTreeMap<String, Variable>);

#[derive(Clone, Debug)]
struct Variable {
    at: Position,
    tokens: usize,
    /// How often it holds each other.
    uses: BTreeMap<String, usize>,
}

/// A variable's tokens with all others spelt out, and its longest chain. None while those are being found.
type Sizes<'a> = BTreeMap<&'a str, Option<(usize, usize)>>;

impl Variables {
    pub(super) fn define(&mut self, name: &str, value: &[Node<'_>], at: Position) {
        let mut uses = BTreeMap::new();
        for node in descendants(value).filter(|it| it.function().is_some_and(|name| name == "var")) {
            if let Some(Token::Ident(used)) = node.children.first().map(|it| &it.token) {
                *uses.entry(used.to_string()).or_default() += 1;
            }
        }
        // A long word or string counts as many.
        let tokens = descendants(value).map(|it| 1 + it.span.len() / 16).sum();
        self.add(name, &Variable { at, tokens, uses });
    }

    fn add(&mut self, name: &str, other: &Variable) {
        let known = self.0.entry(name.into()).or_insert_with(|| other.clone());
        known.tokens = known.tokens.max(other.tokens);
        if known.uses.is_empty() && !other.uses.is_empty() {
            known.at = other.at.clone();
        }
        for (used, count) in &other.uses {
            let most = known.uses.entry(used.clone()).or_default();
            *most = *count.max(most);
        }
    }

    pub(crate) fn merge(&mut self, others: &Self) {
        others.0.iter().for_each(|(name, other)| self.add(name, other));
    }

    pub(crate) fn size(&self) -> usize {
        self.0.values().map(|variable| 1 + variable.uses.len()).sum()
    }

    pub(crate) fn flaw(&self) -> Option<Flaw> {
        let mut sizes = Sizes::new();
        self.0.keys().find_map(|name| self.measure(name, 1, &mut sizes).err()).map(|flaw| *flaw)
    }

    fn measure<'a>(&'a self, name: &'a str, depth: usize, sizes: &mut Sizes<'a>) -> Result<(usize, usize), Box<Flaw>> {
        let Some(variable) = self.0.get(name) else { return Ok((1, 0)) };
        let refuse =
            |fault: String| Err(Box::new(variable.at.clone().flaw(Code::Limit, format!("{} {fault}", quoted(name)))));
        let too_deep = || refuse(format!("is in a chain of more than {} custom properties", limits::STYLE_NESTING));
        match sizes.get(name) {
            Some(Some(known)) => return Ok(*known),
            Some(None) => return refuse("is defined by way of itself".into()),
            None if depth > limits::STYLE_NESTING => return too_deep(),
            None => sizes.insert(name, None),
        };
        let (mut tokens, mut chain) = (variable.tokens, 1);
        for (used, count) in &variable.uses {
            let (its_tokens, its_chain) = self.measure(used, depth + 1, sizes)?;
            (tokens, chain) = (tokens + count * its_tokens, chain.max(its_chain + 1));
        }
        sizes.insert(name, Some((tokens, chain)));
        match () {
            () if chain > limits::STYLE_NESTING => too_deep(),
            () if tokens > limits::STYLE_TOKENS => refuse(format!("comes to more than {} parts", limits::STYLE_TOKENS)),
            () => Ok((tokens, chain)),
        }
    }
}
