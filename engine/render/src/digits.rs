//! A stack's count, as little squares in the corner of its icon.

use glam::Vec2;
use packwright_client::Icon;

/// Three columns by five rows: an octal digit for each row, from the top.
fn glyph(character: char) -> u16 {
    let digits = [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
    match character {
        'k' => 0o45655,
        'M' => 0o57755,
        _ => character.to_digit(10).map_or(0, |digit| digits[digit as usize]),
    }
}

/// The least and greatest corners of each square. A count of one is not shown.
pub(crate) fn squares(icon: &Icon) -> Vec<[Vec2; 2]> {
    let text = match icon.amount {
        0..=1 => String::new(),
        2..10_000 => icon.amount.to_string(),
        10_000..1_000_000 => format!("{}k", icon.amount / 1000),
        _ => format!("{}M", icon.amount / 1_000_000),
    };
    let unit = icon.size / 16.0;
    let origin =
        (icon.centre + icon.size / 2.0).round() - Vec2::new(4.0 * text.len() as f32 - 0.5, 5.5).floor() * unit - unit;
    let dots = text.chars().enumerate().flat_map(|(nth, character)| {
        let lit = (0..15).filter(move |bit| glyph(character) >> (14 - bit) & 1 == 1);
        lit.map(move |bit| Vec2::new((4 * nth + bit % 3) as f32, (bit / 3) as f32))
    });
    dots.map(|dot| [origin + dot * unit, origin + (dot + 1.0) * unit]).collect()
}
