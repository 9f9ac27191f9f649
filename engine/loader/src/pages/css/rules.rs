//! Splits CSS into rules and declarations.

use cssparser::Token;
use packwright_base::{Code, closest};

use super::{Sheet, declaration, is_among, selector, tree::Node};
use crate::{fault::quoted, pages::address::Purpose};

/// At-rules whose block holds what the block around them could.
const GROUPS: &str = "layer media supports";
const KEYFRAMES: &str = "keyframes -webkit-keyframes";
const OTHERS: &str = "charset import namespace property";
const UNDRAWN: &str = "container counter-style custom-media font-face font-feature-values font-palette-values page \
    position-try scope starting-style view-transition -moz-keyframes";

#[derive(Clone, Copy)]
pub(super) struct Context {
    is_top: bool,
    has_declarations: bool,
    is_keyframes: bool,
    /// Of the selector that `&` stands for.
    parent: selector::Size,
}

impl Context {
    pub(super) const TOP: Self =
        Self { is_top: true, has_declarations: false, is_keyframes: false, parent: selector::Size::NONE };
    pub(super) const ATTRIBUTE: Self = Self { is_top: false, has_declarations: true, ..Self::TOP };
}

pub(super) fn read(mut nodes: &[Node<'_>], context: Context, sheet: &mut Sheet<'_, '_>) {
    let (was_quiet, mut may_import) = (sheet.is_quiet, context.is_top);
    while let Some(first) = nodes.first() {
        let is_custom = context.has_declarations && first.word().is_some_and(|name| name.starts_with("--"));
        let is_last =
            |it: &Node<'_>| it.token == Token::Semicolon || it.token == Token::CurlyBracketBlock && !is_custom;
        let item;
        (item, nodes) = nodes.split_at(nodes.iter().position(is_last).map_or(nodes.len(), |last| last + 1));
        sheet.is_quiet = was_quiet || item.iter().any(|it| it.is_broken);
        let last = item.last().filter(|last| is_last(last));
        let head = &item[..item.len() - usize::from(last.is_some())];
        let block = last.filter(|last| last.token == Token::CurlyBracketBlock);
        match (&first.token, block) {
            (Token::AtKeyword(name), _) => {
                let name = name.to_ascii_lowercase();
                may_import &= block.is_none();
                if name == "import" && !may_import {
                    let help = || Some("move it to the top".into());
                    sheet.mistake(
                        Code::Css,
                        first.span.clone(),
                        "`@import` must come before all other rules".into(),
                        help,
                    );
                }
                at_rule(&name, head, block, context, sheet);
            }
            (_, Some(block)) => {
                may_import = false;
                let parent = if context.is_keyframes {
                    context.parent
                } else {
                    selector::check(head, block, context.parent, sheet)
                };
                read(&block.children, Context { parent, ..Context::ATTRIBUTE }, sheet);
            }
            _ if context.has_declarations => declaration::check(head, sheet),
            _ => sheet.mistake(
                Code::Css,
                first.span.clone(),
                "expected a rule, such as `p { color: red }`".into(),
                || None,
            ),
        }
    }
    sheet.is_quiet = was_quiet;
}

fn at_rule(name: &str, head: &[Node<'_>], block: Option<&Node<'_>>, context: Context, sheet: &mut Sheet<'_, '_>) {
    let (span, inside) = (head[0].span.clone(), block.map_or(&[][..], |block| &block.children));
    if name == "import" {
        head.get(1).into_iter().for_each(|address| sheet.link(address, Purpose::StyleSheet));
        if block.is_some() || head[1..].iter().any(|it| matches!(it.token, Token::AtKeyword(_))) {
            sheet.mistake(Code::Css, span, "this `@import` needs a `;` after it".into(), || None);
        }
    } else if is_among(name, GROUPS) {
        read(inside, Context { is_top: false, ..context }, sheet);
    } else if is_among(name, KEYFRAMES) {
        read(inside, Context { is_top: false, is_keyframes: true, ..Context::TOP }, sheet);
    } else {
        declaration::check_safety("", inside, sheet);
        if is_among(name, UNDRAWN) {
            let help = if name.starts_with("font") { "every page has the engine's one font" } else { "take it out" };
            sheet.undrawn(span, format!("the page engine ignores `@{name}`"), help);
        } else if !is_among(name, OTHERS) {
            let known = [GROUPS, KEYFRAMES, OTHERS].into_iter().flat_map(str::split_ascii_whitespace);
            let help = || closest(name, known).map(|meant| format!("did you mean \"@{meant}\"?"));
            sheet.mistake(Code::Css, span, format!("unknown at-rule {}", quoted(&format!("@{name}"))), help);
        }
    }
}
