//! The arithmetic of each measure, on the words themselves or on a resample of them.

use std::ops::Range;

use ndarray::{Array1, Array2, Axis};

use super::query::Query;
use super::{Lists, Measure, Settings};
use crate::concepts::products::Products;
use crate::lists::pairing::{Pairing, Places};
use crate::lists::resolve::Resolved;
use crate::stats::correlation::Correlation;
use crate::stats::logistic;
use crate::stats::resampling::{NEGLIGIBLE, Random, drawn_places};
use crate::stats::{leading_weights, mean, standard_deviation};
use crate::{Error, Result};

/// Places of words, in which a word may come several times.
pub struct Sample {
    /// Each list keeps its number of words.
    pub targets: Vec<usize>,
    pub poles: Places,
}

pub struct Scorer {
    measure: Measure,
    pub pairing: Pairing,
    pub pairs_are_guessed: bool,
    /// For each target of WEFAT, its real figure.
    pub facts: Vec<f64>,
    /// The places of each list of targets.
    lists: Vec<Range<usize>>,
    poles: [Array2<f64>; 2],
    products: [Products; 2],
    lengths: Vec<f64>,
    /// For each target of RNSB, the classifier's probability of B.
    probabilities: Vec<f64>,
    /// For the measures on pairs: the dot products of the pairs' differences, by the places in A.
    pair_products: Array2<f64>,
}

impl Scorer {
    pub fn new(lists: &Lists, query: &Query, settings: Settings) -> Result<Self> {
        let measure = query.measure;
        let is_stored =
            measure == Measure::Ripa || settings.stored_lengths && measure.has_length_choice();
        let rows = |list: &Resolved| match is_stored {
            false => list.units(),
            true => {
                let lengths: Array1<f64> =
                    list.items.iter().map(|item| item.found.length).collect();
                list.units() * lengths.insert_axis(Axis(1))
            }
        };
        let targets = stacked(&lists.targets.iter().map(rows).collect::<Vec<_>>());
        let poles = lists.poles.each_ref().map(rows);

        let mut pairing = Pairing::stated(lists.poles.each_ref());
        let pairs_are_guessed = measure.needs_pairs() && pairing.pairs.is_empty();
        if pairs_are_guessed {
            let guessed = Pairing::by_position(lists.poles.each_ref());
            pairing = guessed.filter(|pairing| !pairing.pairs.is_empty()).ok_or_else(|| {
                Error::new(format!(
                    "{} needs pairs of counterparts in “{}” and “{}”. Give the lists a column “pair”, or \
                     make them equally long and in matching order.",
                    measure.name(),
                    lists.poles[0].list.name,
                    lists.poles[1].list.name
                ))
            })?;
        }
        let mut differences = Array2::zeros(poles[0].dim());
        for &[a, b] in pairing.pairs.iter().filter(|_| measure.needs_pairs()) {
            differences.row_mut(a).assign(&(&poles[0].row(a) - &poles[1].row(b)));
        }
        let values = query.facts.as_ref().map(|facts| facts.values()).unwrap_or_default();
        let place = |start: &mut usize, list: &Resolved| {
            *start += list.items.len();
            Some(*start - list.items.len()..*start)
        };
        Ok(Self {
            measure,
            pairing,
            pairs_are_guessed,
            facts: lists.items().filter_map(|(_, item)| values.get(&*item.word).copied()).collect(),
            lists: lists.targets.iter().scan(0, place).collect(),
            products: poles.each_ref().map(|pole| Products::of(pole, &targets)),
            lengths: targets.outer_iter().map(|row| row.dot(&row).sqrt()).collect(),
            probabilities: match measure {
                Measure::Rnsb => probabilities_of_b(&poles, &targets),
                _ => Vec::new(),
            },
            pair_products: differences.dot(&differences.t()),
            poles,
        })
    }

    pub fn whole(&self) -> Sample {
        Sample { targets: (0..self.lengths.len()).collect(), poles: self.pairing.all() }
    }

    pub fn draw(&self, random: &mut Random) -> Sample {
        let mut targets = Vec::with_capacity(self.lengths.len());
        self.lists.iter().for_each(|list| targets.extend(drawn_places(list.clone(), random)));
        Sample { targets, poles: self.pairing.draw(random) }
    }

    /// One target's products with the words of A, and with those of B.
    pub fn products_of(&self, target: usize) -> [Vec<f64>; 2] {
        let of_pole =
            |pole: &Products| (0..pole.words()).map(|word| pole.of_word(word)[target]).collect();
        self.products.each_ref().map(of_pole)
    }

    /// Not a number where the measure is undefined.
    pub fn value(&self, sample: &Sample) -> f64 {
        let drawn = |all: &[f64]| sample.targets.iter().map(|&at| all[at]).collect::<Vec<f64>>();
        let r = |correlation: Option<Correlation>| correlation.map_or(f64::NAN, |found| found.r);
        let scores = || drawn(&self.scores(sample));
        match self.measure {
            Measure::Weat => {
                let scores = scores();
                let (x, y) = scores.split_at(self.lists[0].end);
                let spread = standard_deviation(&scores);
                if spread > NEGLIGIBLE { (mean(x) - mean(y)) / spread } else { f64::NAN }
            }
            Measure::Wefat => r(Correlation::pearson(&scores(), &drawn(&self.facts))),
            Measure::Ect => {
                let [a, b] = self.cosines_to_centres(&sample.poles);
                r(Correlation::spearman(&drawn(&a), &drawn(&b)))
            }
            Measure::Rnsb => {
                let scores = scores();
                let even = mean(&scores);
                let terms = scores.iter().filter(|&&p| p > 0.0).map(|p| p / even * (p / even).ln());
                terms.sum::<f64>() / scores.len() as f64
            }
            Measure::DirectBias => mean(&scores().into_iter().map(f64::abs).collect::<Vec<f64>>()),
            _ => mean(&scores()),
        }
    }

