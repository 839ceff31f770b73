//! Each response's cosine to its cue, and each participant's mean.

use std::sync::Arc;

use rayon::prelude::*;

use super::survey::Survey;
use crate::jobs::Progress;
use crate::report::wording::some_of;
use crate::vectors::Vectors;
use crate::{Error, Problem, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub responses: usize,
    /// Those of which the vectors have both the cue and the response.
    pub eligible: usize,
    sum: f64,
}

impl Score {
    pub fn similarity(&self) -> Option<f64> {
        (self.eligible > 0).then(|| self.sum / self.eligible as f64)
    }
}

pub struct Scores {
    pub survey: Arc<Survey>,
    pub vectors: Arc<Vectors>,
    /// One for each response; not a number if it is not eligible.
    cosines: Vec<f32>,
    /// One for each word, where the vectors are in order of frequency.
    pub ranks: Vec<Option<usize>>,
    /// One for each participant.
    pub people: Vec<Score>,
    pub problems: Vec<Problem>,
}

impl Scores {
    pub fn of(survey: &Arc<Survey>, vectors: &Arc<Vectors>, progress: &Progress) -> Result<Self> {
        progress.begin("Looking up the words", survey.words.len() as u64);
        let rows: Vec<Option<usize>> =
            survey.words.par_iter().map(|word| vectors.row(word)).collect();
        let units = rows.par_iter().map(|row| {
            progress.advance(1)?;
            let Some(row) = *row else { return Ok(None) };
            Ok(vectors.values(row)?.ok().map(|mut values| {
                let scale =
                    1.0 / values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
                values.iter_mut().for_each(|value| *value = (f64::from(*value) * scale) as f32);
                values
            }))
        });
        let units: Vec<Option<Vec<f32>>> = units.collect::<Result<_>>()?;
        vectors.check_unchanged()?;

        progress.begin("Computing cosines", survey.cues.len() as u64);
        let mut cosines = vec![f32::NAN; survey.responses.len()];
        let mut rest = &mut cosines[..];
        let slices: Vec<_> = survey
            .cues
            .iter()
            .filter_map(|cue| Some((cue, rest.split_off_mut(..cue.len())?)))
            .collect();
        // Many people give the same response, so each thread keeps the last cosine of every word.
        let arch = pulp::Arch::new();
        let last_cosines = || vec![(u32::MAX, 0.0); units.len()];
        slices.into_par_iter().with_min_len(256).try_for_each_init(
            last_cosines,
            |last, (cue, cosines)| {
                for (response, cosine) in survey.responses[cue.clone()].iter().zip(cosines) {
                    let known = &mut last[response.word as usize];
                    if known.0 != response.cue {
                        let pair = units[response.cue as usize]
                            .as_ref()
                            .zip(units[response.word as usize].as_ref());
                        *known = (
                            response.cue,
                            pair.map_or(f32::NAN, |(a, b)| arch.dispatch(Dot(a, b))),
                        );
                    }
                    *cosine = known.1;
                }
                progress.advance(1)
            },
        )?;

        let mut people = vec![Score::default(); survey.people.ids.len()];
        for (response, &cosine) in survey.responses.iter().zip(&cosines) {
            let score = &mut people[response.participant as usize];
            score.responses += 1;
            if !cosine.is_nan() {
                (score.eligible, score.sum) = (score.eligible + 1, score.sum + f64::from(cosine));
            }
        }
        let lost_cues: Vec<&str> = survey
            .cues
            .iter()
            .filter(|cue| units[survey.responses[cue.start].cue as usize].is_none())
            .map(|cue| &**survey.cue_word(cue))
            .collect();
        if people.iter().all(|score| score.eligible == 0) {
            let lost: Vec<&str> = survey
                .words
                .iter()
                .zip(&units)
                .filter(|(_, unit)| unit.is_none())
                .map(|(word, _)| &**word)
                .collect();
            return Err(Error::new(format!(
                "No cue and response were both found in {}. Open vectors in the language of these words: {}.",
                vectors.name(),
                some_of(&lost)
            )));
        }
        let mut problems = vectors.problems();
        if !lost_cues.is_empty() {
            let advice = if vectors.subset().is_some() {
                "Their responses are not eligible. A full vector file may have them"
            } else {
                "Their responses are not eligible"
            };
            problems.push(Problem::new(
                vectors.name(),
                format!("these cues are missing: {}", some_of(&lost_cues)),
                advice,
            ));
        }
        let ranks = rows.into_iter().map(|row| vectors.frequency_rank(row?)).collect();
        Ok(Self {
            survey: Arc::clone(survey),
            vectors: Arc::clone(vectors),
            cosines,
            ranks,
            people,
            problems,
        })
    }

    pub fn cosine(&self, response: usize) -> Option<f64> {
        Some(f64::from(self.cosines[response])).filter(|cosine| !cosine.is_nan())
    }
}

/// The sums run in the same order on every processor, so the result is the same too.
struct Dot<'a>(&'a [f32], &'a [f32]);

impl pulp::WithSimd for Dot<'_> {
    type Output = f32;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> f32 {
        const LANES: usize = 16;
        let ((a, a_rest), (b, b_rest)) = (self.0.as_chunks::<LANES>(), self.1.as_chunks::<LANES>());
        let mut sums = [0.0; LANES];
        for (a, b) in a.iter().zip(b) {
            sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
        }
        let rest: f32 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
        (0..4)
            .map(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]))
            .sum::<f32>()
            + rest
    }
}
