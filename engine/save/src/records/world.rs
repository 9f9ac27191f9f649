use glam::IVec3;
use packwright_actors::Mode;
use packwright_content::{DAY, Digest, Id, Sky, Weather};
use packwright_world::{CELLS, Section};

use super::{Packer, Unpacker, code, pick, require};
use crate::{Globals, error::Fault, stored};

pub(super) const WEATHERS: [Weather; 3] = [Weather::Clear, Weather::Rain, Weather::Thunder];

pub(super) fn mode(is_creative: bool) -> Mode {
    if is_creative { Mode::Creative } else { Mode::Survival }
}

pub(crate) fn pack_globals(globals: &Globals) -> stored::Globals {
    let Globals { tick, seed, sky, mode, content, numbered, rolls, ref peopled, ref mod_states, ref turns, ties: _ } =
        *globals;
    stored::Globals {
        tick,
        seed,
        weather: code(&WEATHERS, sky.weather),
        time_of_day: sky.time_of_day,
        is_creative: mode == Mode::Creative,
        content: content.0,
        numbered,
        rolls,
        peopled: peopled.iter().copied().collect(),
        mod_states: mod_states.iter().map(|(id, state)| (id.to_string(), state.clone())).collect(),
        turns: turns.iter().map(|(rank, turns)| (*rank, turns.map(|it| it as u64))).collect(),
    }
}

pub(crate) fn unpack_globals(globals: stored::Globals, _: &Unpacker<'_>) -> Result<Globals, Fault> {
    let stored::Globals { tick, seed, time_of_day, numbered, rolls, .. } = globals;
    require(time_of_day < DAY, "the time of day")?;
    Ok(Globals {
        tick,
        seed,
        sky: Sky { weather: pick(&WEATHERS, globals.weather)?, time_of_day },
        mode: mode(globals.is_creative),
        content: Digest(globals.content),
        numbered,
        rolls,
        ties: <_>::default(),
        peopled: globals.peopled.into_iter().collect(),
        mod_states: globals.mod_states.into_iter().map(|(id, state)| (Id::whole(&id), state)).collect(),
        turns: globals.turns.into_iter().map(|(rank, turns)| (rank, turns.map(|it| it as usize))).collect(),
    })
}

pub(crate) fn pack_section(position: IVec3, section: &Section, packer: &mut Packer<'_>) -> stored::Section {
    let runs = section.runs().into_iter().map(|(place, length)| (packer.state(section.palette()[place]), length));
    stored::Section { position: position.into(), runs: runs.collect() }
}

pub(crate) fn unpack_section(section: stored::Section, names: &Unpacker<'_>) -> Result<(IVec3, Section), Fault> {
    let runs = section.runs.iter().take(CELLS + 1).map(|(place, length)| Ok((names.state(*place)?, *length)));
    let cells = Section::from_runs(&runs.collect::<Result<Vec<_>, Fault>>()?);
    Ok((section.position.into(), cells.ok_or("a section has the wrong number of cells")?))
}