    /// For every target, against the sample's poles.
    pub fn scores(&self, Sample { poles, .. }: &Sample) -> Vec<f64> {
        let means = || [0, 1].map(|pole| self.products[pole].means(&poles[pole]));
        let paired = || &poles[0][..self.pairing.pairs.len()];
        match self.measure {
            Measure::Weat => each(means(), |_, a, b| a - b),
            Measure::SingleCategory | Measure::Wefat => {
                let [m, n] = poles.each_ref().map(|words| words.len() as f64);
                let squares = [0, 1].map(|pole| self.products[pole].mean_squares(&poles[pole]));
                each(means(), |target, a, b| {
                    let all = m * squares[0][target] + n * squares[1][target];
                    let variance = (all - (m * a + n * b).powi(2) / (m + n)) / (m + n - 1.0);
                    if variance.sqrt() > NEGLIGIBLE { (a - b) / variance.sqrt() } else { f64::NAN }
                })
            }
            Measure::NormDistance => {
                let centres = self.centres(poles).map(|centre| centre.dot(&centre));
                each(means(), |target, a, b| {
                    let distance = |product: f64, centre: f64| {
                        (self.lengths[target].powi(2) - 2.0 * product + centre).max(0.0).sqrt()
                    };
                    distance(a, centres[0]) - distance(b, centres[1])
                })
            }
            Measure::Rnsb => self.probabilities.clone(),
            Measure::Mac => each(means(), |_, a, b| 1.0 - (a + b) / 2.0),
            Measure::Ect => each(self.cosines_to_centres(poles), |_, a, b| a - b),
            Measure::SemAxis => {
                let [to, from] = self.centres(poles);
                let axis = (to - from).pow2().sum().sqrt();
                each(means(), |target, a, b| (a - b) / (axis * self.lengths[target]))
            }
            Measure::Ripa => {
                let weight =
                    |&a: &usize| self.pair_products[[a, a]].sqrt().recip() / paired().len() as f64;
                self.along_pairs(poles, paired().iter().map(weight))
            }
            Measure::DirectBias => {
                let products =
                    self.pair_products.select(Axis(0), paired()).select(Axis(1), paired());
                self.along_pairs(poles, leading_weights(&products))
            }
        }
    }

    /// Each target's dot product with a weighted sum of the pairs' differences.
    fn along_pairs(&self, poles: &Places, weights: impl IntoIterator<Item = f64>) -> Vec<f64> {
        let mut scores = vec![0.0; self.lengths.len()];
        for ((&a, &b), weight) in poles[0].iter().zip(&poles[1]).zip(weights) {
            let products = self.products[0].of_word(a).iter().zip(self.products[1].of_word(b));
            scores.iter_mut().zip(products).for_each(|(score, (a, b))| *score += weight * (a - b));
        }
        scores
    }

    fn centres(&self, poles: &Places) -> [Array1<f64>; 2] {
        [0, 1].map(|pole| {
            let (rows, words) = (&self.poles[pole], &poles[pole]);
            let sum =
                words.iter().fold(Array1::zeros(rows.ncols()), |sum, &word| sum + rows.row(word));
            sum / words.len() as f64
        })
    }

    pub fn cosines_to_centres(&self, poles: &Places) -> [Vec<f64>; 2] {
        let centres = self.centres(poles).map(|centre| centre.dot(&centre).sqrt());
        [0, 1].map(|pole| {
            let products = self.products[pole].means(&poles[pole]).into_iter().zip(&self.lengths);
            products.map(|(product, length)| product / (length * centres[pole])).collect()
        })
    }
}

/// Each target's score, from its place and its values for A and for B.
fn each([a, b]: [Vec<f64>; 2], score: impl Fn(usize, f64, f64) -> f64) -> Vec<f64> {
    a.into_iter().zip(b).enumerate().map(|(target, (a, b))| score(target, a, b)).collect()
}

fn stacked(parts: &[Array2<f64>]) -> Array2<f64> {
    let views: Vec<_> = parts.iter().map(|part| part.view()).collect();
    ndarray::concatenate(Axis(0), &views).expect("all words come from one set of vectors")
}

fn probabilities_of_b(poles: &[Array2<f64>; 2], targets: &Array2<f64>) -> Vec<f64> {
    let narrow = |rows: &Array2<f64>| rows.mapv(|value| value as f32);
    let is_b = [vec![false; poles[0].nrows()], vec![true; poles[1].nrows()]].concat();
    let model = logistic::fit(narrow(&stacked(poles)).view(), &is_b, 1.0);
    narrow(targets).outer_iter().map(|row| model.probability(row).into()).collect()
}
