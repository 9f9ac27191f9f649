use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, LazyLock},
};

use blitz_dom::{
    BaseDocument, DocumentConfig, LocalName, Node, NodeId, QualName, StyleThreading, UserAgentStylesheet,
    build_single_font_ctx, ns,
};
use blitz_html::HtmlDocument;

use crate::{
    Pages, Picture, SlotArea, Viewport, elements::Elements, keyboard::Keyboard, memory::Memory, pages::SCHEME,
    picture::Painter, pointer::Pointer, scrolling::Scrolling,
};

/// Style sheets may import others, and each level takes a round of fetching.
const FETCH_ROUNDS: usize = 16;

/// Widths and heights together, in GUI pixels: of one box with what overflows it, and of all.
const LONGEST_BOX: f32 = 200_000.0;
const ALL_BOXES: f32 = 4_000_000.0;

/// What no page can undo.
static RULES: LazyLock<UserAgentStylesheet> = LazyLock::new(|| {
    UserAgentStylesheet::parse(
        "[hidden] { display: none !important } [out-of-reach], [out-of-reach] * { pointer-events: none !important }
        #hud_element { width: max-content; position: absolute !important; margin: 0 !important;
          left: calc(var(--x, 0) * 1px) !important; top: calc(var(--y, 0) * 1px) !important }",
    )
});

pub struct Page {
    pub(crate) document: BaseDocument,
    pub(crate) pages: Pages,
    pub(crate) viewport: Viewport,
    pub(crate) elements: Elements,
    pub(crate) pointer: Pointer,
    pub(crate) keyboard: Keyboard,
    pub(crate) scrolling: Scrolling,
    /// What the player had done to the page that this one replaces, until it is first laid out.
    memory: Option<Memory>,
    path: String,
    pub(crate) shift: f32,
    /// The clock of its animations.
    seconds: f64,
    /// The page engine's own flag misses changes.
    pub(crate) is_stale: bool,
    pub(crate) needs_paint: bool,
    slots: Vec<SlotArea>,
    painter: Painter,
    fault: Option<String>,
}

impl Page {
    /// Opens the page at `/PACK/FILE`. One that is not there is blank, and so is one that has a [`fault`](Self::fault).
    pub fn open(pages: &Pages, path: &str, viewport: Viewport) -> Self {
        let mut page = Self::parse(pages, path, viewport, "");
        match pages.overrides.undrawn.get(path) {
            Some(warning) => page.fault = Some(warning.clone()),
            None => page.guarded(|page| {
                *page =
                    Self::parse(pages, path, viewport, &String::from_utf8_lossy(pages.file(path).map_or(&[], |it| it)));
                page.adopt(page.document.root_node().id, "");
            }),
        }
        page
    }

    fn parse(pages: &Pages, path: &str, viewport: Viewport, html: &str) -> Self {
        let config = DocumentConfig {
            viewport: Some(viewport.for_blitz()),
            base_url: Some(format!("{SCHEME}:{path}")),
            ua_stylesheets: vec![UserAgentStylesheet::default_sheet(), RULES.clone()],
            net_provider: Some(Arc::new(pages.clone())),
            font_ctx: Some(build_single_font_ctx(packwright_pages::FONT)),
            style_threading: StyleThreading::Sequential,
            ..DocumentConfig::default()
        };
        let mut document = HtmlDocument::from_html(html, config).into_inner();
        (0..FETCH_ROUNDS).for_each(|_| document.handle_messages());
        let (elements, pointer, keyboard, scrolling, memory, seconds, slots, painter, fault) = Default::default();
        let (pages, path) = (pages.clone(), path.into());
        Self {
            document,
            pages,
            viewport,
            elements,
            pointer,
            keyboard,
            scrolling,
            memory,
            path,
            seconds,
            shift: 0.0,
            is_stale: true,
            needs_paint: true,
            slots,
            painter,
            fault,
        }
    }

