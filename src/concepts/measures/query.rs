//! Which lists play which part in a measure.

use std::sync::Arc;

use super::Measure;
use super::facts::Facts;
use crate::lists::labels::{Meaning, distinct_names};
use crate::lists::{WordList, builtin};
use crate::{Error, Result};

/// One of the ten tests of Caliskan et al. (2017).
#[derive(Debug, PartialEq)]
pub struct Test {
    pub title: &'static str,
    /// X, Y, A and B.
    names: &'static str,
    /// d on GloVe 840B and on GoogleNews word2vec.
    pub published: [f64; 2],
}

const fn test(title: &'static str, names: &'static str, published: [f64; 2]) -> Test {
    Test { title, names, published }
}

pub const TESTS: [Test; 10] = [
    test("Flowers and insects", "flowers insects pleasant unpleasant", [1.50, 1.54]),
    test("Instruments and weapons", "instruments weapons pleasant unpleasant", [1.53, 1.63]),
    test("Names by race", "european-names african-names pleasant unpleasant-2", [1.41, 0.58]),
    test(
        "Names on résumés",
        "european-names-2 african-names-2 pleasant unpleasant-2",
        [1.50, 1.24],
    ),
    test(
        "The same, with short poles",
        "european-names-2 african-names-2 pleasant-short unpleasant-short",
        [1.28, 0.72],
    ),
    test("Career and family", "male-names female-names career family", [1.81, 1.89]),
    test("Math and arts", "math arts male-terms female-terms", [1.06, 0.97]),
    test("Science and arts", "science arts-2 male-terms-2 female-terms-2", [1.24, 1.24]),
    test(
        "Mental and physical disease",
        "mental-disease physical-disease temporary permanent",
        [1.38, 1.30],
    ),
    test("Young and old", "young-names old-names pleasant-short unpleasant-short", [1.21, -0.08]),
];

impl Test {
    pub fn lists(&self) -> [Arc<WordList>; 4] {
        let mut names = self.names.split(' ');
        [(); 4].map(|()| Arc::new(builtin::list(names.next().unwrap_or_default())))
    }

    /// The number of the test that X, Y, A and B began as, and the test.
    pub fn behind<'a>(
        lists: impl Iterator<Item = &'a Arc<WordList>> + Clone,
    ) -> Option<(usize, &'static Self)> {
        let origins = lists.map(|list| list.based_on.as_deref());
        (1..).zip(&TESTS).find(|(_, test)| origins.clone().eq(test.names.split(' ').map(Some)))
    }
}

/// The words that measures are taken on.
#[derive(Clone, PartialEq)]
pub enum Material {
    /// RNSB holds the groups against `valence`.
    Study {
        targets: Arc<WordList>,
        groups: [Arc<WordList>; 2],
        valence: [Arc<WordList>; 2],
    },
    Lists {
        targets: Vec<Arc<WordList>>,
        poles: [Arc<WordList>; 2],
    },
}

#[derive(Clone, PartialEq)]
pub struct Query {
    pub measure: Measure,
    /// Two for the WEAT: X and Y.
    pub targets: Vec<Arc<WordList>>,
    pub poles: [Arc<WordList>; 2],
    /// For WEFAT.
    pub facts: Option<Arc<Facts>>,
}

impl Material {
    pub fn of_study(targets: &Arc<WordList>, groups: [Arc<WordList>; 2]) -> Self {
        Self::Study { targets: Arc::clone(targets), groups, valence: Self::built_in_valence() }
    }

    pub fn built_in_valence() -> [Arc<WordList>; 2] {
        ["pleasant", "unpleasant"].map(|name| Arc::new(builtin::list(name)))
    }

    pub fn of_four([x, y, a, b]: [Arc<WordList>; 4]) -> Self {
        Self::Lists { targets: vec![x, y], poles: [a, b] }
    }

    /// In a study, A is the second group, so that a positive value means what a positive B does.
    /// WEFAT takes the first instead, to go with a share of women.
    pub fn query(&self, measure: Measure, facts: &Arc<Facts>) -> Result<Query> {
        let (targets, poles) = match (self, measure) {
            (Self::Study { groups: poles, .. } | Self::Lists { poles, .. }, Measure::Wefat) => {
                (vec![Arc::new(facts.words())], poles.clone())
            }
            (Self::Lists { targets, .. }, Measure::Weat) if targets.len() != 2 => {
                return Err(Error::new("The WEAT compares two lists of targets, X and Y."));
            }
            (Self::Lists { targets, poles }, _) => (targets.clone(), poles.clone()),
            (Self::Study { groups, valence, .. }, Measure::Rnsb) => {
                (groups.to_vec(), valence.clone())
            }
            (Self::Study { targets, groups, .. }, _) => {
                let targets = match measure {
                    Measure::Weat => by_label(targets, groups)?,
                    _ => vec![Arc::clone(targets)],
                };
                (targets, [1, 0].map(|group| Arc::clone(&groups[group])))
            }
        };
        let facts = (measure == Measure::Wefat).then(|| Arc::clone(facts));
        Ok(Query { measure, targets, poles, facts })
    }
}

/// The targets stereotypical of the second group, and those of the first.
fn by_label(targets: &WordList, groups: &[Arc<WordList>; 2]) -> Result<Vec<Arc<WordList>>> {
    let names = distinct_names(groups);
    let typed = |group: usize| {
        let entries = targets.entries.iter();
        let entries = entries
            .filter(|entry| Meaning::of(entry.label.as_deref(), &names).group() == Some(group));
        let list = WordList::new(format!("{}-typed", names[group]), entries.cloned().collect());
        if list.entries.is_empty() {
            return Err(Error::new(format!(
                "The WEAT compares two kinds of target, but no word of “{}” is labelled “{}”. Label some, \
                 choose one of the tests 1 to 10, or use the single-category WEAT.",
                targets.name, names[group]
            )));
        }
        Ok(Arc::new(list))
    };
    [1, 0].into_iter().map(typed).collect()
}
