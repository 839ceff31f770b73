//! Where to write a table.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Ui;

use super::confirm_ui;
use super::paths::PathField;
use crate::Result;
use crate::app::shell::Shell;
use crate::app::widgets::note_ui;

type Write = dyn Fn(&Path) -> Result<()> + Send + Sync;

pub struct ExportDialog {
    field: PathField,
    write: Arc<Write>,
    /// The existing file that the user has been asked about.
    asked: Option<PathBuf>,
}

impl ExportDialog {
    pub fn new(name: &str, write: impl Fn(&Path) -> Result<()> + Send + Sync + 'static) -> Self {
        Self {
            field: PathField::at(&std::env::home_dir().unwrap_or_default().join(name)),
            write: Arc::new(write),
            asked: None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let is_settled = self.field.ui(
            ui,
            shell,
            &[("Browse…", |dialog| {
                dialog.add_filter("CSV", &["csv"]).add_filter("Excel", &["xlsx"]).save_file()
            })],
        );
        note_ui(ui, "End the name in .xlsx for a workbook, or in .csv.");
        let mut path = self.field.path();
        if path.extension().is_none() {
            path.add_extension("csv");
        }
        let is_asked = self.asked.as_ref() == Some(&path);
        if !confirm_ui(ui, if is_asked { "Replace" } else { "Export" }, self.field.is_filled())
            && !is_settled
        {
            return false;
        }
        if path.exists() && !is_asked {
            self.field.complaint = Some(format!("{} exists. Replace it?", path.display()));
            self.asked = Some(path);
            return false;
        }
        let write = Arc::clone(&self.write);
        shell.chore_saying("Exporting", move || {
            write(&path).map(|()| Some(format!("Exported to {}.", path.display())))
        });
        true
    }
}
