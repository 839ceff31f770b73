//! The one pass over a log's files, which keeps who wrote when, to whom and about whom, and no text.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::addressing::{Id, Link, Reply, Turn};
use super::date_order;
use super::formats::{Item, LogFile, Message, Profile, addressed};
use super::lapses::{Lapse, Lapses};
use super::log::Stamp;
use super::roster::{Acquaintances, Roster};
use super::spool::{Batch, Spool};
use super::texts::{each_mention, each_reference};
use super::time::{DAY_MS, DateOrder, Time};
use crate::Result;
use crate::dialogue::Topics;
use crate::dialogue::references::{Detector, Source};
use crate::jobs::Progress;
use crate::table::{Part, Place};
use crate::text::language;

/// Of each part, to tell its language.
const SAMPLED_BYTES: usize = 3_000;

pub struct Reader<'a> {
    pub detector: Detector,
    pub date_order: Option<DateOrder>,
    pub spool: &'a Spool,
    pub roster: Roster,
    pub progress: &'a Progress,
    desks: Mutex<Vec<Desk>>,
}

/// What a thread keeps from one part to the next. Until a part is read, its people are places among the notes.
#[derive(Default)]
struct Desk {
    people: Acquaintances,
    senders: Vec<u32>,
    /// By the hash of the id.
    profiles: FxHashMap<u64, (u32, Profile)>,
    /// One for each stated recipient.
    stated: Vec<Turn>,
    links: Vec<Link>,
    ids: Vec<Id>,
    replies: Vec<Reply>,
    turns: Vec<Turn>,
    /// Whether each person wrote anything.
    writers: Vec<bool>,
}

/// What one part held.
pub struct Harvest {
    pub links: Batch<Link>,
    pub ids: Batch<Id>,
    pub replies: Batch<Reply>,
    pub turns: Batch<Turn>,
    pub tally: Tally,
}

#[derive(Default)]
pub struct Tally {
    pub rows: Rows,
    pub messages: usize,
    pub with_text: usize,
    /// Whether any time is not midnight.
    pub has_clock: bool,
    pub language: Option<&'static str>,
    /// The genders to which a word that the user added has referred.
    pub by_added_words: Topics,
    pub lapses: Lapses,
    pub odd_time: Option<String>,
    /// Whether it has dates such as 01/02/2013, while their order is not known.
    needs_order: bool,
}

/// Numbers a part's messages by their lines, so that a number leads back to its line and its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rows {
    pub count: u32,
    first_line: Option<usize>,
    /// A line may hold a whole page of posts.
    shares_lines: bool,
}

impl Rows {
    #[inline]
    pub fn next(&mut self, line: usize) -> u32 {
        let by_line = (line - *self.first_line.get_or_insert(line)) as u32;
        self.shares_lines |= by_line < self.count;
        self.count = self.count.max(by_line) + 1;
        self.count - 1
    }

    /// That of the part's first row, where rows share lines.
    pub fn line(&self, row: u32) -> usize {
        self.first_line.unwrap_or(1) + if self.shares_lines { 0 } else { row as usize }
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        detector: Detector,
        date_order: Option<DateOrder>,
        spool: &'a Spool,
        progress: &'a Progress,
    ) -> Self {
        Self {
            detector,
            date_order,
            spool,
            roster: Roster::default(),
            progress,
            desks: Mutex::default(),
        }
    }

    /// Each file's parts, in order.
    pub fn read(&self, files: &[LogFile]) -> Result<Vec<Vec<(Place, Harvest)>>> {
        self.progress.begin("Reading messages", files.iter().map(|file| file.input.size()).sum());
        files
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .map(|(place, file)| self.read_file(place, file))
            .collect()
    }

    /// Whether each person wrote anything.
    pub fn writers(&self) -> Vec<bool> {
        let desks = self.desks.lock().unwrap_or_else(PoisonError::into_inner);
        let wrote =
            |person: usize| desks.iter().any(|desk| desk.writers.get(person) == Some(&true));
        (0..self.roster.known().ids.len()).map(wrote).collect()
    }

