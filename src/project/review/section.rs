//! Which settings each kind of result depends on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::concepts::measures::Measure::Wefat;
use crate::dialogue::messages::{Salt, Setup};
use crate::dialogue::scripts::collection::Scripts;
use crate::project::Analysis;
use crate::statements::{Desk, Scorer};
use crate::vectors::Source;

/// A part of an analysis whose numbers stand or fall together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Section {
    Concepts,
    /// The WEAT, or whichever of its kin is chosen.
    Measure,
    Groups,
    Associations,
    Scripts,
    Messages,
    Statements,
}

impl Section {
    pub const ALL: [Self; 7] = [
        Self::Concepts,
        Self::Measure,
        Self::Groups,
        Self::Associations,
        Self::Scripts,
        Self::Messages,
        Self::Statements,
    ];

    pub fn name(self) -> &'static str {
        [
            "Concepts",
            "The measure",
            "More groups",
            "Associations",
            "Scripts",
            "Messages",
            "Statements",
        ][self as usize]
    }

    /// All that this section's numbers depend on, in an otherwise untouched analysis.
    pub fn cut(self, whole: &Analysis) -> Analysis {
        let mut part = Analysis::default();
        match self {
            Self::Concepts => {
                part.use_vectors(&whole.vectors);
                (part.groups, part.studies) = (whole.groups.clone(), whole.studies.clone());
            }
            Self::Measure | Self::Groups => {
                part.use_vectors(&whole.vectors);
                let own = &whole.concepts;
                let chosen = part.concepts_mut();
                chosen.settings = own.settings;
                if self == Self::Measure {
                    (chosen.measure, chosen.on_study) = (own.measure, own.on_study);
                    (chosen.four_lists, chosen.facts) = (own.four_lists.clone(), own.facts.clone());
                    (chosen.occupations, chosen.valence) =
                        (Arc::clone(&own.occupations), own.valence.clone());
                } else {
                    (chosen.more_groups, chosen.is_crossed) =
                        (own.more_groups.clone(), own.is_crossed);
                    chosen.crossed_groups = own.crossed_groups.clone();
                }
                if self == Self::Groups || own.on_study || own.measure == Wefat {
                    (part.groups, part.studies) =
                        (whole.groups.clone(), vec![whole.study().clone()]);
                }
            }
            Self::Associations => {
                part.use_vectors(&whole.vectors);
                part.associations = Arc::clone(&whole.associations);
                part.association_choices = whole.association_choices.clone();
            }
            Self::Scripts => {
                part.scripts = Arc::new(Scripts { film_table: None, ..(*whole.scripts).clone() });
                part.references = Arc::clone(&whole.references);
            }
            Self::Messages => {
                let mut setup = Setup { shares: None, states: None, ..(*whole.messages).clone() };
                for log in &mut setup.logs {
                    log.verdicts = Arc::default();
                    if log.genders.is_empty() {
                        log.salt = Salt::default();
                    }
                }
                (part.messages, part.references) = (Arc::new(setup), Arc::clone(&whole.references));
            }
            Self::Statements => {
                let Desk { source, scorer, threshold, .. } = (*whole.statements).clone();
                match scorer {
                    Scorer::BuiltIn(_) => {}
                    Scorer::Head(_) => part.labels = Arc::clone(&whole.labels),
                    Scorer::Trained(_) => part.vector_sets = whole.vector_sets.clone(),
                }
                part.statements = Arc::new(Desk { source, scorer, threshold, ..Desk::default() });
            }
        }
        part
    }

    /// An invented sample that nobody has touched is no result. Built-in lists on other vectors are one.
    pub fn is_used_in(self, analysis: &Analysis) -> bool {
        let (mut part, new) = (self.cut(analysis), Analysis::default());
        match self {
            Self::Concepts => true,
            Self::Measure | Self::Groups => {
                (part.concepts, part.vectors) != (new.concepts.clone(), Source::BuiltIn)
            }
            _ => {
                part.close_vectors(&analysis.vectors);
                part != new
            }
        }
    }
}
