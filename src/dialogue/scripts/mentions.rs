//! Every place where a script uses a word of a cue, or a word that says a gender.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::script::{Script, Tag};
use crate::dialogue::Gender;
use crate::gender::names::{self, FirstName, Role, Standing};
use crate::text::{Case, Key, Word, words};

/// A word in a cue that is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Descriptor {
    Rank,
    Age,
    Other,
}

static DESCRIPTORS: LazyLock<FxHashMap<Key, Descriptor>> = LazyLock::new(|| {
    let lines =
        include_str!("../../../wordlists/roles.txt").lines().filter(|line| !line.starts_with('#'));
    let kinds =
        [Descriptor::Rank, Descriptor::Age].into_iter().chain(std::iter::repeat(Descriptor::Other));
    let all: Vec<(Key, Descriptor)> = lines
        .zip(kinds)
        .flat_map(|(line, kind)| words(line).map(move |word| (word.key, kind)))
        .collect();
    all.into_iter().rev().collect()
});

/// In a cue or before a name these say a gender, though in speech they seldom refer to one.
const ONLY_IN_NAMES: [(&str, Gender); 2] = [
    (
        "miss witch matron dowager showgirl barmaid salesgirl saleswoman anchorwoman newswoman \
      chairwoman headmistress priestess sorceress seamstress ballerina marquise mlle abbess",
        Gender::Female,
    ),
    (
        "lord count friar fr bishop cardinal pope sultan marquis pops guys dudes salesman doorman \
      fireman mailman postman milkman anchorman newsman cameraman henchman gunman patrolman barman \
      fisherman repairman crewman seaman watchman footman coachman frenchman englishman headmaster \
      busboy bellboy paperboy cowboy",
        Gender::Male,
    ),
];

static GENDERED: LazyLock<FxHashMap<Key, Meaning>> = LazyLock::new(|| {
    let common = names::common_words().map(|(word, gender, role)| (Key::of(word), (gender, role)));
    let in_names = ONLY_IN_NAMES.into_iter().flat_map(|(list, gender)| {
        words(list).enumerate().map(move |(index, word)| {
            (word.key, (gender, if index == 0 { Role::Title } else { Role::Noun }))
        })
    });
    common
        .chain(in_names)
        .map(|(key, gendered)| (key, Meaning { gendered: Some(gendered), cue_word: None }))
        .collect()
});

pub fn gendered(word: Key) -> Option<(Gender, Role)> {
    GENDERED.get(&word)?.gendered
}

pub fn descriptor(word: Key) -> Option<Descriptor> {
    DESCRIPTORS.get(&word).copied()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub gendered: Option<(Gender, Role)>,
    /// An index into [`Mentions::cue_words`].
    pub cue_word: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub word: Word,
    pub before: Option<Word>,
    pub meaning: Meaning,
}

/// How the script uses a word of a cue.
#[derive(Clone, Copy, Debug)]
pub struct CueWord {
    pub key: Key,
    lower_case: u32,
    after_article: u32,
    as_a_name: u32,
}

impl CueWord {
    /// Whether it names someone, as RIPLEY does and PILOT does not.
    pub fn is_name(&self) -> bool {
        // The many times that “will” is a verb say nothing against WILL.
        let as_a_word = if FirstName::of(self.key).is_some_and(FirstName::is_common) {
            0
        } else {
            self.lower_case
        };
        descriptor(self.key).is_none()
            && gendered(self.key).is_none()
            && as_a_word + self.after_article <= self.as_a_name
    }

    pub fn is_ordinary(&self) -> bool {
        self.lower_case > 0
            || FirstName::of(self.key).is_some_and(|name| name.standing == Standing::Word)
    }
}

pub struct Passage {
    pub tag: Tag,
    pub lines: Range<usize>,
    pub mentions: Range<usize>,
}

pub struct Mentions {
    pub all: Vec<Mention>,
    pub passages: Vec<Passage>,
    pub cue_words: Vec<CueWord>,
    /// The words of each cue, as indices into `cue_words`.
    pub words_of_cue: Vec<Vec<usize>>,
}

impl Mentions {
    pub fn in_script(script: &Script) -> Self {
        const ARTICLES: [Key; 4] =
            [Key::ascii("the"), Key::ascii("a"), Key::ascii("an"), Key::ascii("another")];
        // A table that is mostly empty answers most words at its first look.
        let mut meanings: FxHashMap<Key, Meaning> =
            FxHashMap::with_capacity_and_hasher(1_500, <_>::default());
        meanings.extend(GENDERED.iter().map(|(&key, &meaning)| (key, meaning)));
        let mut cue_words = Vec::new();
        let mut index_of = |word: Word| {
            *meanings.entry(word.key).or_default().cue_word.get_or_insert_with(|| {
                cue_words.push(CueWord {
                    key: word.key,
                    lower_case: 0,
                    after_article: 0,
                    as_a_name: 0,
                });
                cue_words.len() as u32 - 1
            }) as usize
        };
        let words_of_cue = (script.cues.iter())
            .map(|cue| {
                words(&cue.name)
                    .filter(|word| word.end - word.start > 1 && cue.speeches > 0)
                    .map(&mut index_of)
                    .collect()
            })
            .collect();
        // “The” and “of” are in some cue of every script, and on every line.
        meanings.retain(|&key, _| {
            !ARTICLES.contains(&key)
                && !["of", "and", "to", "in", "on", "at", "with"].map(Key::ascii).contains(&key)
        });

        let (mut all, mut passages) =
            (Vec::with_capacity(script.lines.len()), Vec::with_capacity(script.lines.len()));
        for (tag, lines) in script.passages(0..script.lines.len()) {
            let (span, first) = (script.span(lines.clone()), all.len());
            let text = if matches!(tag, Tag::Action | Tag::Speech | Tag::Parenthetical) {
                &script.text()[span.clone()]
            } else {
                ""
            };
            let mut before: Option<Word> = None;
            for word in words(text) {
                let word =
                    Word { start: span.start + word.start, end: span.start + word.end, ..word };
                if let Some(&meaning) = meanings.get(&word.key) {
                    if let Some(used) = meaning.cue_word.map(|index| &mut cue_words[index as usize])
                    {
                        match word.case {
                            Case::Lower => used.lower_case += 1,
                            _ if before.is_some_and(|before| ARTICLES.contains(&before.key)) => {
                                used.after_article += 1
                            }
                            _ => used.as_a_name += 1,
                        }
                    }
                    all.push(Mention { word, before, meaning });
                }
                before = Some(word);
            }
            passages.push(Passage { tag, lines, mentions: first..all.len() });
        }
        Self { all, passages, cue_words, words_of_cue }
    }
}
