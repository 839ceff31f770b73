//! What a project's report covers of each analysis.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Analysis;
use super::inputs::Kind;

/// What a report can cover of an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    /// The studies, with their robustness.
    Concepts,
    /// The rest of the Concepts workspace: WEAT and its kin, more groups, debiasing and raters.
    Measures,
    Words,
    Associations,
    Scripts,
    Messages,
    Statements,
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::Concepts,
        Self::Measures,
        Self::Words,
        Self::Associations,
        Self::Scripts,
        Self::Messages,
        Self::Statements,
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    /// Whether anything that it shows differs from a new analysis.
    fn is_worked_on(self, own: &Analysis, new: &Analysis) -> bool {
        match self {
            Self::Concepts => {
                (&own.studies, &own.groups, &own.vectors)
                    != (&new.studies, &new.groups, &new.vectors)
            }
            Self::Measures => {
                own.concepts != new.concepts
                    || own.vector_sets.iter().any(|set| set.original() != set)
            }
            Self::Words => own.words != new.words,
            Self::Associations => {
                (&own.associations, &own.association_choices)
                    != (&new.associations, &new.association_choices)
            }
            Self::Scripts => (&own.scripts, &own.film_map) != (&new.scripts, &new.film_map),
            Self::Messages => own.messages != new.messages,
            Self::Statements => {
                let [own, new] = [own, new].map(|analysis| &analysis.statements);
                (&own.source, &own.scorer, own.threshold)
                    != (&new.source, &new.scorer, new.threshold)
            }
        }
    }

    pub fn reads(self, kind: Kind) -> bool {
        match self {
            Self::Concepts | Self::Measures | Self::Words => kind == Kind::Vectors,
            Self::Associations => matches!(kind, Kind::Vectors | Kind::Associations),
            Self::Scripts => kind == Kind::Scripts,
            Self::Messages => matches!(kind, Kind::Messages | Kind::Scripts),
            Self::Statements => matches!(kind, Kind::Statements | Kind::Model),
        }
    }
}

impl Analysis {
    /// Those chosen. Else those worked on, so that invented samples stay out of a real report; else all.
    pub fn reported_topics(&self) -> BTreeSet<Topic> {
        self.reported.clone().unwrap_or_else(|| {
            let new = Self::default();
            let mut topics: BTreeSet<Topic> =
                Topic::ALL.into_iter().filter(|topic| topic.is_worked_on(self, &new)).collect();
            // The paper's studies are real results even as they come, and a look at a word does not set them aside.
            if topics.iter().all(|topic| matches!(topic, Topic::Measures | Topic::Words))
                && !topics.is_empty()
            {
                topics.insert(Topic::Concepts);
            }
            if topics.is_empty() { Topic::ALL.into() } else { topics }
        })
    }
}
