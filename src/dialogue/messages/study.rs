//! A cut log with its people: its scores, and the dialogues behind any of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::cut::{Cut, Talk, Tie};
use super::people::{Grouping, People};
use super::people_table::PeopleTable;
use super::scoring::Scores;
use super::{Entry, Log, Setup};
use crate::dialogue::references::{Reference, ReferenceWords};
use crate::dialogue::scores::Score;
use crate::dialogue::{Dialogue, Gender, Topics};
use crate::jobs::Progress;
use crate::report::wording::{count, percent};
use crate::{Problem, Result};

/// Of a longer dialogue, those with references are kept first.
const MOST_SHOWN_MESSAGES: usize = 60;

pub struct Study {
    pub name: String,
    pub cut: Arc<Cut>,
    pub people: Arc<People>,
    pub scores: Scores,
    /// Each person's dialogues, and those of them with a man.
    pub activity: Vec<[u32; 2]>,
}

/// Whose dialogues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    All,
    /// Between two members; by the grouping's name and the group's.
    Group(String, String),
    /// By id.
    Person(Arc<str>),
}

/// A dialogue with its texts.
pub struct Transcript {
    pub talk: Talk,
    pub dialogue: Dialogue,
    pub messages: Vec<Said>,
}

pub struct Said {
    pub person: usize,
    pub time_ms: i64,
    pub is_guessed: bool,
    pub text: String,
    pub references: Vec<Reference>,
}

impl Entry {
    pub fn read_people(&self, progress: &Progress) -> Result<Option<PeopleTable>> {
        match (&self.people, &self.source.path) {
            (Some(path), _) => PeopleTable::read(path, &self.people_columns, progress).map(Some),
            (None, None) => PeopleTable::sample(progress).map(Some),
            (None, Some(_)) => Ok(None),
        }
    }
}

impl Setup {
    /// Every step for every log, at once. Those `at_hand` are not read again.
    pub fn studies(
        &self,
        words: &ReferenceWords,
        at_hand: &[Arc<Log>],
        progress: &Progress,
    ) -> Result<Vec<Arc<Study>>> {
        self.studies_named(self.names(), words, at_hand, progress)
    }

    pub fn studies_named(
        &self,
        names: Vec<String>,
        words: &ReferenceWords,
        at_hand: &[Arc<Log>],
        progress: &Progress,
    ) -> Result<Vec<Arc<Study>>> {
        let study = |(entry, name): (&Entry, String)| {
            // The table first: it is the smaller, and a mistake in it should not cost a long read.
            let table = entry.read_people(progress)?.map(Arc::new);
            let known = at_hand.iter().find(|log| log.is_current(&entry.source, words)).cloned();
            let log = known
                .map_or_else(|| Log::read(&entry.source, words, progress).map(Arc::new), Ok)?;
            let (cut, people) = rayon::join(
                || Cut::of(&log, self.gap, self.least_messages, progress),
                || People::of(&log, table.as_ref(), entry, &self.keywords, progress),
            );
            Ok(Arc::new(Study::of(name, Arc::new(cut?), Arc::new(people?))))
        };
        self.logs.iter().zip(names).map(study).collect()
    }
}

impl Study {
    /// Both must be of one log.
    pub fn of(name: String, cut: Arc<Cut>, people: Arc<People>) -> Self {
        let genders = &people.genders;
        let mut activity = vec![[0; 2]; genders.len()];
        for tie in &cut.ties {
            let ([a, b], count) = (tie.people.map(|person| person as usize), tie.count() as u32);
            for (own, other) in [(a, b), (b, a)] {
                activity[own][0] += count;
                activity[own][1] += count * u32::from(genders[other] == Gender::Male);
            }
        }
        let scores = Scores::of_groups(&cut, genders, 1, |_| Some(0)).remove(0);
        Self { name, cut, people, scores, activity }
    }

    pub fn log(&self) -> &Log {
        &self.cut.log
    }

    /// Those who are in a dialogue.
    pub fn participants(&self) -> impl Iterator<Item = usize> {
        (0..self.activity.len()).filter(|&person| self.activity[person][0] > 0)
    }

    pub fn count_of(&self, gender: Gender) -> usize {
        self.participants().filter(|&person| self.people.genders[person] == gender).count()
    }

    pub fn lacks_genders(&self) -> bool {
        5 * self.count_of(Gender::Unknown) > self.scores.people
    }

    /// Those whose name or id holds `search`, the busiest first.
    pub fn find_people(&self, search: &str, gender: Option<Gender>) -> Vec<usize> {
        let search = search.trim().to_lowercase();
        let fits = |&person: &usize| {
            gender.is_none_or(|gender| self.people.genders[person] == gender)
                && (search.is_empty()
                    || self.people.known(person).title().to_lowercase().contains(&search))
        };
        let mut found: Vec<usize> = self.participants().filter(fits).collect();
        found.par_sort_by_key(|&person| std::cmp::Reverse(self.activity[person][0]));
        found
    }

