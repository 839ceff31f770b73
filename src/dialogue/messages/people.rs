//! What is known or guessed about the people in a log: their genders, and the groups that they fall into.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::formats::id;
use super::keywords::Keywords;
use super::log::Person;
use super::people_table::{Described, Field, PeopleTable};
use super::places::{Place, STATES};
use super::roster::identity;
use super::{Entry, Log};
use crate::dialogue::Gender;
use crate::gender::names::FirstName;
use crate::jobs::Progress;
use crate::report::wording::{count, counted, rounded, shortened};
use crate::{Problem, Result, table};

pub const PARENTS: &str = "Parents";
pub const STUDENTS: &str = "Students";
pub const URBAN: &str = "Urban and rural";
pub const STATE: &str = "State";
pub const CITY: &str = "City";
/// Numbers with more different values than this are grouped by quartile.
const MOST_NUMBERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Stated,
    /// Also where the name did not tell.
    FirstName,
    Corrected,
}

/// A way to divide people. Each is in one group at most.
pub struct Grouping {
    pub name: String,
    pub groups: Vec<String>,
    /// Whether it is a column of the user's table as it stands.
    pub is_users: bool,
    members: Vec<Option<u32>>,
}

pub struct People {
    pub log: Arc<Log>,
    pub table: Option<Arc<PeopleTable>>,
    pub genders: Vec<Gender>,
    pub bases: Vec<Basis>,
    /// Those that place anybody.
    pub groupings: Vec<Grouping>,
    pub has_default_keywords: bool,
    pub problems: Vec<Problem>,
}

/// A person, with what the table and the log say about her.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub person: &'a Person,
    row: Option<Described<'a>>,
}

impl<'a> Known<'a> {
    /// The table's word goes before the profile's.
    pub fn field(self, field: Field) -> &'a str {
        let own = self.person.profile.as_deref().map_or("", |profile| match field {
            Field::Name => &profile.name,
            Field::Gender => &profile.gender,
            Field::Bio => &profile.bio,
            Field::Location => &profile.location,
            _ => "",
        });
        self.row.map(|row| row.field(field)).filter(|text| !text.is_empty()).unwrap_or(own)
    }

    pub fn handle(self) -> &'a str {
        let handle = self.person.profile.as_ref().map(|profile| profile.handle.as_str());
        handle.filter(|handle| !handle.is_empty()).unwrap_or(&self.person.id)
    }

    /// `Anna Berg (anna92)`
    pub fn title(self) -> String {
        match self.field(Field::Name) {
            name if name.is_empty() || name.eq_ignore_ascii_case(self.handle()) => {
                self.handle().into()
            }
            name => format!("{} ({})", shortened(name, 40), self.handle()),
        }
    }

    /// None for a stated gender that is not understood.
    fn gender(self) -> Option<(Gender, Basis)> {
        match (self.field(Field::Gender), self.field(Field::Name)) {
            ("" | "?" | "-" | "n/a" | "na", "") => {
                Some((by_name(self.handle(), true), Basis::FirstName))
            }
            ("" | "?" | "-" | "n/a" | "na", name) => Some((by_name(name, false), Basis::FirstName)),
            (stated, _) => Some((Gender::parse(stated)?, Basis::Stated)),
        }
    }
}

/// By the paper's five-to-one rule. A user name must start with a common name, as `anna_b` or `AnnaB92` do.
fn by_name(name: &str, is_handle: bool) -> Gender {
    const TITLES: [[&str; 8]; 2] = [
        ["mrs", "ms", "miss", "mom", "mum", "mama", "aunt", "grandma"],
        ["mr", "mister", "sir", "dad", "daddy", "papa", "uncle", "grandpa"],
    ];
    if is_handle
        && name.len() >= 6
        && name.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
    {
        return Gender::Unknown;
    }
    let is_rank = |word: &&str| {
        ["dr", "prof", "rev", "the", ""].iter().any(|rank| word.eq_ignore_ascii_case(rank))
    };
    // “Berg, Anna”, but not “Anna Berg, PhD”.
    let given = name
        .split_once(", ")
        .filter(|(family, _)| !family.contains(' '))
        .map_or(name, |(_, given)| given);
    let Some(first) = given.split(|c: char| !c.is_alphabetic()).find(|word| !is_rank(word)) else {
        return Gender::Unknown;
    };
    let is_spaced = name.contains(' ');
    let hump = first
        .char_indices()
        .skip(3)
        .find(|&(at, c)| c.is_uppercase() && first[..at].ends_with(char::is_lowercase));
    let found = FirstName::spelt(first).or_else(|| FirstName::spelt(&first[..hump?.0]));
    let is_telling = |found: &FirstName| {
        !is_handle || is_spaced || found.is_common() && first.len() >= 3 && name.starts_with(first)
    };
    match TITLES
        .iter()
        .position(|titles| titles.iter().any(|title| title.eq_ignore_ascii_case(first)))
    {
        Some(side) if is_spaced || first == name => Gender::SCORED[side],
        _ => found.filter(is_telling).map_or(Gender::Unknown, FirstName::gender),
    }
}

