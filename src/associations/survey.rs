//! Who answered what to which cue.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

pub use super::people::{Attribute, People};
use super::{Source, read, sample};
use crate::jobs::Progress;
use crate::{Problem, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Response {
    pub participant: u32,
    /// Both index [`Survey::words`].
    pub cue: u32,
    pub word: u32,
    /// From 1.
    pub position: u16,
}

impl Response {
    /// While reading: the word of a row with no response, which still takes up a position.
    pub(super) const GAP: u32 = u32::MAX;
    /// While reading: a position that follows from the order of the rows.
    pub(super) const UNPLACED: u16 = u16::MAX;
}

pub struct Survey {
    pub name: String,
    pub is_invented: bool,
    pub people: People,
    pub words: Vec<Arc<str>>,
    /// By cue, then by participant.
    pub responses: Vec<Response>,
    /// The responses to each cue.
    pub cues: Vec<Range<usize>>,
    pub problems: Vec<Problem>,
}

impl Survey {
    pub fn open(source: &Source, progress: &Progress) -> Result<Self> {
        match &source.file {
            Some(file) => read::read(file, source, progress),
            None => Ok(sample::survey()),
        }
    }

    pub(super) fn new(
        name: String,
        people: People,
        words: Vec<Arc<str>>,
        responses: Vec<Response>,
        problems: Vec<Problem>,
    ) -> Self {
        let cue_from = |start: usize| {
            let cue = responses.get(start)?.cue;
            Some(start..responses.partition_point(|response| response.cue <= cue))
        };
        let cues = std::iter::successors(cue_from(0), |before| cue_from(before.end)).collect();
        Self { name, is_invented: false, people, words, responses, cues, problems }
    }

    pub fn cue_word(&self, cue: &Range<usize>) -> &Arc<str> {
        &self.words[self.responses[cue.start].cue as usize]
    }
}

/// The responses as a [`Survey`] keeps them: in order, with their positions, and without gaps.
pub(super) fn in_order(
    parts: Vec<Vec<Response>>,
    words: usize,
    progress: &Progress,
) -> Result<Vec<Response>> {
    let counts_from_zero = parts.par_iter().flatten_iter().any(|response| response.position == 0);
    let runs = parts.iter().map(|part| part.iter().copied());
    let mut responses = sorted_by_number(runs, words, |response| response.cue, progress)?;
    parts.into_iter().try_for_each(|_freed| progress.check())?;
    responses.par_chunk_by_mut(|a, b| a.cue == b.cue).try_for_each(|to_cue| {
        to_cue.sort_by_key(|response| response.participant);
        for (response, place) in to_cue
            .chunk_by_mut(|a, b| a.participant == b.participant)
            .flat_map(|trial| trial.iter_mut().zip(1..=u16::MAX))
        {
            response.position = match response.position {
                Response::UNPLACED => place,
                position => position + u16::from(counts_from_zero),
            };
        }
        progress.check()
    })?;
    responses.retain(|response| response.word != Response::GAP);
    Ok(responses)
}

/// A counting sort by a key below `keys`, which keeps the order of equal items. It can be cancelled between `runs`.
pub(super) fn sorted_by_number<T: Copy + Default + Send>(
    runs: impl Iterator<Item = impl Iterator<Item = T>> + Clone + Sync,
    keys: usize,
    key: impl Fn(&T) -> u32 + Sync,
    progress: &Progress,
) -> Result<Vec<T>> {
    const FILLED_AT_ONCE: usize = 1 << 20;
    let mut starts = vec![0; keys];
    for run in runs.clone() {
        run.for_each(|item| starts[key(&item) as usize] += 1);
        progress.check()?;
    }
    let total = starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = Vec::with_capacity(total);
    while sorted.len() < total {
        sorted.par_extend(rayon::iter::repeat_n(
            T::default(),
            FILLED_AT_ONCE.min(total - sorted.len()),
        ));
        progress.check()?;
    }
    // The time goes into scattered writes, so two threads each read all items and write half.
    let middle = starts.partition_point(|&start| start < total / 2);
    let (low, high) = sorted.split_at_mut(starts.get(middle).copied().unwrap_or(total));
    [(low, 0..middle), (high, middle..keys)].into_par_iter().try_for_each(
        |(half, own): (&mut [T], Range<usize>)| {
            let mut places: Vec<u32> = starts[own.clone()]
                .iter()
                .map(|start| (start - starts[own.start]) as u32)
                .collect();
            runs.clone().try_for_each(|run| {
                run.for_each(|item| {
                    if let Some(place) =
                        places.get_mut((key(&item) as usize).wrapping_sub(own.start))
                    {
                        half[*place as usize] = item;
                        *place += 1;
                    }
                });
                progress.check()
            })
        },
    )?;
    Ok(sorted)
}
