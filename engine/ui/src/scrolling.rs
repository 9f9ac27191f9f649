//! Scrolling, and its bars. The page engine's own fade out, and so never show that there is more.

use anyrender::PaintScene;
use blitz_dom::{Node, NodeId};
use glam::Vec2;
use kurbo::{Affine, Rect, RoundedRect};
use style::values::computed::Overflow;

use crate::{Area, Page, geometry::padding_box};

/// In GUI pixels: one row of slots.
const NOTCH: f32 = 18.0;
const THUMB_WIDTH: f32 = 3.0;
const SHORTEST_THUMB: f32 = 8.0;
const THUMB_COLOR: [u8; 4] = [0xaa, 0xb3, 0xc5, 0xe0];

/// How far a player can scroll it, across and down.
fn room(node: &Node) -> Vec2 {
    let Some(style) = node.primary_styles() else { return Vec2::ZERO };
    let along = |overflow, most: fn(&Node) -> f32| {
        if matches!(overflow, Overflow::Auto | Overflow::Scroll) { most(node) } else { 0.0 }
    };
    let across = along(style.get_box().overflow_x, |it| it.final_layout().scroll_width());
    Vec2::new(across, along(style.get_box().overflow_y, |it| it.final_layout().scroll_height()))
}

pub(crate) fn offset(node: &Node) -> Vec2 {
    Vec2::new(node.scroll_offset().x as f32, node.scroll_offset().y as f32)
}

/// A vertical scrollbar.
struct Bar {
    track: Area,
    /// The thumb's top and its length, in window pixels.
    top: f32,
    length: f32,
}

#[derive(Default)]
pub(crate) struct Scrolling {
    /// The displayed boxes that have room.
    pub boxes: Vec<NodeId>,
    /// The box whose thumb is held, and how far below the thumb's top.
    grip: Option<(NodeId, f32)>,
}

impl Page {
    /// Turns the wheel where the pointer is. False if there is nothing there to scroll.
    pub fn scroll(&mut self, notches: i32) -> bool {
        self.settle();
        let hovered = self.document.get_hover_node_id().into_iter().flat_map(|node| self.lineage(node));
        let boxes = Vec::from_iter(
            hovered.filter(|it| self.scrolling.boxes.contains(&it.id)).map(|it| (it.id, offset(it), room(it))),
        );
        let way = |room: Vec2| if room.y > 0.0 { Vec2::Y } else { Vec2::X } * notches as f32 * NOTCH;
        boxes.iter().any(|(node, offset, room)| self.scroll_to(*node, offset + way(*room))) || !boxes.is_empty()
    }

    /// Whether it moved.
    pub(crate) fn scroll_to(&mut self, node: NodeId, wanted: Vec2) -> bool {
        let Some(node) = self.document.get_node_mut(node) else { return false };
        let (old, new) = (offset(node), wanted.round().min(room(node)).max(Vec2::ZERO));
        *node.scroll_offset_mut() = blitz_dom::Point { x: new.x.into(), y: new.y.into() };
        self.is_stale |= new != old;
        new != old
    }

    /// Scrolls no further than it takes to show the element of this name.
    pub fn reveal(&mut self, element: &str) {
        self.elements.find(element).into_iter().for_each(|node| self.reveal_node(node));
    }

    pub(crate) fn reveal_node(&mut self, node: NodeId) {
        self.settle();
        let boxes = self.lineage(node).skip(1).map(|it| it.id).filter(|it| self.scrolling.boxes.contains(it));
        for outer in Vec::from_iter(boxes) {
            let Some((own, frame)) = self.area(node).zip(self.frame_of(outer)) else { continue };
            let shift = (own.max - frame.max).max(Vec2::ZERO).min(own.min - frame.min);
            self.scroll_to(outer, offset(&self.document.tree()[outer]) + shift / self.viewport.scale());
        }
        self.settle();
    }

    /// A box whose contents have shrunk scrolls back.
    pub(crate) fn settle_scrolling(&mut self) {
        let tree = self.document.tree();
        let may_scroll = |it: &NodeId| room(&tree[*it]) != Vec2::ZERO || offset(&tree[*it]) != Vec2::ZERO;
        self.scrolling.boxes =
            self.elements.all.iter().copied().filter(|it| may_scroll(it) && self.is_displayed(*it)).collect();
        for node in self.scrolling.boxes.clone() {
            self.scroll_to(node, offset(&self.document.tree()[node]));
        }
    }

    /// Its padding box.
    fn frame_of(&self, node: NodeId) -> Option<Area> {
        let (own, to_window) = *self.boxes_of(node).last()?;
        let Rect { x0, y0, x1, y1 } = to_window.transform_rect_bbox(padding_box(own));
        Some(Area { min: Vec2::new(x0 as f32, y0 as f32), max: Vec2::new(x1 as f32, y1 as f32), ..self.area(node)? })
    }

    fn bar(&self, node: NodeId) -> Option<Bar> {
        let (frame, own, scale) = (self.frame_of(node)?, &self.document.tree()[node], self.viewport.scale());
        let (room, height) = (Some(room(own).y * scale).filter(|room| *room > 0.0)?, frame.size().y);
        let length = (height * height / (height + room)).max(SHORTEST_THUMB * scale).min(height).round();
        let top = (frame.min.y + (height - length) * offset(own).y * scale / room).round();
        Some(Bar { track: Area { min: frame.min.with_x(frame.max.x - THUMB_WIDTH * scale), ..frame }, top, length })
    }

    pub(crate) fn draw_thumbs(&self, scene: &mut impl PaintScene) {
        let ([red, green, blue, alpha], radius) = (THUMB_COLOR, f64::from(self.viewport.scale()));
        for Bar { track, top, length } in self.scrolling.boxes.iter().filter_map(|node| self.bar(*node)) {
            let thumb = Area { min: track.min.with_y(top), max: track.max.with_y(top + length), ..track };
            let Some([min, max]) = thumb.seen().map(|corners| corners.map(|it| it.as_dvec2())) else { continue };
            let (shape, color) = (
                RoundedRect::new(min.x, min.y, max.x, max.y, radius),
                peniko::Color::from_rgba8(red, green, blue, alpha),
            );
            scene.fill(peniko::Fill::NonZero, Affine::IDENTITY, color, None, &shape);
        }
    }

    /// A click beside a thumb brings its middle there.
    pub(crate) fn grab_thumb(&mut self) -> bool {
        let grip = |node: &NodeId| {
            let (Bar { track, top, length }, point) = (self.bar(*node)?, self.pointer.at?);
            let below_top = Some(point.y - top).filter(|it| (0.0..length).contains(it));
            track.contains(point).then_some((*node, below_top.unwrap_or(length / 2.0)))
        };
        self.scrolling.grip = self.scrolling.boxes.iter().rev().find_map(grip);
        self.drag_thumb();
        self.scrolling.grip.is_some()
    }

    pub(crate) fn drag_thumb(&mut self) {
        let Some(((node, below_top), point)) = self.scrolling.grip.zip(self.pointer.at) else { return };
        let Some(Bar { track, length, .. }) = self.bar(node) else { return };
        let (share, own) =
            ((point.y - below_top - track.min.y) / (track.size().y - length).max(1.0), &self.document.tree()[node]);
        self.scroll_to(node, offset(own).with_y(share * room(own).y));
    }

    pub(crate) fn let_go_of_thumb(&mut self) {
        self.scrolling.grip = None;
    }
}
