//! The cues on which the two groups differ.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::comparison::Comparison;
use crate::Result;
use crate::jobs::Progress;
use crate::stats::groups::{Summary, false_discovery_rates, welch_p};

/// With fewer people in a group, a t test on one cue is not to be trusted.
pub const LEAST_PARTICIPANTS: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct CueTest {
    pub cue: Arc<str>,
    pub n: [usize; 2],
    pub similarity: [f64; 2],
    pub p: f64,
    /// Adjusted for the number of cues tested.
    pub q: f64,
}

/// Welch's test on each participant's mean for the cue. The clearest difference comes first.
pub fn tests(comparison: &Comparison, progress: &Progress) -> Result<Vec<CueTest>> {
    let (scores, survey) = (&comparison.scores, &comparison.scores.survey);
    progress.begin("Testing the cues", survey.cues.len() as u64);
    let tests = survey.cues.par_iter().map(|cue| {
        let (mut sides, mut start) = ([Summary::default(); 2], cue.start);
        for trial in survey.responses[cue.clone()].chunk_by(|a, b| a.participant == b.participant) {
            let responses = start..start + trial.len();
            start = responses.end;
            if let Some(side) = comparison.side_of(trial[0].participant) {
                let own: Summary =
                    responses.filter_map(|response| scores.cosine(response)).collect();
                (own.n > 0).then(|| sides[side].add(own.mean));
            }
        }
        let p = welch_p(sides.each_ref())
            .filter(|_| sides.iter().all(|side| side.n >= LEAST_PARTICIPANTS));
        progress.advance(1)?;
        Ok(p.map(|p| CueTest {
            cue: Arc::clone(survey.cue_word(cue)),
            n: sides.map(|side| side.n),
            similarity: sides.map(|side| side.mean),
            p,
            q: p,
        }))
    });
    let mut tests: Vec<CueTest> = tests.filter_map(Result::transpose).collect::<Result<_>>()?;
    tests.sort_by(|a, b| a.p.total_cmp(&b.p).then_with(|| a.cue.cmp(&b.cue)));
    let rates = false_discovery_rates(&tests.iter().map(|test| test.p).collect::<Vec<f64>>());
    tests.iter_mut().zip(rates).for_each(|(test, q)| test.q = q);
    Ok(tests)
}
