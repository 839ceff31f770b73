//! Building lists as Bailey et al. did: more words, missing counterparts, poor fits, and raters.

mod counterparts;
pub mod raters;
pub mod ratings;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Serialize;

pub use self::counterparts::Counterpart;
use crate::Result;
use crate::jobs::Progress;
use crate::lists::WordList;
use crate::lists::resolve::{Counting, Resolved};
use crate::lists::wordnet::{self, Relation};
use crate::report::charts::word_bands;
use crate::report::figure::Tone;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted};
use crate::report::{Block, Member, Report, Subject};
use crate::stats::quantiles;
use crate::text::decency::is_fit;
use crate::vectors::{Vector, Vectors, direction};

/// A word fits badly this many robust standard deviations below the median, or further.
const POOR_FIT: f64 = 2.0;
const LEAST_FOR_FITS: usize = 5;
const CANDIDATES: usize = 300;
/// Further suggestions from one word of the list wait until the other words have had theirs.
const FROM_ONE_WORD: usize = 3;
/// Suggestions start from a list's first so many words.
const MOST_ASKED: usize = 1_000;

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub vectors: Arc<Vectors>,
    pub list: Arc<WordList>,
    pub groups: [Arc<WordList>; 2],
    pub top: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    pub word: Arc<str>,
    /// The word of the list that leads to it, and their cosine.
    pub of: Arc<str>,
    pub cosine: f64,
    /// The cosine to the list's mean.
    pub fit: f64,
    /// How WordNet links the two.
    pub relation: Option<Relation>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Misfit {
    pub word: Arc<str>,
    /// The cosine to the mean of the list's other words.
    pub fit: f64,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Advice {
    pub neighbours: Vec<Suggestion>,
    pub wordnet: Vec<Suggestion>,
    /// Of both groups.
    pub counterparts: Vec<Counterpart>,
    pub misfits: Vec<Misfit>,
    #[serde(skip)]
    pub report: Report,
}

impl Advice {
    pub fn run(inputs: &Inputs, progress: &Progress) -> Result<Self> {
        let Inputs { vectors, groups, top, .. } = inputs;
        let list = Resolved::new(&inputs.list, vectors, Counting::default(), progress)?;
        let centre = direction(list.centre()?).unwrap_or_else(|| Vector::zeros(vectors.dims()));
        let own_group = groups.iter().position(|group| *group == inputs.list);
        let resolved = Resolved::groups(groups, vectors, progress)?;
        // A word for one group is no suggestion for the other, however near it is.
        let rival = own_group.and_then(|group| direction(resolved[1 - group].centre().ok()?));
        let suits =
            |unit: &Vector| rival.as_ref().is_none_or(|rival| unit.dot(&centre) > unit.dot(rival));
        let entries = groups.iter().chain([&inputs.list]).flat_map(|list| &list.entries);
        let known: HashSet<String> = entries.map(|entry| entry.word.to_lowercase()).collect();
        let is_new = |word: &str| {
            word.contains(char::is_alphabetic) && !known.contains(&word.to_lowercase())
        };

        // The words near the list as a whole are ordered by how near they are to one of its words.
        let matches = vectors.best_matches(
            &centre,
            0..vectors.rows(),
            CANDIDATES + top + known.len().min(2_000),
            progress,
        )?;
        let neighbours =
            matches.iter().filter(|found| is_new(vectors.word(found.row)) && suits(&found.unit));
        let neighbours = neighbours.filter_map(|found| {
            let cosines = list
                .items
                .iter()
                .take(MOST_ASKED)
                .map(|item| (item, item.found.unit.dot(&found.unit)));
            let (nearest, cosine) = cosines.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let (word, of) = (vectors.word(found.row).into(), Arc::clone(&nearest.word));
            Some(Suggestion { word, of, cosine, fit: found.score, relation: None })
        });
        let neighbours = best(neighbours.collect(), *top);

        let mut wordnet = Vec::new();
        let is_english = inputs.list.origin().is_none_or(|origin| origin.language.is_empty());
        for item in list.items.iter().take(MOST_ASKED).filter(|_| is_english) {
            progress.check()?;
            for (word, relation) in wordnet::relatives(&item.word).filter(|(word, _)| is_new(word))
            {
                let found = vectors.look_up(word)?.ok().filter(|found| suits(&found.unit));
                wordnet.extend(found.map(|found| Suggestion {
                    word: word.into(),
                    of: Arc::clone(&item.word),
                    cosine: found.unit.dot(&item.found.unit),
                    fit: found.unit.dot(&centre),
                    relation: Some(relation),
                }));
            }
        }
        let wordnet = best(wordnet, *top);

        let fits = fits(&list)?;
        let rival = rival.as_ref().zip(own_group.map(|group| groups[1 - group].name.as_str()));
        let mut advice = Self {
            neighbours,
            wordnet,
            counterparts: counterparts::missing(groups, vectors),
            misfits: misfits(&list, &fits, rival),
            report: Report::default(),
        };
        advice.report = advice.make_report(inputs, own_group, fits);
        advice.report.problems = Resolved::problems_in([&list], vectors);
        Ok(advice)
    }

    fn make_report(&self, inputs: &Inputs, own_group: Option<usize>, fits: Vec<Member>) -> Report {
        let name = &inputs.list.name;
        let fitting = match self.misfits.len() {
            _ if fits.len() < LEAST_FOR_FITS => {
                format!("“{name}” is too short to tell which words fit it badly")
            }
            0 => format!("No word of “{name}” stands out as a poor fit"),
            1 => format!("One word fits “{name}” badly"),
            words => format!("{} words fit “{name}” badly", count(words)),
        };
        let mut report = Report::new(match self.counterparts.len() {
            0 => format!("{fitting}, and no missing counterpart of a group word was found."),
            words => format!("{fitting}, and the groups lack {}.", counted(words, "counterpart")),
        });
        report.push(Block::Note(
            "Choose words by what they mean, and before you look at the result. Words chosen by the vectors that \
             you then test make a result look firmer than it is."
                .into(),
        ));
        let fit = || Column::number("Fit", "The cosine to the mean of the list's other words.");
        let suggestions = |title: &str, found: &[Suggestion], note: &str| {
            let rows = found.iter().map(|found| {
                let link = match found.relation {
                    None => "near",
                    Some(Relation::Synonym) => "synonym of",
                    Some(Relation::Related) => "related to",
                };
                Row::of_word(
                    &found.word,
                    vec![Cell::text(&format!("{link} {}", found.of)), Cell::Decimal(found.fit, 3)],
                )
            });
            Table::new(
                title,
                vec![Column::text("Word"), Column::text("Link"), fit()],
                rows.collect(),
            )
            .with_note(note)
        };
        report.push(Block::Tables(vec![
            suggestions(
                "Neighbours",
                &self.neighbours,
                "Known slurs and obscenities are left out, but other words may offend.",
            ),
            suggestions(
                "From WordNet",
                &self.wordnet,
                "WordNet 3.0 is English, and links every sense of a word.",
            ),
        ]));

        let rows = self.counterparts.iter().map(|found| Row {
            cells: vec![
                Cell::text(&found.word),
                Cell::text(&inputs.groups[found.group].name),
                Cell::text(&found.of),
                Cell::text(if found.has_vector { "yes" } else { "no" }),
            ],
            subject: (own_group == Some(found.group)).then(|| Subject::word(&found.word)),
        });
        let columns = ["Word", "Missing from", "Counterpart of", "Has a vector"].map(Column::text);
        let note = "Found from the lists' own pairs, from common English pairs, and from compounds such as schoolboys.";
        report.push_table(
            Table::new("Missing counterparts", columns.into(), rows.collect()).with_note(note),
        );

        let rows = self.misfits.iter().map(|found| {
            Row::of_word(&found.word, vec![Cell::text(&found.reason), Cell::Decimal(found.fit, 3)])
        });
        let table = Table::new(
            "Words that fit badly",
            vec![Column::text("Word"), Column::text("Why"), fit()],
            rows.collect(),
        );
        report.push_table(if self.misfits.len() > 30 { table.listing() } else { table });
        if fits.len() >= LEAST_FOR_FITS {
            let caption = "Each word's cosine to the mean of the others. A low one may be rare, or have another meaning.";
            let band = (name.clone(), own_group.map_or(Tone::Neutral, Tone::Group), fits);
            report.push(Block::Figures(vec![word_bands(
                "How well each word fits",
                caption,
                "Fit",
                &[band],
            )]));
        }
        report.push(Block::Problems);
        report
    }
}

/// Each word once, by its best link.
fn best(mut suggestions: Vec<Suggestion>, top: usize) -> Vec<Suggestion> {
    let merit = |found: &Suggestion| found.cosine + found.fit;
    suggestions.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then(a.relation.cmp(&b.relation)));
    let mut seen = HashSet::new();
    suggestions.retain(|found| is_fit(&found.word) && seen.insert(found.word.to_lowercase()));
    suggestions.truncate(3 * top);
    let mut taken: HashMap<Arc<str>, usize> = HashMap::new();
    suggestions.sort_by_cached_key(|found| {
        let earlier = taken.entry(Arc::clone(&found.of)).or_default();
        *earlier += 1;
        *earlier > FROM_ONE_WORD
    });
    suggestions.truncate(top);
    suggestions
}

