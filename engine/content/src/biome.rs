use crate::StateId;

#[derive(Clone, Copy, Debug)]
pub struct Biome {
    pub surface: Option<StateId>,
    pub vegetation: f64,
}
