//! Logs as reports, a page for each question.

mod accuracy;
mod data;
mod films;
mod groups;
mod network;
mod scores;
mod sharers;
mod silences;
mod states;
mod values;
mod write_up;

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Map, Value};

pub use accuracy::accuracy;

use super::cut::Talk;
use super::scoring::{Measured, Test};
use super::study::Scope;
use super::{Study, Tables};
use crate::dialogue::scores::Score;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::dialogue::scripts::report::points::Point;
use crate::report::table::{Cell, Column};
use crate::report::wording::count;
use crate::report::{Block, Report, Subject};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Scores,
    Silences,
    Groups,
    States,
    Films,
    Network,
}

/// What the user looks at. None of it changes a number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// A place among the logs.
    pub log: usize,
    /// Compared besides parents, students, and urban and rural people.
    pub groupings: Vec<String>,
    /// For the states' scatter plots, in place of the paper's two.
    pub variable: Option<String>,
    /// Whose network; else the busiest city's.
    pub network: Option<Scope>,
    /// The dialogue around which the timeline is drawn; else the busiest pair's.
    pub moment: Option<usize>,
}

/// All that the pages rest on.
pub struct Material<'a> {
    pub studies: &'a [Arc<Study>],
    pub view: &'a View,
    pub tables: &'a Tables,
    /// The reference films and the user's scripts.
    pub films: &'a [Point],
    pub film_table: Option<&'a FilmTable>,
    pub seed: u64,
}

/// What a click on a score opens.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub log: usize,
    pub scope: Scope,
    pub score: Score,
}

#[derive(Default)]
pub struct Sheet {
    pub report: Report,
    /// By the title of their subject.
    pub openings: Vec<(Arc<str>, Opening)>,
    /// The page's numbers, unrounded.
    pub values: Map<String, Value>,
    /// The choices for [`View::variable`] and [`View::network`].
    pub variables: Vec<String>,
    pub places: Vec<Scope>,
}

impl Sheet {
    fn opening(&mut self, whose: &str, log: usize, scope: &Scope, score: Score) -> Subject {
        // Two of the user's columns may both have a group “yes”.
        let column = match scope {
            Scope::Group(grouping, _) if !grouping.starts_with(whose) => format!(" ({grouping})"),
            _ => String::new(),
        };
        let title: Arc<str> = format!("{}: {whose}{column}", score.symbol()).into();
        self.openings.push((Arc::clone(&title), Opening { log, scope: scope.clone(), score }));
        Subject::Set(title)
    }

    fn value(&mut self, key: &str, value: impl serde::Serialize) {
        self.values.insert(key.into(), serde_json::to_value(value).unwrap_or_default());
    }
}

impl<'a> Material<'a> {
    fn log(&self) -> usize {
        self.view.log.min(self.studies.len() - 1)
    }

    fn study(&self) -> &'a Arc<Study> {
        &self.studies[self.log()]
    }

    pub fn page(&self, page: Page) -> Sheet {
        let mut sheet = self.bare_page(page);
        if self.study().log().is_sample() {
            let text = "This log is invented, and so are its people and its effects. Open a log of your own on the left.";
            sheet.report.blocks.insert(0, Block::Note(text.into()));
        }
        if page != Page::Scores {
            write_up::methods(self.study(), &mut sheet.report.write_up);
        }
        sheet.report.push(Block::Problems);
        sheet
    }

    fn bare_page(&self, page: Page) -> Sheet {
        let mut sheet = Sheet::default();
        match page {
            Page::Scores => scores::add(&mut sheet, self),
            Page::Silences => silences::add(&mut sheet, self),
            Page::Groups => groups::add(&mut sheet, self),
            Page::States => states::add(&mut sheet, self),
            Page::Films => films::add(&mut sheet, self),
            Page::Network => network::add(&mut sheet, self),
        }
        sheet
    }

    /// Every page that has a result, as one. The network is of use only where figures are drawn.
    pub fn whole(&self, with_network: bool) -> Sheet {
        const REST: [(Page, &str); 5] = [
            (Page::Silences, "Silences"),
            (Page::Groups, "Groups"),
            (Page::States, "States"),
            (Page::Films, "Beside the films"),
            (Page::Network, "Network"),
        ];
        let (mut whole, rest) = rayon::join(
            || self.page(Page::Scores),
            || {
                REST[..4 + usize::from(with_network)]
                    .par_iter()
                    .map(|&(page, _)| self.bare_page(page))
                    .collect::<Vec<Sheet>>()
            },
        );

        let problems = whole.report.blocks.pop();
        for (mut sheet, (_, heading)) in rest.into_iter().zip(REST) {
            whole.values.append(&mut sheet.values);
            if sheet
                .report
                .blocks
                .iter()
                .any(|block| matches!(block, Block::Figures(_) | Block::Tables(_)))
            {
                whole.report.push(Block::Heading(heading.into()));
                whole.report.append(sheet.report);
            }
        }
        whole.report.blocks.extend(problems);
        whole
    }
}

impl Talk {
    /// Names the pair and its first message, so that it outlives a change of the cut-off.
    pub fn number(&self) -> usize {
        (u64::from(self.pair) << 32 | self.events.start as u64) as usize
    }

    fn subject(&self) -> Subject {
        Subject::Item(self.number(), "A dialogue".into())
    }
}

impl Study {
    /// The dialogue that now holds the first message of the one with that number.
    pub fn talk(&self, number: usize) -> Option<Talk> {
        let pair = Some((number as u64 >> 32) as u32)
            .filter(|&pair| (pair as usize) < self.log().pairs.len())?;
        self.cut.talks(pair).find(|talk| talk.events.contains(&(number as u32 as usize)))
    }

    pub fn subject(&self, person: usize) -> Subject {
        Subject::Person(self.log().people[person].id.as_ref().into())
    }
}

fn value_cell(measured: &Measured) -> Cell {
    Cell::score(measured.value)
}

fn interval_cell(interval: Option<[f64; 2]>) -> Cell {
    Cell::interval(interval, 3)
}

fn under(measured: &Measured) -> String {
    match measured.value {
        Some(_) => format!("{} of {}", count(measured.share.part), count(measured.share.whole)),
        None => count(measured.share.whole),
    }
}

fn test_columns(first: &str) -> Vec<Column> {
    vec![
        Column::text(first),
        Column::number("Difference", "The first minus the second"),
        Column::number(
            "95% interval",
            "From leaving out each person in turn, with all of that person's dialogues",
        ),
        Column::number(
            "p",
            "How often other people would give a difference this large if there were none; two-sided, not corrected for the number of rows",
        ),
        Column::number(
            "Paper's p",
            "The paper's chi-squared test of proportions. It takes all dialogues for independent, and so is too small where people have many",
        ),
    ]
}

fn test_cells(test: &Test) -> Vec<Cell> {
    let p = |p: Option<f64>| p.map_or(Cell::Empty, Cell::P);
    vec![Cell::Decimal(test.difference, 3), interval_cell(test.ci), p(test.p), p(test.p_paper)]
}
