//! The four studies as Bailey, Williams and Cimpian (2022) published them.

use serde::{Deserialize, Serialize};

use super::similarity::Findings;
use super::tables::{B_HELP, D_HELP, P_HELP, difference};
use super::{Analysis, Study};
use crate::lists::builtin;
use crate::lists::labels::Meaning;
use crate::report::table::{Cell, Column, Row, Table};
use crate::report::wording::{count, counted};
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paper {
    Study1,
    Study2A,
    Study2B,
    Study3,
}

/// B, SE, p and d as printed. A p of zero stands for “< .001”.
type Published = (f64, f64, f64, Option<f64>);

struct Facts {
    number: &'static str,
    topic: &'static str,
    list: &'static str,
    targets: &'static str,
    /// The main effect, then the interaction and the simple effects within women and men.
    results: &'static [Published],
}

impl Paper {
    pub const ALL: [Self; 4] = [Self::Study1, Self::Study2A, Self::Study2B, Self::Study3];

    fn facts(self) -> Facts {
        match self {
            Self::Study1 => Facts {
                number: "1",
                topic: "People",
                list: "people",
                targets: "30 words for people",
                results: &[(0.017, 0.004, 0.0, Some(0.465))],
            },
            Self::Study2A => Facts {
                number: "2A",
                topic: "Traits",
                list: "traits-glasgow",
                targets: "538 traits, 145 of them labelled",
                results: &[
                    (0.013, 0.001, 0.0, Some(0.286)),
                    (0.018, 0.004, 0.0, None),
                    (-0.016, 0.007, 0.039, Some(-0.344)),
                    (0.003, 0.007, 0.733, Some(0.056)),
                ],
            },
            Self::Study2B => Facts {
                number: "2B",
                topic: "Gendered traits",
                list: "traits-williams-best",
                targets: "178 traits",
                results: &[
                    (0.009, 0.002, 0.0, Some(0.194)),
                    (0.016, 0.004, 0.0, None),
                    (-0.014, 0.007, 0.049, Some(-0.295)),
                    (0.002, 0.007, 0.807, Some(0.036)),
                ],
            },
            Self::Study3 => Facts {
                number: "3",
                topic: "Verbs",
                list: "verbs",
                targets: "252 cases of verbs, counting a verb once for each valence and position",
                results: &[
                    (0.011, 0.001, 0.0, Some(0.264)),
                    (0.014, 0.002, 0.0, None),
                    (-0.022, 0.005, 0.0, Some(-0.544)),
                    (-0.008, 0.005, 0.128, Some(-0.202)),
                ],
            },
        }
    }

    pub fn number(self) -> &'static str {
        self.facts().number
    }

    pub fn topic(self) -> &'static str {
        self.facts().topic
    }

    /// The study whose targets are this built-in list.
    pub fn with_list(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|paper| paper.facts().list == name)
    }

    pub fn study(self) -> Study {
        Study { paper: Some(self), ..Study::of(builtin::list(self.facts().list)) }
    }

    /// Our figures beside the paper's, unless the groups are no longer women and men.
    pub(super) fn comparison(self, analysis: &Analysis, findings: &Findings) -> Option<Table> {
        let names = &analysis.group_names;
        if ["women", "men"].map(|label| Meaning::of(Some(label), names).group())
            != [Some(0), Some(1)]
        {
            return None;
        }
        let fit = findings.two_way();
        let ours: [(String, Option<&Estimate>); 4] = [
            (difference(names), Some(&findings.main.effect)),
            ("Interaction".into(), fit.map(|fit| &fit.interaction)),
            (format!("Within {}", names[0]), fit.map(|fit| &fit.simple[0])),
            (format!("Within {}", names[1]), fit.map(|fit| &fit.simple[1])),
        ];
        let cells = |(b, se, p, d): Published| {
            vec![Cell::Decimal(b, 3), Cell::Decimal(se, 3), Cell::P(p), Cell::decimal(d, 3)]
        };
        let rows = ours.iter().zip(self.facts().results).map(|((name, ours), &published)| {
            let ours = ours.map_or(vec![Cell::Empty; 4], |ours| {
                cells((ours.b, ours.se, ours.p, Some(ours.d)))
            });
            Row::named(name, [ours, cells(published)].concat())
        });
        let statistics =
            [("B", B_HELP), ("SE", "The standard error of B."), ("p", P_HELP), ("d", D_HELP)];
        let mut columns = vec![Column::text("Effect")];
        for prefix in ["", "Paper "] {
            columns.extend(
                statistics.map(|(name, help)| Column::number(format!("{prefix}{name}"), help)),
            );
        }
        let title =
            format!("Our figures and those of Bailey et al. (2022), study {}", self.number());
        Some(Table {
            notes: self.differences(analysis),
            ..Table::new(title, columns, rows.collect())
        })
    }

    fn differences(self, analysis: &Analysis) -> Vec<String> {
        let (vectors, targets) = (&analysis.inputs.vectors, &analysis.targets);
        let ours = match vectors.subset() {
            Some(subset) => format!("a subset of {}. {}", subset.full_name, subset.notice),
            None => format!("{}.", vectors.name()),
        };
        let standing = match targets.list.origin() {
            Some(origin) => format!(
                "The list is {}{}; the paper's own, from its supplement, can be opened in its place.",
                origin.caveat().unwrap_or("built in"),
                if targets.list.is_edited() { ", and has been edited" } else { "" }
            ),
            None => format!("The list is “{}”.", targets.list.name),
        };
        let are_published = analysis
            .groups
            .iter()
            .all(|group| group.list.origin().is_some() && !group.list.is_edited());
        vec![
            format!(
                "Vectors: the paper used fastText Common Crawl, and replicated on GloVe. Ours are {ours}"
            ),
            format!(
                "Targets: the paper has {}. Here {} count. {standing}",
                self.facts().targets,
                counted(targets.items.len(), "item")
            ),
            format!(
                "Groups: the paper has 38 words for women and 36 for men. Here {} and {} count, from {}.",
                count(analysis.groups[0].items.len()),
                count(analysis.groups[1].items.len()),
                if are_published { "the same lists" } else { "edited or other lists" }
            ),
        ]
    }
}
