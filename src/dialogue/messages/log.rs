//! A log in memory: for each pair of people, the times of their messages and whom each refers to.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Source;
use super::addressing::Addressing;
use super::formats::{self, LogFile, Profile};
use super::lapses::{Lapse, Lapses};
use super::read::{Reader, Rows, Tally};
use super::roster::{Known, identity};
use super::spool::{BUCKETS, Spool};
use crate::dialogue::references::{Detector, ReferenceWords};
use crate::dialogue::{Gender, Topics};
use crate::jobs::Progress;
use crate::report::wording::{counted, percent};
use crate::stats::power_law::{Fit, LogHistogram};
use crate::table::Place;
use crate::{Error, Problem, Result};

/// The fit counts silences from here up. The paper does not give its own least.
pub const LEAST_FITTED_SECONDS: f64 = 60.0;
const SPOOL_BYTES: usize = 1_500_000_000;
/// A table with neither rooms nor recipients, and more writers than this, is not one chat.
const MOST_IN_A_CHAT: usize = 5_000;

/// A message's time in milliseconds and, in the lowest bits, what else is kept of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Stamp(i64);

impl Stamp {
    const TOPICS: i64 = 0b11;
    const BY_SECOND: i64 = 0b100;
    const GUESSED: i64 = 0b1000;

    #[inline]
    pub(super) fn new(time_ms: i64, topics: Topics) -> Self {
        Self(time_ms << 4 | i64::from(topics.0))
    }

    #[inline]
    pub(super) fn by_second(self, is_by_second: bool) -> Self {
        Self(self.0 | (Self::BY_SECOND * i64::from(is_by_second)))
    }

    pub(super) fn guessed(self) -> Self {
        Self(self.0 | Self::GUESSED)
    }

    #[inline]
    pub fn time_ms(self) -> i64 {
        self.0 >> 4
    }

    #[inline]
    pub fn topics(self) -> Topics {
        Topics((self.0 & Self::TOPICS) as u8)
    }

    /// Whether its recipient is a guess.
    #[inline]
    pub fn is_guessed(self) -> bool {
        self.0 & Self::GUESSED != 0
    }

    /// The writer's place in [`Pair::people`].
    #[inline]
    pub fn side(self) -> usize {
        usize::from(self.0 & Self::BY_SECOND != 0)
    }
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Event {
    pub stamp: Stamp,
    /// Leads back to the text.
    pub row: u32,
}

/// Two people who have each written to the other.
#[derive(Clone, Copy)]
pub struct Pair {
    pub people: [u32; 2],
    shard: u32,
    start: u32,
    pub messages: u32,
}

pub struct Person {
    pub id: Box<str>,
    pub identity: u64,
    pub profile: Option<Box<Profile>>,
}

pub(super) struct Located {
    pub file: usize,
    pub place: Place,
    pub first_row: u32,
    rows: Rows,
}

pub struct Log {
    pub(super) files: Vec<LogFile>,
    pub(super) parts: Vec<Located>,
    pub(super) detector: Detector,
    shards: Vec<Vec<Event>>,
    /// In the order of their people, so that nothing depends on the order of rows or threads.
    pub pairs: Vec<Pair>,
    /// Those who are in a pair, by their identity.
    pub people: Vec<Person>,
    pub writers: usize,
    /// Each counted once.
    pub messages: usize,
    /// In seconds, between the messages of any two people.
    pub silences: LogHistogram,
    pub fit: Option<Fit>,
    /// Why references cannot be counted, if they cannot.
    pub without_references: Option<String>,
    pub has_guesses: bool,
    pub source: Source,
    pub words: ReferenceWords,
    pub problems: Vec<Problem>,
}

impl Log {
    pub fn read(source: &Source, words: &ReferenceWords, progress: &Progress) -> Result<Self> {
        Self::read_within(source, words, SPOOL_BYTES, progress)
    }

