//! Mixed models for items that are each measured under two conditions.
//!
//! With a random intercept for the item, an item's mean and its difference are independent, so
//! REML and Satterthwaite's degrees of freedom have a closed form. `docs/methods.md` derives it.

use super::describe::sum_of_squares;
use super::{Estimate, mean, standard_deviation};

/// One item's values under the first and the second condition.
pub type Pair = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    TooFewItems,
    /// Every item has the same difference, so there is no error to test against.
    NoVariation,
}

/// `value ~ condition + (1 | item)`
#[derive(Clone, Debug, PartialEq)]
pub struct OneWay {
    /// The second condition minus the first.
    pub effect: Estimate,
    pub means: [Estimate; 2],
    /// The item variance is estimated as zero.
    pub singular: bool,
}

/// `value ~ condition * class + (1 | item)`, where each item is in one of two classes.
#[derive(Clone, Debug, PartialEq)]
pub struct TwoWay {
    /// The second simple effect minus the first.
    pub interaction: Estimate,
    /// Within each condition, the second class minus the first.
    pub simple: [Estimate; 2],
    /// By condition, then class.
    pub means: [[Estimate; 2]; 2],
    pub singular: bool,
}

pub fn one_way(items: &[Pair]) -> Result<OneWay, Unfit> {
    let errors = Errors::fit(&[items])?;
    let (means, weight) = (condition_means(items), 1.0 / items.len() as f64);
    Ok(OneWay {
        effect: errors.within(means[1] - means[0], weight)?,
        means: [errors.between(means[0], weight)?, errors.between(means[1], weight)?],
        singular: errors.singular,
    })
}

pub fn two_way(classes: [&[Pair]; 2]) -> Result<TwoWay, Unfit> {
    let errors = Errors::fit(&classes)?;
    let means = classes.map(condition_means);
    let weights = classes.map(|items| 1.0 / items.len() as f64);
    let both = weights[0] + weights[1];
    let simple = [0, 1].map(|condition| means[1][condition] - means[0][condition]);
    let cell =
        |condition: usize, class: usize| errors.between(means[class][condition], weights[class]);
    Ok(TwoWay {
        interaction: errors.within(simple[1] - simple[0], both)?,
        simple: [errors.between(simple[0], both)?, errors.between(simple[1], both)?],
        means: [[cell(0, 0)?, cell(0, 1)?], [cell(1, 0)?, cell(1, 1)?]],
        singular: errors.singular,
    })
}

fn condition_means(items: &[Pair]) -> Pair {
    [0, 1].map(|condition| mean(&items.iter().map(|item| item[condition]).collect::<Vec<f64>>()))
}

/// The two error strata of the design.
struct Errors {
    residual_variance: f64,
    residual_df: f64,
    /// Residual plus item variance.
    total_variance: f64,
    total_df: f64,
    singular: bool,
    standard_deviation: f64,
}

impl Errors {
    /// Below this, a variance of cosines is rounding noise.
    const NEGLIGIBLE_VARIANCE: f64 = 1e-24;

    fn fit(classes: &[&[Pair]]) -> Result<Self, Unfit> {
        let values: Vec<f64> = classes.concat().into_flattened();
        let df = (values.len() / 2) as f64 - classes.len() as f64;
        if df < 1.0 || classes.iter().any(|items| items.is_empty()) {
            return Err(Unfit::TooFewItems);
        }
        let mean_square = |sign: f64| {
            let of_class = |items: &&[Pair]| {
                sum_of_squares(&items.iter().map(|[a, b]| b + sign * a).collect::<Vec<f64>>())
            };
            classes.iter().map(of_class).sum::<f64>() / (2.0 * df)
        };
        let (within, between) = (mean_square(-1.0), mean_square(1.0));
        if within < Self::NEGLIGIBLE_VARIANCE {
            return Err(Unfit::NoVariation);
        }
        let total_variance = (within + between) / 2.0;
        // REML cannot make the item variance negative. At zero, the strata pool into one.
        let singular = between <= within;
        let (residual_variance, residual_df, total_df) = if singular {
            (total_variance, 2.0 * df, 2.0 * df)
        } else {
            (within, df, df * (within + between).powi(2) / (within.powi(2) + between.powi(2)))
        };
        let standard_deviation = standard_deviation(&values);
        Ok(Self {
            residual_variance,
            residual_df,
            total_variance,
            total_df,
            singular,
            standard_deviation,
        })
    }

    /// A contrast of within-item differences; `weight` sums 1/n over the classes involved.
    fn within(&self, b: f64, weight: f64) -> Result<Estimate, Unfit> {
        self.estimate(b, 2.0 * self.residual_variance * weight, self.residual_df)
    }

    /// A mean or a contrast under one condition.
    fn between(&self, b: f64, weight: f64) -> Result<Estimate, Unfit> {
        self.estimate(b, self.total_variance * weight, self.total_df)
    }

    fn estimate(&self, b: f64, variance: f64, df: f64) -> Result<Estimate, Unfit> {
        Estimate::new(b, variance, df, self.standard_deviation).ok_or(Unfit::NoVariation)
    }
}
