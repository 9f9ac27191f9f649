use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
