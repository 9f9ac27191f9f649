use packwright_recipe_book::{Frame, Mode, Rect, frame};

fn centred(window: [f32; 2], [width, height]: [f32; 2], anchor: Option<[f32; 2]>) -> Result<Frame, String> {
    let [x, y] = [(window[0] - width) / 2.0, (window[1] - height) / 2.0].map(f32::floor);
    frame(window, Rect { x, y, width, height }, anchor, "the menu \"demo:pot\"")
}

#[test]
fn the_menu_shifts_in_a_window_of_379_and_if_it_is_no_wider_than_176() {
    let mode = |window, menu| centred([window, 240.0], [menu, 166.0], None).unwrap().mode;
    assert_eq!(
        [mode(379.0, 176.0), mode(378.0, 176.0), mode(378.0, 100.0)],
        [Mode::Shift, Mode::Overlay, Mode::Overlay]
    );
    assert_eq!([mode(1920.0, 176.0), mode(1920.0, 177.0)], [Mode::Shift, Mode::Overlay]);
}

#[test]
fn side_by_side_nothing_overlaps_or_leaves_the_window() {
    for width in (379..2000).map(|it| it as f32) {
        let Frame { shift, panel, open_toggle, closed_toggle, .. } =
            centred([width, 240.0], [176.0, 166.0], None).unwrap();
        let left = ((width - 176.0) / 2.0).floor();
        assert!(panel.x >= 29.0 && panel.x + panel.width <= left + shift, "{width}");
        assert!(
            closed_toggle.x >= left + 176.0 && open_toggle.x >= left + shift + 176.0 && open_toggle.x + 20.0 <= width
        );
    }
}

#[test]
fn the_toggle_goes_right_then_left_then_above_and_never_under_the_panel() {
    let toggle = |window, x, width| {
        let found = frame(window, Rect { x, y: 40.0, width, height: 166.0 }, None, "");
        found.map(|it| (it.open_toggle.x, it.open_toggle.y)).ok()
    };
    assert_eq!(toggle([320.0, 240.0], 72.0, 176.0), Some((250.0, 40.0)));
    assert_eq!(toggle([320.0, 240.0], 30.0, 280.0), Some((8.0, 40.0)));
    assert_eq!(toggle([320.0, 240.0], 10.0, 300.0), Some((290.0, 20.0)));
    // The panel spans 86 to 233 and its tabs begin at 56, so all three would be covered.
    assert_eq!(toggle([320.0, 240.0], 110.0, 100.0), None);
}

#[test]
fn a_refusal_names_the_menu_and_what_to_change() {
    let refusal = |anchor| centred([320.0, 240.0], [320.0, 240.0], anchor).unwrap_err();
    assert!(refusal(None).contains("\"demo:pot\"") && refusal(None).contains("give its screen a `recipe_book_toggle`"));
    assert!(refusal(Some([301.0, 0.0])).contains("`recipe_book_toggle` lies outside"));
    assert!(centred([320.0, 240.0], [320.0, 240.0], Some([300.0, 222.0])).is_ok());
    // It fits while the book is closed, but not once the menu has moved.
    assert!(centred([379.0, 240.0], [176.0, 166.0], Some([200.0, 0.0])).is_err());
}
