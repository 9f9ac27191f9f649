//! Only what changes is painted, and the result is that of painting it all.

use packwright_ui::{Page, Viewport};

use crate::{PATH, RED, SIZE, count, open, open_in, pages_with};

#[test]
fn a_bound_value_repaints_only_around_its_element_and_an_equal_one_nothing() {
    let mut page = open(
        "<p style='margin: 0 0 100px'>Far away</p><div id=bar class=on style='height: 5px; width: calc(var(--p, 0) * 100px)'></div>",
    );
    let mut show = |part| {
        page.set_number("bar", "--p", part);
        page.refresh(1.0);
        (count(&page, RED), page.picture().paintings)
    };
    assert_eq!([show(0.5), show(0.5), show(0.25)], [(100 * 10, 2), (100 * 10, 2), (50 * 10, 3)]);
    assert!(page.picture().changed.iter().all(|[min, max]| min.y >= 200 && max.x <= 112));
}

#[test]
fn a_transition_and_an_animation_follow_the_clock_and_then_rest() {
    let mut page = open(
        "<style>#a { width: 0; height: 10px; transition: width 1s linear } #a.wide { width: 100px }
        @keyframes grow { to { width: 110px } } .grows { animation: grow 1s linear forwards }</style>
        <div id=a class=on></div><div id=b class='box on'></div>",
    );
    page.set_class("a", "wide", true);
    page.set_class("b", "grows", true);
    let mut at = |seconds| {
        page.refresh(seconds);
        (["a", "b"].map(|it| page.area_of(it).unwrap().size().x / 2.0), page.picture().paintings)
    };
    assert_eq!([at(5.0).0, at(5.5).0, at(6.5).0], [[0.0, 10.0], [50.0, 60.0], [100.0, 110.0]]);
    assert_eq!(at(7.0), at(8.0));
}

#[test]
fn a_page_that_was_changed_piecemeal_has_the_pixels_of_one_painted_at_once() {
    let looks = [
        "opacity: 0.5",
        "overflow: hidden; height: 6px",
        "box-shadow: 0 0 4px 2px #0f0",
        "transform: rotate(20deg)",
        "clip-path: circle(40%)",
        "background: linear-gradient(#f00, #00f8)",
        "display: none",
        "outline: 2px solid #ff0",
        "position: relative; z-index: 1; left: 30px",
        "border-radius: 5px; border: 2px solid #0ff",
        "text-decoration: underline",
    ];
    let style: String = looks.iter().enumerate().map(|(nth, it)| format!(".l{nth} {{ {it} }}")).collect();
    let boxes: String =
        (0..4).map(|n| format!("<div id=e{n}><p id=t{n}>gjÅ</p><div id=e{}>W</div></div>", n + 4)).collect();
    let pages = pages_with(
        &format!(
            "<style>div {{ width: calc(var(--w, 40) * 1px); margin: 3px; background: #8888 }} {style}</style>{boxes}"
        ),
        &[],
    );
    for seed in 0..4 {
        let (mut random, mut page, mut changes) = (fastrand::Rng::with_seed(seed), open_in(&pages), Vec::new());
        let mut copy = page.picture().pixels.clone();
        for _ in 0..25 {
            let change = (random.usize(..8), random.usize(..looks.len() + 3), random.u8(..120));
            let apply =
                |page: &mut Page, (element, what, number): (usize, usize, u8)| match what.checked_sub(looks.len()) {
                    None => page.set_class(&format!("e{element}"), &format!("l{what}"), number % 3 > 0),
                    Some(0) => page.set_text(&format!("t{}", element % 4), "Wg ".repeat(usize::from(number) % 9)),
                    Some(_) => page.set_number(&format!("e{element}"), "--w", number.into()),
                };
            apply(&mut page, change);
            page.refresh(0.0);
            changes.push(change);
            let mut fresh = Page::open(&pages, PATH, Viewport::new(SIZE));
            changes.iter().for_each(|change| apply(&mut fresh, *change));
            fresh.refresh(0.0);

            let (picture, offset) = (page.picture(), |x: u32, y: u32| (y * SIZE.x + x) as usize * 4);
            let worst = picture.pixels.iter().zip(&fresh.picture().pixels).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(2), "seed {seed}: off by {worst:?} after {changes:?}");
            for (row, [min, max]) in picture.changed.iter().flat_map(|it| (it[0].y..it[1].y).map(move |row| (row, it)))
            {
                let range = offset(min.x, row)..offset(max.x, row);
                copy[range.clone()].copy_from_slice(&picture.pixels[range]);
            }
            assert!(copy == picture.pixels, "seed {seed}: a change lies outside those that are named");
            let mut unpainted = picture.pixels.clone();
            for (row, [min, max]) in picture.painted.iter().flat_map(|it| (it[0].y..it[1].y).map(move |row| (row, it)))
            {
                unpainted[offset(min.x, row)..offset(max.x, row)].fill(0);
            }
            assert!(unpainted == vec![0; unpainted.len()], "seed {seed}: paint lies outside the rectangles");
        }
    }
}
