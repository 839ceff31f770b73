//! The participants, and the columns by which they can be grouped.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::columns::{self, AGE, Columns, GENDER};
use crate::gender::Gender;
use crate::jobs::Progress;
use crate::report::wording::{counted, rounded, some_of};
use crate::stats::Spread;
use crate::table::{numbers, plain};
use crate::{Error, Problem, Result};

const GENDERS: [&str; 3] = ["female", "male", "X"];
pub const AGE_BAND: &str = "age band";
/// A column of more different numbers than this is cut at its quartiles.
const MOST_CODES: usize = 12;
/// A column with more values than this identifies people, and does not group them.
const MOST_LEVELS: usize = 500;

/// A way to group people.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub levels: Vec<String>,
    /// Each participant's level.
    pub codes: Vec<Option<u16>>,
}

#[derive(Clone, Debug, Default)]
pub struct People {
    pub ids: Vec<String>,
    pub ages: Vec<Option<f64>>,
    /// Of all who stated an age.
    pub age_spread: Option<Spread>,
    /// How many are of each whole age, from the youngest up.
    pub age_counts: Vec<usize>,
    /// Gender comes first, if it is known.
    pub attributes: Vec<Attribute>,
    pub has_gender: bool,
}

fn is_unstated(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "N/A" | "n/a" | "NULL" | "NaN")
}

impl People {
    /// `table` has a name and one cell for each participant, for each column.
    pub fn new(
        source: &str,
        ids: Vec<String>,
        mut table: Vec<(String, Vec<String>)>,
        chosen: &Columns,
        problems: &mut Vec<Problem>,
        progress: &Progress,
    ) -> Result<Self> {
        let mut take = |choice: Option<&String>, usual: &[&str]| {
            let names: Vec<String> = table.iter().map(|(name, _)| name.clone()).collect();
            // Numbers count the columns of a file, which these no longer are.
            match columns::find(&names, choice, usual)
                .filter(|_| choice.is_none_or(|choice| choice.parse::<usize>().is_err()))
            {
                Some(column) => Ok(Some(table.remove(column).1)),
                None => choice.map_or(Ok(None), |choice| {
                    Err(Error::new(format!(
                        "the table has no column “{choice}” with one value for each participant."
                    )))
                }),
            }
        };
        let (genders, ages) =
            (take(chosen.gender.as_ref(), GENDER)?, take(chosen.age.as_ref(), AGE)?);
        let ages = ages.map_or(vec![None; ids.len()], |cells| read_ages(source, &cells, problems));
        progress.check()?;
        let mut attributes: Vec<Attribute> =
            genders.iter().map(|cells| read_genders(source, cells, problems)).collect();
        let decades = ages.iter().map(|age| age.map(|age| (age / 10.0) as usize * 10));
        attributes.push(Attribute::of(AGE_BAND, decades, |from| format!("{from} to {}", from + 9)));
        for (name, cells) in table.into_iter().filter(|(name, _)| !name.is_empty()) {
            progress.check()?;
            attributes.extend(Attribute::of_cells(&name, &cells));
        }
        progress.check()?;
        let has_gender = genders.is_some();
        let mut is_gender = has_gender;
        attributes.retain(|attribute| std::mem::take(&mut is_gender) || attribute.levels.len() > 1);
        let age_spread = Spread::of(&ages.iter().flatten().copied().collect::<Vec<f64>>());
        let [youngest, oldest] =
            age_spread.map_or([1, 0], |spread| [spread.min as usize, spread.max as usize]);
        let mut age_counts = vec![0; oldest + 1 - youngest];
        ages.iter().flatten().for_each(|&age| age_counts[age as usize - youngest] += 1);
        Ok(Self { ids, ages, age_spread, age_counts, attributes, has_gender })
    }

    /// Gender, unless a column is named.
    pub fn attribute(&self, name: Option<&String>) -> Result<&Attribute> {
        let found = match name.map(|name| plain(name)) {
            Some(name) => self.attributes.iter().find(|attribute| {
                plain(&attribute.name) == name || name == "age" && attribute.name == AGE_BAND
            }),
            None => self.attributes.first().filter(|_| self.has_gender),
        };
        found.ok_or_else(|| {
            let names: Vec<&str> = self.attributes.iter().map(|attribute| attribute.name.as_str()).collect();
            let others = if names.is_empty() { String::new() } else { format!(", or group by one of these: {}", names.join(", ")) };
            let name = name.map_or("gender", String::as_str);
            Error::new(format!("There is no column “{name}” that puts the participants into groups. Choose the column (--gender-column) or open a file of participants{others}."))
        })
    }
}

impl Attribute {
    /// Whether its levels are female, male and X.
    pub fn is_gender(&self) -> bool {
        self.levels == GENDERS
    }

