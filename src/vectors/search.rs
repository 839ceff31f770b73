//! The exact best matches for a direction, over the whole vocabulary.

use std::ops::Range;

use rayon::prelude::*;

use super::sketch::Sketch;
use super::{Vector, Vectors};
use crate::Result;
use crate::jobs::Progress;

const BLOCK_ROWS: usize = 16_384;
/// Covers the rounding of the bounds themselves, relative to the query's length.
const SLACK: f32 = 1e-5;

#[derive(Clone, Debug)]
pub struct Match {
    pub row: usize,
    /// The dot product of the query and the row's unit vector.
    pub score: f64,
    pub unit: Vector,
}

impl Vectors {
    /// The `most` rows among `rows` that score highest against `query`, best first.
    pub fn best_matches(
        &self,
        query: &Vector,
        rows: Range<usize>,
        most: usize,
        progress: &Progress,
    ) -> Result<Vec<Match>> {
        let sketch = self.sketch(progress)?;
        let Some(coded) = Query::new(query).filter(|_| most > 0) else { return Ok(Vec::new()) };
        let blocks: Vec<Range<usize>> = rows
            .clone()
            .step_by(BLOCK_ROWS)
            .map(|start| start..rows.end.min(start + BLOCK_ROWS))
            .collect();
        let shortlist = blocks
            .into_par_iter()
            .try_fold(
                || Shortlist::new(most),
                |mut shortlist, block| {
                    pulp::Arch::new().dispatch(Scan {
                        sketch,
                        query: &coded,
                        block,
                        shortlist: &mut shortlist,
                    });
                    progress.check().map(|()| shortlist)
                },
            )
            .try_reduce(|| Shortlist::new(most), |a, b| Ok(a.merged(b)))?;

        let mut matches = Vec::new();
        for candidate in shortlist.candidates {
            if let Ok(unit) = self.unit(candidate.row)? {
                matches.push(Match { row: candidate.row, score: unit.dot(query), unit });
            }
            progress.check()?;
        }
        self.check_unchanged()?;
        matches.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.row.cmp(&b.row)));
        matches.truncate(most);
        Ok(matches)
    }
}

/// The query's direction in 16 bits.
struct Query {
    codes: Vec<i16>,
    step: f32,
    error: f32,
}

impl Query {
    fn new(query: &Vector) -> Option<Self> {
        let length = Some(query.dot(query).sqrt()).filter(|length| length.is_normal())?;
        // A dot product of codes is at most the product of their lengths, which must fit 32 bits.
        let longest_row = 127.0 * (query.len() as f64).sqrt();
        let scale = (f64::from(i32::MAX) / longest_row / 2.0).min(i16::MAX.into());
        let scaled = query * (scale / length);
        let error =
            scaled.iter().map(|value| (value - value.round()).powi(2)).sum::<f64>().sqrt() / scale;
        let codes = scaled.iter().map(|value| value.round() as i16).collect();
        Some(Self { codes, step: (1.0 / scale) as f32, error: error as f32 })
    }
}

struct Candidate {
    row: usize,
    at_least: f32,
    at_most: f32,
}

/// The rows that may be among the best.
struct Shortlist {
    most: usize,
    candidates: Vec<Candidate>,
    /// `most` rows are known to score at least this.
    threshold: f32,
    prune_at: usize,
}

impl Shortlist {
    fn new(most: usize) -> Self {
        Self { most, candidates: Vec::new(), threshold: f32::MIN, prune_at: most.saturating_mul(2) }
    }

    fn prune(&mut self) {
        if self.candidates.len() > self.most {
            let (_, last, _) = self
                .candidates
                .select_nth_unstable_by(self.most - 1, |a, b| b.at_least.total_cmp(&a.at_least));
            self.threshold = last.at_least;
            self.candidates.retain(|candidate| candidate.at_most >= self.threshold);
            self.prune_at = 2 * self.candidates.len();
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.candidates.extend(other.candidates);
        self.prune();
        self
    }
}

/// Compiled for each set of vector instructions, and chosen at run time.
struct Scan<'a> {
    sketch: &'a Sketch,
    query: &'a Query,
    block: Range<usize>,
    shortlist: &'a mut Shortlist,
}

impl pulp::WithSimd for Scan<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Self { sketch, query, block, shortlist } = self;
        for row in block {
            let coded = sketch.row(row);
            let mut dot = 0_i32;
            for (&a, &b) in coded.codes.iter().zip(&query.codes) {
                dot += i32::from(a) * i32::from(b);
            }
            let estimate = dot as f32 * coded.step * query.step;
            // By Cauchy and Schwarz, each rounding moves the score by at most its own length.
            let margin = coded.error + query.error * (1.0 + coded.error) + SLACK;
            if estimate + margin >= shortlist.threshold && coded.step > 0.0 {
                shortlist.candidates.push(Candidate {
                    row,
                    at_least: estimate - margin,
                    at_most: estimate + margin,
                });
                if shortlist.candidates.len() >= shortlist.prune_at {
                    shortlist.prune();
                }
            }
        }
    }
}
