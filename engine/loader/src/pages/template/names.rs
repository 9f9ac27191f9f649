//! The names in a tag. Tera reports unknown ones without a place, and at a cost that grows with the square of the file.

use super::lexer::Tag;

/// All of Tera's but `indent` and `unique`, whose cost can be the square of their input, and `sort`, as not all values
/// have an order.
pub(super) const FILTERS: &str = "abs capitalize default escape escape_html escape_xml first float get group_by int join \
    keys last length lower newlines_to_br nth pairs pluralize replace reverse round safe split str title trim \
    trim_end trim_start truncate upper values wordcount";
pub(super) const TESTS: &str = "array bool containing defined divisible_by ending_with even float integer iterable map \
    none number odd starting_with string undefined";
pub(super) const FUNCTIONS: &str = "range super throw";
pub(super) const STATEMENTS: &str = "block break component continue elif else endblock endcomponent endfilter endfor \
    endif endset extends filter for if include set set_global <";
/// Words that a value follows.
const OPERATORS: [&str; 8] = ["and", "or", "not", "in", "if", "elif", "else", "is"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Statement,
    Filter,
    Test,
    Function,
    ComponentCall,
    /// A `for` inside a list, which loops where no budget can count it.
    Comprehension,
    /// Or some other word, which it does no harm to look up as one.
    Variable,
}

/// None for what is not a name, or is only a part of one.
pub(super) fn meaning(tag: &Tag<'_>, index: usize) -> Option<Meaning> {
    let before = |count: usize| tag.word(index.wrapping_sub(count));
    let word = tag.tokens[index].is_name().then(|| tag.word(index))?;
    let follows_value = |count: usize| {
        let Some(token) = tag.tokens.get(index.wrapping_sub(count)) else { return false };
        let starts_value = |first: char| first.is_ascii_alphanumeric() || "_\"'`)]}".contains(first);
        token.text.starts_with(starts_value) && !OPERATORS.contains(&token.text)
    };
    Some(match (before(1), word) {
        ("", _) if tag.is_statement => Meaning::Statement,
        (_, "for") if tag.tokens[index..].iter().skip(1).take(4).any(|it| it.text == "in") => Meaning::Comprehension,
        // A number may end in a point, so this is not always a field.
        (".", _) if !before(2).starts_with(|first: char| first.is_ascii_digit()) => return None,
        ("|", _) => Meaning::Filter,
        ("filter", _) if index == 1 && tag.is_statement => Meaning::Filter,
        ("component" | "block", _) if index == 1 && tag.is_statement => return None,
        ("is", "not") => return None,
        ("is", _) => Meaning::Test,
        ("not", _) if before(2) == "is" => Meaning::Test,
        ("<", _) if !follows_value(2) => Meaning::ComponentCall,
        _ if tag.word(index + 1) == "(" && !OPERATORS.contains(&word) => Meaning::Function,
        _ => Meaning::Variable,
    })
}
