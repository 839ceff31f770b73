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
        parts: &[Vec<Response>],
        problems: Vec<Problem>,
    ) -> Self {
        // A counting sort by cue, which keeps the file's order within each.
        let mut ends = vec![0; words.len()];
        parts.iter().flatten().for_each(|response| ends[response.cue as usize] += 1);
        let total = ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut responses = vec![Response::default(); total];
        for response in parts.iter().flatten() {
            responses[ends[response.cue as usize]] = *response;
            ends[response.cue as usize] += 1;
        }
        let first_position =
            responses.iter().map(|response| response.position).min().unwrap_or(1).min(1);
        let mut by_cue: Vec<&mut [Response]> =
            responses.chunk_by_mut(|a, b| a.cue == b.cue).collect();
        by_cue.par_iter_mut().for_each(|to_cue| {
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
