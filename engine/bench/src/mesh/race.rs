//! Times meshers against each other.

use std::{hint::black_box, time::Instant};

use anyhow::{Result, ensure};
use packwright_mesh::{Baked, Mesh, Plan, Record, naive, select};
use serde_json::json;

use super::{peers::Peer, scene::Neighbourhood};
use crate::{
    Row,
    process::own_peak_bytes,
    row::{median, median_ratio},
};

/// One mesher on one scene.
pub(super) struct Entrant<'a> {
    pub name: &'static str,
    pub quads: usize,
    pub quad_bytes: usize,
    /// Meshes every section once.
    pub pass: Box<dyn FnMut() -> Result<()> + 'a>,
}

impl<'a> Entrant<'a> {
    /// Plan and select, whose meshes must be the naive mesher's.
    pub(super) fn ours(baked: &'a Baked, sections: &'a [Neighbourhood]) -> Result<Self> {
        let mesh = |(position, around): &Neighbourhood| select(&Plan::new(baked, *position, 0, around), baked);
        for section @ (position, around) in sections {
            let expected = naive::mesh(baked, *position, 0, around);
            ensure!(mesh(section) == expected, "the mesh at {position} is not the naive mesher's");
        }
        Ok(Self::of_meshes("packwright", sections, mesh))
    }

    pub(super) fn naive(baked: &'a Baked, sections: &'a [Neighbourhood]) -> Self {
        Self::of_meshes("naive", sections, |(position, around)| naive::mesh(baked, *position, 0, around))
    }

    fn of_meshes(
        name: &'static str,
        sections: &'a [Neighbourhood],
        mesh: impl Fn(&Neighbourhood) -> Mesh + 'a,
    ) -> Self {
        let quads = sections.iter().map(|section| mesh(section).records.len()).sum();
        let pass = move || {
            sections.iter().for_each(|section| _ = black_box(mesh(section)));
            Ok(())
        };
        Self { name, quads, quad_bytes: size_of::<Record>(), pass: Box::new(pass) }
    }

    /// Checks that the peer does the same work: its quads must cover as many `faces` as ours.
    pub(super) fn peer<P: Peer + 'static>(sections: &[Neighbourhood], faces: usize) -> Result<Self> {
        let inputs: Vec<_> = sections.iter().map(|(_, around)| P::input(around)).collect();
        let mut peer = P::default();
        let (mut quads, mut area) = (0, 0);
        for input in &inputs {
            quads += peer.mesh(input);
            area += peer.area();
        }
        ensure!(area == faces, "{} covers {area} faces, and we cover {faces}", P::NAME);
        let pass = move || {
            inputs.iter().for_each(|input| _ = black_box(peer.mesh(input)));
            Ok(())
        };
        Ok(Self { name: P::NAME, quads, quad_bytes: P::QUAD_BYTES, pass: Box::new(pass) })
    }

    /// Times the second of two passes, so that each entrant starts with its own input in the cache.
    fn seconds(&mut self) -> Result<f64> {
        (self.pass)()?;
        let start = Instant::now();
        (self.pass)()?;
        Ok(start.elapsed().as_secs_f64())
    }
}

pub(super) struct Race {
    pub name: &'static str,
    pub case: String,
    pub sections: usize,
    pub rounds: usize,
}

impl Race {
    /// The ratio is to the fastest of `peers`, and the details are for one section.
    pub(super) fn run<'a>(self, ours: Entrant<'a>, peers: impl IntoIterator<Item = Entrant<'a>>) -> Result<Row> {
        let Self { name, case, sections, rounds } = self;
        let mut entrants: Vec<_> = [ours].into_iter().chain(peers).collect();
        // Taking turns exposes them all to the same noise.
        let round = |_| entrants.iter_mut().map(Entrant::seconds).collect();
        let rounds: Vec<Vec<f64>> = (0..rounds).map(round).collect::<Result<_>>()?;
        let times = |nth: usize| rounds.iter().map(move |round| round[nth]);
        let fastest = (1..entrants.len()).min_by(|&a, &b| median(times(a)).total_cmp(&median(times(b)))).unwrap_or(0);
        let per_section = entrants.iter().enumerate().map(|(nth, entrant)| {
            let (microseconds, quads) = (median(times(nth)) * 1e6 / sections as f64, entrant.quads / sections);
            (entrant.name, json!({ "microseconds": microseconds, "quads": quads, "bytes": quads * entrant.quad_bytes }))
        });
        let process = ("process", json!({ "peak_bytes": own_peak_bytes()? }));
        let details = per_section.chain([process]).collect();
        Ok(Row { name, case, ratio: median_ratio(times(fastest), times(0)), details })
    }
}
