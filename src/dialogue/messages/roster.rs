//! Numbers for the people in a log, shared by the threads that read it.

use std::collections::hash_map::Entry;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::formats::Profile;
use crate::Problem;
use crate::report::wording::counted;
use crate::text::regular;

/// The same for `Anna`, `anna` and `@anna`.
pub fn identity(id: &str) -> u64 {
    let id = id.strip_prefix('@').unwrap_or(id);
    match id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        true => xxh3_64(id.as_bytes()),
        false => xxh3_64(id.to_lowercase().as_bytes()),
    }
}

#[derive(Default)]
pub struct Roster(Mutex<Known>);

/// People are numbered as they are met, which differs from run to run. No result may depend on it.
#[derive(Default)]
pub struct Known {
    pub numbers: FxHashMap<u64, u32>,
    pub ids: Vec<Box<str>>,
    /// Each from the earliest part that has one.
    pub profiles: FxHashMap<u32, ((usize, u64), Profile)>,
}

/// One thread's own memory of the roster, which spares it the lock.
///
/// Ids are first only noted, and looked up when the part is read. The look-ups mostly miss the
/// processor's cache, and in a loop of their own they wait side by side and not one after another.
#[derive(Default)]
pub struct Acquaintances {
    by_spelling: FxHashMap<u64, u32>,
    noted: String,
    /// Each noted id's hash, and its end in `noted`.
    notes: Vec<(u64, u32)>,
    numbers: Vec<u32>,
}

impl Roster {
    pub fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn meet(&self, id: &str) -> u32 {
        let (identity, id) = (identity(id), id.strip_prefix('@').unwrap_or(id));
        let Known { numbers, ids, .. } = &mut *self.known();
        match numbers.entry(identity) {
            Entry::Occupied(number) => {
                let spelling = &mut ids[*number.get() as usize];
                if *id < **spelling {
                    *spelling = id.into();
                }
                *number.get()
            }
            Entry::Vacant(free) => {
                ids.push(id.into());
                *free.insert(ids.len() as u32 - 1)
            }
        }
    }

    /// `part` is the file's place and the part's offset.
    pub fn describe(&self, part: (usize, u64), profiles: impl Iterator<Item = (u32, Profile)>) {
        let mut known = self.known();
        for (person, profile) in profiles {
            if known.profiles.get(&person).is_none_or(|(earlier, _)| part < *earlier) {
                known.profiles.insert(person, (part, profile));
            }
        }
    }
}

impl Known {
    /// About ids that may split one person or merge several. None is quoted, since problems are exported.
    pub fn doubts(&self, log: &str) -> impl Iterator<Item = Problem> {
        let has_a_double = |id: &&str| {
            let usual = regular(id.trim_end_matches('.'));
            usual != *id && self.numbers.contains_key(&identity(&usual))
        };
        let is_rounded = |id: &&str| {
            matches!(
                id.as_bytes(),
                [b'1'..=b'9', b'.' | b',' | b'E' | b'e', .., b'+', b'0'..=b'9', b'0'..=b'9']
            )
        };
        let ids = || self.ids.iter().map(|id| &**id);
        let doubts = [
            (
                ids().filter(has_a_double).count(),
                "that another id matches but for a full stop at the end, full-width signs or the encoding of accents",
                "Taken for different people. Write each person's id in one way",
            ),
            (
                ids().filter(is_rounded).count(),
                "in the form 1.23E+17, to which spreadsheets round long numbers",
                "Different people may count as one. Use the file as it was before a spreadsheet saved it",
            ),
        ];
        doubts.into_iter().filter(|(count, ..)| *count > 0).map(move |(count, matter, action)| {
            Problem::new(log, format!("{} {matter}", counted(count, "id")), action)
        })
    }
}

impl Acquaintances {
    /// Returns the place of the note.
    #[inline]
    pub fn note(&mut self, id: &str) -> u32 {
        self.noted += id;
        self.notes.push((xxh3_64(id.as_bytes()), self.noted.len() as u32));
        self.notes.len() as u32 - 1
    }

    /// The person of each note. Notes then start afresh.
    pub fn look_up(&mut self, roster: &Roster) -> &[u32] {
        const STRANGER: u32 = u32::MAX;
        self.numbers.clear();
        self.numbers.extend(
            self.notes
                .iter()
                .map(|(hash, _)| self.by_spelling.get(hash).copied().unwrap_or(STRANGER)),
        );
        let mut start = 0;
        for (number, (hash, end)) in self.numbers.iter_mut().zip(self.notes.drain(..)) {
            if *number == STRANGER {
                *number = *self
                    .by_spelling
                    .entry(hash)
                    .or_insert_with(|| roster.meet(&self.noted[start..end as usize]));
            }
            start = end as usize;
        }
        self.noted.clear();
        &self.numbers
    }
}
