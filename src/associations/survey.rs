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
        let runs = responses.chunk_by(|a, b| a.cue == b.cue);
        let cues = runs
            .scan(0, |start, run| Some(std::mem::replace(start, *start + run.len())..*start))
            .collect();
        Self { name, is_invented: false, people, words, responses, cues, problems }
    }

    pub fn cue_word(&self, cue: &Range<usize>) -> &Arc<str> {
        &self.words[self.responses[cue.start].cue as usize]
    }
}

/// The responses as a [`Survey`] keeps them: in order, with their positions, and without gaps.
pub(super) fn in_order(parts: Vec<Vec<Response>>, words: usize) -> Vec<Response> {
    let first_position =
        parts.par_iter().flatten_iter().map(|response| response.position).min().unwrap_or(1).min(1);
    let mut responses =
        sorted_by_number(parts.iter().flatten().copied(), words, |response| response.cue);
    drop(parts);
    responses.par_chunk_by_mut(|a, b| a.cue == b.cue).for_each(|to_cue| {
        to_cue.sort_by_key(|response| response.participant);
        for (response, place) in to_cue
            .chunk_by_mut(|a, b| a.participant == b.participant)
            .flat_map(|trial| trial.iter_mut().zip(1..=u16::MAX))
        {
            response.position = if response.position == Response::UNPLACED {
                place
            } else {
                response.position + 1 - first_position
            };
        }
    });
    responses.retain(|response| response.word != Response::GAP);
    responses
}

/// A counting sort by a key below `keys`, which keeps the order of equal items.
pub(super) fn sorted_by_number<T: Copy + Default + Send>(
    items: impl Iterator<Item = T> + Clone + Sync,
    keys: usize,
    key: impl Fn(&T) -> u32 + Sync,
) -> Vec<T> {
    let mut starts = vec![0; keys];
    items.clone().for_each(|item| starts[key(&item) as usize] += 1);
    let total = starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut sorted = Vec::new();
    sorted.par_extend(rayon::iter::repeat_n(T::default(), total));
    // The time goes into scattered writes, so two threads each read all items and write half.
    let middle = starts.partition_point(|&start| start < total / 2);
    let (low, high) = sorted.split_at_mut(starts.get(middle).copied().unwrap_or(total));
    [(low, 0..middle), (high, middle..keys)].into_par_iter().for_each(
        |(half, own): (&mut [T], Range<usize>)| {
            let mut places: Vec<u32> = starts[own.clone()]
                .iter()
                .map(|start| (start - starts[own.start]) as u32)
                .collect();
            items.clone().for_each(|item| {
                if let Some(place) = places.get_mut((key(&item) as usize).wrapping_sub(own.start)) {
                    half[*place as usize] = item;
                    *place += 1;
                }
            });
        },
    );
    sorted
}
