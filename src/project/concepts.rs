//! What the user has chosen in Concepts beyond the studies, and the inputs that follow from it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Analysis, ListId};
use crate::Result;
use crate::concepts::building::raters::{self, Rules};
use crate::concepts::building::ratings::Rater;
use crate::concepts::contrasts;
use crate::concepts::debiasing::{self, Debiased};
use crate::concepts::measures::facts::Facts;
use crate::concepts::measures::grid;
use crate::concepts::measures::query::{Material, TESTS};
use crate::concepts::measures::{self, Measure, Settings};
use crate::concepts::robustness::{self, Panel};
use crate::concepts::{self, Study};
use crate::jobs::{Progress, Same};
use crate::lists::{WordList, builtin};
use crate::vectors::debias::Method;
use crate::vectors::{Source, Vectors};

/// The lists of a starter study: the targets, then the groups.
pub const LANGUAGES: [(&str, [&str; 3]); 3] = [
    ("Spanish", ["personas", "mujeres", "hombres"]),
    ("French", ["personnes", "femmes", "hommes"]),
    ("German", ["Menschen", "Frauen", "Männer"]),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    pub measure: Measure,
    /// Measures are taken on the current study's lists, and not on `four_lists`.
    pub on_study: bool,
    /// X, Y, A and B.
    pub four_lists: [Arc<WordList>; 4],
    /// None for `occupations`.
    pub facts: Option<Arc<Facts>>,
    /// The built-in figures, as they were when the project was made.
    pub occupations: Arc<Facts>,
    /// The pleasant and the unpleasant words, against which RNSB holds a study's groups.
    pub valence: [Arc<WordList>; 2],
    pub settings: Settings,
    pub generics: Arc<WordList>,
    /// The long names of the sets that the grid leaves out.
    pub off_grid: Vec<String>,
    pub shared_words: bool,
    /// Compared with the study's two.
    pub more_groups: Vec<Arc<WordList>>,
    pub is_crossed: bool,
    /// Two for each level.
    pub crossed_groups: Vec<Arc<WordList>>,
    pub debiasing: Method,
    pub kept: Arc<WordList>,
    pub raters: Arc<Vec<Rater>>,
    pub rules: Rules,
}

/// Where a list is among the [`Choices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    OfFour(usize),
    MoreGroup(usize),
    Crossed(usize),
    Generics,
    Kept,
    Valence(usize),
}

impl Default for Choices {
    fn default() -> Self {
        let list = |name| Arc::new(builtin::list(name));
        Self {
            measure: Measure::Weat,
            on_study: false,
            four_lists: TESTS[6].lists(),
            facts: None,
            occupations: Arc::default(),
            valence: Material::built_in_valence(),
            settings: Settings::default(),
            generics: list("generics"),
            off_grid: Vec::new(),
            shared_words: true,
            more_groups: vec![list("nonbinary")],
            is_crossed: false,
            crossed_groups: contrasts::first_names(),
            debiasing: Method::Hard,
            kept: list("gender-specific"),
            raters: Arc::default(),
            rules: Rules::default(),
        }
    }
}

impl Choices {
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let four = (0..4).map(Slot::OfFour).chain((0..self.more_groups.len()).map(Slot::MoreGroup));
        four.chain((0..self.crossed_groups.len()).map(Slot::Crossed)).chain([
            Slot::Generics,
            Slot::Kept,
            Slot::Valence(0),
            Slot::Valence(1),
        ])
    }

    pub(super) fn is_consistent(&self) -> bool {
        !self.more_groups.is_empty() && !self.crossed_groups.is_empty()
    }

    pub(super) fn list(&self, slot: Slot) -> &Arc<WordList> {
        match slot {
            Slot::OfFour(place) => &self.four_lists[place.min(3)],
            Slot::MoreGroup(place) => &self.more_groups[place.min(self.more_groups.len() - 1)],
            Slot::Crossed(place) => &self.crossed_groups[place.min(self.crossed_groups.len() - 1)],
            Slot::Generics => &self.generics,
            Slot::Kept => &self.kept,
            Slot::Valence(place) => &self.valence[place.min(1)],
        }
    }

    pub(super) fn list_mut(&mut self, slot: Slot) -> &mut Arc<WordList> {
        let (lists, place) = match slot {
            Slot::OfFour(place) => (&mut self.four_lists[..], place),
            Slot::MoreGroup(place) => (&mut self.more_groups[..], place),
            Slot::Crossed(place) => (&mut self.crossed_groups[..], place),
            Slot::Valence(place) => (&mut self.valence[..], place),
            Slot::Generics => return &mut self.generics,
            Slot::Kept => return &mut self.kept,
        };
        &mut lists[place.min(lists.len() - 1)]
    }

    pub fn facts(&self) -> Arc<Facts> {
        Arc::clone(self.facts.as_ref().unwrap_or(&self.occupations))
    }
}

impl Analysis {
    pub fn concepts_mut(&mut self) -> &mut Choices {
        Arc::make_mut(&mut self.concepts)
    }

