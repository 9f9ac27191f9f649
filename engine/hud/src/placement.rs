//! A place in the window that outlasts a change of its size.

use glam::IVec2;
pub use packwright_content::Anchor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top left one.
    pub corner: IVec2,
    pub size: IVec2,
}

impl Rect {
    /// The bottom right corner.
    pub fn end(self) -> IVec2 {
        self.corner + self.size
    }

    pub fn point(self, anchor: Anchor) -> IVec2 {
        self.corner + point_of(self.size, anchor)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.corner.max(other.corner).cmplt(self.end().min(other.end())).all()
    }

    /// Moved as little as puts it in the window. If it is too large, its top left corner is what shows.
    pub fn within(self, window: IVec2) -> Self {
        Self { corner: self.corner.min(window - self.size).max(IVec2::ZERO), ..self }
    }
}

fn point_of(size: IVec2, anchor: Anchor) -> IVec2 {
    size * IVec2::from(anchor.halves()) / 2
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pub anchor: Anchor,
    /// From the anchor's point of the window to the same point of the element.
    pub offset: IVec2,
}

impl Placement {
    /// The one from this anchor that leaves an element where it is.
    pub fn holding(rect: Rect, anchor: Anchor, window: IVec2) -> Self {
        Self { anchor, offset: rect.point(anchor) - point_of(window, anchor) }
    }

    /// Where an element of this size is drawn, which is always in the window.
    pub fn rect(self, size: IVec2, window: IVec2) -> Rect {
        let unshifted = point_of(window, self.anchor) - point_of(size, self.anchor);
        Rect { corner: unshifted.saturating_add(self.offset), size }.within(window)
    }
}
