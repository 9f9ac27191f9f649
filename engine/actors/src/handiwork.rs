//! Breaking, placing and using blocks.

use glam::IVec3;
use packwright_content::{Block, Drop, Generation, Ingredient, Interaction, Stack, StateId, When};
use packwright_world::{Body, Edit, Hit, World, placing, with_pipes_joined, within_reach};

use crate::{Character, Mode};

fn is_among(held: Stack, wanted: &Ingredient) -> bool {
    !held.is_empty() && wanted.accepts(held.resource)
}

/// Without `held`, any tool is taken to be in hand. `luck` rolls one chance.
pub fn drops_of(
    drops: &[Drop],
    held: Option<Stack>,
    holds: impl Fn(&When) -> bool,
    mut luck: impl FnMut(f64) -> bool,
) -> Vec<Stack> {
    let has_tool = |drop: &Drop| drop.tool.as_ref().zip(held).is_none_or(|(tool, held)| is_among(held, tool));
    drops.iter().filter(|it| has_tool(it) && holds(&it.when) && luck(it.chance)).map(|it| it.stack).collect()
}

fn interaction_with(block: &Block, state: StateId, held: Stack) -> Option<&Interaction> {
    let has_item =
        |it: &Interaction| it.item.as_ref().is_none_or(|item| is_among(held, item) && held.amount >= it.takes);
    block.behaviour.interactions.iter().find(|it| has_item(it) && block.meets(state, &it.when))
}

/// Whether a click with `held` would use the block, rather than place against it.
pub fn is_usable(state: StateId, held: Stack, generation: &Generation) -> bool {
    generation.block(state).is_some_and(|block| {
        block.machine.is_some()
            || block.behaviour.menu.is_some()
            || block.behaviour.is_frame
            || block.after_use(state).is_some()
            || interaction_with(block, state, held).is_some()
    })
}

/// What using a block has done.
#[derive(Default)]
pub struct Use {
    pub edits: Vec<Edit>,
    pub gifts: Vec<Stack>,
}

/// One of the block's interactions, or else the throw of a lever. None if it has neither.
pub fn interact(
    cell: IVec3,
    held: &mut Stack,
    (world, generation): (&World, &Generation),
    luck: impl FnMut(f64) -> bool,
) -> Option<Use> {
    let state = world.get(cell)?;
    let block = generation.block(state)?;
    let Some(interaction) = interaction_with(block, state, *held) else {
        return Some(Use { edits: vec![(cell, block.after_use(state)?)], gifts: Vec::new() });
    };
    let gifts = drops_of(&interaction.gives, Some(*held), |when| block.meets(state, when), luck);
    *held = held.less(interaction.takes);
    if interaction.damage > 0 {
        *held = generation.worn_down(*held, interaction.damage);
    }
    let changed = interaction.state.iter().try_fold(state, |state, (name, value)| block.with_value(state, name, value));
    let next = interaction.into.map(|it| generation.blocks[it].default_state).or(changed).filter(|it| *it != state);
    Some(Use { edits: next.map(|next| with_pipes_joined(world, generation, cell, next)).unwrap_or_default(), gifts })
}

impl Character {
    pub fn reaches(&self, cell: IVec3) -> bool {
        within_reach(&self.stance.body, cell)
    }

    fn has_tool_for(&self, block: &Block) -> bool {
        block.behaviour.tool.as_ref().is_some_and(|tool| is_among(self.held(), tool))
    }

    /// Starts on a block, or with None stops.
    pub fn dig(&mut self, cell: Option<IVec3>) {
        self.stance.digging = cell.map(|cell| (cell, 0));
    }

    /// How far the block at `cell` has been broken. At 1 it can be. A placeholder never is.
    pub fn progress_on(&self, cell: IVec3, world: &World, generation: &Generation) -> f32 {
        let block = world.get(cell).and_then(|state| generation.block(state));
        let Some(block) = block.filter(|it| !it.is_liquid && self.reaches(cell)) else { return 0.0 };
        let speed = generation.item(self.held()).filter(|_| self.has_tool_for(block)).map_or(1, |tool| tool.speed);
        let ticks = self.stance.digging.filter(|(at, _)| *at == cell).map_or(0, |(_, ticks)| ticks);
        match block.behaviour.hardness.div_ceil(speed) {
            needed if self.stance.mode == Mode::Creative || ticks >= needed => 1.0,
            needed => ticks as f32 / needed as f32,
        }
    }

    /// If the block is ready to break: wears the tool, and returns that as it was.
    pub fn finish_digging(&mut self, cell: IVec3, world: &World, generation: &Generation) -> Option<Stack> {
        let block = generation.block(world.get(cell)?).filter(|_| self.progress_on(cell, world, generation) >= 1.0)?;
        let tool = self.held();
        if self.stance.mode == Mode::Survival && self.has_tool_for(block) {
            *self.held_mut() = generation.worn_down(tool, 1);
        }
        self.stance.digging = None;
        Some(tool)
    }

    /// What placing the held block would change. `others` are the bodies that it must not be built into.
    pub fn placing(
        &self,
        hit: Hit,
        yaw: f32,
        (world, generation): (&World, &Generation),
        others: &[Body],
    ) -> Option<Vec<Edit>> {
        let block = generation.placed_by(self.held()).filter(|_| self.reaches(hit.cell))?;
        placing(world, generation, block, hit, yaw, &[others, &[self.stance.body]].concat())
    }

    /// Also uses one up.
    pub fn place(&mut self, hit: Hit, yaw: f32, ground: (&World, &Generation), others: &[Body]) -> Vec<Edit> {
        let Some(edits) = self.placing(hit, yaw, ground, others) else { return Vec::new() };
        *self.held_mut() = self.held().less((self.stance.mode == Mode::Survival).into());
        edits
    }
}
