//! Resolves each model's parents and texture variables.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use packwright_base::{Code, Diagnostic, Id, did_you_mean};
use packwright_content::*;
use packwright_format as format;
use rayon::prelude::*;

use super::{
    Linker,
    at::{At, Scope},
    texture,
};
use crate::{built_in::ENGINE, definition::Kind, fault::quoted, limits};

/// Models and textures. They depend on nothing else, so a reload that leaves their files alone skips them.
pub(crate) struct Art {
    pub(super) key: Digest,
    pub(super) models: Option<Arc<Table<ModelId, Model>>>,
    pub(super) textures: Option<Arc<Table<TextureId, Arc<Texture>>>>,
    /// By model: a texture variable that a face uses and nothing sets. That is fine in a parent.
    unbound: Vec<Option<String>>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

/// What one model says itself.
struct Own<'a> {
    written: &'a format::Model,
    parent: Option<usize>,
    variables: BTreeMap<&'a str, Variable<'a>>,
    opacity: Option<Opacity>,
    /// Its boxes and their faces, if it has `elements`.
    parts: Option<u64>,
}

enum Variable<'a> {
    Alias(&'a str),
    Set(Surface),
}

const MISSING: Surface = Surface { texture: TextureId::MISSING, force_translucent: false };

pub(super) fn link(linker: &Linker<'_>, key: Digest) -> Art {
    let textures = linker.table(Kind::Texture, texture::link(linker)).map(Arc::new);
    let own = linker.link_each(Kind::Model, read_own);
    let extruded = linker.names(Kind::Model).find(Id::new(ENGINE, "builtin/generated").as_str());
    let mut is_resolvable = check_ancestry(linker, &own);
    if !parts_fit(linker, &own, &is_resolvable) {
        is_resolvable.fill(false);
    }
    let resolve = |number: usize| {
        if !is_resolvable[number] {
            return (None, None);
        }
        let line: Vec<usize> = lineage(&own, number).collect();
        let is_sprite = line.last().copied() == extruded;
        let (model, unbound) = inherit(&line.iter().filter_map(|&it| own[it].as_ref()).collect::<Vec<_>>(), is_sprite);
        (Some(model), unbound)
    };
    let (models, unbound) = (0..own.len()).into_par_iter().map(resolve).unzip();
    let models = linker.table(Kind::Model, models).map(Arc::new);
    Art { key, models, textures, unbound, diagnostics: linker.take_diagnostics() }
}

impl Art {
    /// Resolves the model that a block or an item is drawn with.
    pub(super) fn drawn(&self, at: &At<'_>, reference: &str) -> Option<ModelId> {
        let number = find_model(at, reference, |_| true)?;
        if let Some(variable) = &self.unbound[number] {
            let message =
                format!("the model {} does not set the texture variable {}", quoted(reference), quoted(variable));
            at.report::<()>(at.fault(Code::MissingTexture, message));
        }
        Some(ModelId::from_index(number))
    }

    /// For a table with a `model`, its turns about x, y and z, and `uvlock`.
    pub(super) fn pose(&self, at: &At<'_>, model: &str, turns: [format::RightAngle; 3], uvlock: bool) -> Option<Pose> {
        let turns = turns.map(format::RightAngle::quarter_turns);
        Some(Pose { model: self.drawn(&at.key("model"), model)?, turns, uvlock })
    }

    /// The model `FOLDER/NAME` of the definition's own name, if there is one.
    pub(super) fn namesake(&self, at: &At<'_>, folder: &str) -> Option<ModelId> {
        let name = [folder, at.id().name()].join("/");
        at.look_up(Kind::Model, &name).ok().and_then(|_| self.drawn(&at.key("model"), &name))
    }
}

/// Tries the pack's own model if `suits` it, and then the built-in one of that name.
pub(super) fn find_model(at: &At<'_>, reference: &str, suits: impl Fn(usize) -> bool) -> Option<usize> {
    let found = at.look_up_file(Kind::Model, reference);
    if found.as_ref().is_ok_and(|&number| suits(number)) {
        return at.settle(Kind::Model, reference, found);
    }
    // Blockbench writes the usual parents with this namespace.
    let built_in = Id::new(ENGINE, reference.strip_prefix("minecraft:").unwrap_or(reference));
    at.settle(Kind::Model, reference, at.look_up(Kind::Model, built_in.as_str()).or(found))
}

