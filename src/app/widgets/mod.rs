//! What every workspace draws with.

mod canvas;
pub mod chips;
mod dots;
pub mod exports;
pub mod figure;
pub mod marked_text;
mod matrix;
pub mod paging;
pub mod range;
pub mod report;
mod stepping;
mod table;

use eframe::egui::{
    self, Align, Align2, Button, Color32, Frame, Label, Layout, Margin, Response, RichText, Role,
    Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, vec2,
};

use super::dialogs::Dialog;
use super::keyboard::{self, Explained, Keyed, Region};
use super::opening::Destination;
use super::shell::Shell;
use super::theme::{self, GAP, Palette, RADIUS, ROW_HEIGHT};
use super::{icons, zoom};

const LEAST_PANEL_WIDTH: f32 = 270.0;
const LEAST_RESULTS_WIDTH: f32 = 400.0;

pub fn heading_ui(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).heading()).wrap());
}

pub fn title_ui(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::bold(13.5))).wrap())
}

pub fn note_ui(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).small().color(Palette::of(ui).muted)).wrap())
}

/// A title with space above it, over a group of inputs.
pub fn section_ui(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    title_ui(ui, text);
}

pub fn caution_ui(ui: &mut Ui, text: &str) {
    let palette = Palette::of(ui);
    callout_ui(ui, icons::CAUTION, [palette.caution, palette.caution_soft], |ui| {
        ui.add(Label::new(text).wrap());
    });
}

/// A tinted box with an icon in its margin.
pub fn callout_ui(
    ui: &mut Ui,
    icon: &str,
    [ink, fill]: [Color32; 2],
    contents: impl FnOnce(&mut Ui),
) {
    Frame::new().fill(fill).corner_radius(RADIUS).inner_margin(Margin::symmetric(10, 8)).show(
        ui,
        |ui| {
            ui.take_available_width();
            ui.horizontal_top(|ui| {
                ui.label(RichText::new(icon).color(ink).size(15.0));
                ui.vertical(contents);
            });
        },
    );
}

pub fn card_ui<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    let frame = Frame::new()
        .fill(palette.surface)
        .stroke(Stroke::new(1.0, palette.border))
        .corner_radius(RADIUS + 2)
        .inner_margin(GAP);
    let show = |ui: &mut Ui| {
        ui.take_available_width();
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    };
    frame.show(ui, show).inner
}

/// A button that shows only an icon, and says `name` on hover and to screen readers.
pub fn icon_button_ui(ui: &mut Ui, icon: &str, name: &str) -> Response {
    // In a scope of its own, it would not wrap with its row.
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 2.0));
    let button = Button::new(RichText::new(icon).size(15.0))
        .frame_when_inactive(false)
        .min_size(vec2(24.0, 24.0));
    let response = ui.add(button);
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).explained(name)
}

pub fn primary_button_ui(ui: &mut Ui, text: &str) -> Response {
    let palette = Palette::of(ui);
    ui.add(
        Button::new(RichText::new(text).color(palette.on_accent))
            .fill(palette.accent)
            .stroke(Stroke::NONE),
    )
}

pub fn text_field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .hint_text(hint.to_owned())
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 5.0))
        .char_limit(100_000)
}

pub fn was_submitted(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// One line with `right` at its end, and `left` in the room that remains.
pub fn sides_ui(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        },
    );
}

/// A drop-down menu as wide as there is room.
pub fn choice_ui<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let current =
        choices.iter().find(|(choice, _)| choice == value).map_or("Choose…", |(_, text)| text);
    let menu = egui::ComboBox::from_id_salt(name)
        .selected_text(current)
        .width(ui.available_width())
        .truncate();
    let shown = menu.show_ui(ui, |ui| {
        // A dialog that is shown again would otherwise stay above its own menus.
        ui.ctx().move_to_top(ui.layer_id());
        for (choice, text) in choices {
            let item = ui.selectable_value(value, choice, text);
            if item.gained_focus() {
                item.scroll_to_me(None);
            }
        }
    });
    shown.response.accessible_name(name);
}

/// Returns whether it was changed. A larger seed that a project has stays as it is.
pub fn seed_ui(ui: &mut Ui, seed: &mut u64) -> bool {
    let field = egui::DragValue::new(seed).range(0..=999_999_999).clamp_existing_to_range(false);
    let row = ui.horizontal(|ui| {
        ui.label("Seed");
        ui.add(field).accessible_name("Seed").changed()
    });
    row.inner
}

pub fn look_up_ui(ui: &mut Ui, shell: &mut Shell, word: &str) {
    if ui.button((icons::WORDS, "Open in Words")).accessible_name("Open in Words").clicked() {
        shell.look_up(word);
    }
}

