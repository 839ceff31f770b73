//! The buttons that copy and export. They only ask: `dialogs::export` answers at the end of the frame.

use eframe::egui::{self, Align, Button, Id, Layout, RichText, Ui, vec2};

use super::heading_ui;
use crate::app::icons;
use crate::app::keyboard::Explained;
use crate::app::theme::Palette;
use crate::report::{Figure, Report, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Copy,
    Save,
}

/// What is wanted of a whole page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    WriteUp,
    Data,
    Document,
}

#[derive(Clone)]
pub enum Request {
    Figure(Action, Box<Figure>),
    Table(Action, Table),
    Page(Wanted, Box<Report>),
    Project,
}

fn with_request<T>(ui: &Ui, work: impl FnOnce(&mut Option<Request>) -> T) -> T {
    ui.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("export request"))))
}

pub fn ask(ui: &Ui, request: Request) {
    with_request(ui, |slot| *slot = Some(request));
}

pub fn take(ui: &Ui) -> Option<Request> {
    with_request(ui, Option::take)
}

/// Adds a part that is drawn inside a page, if that page has just been asked for.
pub fn join(ui: &Ui, part: &Report) {
    with_request(ui, |request| {
        if let Some(Request::Page(_, page)) = request {
            page.append(part.clone());
        }
    });
}

/// `buttons_ui` at the top right, and `text_ui` wrapped in the room that remains.
fn beside_ui<T>(
    ui: &mut Ui,
    buttons_ui: impl FnOnce(&mut Ui) -> T,
    text_ui: impl FnOnce(&mut Ui),
) -> T {
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 0.0),
        Layout::right_to_left(Align::Min),
        |ui| {
            let answer = buttons_ui(ui);
            ui.with_layout(Layout::top_down(Align::Min), text_ui);
            answer
        },
    );
    row.inner
}

/// The title of a figure or table, with its buttons.
pub fn title_ui(ui: &mut Ui, title: &str, kind: &str) -> Option<Action> {
    let buttons = [
        (Action::Save, icons::EXPORT, format!("Export the {kind}"), "…"),
        (Action::Copy, icons::COPY, format!("Copy the {kind}"), ", to paste into Word"),
    ];
    let buttons_ui = |ui: &mut Ui| {
        let spacing = ui.spacing_mut();
        (spacing.button_padding, spacing.item_spacing.x, spacing.interact_size.y) =
            (vec2(3.0, 0.0), 2.0, 20.0);
        let clicked = buttons.map(|(action, icon, name, hint)| {
            let icon = RichText::new(icon).size(15.0).color(Palette::of(ui).muted);
            let button =
                ui.add(Button::new(icon).frame_when_inactive(false).min_size(vec2(22.0, 20.0)));
            button
                .accessible_name(format!("{name} “{title}”"))
                .explained(name + hint)
                .clicked()
                .then_some(action)
        });
        clicked.into_iter().flatten().next()
    };
    beside_ui(ui, buttons_ui, |ui| _ = super::title_ui(ui, title))
}

/// A page's headline, with the menu for all of the page.
pub fn headline_ui(ui: &mut Ui, report: &Report) {
    if report.headline.is_empty() {
        return;
    }
    let choices = [
        (Wanted::WriteUp, "APA sentence and methods…", !report.write_up.is_empty()),
        (Wanted::Data, "Tidy data for R, SPSS or JASP…", !report.data.is_empty()),
        (Wanted::Document, "This page as Word or HTML…", true),
    ];
    let menu_ui = |ui: &mut Ui| {
        ui.add_space(4.0);
        let menu = ui.menu_button(format!("{} Export {}", icons::EXPORT, icons::MENU), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (wanted, text, _) in choices.into_iter().filter(|(.., is_there)| *is_there) {
                if ui.button(text).clicked() {
                    ask(ui, Request::Page(wanted, Box::new(report.clone())));
                    ui.close();
                }
            }
            ui.separator();
            if ui.button("The whole project as a report…").clicked() {
                ask(ui, Request::Project);
                ui.close();
            }
        });
        menu.response.accessible_name("Export this result");
    };
    beside_ui(ui, menu_ui, |ui| heading_ui(ui, &report.headline));
}
