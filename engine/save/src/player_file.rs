//! A player apart from any world, as a file of NBT. Where Minecraft has a key for the same thing, it is that key.

mod fields;

use std::io::{Read, Write};

use fields::Fields;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use packwright_actors::{PlayerKey, Vitals};
use packwright_content::{HOTBAR_SLOTS, PLAYER_SLOTS, WORN_SLOTS};
use packwright_recipe_book::Books;
use packwright_world::Build;

use crate::{
    books,
    error::Fault,
    nbt::{self, Compound, Tag},
    stored::{self, Record},
};

const FORMAT: i32 = 1;
/// The slot of the head. The chest, legs and feet count down from it.
const HEAD: usize = 103;
/// The player's slots, what they wear, and the cursor.
const PLACES: usize = PLAYER_SLOTS + WORN_SLOTS + 1;

#[derive(Clone, Debug)]
pub struct PlayerFile {
    pub(crate) record: Record<stored::Player>,
    /// That of the world in which the player's position means something.
    pub(crate) seed: Option<u64>,
    /// None if the file has no such section, and so leaves the books of the player that it replaces as they are.
    pub books: Option<Books>,
    /// What was wrong in that section, and was left out.
    pub warnings: Vec<String>,
}

fn compound<const N: usize>(entries: [(&str, Option<Tag>); N]) -> Compound {
    entries.into_iter().filter_map(|(name, tag)| Some((name.into(), tag?))).collect()
}

impl PlayerFile {
    /// The most that a file may unpack to. A player takes a few thousand.
    pub const LARGEST: u64 = 4 << 20;

    pub fn key(&self) -> PlayerKey {
        PlayerKey(self.record.body.key)
    }

    pub fn name(&self) -> &str {
        &self.record.body.name
    }

    /// Makes it someone else, who also owns its mount.
    pub fn set_identity(&mut self, key: PlayerKey, name: &str) {
        let player = &mut self.record.body;
        (player.key, player.name) = (key.0, name.into());
        player.mount.iter_mut().flat_map(|it| &mut it.owner).for_each(|owner| *owner = key.0);
    }

