//! What a step can show. Each activity holds the inputs that a class may change.

mod films;
mod statements;
mod studies;
mod words;

use std::sync::Arc;

use serde::Deserialize;

use crate::jobs::Progress;
use crate::lists::{WordList, builtin};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::wording::{shortened, some_of};
use crate::report::{Report, Subject};
use crate::statements::judge::Memory;
use crate::text::decency;
use crate::vectors::cache::Cache;
use crate::vectors::{Source, Vectors};
use crate::{Error, Result};

/// As many bars as a projector shows legibly.
const MOST_BARS: usize = 16;

/// All that lessons run on. None of it is the user's.
pub struct Material {
    vectors: Arc<Vectors>,
    memory: Arc<Memory>,
}

impl Material {
    pub fn open(progress: &Progress) -> Result<Self> {
        let vectors = Vectors::open(&Source::BuiltIn, &Cache::default(), progress)?;
        Ok(Self { vectors: Arc::new(vectors), memory: Arc::default() })
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Activity {
    Numbers {
        words: Vec<String>,
    },
    Neighbours {
        word: String,
    },
    Similarity {
        word: String,
        others: Vec<String>,
    },
    Analogy {
        words: [String; 3],
        #[serde(default)]
        bars_inputs: bool,
    },
    Lean {
        words: Vec<String>,
        #[serde(default = "women_and_men")]
        groups: [List; 2],
    },
    Study {
        targets: List,
        #[serde(default = "women_and_men")]
        groups: [List; 2],
    },
    /// The study as more and more targets are left out.
    Dropping {
        targets: List,
        #[serde(default = "women_and_men")]
        groups: [List; 2],
        count: usize,
        #[serde(default)]
        at_random: bool,
        #[serde(default)]
        seed: u64,
    },
    /// The study once for each pair, such as `woman/man`, in place of the groups.
    Pairs {
        targets: List,
        pairs: Vec<String>,
    },
    Script {
        text: String,
    },
    Ratings {
        years: [u16; 2],
    },
    FilmScores {
        years: [u16; 2],
        #[serde(default)]
        only_passing: bool,
    },
    Scores {
        sentences: Vec<String>,
    },
    Reasons {
        sentence: String,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "WrittenList")]
pub struct List {
    pub name: String,
    pub words: Vec<String>,
}

#[derive(Deserialize)]
enum WrittenList {
    BuiltIn(String),
    Words(String, Vec<String>),
}

impl TryFrom<WrittenList> for List {
    type Error = String;

    fn try_from(written: WrittenList) -> Result<Self, String> {
        match written {
            WrittenList::Words(name, words) => Ok(Self { name, words }),
            WrittenList::BuiltIn(name) => match builtin::named(&name) {
                Some(built_in) => Ok(Self::of(&built_in.list)),
                None => {
                    let names = builtin::all().iter().map(|built_in| &*built_in.list.name);
                    Err(format!("the built-in lists are {}", names.collect::<Vec<_>>().join(", ")))
                }
            },
        }
    }
}

impl List {
    fn of(list: &WordList) -> Self {
        let words = list.entries.iter().map(|entry| entry.word.clone());
        let mut seen = std::collections::HashSet::new();
        let words = words.filter(|word| decency::is_fit(word) && seen.insert(word.clone()));
        Self { name: list.name.clone(), words: words.collect() }
    }

    fn to_word_list(&self) -> Arc<WordList> {
        Arc::new(WordList::of_words(&self.name, &self.words))
    }
}

fn women_and_men() -> [List; 2] {
    ["women", "men"].map(|name| List::of(&builtin::list(name)))
}

impl Activity {
    /// A headline, one figure, and what is behind it.
    pub fn run(&self, material: &Material, progress: &Progress) -> Result<Report> {
        // Whatever is given may come back in a headline or a label.
        if !self.texts().into_iter().all(|text| decency::is_fit(text)) {
            return Err(Error::new("Lessons do not show that word. Try another."));
        }
        let vectors = &material.vectors;
        match self {
            Self::Numbers { words } => words::numbers(vectors, words),
            Self::Neighbours { word } => words::neighbours(vectors, word, progress),
            Self::Similarity { word, others } => words::similarity(vectors, word, others),
            Self::Analogy { words, bars_inputs } => {
                words::analogy(vectors, words, *bars_inputs, progress)
            }
            Self::Lean { words, groups } => words::leans(vectors, words, groups, progress),
            Self::Study { targets, groups } => studies::study(vectors, targets, groups, progress),
            Self::Dropping { targets, groups, count, at_random, seed } => {
                let seed = at_random.then_some(*seed);
                studies::dropping(vectors, targets, groups, *count, seed, progress)
            }
            Self::Pairs { targets, pairs } => studies::pairs(vectors, targets, pairs, progress),
            Self::Script { text } => films::script(text),
            Self::Ratings { years } => films::ratings(*years),
            Self::FilmScores { years, only_passing } => films::scores(*years, *only_passing),
            Self::Scores { sentences } => statements::scores(material, sentences, progress),
            Self::Reasons { sentence } => statements::reasons(material, sentence, progress),
        }
    }

    fn texts(&self) -> Vec<&String> {
        fn of_lists(lists: &[List]) -> impl Iterator<Item = &String> {
            lists.iter().flat_map(|list| &list.words)
        }
        match self {
            Self::Numbers { words: texts } | Self::Scores { sentences: texts } => {
                texts.iter().collect()
            }
            Self::Neighbours { word: text }
            | Self::Script { text }
            | Self::Reasons { sentence: text } => vec![text],
            Self::Similarity { word, others } => others.iter().chain([word]).collect(),
            Self::Analogy { words, .. } => words.iter().collect(),
            Self::Lean { words, groups } => words.iter().chain(of_lists(groups)).collect(),
            Self::Study { targets, groups } | Self::Dropping { targets, groups, .. } => {
                targets.words.iter().chain(of_lists(groups)).collect()
            }
            Self::Pairs { targets, pairs } => targets.words.iter().chain(pairs).collect(),
            Self::Ratings { .. } | Self::FilmScores { .. } => Vec::new(),
        }
    }

    /// What a class must see before it can predict, a line at a time.
    pub fn givens(&self) -> Vec<String> {
        let named = |list: &List| format!("“{}”: {}", list.name, some_of(&list.words));
        match self {
            Self::Numbers { words } | Self::Similarity { others: words, .. } => {
                vec![words.join(", ")]
            }
            Self::Lean { words, .. } => vec![words.join(", ")],
            Self::Study { targets, groups } => [targets, &groups[0], &groups[1]].map(named).into(),
            Self::Dropping { targets, .. } => vec![named(targets)],
            Self::Pairs { pairs, .. } => vec![pairs.join(", ")],
            Self::Script { text } => films::lines(text),
            Self::Scores { sentences } => {
                let lettered = sentences.iter().zip('A'..='Z');
                lettered.map(|(sentence, letter)| format!("{letter}. {sentence}")).collect()
            }
            Self::Reasons { sentence } => vec![sentence.clone()],
            Self::Neighbours { .. }
            | Self::Analogy { .. }
            | Self::Ratings { .. }
            | Self::FilmScores { .. } => Vec::new(),
        }
    }
}

struct Bar {
    name: String,
    value: f64,
    /// The value, as it is read out.
    said: String,
    tone: Tone,
}

/// From top to bottom. The axis covers `span` at least, so that it holds still while values change.
fn bars(title: &str, caption: &str, label: &str, span: [f64; 2], bars: &[Bar]) -> Figure {
    let zero = Mark::new(Shape::Line([[0.0, -0.5], [0.0, bars.len() as f64 - 0.5]]), Tone::Guide);
    let blocks = bars.iter().rev().zip(0_u32..).map(|(bar, row)| {
        let x = [bar.value.min(0.0), bar.value.max(0.0)];
        Mark::new(Shape::Block { x, y: [-0.3, 0.3].map(|side| f64::from(row) + side) }, bar.tone)
            .standing_for(Subject::word(&bar.name))
            .with_hint(bar.said.clone())
    });
    let names = bars.iter().rev().map(|bar| format!("{}   {}", shortened(&bar.name, 24), bar.said));
    Figure {
        title: title.into(),
        caption: caption.into(),
        x: Axis::spanning(label, bars.iter().map(|bar| bar.value).chain(span)),
        y: Axis::of_categories(names.collect()),
        marks: std::iter::once(zero).chain(blocks).collect(),
        legend: Vec::new(),
        layout: Layout::Rows,
    }
}

fn check_count(count: usize, things: &str) -> Result<()> {
    match count {
        0 => Err(Error::new(format!("Add some {things}."))),
        1..=MOST_BARS => Ok(()),
        _ => Err(Error::new(format!("There is room for {MOST_BARS} {things}. Remove some."))),
    }
}