impl Grouping {
    #[inline]
    pub fn of(&self, person: usize) -> Option<usize> {
        self.members[person].map(|group| group as usize)
    }

    fn of_two(name: &str, groups: [&str; 2], is_first: impl Iterator<Item = Option<bool>>) -> Self {
        let members =
            is_first.map(|is_first| is_first.map(|is_first| u32::from(!is_first))).collect();
        Self {
            name: name.into(),
            groups: groups.map(String::from).into(),
            is_users: false,
            members,
        }
    }

    /// Letter case parts no groups, and they are in the order of their names.
    fn of_texts<'a>(name: &str, texts: impl Iterator<Item = &'a str>) -> Self {
        let mut spellings = FxHashMap::<&str, u32>::default();
        let number = |text: &'a str| {
            let next = spellings.len() as u32;
            (!text.is_empty()).then(|| *spellings.entry(text).or_insert(next))
        };
        let mut members: Vec<Option<u32>> = texts.map(number).collect();
        let mut sorted: Vec<(String, &str, u32)> =
            spellings.into_iter().map(|(text, at)| (text.to_lowercase(), text, at)).collect();
        sorted.sort_unstable();
        let (mut groups, mut places) = (Vec::new(), vec![0; sorted.len()]);
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(.., at)| places[at as usize] = groups.len() as u32);
            groups.push(same[0].1.to_owned());
        }
        members.iter_mut().flatten().for_each(|member| *member = places[*member as usize]);
        Self { name: name.into(), groups, is_users: false, members }
    }

    fn by_quartile_if_numbers(self) -> Self {
        let numbers = table::numbers(self.groups.iter().map(String::as_str))
            .filter(|_| self.groups.len() > MOST_NUMBERS);
        let Some(numbers) = numbers else { return self };
        let values: Vec<Option<f64>> =
            self.members.iter().map(|member| numbers[(*member)? as usize]).collect();
        let mut sorted: Vec<f64> = values.iter().flatten().copied().collect();
        sorted.sort_by(f64::total_cmp);
        let quartile =
            |value: f64| 4 * sorted.partition_point(|&other| other < value) / sorted.len();
        let ranges: Vec<[f64; 2]> = sorted
            .chunk_by(|&a, &b| quartile(a) == quartile(b))
            .map(|run| [run[0], run[run.len() - 1]])
            .collect();
        let group = |value: f64| ranges.partition_point(|range| range[1] < value) as u32;
        Self {
            groups: ranges
                .iter()
                .map(|&[low, high]| format!("{} to {}", rounded(low), rounded(high)))
                .collect(),
            members: values.into_iter().map(|value| value.map(group)).collect(),
            ..self
        }
    }
}

