//! Where elements are painted. The page engine's own rectangles ignore transforms, and shift with an element's scrolling.

use blitz_dom::{Node, NodeId};
use glam::Vec2;
use kurbo::{Affine, Point, Rect};
use style::{computed_values::visibility::T as Visibility, values::computed::Overflow};

use crate::{Page, clip_path, page::tag_of};

/// In window pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
    /// The least and greatest corners of the box outside which it is cut off.
    pub clip: [Vec2; 2],
}

impl Area {
    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The corners of the part that is not cut off.
    pub fn seen(&self) -> Option<[Vec2; 2]> {
        Some([self.min.max(self.clip[0]), self.max.min(self.clip[1])]).filter(|[min, max]| min.cmplt(*max).all())
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.seen().is_some_and(|[min, max]| min.cmple(point).all() && point.cmplt(max).all())
    }

    /// How far across and down it a point is, from 0 to 1.
    pub fn share(&self, point: Vec2) -> Vec2 {
        ((point - self.min) / self.size().max(Vec2::ONE)).clamp(Vec2::ZERO, Vec2::ONE)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SlotArea {
    pub container: String,
    pub index: usize,
    pub area: Area,
}

fn corners(rect: Rect) -> [Vec2; 2] {
    [Vec2::new(rect.x0 as f32, rect.y0 as f32), Vec2::new(rect.x1 as f32, rect.y1 as f32)]
}

pub(crate) fn border_box(node: &Node) -> Rect {
    Rect::new(0.0, 0.0, node.final_layout().size.width.into(), node.final_layout().size.height.into())
}

pub(crate) fn padding_box(node: &Node) -> Rect {
    let border = node.final_layout().border.map(f64::from);
    border_box(node) - kurbo::Insets::new(border.left, border.top, border.right, border.bottom)
}

fn clips_overflow(node: &Node) -> bool {
    let clips = |it: &style::properties::ComputedValues| {
        [it.get_box().overflow_x, it.get_box().overflow_y] != [Overflow::Visible; 2]
    };
    tag_of(node) != "html" && node.primary_styles().is_some_and(|style| clips(&style))
}

impl Page {
    /// None if it is not displayed. It may still be scrolled out of sight.
    pub fn area_of(&self, element: &str) -> Option<Area> {
        self.area(self.elements.find(element)?)
    }

    /// Those of its `<scene>` elements that are displayed.
    pub fn scenes(&self) -> impl Iterator<Item = Area> {
        let scenes = self.elements.all.iter().filter(|it| tag_of(&self.document.tree()[**it]) == "scene");
        scenes.filter_map(|node| self.area(*node))
    }

    pub(crate) fn slot_areas(&self) -> Vec<SlotArea> {
        let seen = |(node, container, index): &(NodeId, String, usize)| {
            let area = self.area(*node).filter(|it| it.seen().is_some())?;
            Some(SlotArea { container: container.clone(), index: *index, area })
        };
        self.elements.slots.iter().filter_map(seen).collect()
    }

    /// What is not displayed keeps the layout that it last had, and the styles of what lies in it are dropped.
    pub(crate) fn is_displayed(&self, node: NodeId) -> bool {
        let is_shown = |it: &Node| {
            let style = it.primary_styles();
            style.is_some_and(|it| !it.clone_display().is_none() && it.clone_visibility() == Visibility::Visible)
        };
        self.document.tree()[node].flags.is_in_document()
            && self.lineage(node).filter(|it| it.is_element()).all(is_shown)
    }

    /// The boxes that a node is laid out in, outermost first and ending with its own, each with what takes its GUI pixels
    /// to the window's.
    pub(crate) fn boxes_of(&self, node: NodeId) -> Vec<(&Node, Affine)> {
        let (tree, scale) = (self.document.tree(), f64::from(self.viewport.scale()));
        let innermost =
            tree[node].inline_root_ancestor().filter(|_| tree[node].is_non_atomic_inline()).unwrap_or(&tree[node]);
        let chain = std::iter::successors(Some(innermost), |it| self.document.get_node(it.containing_block()?));
        let mut boxes =
            Vec::from_iter(chain.filter(|it| it.is_element() || it.is_anonymous()).map(|it| (it, Affine::IDENTITY)));
        boxes.reverse();
        let mut inside = Affine::IDENTITY;
        for (node, to_window) in &mut boxes {
            let (at, scroll) = (node.final_layout().location.map(f64::from), node.scroll_offset());
            let own = inside
                * Affine::translate((at.x * scale, at.y * scale))
                * node.transform().as_deref().copied().unwrap_or_default();
            (*to_window, inside) =
                (own * Affine::scale(scale), own * Affine::translate((-scroll.x * scale, -scroll.y * scale)));
        }
        boxes
    }

    pub(crate) fn area(&self, node: NodeId) -> Option<Area> {
        self.is_displayed(node).then_some(())?;
        let (boxes, own) = (self.boxes_of(node), &self.document.tree()[node]);
        let rect = match own.inline_fragment_boxes() {
            // The page engine gives whole lines, and a browser only the height of the letters.
            Some(lines) => {
                let height = own.primary_styles()?.clone_font_size().used_size().px() * packwright_pages::FONT_HEIGHT;
                let letters = lines.map(|it| {
                    let centre = Point::new(it.left.midpoint(it.right).into(), it.top.midpoint(it.bottom).into());
                    Rect::from_center_size(centre, ((it.right - it.left).into(), height.into()))
                });
                letters.reduce(|a, b| a.union(b))?
            }
            None => border_box(own),
        };
        let window = Rect::new(0.0, 0.0, self.viewport.size().x.into(), self.viewport.size().y.into());
        let clipping = boxes.iter().filter(|(it, _)| it.id != node && clips_overflow(it));
        let clip = clipping
            .fold(window, |clip, (it, to_window)| clip.intersect(to_window.transform_rect_bbox(padding_box(it))));
        let [min, max] = corners(boxes.last()?.1.transform_rect_bbox(rect));
        Some(Area { min, max, clip: corners(clip) })
    }

    /// The outermost of a node and its boxes that is cut off at `point`, by `overflow` or by `clip-path`.
    pub(crate) fn cutting_off(&self, node: NodeId, point: Vec2) -> Option<NodeId> {
        let cuts = |(it, to_window): &(&Node, Affine)| {
            let point = to_window.inverse() * Point::new(point.x.into(), point.y.into());
            clips_overflow(it) && !border_box(it).contains(point) || !clip_path::admits(it, point)
        };
        self.boxes_of(node).into_iter().filter(|(it, _)| it.is_element()).find(cuts).map(|(it, _)| it.id)
    }
}
