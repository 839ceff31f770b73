//! Finds references to women and men in what people say.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Gender;
use crate::gender::names::{self, Role};
use crate::text::{Case, Key, Word, words};

/// What counts as a reference. The user can change all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReferenceWords {
    /// Words and phrases for women, then for men.
    pub common: [Vec<String>; 2],
    pub first_names: bool,
    /// The names of a script's own characters.
    pub characters: bool,
    /// Names that never count.
    pub ignored: Vec<String>,
}

static DEFAULT: LazyLock<ReferenceWords> = LazyLock::new(|| ReferenceWords {
    common: Gender::SCORED.map(|wanted| {
        let words = names::common_words().filter(|&(_, gender, _)| gender == wanted);
        words.map(|(word, ..)| word.to_owned()).collect()
    }),
    first_names: true,
    characters: true,
    ignored: Vec::new(),
});

impl Default for ReferenceWords {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl ReferenceWords {
    pub fn is_default(&self) -> bool {
        *self == *DEFAULT
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub range: Range<usize>,
    pub gender: Gender,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    CommonWord,
    /// A common word that is not in the built-in lists.
    AddedWord,
    FirstName,
    Character,
}

impl Source {
    pub fn name(self) -> &'static str {
        ["a common word", "a word that you added", "a first name", "a character's name"]
            [self as usize]
    }
}

/// A word in the name of someone who is known to be present. It overrides the first names.
#[derive(Clone, Copy, Debug)]
pub struct KnownName {
    /// Unknown for a surname that a woman and a man share.
    pub gender: Gender,
    /// Also an ordinary word, like Will, whose capital may only open a sentence.
    pub is_ordinary: bool,
}

pub type KnownNames = FxHashMap<Key, KnownName>;

#[derive(Clone, Debug, Default)]
struct Entry {
    /// The rest of each word or phrase that starts here, longest first.
    common: Vec<(Vec<Key>, Gender, Source)>,
    is_title: bool,
    first_name: Option<Gender>,
    is_ignored: bool,
}

pub struct Detector {
    entries: FxHashMap<Key, Entry>,
    /// By slot, whether a common word may start so. Most words are in lower case, and need not be
    /// looked for among thousands of names.
    may_be_common: Box<[bool; 1 << 16]>,
    uses_known_names: bool,
}

impl Detector {
    pub fn new(lists: &ReferenceWords) -> Self {
        let mut entries: FxHashMap<Key, Entry> = FxHashMap::default();
        for (key, gender) in names::lexicon().filter(|_| lists.first_names) {
            entries.entry(key).or_default().first_name = Some(gender);
        }
        for (side, gender) in Gender::SCORED.into_iter().enumerate() {
            for phrase in &lists.common[side] {
                let mut keys = words(phrase).map(|word| word.key);
                let Some(first) = keys.next() else { continue };
                let is_built_in = DEFAULT.common[side].contains(phrase);
                let source = if is_built_in { Source::CommonWord } else { Source::AddedWord };
                let common = &mut entries.entry(first).or_default().common;
                common.push((keys.collect(), gender, source));
                common.sort_by_key(|(rest, ..)| std::cmp::Reverse(rest.len()));
            }
        }
        for (title, ..) in names::common_words().filter(|&(.., role)| role == Role::Title) {
            entries.entry(Key::of(title)).or_default().is_title = true;
        }
        // With a capital it is a title, and without one a verb.
        let miss = entries.entry(Key::ascii("miss")).or_default();
        (miss.is_title, miss.first_name) = (true, lists.first_names.then_some(Gender::Female));
        for name in &lists.ignored {
            entries.entry(Key::of(name)).or_default().is_ignored = true;
        }
        let mut may_be_common = Box::new([false; 1 << 16]);
        for (key, _) in entries.iter().filter(|(_, entry)| !entry.common.is_empty()) {
            may_be_common[usize::from(key.slot())] = true;
        }
        Self { entries, may_be_common, uses_known_names: lists.characters }
    }

    /// Calls `found` for each reference, in order, and returns the number of words in `text`.
    /// A name counts only with its capital. One that follows a title or a name is a surname.
    pub fn scan(&self, text: &str, known: &KnownNames, mut found: impl FnMut(Reference)) -> usize {
        let (mut rest, mut count) = (words(text), 0);
        // Where the last title or name ended, and whether a full stop may follow it.
        let mut open_name: Option<(usize, bool)> = None;
        while let Some(word) = rest.next() {
            count += 1;
            if word.case == Case::Lower && !self.may_be_common[usize::from(word.key.slot())] {
                continue;
            }
            let entry = self.entries.get(&word.key);
            if let Some(entry) = entry {
                let mut is_matched = false;
                let mut longest = None;
                for (tail, gender, source) in &entry.common {
                    let mut ahead = rest.clone();
                    let end = tail.iter().try_fold(word.end, |_, key| {
                        ahead.next().filter(|next| next.key == *key).map(|next| next.end)
                    });
                    // A word in both lists refers to both.
                    if let Some(end) = end.filter(|&end| *longest.get_or_insert(end) == end) {
                        found(Reference {
                            range: word.start..end,
                            gender: *gender,
                            source: *source,
                        });
                        is_matched = true;
                    }
                }
                if is_matched {
                    while rest.clone().next().is_some_and(|next| Some(next.end) <= longest) {
                        count += usize::from(rest.next().is_some());
                    }
                    open_name = entry.is_title.then_some((word.end, word.end - word.start <= 3));
                    continue;
                }
            }
            if word.case == Case::Lower || entry.is_some_and(|entry| entry.is_ignored) {
                continue;
            }
            let (gender, source) = match known.get(&word.key).filter(|_| self.uses_known_names) {
                Some(name) if name.is_ordinary && !stands_as_a_name(text, word) => continue,
                Some(name) => (name.gender, Source::Character),
                None => match entry {
                    Some(entry) if entry.is_title && !precedes_a_capital(text, word) => continue,
                    Some(&Entry { first_name: Some(gender), .. }) => (gender, Source::FirstName),
                    _ => continue,
                },
            };
            let is_surname = open_name.is_some_and(|(end, allows_stop)| {
                let between = text[end..word.start].trim();
                between.is_empty() || allows_stop && between == "."
            });
            open_name = Some((word.end, false));
            if !is_surname && Gender::SCORED.contains(&gender) {
                found(Reference { range: word.range(), gender, source });
            }
        }
        count
    }
}

/// “I saw Will”, “Will's car” and “Will, stop”, but not “Will you stop”.
fn stands_as_a_name(text: &str, word: Word) -> bool {
    let before = text[..word.start].trim_end().chars().next_back();
    word.case == Case::Title
        && (before.is_some_and(|c| c.is_alphabetic() || c == ',')
            || text[word.end..].starts_with([',', '\'', '’', '!', '?', '.']))
}

fn precedes_a_capital(text: &str, word: Word) -> bool {
    text[word.end..].trim_start().starts_with(char::is_uppercase)
}
