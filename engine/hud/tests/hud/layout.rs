//! The layout file. `version-3.json` is one that players have, so it must never be edited.

use packwright_hud::{Anchor, Entry, Layout, Placement};

const STORED: &str = include_str!("version-3.json");

#[test]
fn a_stored_file_is_read_and_written_back_the_same() {
    let entry = |anchor, offset: [i32; 2], is_visible| Entry {
        placement: Placement { anchor, offset: offset.into() },
        is_visible,
    };
    let expected = Layout(
        [
            ("gone:compass".into(), entry(Anchor::RightCenter, [-4, 12], false)),
            ("resource_bars.left".into(), entry(Anchor::CenterBottom, [-55, -47], true)),
        ]
        .into(),
    );
    assert_eq!(Layout::read(STORED.as_bytes()).as_ref(), Ok(&expected));
    assert!(expected.write().lines().eq(STORED.lines()));
}

#[test]
fn what_windows_editors_save_is_read() {
    let marked = format!("\u{feff}{}", STORED.replace('\n', "\r\n"));
    let [little, big] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    for bytes in [marked.clone().into_bytes(), little, big] {
        assert_eq!(Layout::read(&bytes), Layout::read(STORED.as_bytes()));
    }
}

#[test]
fn a_refusal_says_what_is_wrong() {
    for (from, to, words) in [
        ("3,", "2,", "its version is 2"),
        ("\"right\"", "\"center\"", "only one may be center"),
        ("\"right\"", "\"east\"", "\"east\" and \"center\" are no anchor"),
        ("-55", "-5.5", "line 18"),
        ("-55", "99999999999", "line 18"),
        ("offset_y", "offset_z", "unknown field `offset_z`"),
        ("true\n", "true,\n", "line 21"),
    ] {
        let refusal = Layout::read(STORED.replace("\r\n", "\n").replacen(from, to, 1).as_bytes()).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(Layout::read(b"{ \xff }"), Err("it is not valid UTF-8".into()));
    assert!((0..STORED.trim().len()).all(|length| Layout::read(&STORED.as_bytes()[..length]).is_err()));
}
