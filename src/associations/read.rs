//! Tables of responses, wide or long, and of participants.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use csv::StringRecord;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::Source;
use super::columns::{self, AGE, Columns, GENDER, Layout, PARTICIPANT, split_number};
use super::people::People;
use super::survey::{Response, Survey, in_order};
use crate::jobs::Progress;
use crate::report::wording::counted;
use crate::table::{Records, Row, Sheet, plain, trimmed};
use crate::text::folded;
use crate::vectors::Words;
use crate::{Error, InFile, Problem, Result, files};

const MOST_FILE_BYTES: u64 = 2_000_000_000;
/// How the Small World of Words marks the lack of a response. *null*, *none* and *na* are responses.
const NO_RESPONSE: [&str; 8] = [
    "Unknown word",
    "No more responses",
    "<unknownWord>",
    "<noMoreReplies>",
    "No conozco la palabra",
    "No más respuestas",
    "#Missing",
    "#Unknown",
];

fn is_a_word(cell: &str) -> bool {
    !matches!(cell, "" | "NA")
        && (cell.len() < 8 || !NO_RESPONSE.iter().any(|marker| cell.eq_ignore_ascii_case(marker)))
}

/// `2`, `R2`, `2nd` or `second`.
fn read_position(cell: &str) -> Option<u16> {
    let digits = cell.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    let spelt = || {
        ["first", "second", "third", "fourth", "fifth"]
            .iter()
            .zip(1..)
            .find(|(name, _)| cell.to_lowercase().starts_with(**name))
    };
    digits.and_then(|digits| digits.parse().ok()).or_else(|| Some(spelt()?.1))
}

/// Gives each different text a number. It goes by a hash of 64 bits, which spares comparing the texts.
#[derive(Default)]
struct Numbering {
    numbers: FxHashMap<u64, u32>,
    texts: Words,
}

impl Numbering {
    #[inline]
    fn number(&mut self, text: &str) -> u32 {
        *self.numbers.entry(xxh3_64(text.as_bytes())).or_insert_with(|| {
            self.texts.push(text);
            self.texts.len() as u32 - 1
        })
    }

    fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.texts.len()).map(|number| self.texts.get(number))
    }

    fn find(&self, text: &str) -> Option<u32> {
        self.numbers.get(&xxh3_64(text.as_bytes())).copied()
    }
}

/// How often something was wrong, and on which line first.
#[derive(Clone, Copy, Default)]
struct Tally(usize, Option<usize>);

impl Tally {
    fn add(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1.or(other.1));
    }

    fn note(&mut self, line: usize) {
        self.add(Self(1, Some(line)));
    }
}

/// Some of the file's rows.
#[derive(Default)]
struct Part {
    words: Numbering,
    ids: Numbering,
    /// Each participant's first row, and its line.
    first_rows: Vec<(usize, StringRecord)>,
    responses: Vec<Response>,
    /// For each column: the rows that differ from their participant's first.
    conflicts: Vec<Tally>,
    nameless: Tally,
    unplaced: Tally,
    /// Rows of the wrong width, or with a line end in a word: the signs of a stray quotation mark.
    ragged: Tally,
    rows: usize,
}

struct Reader<'a> {
    header: &'a [String],
    layout: Layout,
    /// The columns that may describe the participant.
    others: Vec<usize>,
}

