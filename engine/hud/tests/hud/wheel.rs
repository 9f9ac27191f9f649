use fastrand::Rng;
use glam::Vec2;
use packwright_hud::{WheelPages, ring_radius, sector_at, sector_direction};

#[test]
fn a_sectors_centre_maps_to_that_sector_at_any_distance() {
    let mut random = Rng::with_seed(12);
    for (sector, _) in (0..12).flat_map(|sector| (0..500).map(move |round| (sector, round))) {
        let distance = 10f32.powf(random.f32() * 8.0 - 3.0);
        assert_eq!(sector_at(sector_direction(sector) * distance), Some(sector));
        // Sectors are 30° wide, and the first points up.
        let angle = (sector as f32 * 30.0 + (random.f32() - 0.5) * 29.8).to_radians();
        assert_eq!(sector_at(Vec2::new(angle.sin(), -angle.cos()) * distance), Some(sector));
    }
    assert_eq!([Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(sector_at), [0, 3, 6, 9].map(Some));
    assert_eq!([Vec2::ZERO, Vec2::NAN].map(sector_at), [None; 2]);
}

#[test]
fn the_ring_fits_any_window_and_does_not_grow_with_it() {
    for height in 1..400 {
        assert!(ring_radius(Vec2::new(400.0, height as f32)) * 2.0 < height as f32);
    }
    assert_eq!(ring_radius(Vec2::new(400.0, 240.0)), ring_radius(Vec2::splat(4000.0)));
}

#[test]
fn any_number_resolves_to_its_cell_or_falls_back_to_the_first_or_the_last() {
    let mut random = Rng::with_seed(31);
    for _ in 0..2000 {
        let fill = random.u8(..4);
        let first: [Option<(usize, usize)>; 12] =
            std::array::from_fn(|nth| (random.u8(..4) < fill).then_some((9, nth)));
        let sizes = Vec::from_iter((0..random.usize(..5)).map(|_| [0, 1, 11, 12, 13, 24, 25][random.usize(..7)]));
        let pages = WheelPages::new(
            first,
            sizes.iter().enumerate().map(|(place, size)| (0..*size).map(|nth| (place, nth)).collect()),
        );

        let (mut filled, mut next) = (Vec::from_iter(first.iter().flatten().map(|it| (it.1, *it))), 12);
        for (place, size) in sizes.iter().enumerate() {
            filled.extend((0..*size).map(|nth| (next + nth, (place, nth))));
            (0..*size).for_each(|nth| assert_eq!(pages.source_of((next + nth) / 12), Some(place)));
            next += size.div_ceil(12) * 12;
        }
        assert_eq!((pages.count() * 12, pages.source_of(0)), (next, None));
        for number in (0..next as u32 + 14).chain([u32::MAX]) {
            let own = filled.iter().find(|(at, _)| *at == number as usize);
            let expected = own.or(if (number as usize) < next { filled.first() } else { filled.last() });
            assert_eq!(pages.resolve(Some(number)).map(|at| (at, *pages.get(at).unwrap())), expected.copied());
        }
        assert_eq!(pages.resolve(None), filled.first().map(|it| it.0));
    }
}

#[test]
fn pages_wrap_around_or_stop_at_either_end() {
    let pages = WheelPages::new([None; 12], [vec![(); 13]]);
    let turns = [(0, 1), (2, 1), (0, -1), (7, 0), (1, i32::MAX)];
    assert_eq!(turns.map(|(page, steps)| pages.turn(page, steps, true)), [1, 0, 2, 2, 2]);
    assert_eq!(turns.map(|(page, steps)| pages.turn(page, steps, false)), [1, 2, 0, 2, 2]);
}
