//! A texture's `NAME.png.mcmeta`, as Minecraft has it.

use std::{fmt, num::NonZeroU32};

use serde::{
    Deserialize, Deserializer,
    de::{self, value::MapAccessDeserializer},
};

/// Its other sections, such as `texture` and `gui`, mean nothing here.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a table")]
pub struct TextureSettings {
    pub animation: Option<Animation>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Animation {
    /// The ticks that a frame is shown for, unless it has its own `time`. The default is 1.
    pub frametime: Option<NonZeroU32>,
    /// The order to show them in. The default is each once, row by row.
    #[serde(default)]
    pub frames: Vec<Frame>,
    /// Whether each frame fades into the next.
    #[serde(default)]
    pub interpolate: bool,
    /// Of a frame, in pixels. With neither, frames are square.
    pub width: Option<NonZeroU32>,
    pub height: Option<NonZeroU32>,
}

/// A frame's number, or a table with `index` and `time`.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub index: u32,
    pub time: Option<NonZeroU32>,
}

/// How a picture divides into frames.
#[derive(Clone, Copy, Debug)]
pub struct FrameGrid {
    pub frame_width: u32,
    pub frame_height: u32,
    pub columns: u32,
    pub count: u32,
}

impl Animation {
    pub const KEYS: [&str; 5] = ["frametime", "frames", "interpolate", "width", "height"];
    pub const MAX_FRAMES: u32 = 4096;

    /// Says why if a picture of this size does not divide into its frames.
    pub fn grid(&self, width: u32, height: u32) -> Result<FrameGrid, String> {
        let (frame_width, frame_height) = match (self.width, self.height) {
            (None, None) => (width.min(height), width.min(height)),
            (across, down) => (across.map_or(width, NonZeroU32::get), down.map_or(height, NonZeroU32::get)),
        };
        let cut = format!("the {width}×{height} picture");
        if width.checked_rem(frame_width) != Some(0) || height.checked_rem(frame_height) != Some(0) {
            return Err(format!("{cut} does not divide into frames of {frame_width}×{frame_height}"));
        }
        let columns = width / frame_width;
        match columns.saturating_mul(height / frame_height) {
            count @ ..=Self::MAX_FRAMES => Ok(FrameGrid { frame_width, frame_height, columns, count }),
            count => Err(format!("{cut} makes {count} frames, and the limit is {}", Self::MAX_FRAMES)),
        }
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(remote = "Frame", deny_unknown_fields)]
        struct Timed {
            index: u32,
            time: Option<NonZeroU32>,
        }
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = Frame;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a frame's number, or a table with `index` and `time`")
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Frame, E> {
                let index = number.try_into().map_err(|_| E::invalid_value(de::Unexpected::Unsigned(number), &self))?;
                Ok(Frame { index, time: None })
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Frame, A::Error> {
                Timed::deserialize(MapAccessDeserializer::new(table))
            }
        }
        deserializer.deserialize_any(Either)
    }
}
