use std::{collections::BTreeMap, sync::Arc};

use anyrender::ImageRenderer;
use anyrender_vello_cpu::VelloCpuImageRenderer;
use blitz_dom::{BaseDocument, DocumentConfig, LocalName, NodeId, QualName, StyleThreading, build_single_font_ctx, ns};
use blitz_html::HtmlDocument;
use blitz_traits::shell::{self, ColorScheme};
use glam::{UVec2, Vec2};
use packwright_content::{Generation, Target, Value};

use crate::{
    Picture,
    fetch::{PackFiles, SCHEME},
};

/// Every page is drawn to fit in this many GUI pixels.
const SMALLEST_LAYOUT: UVec2 = UVec2::new(400, 240);
/// Style sheets may import others, and each level takes a round of fetching.
const FETCH_ROUNDS: usize = 8;

/// A window's size in its own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport(pub UVec2);

impl Viewport {
    /// Window pixels to one GUI pixel: the most that leaves room for any page.
    pub fn scale(self) -> f32 {
        (self.0 / SMALLEST_LAYOUT).min_element().max(1) as f32
    }

    fn for_blitz(self) -> shell::Viewport {
        shell::Viewport::new(self.0.x, self.0.y, self.scale(), ColorScheme::Dark)
    }
}

/// Where a slot is now, in window pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct SlotArea {
    pub container: String,
    pub index: usize,
    pub min: Vec2,
    pub max: Vec2,
}

pub struct Page {
    document: BaseDocument,
    painter: VelloCpuImageRenderer,
    viewport: Viewport,
    /// What has been set, since the page engine repaints even for a value that is no different.
    shown: BTreeMap<(String, Target), Value>,
    chosen: Option<usize>,
    is_stale: bool,
    slots: Vec<SlotArea>,
    picture: Picture,
}

impl Page {
    /// Opens the page at `/PACK/FILE`. One that is not there is blank.
    pub fn open(generation: &Arc<Generation>, path: &str, viewport: Viewport) -> Self {
        let config = DocumentConfig {
            viewport: Some(viewport.for_blitz()),
            base_url: Some(format!("{SCHEME}:{path}")),
            net_provider: Some(Arc::new(PackFiles(generation.clone()))),
            font_ctx: Some(build_single_font_ctx(packwright_pages::FONT)),
            style_threading: StyleThreading::Sequential,
            ..DocumentConfig::default()
        };
        let html = String::from_utf8_lossy(generation.page_file(path).map_or(&[], |file| file));
        let mut document = HtmlDocument::from_html(&html, config).into_inner();
        (0..FETCH_ROUNDS).for_each(|_| document.handle_messages());
        let (shown, slots, picture) = Default::default();
        let painter = VelloCpuImageRenderer::new(viewport.0.x, viewport.0.y);
        Self { document, painter, viewport, shown, chosen: None, is_stale: true, slots, picture }
    }

