//! The weights that `tools/fit_scripts.py` fits.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::evidence::Clue;
use super::three_steps::Sign;

#[derive(Deserialize)]
pub struct Model {
    /// Towards the log odds of female.
    pub gender: BTreeMap<Clue, f32>,
    /// Towards the log odds of passing.
    pub passing: BTreeMap<Sign, f64>,
    pub passing_intercept: f64,
    /// The share of rated films that pass, by the number of steps that their script reaches.
    pub passing_by_step: [f64; 4],
    /// The same, among those that reach at least that number.
    pub passing_from_step: [f64; 4],
}

pub static MODEL: LazyLock<Model> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/script-weights.json"))
        .expect("the weights are tested")
});
