//! Single values whose schema and whose parser accept the same things.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Int<const MIN: i64, const MAX: i64>(i64);

/// A count of items, millibuckets or energy. The limit leaves room to sum and scale in 64 bits.
pub type Amount = Int<1, 1_000_000_000_000_000>;
pub type Duration = Int<1, 1_000_000_000>;
pub type Ticks = Int<0, 1_000_000_000>;
/// What a condition compares, and what a machine's value may be.
pub type Level = Int<-1_000_000_000, 1_000_000_000>;
pub type Coordinate = Int<-30_000_000, 30_000_000>;

impl<const MIN: i64, const MAX: i64> Int<MIN, MAX> {
    pub fn get(self) -> i64 {
        self.0
    }

    pub(crate) fn of<const VALUE: i64>() -> Self {
        const { assert!(MIN <= VALUE && VALUE <= MAX) };
        Self(VALUE)
    }

    pub fn u32(self) -> u32 {
        const { assert!(MIN >= 0 && MAX <= u32::MAX as i64) };
        self.0 as u32
    }

    pub fn i32(self) -> i32 {
        const { assert!(MIN >= i32::MIN as i64 && MAX <= i32::MAX as i64) };
        self.0 as i32
    }

    pub fn u64(self) -> u64 {
        const { assert!(MIN >= 0) };
        self.0 as u64
    }
}

impl From<i16> for Int<-32768, 32767> {
    fn from(value: i16) -> Self {
        Self(value.into())
    }
}

impl From<u16> for Int<0, 65535> {
    fn from(value: u16) -> Self {
        Self(value.into())
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Int<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match i64::deserialize(deserializer)? {
            value if (MIN..=MAX).contains(&value) => Ok(Self(value)),
            value => Err(de::Error::custom(format_args!("{value} is not from {MIN} to {MAX}"))),
        }
    }
}

impl<const MIN: i64, const MAX: i64> JsonSchema for Int<MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("Int{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// A range of amounts, inclusive.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// The least.
    pub min: Option<Int<0, 1_000_000_000_000_000>>,
    /// The most.
    pub max: Option<Int<0, 1_000_000_000_000_000>>,
}

impl Bounds {
    pub fn range(self) -> std::ops::RangeInclusive<u64> {
        self.min.map_or(0, Int::u64)..=self.max.map_or(u64::MAX, Int::u64)
    }
}

/// A finite number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Number<const MIN: i32, const MAX: i32>(f64);

pub type Chance = Number<0, 1>;

impl<const MIN: i32, const MAX: i32> Number<MIN, MAX> {
    pub fn get(self) -> f64 {
        self.0
    }

    pub fn f32(self) -> f32 {
        self.0 as f32
    }

    pub(crate) fn of<const VALUE: i32>() -> Self {
        const { assert!(MIN <= VALUE && VALUE <= MAX) };
        Self(VALUE.into())
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Number<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            value if (MIN.into()..=MAX.into()).contains(&value) => Ok(Self(value)),
            value => Err(de::Error::custom(format_args!("{value} is not from {MIN} to {MAX}"))),
        }
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Number<MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("Number{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": MIN, "maximum": MAX })
    }
}

/// A right-angled rotation, written in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RightAngle(i64);

impl RightAngle {
    const ALL: [i64; 7] = [0, 90, 180, 270, -90, -180, -270];

    /// From 0 to 3.
    pub fn quarter_turns(self) -> u8 {
        (self.0 / 90).rem_euclid(4) as u8
    }
}

impl<'de> Deserialize<'de> for RightAngle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let degrees = f64::deserialize(deserializer)?;
        let known = Self::ALL.into_iter().find(|&angle| angle as f64 == degrees);
        known.map(Self).ok_or_else(|| de::Error::custom("expected 0, 90, 180 or 270"))
    }
}

impl JsonSchema for RightAngle {
    fn schema_name() -> Cow<'static, str> {
        "RightAngle".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "enum": Self::ALL })
    }
}

/// An sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const PATTERN: &str = "^#[0-9a-fA-F]{6}$";
    pub const EXPECTED: &str = "expected a colour such as \"#3f76e4\"";
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        let value = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let [_, red, green, blue] = value.ok_or_else(|| de::Error::custom(Self::EXPECTED))?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [red, green, blue] = self.0;
        serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": Self::PATTERN })
    }
}

/// The value of a block property. `true` and `"true"` are the same value, as are `3` and `"3"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PropertyValue(pub String);

impl<'de> Deserialize<'de> for PropertyValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AsText;
        impl de::Visitor<'_> for AsText {
            type Value = String;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, a whole number or a boolean")
            }

            fn visit_str<E>(self, value: &str) -> Result<String, E> {
                Ok(value.into())
            }

            fn visit_bool<E>(self, value: bool) -> Result<String, E> {
                Ok(value.to_string())
            }

            fn visit_i64<E>(self, value: i64) -> Result<String, E> {
                Ok(value.to_string())
            }

            fn visit_u64<E>(self, value: u64) -> Result<String, E> {
                Ok(value.to_string())
            }
        }
        deserializer.deserialize_any(AsText).map(Self)
    }
}

impl JsonSchema for PropertyValue {
    fn schema_name() -> Cow<'static, str> {
        "PropertyValue".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer", "boolean"] })
    }
}

/// A key that a modelling tool writes for its own use.
#[derive(Clone, Copy, Debug, Default)]
pub struct ToolData;

impl<'de> Deserialize<'de> for ToolData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        de::IgnoredAny::deserialize(deserializer).map(|_| Self)
    }
}

impl JsonSchema for ToolData {
    fn schema_name() -> Cow<'static, str> {
        "ToolData".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": "Written by a modelling tool, and not used." })
    }
}

pub(crate) fn yes() -> bool {
    true
}