    /// Gzipped. What is on the cursor or in an open grid has no `Slot`.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Fault> {
        let Record { resources, body: player, .. } = &self.record;
        let item = |(place, stack): (usize, &stored::Stack)| {
            let ((name, wear), amount) = (*stack)?;
            let name = resources.get(name as usize)?;
            let (id, components) = name.split_at(name.find('{').unwrap_or(name.len()));
            let slot = if place < PLAYER_SLOTS { place } else { HEAD.saturating_sub(place - PLAYER_SLOTS) };
            Some(Tag::Compound(compound([
                ("Slot", (place < PLAYER_SLOTS + WORN_SLOTS).then_some(Tag::Byte(slot as i8))),
                ("id", Some(Tag::Text(id.into()))),
                ("count", Some(i32::try_from(amount).map_or(Tag::Long(amount as i64), Tag::Int))),
                ("Components", (!components.is_empty()).then(|| Tag::Text(components.into()))),
                ("Wear", (wear > 0).then_some(Tag::Long(wear.into()))),
            ])))
        };
        let stacks = player.stacks.iter().chain(player.session.iter().flat_map(|it| &it.slots));
        let mount = |it: &stored::Creature| {
            let fields =
                [Tag::Text(it.kind.clone()), Tag::Long(it.health.into()), Tag::Byte(it.owner.is_some().into())];
            Tag::Compound(["id", "Health", "Tame"].map(String::from).into_iter().zip(fields).collect())
        };
        let rotation = [player.yaw.to_degrees() - 180.0, -player.pitch.to_degrees()];
        let root = compound([
            ("PackwrightFormat", Some(Tag::Int(FORMAT))),
            ("Name", Some(Tag::Text(player.name.clone()))),
            ("Key", Some(Tag::Text(self.key().to_string()))),
            ("Seed", self.seed.map(|seed| Tag::Long(seed.cast_signed()))),
            ("Pos", player.body.as_ref().map(|body| Tag::List(body.feet.map(Tag::Double).into()))),
            ("Rotation", Some(Tag::List(rotation.map(Tag::Float).into()))),
            ("Health", Some(Tag::Float(player.health.into()))),
            ("foodLevel", Some(Tag::Int(player.food.into()))),
            ("Air", Some(Tag::Short(player.air as i16))),
            ("playerGameType", Some(Tag::Int(player.is_creative.into()))),
            ("SelectedItemSlot", Some(Tag::Int(player.selected.into()))),
            ("Inventory", Some(Tag::List(stacks.enumerate().filter_map(item).collect()))),
            ("Mount", player.mount.as_ref().map(mount)),
            (books::SECTION, self.books.as_ref().map(books::section)),
        ]);
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&nbt::write(&root).ok_or("an item's name and components are too long for NBT")?)?;
        Ok(packer.finish()?)
    }

    /// Gzipped or not. Also returns the keys that mean nothing here. One with no `Key` or `Name` needs an identity.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, Vec<String>), Fault> {
        let mut plain = Vec::new();
        let source: Box<dyn Read> =
            if bytes.starts_with(&[0x1f, 0x8b]) { Box::new(GzDecoder::new(bytes)) } else { Box::new(bytes) };
        if source.take(Self::LARGEST + 1).read_to_end(&mut plain)? as u64 > Self::LARGEST {
            return Err(format!("it unpacks to more than {} MiB", Self::LARGEST >> 20).into());
        }
        let mut warnings = Vec::new();
        let (root, books) = books::read_file(&plain, &mut warnings)?;
        let (mut root, mut unused) = (Fields::new(root, String::new()), Vec::new());
        if let Some(format) = root.integer("PackwrightFormat", 0..=i64::MAX)?.filter(|it| *it > FORMAT.into()) {
            return Err(format!("it has format {format}, and this Packwright reads up to {FORMAT}").into());
        }
        let (mut resources, mut stacks) = (Vec::new(), vec![None; PLACES]);
        for mut item in root.compounds("Inventory")? {
            let name = item.required(|it| it.text("id"), "id")? + &item.text("Components")?.unwrap_or_default();
            let wear = item.integer("Wear", 0..=u32::MAX.into())?.unwrap_or(0) as u32;
            let amount =
                item.integer("count", 1..=i64::MAX)?.or(item.integer("Count", 1..=i64::MAX)?).unwrap_or(1) as u64;
            let place = item.integer("Slot", -128..=127)?.and_then(|slot| match slot as usize {
                slot @ ..PLAYER_SLOTS => Some(slot),
                slot => HEAD.checked_sub(slot).filter(|part| *part < WORN_SLOTS).map(|part| PLAYER_SLOTS + part),
            });
            let stack = Some(((resources.len() as u32, wear), amount));
            match place.filter(|place| stacks[*place].is_none()) {
                Some(place) => stacks[place] = stack,
                None => stacks.push(stack),
            }
            if !name.split('{').next().is_some_and(|id| id.contains(':') && !id.starts_with('~')) {
                return Err(format!("{name:?} is not an item's full id").into());
            }
            resources.push(name);
            unused.extend(item.unused());
        }
        let key = root.text("Key")?.map(|text| text.parse::<PlayerKey>()).transpose()?.unwrap_or_default().0;
        let mount = root.compound("Mount")?.map(|mut it| {
            let (kind, health) = (it.required(|it| it.text("id"), "id")?, it.integer("Health", 1..=u32::MAX.into())?);
            let owner = (it.integer("Tame", 0..=1)? == Some(1)).then_some(key);
            Ok::<_, Fault>(stored::Creature { kind, health: health.unwrap_or(1) as u32, owner })
        });
        let (Build { width, height, speed }, full) = (Build::default(), f64::from(Vitals::FULL));
        let body =
            |feet| stored::Body { feet, fall_speed: 0.0, fallen: 0.0, grounded: false, build: [width, height, speed] };
        let [yaw, pitch] = root.numbers("Rotation", 1e6)?.unwrap_or([-180.0, 0.0]);
        let player = stored::Player {
            key,
            name: root.text("Name")?.unwrap_or_default(),
            body: root.numbers("Pos", 3e7)?.map(body),
            yaw: (yaw + 180.0).rem_euclid(360.0).to_radians() as f32,
            pitch: -pitch.clamp(-89.9, 89.9).to_radians() as f32,
            is_flying: false,
            is_creative: root.integer("playerGameType", 0..=3)? == Some(1),
            health: root.number("Health")?.unwrap_or(full).ceil().clamp(1.0, full) as u8,
            food: root.number("foodLevel")?.unwrap_or(full).clamp(0.0, full) as u8,
            air: root.number("Air")?.map_or(Vitals::BREATH, |air| (air as u16).min(Vitals::BREATH)),
            effort: 0,
            pulse: 0,
            selected: root.integer("SelectedItemSlot", 0..=HOTBAR_SLOTS as i64 - 1)?.unwrap_or(0) as u8,
            stacks,
            session: None,
            mount: mount.transpose()?,
        };
        let seed = root.integer("Seed", i64::MIN..=i64::MAX)?.map(i64::cast_unsigned);
        unused.extend(root.unused());
        Ok((Self { record: Record { resources, states: Vec::new(), body: player }, seed, books, warnings }, unused))
    }
}