    /// The groups that have a dialogue, by their place in the grouping.
    pub fn by_group(&self, grouping: &Grouping) -> Vec<(usize, Scores)> {
        let scores =
            Scores::of_groups(&self.cut, &self.people.genders, grouping.groups.len(), |person| {
                grouping.of(person)
            });
        scores.into_iter().enumerate().filter(|(_, scores)| scores.dialogues() > 0).collect()
    }

    pub fn dialogue(&self, people: [u32; 2], topics: Topics) -> Dialogue {
        Dialogue { genders: people.map(|person| self.people.genders[person as usize]), topics }
    }

    pub fn ties_in(&self, scope: &Scope) -> impl Iterator<Item = &Tie> {
        let (mut group, mut person) = (None, None);
        match scope {
            Scope::All => {}
            Scope::Group(grouping, name) => {
                let grouping = self.people.grouping(grouping);
                group =
                    grouping.zip(grouping.and_then(|grouping| {
                        grouping.groups.iter().position(|other| other == name)
                    }));
            }
            Scope::Person(id) => person = self.log().person(id),
        }
        let is_all = *scope == Scope::All;
        self.cut.ties.iter().filter(move |tie| {
            let people = tie.people.map(|person| person as usize);
            is_all
                || person.is_some_and(|person| people.contains(&person))
                || group.is_some_and(|(grouping, group)| {
                    people.iter().all(|&person| grouping.of(person) == Some(group))
                })
        })
    }

    /// How many dialogues there are in a score's numerator (or in the rest of its denominator), and
    /// some of them. With no score, all are taken.
    pub fn behind(
        &self,
        scope: &Scope,
        score: Option<(Score, bool)>,
        wanted: std::ops::Range<usize>,
    ) -> (usize, Vec<Talk>) {
        let (mut total, mut talks) = (0, Vec::new());
        for tie in self.ties_in(scope) {
            let fits = |topics: Topics| {
                score.is_none_or(|(score, is_in)| {
                    score.counts(self.dialogue(tie.people, topics)) == Some(is_in)
                })
            };
            let own: u32 = Topics::ALL
                .into_iter()
                .zip(tie.dialogues)
                .filter(|&(topics, count)| count > 0 && fits(topics))
                .map(|(_, count)| count)
                .sum();
            if total < wanted.end && total + own as usize > wanted.start {
                let numbered = self
                    .cut
                    .talks(tie.pair)
                    .filter(|talk| fits(talk.topics))
                    .zip(total..wanted.end);
                talks.extend(
                    numbered.filter(|(_, number)| wanted.contains(number)).map(|(talk, _)| talk),
                );
            }
            total += own as usize;
        }
        (total, talks)
    }

    /// Reads the dialogues' texts from the log's files.
    pub fn transcripts(&self, talks: Vec<Talk>, progress: &Progress) -> Result<Vec<Transcript>> {
        let shown = |talk: &Talk| {
            let mut events = self.cut.events(talk).to_vec();
            events.sort_by_key(|event| event.stamp.topics() == Topics::default());
            events.truncate(MOST_SHOWN_MESSAGES);
            events.sort_by_key(|event| (event.stamp.time_ms(), event.row));
            events
        };
        let texts: BTreeMap<u32, String> =
            self.log().texts(talks.iter().flat_map(shown).map(|event| event.row), progress)?;
        let transcript = |talk: Talk| {
            let people = self.cut.people(&talk);
            let messages = shown(&talk).into_iter().map(|event| {
                let (stamp, text) =
                    (event.stamp, texts.get(&{ event.row }).cloned().unwrap_or_default());
                Said {
                    person: people[stamp.side()],
                    time_ms: stamp.time_ms(),
                    is_guessed: stamp.is_guessed(),
                    references: self.log().references(&text),
                    text,
                }
            });
            Transcript {
                messages: messages.collect(),
                dialogue: self.dialogue(people.map(|person| person as u32), talk.topics),
                talk,
            }
        };
        Ok(talks.into_iter().map(transcript).collect())
    }

    /// All that was dropped or guessed.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = [&self.log().problems[..], &self.people.problems].concat();
        if self.lacks_genders() {
            let unknown = self.count_of(Gender::Unknown);
            let share = percent(unknown as f64 / self.scores.people as f64);
            let cause = format!(
                "the gender of {} of the {} people in dialogues ({share}) is unknown",
                count(unknown),
                count(self.scores.people)
            );
            problems.push(Problem::new(
                &self.name,
                cause,
                "Their dialogues lower B and X. Correct them, or give a table of people",
            ));
        }
        if self.scores.dialogues() == 0 {
            problems.push(Problem::new(
                &self.name,
                "no two people write to each other within the cut-off",
                "All scores are undefined",
            ));
        }
        problems
    }
}
