//! Each response's cosine to its cue, and each participant's mean.

use std::sync::Arc;

use rayon::prelude::*;

use super::survey::{Survey, sorted_by_number};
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
        let rows: Vec<Option<usize>> =
            survey.words.par_iter().map(|word| vectors.row(word)).collect();
        let unit = |word: usize| rows[word].map_or(Ok(None), |row| unit(vectors, row));
        progress.begin("Computing cosines", (survey.cues.len() + survey.words.len()) as u64);
        let cue_units = survey.cues.par_iter().map(|cue| {
            progress.advance(1).and_then(|()| unit(survey.responses[cue.start].cue as usize))
        });
        let cue_units: Vec<Option<Vec<f32>>> = cue_units.collect::<Result<_>>()?;

        // Going word by word reads each response's vector once, and the cues' fit the processor's cache.
        let places =
            survey.cues.iter().zip(0_u32..).flat_map(|(responses, cue)| {
                responses.clone().map(move |response| (response, cue))
            });
        let mut uses = sorted_by_number(
            places.map(|(response, cue)| Use {
                response: response as u32,
                word: survey.responses[response].word,
                cue,
                cosine: f32::NAN,
            }),
            survey.words.len(),
            |used| used.word,
        );
        let arch = pulp::Arch::new();
        uses.chunk_by_mut(|a, b| a.word == b.word)
            .collect::<Vec<_>>()
            .into_par_iter()
            .try_for_each(|uses| {
                if let Some(own) = unit(uses[0].word as usize)? {
                    for same in uses.chunk_by_mut(|a, b| a.cue == b.cue) {
                        let cosine = cue_units[same[0].cue as usize]
                            .as_ref()
                            .map_or(f32::NAN, |cue| arch.dispatch(Dot(cue, &own)));
                        same.iter_mut().for_each(|used| used.cosine = cosine);
                    }
                }
                progress.advance(1)
            })?;
        vectors.check_unchanged()?;
        let mut cosines = vec![f32::NAN; survey.responses.len()];
        uses.into_iter().for_each(|used| cosines[used.response as usize] = used.cosine);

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
            .zip(&cue_units)
            .filter(|(_, unit)| unit.is_none())
            .map(|(cue, _)| &**survey.cue_word(cue))
            .collect();
        if people.iter().all(|score| score.eligible == 0) {
            let lost: Vec<&str> = survey
                .words
                .iter()
                .zip(&rows)
                .filter(|(_, row)| row.is_none())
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

/// A response, among the others with its word.
#[derive(Clone, Copy, Default)]
struct Use {
    response: u32,
    word: u32,
    /// An index into the survey's cues.
    cue: u32,
    cosine: f32,
}

/// None for a damaged row.
fn unit(vectors: &Vectors, row: usize) -> Result<Option<Vec<f32>>> {
    Ok(vectors.unit(row)?.ok().map(|unit| unit.iter().map(|&value| value as f32).collect()))
}

struct Dot<'a>(&'a [f32], &'a [f32]);

impl pulp::WithSimd for Dot<'_> {
    type Output = f32;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, simd: S) -> f32 {
        let ((a, a_rest), (b, b_rest)) = (S::as_simd_f32s(self.0), S::as_simd_f32s(self.1));
        let mut sums = [simd.splat_f32s(0.0); 2];
        for (&a, &b) in a.iter().zip(b) {
            // Two sums in turn, so that one need not wait for the other.
            sums = [sums[1], simd.mul_add_e_f32s(a, b, sums[0])];
        }
        let mut sum = simd.reduce_sum_f32s(simd.add_f32s(sums[0], sums[1]));
        for (a, b) in a_rest.iter().zip(b_rest) {
            sum += a * b;
        }
        sum
    }
}