fn read_own<'a>(at: &At<'_>, written: &'a format::Model) -> Option<Own<'a>> {
    let is_template = |number: usize| {
        let definition = at.linker().declared(Kind::Model)[number].definition;
        !definition.implied && definition.id != *at.id()
    };
    let parent = written.parent.as_ref().map(|name| find_model(&at.key("parent"), name, is_template));
    let variable = |(name, value): (&'a String, &'a format::OrString<format::Sprite>)| {
        let set = || {
            let all = at.key("textures");
            let own = all.key(name);
            let at = own.key("sprite");
            let found = at.settle(Kind::Texture, &value.sprite, at.look_up_file(Kind::Texture, &value.sprite));
            Variable::Set(Surface {
                texture: found.map_or(TextureId::MISSING, TextureId::from_index),
                force_translucent: value.force_translucent,
            })
        };
        (&**name, value.sprite.strip_prefix('#').map_or_else(set, Variable::Alias))
    };
    let variables = written.textures.iter().map(variable).collect();
    let opacity = written.render_type.as_ref().map(|name| opacity(&at.key("render_type"), name));
    let elements = written.elements.as_deref().unwrap_or_default();
    let quads: u64 = elements.iter().map(|element| element.faces.len() as u64).sum();
    let size = at.key("elements").within_limit(quads, limits::MODEL_QUADS as u64, "faces");
    at.key("elements").all(elements, |at, element| {
        let Some(format::Rotation { axis, angle, x, y, z, .. }) = &element.rotation else { return Some(()) };
        let is_clear = axis.is_some() == angle.is_some() && (axis.is_none() || x.or(*y).or(*z).is_none());
        at.key("rotation").require(is_clear, "give either `axis` and `angle`, or any of `x`, `y` and `z`")
    })?;
    size?;
    let parts = written.elements.as_ref().map(|all| all.len() as u64 + quads);
    Some(Own {
        written,
        parent: parent.map_or(Some(None), |it| it.map(Some))?,
        variables,
        opacity: opacity.flatten(),
        parts,
    })
}

fn opacity(at: &At<'_>, name: &str) -> Option<Opacity> {
    let known = [
        ("solid", Opacity::Opaque),
        ("cutout", Opacity::Cutout),
        ("cutout_mipped", Opacity::Cutout),
        ("cutout_mipped_all", Opacity::Cutout),
        ("translucent", Opacity::Translucent),
        ("tripwire", Opacity::Translucent),
    ];
    let name = name.strip_prefix("minecraft:").unwrap_or(name);
    known.iter().find(|(known, _)| *known == name).map(|(_, opacity)| *opacity).or_else(|| {
        let fault = at.fault(Code::InvalidValue, format!("unknown render type {}", quoted(name)));
        at.report(fault.help(did_you_mean(name, known.map(|(name, _)| name))))
    })
}

/// The model and its ancestors, nearest first.
fn lineage(own: &[Option<Own<'_>>], number: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(number), |&child| own[child].as_ref()?.parent)
}

/// Whether each model's ancestors are sound and few enough. A cycle or an overlong line is reported once.
fn check_ancestry(linker: &Linker<'_>, own: &[Option<Own<'_>>]) -> Vec<bool> {
    let report = |number, code, message: String| {
        let scope = Scope::numbered(linker, Kind::Model, number);
        scope.root().report(scope.root().key("parent").fault(code, message))
    };
    let mut is_visited = vec![false; own.len()];
    let mut ancestors: Vec<Option<usize>> = vec![None; own.len()];
    for start in 0..own.len() {
        let line: Vec<usize> =
            lineage(own, start).take_while(|&it| !std::mem::replace(&mut is_visited[it], true)).collect();
        let next = line.last().and_then(|&last| own[last].as_ref()?.parent);
        if let Some(first) = line.iter().position(|&it| Some(it) == next) {
            let cycle = line[first..].iter().take(limits::MODEL_PARENTS).chain([&line[first]]);
            let names: Vec<&str> = cycle.map(|&it| linker.names(Kind::Model).ids()[it].as_str()).collect();
            report(line[first], Code::ModelCycle, format!("this model is its own parent: {}", names.join(" → ")));
        }
        for &number in line.iter().rev() {
            let count = own[number].as_ref().and_then(|it| it.parent.map_or(Some(0), |it| Some(ancestors[it]? + 1)));
            ancestors[number] = match count {
                Some(count) if count > limits::MODEL_PARENTS => {
                    report(number, Code::Limit, format!("this model has more than {} ancestors", limits::MODEL_PARENTS))
                }
                count => count,
            };
        }
    }
    ancestors.iter().map(Option::is_some).collect()
}

