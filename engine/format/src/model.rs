use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Int, Number, OrString, RightAngle, ToolData, value::yes};

/// Sixteenths of a block.
pub type Corner = [Number<-16, 32>; 3];
pub type Vector = [Number<-10_000, 10_000>; 3];
pub type Degrees = Number<-3600, 3600>;

/// A block or item model, as Blockbench exports it for Minecraft Java.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Model {
    /// The model that supplies whatever this one leaves out.
    #[schemars(extend("x-id" = "model"))]
    pub parent: Option<String>,
    /// Texture variables: a texture's name, or another variable as `#NAME`.
    pub textures: BTreeMap<String, OrString<Sprite>>,
    /// Its boxes. They replace the parent's.
    pub elements: Option<Vec<Element>>,
    /// How it is posed as an item, by where it is shown.
    pub display: BTreeMap<DisplayContext, Transform>,
    /// Whether neighbouring blocks darken its corners.
    pub ambientocclusion: Option<bool>,
    /// Whether an icon is shaded like a block (`side`) or lit evenly (`front`).
    pub gui_light: Option<GuiLight>,
    /// `solid`, `cutout`, `cutout_mipped` or `translucent`. The default follows the textures' alpha.
    pub render_type: Option<String>,
    #[serde(skip_serializing)]
    credit: ToolData,
    #[serde(skip_serializing)]
    format_version: ToolData,
    #[serde(skip_serializing)]
    groups: ToolData,
    #[serde(skip_serializing)]
    name: ToolData,
    #[serde(skip_serializing)]
    texture_size: ToolData,
    #[serde(skip_serializing)]
    __comment: ToolData,
}

/// The value of a texture variable. A string stands for `sprite`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    /// A file of `textures/` without its ending, or another variable as `#NAME`.
    #[schemars(extend("x-id" = "texture"))]
    pub sprite: String,
    /// Whether to blend it even if its pixels are all opaque or clear.
    #[serde(default)]
    pub force_translucent: bool,
}

impl From<String> for Sprite {
    fn from(sprite: String) -> Self {
        Self { sprite, force_translucent: false }
    }
}

/// A box.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Element {
    /// Its west, bottom, north corner, in sixteenths of a block.
    pub from: Corner,
    /// The opposite corner.
    pub to: Corner,
    /// How it is tilted.
    pub rotation: Option<Rotation>,
    /// Whether faces are darkened by the way they point.
    #[serde(default = "yes")]
    pub shade: bool,
    /// The least light that it is drawn with.
    #[serde(default = "Int::<0, 15>::of::<0>")]
    pub light_emission: Int<0, 15>,
    /// The faces to draw, by side.
    pub faces: BTreeMap<Side, Face>,
    #[serde(default, skip_serializing, rename = "color")]
    _color: ToolData,
    #[serde(default, skip_serializing, rename = "name")]
    _name: ToolData,
    #[serde(default, skip_serializing)]
    __comment: ToolData,
}

/// A tilt: `axis` and `angle`, or any of `x`, `y` and `z`, which apply in that order.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rotation {
    /// The point to turn about, in sixteenths of a block.
    pub origin: Vector,
    /// The one axis to turn about.
    pub axis: Option<Axis>,
    /// Degrees about `axis`.
    pub angle: Option<Degrees>,
    /// Degrees about the x axis.
    pub x: Option<Degrees>,
    /// Degrees about the y axis.
    pub y: Option<Degrees>,
    /// Degrees about the z axis.
    pub z: Option<Degrees>,
    /// Whether to stretch the box so that it spans as much as it did untilted.
    #[serde(default)]
    pub rescale: bool,
}

/// One side of a box.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// A texture variable, as `#NAME`.
    pub texture: String,
    /// Left, top, right and bottom, in sixteenths of the texture. The default follows the box's position.
    pub uv: Option<[Number<-1024, 1024>; 4]>,
    /// Degrees to turn the texture, clockwise.
    #[serde(default)]
    pub rotation: RightAngle,
    /// Hides the face when the block on this side covers it.
    pub cullface: Option<Side>,
    /// Which of the block's or item's `tints` colours it; -1 is none.
    pub tintindex: Option<Int<-1, 255>>,
    #[serde(default, skip_serializing)]
    __comment: ToolData,
}

/// An item's pose: scaled, then turned, then moved.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Transform {
    /// Degrees about x, y and z.
    pub rotation: Option<Vector>,
    /// Sixteenths of a block.
    pub translation: Option<Vector>,
    /// Factors along x, y and z.
    pub scale: Option<Vector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DisplayContext {
    Gui,
    Ground,
    Fixed,
    Head,
    OnShelf,
    FirstpersonLefthand,
    FirstpersonRighthand,
    ThirdpersonLefthand,
    ThirdpersonRighthand,
}

impl DisplayContext {
    /// In the order above.
    pub const NAMES: [&str; 9] = [
        "gui",
        "ground",
        "fixed",
        "head",
        "on_shelf",
        "firstperson_lefthand",
        "firstperson_righthand",
        "thirdperson_lefthand",
        "thirdperson_righthand",
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuiLight {
    Front,
    Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Axis {
    X,
    Y,
    Z,
}

// North is -z and east is +x. Opposite sides differ in the lowest bit of their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Down,
    Up,
    North,
    South,
    West,
    East,
}

impl Side {
    pub const ALL: [Self; 6] = [Self::Down, Self::Up, Self::North, Self::South, Self::West, Self::East];

    pub fn name(self) -> &'static str {
        ["down", "up", "north", "south", "west", "east"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.name() == name)
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The step to the neighbour on this side.
    pub fn offset(self) -> [i32; 3] {
        [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]][self as usize]
    }
}
