//! Keeps the bake up to date, and plans the sections whose meshes or light are not.

use std::sync::Arc;

use glam::{IVec2, IVec3};
use packwright_content::{Catalog, Generation, StateId};
use packwright_mesh::{Baked, Plan, neighbour_index};
use packwright_mod_host::Mods;
use packwright_world::{HEIGHT_IN_SECTIONS, Lighting, Section, SectionLight, World, section_of};
use rayon::prelude::*;

use crate::{Surroundings, Wardrobe, dressing::Dressing, wardrobe::neighbourhood};

/// Sections whose meshes or light are to be replaced.
#[derive(Default)]
pub struct SectionWork {
    pub plans: Vec<Plan>,
    /// Those that no longer show anything.
    pub emptied: Vec<IVec3>,
    /// Their new light, or None for those that are gone. A section that was never given any is drawn in full daylight.
    pub relit: Vec<(IVec3, Option<Arc<SectionLight>>)>,
}

pub struct Meshing {
    baked: Arc<Baked>,
    mods: Mods,
    /// These two belong to the bake, and are replaced with it.
    wardrobe: Wardrobe,
    dressing: Dressing,
    /// None until every section has been planned for this bake.
    stale: Option<Vec<IVec3>>,
    revision: u64,
    lighting: Lighting,
    /// The sections that have come, gone or been edited since the last plan.
    touched: Vec<IVec3>,
}

impl Meshing {
    /// It has no code for any mod.
    pub fn new(generation: &Arc<Generation>) -> Self {
        Self::with_mods(generation, Mods::default())
    }

    pub fn with_mods(generation: &Arc<Generation>, mods: Mods) -> Self {
        let (wardrobe, edits) = Wardrobe::new(generation, &mods);
        let (dressing, stale, revision, lighting, touched) = Default::default();
        let baked = Arc::new(Baked::with_edits(generation, &edits));
        Self { baked, mods, wardrobe, dressing, stale, revision, lighting, touched }
    }

    /// That of [`baked`](Self::baked).
    pub fn wardrobe(&self) -> &Wardrobe {
        &self.wardrobe
    }

    /// Takes the cells whose gauges have changed. Only those that change outfit are meshed again.
    pub fn mark_gauges(&mut self, cells: &[IVec3]) {
        self.dressing.mark(&[], cells);
    }

    pub fn baked(&self) -> &Arc<Baked> {
        &self.baked
    }

    /// A cell bears on its own section, and on those that it touches.
    pub fn mark(&mut self, columns: &[IVec2], cells: &[IVec3]) {
        self.dressing.mark(columns, cells);
        let Some(stale) = &mut self.stale else { return };
        for column in columns {
            let around =
                neighbourhood().filter(|offset| offset.y == 0).map(|offset| IVec3::new(column.x, 0, column.y) + offset);
            stale.extend(around.flat_map(|position| (0..HEIGHT_IN_SECTIONS).map(move |y| position.with_y(y))));
            self.touched.extend((0..HEIGHT_IN_SECTIONS).map(|y| IVec3::new(column.x, y, column.y)));
        }
        self.touched.extend(cells.iter().copied().map(section_of));
        stale.extend(cells.iter().flat_map(|cell| neighbourhood().map(move |offset| section_of(cell + offset))));
    }

    /// [`plan_in`](Self::plan_in) a world with no machines.
    pub fn plan(&mut self, world: &World, generation: &Arc<Generation>) -> SectionWork {
        self.plan_in(Surroundings { world, catalog: &Catalog::new(generation.clone()), gauges: &<_>::default() })
    }

    /// Bakes again only if blocks, models or textures have changed, so a recipe edit remeshes nothing.
    pub fn plan_in(&mut self, around: Surroundings<'_>) -> SectionWork {
        let (world, generation) = (around.world, around.catalog.generation());
        if self.baked.look_hash() != generation.look_hash {
            *self = Self { revision: self.revision, ..Self::with_mods(generation, self.mods.clone()) };
        }
        let relit = self.relight(world, generation);
        let mut stale = self.stale.replace(Vec::new()).unwrap_or_else(|| world.positions());
        let redressed = self.dressing.update(&self.wardrobe, around);
        stale.extend(redressed.iter().flat_map(|cell| neighbourhood().map(move |offset| section_of(cell + offset))));
        stale.sort_unstable_by_key(IVec3::to_array);
        stale.dedup();
        self.revision += 1;
        let (sky, Self { baked, dressing, revision, .. }) = (Section::filled(StateId::AIR), &*self);
        let plan = |position: IVec3| {
            world.section(position).filter(|section| section.palette() != [StateId::AIR])?;
            let mut sections = [None; 27];
            for offset in neighbourhood() {
                let above_the_world = (position.y + offset.y == HEIGHT_IN_SECTIONS).then_some(&sky);
                sections[neighbour_index(offset)] = dressing.section(world, position + offset).or(above_the_world);
            }
            Some(Plan::new(baked, position, *revision, &sections)).filter(|plan| plan.quad_count() > 0)
        };
        let (plans, emptied) = stale.into_par_iter().with_min_len(16).partition_map(|position| match plan(position) {
            Some(plan) => rayon::iter::Either::Left(plan),
            None => rayon::iter::Either::Right(position),
        });
        SectionWork { plans, emptied, relit }
    }

    fn relight(&mut self, world: &World, generation: &Generation) -> Vec<(IVec3, Option<Arc<SectionLight>>)> {
        let touched = if self.stale.is_some() { std::mem::take(&mut self.touched) } else { world.positions() };
        let positions = self.lighting.update(world, generation, touched).into_par_iter().with_min_len(16);
        positions.map(|position| (position, self.lighting.light_of(position).map(Arc::new))).collect()
    }
}
