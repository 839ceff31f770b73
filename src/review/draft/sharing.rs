//! What an author chooses to share.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::project::inputs::Kind;
use crate::project::{Analysis, Project};
use crate::statements::Desk;

/// Other people's data, which is shared only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Data {
    Associations,
    Scripts,
    Messages,
    Statements,
    Ratings,
    Corrections,
}

impl Data {
    pub const ALL: [Self; 6] = [
        Self::Associations,
        Self::Scripts,
        Self::Messages,
        Self::Statements,
        Self::Ratings,
        Self::Corrections,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Associations => "Word associations and participants",
            Self::Scripts => "Scripts and the table about films",
            Self::Messages => "Messages and the tables of people",
            Self::Statements => "Statements, their labels and trained models",
            Self::Ratings => "Raters' names and ratings",
            Self::Corrections => "Corrections about people and characters",
        }
    }

    fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Vectors => None,
            Kind::Associations => Some(Self::Associations),
            Kind::Scripts => Some(Self::Scripts),
            Kind::Messages => Some(Self::Messages),
            Kind::Statements | Kind::Model => Some(Self::Statements),
        }
    }

    /// Takes out what the project itself holds of it. Its files are another matter.
    pub(super) fn remove_from(self, analysis: &mut Analysis) {
        match self {
            Self::Associations | Self::Messages => {}
            Self::Scripts => {
                if Arc::make_mut(&mut analysis.scripts).film_table.take().is_some() {
                    analysis.film_map.colour_by = None;
                }
            }
            Self::Statements => {
                analysis.labels = Arc::default();
                Arc::make_mut(&mut analysis.statements).typed = Desk::default().typed;
            }
            Self::Ratings => analysis.concepts_mut().raters = Arc::default(),
            Self::Corrections => {
                Arc::make_mut(&mut analysis.messages).forget_people();
                let scripts = Arc::make_mut(&mut analysis.scripts);
                // The sample's characters are invented.
                scripts.corrections.retain(|path, _| path.as_os_str().is_empty());
                scripts.cast_table = None;
                Arc::make_mut(&mut analysis.references).ignored.clear();
            }
        }
    }

    /// What [`Self::remove_from`] takes out.
    pub(super) fn held_part(self) -> &'static str {
        match self {
            Self::Scripts => "The table about films",
            Self::Statements => "Statements that you typed or labelled",
            other => other.name(),
        }
    }

    pub(super) fn is_held_by(self, project: &Project) -> bool {
        project.analyses().iter().any(|analysis| {
            let mut without = (**analysis).clone();
            self.remove_from(&mut without);
            without != **analysis
        })
    }

    pub fn is_in(self, project: &Project) -> bool {
        self.is_held_by(project)
            || project.inputs().iter().any(|input| Self::of(input.kind) == Some(self))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sharing {
    pub data: BTreeSet<Data>,
    /// So many of the commonest words go along, for the reviewer to add to the lists.
    pub commonest: usize,
}

impl Sharing {
    pub(super) fn holds(&self, kind: Kind) -> bool {
        Data::of(kind).is_some_and(|data| self.data.contains(&data))
    }
}
