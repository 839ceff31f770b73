//! “People = men” (Bailey et al. 2022): are the target words closer to one group's words than to
//! the other's?

pub mod building;
pub mod contrasts;
pub mod debiasing;
mod figures;
pub mod inspect;
pub mod measures;
pub mod paper;
mod products;
pub mod recovery;
pub mod robustness;
mod sentences;
pub mod similarity;
pub(crate) mod tables;
mod write_up;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::paper::Paper;
use self::similarity::Findings;
use crate::jobs::Progress;
use crate::lists::WordList;
use crate::lists::labels::{Meaning, distinct_names};
use crate::lists::resolve::{Counting, Resolved};
use crate::report::{Block, Report};
use crate::vectors::Vectors;
use crate::{Problem, Result};

/// A list of target words, and how to count it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    /// The published study that this one repeats.
    pub paper: Option<Paper>,
    pub targets: Arc<WordList>,
    /// Every row is an item, repeats too, as the paper counts its verbs.
    pub as_published: bool,
    /// Its own, in place of those that all studies share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub groups: Option<[Arc<WordList>; 2]>,
}

impl Study {
    pub fn of(targets: WordList) -> Self {
        Self { paper: None, targets: Arc::new(targets), as_published: false, groups: None }
    }

    pub fn title(&self) -> String {
        self.paper
            .map_or_else(|| self.targets.name.clone(), |paper| format!("Study {}", paper.number()))
    }
}

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub vectors: Arc<Vectors>,
    pub groups: [Arc<WordList>; 2],
    pub study: Study,
}

/// A study run on its inputs. The lists are there even when the models cannot be fitted.
pub struct Analysis {
    pub inputs: Inputs,
    pub group_names: [String; 2],
    pub groups: [Resolved; 2],
    pub targets: Resolved,
    pub findings: Result<Findings>,
    pub report: Report,
}

impl Analysis {
    pub fn run(inputs: &Inputs, progress: &Progress) -> Result<Self> {
        let Inputs { vectors, groups, study } = inputs;
        let groups = study.groups.as_ref().unwrap_or(groups);
        let inputs = Inputs { groups: groups.clone(), ..inputs.clone() };
        let group_names = distinct_names(groups);
        let mut groups = Resolved::groups(groups, vectors, progress)?;
        let counting = Counting { groups: Some(&group_names), keeps_repeats: study.as_published };
        let mut targets = Resolved::new(&study.targets, vectors, counting, progress)?;
        groups.iter_mut().for_each(|group| Resolved::mark_shared(&mut targets, group));
        let findings = Findings::of(&targets, &groups, &group_names);
        let mut analysis =
            Self { inputs, group_names, groups, targets, findings, report: Report::default() };
        progress.check()?;
        analysis.report = analysis.make_report();
        Ok(analysis)
    }

    /// The words of all three lists that have no usable vector.
    pub fn missing(&self) -> Vec<&str> {
        Resolved::missing_in(self.lists())
    }

    /// The targets, then the groups.
    pub fn lists(&self) -> impl Iterator<Item = &Resolved> {
        std::iter::once(&self.targets).chain(&self.groups)
    }

    /// The lists' language, if the vectors are known to be in another.
    pub fn foreign_language(&self) -> Option<&'static str> {
        self.lists().find_map(|list| list.list.foreign_language(&self.inputs.vectors))
    }

    fn make_report(&self) -> Report {
        let mut report = Report { problems: self.problems(), ..Report::default() };
        report.blocks.extend(self.foreign_language().map(sentences::wrong_language));
        let findings = match &self.findings {
            Ok(findings) => findings,
            Err(error) => {
                report.push(Block::Caution(error.to_string()));
                report.push(Block::Problems);
                return report;
            }
        };
        report.headline = sentences::headline(self, findings);
        report.push(Block::Note(sentences::basis(self, findings)));
        let figures =
            vec![figures::boxplot(self, findings, &mut report), figures::diagonal(self, findings)];
        report.push(Block::Figures(figures));
        let table = tables::main_effect(self, findings, &mut report);
        report.push_table(table);
        match &findings.stereotypes {
            None => {}
            Some(Err(cause)) => report.push(Block::Caution(cause.clone())),
            Some(Ok(fit)) => {
                report.push(Block::Heading("Stereotypes".into()));
                report.push(Block::Sentence(sentences::stereotypes(self, fit)));
                let figure = figures::interaction(self, findings, fit, &mut report);
                report.push(Block::Figures(vec![figure]));
                let table = tables::stereotypes(self, findings, fit, &mut report);
                report.push_table(table);
            }
        }
        if let Some(table) =
            self.inputs.study.paper.and_then(|paper| paper.comparison(self, findings))
        {
            report.push(Block::Heading("Beside the paper".into()));
            report.push_table(table);
        }
        report.push(Block::Heading("What this rests on".into()));
        report.push(Block::Problems);
        report.push(Block::Note(sentences::LIMITS.into()));
        report.push_table(tables::words(self, findings));
        write_up::add(self, findings, &mut report);
        report
    }

    fn problems(&self) -> Vec<Problem> {
        let mut problems = Resolved::problems_in(self.lists(), &self.inputs.vectors);
        let name = &self.targets.list.name;
        let mut labels: Vec<&str> =
            self.targets.list.entries.iter().filter_map(|entry| entry.label.as_deref()).collect();
        labels.sort_unstable();
        labels.dedup();
        for label in labels {
            if let Meaning::Implied(group) = Meaning::of(Some(label), &self.group_names) {
                let action = format!("It was taken to mean “{}”", self.group_names[group]);
                problems.push(Problem::new(
                    name,
                    format!("the label “{label}” is not the name of a group"),
                    action,
                ));
            }
        }
        for group in self.groups.iter().filter(|group| group.items.len() == 1) {
            let action = format!("The result rests on “{}” alone", group.items[0].word);
            problems.push(Problem::new(
                &group.list.name,
                "the group has only one word that counts",
                action,
            ));
        }
        if let Some(cause) = self
            .findings
            .as_ref()
            .ok()
            .and_then(|findings| findings.stereotypes.as_ref()?.as_ref().err())
        {
            problems.push(Problem::new(
                name,
                "too few words carry each of the two labels",
                cause.trim_end_matches('.'),
            ));
        }
        problems
    }
}