    /// The levels are in the order of their keys.
    fn of<K: Ord + Clone>(
        name: &str,
        keys: impl Iterator<Item = Option<K>> + Clone,
        label: impl Fn(&K) -> String,
    ) -> Self {
        let mut places: BTreeMap<K, u16> = BTreeMap::new();
        keys.clone().flatten().for_each(|key| _ = places.entry(key).or_default());
        places.values_mut().zip(0..).for_each(|(place, index)| *place = index);
        Self {
            name: name.into(),
            levels: places.keys().map(label).collect(),
            codes: keys.map(|key| key.map(|key| places[&key])).collect(),
        }
    }

    fn of_cells(name: &str, cells: &[String]) -> Option<Self> {
        // Each different cell is looked at once, however many people share it.
        let mut distinct: FxHashMap<&str, usize> = FxHashMap::default();
        let mut texts = Vec::new();
        let codes: Vec<Option<usize>> =
            (cells.iter().map(|cell| Some(cell.as_str()).filter(|cell| !is_unstated(cell))))
                .map(|cell| {
                    Some(*distinct.entry(cell?).or_insert_with_key(|&text| {
                        texts.push(text);
                        texts.len() - 1
                    }))
                })
                .collect();
        if let Some(values) = numbers(texts.iter().copied()) {
            let values = codes.iter().map(|code| values[(*code)?]);
            let spread = Spread::of(&values.clone().flatten().collect::<Vec<f64>>())?;
            let cuts = [
                spread.min,
                spread.lower_quartile,
                spread.median,
                spread.upper_quartile,
                spread.max,
            ];
            return Some(match texts.len() {
                ..=MOST_CODES => {
                    Self::of(name, values.map(|value| Some((value? * 1e3).round() as i64)), |key| {
                        rounded(*key as f64 / 1e3)
                    })
                }
                _ => {
                    let quarter = |value: f64| cuts[1..4].partition_point(|&cut| cut < value);
                    let label = |&quarter: &usize| {
                        format!(
                            "{}{} to {}",
                            if quarter > 0 { "over " } else { "" },
                            rounded(cuts[quarter]),
                            rounded(cuts[quarter + 1])
                        )
                    };
                    Self::of(name, values.map(|value| value.map(quarter)), label)
                }
            });
        }
        let lower: Vec<String> =
            texts.iter().take(MOST_LEVELS + 1).map(|text| text.to_lowercase()).collect();
        let label = |key: &&String| {
            texts[lower.iter().position(|other| other == *key).unwrap_or(0)].to_owned()
        };
        (texts.len() <= MOST_LEVELS)
            .then(|| Self::of(name, codes.iter().map(|code| code.map(|code| &lower[code])), label))
    }
}

fn read_genders(source: &str, cells: &[String], problems: &mut Vec<Problem>) -> Attribute {
    let mut meanings: BTreeMap<&str, Option<Gender>> = BTreeMap::new();
    let codes = cells.iter().map(|cell| {
        let gender = *meanings.entry(cell).or_insert_with(|| Gender::parse(cell));
        gender.filter(|gender| *gender != Gender::Unknown).map(|gender| gender as u16)
    });
    let attribute = Attribute {
        name: "gender".into(),
        levels: GENDERS.map(Into::into).into(),
        codes: codes.collect(),
    };
    let unread: Vec<&str> =
        meanings.iter().filter(|(_, gender)| gender.is_none()).map(|(cell, _)| *cell).collect();
    if unread.is_empty() {
        return attribute;
    }
    let cause = format!("these genders are neither female, male nor X: {}", some_of(&unread));
    // Codes such as 1 and 2 could stand for either.
    match Attribute::of_cells("gender", cells)
        .filter(|_| attribute.codes.iter().all(Option::is_none))
    {
        Some(as_written) => {
            problems.push(Problem::new(
                source,
                cause,
                "The groups go by these values as they are written",
            ));
            as_written
        }
        None => {
            problems.push(Problem::new(source, cause, "They count as not stated"));
            attribute
        }
    }
}

fn read_ages(source: &str, cells: &[String], problems: &mut Vec<Problem>) -> Vec<Option<f64>> {
    let age = |cell: &str| {
        cell.parse()
            .or_else(|_| cell.replace(',', ".").parse::<f64>())
            .ok()
            .filter(|age| (1.0..=125.0).contains(age))
    };
    let ages: Vec<Option<f64>> = cells.iter().map(|cell| age(cell)).collect();
    let mut unread: Vec<&str> = cells
        .iter()
        .zip(&ages)
        .filter(|(cell, age)| age.is_none() && !is_unstated(cell))
        .map(|(cell, _)| cell.as_str())
        .collect();
    if let count @ 1.. = unread.len() {
        unread.sort_unstable();
        unread.dedup();
        let cause = format!(
            "the age of {} is no number from 1 to 125: {}",
            counted(count, "participant"),
            some_of(&unread)
        );
        problems.push(Problem::new(source, cause, "It counts as not stated"));
    }
    ages
}
