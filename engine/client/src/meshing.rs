//! Keeps the bake up to date, and plans the sections whose meshes or light are not.

use std::sync::Arc;

use glam::{DVec3, IVec2, IVec3};
use packwright_content::{Catalog, Generation, StateId};
use packwright_mesh::{Baked, Mesh, Plan, neighbour_index};
use packwright_mod_host::Mods;
use packwright_world::{
    HEIGHT_IN_SECTIONS, Lighting, Section, SectionLight, World, neighbourhood, section_of, sections_of,
};
use rayon::prelude::*;

use crate::{
    Surroundings, Wardrobe,
    backlog::{Backlog, Needs},
    baking::Baking,
    dressing::Dressing,
};

const MESH: Needs = Needs { mesh: true, light: false, is_urgent: false };
const LIGHT: Needs = Needs { mesh: false, light: true, is_urgent: false };

/// Sections whose meshes or light are to be replaced.
#[derive(Default)]
pub struct SectionWork {
    /// Buried rock has one too, with no quads, since it hides what is behind it.
    pub plans: Vec<Plan>,
    /// Those that are now air, or gone.
    pub emptied: Vec<IVec3>,
    /// Their new light, or None for those that are gone. A section that was never given any is drawn in full daylight.
    pub relit: Vec<(IVec3, Option<Arc<SectionLight>>)>,
}

/// The most that one call may do.
#[derive(Clone, Copy)]
struct Budget {
    surveyed_columns: usize,
    sections: usize,
    /// The plan that passes this is the last.
    quads: u64,
}

impl Budget {
    const FRAME: Self = Self { surveyed_columns: 16, sections: Meshing::SECTIONS_PER_FRAME, quads: 1 << 18 };
    const BOUNDLESS: Self = Self { surveyed_columns: usize::MAX, sections: usize::MAX, quads: u64::MAX };
}

pub struct Meshing {
    baking: Baking,
    /// Whether the whole world has yet to be put in the backlog for this bake.
    is_new_bake: bool,
    backlog: Backlog,
    revision: u64,
    /// These two belong to the bake, and start again with each.
    dressing: Dressing,
    lighting: Lighting,
}

impl Meshing {
    /// The most that [`plan_frame`](Self::plan_frame) meshes or lights.
    pub const SECTIONS_PER_FRAME: usize = 64;

    /// It has no code for any mod.
    pub fn new(generation: &Arc<Generation>) -> Self {
        Self::with_mods(generation, Mods::default())
    }

    pub fn with_mods(generation: &Arc<Generation>, mods: Mods) -> Self {
        let (backlog, revision, dressing, lighting) = Default::default();
        Self { baking: Baking::new(generation, mods), is_new_bake: true, backlog, revision, dressing, lighting }
    }

    /// While a new generation is being baked, this is still the last one's.
    pub fn baked(&self) -> &Arc<Baked> {
        &self.baking.bake.baked
    }

    /// That of [`baked`](Self::baked).
    pub fn wardrobe(&self) -> &Wardrobe {
        &self.baking.bake.wardrobe
    }

    /// Whether all that has been marked has been handed out, and no bake is under way.
    pub fn is_done(&self) -> bool {
        !self.is_new_bake && !self.baking.is_busy() && self.backlog.is_empty()
    }

    /// Takes the columns that have come or gone, and the cells that have changed.
    pub fn mark(&mut self, columns: &[IVec2], cells: &[IVec3]) {
        self.dressing.mark(columns, cells);
        for position in columns.iter().copied().flat_map(sections_of) {
            self.backlog.need_survey(position, false);
            self.backlog.need(position, LIGHT);
            neighbourhood().filter(|step| step.y == 0).for_each(|step| self.backlog.need(position + step, MESH));
        }
        for cell in cells {
            self.backlog.need_survey(section_of(*cell), true);
            self.remesh_around(*cell);
        }
    }

    /// For a world that is another altogether. Sections that it lacks must be marked too.
    pub fn mark_all(&mut self) {
        self.is_new_bake = true;
    }

    /// Takes the cells whose gauges have changed. Only those that change outfit are meshed again.
    pub fn mark_gauges(&mut self, cells: &[IVec3]) {
        self.dressing.mark(&[], cells);
    }

