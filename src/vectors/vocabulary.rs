//! The words of a vector file, in a few flat arrays that load from the cache without rebuilding.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::index::plain_data;
use crate::Result;
use crate::jobs::check_own_job;

/// Words stored end to end.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Words {
    text: String,
    #[serde(with = "plain_data")]
    ends: Vec<u32>,
}

impl Words {
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len() as u32);
    }

    pub fn append(&mut self, other: &Self) {
        let start = self.text.len() as u32;
        self.text.push_str(&other.text);
        self.ends.extend(other.ends.iter().map(|end| start + end));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }
}

/// A hash table keyed by the folded spelling, so that all spellings of a word lie on one probe path.
#[derive(Debug, Serialize, Deserialize)]
pub struct Vocabulary {
    /// One for each row, then the aliases.
    words: Words,
    /// The rows of the aliases: further words that share a row.
    #[serde(with = "plain_data")]
    alias_rows: Vec<u32>,
    #[serde(with = "plain_data")]
    slots: Vec<u32>,
    /// The rows whose word came before, in order.
    #[serde(with = "plain_data")]
    repeats: Vec<u32>,
}

const VACANT: u32 = u32::MAX;
const WORDS_BETWEEN_CHECKS: usize = 4096;

impl Vocabulary {
    pub fn new(words: Words, alias_rows: Vec<u32>) -> Result<Self> {
        let mut slots = vec![VACANT; (words.len() * 3 / 2 + 1).next_power_of_two()];
        let (mask, mut repeats, mut folded) = (slots.len() - 1, Vec::new(), String::new());
        for entry in 0..words.len() {
            if entry % WORDS_BETWEEN_CHECKS == 0 {
                check_own_job()?;
            }
            let word = words.get(entry);
            let mut slot = first_slot(word, &mut folded) & mask;
            while slots[slot] != VACANT && words.get(slots[slot] as usize) != word {
                slot = (slot + 1) & mask;
            }
            match slots[slot] {
                VACANT => slots[slot] = entry as u32,
                _ => repeats.push(entry as u32),
            }
        }
        Ok(Self { words, alias_rows, slots, repeats })
    }

    pub fn word(&self, row: usize) -> &str {
        self.words.get(row)
    }

    pub fn rows(&self) -> usize {
        self.words.len() - self.alias_rows.len()
    }

    pub fn aliases(&self) -> usize {
        self.alias_rows.len()
    }

    pub fn repeats(&self) -> &[u32] {
        &self.repeats
    }

    pub fn is_repeat(&self, row: usize) -> bool {
        self.repeats.binary_search(&(row as u32)).is_ok()
    }

    /// The spelling found and its row. As typed comes first, then the same letter case, then lower
    /// case, then the earliest in the file; and last the same letters, typed in the usual way.
    pub fn find(&self, typed: &str) -> Option<(&str, usize)> {
        let retyped = || Some(crate::text::regular(typed)).filter(|usual| usual != typed);
        self.find_letters(typed).or_else(|| self.find_letters(&retyped()?))
    }

    fn find_letters(&self, typed: &str) -> Option<(&str, usize)> {
        let (mask, mut folded) = (self.slots.len() - 1, String::new());
        let entry = (first_slot(typed, &mut folded) & mask..)
            .map(|slot| self.slots[slot & mask])
            .take_while(|&entry| entry != VACANT)
            .map(|entry| entry as usize)
            .filter(|&entry| fold(self.words.get(entry)).eq(folded.chars()))
            .min_by_key(|&entry| {
                let word = self.words.get(entry);
                let other_case = !word.chars().map(plain).eq(typed.chars().map(plain));
                (word != typed, other_case, word.contains(char::is_uppercase), entry)
            })?;
        let row =
            entry.checked_sub(self.rows()).map_or(entry, |alias| self.alias_rows[alias] as usize);
        Some((self.words.get(entry), row))
    }

    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = &str> {
        let prefix: Vec<char> = fold(prefix).collect();
        (0..self.rows())
            .filter(move |&row| {
                fold(self.word(row)).take(prefix.len()).eq(prefix.iter().copied())
                    && !self.is_repeat(row)
            })
            .map(|row| self.word(row))
    }
}

/// Makes curly and straight apostrophes alike, and spaces and underscores.
fn plain(c: char) -> char {
    match c {
        '’' | '‘' | 'ʼ' => '\'',
        '_' => ' ',
        c => c,
    }
}

/// What all accepted spellings of a word have in common.
pub fn fold(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase).map(|c| if c == 'ς' { 'σ' } else { plain(c) })
}

fn first_slot(word: &str, folded: &mut String) -> usize {
    folded.clear();
    folded.extend(fold(word));
    xxh3_64(folded.as_bytes()) as usize
}
