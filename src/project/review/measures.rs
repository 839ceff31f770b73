//! An analysis in a few numbers, under names that stay the same from version to version.

use serde::{Deserialize, Serialize};

use crate::report::table::Cell;

pub const EFFECT: &str = "B";
pub const INTERVAL: &str = "95% CI";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    /// Such as a study's title.
    pub topic: String,
    pub name: String,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Count(usize),
    /// With its decimal places.
    Decimal(f64, u8),
    Interval([f64; 2], u8),
    P(f64),
    /// From a classifier, whose last digits depend on the processor.
    Score(f64),
}

impl Value {
    pub fn cell(self) -> Cell {
        match self {
            Self::Count(count) => Cell::Count(count),
            Self::Decimal(value, places) => Cell::Decimal(value, places.into()),
            Self::Interval(bounds, places) => Cell::Interval(bounds, places.into()),
            Self::P(p) => Cell::P(p),
            Self::Score(score) => Cell::Decimal(score, 3),
        }
    }

    pub fn numbers(self) -> Vec<f64> {
        match self {
            Self::Interval(bounds, _) => bounds.into(),
            other => other.cell().number().into_iter().collect(),
        }
    }

    /// Whether the two differ by no more than rounding on another processor explains.
    pub fn agrees_with(self, other: Self) -> bool {
        let tolerance = match self {
            Self::Count(_) => 0.0,
            Self::Score(_) => 5e-4,
            _ => 1e-6,
        };
        let is_close = |(a, b): (f64, f64)| (a - b).abs() <= tolerance * b.abs().max(1.0);
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && self.numbers().into_iter().zip(other.numbers()).all(is_close)
    }
}

impl Measure {
    pub fn is_about(&self, other: &Self) -> bool {
        (&self.topic, &self.name) == (&other.topic, &other.name)
    }

    pub fn is_sound(&self) -> bool {
        self.value.numbers().iter().all(|number| number.is_finite())
    }
}