    /// A cell bears on its own section, and on those that it touches.
    fn remesh_around(&mut self, cell: IVec3) {
        let [least, most] = [cell - 1, cell + 1].map(section_of);
        let touched = neighbourhood().map(|step| least + step + 1).filter(|at| at.cmple(most).all());
        touched.for_each(|position| self.backlog.need(position, Needs { is_urgent: true, ..MESH }));
    }

    /// One frame's share of the work: edits, and then what is nearest. It waits for nothing.
    ///
    /// There is none while a bake is under way, because the world's states are already those of the new generation.
    pub fn plan_frame(&mut self, around: Surroundings<'_>, eye: DVec3) -> SectionWork {
        self.is_new_bake |= self.baking.follow(around.catalog.generation());
        if self.baking.is_busy() {
            return SectionWork::default();
        }
        self.work(around, section_of(eye.floor().as_ivec3()), Budget::FRAME)
    }

    /// All the work that there is, however long it takes.
    pub fn plan_in(&mut self, around: Surroundings<'_>) -> SectionWork {
        self.is_new_bake |= self.baking.wait_for(around.catalog.generation());
        self.work(around, IVec3::ZERO, Budget::BOUNDLESS)
    }

    /// [`plan_in`](Self::plan_in) a world with no machines.
    pub fn plan(&mut self, world: &World, generation: &Arc<Generation>) -> SectionWork {
        self.plan_in(Surroundings { world, catalog: &Catalog::new(generation.clone()), gauges: &<_>::default() })
    }

    fn work(&mut self, around: Surroundings<'_>, eye: IVec3, budget: Budget) -> SectionWork {
        let (world, generation) = (around.world, around.catalog.generation());
        if std::mem::take(&mut self.is_new_bake) {
            self.start_over(world);
        }
        self.dressing.update(&self.baking.bake.wardrobe, around).into_iter().for_each(|cell| self.remesh_around(cell));
        let touched = self.backlog.take_unsurveyed(eye, budget.surveyed_columns);
        self.lighting.update(world, generation, touched).into_iter().for_each(|at| self.backlog.need(at, LIGHT));
        self.revision += 1;

        let emptied = self.backlog.take_gone(world);
        let mut work =
            SectionWork { relit: emptied.iter().map(|at| (*at, None)).collect(), emptied, plans: Vec::new() };
        // A frame's share is never split, so it stays on this thread and cannot queue behind a reload.
        let chosen =
            self.backlog.take_stale(eye, budget.sections).into_par_iter().with_min_len(Self::SECTIONS_PER_FRAME);
        let (baked, Self { dressing, lighting, revision, .. }) = (&self.baking.bake.baked, &*self);
        let make = |(position, needs): (IVec3, Needs)| {
            let plan = needs.mesh.then(|| plan_section(baked, position, *revision, |at| dressing.section(world, at)));
            (position, needs, plan, needs.light.then(|| lighting.light_of(position).map(Arc::new)))
        };
        let mut quads = 0;
        for (position, needs, plan, light) in chosen.map(make).collect::<Vec<_>>() {
            if quads >= budget.quads {
                self.backlog.need(position, needs);
                continue;
            }
            work.relit.extend(light.map(|light| (position, light)));
            match plan {
                Some(Some(plan)) => {
                    quads += u64::from(plan.quad_count());
                    work.plans.push(plan);
                }
                Some(None) => work.emptied.push(position),
                None => {}
            }
        }
        work
    }

    fn start_over(&mut self, world: &World) {
        (self.dressing, self.lighting) = Default::default();
        for position in world.positions() {
            self.backlog.need_survey(position, false);
            self.backlog.need(position, MESH);
        }
    }
}

/// None if it is all air.
fn plan_section<'a>(
    baked: &Baked,
    position: IVec3,
    revision: u64,
    section_at: impl Fn(IVec3) -> Option<&'a Section>,
) -> Option<Plan> {
    section_at(position).filter(|section| section.palette() != [StateId::AIR])?;
    let (sky, mut sections) = (Section::filled(StateId::AIR), [None; 27]);
    for offset in neighbourhood() {
        let above_the_world = (position.y + offset.y == HEIGHT_IN_SECTIONS).then_some(&sky);
        sections[neighbour_index(offset)] = section_at(position + offset).or(above_the_world);
    }
    let plan = Plan::new(baked, position, revision, &sections);
    if plan.is_over_limit() {
        tracing::warn!("the section at {} is not drawn: it has over {} quads", position * 16, Mesh::MAX_RECORDS);
    }
    Some(plan)
}