impl Reader<'_> {
    fn add(&self, part: &mut Part, line: usize, record: &[Cow<'_, str>]) {
        let given = |column: usize| record.get(column).map_or("", |cell| &**cell);
        let cell = |column: usize| trimmed(given(column));
        let (id, cue) = (self.layout.participant.map_or("", cell), self.layout.cue.map(cell));
        let has_line_end = self
            .layout
            .responses
            .iter()
            .any(|&column| cell(column).bytes().any(|byte| byte == b'\n'));
        part.rows += 1;
        if has_line_end || (self.header.len()..record.len()).any(|column| !cell(column).is_empty())
        {
            return part.ragged.note(line);
        }
        if matches!(id, "" | "NA") || cue.is_some_and(|cue| !is_a_word(cue)) {
            return part.nameless.note(line);
        }
        // Tables that were put end to end repeat their header.
        if self.layout.participant.is_some_and(|column| id == self.header[column]) {
            return part.rows -= 1;
        }
        let participant = part.ids.number(id);
        match part.first_rows.get_mut(participant as usize) {
            Some((_, first)) => self.compare(first, given, line, &mut part.conflicts),
            None => part.first_rows.push((line, record.iter().map(|cell| &**cell).collect())),
        }
        let cue = cue.map(|cue| part.words.number(cue));
        let counts_rows = self.layout.responses.len() == 1 && self.layout.position.is_none();
        for (&column, place) in self.layout.responses.iter().zip(1..) {
            let word = Some(cell(column)).filter(|word| is_a_word(word));
            if word.is_none() && !counts_rows {
                continue;
            }
            let (cue, position) = match (cue, self.layout.position) {
                (Some(cue), _) if self.layout.responses.len() > 1 => (cue, Some(place)),
                (Some(cue), None) => (cue, None),
                (Some(cue), Some(column)) => {
                    let position = read_position(cell(column));
                    position.is_none().then(|| part.unplaced.note(line));
                    (cue, position)
                }
                (None, _) => {
                    let (cue, position) = split_number(&self.header[column]);
                    (part.words.number(cue), position)
                }
            };
            let word = word.map_or(Response::GAP, |word| part.words.number(word));
            part.responses.push(Response {
                participant,
                cue,
                word,
                position: position.unwrap_or(Response::UNPLACED),
            });
        }
    }

    /// People often fill in a participant's details on one of her rows alone, so `first` takes what it lacks.
    fn compare<'a>(
        &self,
        first: &mut StringRecord,
        row: impl Fn(usize) -> &'a str,
        line: usize,
        conflicts: &mut Vec<Tally>,
    ) {
        conflicts.resize(self.header.len(), Tally::default());
        for &column in &self.others {
            match (first.get(column).unwrap_or_default(), row(column)) {
                (known, given) if known == given || matches!(given, "" | "NA") => {}
                ("" | "NA", given) => {
                    *first =
                        (0..self.header.len())
                            .map(|at| {
                                if at == column { given } else { first.get(at).unwrap_or_default() }
                            })
                            .collect()
                }
                (known, given) if known.eq_ignore_ascii_case(given) => {}
                _ => conflicts[column].note(line),
            }
        }
    }

    /// One part that stands for all, and each part's responses by its numbers.
    fn join(&self, parts: Vec<Part>, progress: &Progress) -> Result<(Part, Vec<Vec<Response>>)> {
        let mut whole =
            Part { conflicts: vec![Tally::default(); self.header.len()], ..Part::default() };
        let responses = parts.into_iter().map(|mut part| {
            let words: Vec<u32> = part.words.iter().map(|word| whole.words.number(word)).collect();
            let ids: Vec<u32> = part.ids.iter().map(|id| whole.ids.number(id)).collect();
            for (&id, (line, row)) in ids.iter().zip(part.first_rows) {
                match whole.first_rows.get_mut(id as usize) {
                    Some((_, first)) => self.compare(
                        first,
                        |column| row.get(column).unwrap_or_default(),
                        line,
                        &mut whole.conflicts,
                    ),
                    None => whole.first_rows.push((line, row)),
                }
            }
            part.responses.par_iter_mut().for_each(|response| {
                (response.participant, response.cue, response.word) = (
                    ids[response.participant as usize],
                    words[response.cue as usize],
                    words.get(response.word as usize).copied().unwrap_or(Response::GAP),
                );
            });
            whole.conflicts.iter_mut().zip(part.conflicts).for_each(|(all, more)| all.add(more));
            whole.nameless.add(part.nameless);
            whole.unplaced.add(part.unplaced);
            whole.ragged.add(part.ragged);
            whole.rows += part.rows;
            progress.check().map(|()| part.responses)
        });
        let responses = responses.collect::<Result<_>>()?;
        Ok((whole, responses))
    }
}

