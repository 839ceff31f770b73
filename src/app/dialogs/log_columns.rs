//! The column chooser for a table of messages.

use std::sync::Arc;

use eframe::egui::Ui;

use super::columns::{preview_ui, roles_ui};
use super::confirm_ui;
use crate::app::shell::Shell;
use crate::app::widgets::note_ui;
use crate::dialogue::messages::Source;
use crate::dialogue::messages::columns::{Columns, Layout, Role};
use crate::report::wording::shortened;
use crate::table::Grid;

pub struct LogColumns {
    source: Source,
    /// Never empty.
    preview: Arc<Grid>,
    layout: Layout,
    has_header: bool,
}

impl LogColumns {
    pub fn new(source: Source, preview: Arc<Grid>) -> Self {
        let is_chosen = source.columns.is_header(&preview.rows[0]);
        let columns = if is_chosen { source.columns.clone() } else { Columns::proposed(&preview) };
        Self {
            layout: columns.layout(&preview.rows[0]),
            has_header: !columns.no_header,
            source,
            preview,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let (header, has_header) = (&self.preview.rows[0], self.has_header);
        let width = header.cells.len();
        let name = |column: usize| match header.cell(column) {
            name if has_header && !name.is_empty() => shortened(name, 24),
            _ => format!("Column {}", column + 1),
        };
        preview_ui(ui, &self.preview.rows[usize::from(has_header)..], width, name, |column| {
            self.layout.0.contains(&Some(column))
        });
        ui.checkbox(&mut self.has_header, "The first row names the columns");
        roles_ui(ui, &Role::ALL.map(Role::name), &mut self.layout.0, width, name);
        note_ui(
            ui,
            "Only the time and the sender are needed. With no column of recipients, they come from replies and @-mentions, or else are the previous speaker in the room.",
        );
        let is_done = confirm_ui(ui, "Read the messages", self.layout.is_complete());
        if is_done {
            let columns = Columns::of(self.layout, self.has_header.then_some(header));
            shell.place_log(Source { columns, ..self.source.clone() });
        }
        is_done
    }
}
