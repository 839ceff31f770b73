//! Draws any report.

use std::sync::Arc;

use eframe::egui::{self, Label, RichText, Ui};

use super::figure::figure_ui;
use super::paging::page_ui;
use super::table::table_ui;
use super::{callout_ui, card_ui, caution_ui, exports, note_ui, title_ui};
use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::theme::{self, GAP, Palette};
use crate::jobs::Live;
use crate::lists::WordList;
use crate::report::figure::Layout;
use crate::report::wording::count;
use crate::report::{Block, Figure, Report, Subject};
use crate::{Error, Problem};

const PROBLEMS_AT_ONCE: usize = 12;
const PROBLEMS_ON_A_PAGE: usize = 50;
const LEAST_COLUMN_WIDTH: f32 = 260.0;

/// What the user points at in a report, and what she does with it.
#[derive(Default)]
pub struct Focus {
    pub selected: Option<Subject>,
    /// Marked in the figures without being selected.
    pub spotlight: Option<Subject>,
    /// If set, rows of words offer to add their word to this list.
    pub collecting: Option<Arc<WordList>>,
    pub collected: Option<Arc<str>>,
    /// The words inside a rectangle just dragged on a map.
    pub dragged: Option<Vec<Arc<str>>>,
    /// Where a figure's handle has just been dragged.
    pub slid_to: Option<f64>,
    /// If set, figures are being presented: this high, and with no buttons or hints.
    pub plot_height: Option<f32>,
}

/// The latest result of `live` under its headline, dimmed while a newer one is on its way.
pub fn live_ui<K: Send, T: Send + Sync>(
    ui: &mut Ui,
    live: &mut Live<K, T>,
    report: impl Fn(&T) -> &Report,
    focus: &mut Focus,
) {
    live_with_ui(ui, live, report, focus, (0, |_: &mut Ui, _: &mut Focus| {}));
}

/// The same, with something slower drawn above the report's last so many blocks.
pub fn live_with_ui<K: Send, T: Send + Sync>(
    ui: &mut Ui,
    live: &mut Live<K, T>,
    report: impl Fn(&T) -> &Report,
    focus: &mut Focus,
    (last_blocks, insert_ui): (usize, impl FnOnce(&mut Ui, &mut Focus)),
) {
    let Some(report) = live.value().map(|result| report(result)) else {
        if !failure_ui(ui, live) && live.is_slow() {
            note_ui(ui, "Working…");
        }
        return;
    };
    if live.is_slow() {
        dim(ui);
    }
    // The headline stays in view while the rest scrolls.
    exports::headline_ui(ui, report);
    egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
        egui::Frame::new()
            .inner_margin(egui::Margin { right: 4, bottom: 16, ..egui::Margin::ZERO })
            .show(ui, |ui| {
                let (above, below) =
                    report.blocks.split_at(report.blocks.len().saturating_sub(last_blocks));
                above.iter().for_each(|block| block_ui(ui, block, report, focus, true));
                ui.push_id("insert", |ui| insert_ui(ui, focus));
                below.iter().for_each(|block| block_ui(ui, block, report, focus, true));
            });
    });
}

/// A report inside another, which may already be newer.
pub fn part_ui<K: Send>(ui: &mut Ui, live: &mut Live<K, Report>, focus: &mut Focus) {
    if live.stale_for().is_some() {
        dim(ui);
    }
    if !failure_ui(ui, live) {
        for report in live.value().into_iter() {
            exports::join(ui, report);
            blocks_ui(ui, report, focus, true);
        }
    }
}

/// Marks what is drawn from here on as out of date.
pub fn dim(ui: &mut Ui) {
    ui.multiply_opacity(0.45);
}

/// Says why `live` has no result, if it failed.
pub fn failure_ui<K: Send, T: Send + Sync>(ui: &mut Ui, live: &mut Live<K, T>) -> bool {
    let Some(Err(error)) = live.latest().filter(|_| !live.is_slow()) else { return false };
    caution_ui(ui, &error.to_string());
    if matches!(error, Error::Cancelled | Error::File { .. }) && ui.button("Start again").clicked()
    {
        live.retry();
    }
    true
}

pub fn blocks_ui(ui: &mut Ui, report: &Report, focus: &mut Focus, in_cards: bool) {
    report.blocks.iter().for_each(|block| block_ui(ui, block, report, focus, in_cards));
}

