//! The catalogue of published vectors.

use eframe::egui::{self, Ui};

use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::theme::Palette;
use crate::app::widgets::{note_ui, text_field, title_ui};
use crate::downloads::catalogue::{ENTRIES, Entry};
use crate::report::wording::size;
use crate::vectors::Source;

pub struct DownloadsDialog {
    language: String,
}

impl Default for DownloadsDialog {
    fn default() -> Self {
        Self { language: "de".into() }
    }
}

impl DownloadsDialog {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        note_ui(
            ui,
            format!(
                "A download goes on in the background, resumes if it is interrupted, and opens when it is done. Files go to {}.",
                shell.folders.downloads().display()
            ),
        );
        let mut is_done = false;
        egui::ScrollArea::vertical()
            .max_height(ui.content_rect().height() - 170.0)
            .min_scrolled_height(520.0)
            .show_keyed(ui, |ui| {
                for entry in &ENTRIES {
                    ui.separator();
                    ui.allocate_ui_with_layout(
                        egui::vec2(ui.available_width(), 40.0),
                        egui::Layout::right_to_left(egui::Align::Center),
                        |ui| {
                            is_done |= self.actions_ui(ui, shell, entry);
                            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                                ui.spacing_mut().item_spacing.y = 2.0;
                                title_ui(ui, entry.title).on_hover_text(entry.address);
                                note_ui(
                                    ui,
                                    format!(
                                        "{} · {} · {}",
                                        entry.bytes.map_or("By hand".into(), size),
                                        entry.terms,
                                        entry.used_by
                                    ),
                                );
                            });
                        },
                    );
                }
            });
        is_done
    }

    /// Whether a file was opened.
    fn actions_ui(&mut self, ui: &mut Ui, shell: &mut Shell, entry: &Entry) -> bool {
        let button_ui = |ui: &mut Ui, icon: &str, verb: &str| {
            ui.button((icon, verb)).accessible_name(format!("{verb} {}", entry.title)).clicked()
        };
        let mut is_opened = false;
        match entry.download(&self.language, &shell.settings.mirror, &shell.folders.downloads()) {
            Err(_) if entry.bytes.is_none() => {
                _ = ui
                    .hyperlink_to(format!("Publisher's page {}", icons::LINK), entry.address)
                    .accessible_name(format!("Publisher's page of {}", entry.title))
            }
            Err(error) => {
                _ = ui
                    .add_enabled(false, egui::Button::new((icons::DOWNLOAD, "Download")))
                    .accessible_name(format!("Download {}", entry.title))
                    .on_disabled_hover_text(error.to_string())
            }
            Ok(download) => {
                match shell.downloads.iter().find(|(other, ..)| other.path == download.path) {
                    Some((.., job)) => {
                        if button_ui(ui, icons::CLOSE, "Cancel") {
                            job.progress().cancel();
                        }
                        let bar = egui::ProgressBar::new(job.progress().fraction().unwrap_or(0.0))
                            .desired_width(110.0)
                            .desired_height(6.0);
                        ui.add(bar.fill(Palette::of(ui).accent)).accessible_name(entry.title);
                    }
                    None if download.path.exists() => {
                        is_opened = button_ui(ui, icons::OPEN, "Open");
                        if is_opened {
                            shell.open_vectors(Source::file(download.path), Destination::Vectors);
                        }
                    }
                    None => {
                        if button_ui(
                            ui,
                            icons::DOWNLOAD,
                            if download.partial_path().exists() { "Resume" } else { "Download" },
                        ) {
                            shell.download(download, Destination::Vectors);
                        }
                    }
                }
            }
        }
        if entry.needs_language() {
            ui.add(text_field(&mut self.language, "de").desired_width(44.0).char_limit(3))
                .accessible_name("Language code");
            ui.label(egui::RichText::new("Language code").small().weak());
        }
        is_opened
    }
}
