//! Fits a machine's slots on the smallest page. The sizes are in GUI pixels, and are those of `machine.css`.

use packwright_base::title_case;
use packwright_content::{Io, Machine, Trait, TraitType};
use serde::Serialize;

const SLOT: usize = 18;
/// A little over the mean width of one.
const LETTER: usize = 4;
const TITLE: usize = 10;
const TITLE_WIDTH: usize = 44;
const FLAME: usize = 16;
const ROW: usize = 14;
const REPORT: usize = 46;
/// The frame around the outputs, above and below.
const MADE: usize = 8;
const GAP_ACROSS: usize = 6;
const GAP_DOWN: usize = 2;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Frame {
    /// Over the inventory.
    Roomy,
    /// The same, without the inventory's heading.
    Tight,
    /// Beside the inventory.
    Wide,
}

#[derive(Serialize)]
pub(super) struct Plan<'a> {
    frame: Frame,
    width: usize,
    /// The size of one slot.
    cell: usize,
    /// The width of the names before gauges and values.
    label: usize,
    /// None, one for all the item traits, or one on each side of an arrow.
    groups: Vec<Vec<Store<'a>>>,
    has_progress_bar: bool,
    has_fuel_bar: bool,
    #[serde(skip)]
    height: usize,
}

#[derive(Serialize)]
struct Store<'a> {
    name: &'a str,
    title: String,
    slots: usize,
    columns: usize,
    width: usize,
    has_title: bool,
    has_flame: bool,
    #[serde(skip)]
    height: usize,
}

/// The first layout that fits. Slots shrink only when there are too many for any other.
pub(super) fn choose(machine: &Machine, burns_fuel: bool) -> Plan<'_> {
    let report = if machine.recipe_type.is_some() { REPORT } else { 0 };
    let room = |frame| match frame {
        Frame::Roomy => 113 - report,
        Frame::Tight => 126 - report,
        Frame::Wide => 204,
    };
    let plan = |frame, width, cell, wants_arrow| Plan::new(machine, burns_fuel, frame, width, cell, wants_arrow);
    let narrow = [true, false]
        .into_iter()
        .flat_map(|arrow| [Frame::Roomy, Frame::Tight, Frame::Wide].map(move |frame| (frame, 9 * SLOT, SLOT, arrow)));
    let broad = [SLOT, 14, 11, 9].map(|cell| (Frame::Wide, 11 * SLOT, cell, false));
    (narrow.chain(broad).map(|(frame, width, cell, arrow)| plan(frame, width, cell, arrow)))
        .find(|it| it.height <= room(it.frame))
        .unwrap_or_else(|| plan(Frame::Wide, 11 * SLOT, 6, false))
}

impl<'a> Plan<'a> {
    fn new(machine: &'a Machine, burns_fuel: bool, frame: Frame, width: usize, cell: usize, wants_arrow: bool) -> Self {
        let runs = machine.recipe_type.is_some();
        let mut items: Vec<&Trait> =
            machine.traits.iter().filter(|it| it.kind == TraitType::Items && !it.is_hand).collect();
        let fuel_name = Some("fuel".into());
        let fuel = items.iter().find(|it| burns_fuel && it.io != Io::Out && it.answers_to(&fuel_name)).copied();
        let is_fuel = |store: &Trait| fuel.is_some_and(|it| it.name == store.name);
        items.sort_by_key(|it| (it.io == Io::Out, is_fuel(it)));

        let group = |traits: &[&'a Trait], most_columns: usize| -> Vec<Store<'a>> {
            let has_titles = traits.iter().filter(|it| !is_fuel(it)).count() > 1;
            traits.iter().map(|it| Store::new(it, most_columns, cell, has_titles, is_fuel(it))).collect()
        };
        let (taken, made) = items.split_at(items.partition_point(|it| it.io != Io::Out));
        let has_arrow = wants_arrow && runs && !taken.is_empty() && !made.is_empty();
        let (groups, works) = if has_arrow {
            let (taken, made) = (group(taken, 3), group(made, 3));
            let height = column_height(&taken).max(column_height(&made) + MADE);
            (vec![taken, made], height)
        } else {
            let all = group(&items, width / cell);
            let height = wrapped_height(&all, width);
            (if all.is_empty() { Vec::new() } else { vec![all] }, height)
        };

        let (has_progress_bar, has_fuel_bar) = (runs && !has_arrow, burns_fuel && fuel.is_none());
        let gauges = machine.traits.iter().filter(|it| it.kind != TraitType::Items).map(|it| &it.name);
        let names = Vec::from_iter(gauges.chain(machine.values.iter().map(|it| &it.name)));
        let label = (LETTER * names.iter().map(|it| it.len()).max().unwrap_or(0)).clamp(36, 72);
        let others = [has_progress_bar, has_fuel_bar, machine.structure.is_some()].into_iter().filter(|it| *it).count();
        let height = works + GAP_DOWN + ROW * (names.len() + others);
        Self { frame, width, cell, label, groups, has_progress_bar, has_fuel_bar, height }
    }
}

impl<'a> Store<'a> {
    fn new(store: &'a Trait, most_columns: usize, cell: usize, has_title: bool, has_flame: bool) -> Self {
        let slots = store.slots.len();
        let rows = slots.div_ceil(most_columns);
        // Even rows: four slots are two and two, not three and one.
        let columns = slots.div_ceil(rows);
        let (least_width, heading) = match (has_flame, has_title) {
            (true, _) => (FLAME, FLAME),
            (_, true) => (TITLE_WIDTH, TITLE),
            _ => (0, 0),
        };
        let (width, height) = (least_width.max(columns * cell), heading + rows * cell);
        Self { name: &store.name, title: title_case(&store.name), slots, columns, width, has_title, has_flame, height }
    }
}

fn column_height(stores: &[Store<'_>]) -> usize {
    stores.iter().map(|it| it.height + GAP_DOWN).sum::<usize>() - GAP_DOWN
}

/// As `flex-wrap` lays them out.
fn wrapped_height(stores: &[Store<'_>], width: usize) -> usize {
    let (mut above, mut across, mut line) = (0, 0, 0);
    for store in stores {
        if across + store.width > width {
            (above, across, line) = (above + line + GAP_DOWN, 0, 0);
        }
        across += store.width + GAP_ACROSS;
        line = line.max(store.height);
    }
    above + line
}
