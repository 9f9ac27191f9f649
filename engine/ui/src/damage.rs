//! Finds where two recordings of a page differ.

use std::mem::discriminant;

use anyrender::{Paint, recording::RenderCommand};
use kurbo::{Rect, Shape};

/// All that a command can touch. None if it draws nothing.
pub(crate) fn bounds(command: &RenderCommand) -> Option<Rect> {
    let (transform, rect) = match command {
        RenderCommand::PopLayer => return None,
        RenderCommand::Fill(fill) if matches!(fill.brush, Paint::Solid(color) if color.components[3] == 0.0) => {
            return None;
        }
        RenderCommand::Fill(fill) => (fill.transform, fill.shape.control_box()),
        RenderCommand::PushLayer(layer) => (layer.transform, layer.clip.control_box()),
        RenderCommand::PushClipLayer(layer) => (layer.transform, layer.clip.control_box()),
        RenderCommand::Stroke(it) => {
            let reach = it.style.width * it.style.miter_limit.max(1.0);
            (it.transform, it.shape.bounding_box().inflate(reach, reach))
        }
        RenderCommand::BoxShadow(shadow) => {
            (shadow.transform, shadow.rect.inflate(shadow.std_dev * 3.0, shadow.std_dev * 3.0))
        }
        RenderCommand::GlyphRun(run) => {
            let em = f64::from(run.font_size);
            let around = |x: f64, y: f64| Rect::new(x - em, y - 1.5 * em, x + 2.0 * em, y + em);
            (run.transform, run.glyphs.iter().map(|it| around(it.x.into(), it.y.into())).reduce(|a, b| a.union(b))?)
        }
    };
    Some(transform.transform_rect_bbox(rect).inflate(1.0, 1.0))
}

/// The commands of either whose bounds together cover every pixel that differs.
pub(crate) fn differing<'a>(old: &'a [RenderCommand], new: &'a [RenderCommand]) -> Vec<&'a RenderCommand> {
    let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    // Only while the layers are the same does an equal command paint the same.
    match old.iter().map(discriminant).eq(new.iter().map(discriminant)) {
        true => old.iter().zip(new).filter(|(a, b)| a != b).flat_map(|(a, b)| [a, b]).collect(),
        false => old.iter().chain(new).collect(),
    }
}

/// Those that can touch `region`.
pub(crate) fn touching(commands: &[RenderCommand], region: Rect) -> Vec<RenderCommand> {
    let (mut kept, mut skipped_layers) = (Vec::new(), 0);
    for command in commands {
        let misses = || bounds(command).is_none_or(|it| !it.overlaps(region));
        match command {
            RenderCommand::PushLayer(_) | RenderCommand::PushClipLayer(_) if skipped_layers > 0 || misses() => {
                skipped_layers += 1
            }
            RenderCommand::PopLayer if skipped_layers > 0 => skipped_layers -= 1,
            RenderCommand::PopLayer => kept.push(command.clone()),
            _ if skipped_layers > 0 || misses() => {}
            _ => kept.push(command.clone()),
        }
    }
    kept
}
