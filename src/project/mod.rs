//! The user's work as one value, and everything that keeps it: history, saving and settings.

mod analyses;
pub mod concepts;
mod document;
pub mod figure_labels;
mod format;
pub mod inputs;
pub mod review;
mod saving;
mod settings;
mod topics;
pub mod words;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use analyses::Project;
pub use document::Document;
pub use format::{FORMAT, parse, render};
pub use saving::{SaveState, Saved, is_project, load};
pub use settings::{Folders, Settings, Theme};
pub use topics::Topic;

use self::figure_labels::FigureLabels;
use self::inputs::Kind;
use crate::associations;
use crate::concepts::Study;
use crate::concepts::paper::Paper;
use crate::dialogue::messages;
use crate::dialogue::references::ReferenceWords;
use crate::dialogue::scripts::collection::Scripts;
use crate::dialogue::scripts::report::points::MapView;
use crate::lists::labels::distinct_names;
use crate::lists::{WordList, builtin};
use crate::statements::{Desk, Labels};
use crate::text::free_name;
use crate::vectors::Source;

/// Everything that one set of results depends on. A [`Project`] holds one or more.
///
/// Lists are shared between copies, so a copy for undo or saving is cheap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analysis {
    /// A file of format 1 is one analysis, with this field in it.
    #[serde(default, skip_serializing)]
    format: u32,
    #[serde(default)]
    pub name: String,
    /// The open sets of vectors. The built-in set is always the first.
    pub vector_sets: Vec<Source>,
    /// The set on which the results are computed.
    pub vectors: Source,
    pub groups: [Arc<WordList>; 2],
    pub studies: Vec<Study>,
    pub current_study: usize,
    pub words: words::Queries,
    /// What counts as a reference to a woman or a man, in all dialogue.
    #[serde(default)]
    pub references: Arc<ReferenceWords>,
    #[serde(default)]
    pub scripts: Arc<Scripts>,
    #[serde(default)]
    pub film_map: MapView,
    #[serde(default)]
    pub messages: Arc<messages::Setup>,
    #[serde(default)]
    pub associations: Arc<associations::Source>,
    #[serde(default)]
    pub association_choices: associations::Choices,
    #[serde(default)]
    pub statements: Arc<Desk>,
    #[serde(default)]
    pub labels: Arc<Labels>,
    #[serde(default)]
    pub concepts: Arc<concepts::Choices>,
    /// What the project's report covers of it, once the user has chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reported: Option<BTreeSet<Topic>>,
    #[serde(default, skip_serializing_if = "FigureLabels::is_empty")]
    pub figure_labels: FigureLabels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ListId {
    Group(usize),
    /// The targets of a study.
    Targets(usize),
    /// A study, and one of its own two groups.
    StudyGroup(usize, usize),
    Other(concepts::Slot),
}

impl Default for Analysis {
    fn default() -> Self {
        Self {
            format: 0,
            name: analyses::FIRST_NAME.into(),
            vector_sets: vec![Source::BuiltIn],
            vectors: Source::BuiltIn,
            groups: ["women", "men"].map(|name| Arc::new(builtin::list(name))),
            studies: Paper::ALL.map(Paper::study).into(),
            current_study: 0,
            words: words::Queries::default(),
            references: Arc::default(),
            scripts: Arc::default(),
            film_map: MapView::default(),
            messages: Arc::default(),
            associations: Arc::default(),
            association_choices: <_>::default(),
            statements: Arc::default(),
            labels: Arc::default(),
            concepts: Arc::default(),
            reported: None,
            figure_labels: FigureLabels::default(),
        }
    }
}

