use std::collections::BTreeSet;

use packwright_base::{
    Code, Diagnostic, Id, Place, SourceText, closest,
    codec::{self, CodecError},
    did_you_mean, is_name, is_namespace,
};

#[test]
fn an_id_has_a_namespace_a_name_and_a_title() {
    let id = Id::new("core", "ores/copper_ingot");
    assert_eq!((id.namespace(), id.name(), &*id.title()), ("core", "ores/copper_ingot", "Copper Ingot"));
}

#[test]
fn names_are_lower_case_ascii() {
    assert!(is_name("a-z_0.9/x") && is_namespace("my_pack-2.0"));
    assert!(!["", "Pot", "clay pot", "é", "a:b", "#a"].into_iter().any(is_name));
    assert!(!["a/b", "..", ""].into_iter().any(is_namespace));
}

#[test]
fn a_suggestion_is_near_and_does_not_depend_on_order() {
    assert_eq!(closest("caol", ["clay", "coal"]), Some("coal"));
    assert_eq!(closest("MaxStack", ["model", "max_stack"]), Some("max_stack"));
    assert_eq!(closest("iron", ["clay", "coal"]), None);
    assert_eq!((closest("cap", ["cup", "cat"]), closest("cap", ["cat", "cup"])), (Some("cat"), Some("cat")));
}

#[test]
fn only_a_few_candidates_are_listed() {
    assert_eq!(did_you_mean("inward", ["in", "out"]).unwrap(), "expected one of: in, out");
    let many: Vec<String> = (0..100).map(|number| number.to_string()).collect();
    assert_eq!(did_you_mean("inward", many.iter().map(String::as_str)), None);
    assert_eq!(did_you_mean("inward", []), None);
}

#[test]
fn columns_count_characters_on_lines_of_any_length() {
    let source = SourceText::new("a.toml", format!("first\n{}", "aé→".repeat(256)));
    for (column, (offset, _)) in (1..).zip(source.text.char_indices().skip(6)) {
        assert_eq!(Place::new(&source, offset..offset).line_and_column(), (2, column));
    }
}

#[test]
fn any_span_can_be_shown() {
    let source = SourceText::new("a.toml", "é\n\n\t→ x\n");
    for (start, end) in (0..14).flat_map(|start| (0..14).map(move |end| (start, end))) {
        let diagnostic = Diagnostic::new(Code::Syntax, Place::new(&source, start..end), "wrong");
        assert!(diagnostic.annotated().contains("a.toml"));
    }
}

#[test]
fn a_diagnostic_fits_on_one_line() {
    let place = Place::new(&SourceText::new("a.toml", "a = 1\nb = 2"), 10..11);
    let diagnostic = Diagnostic::new(Code::InvalidValue, place, "too large").with_help("write 1");
    assert_eq!(diagnostic.to_string(), "a.toml:2:5: too large (write 1)");
}

#[test]
fn a_packs_text_cannot_drive_the_terminal() {
    let clear = "\x1b[2J";
    let place = Place::new(&SourceText::new(clear, clear), 0..1);
    assert!(!Diagnostic::new(Code::Syntax, place, clear).with_help(clear).annotated().contains(clear));
}

#[test]
fn codes_are_distinct() {
    assert_eq!(Code::ALL.iter().map(|code| code.as_str()).collect::<BTreeSet<_>>().len(), Code::ALL.len());
}

#[test]
fn the_codec_takes_only_whole_messages_within_the_limit() {
    let message = (7u32, "coal".to_owned());
    let bytes = codec::encode(&message, 6).unwrap();
    let decode = codec::decode::<(u32, String)>;
    assert_eq!(decode(&bytes, 6).unwrap(), message);
    assert!(matches!(codec::encode(&message, 5), Err(CodecError::TooLarge { size: 6, limit: 5 })));
    assert!(matches!(decode(&bytes, 5), Err(CodecError::TooLarge { .. })));
    assert!(matches!(decode(&bytes[..5], 6), Err(CodecError::Malformed(_))));
    assert!(matches!(decode(&[&bytes[..], &[0]].concat(), 7), Err(CodecError::Trailing(1))));
}

#[test]
fn the_codec_does_not_trust_a_claimed_length() {
    let claim = codec::encode(&(1u64 << 40), 10).unwrap();
    assert!(matches!(codec::decode::<Vec<u64>>(&claim, 10), Err(CodecError::Malformed(_))));
}
