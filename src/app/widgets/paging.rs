//! Long lists whose rows differ in height, a page at a time.

use std::ops::Range;

use eframe::egui::Ui;

use super::{icon_button_ui, sides_ui};
use crate::app::icons;
use crate::report::wording::count;

/// Moves `first` through `total` of the `things`, so many at once.
pub fn paging_ui(ui: &mut Ui, things: &str, first: &mut usize, at_once: usize, total: usize) {
    let [from, to] = [1, at_once].map(|step| count(total.min(*first + step)));
    let buttons_ui = |ui: &mut Ui| {
        let steps = [
            (icons::NEXT, "Next", Some(*first + at_once).filter(|&next| next < total)),
            (icons::PREVIOUS, "Previous", first.checked_sub(at_once)),
        ];
        for (icon, way, next) in steps {
            let button_ui = |ui: &mut Ui| icon_button_ui(ui, icon, &format!("{way} {things}"));
            if ui.add_enabled_ui(next.is_some(), button_ui).inner.clicked() {
                *first = next.unwrap_or(0);
            }
        }
    };
    sides_ui(ui, buttons_ui, |ui| _ = ui.label(format!("{from} to {to} of {}", count(total))));
}

/// The rows to draw. The page is remembered, and a single one needs no buttons.
pub fn page_ui(ui: &mut Ui, total: usize, at_once: usize) -> Range<usize> {
    let id = ui.make_persistent_id("first on the page");
    let mut first = ui.data(|data| data.get_temp(id)).filter(|&first| first < total).unwrap_or(0);
    if total > at_once {
        paging_ui(ui, "page", &mut first, at_once, total);
    }
    ui.data_mut(|data| data.insert_temp(id, first));
    first..total.min(first + at_once)
}