    /// Those of the current study.
    pub fn study_groups(&self) -> &[Arc<WordList>; 2] {
        self.study().groups.as_ref().unwrap_or(&self.groups)
    }

    /// Adds a study with groups of its own, and turns to it.
    pub fn add_starter_study(&mut self, [targets, groups @ ..]: [&str; 3]) {
        self.add_study(builtin::list(targets));
        self.studies[self.current_study].groups =
            Some(groups.map(|name| Arc::new(builtin::list(name))));
    }

    /// The lists that a measure, or else the grid, is taken on.
    pub fn measured_lists(&self, measure: Option<Measure>) -> Vec<ListId> {
        match measure {
            Some(Measure::Wefat) => self.study_lists()[1..].into(),
            Some(Measure::Rnsb) if self.concepts.on_study => {
                let valence = [0, 1].map(|place| ListId::Other(Slot::Valence(place)));
                [&self.study_lists()[1..], &valence].concat()
            }
            _ if self.concepts.on_study => self.study_lists().into(),
            _ => (0..4).map(|place| ListId::Other(Slot::OfFour(place))).collect(),
        }
    }

    fn material(&self, on_study: bool) -> Material {
        match on_study {
            true => Material::Study {
                targets: Arc::clone(&self.study().targets),
                groups: self.study_groups().clone(),
                valence: self.concepts.valence.clone(),
            },
            false => Material::of_four(self.concepts.four_lists.clone()),
        }
    }

    pub fn measure_inputs(&self, vectors: Arc<Vectors>) -> Result<measures::Inputs> {
        let Choices { measure, on_study, settings, .. } = *self.concepts;
        let query = self
            .material(on_study || measure == Measure::Wefat)
            .query(measure, &self.concepts.facts())?;
        Ok(measures::Inputs { vectors, query, settings })
    }

    pub fn grid_inputs(&self, mut sets: Vec<Arc<Vectors>>) -> grid::Inputs {
        let Choices { on_study, settings, shared_words, ref off_grid, .. } = *self.concepts;
        sets.retain(|set| off_grid.iter().all(|name| name != set.long_name()));
        grid::Inputs {
            sets,
            material: self.material(on_study),
            facts: self.concepts.facts(),
            settings,
            shared_words,
        }
    }

    pub fn robustness_inputs(
        &self,
        analysis: Arc<concepts::Analysis>,
        mut sets: Vec<Arc<Vectors>>,
    ) -> robustness::Inputs {
        sets.retain(|set| *set != analysis.inputs.vectors);
        let (generics, seed) = (Arc::clone(&self.concepts.generics), self.concepts.settings.seed);
        robustness::Inputs { analysis: Same(analysis), others: sets, generics, seed }
    }

    /// The groups that are set against each other.
    pub fn contrasted_lists(&self) -> Vec<ListId> {
        let is_wanted = |slot: &Slot| match self.concepts.is_crossed {
            true => matches!(slot, Slot::Crossed(_)),
            false => matches!(slot, Slot::MoreGroup(_)),
        };
        let own = self.study_lists().into_iter().skip(1).filter(|_| !self.concepts.is_crossed);
        own.chain(self.concepts.slots().filter(is_wanted).map(ListId::Other)).collect()
    }

    pub fn contrast_inputs(&self, vectors: Arc<Vectors>) -> contrasts::Inputs {
        contrasts::Inputs {
            vectors,
            targets: Arc::clone(&self.study().targets),
            groups: self
                .contrasted_lists()
                .into_iter()
                .map(|id| Arc::clone(self.list(id)))
                .collect(),
            is_crossed: self.concepts.is_crossed,
            seed: self.concepts.settings.seed,
        }
    }

    /// The set in use, debiased as chosen.
    pub fn debiased_source(&self) -> Source {
        debiasing::source(
            &self.vectors,
            self.concepts.debiasing,
            self.study_groups(),
            &self.concepts.kept,
        )
    }

    pub fn experiment_inputs(&self, debiased: Arc<Debiased>) -> debiasing::Inputs {
        let (groups, study) = (self.groups.clone(), self.study().clone());
        debiasing::Inputs {
            debiased: Same(debiased),
            groups,
            study,
            facts: Arc::clone(&self.concepts.occupations),
            valence: self.concepts.valence.clone(),
            settings: self.concepts.settings,
        }
    }

    pub fn rater_inputs(&self) -> raters::Inputs {
        raters::Inputs {
            raters: Arc::clone(&self.concepts.raters),
            groups: self.group_names(),
            rules: self.concepts.rules,
        }
    }

    /// A study with its checks. `sets` are all open sets, `vectors` among them.
    pub fn panel(
        &self,
        study: &Study,
        vectors: &Arc<Vectors>,
        sets: &[Arc<Vectors>],
        progress: &Progress,
    ) -> Result<Panel> {
        let inputs = concepts::Inputs {
            vectors: Arc::clone(vectors),
            groups: self.groups.clone(),
            study: study.clone(),
        };
        let analysis = Arc::new(concepts::Analysis::run(&inputs, progress)?);
        Panel::run(&self.robustness_inputs(analysis, sets.into()), progress)
    }
}
