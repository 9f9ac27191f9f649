use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bind, Color, Int, Pixels};

/// Something that shows over the world, and that players can move and hide. It has `blocks` or a `page`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct HudElement {
    /// What the HUD's editor calls it. The default is made from its name.
    pub title: Option<String>,
    /// The point of the window that it is placed from, until a player moves it.
    pub anchor: Anchor,
    /// From that point to the same point of the element, in GUI pixels: to the right, and down.
    pub offset: [Pixels; 2],
    /// Whether players can move and hide it.
    pub movable: bool,
    /// A boolean value, such as `!vehicle.present`. While it is true the element shows nothing.
    pub hidden: Option<String>,
    /// That of its blocks, in GUI pixels. A page has its own.
    pub width: Int<1, 400>,
    /// What it shows, from the top down.
    pub blocks: Option<Vec<HudBlock>>,
    /// An HTML file in this pack's `pages/`, of which the element with the id `hud_element` is placed.
    pub page: Option<String>,
    /// What the page's elements show.
    pub bind: Vec<Bind>,
}

impl Default for HudElement {
    fn default() -> Self {
        let (title, anchor, hidden, blocks, page, bind) = Default::default();
        let (offset, width) = ([Int::of::<0>(); 2], Int::of::<80>());
        Self { title, anchor, offset, movable: true, hidden, width, blocks, page, bind }
    }
}

/// A part of a HUD element: a `label` alone, or one of `bar`, `item`, `fill` and `spacer`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HudBlock {
    /// A line of text, by itself or with a `bar` or an `item`. It may have values in it: `Height {player.y}`.
    pub label: Option<String>,
    /// A value from 0 to 1, which fills a bar.
    pub bar: Option<String>,
    /// A value that is a stack, to draw.
    pub item: Option<String>,
    /// The height of a plain rectangle.
    pub fill: Option<Int<1, 240>>,
    /// The height of a gap.
    pub spacer: Option<Int<1, 240>>,
    /// Of the bar, the rectangle, or a label that is alone.
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    #[default]
    LeftTop,
    CenterTop,
    RightTop,
    LeftCenter,
    RightCenter,
    LeftBottom,
    CenterBottom,
    RightBottom,
}

impl Anchor {
    pub const ALL: [Self; 8] = [
        Self::LeftTop,
        Self::CenterTop,
        Self::RightTop,
        Self::LeftCenter,
        Self::RightCenter,
        Self::LeftBottom,
        Self::CenterBottom,
        Self::RightBottom,
    ];

    /// How many halves of a rectangle it lies across, and down.
    pub fn halves(self) -> [i32; 2] {
        [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]][self as usize]
    }

    /// The two parts of its name.
    pub fn words(self) -> [&'static str; 2] {
        let [across, down] = self.halves().map(|it| it as usize);
        [["left", "center", "right"][across], ["top", "center", "bottom"][down]]
    }

    pub fn name(self) -> String {
        self.words().join("_")
    }
}
