//! Cave culling: which sections a straight line from the eye could reach without passing through full cubes.

use glam::IVec3;
use packwright_content::Side;
use packwright_mesh::Passages;
use rustc_hash::FxHashMap;

/// Over more sections than this, the search would cost more than it saves.
const LARGEST_SEARCH: i64 = 1 << 17;

#[derive(Default)]
pub(crate) struct Sight {
    /// A section that is not here is open.
    passages: FxHashMap<IVec3, Passages>,
    /// The eye's section, and what was found from there. It holds until either that or a passage changes.
    last: Option<(IVec3, Option<Search>)>,
}

/// A box of sections that holds all the obstacles, with a margin of open ones.
struct Search {
    least: IVec3,
    size: IVec3,
    /// For each section, a bit for each side through which sight comes in.
    entrances: Vec<u8>,
}

impl Sight {
    pub(crate) fn set(&mut self, position: IVec3, passages: Passages) {
        let before = match passages {
            Passages::OPEN => self.passages.remove(&position),
            _ => self.passages.insert(position, passages),
        };
        self.last.take_if(|_| before.unwrap_or(Passages::OPEN) != passages);
    }

    pub(crate) fn look_from(&mut self, eye: IVec3) {
        if self.last.as_ref().is_none_or(|(last_eye, _)| *last_eye != eye) {
            self.last = Some((eye, Search::new(&self.passages, eye)));
        }
    }

    pub(crate) fn reaches(&self, position: IVec3) -> bool {
        let Some((_, Some(search))) = &self.last else { return true };
        search.index(position).is_none_or(|index| search.entrances[index] != 0)
    }
}

impl Search {
    /// A line never turns back along any axis, so one sweep outward from the eye meets each section after all that
    /// can lead to it. From outside the box, the eye sees no more than it would from the nearest part of the margin.
    fn new(passages: &FxHashMap<IVec3, Passages>, eye: IVec3) -> Option<Self> {
        let least = passages.keys().copied().reduce(IVec3::min)? - 1;
        let most = passages.keys().copied().reduce(IVec3::max)? + 1;
        let (size, eye) = (most - least + 1, eye.clamp(least, most));
        let volume = size.to_array().into_iter().fold(1, |volume: i64, edge| volume.saturating_mul(edge.into()));
        let entrances = (volume <= LARGEST_SEARCH).then(|| vec![0; volume as usize])?;
        let mut search = Self { least, size, entrances };
        let outward = |axis: usize| (eye[axis]..=most[axis]).chain((least[axis]..eye[axis]).rev());
        for at in outward(0).flat_map(|x| outward(1).flat_map(move |y| outward(2).map(move |z| IVec3::new(x, y, z)))) {
            let index = search.index(at)?;
            let exits = match search.entrances[index] {
                _ if at == eye => {
                    search.entrances[index] = u8::MAX;
                    u8::MAX
                }
                0 => continue,
                entrances => passages.get(&at).unwrap_or(&Passages::OPEN).exits(entrances),
            };
            for side in Side::ALL.into_iter().filter(|side| exits >> *side as u8 & 1 == 1) {
                let step = IVec3::from(side.offset());
                if let Some(next) = search.index(at + step).filter(|_| (at - eye).dot(step) >= 0) {
                    search.entrances[next] |= 1 << side.opposite() as u8;
                }
            }
        }
        Some(search)
    }

    fn index(&self, position: IVec3) -> Option<usize> {
        let at = position - self.least;
        let is_inside = at.cmpge(IVec3::ZERO).all() && at.cmplt(self.size).all();
        is_inside.then(|| (at.z + self.size.z * (at.y + self.size.y * at.x)) as usize)
    }
}
