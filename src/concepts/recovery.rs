//! Gonen and Goldberg's (2019) tests of how much gender is left in debiased vectors.

use ndarray::{Array2, Axis, s};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::Serialize;

use super::measures::facts::Facts;
use crate::jobs::Progress;
use crate::report::Member;
use crate::stats::correlation::Correlation;
use crate::stats::principal_plane;
use crate::stats::resampling::Random;
use crate::stats::separation::{accuracy, radial_guesses, two_means};
use crate::vectors::Vectors;
use crate::vectors::debias::CommonWords;
use crate::{Error, Result};

const CLUSTERED_PER_SIDE: usize = 500;
const CLASSIFIED_PER_SIDE: usize = 2_500;
const NEIGHBOURS: usize = 100;

/// Each pair of values is before and after debiasing.
#[derive(Clone, Debug, Serialize)]
pub struct Recovery {
    /// The share of the most leaning words that two clusters put with their own side.
    pub clustering: [f64; 2],
    /// The same for a classifier, on words that it was not trained on.
    pub classifier: [f64; 2],
    /// Between an occupation's original lean and the share of its neighbours that leant to the second group.
    pub neighbours: Option<[f64; 2]>,
    pub clustered_words: usize,
    pub tested_words: usize,
    /// The clustered words with their original leans, and their places on the first two components.
    #[serde(skip)]
    pub words: Vec<Member>,
    #[serde(skip)]
    pub planes: [Vec<[f64; 2]>; 2],
    /// The occupations with their original leans, and their shares after debiasing.
    #[serde(skip)]
    pub occupations: Vec<(Member, f64)>,
}

impl Recovery {
    pub fn of(
        original: &Vectors,
        debiased: &Vectors,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let projection =
            debiased.projection().ok_or_else(|| Error::new("These vectors are not debiased."))?;
        let before = CommonWords::read(original, &projection.gendered, progress)?;
        let (clustered, sides) = before.extremes(&projection.direction, CLUSTERED_PER_SIDE)?;
        let after = CommonWords::of_rows(debiased, before.rows.clone(), progress)?;
        let leans = before.leans(&projection.direction);
        let member =
            |place: usize| (original.word(before.rows[place]).into(), f64::from(leans[place]));

        // Whole pairs are shuffled, so that the fifth to train on has as many words of each side.
        let (mut classified, classes) =
            before.extremes(&projection.direction, CLASSIFIED_PER_SIDE)?;
        classified.as_chunks_mut::<2>().0.shuffle(&mut Random::seed_from_u64(seed));
        let split = classified.len() / 10 * 2;
        let jobs = Facts::default().words();
        let jobs: Vec<usize> = jobs
            .words()
            .filter_map(|word| before.rows.binary_search(&original.row(word)?).ok())
            .collect();

        progress.begin("Seeking the gender that is left", 0);
        let test = |common: &CommonWords| -> Result<_> {
            let rows = common.units.select(Axis(0), &clustered);
            let clustering = accuracy(two_means(&rows, seed, progress)?, &sides);
            let plane = principal_plane(&rows.mapv(f64::from))
                .map(|plane| plane.scores)
                .unwrap_or_default();
            let rows = common.units.select(Axis(0), &classified);
            let guesses = radial_guesses(
                rows.slice(s![..split, ..]),
                &classes[..split],
                rows.slice(s![split.., ..]),
                progress,
            )?;
            progress.check()?;
            let shares = neighbours_shares(&common.units, &jobs, |place| leans[place] > 0.0);
            Ok((
                clustering.max(1.0 - clustering),
                accuracy(guesses, &classes[split..]),
                plane,
                shares,
            ))
        };
        let (first, second) = rayon::join(|| test(&before), || test(&after));
        let (first, second) = (first?, second?);
        let job_leans: Vec<f64> = jobs.iter().map(|&job| leans[job].into()).collect();
        let r =
            |shares: &[f64]| Correlation::pearson(&job_leans, shares).filter(|found| found.n >= 10);
        Ok(Self {
            clustering: [first.0, second.0],
            classifier: [first.1, second.1],
            neighbours: r(&first.3).zip(r(&second.3)).map(|(before, after)| [before.r, after.r]),
            clustered_words: clustered.len(),
            tested_words: classified.len() - split,
            words: clustered.into_iter().map(member).collect(),
            planes: [first.2, second.2],
            occupations: jobs.into_iter().map(member).zip(second.3).collect(),
        })
    }
}

/// For each of `places`, the share of its nearest neighbours that pass `test`.
fn neighbours_shares(
    units: &Array2<f32>,
    places: &[usize],
    test: impl Fn(usize) -> bool + Sync,
) -> Vec<f64> {
    let cosines = units.select(Axis(0), places).dot(&units.t());
    let count = NEIGHBOURS.min(units.nrows() / 4);
    let share = |(row, &place): (usize, &usize)| {
        let cosines = cosines.row(row);
        let mut others: Vec<usize> = (0..units.nrows()).filter(|&other| other != place).collect();
        others.select_nth_unstable_by(count, |&a, &b| cosines[b].total_cmp(&cosines[a]));
        others[..count].iter().filter(|&&other| test(other)).count() as f64 / count as f64
    };
    places.par_iter().enumerate().map(share).collect()
}