    /// Past `spool_bytes`, what has been read waits in a temporary file.
    pub fn read_within(
        source: &Source,
        words: &ReferenceWords,
        spool_bytes: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let mut problems = Vec::new();
        let files = formats::open(source, &mut problems)?;
        let in_log = |error: Error| error.in_file(source.path.as_deref().unwrap_or("".as_ref()));
        let spool = Spool::with_budget(spool_bytes);
        let reader = Reader::new(Detector::new(words), source.date_order, &spool, progress);
        let mut addressing = Addressing {
            spool: &spool,
            progress,
            files: Vec::new(),
            links: Vec::new(),
            lapses: Lapses::default(),
            repeated: Vec::new(),
        };
        let (mut parts, mut tallies, mut next_row) = (Vec::new(), Vec::new(), 0_u32);
        let (mut ids, mut replies, mut turns) = (Vec::new(), Vec::new(), Vec::new());
        for (file, harvests) in reader.read(&files)?.into_iter().enumerate() {
            addressing.files.push(next_row);
            for (place, harvest) in harvests {
                let (first_row, rows) = (next_row, harvest.tally.rows);
                next_row = next_row.checked_add(rows.count).ok_or_else(|| {
                    in_log(Error::new("the log has more than 4 billion lines, the limit."))
                })?;
                addressing.links.push(harvest.links.starting_at(first_row));
                ids.push(harvest.ids.starting_at(first_row));
                replies.push(harvest.replies.starting_at(first_row));
                turns.push(harvest.turns.starting_at(first_row));
                addressing.lapses.merge(&harvest.tally.lapses, first_row);
                parts.push(Located { file, place, first_row, rows });
                tallies.push(harvest.tally);
            }
        }
        let messages: usize = tallies.iter().map(|tally| tally.messages).sum();
        addressing.follow_ids(&ids, &replies, messages).map_err(in_log)?;
        drop((ids, replies));

        let wrote = reader.writers();
        let writers = wrote.iter().filter(|&&wrote| wrote).count();
        let known = std::mem::take(&mut *reader.roster.known());
        let handles = handles(&known, &wrote);
        let writer = |person: u32| {
            handles.get(&person).copied().or(wrote[person as usize].then_some(person))
        };
        let is_chat = writers <= MOST_IN_A_CHAT || !files.iter().any(LogFile::is_chat_by_guess);
        addressing.follow_turns(&turns, &writer, is_chat.then_some(source.guesses))?;
        drop(turns);
        let Sorted { shards, mut pairs, silences } = Sorted::of(&addressing)?;

        let odd_time = tallies.iter().find_map(|tally| tally.odd_time.as_deref());
        let lapses = addressing.lapses.problems(files.len() == 1, odd_time, |row| {
            let part = &parts[parts.partition_point(|part| part.first_row <= row) - 1];
            (formats::label(files[part.file].input.path()), part.rows.line(row - part.first_row))
        });
        if messages == 0 {
            let causes: Vec<String> =
                lapses.iter().map(|problem| format!(" It has {}.", problem.cause)).collect();
            return Err(in_log(Error::new(format!(
                "no message could be read.{}",
                causes.concat()
            ))));
        }
        problems.extend(lapses);
        let name = formats::label(source.path.as_deref().unwrap_or(files[0].input.path()));
        problems.extend(known.doubts(&name));
        if !tallies.iter().any(|tally| tally.has_clock) {
            problems.push(Problem::new(&name, "its times are whole days", "All that a pair wrote on one day is one dialogue. If the clock has a column of its own, choose it as the time"));
        }
        Ok(Self {
            people: renumber(known, &mut pairs),
            messages: messages - addressing.lapses.count(Lapse::Repeated),
            without_references: without_references(&tallies, &name, &mut problems),
            fit: silences.fit(),
            has_guesses: addressing.lapses.count(Lapse::Guessed) > 0,
            source: source.clone(),
            words: words.clone(),
            detector: reader.detector,
            files,
            parts,
            shards,
            pairs,
            writers,
            silences,
            problems,
        })
    }

    /// In order of time.
    #[inline]
    pub fn events(&self, pair: &Pair) -> &[Event] {
        &self.shards[pair.shard as usize][pair.start as usize..][..pair.messages as usize]
    }

    pub fn person(&self, id: &str) -> Option<usize> {
        self.people.binary_search_by_key(&identity(id), |person| person.identity).ok()
    }

    pub fn is_sample(&self) -> bool {
        self.source.path.is_none()
    }

    pub fn is_table(&self) -> bool {
        self.files[0].is_table()
    }

    /// Whether reading again would give the same.
    pub fn is_current(&self, source: &Source, words: &ReferenceWords) -> bool {
        (&self.source, &self.words) == (source, words)
            && self.files.iter().all(|file| file.check_unchanged().is_ok())
    }