impl People {
    pub fn of(
        log: &Arc<Log>,
        table: Option<&Arc<PeopleTable>>,
        entry: &Entry,
        keywords: &Keywords,
        progress: &Progress,
    ) -> Result<Self> {
        let find =
            |person| Known { person, row: table.and_then(|table| table.find(person.identity)) };
        let known: Vec<Known<'_>> = log.people.par_iter().map(find).collect();
        progress.check()?;
        let gender = |known: &Known<'_>| {
            let corrected = (!entry.genders.is_empty())
                .then(|| entry.genders.get(&entry.salt.key(&known.person.id)));
            corrected.flatten().map(|&gender| (gender, Basis::Corrected)).or_else(|| known.gender())
        };
        let (genders, groupings) = rayon::join(
            || known.par_iter().map(gender).collect::<Vec<_>>(),
            || groupings(&known, table.map(Arc::as_ref), keywords),
        );
        progress.check()?;
        let mut problems = Vec::new();
        if let Some(table) = table {
            problems.clone_from(&table.problems);
            let absent = known.iter().filter(|known| known.row.is_none()).count();
            if absent > 0 {
                let cause = format!(
                    "it has no row for {} of the {} who exchange messages",
                    count(absent),
                    count(known.len())
                );
                problems.push(Problem::new(&table.name, cause, "Their genders are guessed from their names. Check that the ids are those of the log"));
            }
        }
        let mut odd = BTreeMap::<&str, usize>::new();
        for (known, _) in known.iter().zip(&genders).filter(|(_, gender)| gender.is_none()) {
            *odd.entry(known.field(Field::Gender)).or_default() += 1;
        }
        if let Some((example, times)) = odd.iter().max_by_key(|(_, times)| **times) {
            // A rare long one may be a name that has slipped, or words that give a person away.
            let example = if example.len() <= 3 || *times >= 5 {
                format!(", such as “{}”", shortened(example, 20))
            } else {
                String::new()
            };
            let cause =
                format!("{} not understood{example}", counted(odd.values().sum(), "stated gender"));
            problems.push(Problem::new(
                table.map_or("The log", |table| &table.name),
                cause,
                "Taken as unknown. Write female, male or nonbinary",
            ));
        }
        let (genders, bases) = genders
            .into_iter()
            .map(|found| found.unwrap_or((Gender::Unknown, Basis::Stated)))
            .unzip();
        Ok(Self {
            log: Arc::clone(log),
            table: table.cloned(),
            genders,
            bases,
            groupings,
            has_default_keywords: keywords.is_default(),
            problems,
        })
    }

    pub fn known(&self, person: usize) -> Known<'_> {
        let person = &self.log.people[person];
        Known { person, row: self.table.as_ref().and_then(|table| table.find(person.identity)) }
    }

    /// Of one who exchanges no messages, but may be in the table.
    pub fn gender_of_outsider(&self, id: &str) -> Gender {
        let person = Person { id: id.into(), identity: identity(id), profile: None };
        let row = self.table.as_ref().and_then(|table| table.find(person.identity));
        Known { person: &person, row }.gender().map_or(Gender::Unknown, |(gender, _)| gender)
    }

    pub fn grouping(&self, name: &str) -> Option<&Grouping> {
        self.groupings.iter().find(|grouping| grouping.name.eq_ignore_ascii_case(name))
    }
}

fn groupings<'a>(
    known: &[Known<'a>],
    table: Option<&PeopleTable>,
    keywords: &Keywords,
) -> Vec<Grouping> {
    let matcher = keywords.matcher();
    let roles_of = |known: &Known<'_>| {
        Some(known.field(Field::Bio)).filter(|bio| !bio.is_empty()).map(|bio| matcher.roles(bio))
    };
    let roles: Vec<_> = known.par_iter().map(roles_of).collect();
    let has = |role: usize| roles.iter().map(move |roles| roles.map(|roles| roles[role]));

    // Many write the same location.
    let mut locations = FxHashMap::<[&str; 3], usize>::default();
    let number = |known: &Known<'a>| {
        let next = locations.len();
        *locations
            .entry([Field::City, Field::State, Field::Location].map(|field| known.field(field)))
            .or_insert(next)
    };
    let homes: Vec<usize> = known.iter().map(number).collect();
    let large = std::sync::LazyLock::new(|| {
        keywords.cities.iter().map(|city| Place::listed(city)).collect::<Vec<Place>>()
    });
    let read = |([city, state, location], at): ([&str; 3], usize)| {
        let place = if [city, state, location] == [""; 3] {
            Place::default()
        } else {
            Place::of(city, state, location)
        };
        (
            at,
            place.city.as_ref().and_then(|_| place.is_among(&large)),
            place.state,
            place.city_name().unwrap_or_default(),
        )
    };
    let mut places: Vec<_> = locations.into_par_iter().map(read).collect();
    places.sort_unstable_by_key(|place| place.0);
    let homes = || homes.iter().map(|&at| &places[at]);

    let mut groupings = vec![
        Grouping::of_two(PARENTS, ["Parents", "Not parents"], has(0)),
        Grouping::of_two(STUDENTS, ["Students", "Not students"], has(1)),
        Grouping::of_two(URBAN, ["Urban", "Rural"], homes().map(|home| home.1)),
        Grouping::of_texts(
            STATE,
            homes().map(|home| home.2.map_or("", |state| STATES[state].name.as_str())),
        ),
        Grouping::of_texts(CITY, homes().map(|home| home.3.as_str())),
    ];
    for (column, name) in table.into_iter().flat_map(PeopleTable::other_columns) {
        let is_taken = groupings.iter().any(|grouping| grouping.name.eq_ignore_ascii_case(name));
        let name = if is_taken { format!("{name} (your column)") } else { name.clone() };
        let cells = known.iter().map(|known| known.row.map_or("", |row| id(row.cell(column))));
        groupings.push(Grouping {
            is_users: true,
            ..Grouping::of_texts(&name, cells).by_quartile_if_numbers()
        });
    }
    groupings.retain(|grouping| grouping.members.iter().any(Option::is_some));
    groupings
}
