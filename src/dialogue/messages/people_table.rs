//! The user's table about the people in a log. It is read from its file, and never kept in a project.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::formats::id;
use super::roster::identity;
use crate::files::file_name;
use crate::jobs::Progress;
use crate::report::wording::{counted, listed};
use crate::table::{Grid, Head, Records, Row, column_asking, trimmed};
use crate::{Problem, Result};

const MOST_FILE_BYTES: u64 = 4_000_000_000;
pub(super) const ID: &[&str] = &[
    "id",
    "userid",
    "personid",
    "user",
    "person",
    "username",
    "screenname",
    "handle",
    "sender",
    "author",
    "name",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Field {
    Id,
    Name,
    Gender,
    State,
    City,
    Location,
    Bio,
}

impl Field {
    pub const ALL: [Self; 7] =
        [Self::Id, Self::Name, Self::Gender, Self::State, Self::City, Self::Location, Self::Bio];

    pub fn name(self) -> &'static str {
        ["Id", "Name", "Gender", "State", "City", "Location", "Bio"][self as usize]
    }
}

/// The user's columns, by name or by number from 1; empty for none. The rest go by their usual names.
pub type Chosen = BTreeMap<Field, String>;
/// Where each field's column is.
pub type Layout = [Option<usize>; Field::ALL.len()];

const FIELDS: [&[&str]; 7] = [
    ID,
    &["firstname", "givenname", "name", "fullname", "displayname", "realname"],
    &["gender", "sex"],
    &["state", "usstate", "statecode"],
    &["city", "town"],
    &["location", "place"],
    &["bio", "description", "profile", "about", "biography"],
];

pub fn layout(header: &Row, chosen: &Chosen) -> Layout {
    Field::ALL.map(|field| {
        let (choice, usual) = (chosen.get(&field).map(String::as_str), FIELDS[field as usize]);
        let may_be_asked = field == Field::Gender && choice.is_none();
        header
            .column(choice, usual)
            .or_else(|| column_asking(&header.cells, usual).filter(|_| may_be_asked))
    })
}

/// The cells of many rows, end to end.
#[derive(Default)]
struct Cells {
    text: String,
    ends: Vec<u32>,
    lines: Vec<usize>,
}

pub struct PeopleTable {
    pub name: String,
    header: Row,
    fields: Layout,
    parts: Vec<Cells>,
    /// The part, and the row in it.
    rows: FxHashMap<u64, [u32; 2]>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy)]
pub struct Described<'a> {
    table: &'a PeopleTable,
    at: [u32; 2],
}

impl PeopleTable {
    pub fn is_header(row: &Row) -> bool {
        row.column(None, ID).is_some() && row.filled().count() > 1
    }

    /// A table that is about people and nothing else.
    pub fn is_evident(row: &Row) -> bool {
        let key = row.column(None, &ID[..ID.len() - 1]);
        key.is_some() && FIELDS[1..].iter().any(|names| row.column(None, names).is_some())
    }

    /// The header and the first rows, for choosing columns.
    pub fn preview(path: &Path) -> Result<Option<Grid>> {
        let head = Head::of(path)?;
        let headers: [fn(&Row) -> bool; 3] =
            [Self::is_evident, Self::is_header, |row| row.filled().count() > 1];
        Ok(headers.into_iter().find_map(|is_header| head.preview(is_header)))
    }

    pub fn open(path: &Path, chosen: &Chosen) -> Result<Records> {
        let named = || chosen.iter().filter(|(_, column)| !column.is_empty());
        if named().next().is_some() {
            let has_all = |row: &Row| {
                let layout = layout(row, chosen);
                row.filled().count() > 1
                    && named()
                        .map(|(field, _)| field)
                        .chain([&Field::Id])
                        .all(|&field| layout[field as usize].is_some())
            };
            let columns: Vec<String> = named().map(|(_, column)| format!("“{column}”")).collect();
            let needs = format!("a column of ids, and the chosen {}", listed(&columns));
            return Records::find(&Head::of(path)?, MOST_FILE_BYTES, has_all, &needs);
        }
        let needs = "a column “id” and at least one more, such as name, gender, state, city or bio";
        let head = Head::of(path)?;
        // A title such as “Name, My study” would pass for a header too.
        let is_header = if head.has(Self::is_evident) { Self::is_evident } else { Self::is_header };
        Records::find(&head, MOST_FILE_BYTES, is_header, needs)
    }