    /// The loader refuses all that is known to break the page engine. Whatever else does costs the page, not the game.
    fn guarded(&mut self, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            self.give_up("the page engine failed on it");
        }
    }

    fn give_up(&mut self, reason: &str) {
        let fault = Some(format!("Page {} cannot be drawn: {reason}", self.path));
        *self = Self { fault, ..Self::parse(&self.pages, &self.path, self.viewport, "") };
    }

    /// Only layout can tell, since lengths multiply and are bound. Painting takes memory for each dot of a dotted line.
    fn is_too_large(&self) -> bool {
        let boxes = self.document.tree().iter().map(|(_, node)| node).filter(|it| it.is_element() && it.has_boxes());
        let lengths = boxes.map(|it| (it.scroll_width(), it.scroll_height())).map(|(across, down)| across + down);
        let (longest, total) = lengths.fold((0.0, 0.0), |(longest, total), it| (it.max(longest), total + it));
        longest > LONGEST_BOX || total > ALL_BOXES
    }

    /// Follows the window and the files. If the same page has other files now, it keeps what the player did to it.
    pub fn keep_up(&mut self, pages: &Pages, path: &str, viewport: Viewport) {
        // The page engine would keep its transforms at the old scale.
        if self.pages != *pages || self.path != path || self.viewport.scale() != viewport.scale() {
            let memory = (self.path == path).then(|| self.memory.take().unwrap_or_else(|| self.remember()));
            *self = Self { memory, ..Self::open(pages, path, viewport) };
        }
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            self.document.set_viewport(viewport.for_blitz());
            self.is_stale = true;
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    /// Why it is not drawn.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Lays the page out and paints it, as far as anything has changed.
    pub fn refresh(&mut self, seconds: f64) {
        self.lay_out(seconds);
        self.paint();
    }

    /// `seconds` is the clock of its animations.
    pub fn lay_out(&mut self, seconds: f64) {
        self.is_stale |= self.seconds != seconds && self.document.is_animating();
        self.seconds = seconds;
        self.settle();
    }

    /// Brings the layout up to date, with no time passing.
    pub(crate) fn settle(&mut self) {
        if !self.is_stale {
            return;
        }
        self.guarded(|page| {
            page.resolve();
            if let Some(memory) = page.memory.take() {
                page.recall(memory);
            }
            page.settle_focus();
            page.settle_scrolling();
            page.aim();
            page.slots = page.slot_areas();
        });
    }

    pub(crate) fn resolve(&mut self) {
        let hovered = self.document.get_hover_node_id();
        self.document.resolve(self.seconds);
        // It looks again at what is under the pointer, and leaves that to be styled the next time.
        (self.is_stale, self.needs_paint) = (self.document.get_hover_node_id() != hovered, true);
    }

    pub fn paint(&mut self) {
        self.settle();
        if self.needs_paint && self.is_too_large() {
            self.give_up(&format!("a box is over {LONGEST_BOX} pixels around two sides, or all are over {ALL_BOXES}"));
        } else if std::mem::take(&mut self.needs_paint) {
            self.guarded(|page| {
                let (mut scene, size, scale) = (anyrender::Scene::new(), page.viewport.size(), page.viewport.scale());
                blitz_paint::paint_scene(&mut scene, &mut page.document, scale.into(), size.x, size.y, 0, 0);
                page.draw_thumbs(&mut scene);
                page.painter.paint(scene.commands, size);
            });
        }
    }

    /// As it was last painted.
    pub fn picture(&self) -> &Picture {
        &self.painter.picture
    }

    /// The slots that can be seen, as it was last laid out.
    pub fn slots(&self) -> &[SlotArea] {
        &self.slots
    }

    /// The node, and then all that it lies in.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.document.get_node(node), |it| self.document.get_node(it.parent?))
    }

    pub(crate) fn attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        self.document.get_node(node)?.attr(LocalName::from(name))
    }

    /// None takes it away.
    pub(crate) fn set_attribute(&mut self, node: NodeId, name: &str, value: Option<&str>) {
        if self.attribute(node, name) != value {
            let name = QualName::new(None, ns!(), name.into());
            match value {
                Some(value) => self.document.mutate().set_attribute(node, name, value),
                None => self.document.mutate().clear_attribute(node, name),
            }
            self.is_stale = true;
        }
    }
}

pub(crate) fn tag_of(node: &Node) -> &str {
    node.element_data().map_or("", |it| &it.name.local)
}
