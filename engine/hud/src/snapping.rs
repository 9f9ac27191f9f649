//! Lines a dragged element up with the window and with the other elements.

use glam::IVec2;

use crate::Rect;

/// The furthest that an element is pulled.
const REACH: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapped {
    pub rect: Rect,
    /// The x and the y of the lines that it has come to lie on.
    pub guides: [Option<i32>; 2],
}

/// Along each axis, pulls an edge to the nearest edge, or the middle to the nearest middle. It stays in the window.
pub fn snap(rect: Rect, others: &[Rect], window: IVec2) -> Snapped {
    let mut snapped = Snapped { rect: rect.within(window), guides: [None; 2] };
    for axis in 0..2 {
        let lines = |rect: Rect| [0, 1, 2].map(|halves| rect.corner[axis] + rect.size[axis] * halves / 2);
        let own = lines(snapped.rect);
        let pulls =
            [Rect { corner: IVec2::ZERO, size: window }].into_iter().chain(others.iter().copied()).flat_map(|it| {
                [(1, 1), (0, 0), (2, 2), (0, 2), (2, 0)].map(|(from, to)| (lines(it)[to] - own[from], lines(it)[to]))
            });
        let is_allowed = |shift: i32| shift.abs() <= REACH && own[0] + shift >= 0 && own[2] + shift <= window[axis];
        if let Some((shift, line)) = pulls.filter(|(shift, _)| is_allowed(*shift)).min_by_key(|(shift, _)| shift.abs())
        {
            snapped.rect.corner[axis] += shift;
            snapped.guides[axis] = Some(line);
        }
    }
    snapped
}
