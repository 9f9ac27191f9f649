//! Finds where two recordings of a page differ.

use std::mem::discriminant;

use anyrender::{Paint, recording::RenderCommand};
use kurbo::{Rect, Shape};

/// All that a command can touch. None if it draws nothing.
fn bounds(command: &RenderCommand) -> Option<Rect> {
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
            let [left, up, right, down] = packwright_pages::GLYPH_REACH.map(|it| it * em);
            let around = |x: f64, y: f64| Rect::new(x - left, y - up, x + right, y + down);
            (run.transform, run.glyphs.iter().map(|it| around(it.x.into(), it.y.into())).reduce(|a, b| a.union(b))?)
        }
    };
    Some(transform.transform_rect_bbox(rect).inflate(1.0, 1.0))
}

/// What a page last drew.
#[derive(Default)]
pub(crate) struct Recording {
    commands: Vec<RenderCommand>,
    /// Those of each command.
    bounds: Vec<Option<Rect>>,
}

impl Recording {
    /// Returns rectangles that together cover every pixel that differs now.
    pub(crate) fn replace(&mut self, commands: Vec<RenderCommand>) -> Vec<Rect> {
        let start = self.commands.iter().zip(&commands).take_while(|(a, b)| a == b).count();
        let (old, new) = (&self.commands[start..], &commands[start..]);
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
        let mut damage = Vec::new();
        // Only while the layers are the same does an equal command paint the same.
        if old.iter().map(discriminant).eq(new.iter().map(discriminant)) {
            for ((_, new), known) in old.iter().zip(new).zip(&mut self.bounds[start..]).filter(|((a, b), _)| a != b) {
                damage.extend(std::mem::replace(known, bounds(new)).into_iter().chain(*known));
            }
        } else {
            damage.extend(self.bounds.splice(start..start + old.len(), new.iter().map(bounds)).flatten());
            damage.extend(self.bounds[start..start + new.len()].iter().flatten());
        }
        self.commands = commands;
        damage
    }

    /// The commands that can touch `region`.
    pub(crate) fn touching(&self, region: Rect) -> Vec<RenderCommand> {
        let (mut kept, mut skipped_layers) = (Vec::new(), 0);
        for (command, bounds) in self.commands.iter().zip(&self.bounds) {
            let is_skipped = skipped_layers > 0 || bounds.is_none_or(|it| !it.overlaps(region));
            match command {
                RenderCommand::PushLayer(_) | RenderCommand::PushClipLayer(_) if is_skipped => skipped_layers += 1,
                RenderCommand::PopLayer if skipped_layers > 0 => skipped_layers -= 1,
                RenderCommand::PopLayer => kept.push(command.clone()),
                _ if is_skipped => {}
                _ => kept.push(command.clone()),
            }
        }
        kept
    }
}