fn block_ui(ui: &mut Ui, block: &Block, report: &Report, focus: &mut Focus, in_cards: bool) {
    match block {
        Block::Heading(text) => {
            ui.add_space(GAP);
            ui.label(RichText::new(text).font(theme::bold(16.0)));
        }
        Block::Sentence(text) => _ = ui.add(Label::new(text).wrap()),
        Block::Note(text) => _ = note_ui(ui, text),
        Block::Caution(text) => caution_ui(ui, text),
        Block::Figures(figures) => {
            crate::app::presentation::offer(ui, report, figures);
            let weight = |figure: &Figure| if figure.layout == Layout::Scatter { 2.0 } else { 1.0 };
            side_by_side_ui(ui, figures, weight, in_cards, |ui, figure| {
                figure_ui(ui, figure, focus)
            })
        }
        Block::Tables(tables) => {
            side_by_side_ui(ui, tables, |_| 1.0, in_cards, |ui, table| table_ui(ui, table, focus))
        }
        Block::Problems => problems_ui(ui, &report.problems),
    }
}

/// What is behind a box, a bar or a statistic.
pub fn set_ui(ui: &mut Ui, report: Option<&Report>, title: &str, focus: &mut Focus) {
    match report.and_then(|report| report.sets.iter().find(|set| *set.title == *title)) {
        Some(set) => {
            if !set.column.help.is_empty() {
                note_ui(ui, &set.column.help);
            }
            table_ui(ui, set.table(), focus);
        }
        None => _ = note_ui(ui, "This is no longer part of the result."),
    }
}

fn side_by_side_ui<T>(
    ui: &mut Ui,
    parts: &[T],
    weight: impl Fn(&T) -> f32,
    in_cards: bool,
    mut part_ui: impl FnMut(&mut Ui, &T),
) {
    if parts.is_empty() {
        return;
    }
    ui.add_space(GAP / 3.0);
    if !in_cards {
        return parts.iter().for_each(|part| part_ui(ui, part));
    }
    let weights: f32 = parts.iter().map(&weight).sum();
    if ui.available_width() < LEAST_COLUMN_WIDTH * weights {
        // With the ids that they have in a row, so that a figure keeps its focus and zoom.
        for (index, part) in parts.iter().enumerate() {
            ui.push_id(index, |ui| card_ui(ui, |ui| ui.scope(|ui| part_ui(ui, part))));
        }
        return;
    }
    // Cards in a row take the height that the tallest had in the frame before.
    let id = ui.next_auto_id();
    let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let spacing = ui.spacing().item_spacing.x;
    let room = ui.available_width() - spacing * (parts.len() as f32 - 1.0);
    let (mut corner, mut tallest, mut used) = (ui.cursor().min, 0.0_f32, egui::Rect::NOTHING);
    for (index, part) in parts.iter().enumerate() {
        let column = egui::Rect::from_min_size(
            corner,
            egui::vec2(room * weight(part) / weights, ui.available_height().max(0.0)),
        );
        let mut column_ui = ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(column));
        card_ui(&mut column_ui, |ui| {
            let own = ui.scope(|ui| part_ui(ui, part)).response.rect;
            if parts.len() > 1 {
                ui.expand_to_include_y(own.top() + height);
            }
            tallest = tallest.max(own.height());
        });
        (corner.x, used) = (column.right() + spacing, used.union(column_ui.min_rect()));
    }
    ui.advance_cursor_after_rect(used);
    if (tallest - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, tallest));
        ui.request_repaint();
    }
}

fn problems_ui(ui: &mut Ui, problems: &[Problem]) {
    let palette = Palette::of(ui);
    if !problems.is_empty() {
        callout_ui(ui, icons::INFO, [palette.muted, palette.sunken], |ui| {
            title_ui(ui, "Dropped, guessed or changed");
            let list_ui = |ui: &mut Ui, problems: &[Problem]| {
                for problem in problems {
                    ui.add(Label::new(RichText::new(problem.to_string()).small()).wrap());
                }
            };
            let (first, rest) = problems.split_at(problems.len().min(PROBLEMS_AT_ONCE));
            list_ui(ui, first);
            if !rest.is_empty() {
                ui.collapsing(format!("{} more", count(rest.len())), |ui| {
                    let page = page_ui(ui, rest.len(), PROBLEMS_ON_A_PAGE);
                    list_ui(ui, &rest[page])
                });
            }
        });
    }
}