pub fn read(path: &Path, source: &Source, progress: &Progress) -> Result<Survey> {
    let (name, chosen) = (files::file_name(path), &source.columns);
    let mut records = Records::open(
        path,
        MOST_FILE_BYTES,
        |row| chosen.is_header(row),
        "a column “cue” and columns of responses, such as “R1” or “response”",
    )?;
    let header = records.header.cells.clone();
    let layout = chosen.check(&header).in_file(path)?;
    let is_used = |column: &usize| {
        [layout.participant, layout.cue, layout.position].contains(&Some(*column))
            || layout.responses.contains(column)
    };
    let reader = Reader {
        header: &header,
        others: (0..header.len()).filter(|column| !is_used(column)).collect(),
        layout,
    };
    let read = |records: &Records| {
        records
            .fold(progress, |part, line, record| reader.add(part, line, record))
            .and_then(|parts| reader.join(parts, progress))
    };
    let (mut whole, mut responses) = read(&records)?;
    // A lone quotation mark is a real response, and some files do not escape it.
    if whole.ragged.0 > 0 {
        records.is_quoted = false;
        if let literal @ (Part { ragged: Tally(0, _), nameless: Tally(0, _), .. }, _) =
            read(&records)?
            && !literal
                .0
                .words
                .iter()
                .any(|word| word.len() > 2 && word.starts_with('"') && word.ends_with('"'))
        {
            (whole, responses) = literal;
        }
    }
    if responses.iter().flatten().all(|response| response.word == Response::GAP) {
        return Err(Error::new("the table holds no responses.").in_file(path));
    }

    let key = &header[reader.layout.participant.unwrap_or(0)];
    if chosen.participant.is_none()
        && plain(key) == "id"
        && !chosen.cues_in_header
        && whole.first_rows.len() == whole.rows
        && !reader.others.iter().all(|&column| columns::describes_people(&header[column]))
    {
        let cause = format!(
            "the column “{key}” is different on every row, so it may number the rows and not the participants. Choose the column of participants (--participant-column)."
        );
        return Err(Error::new(cause).in_file(path));
    }

    let mut problems = Vec::from_iter(records.unread_sheets);
    let mut report = |Tally(count, line): Tally, what: &str, action: &str| {
        problems.extend((count > 0).then(|| {
            Problem::new(&name, format!("{} {what}", counted(count, "row")), action).at_line(line)
        }));
    };
    report(
        whole.ragged,
        "with too many cells, or with a quotation mark that is not closed",
        "Left out, with any rows that the quotation runs over",
    );
    report(whole.unplaced, "with a position that is no number", "The order of the rows counts");
    report(whole.nameless, "with no participant or no cue", "Left out");
    // The window's chooser and the command line may give these by number.
    let by_name = |choice: &Option<String>| {
        choice.as_ref().map(|choice| {
            columns::find(&header, Some(choice), &[])
                .map_or(choice.clone(), |column| header[column].clone())
        })
    };
    let chosen =
        Columns { gender: by_name(&chosen.gender), age: by_name(&chosen.age), ..chosen.clone() };
    let essential = [
        columns::find(&header, chosen.gender.as_ref(), GENDER),
        columns::find(&header, chosen.age.as_ref(), AGE),
    ];
    let mut table = Vec::new();
    for &column in &reader.others {
        progress.check()?;
        // A column that changes from row to row, such as a time, does not describe a person.
        if essential.contains(&Some(column))
            || whole.conflicts[column].0 * 100 <= whole.rows - whole.first_rows.len()
        {
            if essential.contains(&Some(column)) {
                report(
                    whole.conflicts[column],
                    &format!(
                        "with another “{}” than on the participant's first row",
                        header[column]
                    ),
                    "The first row counts",
                );
            }
            table.push((
                header[column].clone(),
                whole
                    .first_rows
                    .iter()
                    .map(|(_, row)| trimmed(row.get(column).unwrap_or_default()).to_owned())
                    .collect(),
            ));
        }
    }
    if let Some(participants) = &source.participants {
        let added = read_participants(participants, &chosen, &whole.ids, &mut problems)?;
        table.retain(|(name, _)| added.iter().all(|(other, _)| plain(other) != plain(name)));
        table.splice(..0, added);
    }
    let ids = whole.ids.iter().map(String::from).collect();
    let (people, responses) = rayon::join(
        || People::new(&name, ids, table, &chosen, &mut problems, progress),
        || in_order(responses, whole.words.texts.len(), progress),
    );
    let responses = responses?;
    let words = whole.words.iter().map(Arc::from).collect();
    let mut survey = Survey::new(name, people.in_file(path)?, words, responses, problems);
    let cues = survey.cues.iter().map(|cue| &**survey.cue_word(cue));
    let doubles = [
        doubles(&survey.name, "participant", survey.people.ids.iter().map(String::as_str)),
        doubles(&survey.name, "cue", cues),
    ];
    survey.problems.extend(doubles.into_iter().flatten());
    Ok(survey)
}

