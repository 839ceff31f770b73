//! A project: named analyses, of which one is being worked on.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::Analysis;
use super::inputs::Fingerprints;
use super::review::Review;
use crate::text::free_name;

pub(super) const FIRST_NAME: &str = "Main analysis";

/// It stands for its current analysis, which is all that most of the program needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// Never empty, and with distinct names.
    pub(super) analyses: Vec<Arc<Analysis>>,
    pub(super) current: usize,
    /// What each input held when it was taken in.
    pub fingerprints: Arc<Fingerprints>,
    /// Present if this is a reviewer's copy of somebody else's project.
    pub review: Option<Arc<Review>>,
}

impl Default for Project {
    fn default() -> Self {
        Analysis::default().into()
    }
}

impl From<Analysis> for Project {
    fn from(analysis: Analysis) -> Self {
        Self {
            analyses: vec![Arc::new(analysis)],
            current: 0,
            fingerprints: Arc::default(),
            review: None,
        }
    }
}

impl Deref for Project {
    type Target = Analysis;

    fn deref(&self) -> &Analysis {
        &self.analyses[self.current]
    }
}

impl DerefMut for Project {
    fn deref_mut(&mut self) -> &mut Analysis {
        Arc::make_mut(&mut self.analyses[self.current])
    }
}

impl Project {
    pub fn analyses(&self) -> &[Arc<Analysis>] {
        &self.analyses
    }

    pub fn analyses_mut(&mut self) -> impl Iterator<Item = &mut Analysis> {
        self.analyses.iter_mut().map(Arc::make_mut)
    }

    /// With those of the author, if this is a review.
    pub(super) fn all_analyses(&self) -> impl Iterator<Item = &Arc<Analysis>> {
        self.analyses.iter().chain(self.review.iter().flat_map(|review| &review.original))
    }

    /// The same, for a change to where their inputs are or what may be shared of them.
    pub fn all_analyses_mut(&mut self) -> impl Iterator<Item = &mut Analysis> {
        let original =
            self.review.iter_mut().flat_map(|review| &mut Arc::make_mut(review).original);
        self.analyses.iter_mut().chain(original).map(Arc::make_mut)
    }

    pub fn current_analysis(&self) -> usize {
        self.current
    }

    pub fn turn_to(&mut self, analysis: usize) {
        self.current = analysis.min(self.analyses.len() - 1);
    }

    /// Adds `analysis` under a name of its own, and turns to it.
    pub fn add_analysis(&mut self, mut analysis: Analysis) {
        analysis.name = self.free_name(&analysis.name);
        self.current = self.analyses.len();
        self.analyses.push(Arc::new(analysis));
    }

    pub fn duplicate_analysis(&mut self) {
        self.add_analysis(Analysis { name: format!("{} (copy)", self.name), ..(**self).clone() });
    }

    pub fn rename_analysis(&mut self, name: &str) {
        self.name.clear();
        self.name = self.free_name(name);
    }

    /// Removes the current analysis, unless it is the only one.
    pub fn remove_analysis(&mut self) {
        if self.analyses.len() > 1 {
            self.analyses.remove(self.current);
            self.turn_to(self.current);
        }
    }

    pub fn find_analysis(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        self.analyses.iter().position(|analysis| analysis.name.to_lowercase() == name)
    }

    fn free_name(&self, wish: &str) -> String {
        let wish = Some(wish.trim()).filter(|wish| !wish.is_empty()).unwrap_or(FIRST_NAME);
        let is_taken = |name: &String| self.find_analysis(name).is_some();
        free_name(wish.into(), |number| format!("{wish} {number}"), is_taken)
    }
}
