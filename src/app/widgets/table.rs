//! Draws a table. Only the rows in view cost anything.

use std::sync::{Arc, Mutex, PoisonError};

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Color32, CursorIcon, FontId, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::exports::{self, Request};
use super::report::Focus;
use super::{note_ui, sides_ui, text_field};
use crate::app::icons;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::shell::jobs_of;
use crate::app::theme::{self, Palette, ROW_HEIGHT};
use crate::jobs::Live;
use crate::report::Subject;
use crate::report::table::{Cell, Row, Table};
use crate::report::wording::{count, shortened};

const PADDING: f32 = 6.0;
const LEAST_TEXT_WIDTH: f32 = 84.0;
const MEASURED_ROWS: usize = 60;
/// The longest of those. Setting text is slow, and each column needs it before its first frame.
const MEASURED_TEXTS: usize = 4;
const MOST_CHARS: usize = 600;
const LISTED_ROWS: f32 = 14.5;

/// How the user has searched and sorted a listing.
#[derive(Clone, Default, PartialEq)]
struct Arrangement {
    search: String,
    sort: Option<(usize, bool)>,
}

/// A table is the same while its rows are.
#[derive(Clone)]
struct Arranging(Table, Arrangement);

impl PartialEq for Arranging {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.rows, &other.0.rows) && self.1 == other.1
    }
}

impl Arranging {
    fn table(&self) -> Table {
        let Self(table, Arrangement { search, sort }) = self;
        let arranged = table.with_rows(table.view(search, *sort).into_iter());
        match search.trim() {
            "" => arranged,
            search => arranged.with_note(format!("Only the rows that contain “{search}”.")),
        }
    }
}

#[derive(Default)]
struct View {
    arrangement: Arrangement,
    arranged: Live<Arranging, Table>,
    followed: Option<Subject>,
}

impl View {
    /// `table` as it is searched and sorted, if it is.
    fn arranged(&mut self, ui: &Ui, table: &Table) -> Option<Arc<Table>> {
        if self.arrangement == Arrangement::default() {
            self.arranged = Live::default();
            return None;
        }
        let inputs = Arranging(table.clone(), self.arrangement.clone());
        self.arranged.follow(&*jobs_of(ui)?, "Sorting", inputs, |inputs, _| Ok(inputs.table()));
        self.arranged.value().filter(|found| found.columns.len() == table.columns.len()).cloned()
    }
}

pub fn table_ui(ui: &mut Ui, table: &Table, focus: &mut Focus) {
    let id = ui.make_persistent_id(("table", &table.title));
    let view = ui.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<View>>>(id).clone());
    let mut view = view.lock().unwrap_or_else(PoisonError::into_inner);
    let arranged = view.arranged(ui, table);
    let (seen, before) = (arranged.as_deref().unwrap_or(table), view.arrangement.clone());
    let title = if table.title.is_empty() && table.is_listing { "Words" } else { &table.title };
    let size =
        if table.is_listing { format!(" ({})", count(table.rows.len())) } else { String::new() };
    if let Some(action) = exports::title_ui(ui, &format!("{title}{size}"), "table") {
        // What leaves is what is seen, search and order included.
        exports::ask(ui, Request::Table(action, seen.clone()));
    }
    if table.is_listing {
        sides_ui(
            ui,
            |_| {},
            |ui| {
                let hint = format!("{} Search", icons::SEARCH);
                ui.add(
                    text_field(&mut view.arrangement.search, &hint)
                        .id(id.with("search"))
                        .desired_width(240.0),
                )
                .accessible_name(format!("Search in {title}"));
            },
        );
    }

    let extra = if focus.collecting.is_some()
        && table.rows.iter().take(1).any(|row| matches!(row.subject, Some(Subject::Word(_))))
    {
        ROW_HEIGHT
    } else {
        0.0
    };
    let scroll_bar = if table.is_listing { ui.spacing().scroll.allocated_width() } else { 0.0 };
    let widths = column_widths(ui, table, ui.available_width() - extra - scroll_bar);
    let grid = Grid { table, widths, extra };
    egui::ScrollArea::horizontal().id_salt(id).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        grid.header_ui(ui, &mut view.arrangement.sort);
        if !table.is_listing {
            return seen.rows.iter().for_each(|row| grid.row_ui(ui, row, focus));
        }
        let height = ROW_HEIGHT * LISTED_ROWS;
        let mut area = egui::ScrollArea::vertical()
            .id_salt(id.with("rows"))
            .max_height(height)
            .min_scrolled_height(height.min(ROW_HEIGHT * seen.rows.len() as f32));
        // A word selected elsewhere comes into view.
        if view.followed != focus.selected
            && focus.selected.is_some()
            && let Some(place) = seen.rows.iter().position(|row| row.subject == focus.selected)
        {
            area = area.vertical_scroll_offset((place as f32 * ROW_HEIGHT - height / 2.0).max(0.0));
        }
        area.show_keyed_rows(ui, ROW_HEIGHT, seen.rows.len(), |ui, places| {
            seen.rows[places].iter().for_each(|row| grid.row_ui(ui, row, focus));
        });
        view.followed.clone_from(&focus.selected);
    });
    if seen.rows.is_empty() {
        note_ui(ui, if table.rows.is_empty() { "There are none." } else { "Nothing matches." });
    }
    if view.arrangement != before {
        ui.request_repaint();
    }
    for note in &table.notes {
        note_ui(ui, note);
    }
}