    pub fn read(path: &Path, chosen: &Chosen, progress: &Progress) -> Result<Self> {
        Self::of(file_name(path), &Self::open(path, chosen)?, chosen, progress)
    }

    pub fn sample(progress: &Progress) -> Result<Self> {
        let head = Head::of_input(super::sample::people())?;
        let (grid, header) = head.find(Self::is_header).expect("the sample is tested");
        Self::of(
            "The invented people".into(),
            &Records::under(&head, grid, header, MOST_FILE_BYTES),
            &Chosen::new(),
            progress,
        )
    }

    fn of(name: String, records: &Records, chosen: &Chosen, progress: &Progress) -> Result<Self> {
        let header = records.header.clone();
        let (width, fields) = (header.cells.len(), layout(&header, chosen));
        let parts = records.fold(progress, |cells: &mut Cells, line, record| {
            for column in 0..width {
                cells.text += record.get(column).map_or("", |cell| trimmed(cell));
                cells.ends.push(cells.text.len() as u32);
            }
            // A comma in a last cell, such as a profile's text, that nobody quoted.
            for extra in record.iter().skip(width).filter(|extra| !extra.is_empty()) {
                cells.text.extend([",", &**extra]);
                cells.ends.pop();
                cells.ends.push(cells.text.len() as u32);
            }
            cells.lines.push(line);
        })?;
        let has_gender = fields[Field::Gender as usize].is_some();
        let mut table = Self {
            name,
            header,
            fields,
            parts,
            rows: FxHashMap::default(),
            problems: records.unread_sheets.iter().cloned().collect(),
        };
        let (mut rows, mut repeated, mut nameless) = (FxHashMap::default(), Vec::new(), Vec::new());
        rows.reserve(table.parts.iter().map(|part| part.lines.len()).sum());
        for (part, number) in table.parts.iter().zip(0..) {
            for (&line, row) in part.lines.iter().zip(0..) {
                let at = [number, row];
                match (Described { table: &table, at }).field(Field::Id) {
                    "" => nameless.push(line),
                    id if *rows.entry(identity(id)).or_insert(at) != at => repeated.push(line),
                    _ => {}
                }
            }
        }
        table.rows = rows;
        let guessing = Problem::new(
            &table.name,
            "it has no column “gender”",
            "Genders are guessed from first names",
        );
        table.problems.extend((!has_gender).then_some(guessing));
        for (lines, matter, action) in [
            (nameless, "with no id", "Left out"),
            (repeated, "with an id that came before", "The first was used"),
        ] {
            let problem = Problem::new(
                &table.name,
                format!("{} {matter}", counted(lines.len(), "row")),
                action,
            );
            table.problems.extend(lines.first().map(|&line| problem.at_line(Some(line))));
        }
        Ok(table)
    }

    pub fn find(&self, identity: u64) -> Option<Described<'_>> {
        self.rows.get(&identity).map(|&at| Described { table: self, at })
    }

    /// The columns with no meaning of their own, by which people can be grouped.
    pub fn other_columns(&self) -> impl Iterator<Item = (usize, &String)> {
        let named = self.header.cells.iter().enumerate().filter(|(_, name)| !name.is_empty());
        named.filter(|&(column, _)| !self.fields.contains(&Some(column)))
    }
}

impl<'a> Described<'a> {
    pub fn cell(self, column: usize) -> &'a str {
        let part = &self.table.parts[self.at[0] as usize];
        let at = self.at[1] as usize * self.table.header.cells.len() + column;
        &part.text[at.checked_sub(1).map_or(0, |before| part.ends[before] as usize)
            ..part.ends[at] as usize]
    }

    /// Empty where it is missing.
    pub fn field(self, field: Field) -> &'a str {
        self.table.fields[field as usize].map_or("", |column| id(self.cell(column)))
    }
}