/// Every model gets its own copy of the boxes that it inherits, so they are counted before they are made.
fn parts_fit(linker: &Linker<'_>, own: &[Option<Own<'_>>], is_resolvable: &[bool]) -> bool {
    let mut total = 0;
    (0..own.len()).filter(|&number| is_resolvable[number]).all(|number| {
        total += lineage(own, number).find_map(|it| own[it].as_ref()?.parts).unwrap_or(0);
        let scope = Scope::numbered(linker, Kind::Model, number);
        scope.root().within_limit(total, limits::MODEL_PARTS, "boxes and faces in all models").is_some()
    })
}

fn inherit(line: &[&Own<'_>], is_sprite: bool) -> (Model, Option<String>) {
    let variable = |name: &str| line.iter().find_map(|own| own.variables.get(name));
    let mut unbound = None;
    let mut surface = |name: &str| {
        let mut name = name.strip_prefix('#').unwrap_or(name);
        for _ in 0..limits::NESTING {
            match variable(name) {
                Some(Variable::Set(surface)) => return *surface,
                Some(Variable::Alias(other)) => name = other,
                None => break,
            }
        }
        unbound.get_or_insert_with(|| name.to_owned());
        MISSING
    };
    let boxes = line.iter().find_map(|own| own.written.elements.as_deref());
    let elements = boxes.unwrap_or_default().iter().map(|written| element(written, &mut surface)).collect();
    let layer_names = (0..limits::NESTING).map(|n| format!("layer{n}")).enumerate();
    let layer_names =
        layer_names.take_while(|(n, name)| is_sprite && boxes.is_none() && (*n == 0 || variable(name).is_some()));
    let layers = layer_names.map(|(_, name)| surface(&name)).collect();
    let model = Model {
        elements,
        layers,
        display: line
            .iter()
            .rev()
            .flat_map(|own| &own.written.display)
            .map(|(context, it)| (*context, transform(it)))
            .collect(),
        ambient_occlusion: line.iter().find_map(|own| own.written.ambientocclusion).unwrap_or(true),
        gui_light: line.iter().find_map(|own| own.written.gui_light).unwrap_or(GuiLight::Side),
        opacity: line.iter().find_map(|own| own.opacity),
    };
    (model, unbound)
}

fn vector<const MIN: i32, const MAX: i32>(written: [format::Number<MIN, MAX>; 3]) -> Vec3 {
    written.map(format::Number::f32).into()
}

pub(super) fn transform(written: &format::Transform) -> Transform {
    Transform {
        degrees: written.rotation.map_or(Vec3::ZERO, vector),
        translation: written.translation.map_or(Vec3::ZERO, vector),
        scale: written.scale.map_or(Vec3::ONE, vector),
    }
}

fn element(written: &format::Element, surface: &mut impl FnMut(&str) -> Surface) -> Element {
    let tilt = written.rotation.as_ref().map(|rotation| {
        let mut degrees = [rotation.x, rotation.y, rotation.z];
        if let Some(axis) = rotation.axis {
            degrees[axis as usize] = rotation.angle;
        }
        let degrees = degrees.map(|angle| angle.map_or(0.0, format::Number::f32)).into();
        Tilt { origin: vector(rotation.origin), degrees, rescale: rotation.rescale }
    });
    let face = |(side, face): (&Side, &format::Face)| Face {
        side: *side,
        surface: surface(&face.texture),
        uv: face.uv.map(|uv| uv.map(format::Number::f32)),
        turns: face.rotation.quarter_turns(),
        cull: face.cullface,
        tint: face.tintindex.and_then(|index| index.get().try_into().ok()),
    };
    Element {
        from: vector(written.from),
        to: vector(written.to),
        tilt,
        shade: written.shade,
        light_emission: written.light_emission.u32() as u8,
        faces: written.faces.iter().map(face).collect(),
    }
}