/// All of a text is set, however little of it fits.
fn text_of(cell: &Cell) -> String {
    shortened(&cell.to_string(), MOST_CHARS)
}

/// Numbers keep the room they need. Text gives way, from the right, and spare room is shared out.
fn column_widths(ui: &Ui, table: &Table, room: f32) -> Vec<f32> {
    let width = |text: String, font: FontId| {
        ui.painter().layout_no_wrap(text, font, Color32::PLACEHOLDER).size().x + 2.0 * PADDING
    };
    let sort_mark = if table.is_listing { 14.0 } else { 0.0 };
    let mut widths: Vec<f32> = (table.columns.iter().enumerate())
        .map(|(index, column)| {
            let rows = table.rows.iter().take(MEASURED_ROWS);
            let mut texts: Vec<String> = rows.map(|row| text_of(&row.cells[index])).collect();
            texts.sort_by_key(String::len);
            let cells =
                texts.into_iter().rev().take(MEASURED_TEXTS).map(|text| width(text, theme::body()));
            cells.fold(width(column.name.clone(), theme::bold(12.0)) + sort_mark, f32::max).ceil()
        })
        .collect();
    let mut spare = room - widths.iter().sum::<f32>();
    for (width, _) in
        widths.iter_mut().zip(&table.columns).filter(|(_, column)| !column.is_numeric).rev()
    {
        let given = (-spare).clamp(0.0, (*width - LEAST_TEXT_WIDTH).max(0.0));
        (*width, spare) = (*width - given, spare + given);
    }
    widths.iter().map(|width| (width + spare.max(0.0) / widths.len() as f32).floor()).collect()
}

struct Grid<'a> {
    table: &'a Table,
    widths: Vec<f32>,
    /// Room for the button that adds a word to a list.
    extra: f32,
}