    fn read_file(&self, place: usize, file: &LogFile) -> Result<Vec<(Place, Harvest)>> {
        let order = std::sync::OnceLock::new();
        let parts = file.parts()?.map(self.progress, |part| {
            let desks = || self.desks.lock().unwrap_or_else(PoisonError::into_inner);
            let mut desk = desks().pop().unwrap_or_default();
            let mut read = |order| self.read_part((place, file), part, order, &mut desk);
            let mut harvest = read(order.get().cloned().transpose()?)?;
            if harvest.tally.needs_order {
                harvest = read(Some(
                    order
                        .get_or_init(|| date_order::of(file, self.date_order, self.progress))
                        .clone()?,
                ))?;
            }
            desks().push(desk);
            Ok(harvest)
        })?;
        file.check_unchanged().map(|()| parts)
    }

    fn read_part(
        &self,
        (place, file): (usize, &LogFile),
        part: &Part,
        order: Option<DateOrder>,
        desk: &mut Desk,
    ) -> Result<Harvest> {
        let (mut tally, mut sample) = (Tally::default(), String::new());
        file.each(part, |line, item| match item {
            Item::Profile(id, profile) => desk.describe(id, || profile),
            Item::Lapse(lapse) if lapse.is_remark() => {
                tally.lapses.add(lapse, { tally.rows }.next(line))
            }
            Item::Lapse(lapse) => tally.lapses.add(lapse, tally.rows.next(line)),
            Item::Message(message) => {
                let row = tally.rows.next(line);
                let Some(time_ms) = tally.time_of(&message, file, order, row) else { return };
                if sample.len() < SAMPLED_BYTES {
                    sample.extend(
                        message
                            .text
                            .split_whitespace()
                            .filter(|word| !word.contains(['@', '/']))
                            .take(200)
                            .flat_map(|word| [word, " "]),
                    );
                }
                let mut topics = Topics::default();
                each_reference(&self.detector, message.text, |reference| {
                    topics |= Topics::of(reference.gender);
                    if reference.source == Source::AddedWord {
                        tally.by_added_words |= Topics::of(reference.gender);
                    }
                });
                let sender = desk.people.note(message.sender);
                if !message.handle.is_empty() || !message.gender.is_empty() {
                    desk.describe(message.sender, || Profile {
                        handle: message.handle.into(),
                        gender: message.gender.into(),
                        ..Profile::default()
                    });
                }
                let turn = Turn {
                    stamp: Stamp::new(time_ms, topics),
                    row,
                    sender,
                    room: 0,
                    addressee: Turn::NOBODY,
                };
                if !desk.address(&message, turn, place) {
                    tally.lapses.add(Lapse::NoRecipient, row);
                }
            }
        })?;
        desk.number_people(&self.roster, (place, part.place.offset), &mut tally.lapses);
        tally.language = language::foreign(&sample);
        Ok(Harvest {
            links: self.spool.keep(&mut desk.links)?,
            ids: self.spool.keep(&mut desk.ids)?,
            replies: self.spool.keep(&mut desk.replies)?,
            turns: self.spool.keep(&mut desk.turns)?,
            tally,
        })
    }
}

impl Desk {
    fn describe(&mut self, id: &str, profile: impl FnOnce() -> Profile) {
        self.profiles
            .entry(xxh3_64(id.as_bytes()))
            .or_insert_with(|| (self.people.note(id), profile()));
    }

    /// Notes all that may tell a message's recipients, and returns whether anything does.
    #[inline]
    fn address(&mut self, message: &Message<'_>, mut turn: Turn, file: usize) -> bool {
        let (Turn { stamp, row, sender, .. }, turns) = (turn, self.turns.len());
        self.senders.push(sender);
        // Ids may start afresh in each room; and a room with no name is its file.
        let scope =
            message.room.filter(|room| !room.is_empty()).map_or(0, |room| xxh3_64(room.as_bytes()));
        let key = |id: &str| xxh3_64_with_seed(id.as_bytes(), scope);
        if !message.id.is_empty() {
            self.ids.push(Id {
                id: key(message.id),
                when: stamp.time_ms() as u32,
                to: xxh3_64(message.recipients.as_bytes()) as u32,
                row,
                sender,
            });
        }
        let mut is_addressed = false;
        each_recipient(message, |id| {
            self.stated.push(Turn { addressee: self.people.note(id), ..turn });
            is_addressed = true;
        });
        if !is_addressed && !message.reply_to.is_empty() {
            self.replies.push(Reply { parent: key(message.reply_to), stamp, row, sender });
            is_addressed = true;
        }
        if message.room.is_some() {
            turn.room = (if scope == 0 { file as u32 } else { scope as u32 }) | Turn::IN_A_ROOM;
            self.turns.push(Turn {
                addressee: if is_addressed { Turn::SOMEBODY } else { Turn::NOBODY },
                ..turn
            });
        }
        each_mention(message.mentioning, |handle| {
            self.turns.push(Turn { addressee: self.people.note(handle), ..turn })
        });
        is_addressed || self.turns.len() > turns
    }

