use std::{
    num::NonZeroU32,
    sync::{Arc, LazyLock},
};

use packwright_base::{Code, Id};
use packwright_content::{Animation, AnimationStep, Texture};
use packwright_format::{self as format, Frame, FrameGrid};

use super::{
    Linker,
    at::{At, Scope},
};
use crate::{
    built_in::ENGINE,
    definition::{Body, Definition, Kind},
    fault::{Fault, Spot},
};

/// The first texture of every generation.
pub(super) static MISSING: LazyLock<Definition> = LazyLock::new(|| {
    let pixel =
        |index: usize| if (index / 64 + index / 4).is_multiple_of(2) { [214, 64, 196, 255] } else { [36, 28, 44, 255] };
    let pixels = (0..256).map(pixel).collect();
    let texture = Texture { width: 16, height: 16, pixels, png: Arc::default(), animation: None };
    Definition::new(Kind::Texture, Id::new(ENGINE, "missing"), Some(Body::Texture(Box::new(Arc::new(texture)))))
});

pub(super) fn link(linker: &Linker<'_>) -> Vec<Option<Arc<Texture>>> {
    linker.link_each(Kind::Animation, |at, _: &format::Animation| {
        match linker.names(Kind::Texture).find(at.id().as_str()) {
            Some(_) => Some(()),
            None => at.report(Fault::new(Code::IgnoredFile, Spot::FILE, "there is no picture of this name to animate")),
        }
    });
    linker.link_each(Kind::Texture, |at, sheet: &Arc<Texture>| {
        let Some(number) = linker.names(Kind::Animation).find(at.id().as_str()) else { return Some(sheet.clone()) };
        let written: &format::Animation = linker.declared(Kind::Animation)[number].definition.value()?;
        let scope = Scope::numbered(linker, Kind::Animation, number);
        let settings = scope.root();
        match cut(&settings.key("animation"), written, sheet) {
            Ok(texture) => Some(Arc::new(texture)),
            // Whoever overrides a picture need not know that it was animated.
            Err(_) if at.file().file.overridden().is_some() && at.file().pack.id != settings.file().pack.id => {
                Some(sheet.clone())
            }
            Err(fault) => settings.report(fault),
        }
    })
}

fn cut(at: &At<'_>, written: &format::Animation, sheet: &Texture) -> Result<Texture, Fault> {
    let grid = written.grid(sheet.width, sheet.height).map_err(|cause| at.key_fault(Code::InvalidValue, cause))?;
    if let Some((nth, frame)) = written.frames.iter().enumerate().find(|(_, frame)| frame.index >= grid.count) {
        let message = format!("there is no frame {}: the picture has frames 0 to {}", frame.index, grid.count - 1);
        return Err(at.key("frames").index(nth).fault(Code::InvalidValue, message));
    }
    let each_once = || (0..grid.count).map(|index| Frame { index, time: None }).collect();
    let order: Vec<Frame> = if written.frames.is_empty() { each_once() } else { written.frames.clone() };
    let mut shown: Vec<u32> = order.iter().map(|frame| frame.index).collect();
    shown.sort_unstable();
    shown.dedup();
    let step = |frame: &Frame| AnimationStep {
        frame: shown.partition_point(|index| *index < frame.index),
        ticks: frame.time.or(written.frametime).map_or(1, NonZeroU32::get),
    };
    let animation = (shown.len() > 1).then(|| Animation {
        frames: shown.iter().map(|index| pixels_of(sheet, grid, *index)).collect(),
        steps: order.iter().map(step).collect(),
        interpolates: written.interpolate,
    });
    let pixels = pixels_of(sheet, grid, order[0].index);
    Ok(Texture { width: grid.frame_width, height: grid.frame_height, pixels, png: sheet.png.clone(), animation })
}

fn pixels_of(sheet: &Texture, grid: FrameGrid, index: u32) -> Vec<[u8; 4]> {
    let (left, top) = (index % grid.columns * grid.frame_width, index / grid.columns * grid.frame_height);
    let rows = sheet.pixels.chunks(sheet.width as usize).skip(top as usize).take(grid.frame_height as usize);
    rows.flat_map(|row| &row[left as usize..][..grid.frame_width as usize]).copied().collect()
}
