//! Who answered what to which cue.

use std::ops::Range;
use std::sync::Arc;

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
    /// From 1; zero while it is not yet known.
    pub position: u16,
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
        let (mut cues, mut total) = (Vec::new(), 0);
        for end in &mut ends {
            let count = std::mem::replace(end, total);
            cues.extend((count > 0).then_some(total..total + count));
            total += count;
        }
        let mut responses = vec![Response::default(); total];
        for response in parts.iter().flatten() {
            responses[ends[response.cue as usize]] = *response;
            ends[response.cue as usize] += 1;
        }
        for cue in &cues {
            let to_cue = &mut responses[cue.clone()];
            to_cue.sort_by_key(|response| response.participant);
            for trial in to_cue.chunk_by_mut(|a, b| a.participant == b.participant) {
                let unplaced = trial
                    .iter_mut()
                    .zip(1..=u16::MAX)
                    .filter(|(response, _)| response.position == 0);
                unplaced.for_each(|(response, position)| response.position = position);
            }
        }
        Self { name, is_invented: false, people, words, responses, cues, problems }
    }

    pub fn cue_word(&self, cue: &Range<usize>) -> &Arc<str> {
        &self.words[self.responses[cue.start].cue as usize]
    }
}