/// The panel of inputs on the left of every workspace.
pub fn inputs_panel_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    side_panel(ui, egui::Panel::left("inputs"))
        .show(ui, |ui| keyboard::region_ui(ui, Region::Inputs, contents));
}

fn side_panel(ui: &Ui, panel: egui::Panel) -> egui::Panel {
    let most = (ui.available_width() - LEAST_RESULTS_WIDTH).clamp(LEAST_PANEL_WIDTH, 460.0);
    panel.default_size(290.0).size_range(LEAST_PANEL_WIDTH..=most).frame(panel_frame(ui))
}

pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).surface).inner_margin(GAP)
}

/// The panel on the right, headed by the selected thing's name. Returns whether it was closed.
pub fn inspector_ui(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut is_closed = ui.is_visible() && keyboard::is_escaping(ui);
    zoom::ask_for_width(ui, LEAST_PANEL_WIDTH);
    let panel_ui = |ui: &mut Ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            is_closed |= icon_button_ui(ui, icons::CLOSE, "Close the inspector").clicked();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(title).font(theme::bold(17.0))).wrap())
            });
        });
        egui::ScrollArea::vertical().id_salt(title).auto_shrink(false).show_keyed(ui, contents);
    };
    side_panel(ui, egui::Panel::right("inspector"))
        .show(ui, |ui| keyboard::region_ui(ui, Region::Inspector, panel_ui));
    is_closed
}

/// The middle of every workspace.
pub fn results_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let margin = Margin { left: 16, right: 8, top: 12, bottom: 0 };
    egui::CentralPanel::default()
        .frame(Frame::new().fill(Palette::of(ui).canvas).inner_margin(margin))
        .show(ui, |ui| keyboard::region_ui(ui, Region::Results, contents));
}

/// A workspace's pages, each with a title and a line about it. Returns whether another was chosen.
pub fn tabs_ui<T: PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    tabs: impl IntoIterator<Item = (T, impl AsRef<str>, impl AsRef<str>)>,
) -> bool {
    let mut chosen = None;
    tab_row_ui(ui, |ui| {
        for (page, title, detail) in tabs {
            let (title, detail, is_current) = (title.as_ref(), detail.as_ref(), page == *current);
            if tab_ui(ui, title, detail, &format!("{title}: {detail}"), is_current) && !is_current {
                chosen = Some(page);
            }
        }
    });
    ui.add_space(4.0);
    chosen.map(|page| *current = page).is_some()
}

/// For tabs that have buttons beside them, or names of their own.
pub fn tab_row_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        contents(ui);
    });
}

/// One of the views of a workspace, with a line about it. `name` is for screen readers.
pub fn tab_ui(ui: &mut Ui, title: &str, detail: &str, name: &str, is_current: bool) -> bool {
    let palette = Palette::of(ui);
    let title = ui.painter().layout_no_wrap(
        title.into(),
        theme::bold(13.0),
        if is_current { palette.accent } else { palette.text },
    );
    let detail_width =
        ui.painter().layout_no_wrap(detail.into(), theme::small(), palette.muted).size().x;
    let (rect, response) = ui.allocate_exact_size(
        vec2((title.size().x.max(detail_width) + 22.0).max(72.0), 44.0),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, name));
    let outline = if is_current || response.hovered() { palette.accent } else { palette.border };
    ui.painter().rect(
        rect,
        RADIUS + 2,
        if is_current { palette.accent_soft } else { palette.surface },
        Stroke::new(1.0, outline),
        StrokeKind::Inside,
    );
    ui.painter().galley(rect.min + vec2(11.0, 6.0), title, palette.text);
    ui.painter().text(
        rect.left_bottom() + vec2(11.0, -6.0),
        Align2::LEFT_BOTTOM,
        detail,
        theme::small(),
        palette.muted,
    );
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A row of choices of which one is on.
pub fn segments_ui<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = if choices.len() > 3 { 5.0 } else { 8.0 };
        for &(choice, text) in choices {
            ui.selectable_value(value, choice, text);
        }
    });
}

/// The open table of a kind, or a button that opens one. Returns whether it was closed.
pub fn file_button_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    kind: &str,
    name: Option<&str>,
    destination: Destination,
    help: &str,
) -> bool {
    let mut is_closed = false;
    let close_ui = |ui: &mut Ui| {
        is_closed = name.is_some()
            && icon_button_ui(ui, icons::CLOSE, &format!("Close the {kind}")).clicked()
    };
    sides_ui(ui, close_ui, |ui| {
        let text = name.map_or(format!("Open a {kind}…"), |name| name.into());
        if ui
            .add(Button::new((icons::TABLE, text.as_str())).truncate())
            .accessible_name(&text)
            .explained(format!("The {kind}. {help}"))
            .clicked()
        {
            shell.dialog = Some(Dialog::open(destination));
        }
    });
    is_closed
}