impl Grid<'_> {
    fn size(&self) -> egui::Vec2 {
        vec2(self.widths.iter().sum::<f32>() + self.extra, ROW_HEIGHT)
    }

    fn cells(&self, row: Rect) -> impl Iterator<Item = Rect> {
        self.widths.iter().scan(row.left(), move |left, width| {
            *left += width;
            Some(Rect::from_x_y_ranges(*left - width..=*left, row.y_range()))
        })
    }

    /// Returns whether the text was cut short.
    fn paint_cell(
        &self,
        ui: &Ui,
        column: usize,
        cell: Rect,
        text: String,
        font: FontId,
        colour: Color32,
    ) -> bool {
        let mut job = LayoutJob::simple_singleline(text, font, colour);
        let is_numeric = self.table.columns[column].is_numeric;
        if !is_numeric {
            job.wrap = TextWrapping::truncate_at_width(cell.width() - PADDING);
        }
        let galley = ui.painter().layout_job(job);
        let left = if is_numeric {
            cell.right() - PADDING - galley.size().x
        } else {
            cell.left() + PADDING
        };
        let is_cut = galley.elided;
        ui.painter().galley(pos2(left, cell.center().y - galley.size().y / 2.0), galley, colour);
        is_cut
    }

    fn header_ui(&self, ui: &mut Ui, sort: &mut Option<(usize, bool)>) {
        let palette = Palette::of(ui);
        let (id, rect) = ui.allocate_space(self.size());
        for (index, (column, cell)) in self.table.columns.iter().zip(self.cells(rect)).enumerate() {
            let is_sortable = self.table.rows.len() > 5;
            let mut response = ui.interact(
                cell,
                id.with(index),
                match (is_sortable, column.help.is_empty()) {
                    (true, _) => Sense::click(),
                    (false, false) => Sense::focusable_noninteractive(),
                    (false, true) => Sense::hover(),
                },
            );
            if is_sortable {
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", column.name))
                });
                response = response.on_hover_cursor(CursorIcon::PointingHand);
            } else {
                response.widget_info(|| {
                    WidgetInfo::labeled(
                        Role::ColumnHeader,
                        true,
                        format!("{}. {}", column.name, column.help),
                    )
                });
            }
            // A wide table scrolls sideways.
            if response.gained_focus() {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                *sort = Some((
                    index,
                    sort.filter(|&(sorted, _)| sorted == index)
                        .map_or(column.is_numeric, |(_, descending)| !descending),
                ));
            }
            let text = match *sort {
                Some((sorted, descending)) if sorted == index => format!(
                    "{} {}",
                    column.name,
                    if descending { icons::MENU } else { icons::ASCENDING }
                ),
                _ => column.name.clone(),
            };
            let colour = if response.hovered() { palette.accent } else { palette.muted };
            self.paint_cell(ui, index, cell, text, theme::bold(12.0), colour);
            if !column.help.is_empty() {
                response.explained(&column.help);
            }
        }
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, Stroke::new(1.0, palette.border));
    }

    fn row_ui(&self, ui: &mut Ui, row: &Row, focus: &mut Focus) {
        let palette = Palette::of(ui);
        let (rect, mut response) = ui.allocate_exact_size(
            self.size(),
            if row.subject.is_some() { Sense::click() } else { Sense::hover() },
        );
        let role = if row.subject.is_some() { Role::Button } else { Role::Row };
        response.widget_info(|| {
            let cells = self
                .table
                .columns
                .iter()
                .zip(&row.cells)
                .map(|(column, cell)| format!("{} {cell}", column.name));
            WidgetInfo::labeled(role, true, cells.collect::<Vec<String>>().join(", "))
        });
        if let Some(subject) = &row.subject {
            response = response.on_hover_cursor(CursorIcon::PointingHand);
            if response.clicked() {
                focus.selected = Some(subject.clone());
            }
            if focus.selected.as_ref() == Some(subject) {
                ui.painter().rect_filled(rect, 4.0, palette.accent_soft);
            } else if response.contains_pointer() {
                ui.painter().rect_filled(rect, 4.0, palette.sunken);
            }
        }
        if !ui.is_rect_visible(rect) {
            return;
        }
        for (index, (value, cell)) in row.cells.iter().zip(self.cells(rect)).enumerate() {
            let is_cut =
                self.paint_cell(ui, index, cell, text_of(value), theme::body(), palette.text);
            if is_cut && response.has_focus() {
                response.show_tooltip_text(text_of(value));
            } else if is_cut && ui.rect_contains_pointer(cell) {
                response.clone().on_hover_text_at_pointer(text_of(value));
            }
            let help = &self.table.columns[index].help;
            if !help.is_empty()
                && !matches!(row.subject, Some(Subject::Word(_)))
                && ui.rect_contains_pointer(cell)
            {
                response.clone().on_hover_text_at_pointer(help);
            }
        }
        if let (Some(list), Some(Subject::Word(word))) = (&focus.collecting, &row.subject) {
            let is_listed = list.entries.iter().any(|entry| entry.word == **word);
            let name = if is_listed {
                format!("“{word}” is in “{}”", list.name)
            } else {
                format!("Add “{word}” to “{}”", list.name)
            };
            let place =
                Rect::from_x_y_ranges(rect.right() - self.extra..=rect.right(), rect.y_range());
            let button = ui.interact(place, response.id.with("add"), Sense::click());
            button.widget_info(|| WidgetInfo::labeled(Role::Button, !is_listed, &name));
            let is_lit = is_listed || button.hovered();
            let icon = if is_listed { icons::DONE } else { icons::ADD };
            ui.painter().text(
                place.center(),
                egui::Align2::CENTER_CENTER,
                icon,
                theme::body(),
                if is_lit { palette.accent } else { palette.muted },
            );
            if button.explained(name).clicked() && !is_listed {
                focus.collected = Some(Arc::clone(word));
            }
        }
    }
}
