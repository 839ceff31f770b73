//! Preferences, and the cache.

use eframe::egui::{self, Label, Ui};

use super::Dialog;
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::theme;
use crate::app::widgets::{card_ui, note_ui, section_ui, sides_ui, text_field};
use crate::jobs::Live;
use crate::project::{Settings, Theme};
use crate::report::wording::size;
use crate::vectors::cache::{Cache, Item};

#[derive(Default)]
pub struct SettingsDialog {
    /// Listed again whenever a change to the cache starts or ends.
    cached: Live<(Cache, bool), Vec<Item>>,
    /// The limit while it is being typed or dragged; a passing value must not empty the cache.
    limit_gb: Option<f64>,
}

impl SettingsDialog {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let mut settings = shell.settings.clone();
        section_ui(ui, "Appearance");
        ui.horizontal(|ui| {
            for (choice, name) in
                [(Theme::System, "As the system"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
            {
                ui.radio_value(&mut settings.theme, choice, name);
            }
        });
        note_ui(ui, "Ctrl with + or − makes everything larger or smaller.");
        self.cache_ui(ui, shell, &mut settings);
        section_ui(ui, "Download mirror");
        ui.add(text_field(&mut settings.mirror, "None: use the publishers' addresses"))
            .accessible_name("Download mirror");
        note_ui(
            ui,
            "If your institution keeps copies of the published vectors, the address of their folder.",
        );
        ui.separator();
        ui.horizontal(|ui| {
            for (text, dialog) in
                [("Keys…", Dialog::Keys), ("Sources and licences…", Dialog::Notices)]
            {
                if ui.button(text).clicked() {
                    shell.dialog = Some(dialog);
                }
            }
        });

        if settings != shell.settings {
            theme::choose(ui, settings.theme);
            shell.settings = settings;
        }
        shell.dialog.is_some()
    }

    fn cache_ui(&mut self, ui: &mut Ui, shell: &mut Shell, settings: &mut Settings) {
        let cache = settings.cache(&shell.folders);
        self.cached.follow(
            &shell.jobs,
            "Listing the cache",
            (cache.clone(), shell.has_chores()),
            |(cache, _), _| Ok(cache.items()),
        );
        let items = self.cached.value().map_or(&[][..], |items| items.as_slice());
        section_ui(ui, "Cache");
        let folder =
            cache.folder.as_ref().map_or(String::new(), |folder| folder.display().to_string());
        note_ui(
            ui,
            format!(
                "Indexes and unpacked copies make large vector files open at once the next time. They are kept in {folder}."
            ),
        );
        card_ui(ui, |ui| {
            if items.is_empty() {
                note_ui(ui, "The cache is empty.");
            }
            egui::ScrollArea::vertical().max_height(150.0).show_keyed(ui, |ui| {
                for item in items {
                    sides_ui(
                        ui,
                        |ui| _ = ui.label(size(item.bytes)),
                        |ui| _ = ui.add(Label::new(&item.source).truncate()),
                    );
                }
            });
        });
        ui.horizontal(|ui| {
            ui.label(format!(
                "{} used of at most",
                size(items.iter().map(|item| item.bytes).sum())
            ));
            let mut limit_gb = self.limit_gb.unwrap_or(settings.cache_limit_gb);
            let limit = ui
                .add(
                    egui::DragValue::new(&mut limit_gb)
                        .range(0.0..=1000.0)
                        .max_decimals(1)
                        .suffix(" GB"),
                )
                .accessible_name("Cache limit");
            self.limit_gb = (limit.dragged() || limit.has_focus()).then_some(limit_gb);
            if self.limit_gb.is_none() && limit_gb != settings.cache_limit_gb {
                settings.cache_limit_gb = limit_gb;
                let cache = settings.cache(&shell.folders);
                shell.chore("Trimming the cache", move || {
                    cache.trim();
                    Ok(())
                });
            }
            if ui.add_enabled(!items.is_empty(), egui::Button::new("Clear the cache")).clicked() {
                shell.chore("Clearing the cache", move || {
                    cache.clear();
                    Ok(())
                });
            }
        });
    }
}
