//! The kind of file that an export becomes, and its place.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use super::super::paths::PathField;
use super::habits;
use crate::Result;
use crate::app::shell::Shell;
use crate::app::theme::GAP;
use crate::app::widgets::{primary_button_ui, segments_ui, sides_ui};
use crate::files::has_extension;
use crate::jobs::Progress;
use crate::publication::folder::spare_inputs;
use crate::report::dataset::slug;

/// A format's name and extension. A folder has no extension.
pub type Kind = (&'static str, &'static str);

pub struct Target {
    stem: String,
    kinds: &'static [Kind],
    /// Which of the kinds.
    pub chosen: usize,
    /// Filled in when it is first drawn, from the user's habits.
    field: Option<PathField>,
    /// The existing file that the user has been asked about.
    asked: Option<PathBuf>,
}

impl Target {
    pub fn new(name: &str, kinds: &'static [Kind]) -> Self {
        let stem = Some(slug(name, "-"))
            .filter(|stem| !stem.is_empty())
            .unwrap_or_else(|| "export".into());
        Self { stem, kinds, chosen: 0, field: None, asked: None }
    }

    /// Proposes another name in the same folder.
    pub fn rename(&mut self, name: &str) {
        self.field = self
            .field
            .take()
            .map(|field| PathField::at(&self.fitted(field.path().with_file_name(slug(name, "-")))));
    }

    fn field(&mut self, ui: &Ui) -> &mut PathField {
        if self.field.is_none() {
            let (folder, chosen) = habits(ui, |habits| {
                (habits.folder.clone(), habits.kinds.get(self.kinds[0].1).copied())
            });
            self.chosen = chosen.filter(|&chosen| chosen < self.kinds.len()).unwrap_or(0);
            let folder = folder.or_else(std::env::home_dir).unwrap_or_default();
            self.field = Some(PathField::at(&self.fitted(folder.join(&self.stem))));
        }
        self.field.get_or_insert_default()
    }

    fn kind_of(&self, path: &Path) -> Option<usize> {
        self.kinds.iter().position(|(_, extension)| has_extension(path, extension))
    }

    /// With the chosen kind's extension, in the place of any other kind's.
    fn fitted(&self, mut path: PathBuf) -> PathBuf {
        match self.kind_of(&path) {
            Some(kind) if kind == self.chosen => false,
            Some(_) => path.set_extension(self.kinds[self.chosen].1),
            None => path.add_extension(self.kinds[self.chosen].1),
        };
        path
    }

    pub fn kinds_ui(&mut self, ui: &mut Ui) {
        let (path, before) = (self.field(ui).path(), self.chosen);
        let choices: Vec<(usize, &str)> =
            self.kinds.iter().map(|(name, _)| *name).enumerate().collect();
        segments_ui(ui, &mut self.chosen, &choices);
        if self.chosen != before {
            self.field = Some(PathField::at(&self.fitted(path)));
        }
    }

    /// The path and the last row of buttons. Gives the place once the user has settled on it.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        others_ui: impl FnOnce(&mut Ui, &mut Shell),
    ) -> Option<PathBuf> {
        ui.add_space(GAP / 2.0);
        let field = self.field(ui);
        let is_settled = field.ui(ui, shell, &[("Browse…", rfd::FileDialog::save_file)]);
        let (typed, is_filled) = (field.path(), field.is_filled());
        // A typed extension chooses the kind.
        self.chosen = self.kind_of(&typed).unwrap_or(self.chosen);
        let is_folder = self.kinds[self.chosen].1.is_empty();
        let path =
            self.fitted(if typed.is_dir() && !is_folder { typed.join(&self.stem) } else { typed });
        let (is_asked, mut is_clicked) = (self.asked.as_ref() == Some(&path), false);
        ui.add_space(GAP / 2.0);
        let buttons_ui = |ui: &mut Ui| {
            let confirm = ui.add_enabled_ui(is_filled, |ui| {
                primary_button_ui(ui, if is_asked { "Replace" } else { "Export" })
            });
            is_clicked = confirm.inner.clicked();
            others_ui(ui, shell);
        };
        sides_ui(ui, buttons_ui, |_| {});
        if !is_clicked && !is_settled {
            return None;
        }
        if let Err(error) = spare_inputs(shell.project(), [path.clone()].into_iter()) {
            self.field(ui).complaint = Some(error.to_string());
            return None;
        }
        if path.exists() && !is_asked {
            let what = if is_folder {
                "Replace any files of the same names in it?"
            } else {
                "Replace it?"
            };
            self.field(ui).complaint = Some(format!("{} exists. {what}", path.display()));
            self.asked = Some(path);
            return None;
        }
        habits(ui, |habits| {
            habits.folder = path.parent().map(Path::to_path_buf);
            habits.kinds.insert(self.kinds[0].1, self.chosen);
        });
        Some(path)
    }
}

/// Writes in the background, and then says where.
pub fn save(
    shell: &mut Shell,
    path: PathBuf,
    write: impl FnOnce(&Path, &Progress) -> Result<()> + Send + 'static,
) {
    shell.long_chore("Exporting", move |progress| {
        write(&path, progress).map(|()| Some(format!("Exported to {}.", path.display())))
    });
}

pub fn save_bytes(
    shell: &mut Shell,
    path: PathBuf,
    make: impl FnOnce() -> Result<Vec<u8>> + Send + 'static,
) {
    save(shell, path, |path, progress| {
        let bytes = make().map_err(|error| error.in_file(path))?;
        progress.check()?;
        crate::files::save(path, &bytes)
    });
}