/// About `texts` that may be one, typed in two ways. Codes and words can also differ just so.
fn doubles<'a>(
    source: &str,
    noun: &str,
    texts: impl Iterator<Item = &'a str> + Clone,
) -> Option<Problem> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    texts.clone().find(|text| !text.bytes().all(is_plain))?;
    let mut seen = FxHashSet::default();
    let doubles = texts.filter(|text| !seen.insert(xxh3_64(folded(text).as_bytes()))).count();
    let cause = format!(
        "{} that another matches but for letter case, full-width signs or a full stop at the end",
        counted(doubles, noun)
    );
    (doubles > 0).then(|| {
        Problem::new(source, cause, "Counted apart. If they are the same, write them alike")
    })
}

/// Whether a row is the header of a table of participants.
pub fn names_participants(row: &Row, chosen: &Columns) -> Option<usize> {
    let column = columns::find(
        &row.cells,
        chosen.participant.as_ref().filter(|name| name.parse::<usize>().is_err()),
        &[],
    );
    column
        .or_else(|| columns::find(&row.cells, None, PARTICIPANT))
        .filter(|_| row.filled().count() > 1)
}

fn read_participants(
    path: &Path,
    chosen: &Columns,
    ids: &Numbering,
    problems: &mut Vec<Problem>,
) -> Result<Vec<(String, Vec<String>)>> {
    let sheet = Sheet::read(
        path,
        |row| names_participants(row, chosen).is_some(),
        "a column of participants, named as in the responses",
    )?;
    let key = names_participants(&sheet.header, chosen).unwrap_or(0);
    let (mut rows, mut repeats) = (vec![None::<&Row>; ids.texts.len()], Tally::default());
    for row in &sheet.rows {
        // Statistics programs write whole numbers as 1.0.
        let id = row.cell(key);
        let spellings = [id, id.strip_suffix(".0").unwrap_or(id), &format!("{id}.0")];
        if let Some(id) = spellings.iter().find_map(|id| ids.find(id))
            && rows[id as usize].get_or_insert(row).cells != row.cells
        {
            repeats.note(row.line);
        }
    }
    if rows.contains(&None) {
        let others = sheet.rows.iter().rev().filter(|row| ids.find(row.cell(key)).is_none());
        let others: FxHashMap<String, &Row> =
            others.map(|row| (folded(row.cell(key)), row)).collect();
        for (row, id) in rows.iter_mut().zip(ids.iter()) {
            *row = row.or_else(|| others.get(&folded(id)).copied());
        }
    }
    let name = files::file_name(path);
    match rows.iter().filter(|row| row.is_none()).count() {
        0 => {}
        absent if absent == rows.len() => {
            let cause = format!(
                "its column “{}” holds none of the participants who responded, such as “{}”.",
                sheet.header.cell(key),
                ids.texts.get(0)
            );
            return Err(Error::new(cause).in_file(path));
        }
        absent => problems.push(Problem::new(
            &name,
            format!("it lacks {} who responded", counted(absent, "participant")),
            "Their details count as not stated",
        )),
    }
    if repeats.0 > 0 {
        problems.push(
            Problem::new(
                &name,
                format!("{} about a participant who came before", counted(repeats.0, "row")),
                "The first row counts",
            )
            .at_line(repeats.1),
        );
    }
    let columns = sheet.header.cells.iter().enumerate().filter(|(column, _)| *column != key);
    Ok(columns
        .map(|(column, name)| {
            (
                name.clone(),
                rows.iter().map(|row| row.map_or("", |row| row.cell(column)).to_owned()).collect(),
            )
        })
        .collect())
}
