//! Ratings as numbers on one scale.

use std::collections::HashMap;
use std::sync::Arc;

use ndarray::Array2;

use super::{Inputs, numbered};
use crate::lists::labels::Meaning;
use crate::report::wording::{count, counted, some_of};
use crate::table::numbers;
use crate::{Error, Problem, Result};

const MISSING: [&str; 9] = ["na", "n/a", "#n/a", "nan", "null", "-", "–", ".", "?"];

const MOST_CELLS: usize = 5_000_000;

/// The ends of the scale. Good lists get no low ratings, so the lowest rating does not show where it starts.
pub fn scale_of(table: &Array2<f64>) -> [f64; 2] {
    let [lowest, highest] =
        [f64::min, f64::max].map(|pick| table.iter().copied().fold(f64::NAN, pick));
    match lowest {
        ..0.0 => [lowest.min(-highest), highest.max(-lowest)],
        ..1.0 => [0.0, highest],
        _ => [1.0, highest],
    }
}

/// Takes out codes for no answer (99, −9) and slips (44), and gives them with their places.
pub fn remove_strays(table: &mut Array2<f64>, midpoint: Option<f64>) -> Vec<((usize, usize), f64)> {
    let mut sizes: Vec<f64> =
        table.iter().map(|value| value.abs()).filter(|size| *size > 0.0).collect();
    sizes.sort_by(f64::total_cmp);
    let is_leap = |pair: &&[f64]| pair[1] > (5.0 * pair[0]).max(10.0);
    let top =
        sizes[sizes.len() * 2 / 3..].windows(2).find(is_leap).map_or(f64::MAX, |pair| pair[0]);
    let top = top.max(2.0 * midpoint.unwrap_or(0.0));
    let has_negatives = table.iter().any(|&value| (-8.0..0.0).contains(&value))
        || midpoint.is_some_and(|midpoint| midpoint <= 0.0);
    let is_stray = |value: f64| value.abs() > top || value == -9.0 && !has_negatives;
    let strays = table.indexed_iter_mut().filter(|(_, value)| is_stray(**value));
    strays.map(|(place, value)| (place, std::mem::replace(value, f64::NAN))).collect()
}

/// The words, their ratings by each rater (not a number where there is none), and whether those are numbers.
pub fn tabulate(
    Inputs { raters, groups, .. }: &Inputs,
    problems: &mut Vec<Problem>,
) -> Result<(Vec<Arc<str>>, Array2<f64>, bool)> {
    let given = raters.iter().enumerate().flat_map(|(place, rater)| {
        rater.ratings.iter().map(move |(word, rating)| (place, word, rating))
    });
    let given: Vec<_> =
        given.filter(|(.., rating)| !MISSING.contains(&rating.to_lowercase().as_str())).collect();
    // Forms spell out the ends of a scale, as in “1 - not at all”.
    let number = |rating: &str| {
        let mark = [" - ", " – ", "=", "(", ": "].iter().filter_map(|mark| rating.find(mark)).min();
        numbers([&rating[..mark.unwrap_or(rating.len())]].into_iter())?[0]
    };
    let are_numbers =
        2 * given.iter().filter(|(.., rating)| number(rating).is_some()).count() > given.len();
    let (mut words, mut places) = (Vec::<Arc<str>>::new(), HashMap::new());
    for (_, word, _) in &given {
        places.entry(word.to_lowercase()).or_insert_with(|| {
            words.push(word.as_str().into());
            words.len() - 1
        });
    }
    if words.is_empty() || words.len() * raters.len() > MOST_CELLS {
        return Err(Error::new(format!(
            "The words times the raters must come to between 1 and {}.",
            count(MOST_CELLS)
        )));
    }
    let (mut table, mut repeats) =
        (Array2::from_elem((words.len(), raters.len()), f64::NAN), Vec::new());
    for (rater, word, rating) in given {
        let value = match Meaning::of(Some(rating), groups) {
            _ if are_numbers => number(rating),
            Meaning::Unknown => None,
            meaning => Some(meaning.group().map_or(0.0, |group| [-1.0, 1.0][group])),
        };
        let value = value.ok_or_else(|| {
            Error::new(format!(
                "{} rated “{word}” as “{rating}”. Ratings must be all numbers, or all “{}”, “{}” or “neither”.",
                raters[rater].name, groups[0], groups[1]
            ))
            .in_file(raters[rater].file.as_ref())
        })?;
        match &mut table[[places[&word.to_lowercase()], rater]] {
            cell if cell.is_nan() => *cell = value,
            _ => repeats.push(format!("{word} by {}", numbered(rater))),
        }
    }
    if !repeats.is_empty() {
        let cause =
            format!("{} repeated ({})", counted(repeats.len(), "rating"), some_of(&repeats));
        problems.push(Problem::new("The ratings", cause, "The first counts"));
    }
    Ok((words, table, are_numbers))
}