fn fits(list: &Resolved) -> Result<Vec<Member>> {
    let sum = list.centre()? * list.items.len() as f64;
    let fit = |unit: &Vector| direction(&sum - unit).map_or(0.0, |others| others.dot(unit));
    Ok(list.items.iter().map(|item| (Arc::clone(&item.word), fit(&item.found.unit))).collect())
}

/// The worst first. `rival` is the other group's mean and name.
fn misfits(list: &Resolved, fits: &[Member], rival: Option<(&Vector, &str)>) -> Vec<Misfit> {
    let median = |mut values: Vec<f64>| quantiles(&mut values, [0.5]).unwrap_or_default()[0];
    let typical = median(fits.iter().map(|fit| fit.1).collect());
    let spread = 1.4826 * median(fits.iter().map(|fit| (fit.1 - typical).abs()).collect());
    let judged = list.items.iter().zip(fits).filter(|_| fits.len() >= LEAST_FOR_FITS);
    let misfits = judged.filter_map(|(item, &(ref word, fit))| {
        let reason = match rival {
            Some((other, name)) if item.found.unit.dot(other) > fit => {
                format!("closer to “{name}”")
            }
            _ if fit < typical - POOR_FIT * spread => "far from the other words".into(),
            _ => return None,
        };
        Some(Misfit { word: Arc::clone(word), fit, reason })
    });
    let mut misfits: Vec<Misfit> = misfits.collect();
    misfits.sort_by(|a, b| a.fit.total_cmp(&b.fit));
    misfits
}
