//! The sources and licences of what is built in.

use eframe::egui::{self, RichText, Ui};

use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::widgets::{card_ui, note_ui, section_ui, sides_ui};
use crate::notices;

pub fn ui(ui: &mut Ui) -> bool {
    // Room for the dialog's title and its last row.
    let height = ui.content_rect().height() - 220.0;
    egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show_keyed(
        ui,
        |ui| {
            for notice in notices::all() {
                section_ui(ui, notice.title);
                ui.label(&notice.credit);
                if !notice.licences.is_empty() {
                    egui::CollapsingHeader::new("The terms in full").id_salt(notice.title).show(
                        ui,
                        |ui| {
                            for licence in notice.licences {
                                card_ui(ui, |ui| {
                                    _ = ui.label(RichText::new(licence.trim()).small())
                                });
                            }
                        },
                    );
                }
            }
        },
    );
    ui.separator();
    sides_ui(
        ui,
        |ui| {
            if ui.button((icons::COPY, "Copy all")).accessible_name("Copy all").clicked() {
                ui.copy_text(notices::text());
            }
        },
        |ui| _ = note_ui(ui, concat!("Slantscope ", env!("CARGO_PKG_VERSION"))),
    );
    false
}
