//! The cosine of every word of one list to every word of another.

use std::sync::Arc;

use crate::Result;
use crate::jobs::Progress;
use crate::lists::WordList;
use crate::lists::resolve::{Item, Resolved};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, Tone};
use crate::report::wording::{count, decimal};
use crate::report::{Block, Report, Subject};
use crate::vectors::Vectors;

/// Longer lists are shown a page at a time, so that every word can be read.
const PAGE_WORDS: usize = 40;

#[derive(Clone, PartialEq)]
pub struct Inputs {
    pub vectors: Arc<Vectors>,
    /// Down, then across.
    pub lists: [Arc<WordList>; 2],
    /// From zero; a page past the end stands for the last.
    pub pages: [usize; 2],
}

pub struct HeatMap {
    pub report: Report,
    pub page_counts: [usize; 2],
}

impl HeatMap {
    pub fn of(inputs: &Inputs, progress: &Progress) -> Result<Self> {
        let lists = Resolved::groups(&inputs.lists, &inputs.vectors, progress)?;
        let mean = lists[0].centre()?.dot(&lists[1].centre()?);
        let page_counts = lists.each_ref().map(|list| list.items.len().div_ceil(PAGE_WORDS));
        let starts = [0, 1].map(|side| inputs.pages[side].min(page_counts[side] - 1) * PAGE_WORDS);
        let [down, across] = [0, 1].map(|side| {
            &lists[side].items[starts[side]..lists[side].items.len().min(starts[side] + PAGE_WORDS)]
        });

        let mut marks = Vec::new();
        for (row, item) in down.iter().enumerate() {
            for (column, other) in across.iter().enumerate() {
                let centre = [column as f64, (down.len() - 1 - row) as f64];
                let shape = Shape::Tile { centre, value: item.found.unit.dot(&other.found.unit) };
                marks.push(
                    Mark::new(shape, Tone::Neutral)
                        .standing_for(Subject::Word(Arc::clone(&item.word))),
                );
            }
        }
        let names = |items: &[Item]| {
            items.iter().map(|item| item.word.to_string()).collect::<Vec<String>>()
        };
        let shown = |side: usize, items: &[Item]| {
            format!(
                "words {} to {} of {} in “{}”",
                count(starts[side] + 1),
                count(starts[side] + items.len()),
                count(lists[side].items.len()),
                lists[side].list.name
            )
        };
        let mut report = Report::new(format!(
            "The mean cosine between “{}” and “{}” is {}.",
            lists[0].list.name,
            lists[1].list.name,
            decimal(mean, 3)
        ));
        report.push(Block::Figures(vec![Figure {
            title: String::new(),
            caption: format!(
                "Each tile is the cosine of two words. Down: {}. Across: {}.",
                shown(0, down),
                shown(1, across)
            ),
            x: Axis::of_categories(names(across)),
            y: Axis::of_categories(names(down).into_iter().rev().collect()),
            marks,
            legend: Vec::new(),
            layout: Layout::Matrix,
        }]));
        report.push(Block::Problems);
        report.problems = lists.iter().flat_map(Resolved::problems).collect();
        super::write_up::heat_map(&mut report, &inputs.vectors, &lists, mean);
        Ok(Self { report, page_counts })
    }
}
