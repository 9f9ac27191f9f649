//! A page, with the stacks and the structure that the renderer draws on it.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{IVec3, Quat, Vec2};
use packwright_content::{
    Binding, Catalog, DisplayContext, Identity, MOST_ROWS, Readings, Stack, StateId, Target, Value,
};
use packwright_ui::{Area, Page, Pages, Viewport};

use crate::{Icon, Layer, Miniature, Swatch, Wardrobe};

/// An item's width, in GUI pixels.
const ICON_SIZE: f32 = 16.0;
/// In a smaller slot than this, the item shrinks too.
const SLOT_SIZE: f32 = 18.0;
/// What is laid over a stack that a slot lacks.
const GHOST: [u8; 4] = [0x8a, 0x4a, 0x5a, 0x98];
/// From the front, a little to one side and above: the yaw and the pitch.
const FIRST_VIEW: Vec2 = Vec2::new(3.75, 0.5);
const RADIANS_PER_GUI_PIXEL: f32 = 0.02;

/// What a page's `<scene>` shows.
#[derive(Clone)]
pub(crate) struct Exhibit {
    pub blocks: Arc<[(IVec3, StateId)]>,
    /// The least and greatest cells that it is framed for.
    pub bounds: [IVec3; 2],
}

pub struct Screen {
    pub page: Page,
    /// Each with its element's name, and where that was when the page was last laid out.
    stacks: Vec<(String, Stack, Option<Area>)>,
    /// The elements whose stacks are only pictures, and have no tooltip.
    adorned: Vec<String>,
    /// The slots whose stacks are not really there.
    pub(crate) haunted: Vec<String>,
    /// Colours over those stacks, each with its element and the share of the height that it covers from below.
    veils: Vec<(String, f32, [u8; 4])>,
    pub(crate) exhibit: Option<Exhibit>,
    view: Vec2,
    pointer: Option<Vec2>,
}

impl Screen {
    pub fn open(pages: &Pages, path: &str, viewport: Viewport) -> Self {
        Self {
            page: Page::open(pages, path, viewport),
            stacks: Vec::new(),
            adorned: Vec::new(),
            haunted: Vec::new(),
            veils: Vec::new(),
            exhibit: None,
            view: FIRST_VIEW,
            pointer: None,
        }
    }

    /// Begins a frame: follows the window and the files, and forgets the stacks.
    pub(crate) fn keep_up(&mut self, pages: &Pages, path: &str, viewport: Viewport) {
        self.page.keep_up(pages, path, viewport);
        self.page.point_at(self.pointer);
        self.stacks.clear();
        self.adorned.clear();
        self.veils.clear();
    }

    /// A drag in a `<scene>` turns it.
    pub(crate) fn point_at(&mut self, pointer: Option<Vec2>) {
        if let Some((from, to)) =
            std::mem::replace(&mut self.pointer, pointer).zip(pointer).filter(|_| self.page.holds_scene())
        {
            self.view += (to - from) / self.page.viewport().scale() * RADIANS_PER_GUI_PIXEL;
            self.view.y = self.view.y.clamp(-FRAC_PI_2, FRAC_PI_2);
        }
        self.page.point_at(pointer);
    }

    /// In window pixels.
    pub(crate) fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// While the button that went down on an element is held: how far across and down it the pointer is.
    pub(crate) fn held_share(&self, element: &str) -> Option<Vec2> {
        self.page.held().any(|name| name == element).then_some(())?;
        Some(self.page.area_of(element)?.share(self.pointer?))
    }

    /// Draws a stack in the middle of an element, in this frame.
    pub(crate) fn draw(&mut self, element: String, stack: Stack) {
        self.stacks.extend((!stack.is_empty()).then_some((element, stack, None)));
    }

    /// Draws a stack that only stands for something else.
    pub(crate) fn adorn(&mut self, element: String, stack: Stack) {
        self.adorned.push(element.clone());
        self.draw(element, stack);
    }

    /// Lays a colour over the lower part of the stack in an element, in this frame.
    pub(crate) fn veil(&mut self, element: String, share: f32, color: [u8; 4]) {
        self.veils.extend((share > 0.0).then_some((element, share, color)));
    }

    pub(crate) fn bind(&mut self, bindings: &[Binding], readings: &Readings, catalog: &Catalog) {
        // A row must be there before anything in it is set.
        let (lists, others): (Vec<_>, Vec<_>) = bindings.iter().partition(|it| it.target == Target::Rows);
        for binding in lists.into_iter().chain(others) {
            let rows =
                binding.field.as_ref().map(|_| readings.lists.get(&binding.path).map_or(0, Vec::len).min(MOST_ROWS));
            for row in (0..rows.unwrap_or(1)).map(|row| rows.and(Some(row))) {
                let element = row.map_or_else(|| binding.element.clone(), |row| format!("{}[{row}]", binding.element));
                match binding.value(readings, row) {
                    Some(Value::Item(name, amount)) => {
                        self.draw(
                            element,
                            catalog.find_resource(&name).map_or(Stack::EMPTY, |it| Stack::new(it, amount)),
                        );
                    }
                    Some(value) => self.page.set(&element, binding.target.clone(), value),
                    None => {}
                }
            }
        }
    }