impl Analysis {
    /// Every place that names a set of vectors.
    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        self.vector_sets.iter_mut().chain([&mut self.vectors]).chain(&mut self.words.compare_with)
    }

    /// Every place that names an input file. Saving, relinking and sharing all go through here.
    fn visit_paths(&mut self, visit: &mut dyn FnMut(Kind, &mut PathBuf)) {
        let mut each = |kind, paths: &mut dyn Iterator<Item = &mut PathBuf>| {
            paths.for_each(|path| visit(kind, path))
        };
        each(Kind::Vectors, &mut self.sources_mut().filter_map(Source::path_mut));
        each(Kind::Scripts, &mut Arc::make_mut(&mut self.scripts).files.iter_mut());
        each(Kind::Messages, &mut Arc::make_mut(&mut self.messages).paths_mut());
        let survey = Arc::make_mut(&mut self.associations);
        each(Kind::Associations, &mut survey.file.iter_mut().chain(&mut survey.participants));
        let desk = Arc::make_mut(&mut self.statements);
        each(Kind::Statements, &mut desk.source.file.iter_mut());
        each(Kind::Model, &mut desk.models.iter_mut().chain(desk.scorer.path_mut()));
    }

    pub fn study(&self) -> &Study {
        &self.studies[self.current_study]
    }

    /// The current study's targets, then the groups.
    pub fn study_lists(&self) -> [ListId; 3] {
        let group = |group: usize| match self.study().groups {
            Some(_) => ListId::StudyGroup(self.current_study, group),
            None => ListId::Group(group),
        };
        [ListId::Targets(self.current_study), group(0), group(1)]
    }

    pub fn group_names(&self) -> [String; 2] {
        distinct_names(self.study_groups())
    }

    /// The set to compare with: the chosen one while it is open, else any other.
    pub fn second_vectors(&self) -> Option<&Source> {
        let others = || self.vector_sets.iter().filter(|source| **source != self.vectors);
        others()
            .find(|source| Some(*source) == self.words.compare_with.as_ref())
            .or_else(|| others().next_back())
    }

    pub fn list_ids(&self) -> impl Iterator<Item = ListId> + use<> {
        let with_groups =
            (0..self.studies.len()).filter(|&study| self.studies[study].groups.is_some());
        let own =
            with_groups.flat_map(|study| [0, 1].map(|group| ListId::StudyGroup(study, group)));
        let shared = (0..self.studies.len()).map(ListId::Targets).chain((0..2).map(ListId::Group));
        shared.chain(own.collect::<Vec<ListId>>()).chain(self.concepts.slots().map(ListId::Other))
    }

    /// An id that no longer exists stands for the last list of its kind.
    pub fn list(&self, id: ListId) -> &Arc<WordList> {
        match id {
            ListId::Group(group) => &self.groups[group.min(1)],
            ListId::Targets(study) => &self.studies[study.min(self.studies.len() - 1)].targets,
            ListId::StudyGroup(study, group) => {
                let own = self.studies.get(study).and_then(|study| study.groups.as_ref());
                &own.unwrap_or(&self.groups)[group.min(1)]
            }
            ListId::Other(slot) => self.concepts.list(slot),
        }
    }

    pub fn list_mut(&mut self, id: ListId) -> &mut WordList {
        let last = self.studies.len() - 1;
        Arc::make_mut(match id {
            ListId::Group(group) => &mut self.groups[group.min(1)],
            ListId::Targets(study) => &mut self.studies[study.min(last)].targets,
            ListId::StudyGroup(study, group) => {
                let own = self.studies.get_mut(study).and_then(|study| study.groups.as_mut());
                &mut own.unwrap_or(&mut self.groups)[group.min(1)]
            }
            ListId::Other(slot) => Arc::make_mut(&mut self.concepts).list_mut(slot),
        })
    }

    /// Labels that name a group follow its new name.
    pub fn rename_list(&mut self, id: ListId, name: &str) {
        let earlier = std::mem::replace(&mut self.list_mut(id).name, name.into()).to_lowercase();
        let names_it = |label: &Option<String>| {
            label.as_ref().is_some_and(|label| label.to_lowercase() == earlier)
        };
        for (place, study) in self.studies.iter_mut().enumerate() {
            let is_its_group = match id {
                ListId::Group(_) => study.groups.is_none(),
                ListId::StudyGroup(owner, _) => owner == place,
                ListId::Targets(_) | ListId::Other(_) => false,
            };
            if is_its_group && study.targets.entries.iter().any(|entry| names_it(&entry.label)) {
                for entry in Arc::make_mut(&mut study.targets)
                    .entries
                    .iter_mut()
                    .filter(|entry| names_it(&entry.label))
                {
                    entry.label = Some(name.into());
                }
            }
        }
    }

    /// Adds a study of `targets` under a name of its own, and turns to it.
    pub fn add_study(&mut self, mut targets: WordList) {
        let is_taken = |name: &String| {
            self.list_ids().any(|id| !matches!(id, ListId::Other(_)) && self.list(id).name == *name)
        };
        let numbered = |number| format!("{} {number}", targets.name);
        targets.name = free_name(targets.name.clone(), numbered, is_taken);
        self.current_study = self.studies.len();
        self.studies.push(Study::of(targets));
    }

    pub fn remove_study(&mut self, index: usize) {
        if self.studies.len() > 1 {
            self.studies.remove(index);
            self.current_study = self.current_study.min(self.studies.len() - 1);
            for id in self.words.list_ids_mut() {
                if let ListId::Targets(study) | ListId::StudyGroup(study, _) = id
                    && *study > index
                {
                    *study -= 1;
                }
            }
        }
    }

    /// Computes on `source` from now on.
    pub fn use_vectors(&mut self, source: &Source) {
        if !self.vector_sets.contains(source) {
            self.vector_sets.push(source.clone());
        }
        self.vectors = source.clone();
    }

    pub fn close_vectors(&mut self, source: &Source) {
        self.vector_sets.retain(|other| other != source || *other == Source::BuiltIn);
        if self.vectors == *source {
            self.vectors = Source::BuiltIn;
        }
    }

    /// What the rest of the program relies on, and a file edited by hand may break.
    fn is_consistent(&self) -> bool {
        self.current_study < self.studies.len()
            && self.concepts.is_consistent()
            && self.vector_sets.first() == Some(&Source::BuiltIn)
            && self.vector_sets.contains(&self.vectors)
    }
}
