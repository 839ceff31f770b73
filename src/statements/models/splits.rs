//! Dividing the examples into those to train on and those to test on.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::inputs::{absent_class, class_name};
use super::{Example, Protocol, Random, Settings, Stream};
use crate::report::wording::counted;
use crate::{Error, Result};

const FOLDS: usize = 5;
const RANDOM_SPLITS: usize = 10;

/// For each example, whether it is tested on.
pub type Split = Vec<bool>;

/// `groups` are numbered from 0, with no gaps.
pub fn splits(examples: &[Example], groups: &[usize], settings: &Settings) -> Result<Vec<Split>> {
    let mut random = Stream::Splits.seeded(settings.seed);
    let splits = match settings.protocol {
        Protocol::GroupedFolds => grouped_folds(examples, groups, &mut random)?,
        Protocol::RandomSplits => {
            (0..RANDOM_SPLITS).map(|_| random_fifth(examples.len(), &mut random)).collect()
        }
    };
    for split in &splits {
        let trained_on = examples.iter().zip(split).filter(|&(_, &is_tested)| !is_tested);
        if let Some(class) = absent_class(trained_on.map(|(example, _)| example.is_sexist)) {
            return Err(Error::new(format!(
                "The statements labelled {} are too few or too alike: one split has none left to \
                 train on. Add more, and more varied, statements.",
                class_name(class)
            )));
        }
    }
    Ok(splits)
}

pub fn group_count(groups: &[usize]) -> usize {
    groups.iter().max().map_or(0, |last| last + 1)
}

fn random_fifth(examples: usize, random: &mut Random) -> Split {
    let mut split: Split = (0..examples).map(|index| index % 5 == 0).collect();
    split.shuffle(random);
    split
}

/// Largest first, each group goes to the fold that has least of its classes so far.
fn grouped_folds(
    examples: &[Example],
    groups: &[usize],
    random: &mut Random,
) -> Result<Vec<Split>> {
    let mut classes_of_group = vec![[0_usize; 2]; group_count(groups)];
    if classes_of_group.len() < FOLDS {
        return Err(Error::new(format!(
            "Near-copies and stated groups join the statements into {}, too few for {FOLDS} folds. \
             Add more varied statements, or choose the paper's random splits.",
            counted(classes_of_group.len(), "group")
        )));
    }
    for (example, &group) in examples.iter().zip(groups) {
        classes_of_group[group][usize::from(example.is_sexist)] += 1;
    }
    let size = |classes: [usize; 2]| classes[0] + classes[1];
    let mut order: Vec<usize> = (0..classes_of_group.len()).collect();
    order.shuffle(random);
    order.sort_by_key(|&group| Reverse(size(classes_of_group[group])));
    let (mut classes_of_fold, mut fold_of_group) = ([[0; 2]; FOLDS], vec![0; order.len()]);
    for group in order {
        let [others, sexist] = classes_of_group[group];
        let crowding =
            |classes: [usize; 2]| (classes[0] * others + classes[1] * sexist, size(classes));
        let fold = (0..FOLDS).min_by_key(|&fold| crowding(classes_of_fold[fold])).unwrap_or(0);
        classes_of_fold[fold][0] += others;
        classes_of_fold[fold][1] += sexist;
        fold_of_group[group] = fold;
    }
    let split = |fold| groups.iter().map(|&group| fold_of_group[group] == fold).collect();
    Ok((0..FOLDS).map(split).collect())
}