    /// Ends a frame. `in_slot` is given a container's id and an index.
    pub(crate) fn lay_out(&mut self, seconds: f64, in_slot: impl Fn(&str, usize) -> Stack) {
        self.page.lay_out(seconds);
        self.stacks.iter_mut().for_each(|(name, _, area)| *area = self.page.area_of(name));
        for slot in self.page.slots() {
            let stack = Some(in_slot(&slot.container, slot.index)).filter(|it| !it.is_empty());
            self.stacks.extend(stack.map(|it| (format!("{}[{}]", slot.container, slot.index), it, Some(slot.area))));
        }
    }

    /// The one that is drawn in the element or the slot of this name.
    pub fn stack_in(&self, element: &str) -> Option<Stack> {
        self.stacks.iter().find(|(name, _, area)| name == element && area.is_some()).map(|(_, stack, _)| *stack)
    }

    pub fn pointed_stack(&self) -> Option<Stack> {
        self.page
            .pointed()
            .filter(|name| !self.adorned.iter().any(|it| it == name))
            .find_map(|name| self.stack_in(name))
    }

    /// None for an empty stack.
    pub(crate) fn icon(&self, stack: Stack, centre: Vec2, wardrobe: &Wardrobe) -> Option<Icon> {
        let (resource, amount, generation) = (stack.resource, stack.amount, &self.page.pages().generation);
        let durability = generation.durability(resource).filter(|_| resource.wear > 0);
        let condition = durability.map(|all| all.saturating_sub(resource.wear) as f32 / all as f32);
        let (item, size) =
            (wardrobe.item(resource, DisplayContext::Gui, generation), ICON_SIZE * self.page.viewport().scale());
        (amount > 0).then_some(Icon { item, amount, condition, centre, size, clip: None })
    }

    /// The page as last painted, with all that lies on it.
    pub fn layer(&self, wardrobe: &Wardrobe) -> Layer<'_> {
        let (mut layer, generation) =
            (Layer { picture: Some(self.page.picture()), ..Layer::default() }, &self.page.pages().generation);
        for (stack, area) in
            self.stacks.iter().filter_map(|(_, stack, area)| Some((*stack, area.filter(|it| it.seen().is_some())?)))
        {
            let Some(icon) = self.icon(stack, area.centre(), wardrobe) else { continue };
            let size = icon.size.min(area.size().min_element() * ICON_SIZE / SLOT_SIZE);
            match generation.resource(stack.resource).map(|it| &it.identity) {
                Some(Identity::Fluid(fluid)) => {
                    let corners =
                        Area { min: icon.centre - size * 0.44, max: icon.centre + size * 0.44, ..area }.seen();
                    let [red, green, blue] = generation.fluids[*fluid].color;
                    layer.swatches.extend(corners.map(|corners| Swatch { corners, color: [red, green, blue, 255] }));
                }
                Some(Identity::Energy) => {}
                _ => layer.icons.push(Icon { size, clip: Some(area.clip), ..icon }),
            }
        }
        let ghosts = self.stacks.iter().filter(|(name, ..)| self.haunted.contains(name)).filter_map(|(.., area)| *area);
        let inside =
            |it: Area| Area { min: it.min + it.size() / SLOT_SIZE, max: it.max - it.size() / SLOT_SIZE, ..it }.seen();
        layer.swatches.extend(ghosts.filter_map(inside).map(|corners| Swatch { corners, color: GHOST }));
        for (element, share, color) in &self.veils {
            let (Some(area), half) = (self.page.area_of(element), ICON_SIZE / 2.0 * self.page.viewport().scale())
            else {
                continue;
            };
            let (min, max) = (area.centre() + Vec2::new(-half, half - 2.0 * half * share), area.centre() + half);
            layer.swatches.extend(Area { min, max, ..area }.seen().map(|corners| Swatch { corners, color: *color }));
        }
        if let Some(Exhibit { blocks, bounds }) = &self.exhibit {
            let turn = Quat::from_rotation_x(self.view.y) * Quat::from_rotation_y(self.view.x);
            layer.miniatures.extend(self.page.scenes().map(|area| Miniature {
                blocks: blocks.clone(),
                bounds: *bounds,
                turn,
                area,
            }));
        }
        layer
    }
}