    /// Such as “a WhatsApp log in 3 files”.
    pub fn described(&self) -> String {
        let kind = self.files[0].kind();
        let kind = if kind == "table" { "a table".into() } else { format!("a {kind} log") };
        match self.files.len() {
            1 => kind,
            files => format!("{kind} in {}", counted(files, "file")),
        }
    }
}

/// From a mentioned name to the writer who has it as a handle.
fn handles(known: &Known, wrote: &[bool]) -> FxHashMap<u32, u32> {
    let mut owners: Vec<(&u32, &Profile)> = known
        .profiles
        .iter()
        .filter(|(person, _)| wrote[**person as usize])
        .map(|(person, (_, profile))| (person, profile))
        .collect();
    // A handle that two have had goes to the same one in every run.
    owners.sort_by_key(|(person, _)| &known.ids[**person as usize]);
    let mentioned = |profile: &Profile| known.numbers.get(&identity(&profile.handle)).copied();
    owners
        .into_iter()
        .filter_map(|(&person, profile)| Some((mentioned(profile)?, person)))
        .collect()
}

struct Sorted {
    shards: Vec<Vec<Event>>,
    pairs: Vec<Pair>,
    silences: LogHistogram,
}

impl Sorted {
    fn of(addressing: &Addressing<'_>) -> Result<Self> {
        addressing.progress.begin("Sorting messages", BUCKETS as u64);
        let sort = |bucket: usize| {
            let mut links = addressing.spool.bucket(&addressing.links, bucket)?;
            if !addressing.repeated.is_empty() {
                links.retain(|link| !addressing.is_repeated(link.row));
            }
            links.sort_unstable_by_key(|link| link.pair);
            let (mut events, mut pairs) = (Vec::with_capacity(links.len()), Vec::new());
            let mut silences = LogHistogram::from(LEAST_FITTED_SECONDS);
            for exchange in links.chunk_by_mut(|a, b| a.pair == b.pair) {
                exchange.sort_unstable_by_key(|link| (link.stamp.time_ms(), link.row));
                let (start, pair) = (events.len(), exchange[0].pair);
                // A message may both answer and mention a person.
                let once = exchange.chunk_by(|a, b| a.row == b.row).map(|same| same[0]);
                events.extend(once.map(|link| Event { stamp: link.stamp, row: link.row }));
                let mut is_mutual = false;
                for &[earlier, later] in events[start..].array_windows() {
                    silences.add((later.stamp.time_ms() - earlier.stamp.time_ms()) as f64 / 1000.0);
                    is_mutual |= earlier.stamp.side() != later.stamp.side();
                }
                if is_mutual {
                    let (people, messages) =
                        ([(pair >> 32) as u32, pair as u32], (events.len() - start) as u32);
                    pairs.push(Pair {
                        people,
                        shard: bucket as u32,
                        start: start as u32,
                        messages,
                    });
                } else {
                    events.truncate(start);
                }
            }
            events.shrink_to_fit();
            addressing.progress.advance(1).map(|()| (events, pairs, silences))
        };
        let buckets: Vec<_> = (0..BUCKETS).into_par_iter().map(sort).collect::<Result<_>>()?;
        let mut all = Self {
            shards: Vec::new(),
            pairs: Vec::new(),
            silences: LogHistogram::from(LEAST_FITTED_SECONDS),
        };
        for (events, pairs, silences) in buckets {
            all.shards.push(events);
            all.pairs.extend(pairs);
            all.silences.merge(&silences);
        }
        Ok(all)
    }
}

/// Keeps the people who are in pairs, and gives both an order that is the same in every run.
fn renumber(mut known: Known, pairs: &mut [Pair]) -> Vec<Person> {
    let mut numbers = vec![None; known.ids.len()];
    pairs.iter().flat_map(|pair| pair.people).for_each(|person| numbers[person as usize] = Some(0));
    let mut kept: Vec<(u64, u32)> =
        known.numbers.drain().filter(|&(_, old)| numbers[old as usize].is_some()).collect();
    kept.par_sort_unstable();
    let people = kept.into_iter().zip(0..).map(|((identity, old), new)| {
        numbers[old as usize] = Some(new);
        let profile = known.profiles.remove(&old).map(|(_, profile)| Box::new(profile));
        Person { id: std::mem::take(&mut known.ids[old as usize]), identity, profile }
    });
    let people = people.collect();
    pairs
        .iter_mut()
        .for_each(|pair| pair.people = pair.people.map(|old| numbers[old as usize].unwrap_or(0)));
    pairs.par_sort_unstable_by_key(Pair::key);
    people
}

impl Pair {
    /// Its people in order.
    #[inline]
    pub fn key(&self) -> u64 {
        let [a, b] = self.people.map(u64::from);
        a.min(b) << 32 | a.max(b)
    }
}

fn without_references(
    tallies: &[Tally],
    name: &str,
    problems: &mut Vec<Problem>,
) -> Option<String> {
    let with_text = |tally: &Tally| tally.with_text;
    let foreign = || tallies.iter().filter(|tally| tally.language.is_some());
    let share = foreign().map(with_text).sum::<usize>() as f64
        / tallies.iter().map(with_text).sum::<usize>() as f64;
    let by_added_words: Topics = tallies.iter().map(|tally| tally.by_added_words).collect();
    let language = foreign().max_by_key(|tally| tally.with_text).and_then(|tally| tally.language);
    let (cause, advice) = match language {
        _ if share.is_nan() => ("the log has no text".into(), ""),
        _ if Gender::SCORED.into_iter().all(|gender| by_added_words.has(gender)) => return None,
        None => return None,
        Some(language) if share <= 0.5 => {
            let cause = format!("about {} of the text seems to be in {language}", percent(share));
            problems.push(Problem::new(
                name,
                cause,
                "References there are missed, which raises B and I",
            ));
            return None;
        }
        Some(language) => (
            format!("the text seems to be in {language}, and the reference words are English"),
            ". Add its words for women and for men to the reference words",
        ),
    };
    problems.push(Problem::new(name, &cause, format!("B and I are undefined{advice}")));
    Some(format!("B and I are undefined: {cause}{advice}."))
}