    /// Puts people in place of their notes, and links the messages that state their recipients.
    /// Replies, mentions and chats wait until the whole log is known.
    fn number_people(&mut self, roster: &Roster, part: (usize, u64), lapses: &mut Lapses) {
        let numbers = self.people.look_up(roster);
        let person = |note: u32| numbers.get(note as usize).copied().unwrap_or(note);
        self.writers.resize(roster.known().ids.len(), false);
        self.senders.drain(..).for_each(|sender| self.writers[person(sender) as usize] = true);
        self.ids.iter_mut().for_each(|id| id.sender = person(id.sender));
        self.replies.iter_mut().for_each(|reply| reply.sender = person(reply.sender));
        for turn in &mut self.turns {
            (turn.sender, turn.addressee) = (person(turn.sender), person(turn.addressee));
        }
        for message in self.stated.chunk_by(|a, b| a.row == b.row) {
            let before = self.links.len();
            let link = |turn: &Turn| {
                Link::new(person(turn.sender), person(turn.addressee), turn.stamp, turn.row)
            };
            self.links.extend(message.iter().filter_map(link));
            if self.links.len() == before {
                lapses.add(Lapse::ToSelf, message[0].row);
            }
        }
        self.stated.clear();
        // Two spellings of an id have a profile each, and the earlier wins.
        let mut profiles: Vec<(u32, Profile)> =
            self.profiles.drain().map(|(_, noted)| noted).collect();
        profiles.sort_unstable_by_key(|(note, _)| *note);
        roster.describe(part, profiles.into_iter().map(|(note, profile)| (person(note), profile)));
    }
}

impl Tally {
    /// Counts a message that has a time and a sender, or else what it lacks.
    #[inline]
    fn time_of(
        &mut self,
        message: &Message<'_>,
        file: &LogFile,
        order: Option<DateOrder>,
        row: u32,
    ) -> Option<i64> {
        let time_ms = match (file.time(message.time), order) {
            _ if self.needs_order => return None,
            (Some(Time::At(time_ms)), _) => Some(time_ms),
            (Some(time), Some(order)) => time.in_order(order),
            (Some(_), None) => {
                self.needs_order = true;
                return None;
            }
            (None, _) => None,
        };
        if time_ms.is_none() {
            self.lapses.add(Lapse::NoTime, row);
            // Where cells have slipped, this one may hold a name or a message.
            let digits = message.time.bytes().filter(u8::is_ascii_digit).count();
            if self.odd_time.is_none() && message.time.len() < 40 && 3 * digits > message.time.len()
            {
                self.odd_time = Some(message.time.into());
            }
        } else if message.sender.is_empty() {
            self.lapses.add(Lapse::NoSender, row);
            return None;
        } else {
            self.messages += 1;
            self.has_clock = self.has_clock || time_ms.is_some_and(|time_ms| time_ms % DAY_MS != 0);
            self.with_text += usize::from(!message.text.is_empty());
        }
        time_ms
    }
}

/// `b`, `b; c`, `@b @c` or `['b', 'c']`. Where senders are written `Smith, Anna`, a comma parts nobody.
#[inline]
fn each_recipient(message: &Message<'_>, mut visit: impl FnMut(&str)) {
    let list = message.recipients;
    if !list.bytes().any(|byte| matches!(byte, b';' | b',' | b'|' | b'[' | b'<' | b' ')) {
        return if !list.is_empty() {
            visit(list)
        };
    }
    if list.ends_with('>') && list.contains('@') {
        return list.split_inclusive('>').for_each(|one| visit(addressed(one).1));
    }
    let is_gap = |c: char| {
        matches!(c, ';' | '|')
            || c == ',' && !message.sender.contains(',')
            || c == ' ' && list.starts_with('@')
    };
    let inside = list.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    let ids = inside.unwrap_or(list).split(is_gap).map(str::trim);
    ids.map(|id| if inside.is_some() { id.trim_matches(['\'', '"']) } else { id })
        .filter(|id| !id.is_empty())
        .for_each(visit);
}
