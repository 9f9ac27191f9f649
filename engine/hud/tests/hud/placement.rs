use fastrand::Rng;
use glam::IVec2;
use packwright_hud::{Anchor, Placement, Rect, snap};

/// A window, and an element that lies in it.
fn cases() -> impl Iterator<Item = (IVec2, Rect, Rng)> {
    (0..2000).map(|seed| {
        let mut random = Rng::with_seed(seed);
        let window = IVec2::new(random.i32(400..2000), random.i32(240..1200));
        let size = IVec2::new(random.i32(1..300), random.i32(1..200));
        let corner = IVec2::new(random.i32(0..=window.x - size.x), random.i32(0..=window.y - size.y));
        (window, Rect { corner, size }, random)
    })
}

fn is_inside(rect: Rect, window: IVec2) -> bool {
    rect.corner.min_element() >= 0 && rect.end().cmple(window).all()
}

#[test]
fn the_offset_is_from_the_windows_point_to_the_same_point_of_the_element() {
    let corners = [[3, -2], [163, -2], [323, -2], [3, 108], [323, 108], [3, 218], [163, 218], [323, 218]];
    for (anchor, corner) in Anchor::ALL.into_iter().zip(corners) {
        let rect = Placement { anchor, offset: IVec2::new(3, -2) }.rect(IVec2::new(80, 20), IVec2::new(400, 240));
        assert_eq!(rect.corner, IVec2::from(corner).clamp(IVec2::ZERO, IVec2::new(320, 220)), "{anchor:?}");
    }
}

#[test]
fn binding_to_an_anchor_never_moves_an_element() {
    for (window, rect, _) in cases() {
        for anchor in Anchor::ALL {
            assert_eq!(
                Placement::holding(rect, anchor, window).rect(rect.size, window),
                rect,
                "{anchor:?} in {window}"
            );
        }
    }
}

#[test]
fn shrinking_the_window_pins_an_element_and_restoring_it_returns_it() {
    for (window, rect, mut random) in cases() {
        let placement = Placement::holding(rect, random.choice(Anchor::ALL).unwrap(), window);
        let smaller = IVec2::new(random.i32(rect.size.x..=window.x), random.i32(rect.size.y..=window.y));
        assert!(is_inside(placement.rect(rect.size, smaller), smaller));
        assert_eq!(placement.rect(rect.size, rect.size - 1).corner, IVec2::ZERO);
        assert_eq!(placement.rect(rect.size, window), rect);
    }
}

#[test]
fn the_anchors_point_stays_still_when_an_element_resizes() {
    for (window, rect, mut random) in cases() {
        let (anchor, size) = (random.choice(Anchor::ALL).unwrap(), rect.size / 2);
        assert_eq!(Placement::holding(rect, anchor, window).rect(size, window).point(anchor), rect.point(anchor));
    }
}

#[test]
fn no_stored_offset_puts_an_element_out_of_sight() {
    for (anchor, offset) in Anchor::ALL.into_iter().flat_map(|it| [(it, IVec2::MIN), (it, IVec2::MAX)]) {
        let window = IVec2::new(400, 240);
        assert!(is_inside(Placement { anchor, offset }.rect(IVec2::splat(9), window), window));
    }
}

#[test]
fn snapping_moves_a_little_and_onto_its_guides() {
    let mut snaps = 0;
    for (window, rect, mut random) in cases() {
        let other =
            Rect { corner: rect.corner + IVec2::new(random.i32(-9..9), random.i32(-9..9)), size: IVec2::splat(50) };
        let snapped = snap(rect, &[other], window);
        assert!(is_inside(snapped.rect, window) && (snapped.rect.corner - rect.corner).abs().max_element() <= 3);
        for (axis, guide) in snapped.guides.into_iter().enumerate() {
            let (start, length) = (snapped.rect.corner[axis], snapped.rect.size[axis]);
            assert!(
                guide
                    .map_or(start == rect.corner[axis], |it| [start, start + length / 2, start + length].contains(&it))
            );
            assert!(
                guide.is_some()
                    || (other.corner[axis] - start).abs() > 3
                    || !is_inside(Rect { size: rect.size, ..other }, window)
            );
            snaps += usize::from(guide.is_some());
        }
    }
    assert!(snaps > 1000);
}
