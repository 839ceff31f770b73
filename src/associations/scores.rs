//! Each response's cosine to its cue, and each participant's mean.

use std::sync::Arc;

use rayon::prelude::*;

use super::survey::{Survey, sorted_by_number};
use crate::jobs::Progress;
use crate::report::wording::some_of;
use crate::vectors::Vectors;
use crate::{Error, Problem, Result};

/// So many words' vectors fit the processor's second cache.
const BLOCK: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub responses: usize,
    /// Those of which the vectors have both the cue and the response.
    pub eligible: usize,
    sum: f64,
}

impl Score {
    fn add(&mut self, cosine: f32) {
        self.responses += 1;
        if !cosine.is_nan() {
            (self.eligible, self.sum) = (self.eligible + 1, self.sum + f64::from(cosine));
        }
    }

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

        // A block of words has its vectors read once and stays in the processor's cache, while the cues' go by in order.
        let uses = survey.cues.iter().zip(0..).map(|(responses, cue)| {
            survey.responses[responses.clone()]
                .iter()
                .map(move |response| Use { word: response.word, cue })
        });
        let uses = sorted_by_number(
            uses,
            survey.words.len().div_ceil(BLOCK),
            |used| used.word / BLOCK as u32,
            progress,
        )?;
        let blocks =
            (0..survey.words.len().div_ceil(BLOCK)).into_par_iter().with_max_len(1).map(|block| {
                let [start, end] = [block, block + 1]
                    .map(|block| uses.partition_point(|used| (used.word as usize) < block * BLOCK));
                let cosines = cosines_in_block(&uses[start..end], &cue_units, unit, progress)?;
                progress.advance(BLOCK as u64).map(|()| cosines.into_iter())
            });
        let mut blocks: Vec<std::vec::IntoIter<f32>> = blocks.collect::<Result<_>>()?;
        vectors.check_unchanged()?;

        let mut people = vec![Score::default(); survey.people.ids.len()];
        let mut cosines = Vec::with_capacity(survey.responses.len());
        for cue in &survey.cues {
            cosines.extend(survey.responses[cue.clone()].iter().map(|response| {
                let cosine = blocks[response.word as usize / BLOCK].next().unwrap_or(f32::NAN);
                people[response.participant as usize].add(cosine);
                cosine
            }));
            progress.check()?;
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

/// A response, among the others in its block of words.
#[derive(Clone, Copy, Default)]
struct Use {
    word: u32,
    /// An index into the survey's cues.
    cue: u32,
}

fn cosines_in_block(
    uses: &[Use],
    cue_units: &[Option<Vec<f32>>],
    unit: impl Fn(usize) -> Result<Option<Vec<f32>>>,
    progress: &Progress,
) -> Result<Vec<f32>> {
    let arch = pulp::Arch::new();
    let mut units = [const { None }; BLOCK];
    // Many people give the same word to a cue.
    let mut latest = [(u32::MAX, f32::NAN); BLOCK];
    let mut cosines = Vec::with_capacity(uses.len());
    for &Use { word, cue } in uses {
        let place = word as usize % BLOCK;
        if latest[place].0 != cue {
            progress.check()?;
            let own = match &mut units[place] {
                Some(own) => own,
                unread => unread.insert(unit(word as usize)?),
            };
            let both = cue_units[cue as usize].as_ref().zip(own.as_ref());
            latest[place] = (cue, both.map_or(f32::NAN, |(cue, own)| arch.dispatch(Dot(cue, own))));
        }
        cosines.push(latest[place].1);
    }
    Ok(cosines)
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