    pub fn resize(&mut self, viewport: Viewport) {
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            self.document.set_viewport(viewport.for_blitz());
            self.painter.resize(viewport.0.x, viewport.0.y);
            self.is_stale = true;
        }
    }

    /// Shows a value on the element with this id. Text stays text, whatever it holds.
    pub fn set(&mut self, element: &str, target: Target, value: Value) {
        let key = (element.to_owned(), target);
        let Some(node) = self.document.get_element_by_id(element).filter(|_| self.shown.get(&key) != Some(&value))
        else {
            return;
        };
        match (&key.1, &value) {
            (Target::Text, value) => {
                let mut edit = self.document.mutate();
                let text = edit.create_text_node(&value.to_string());
                edit.remove_and_drop_all_children(node);
                edit.append_children(node, &[text]);
            }
            (Target::Property(name), Value::Number(_) | Value::Color(_)) => {
                self.document.mutate().set_style_property(node, name, &value.to_string())
            }
            (Target::Class(name), Value::Flag(has_it)) => self.set_class(node, name, *has_it),
            _ => return,
        }
        self.shown.insert(key, value);
        self.is_stale = true;
    }

    fn set_class(&mut self, node: NodeId, name: &str, has_it: bool) {
        let others =
            self.attribute(node, "class").unwrap_or_default().split_whitespace().filter(|class| *class != name);
        let classes = others.chain(has_it.then_some(name)).collect::<Vec<_>>().join(" ");
        self.document.mutate().set_attribute(node, QualName::new(None, ns!(), "class".into()), &classes);
    }

    /// Gives one slot of a container, or none, the class `chosen`.
    pub fn choose_slot(&mut self, container: &str, index: Option<usize>) {
        if std::mem::replace(&mut self.chosen, index) == index {
            return;
        }
        for slot in self.document.query_selector_all("container slot").unwrap_or_default() {
            if let Some((_, own)) = self.slot_name(slot).filter(|(id, _)| *id == container) {
                self.set_class(slot, "chosen", Some(own) == index);
            }
        }
        self.is_stale = true;
    }

    /// Tells `:hover` where the pointer is, in window pixels.
    pub fn point_at(&mut self, pointer: Vec2) {
        let point = pointer / self.viewport.scale();
        self.is_stale |= self.document.set_hover_to(point.x, point.y);
    }

    /// Lays the page out and paints it, if anything has changed. `seconds` is the clock of its animations.
    pub fn refresh(&mut self, seconds: f64) {
        if !self.is_stale {
            return;
        }
        self.document.resolve(seconds);
        let slots = self.document.query_selector_all("container slot").unwrap_or_default();
        self.slots = slots.into_iter().filter_map(|slot| self.slot_area(slot)).collect();

        let (size, scale) = (self.viewport.0, self.viewport.scale().into());
        self.picture.size = size;
        self.picture.pixels.clear();
        self.picture.pixels.resize(size.element_product() as usize * 4, 0);
        self.painter.reset();
        let document = &mut self.document;
        self.painter.render(
            |scene| blitz_paint::paint_scene(scene, document, scale, size.x, size.y, 0, 0),
            &mut self.picture.pixels,
        );
        self.picture.finish_painting();
        self.is_stale = self.document.is_animating();
    }

    /// As of the last [`refresh`](Self::refresh).
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The slots that are displayed, as of the last [`refresh`](Self::refresh).
    pub fn slots(&self) -> &[SlotArea] {
        &self.slots
    }

    pub fn slot_at(&self, pointer: Vec2) -> Option<&SlotArea> {
        self.slots.iter().rfind(|slot| slot.min.cmple(pointer).all() && pointer.cmplt(slot.max).all())
    }

    /// The least and greatest corners of the element with this id, in window pixels. None if it is not displayed.
    pub fn area_of(&self, element: &str) -> Option<[Vec2; 2]> {
        self.area(self.document.get_element_by_id(element)?)
    }

    pub fn is_over(&self, element: &str, pointer: Vec2) -> bool {
        self.area_of(element).is_some_and(|[min, max]| min.cmple(pointer).all() && pointer.cmplt(max).all())
    }

    fn area(&self, node: NodeId) -> Option<[Vec2; 2]> {
        // What is not displayed keeps the layout that it last had.
        let mut lineage = std::iter::successors(self.document.get_node(node), |it| self.document.get_node(it.parent?));
        lineage.all(|it| it.primary_styles().is_none_or(|style| !style.clone_display().is_none())).then_some(())?;
        let rect = self.document.get_client_bounding_rect(node).filter(|rect| rect.width > 0.0 && rect.height > 0.0)?;
        let corners = [(rect.x, rect.y), (rect.x + rect.width, rect.y + rect.height)];
        Some(corners.map(|(x, y)| Vec2::new(x as f32, y as f32) * self.viewport.scale()))
    }

    fn attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        self.document.get_node(node)?.attr(LocalName::from(name))
    }

    fn slot_area(&self, slot: NodeId) -> Option<SlotArea> {
        let ((container, index), [min, max]) = (self.slot_name(slot)?, self.area(slot)?);
        Some(SlotArea { container: container.into(), index, min, max })
    }

    /// Its container's id, and its index.
    fn slot_name(&self, slot: NodeId) -> Option<(&str, usize)> {
        let is_container = |node: &NodeId| {
            self.document
                .get_node(*node)
                .and_then(|it| it.element_data())
                .is_some_and(|it| &*it.name.local == "container")
        };
        let container =
            std::iter::successors(Some(slot), |node| self.document.get_node(*node)?.parent).find(is_container)?;
        Some((self.attribute(container, "id")?, self.attribute(slot, "slot-index")?.parse().ok()?))
    }
}
