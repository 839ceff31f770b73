//! One figure and its list, full screen and in large type.

use std::sync::Arc;

use eframe::egui::{
    self, Frame, Id, Key, Label, Margin, Modifiers, Panel, Rect, RichText, Ui, ViewportCommand,
    pos2, vec2,
};

use super::icons;
use super::keyboard::Keyed;
use super::shell::{Shell, Workspace};
use super::switches::Switches;
use super::theme::{GAP, Palette, ROW_HEIGHT};
use super::widgets::figure::figure_ui;
use super::widgets::report::Focus;
use super::widgets::{heading_ui, icon_button_ui, note_ui, sides_ui};
use crate::report::wording::shortened;
use crate::report::{Block, Figure, Report, Subject};

/// The screen is scaled to hold this many points. On 1280x720, text is then 22 pixels high.
const STAGE: egui::Vec2 = vec2(800.0, 450.0);
const LIST_WIDTH: f32 = 235.0;

/// A figure under its report's headline.
#[derive(Clone)]
pub struct Slide {
    headline: String,
    /// Its caption is cut down to the report's key numbers. Small print is for the handout.
    figure: Figure,
    caption: String,
}

/// Those that a workspace has drawn.
type Offered = Vec<Slide>;
/// Those of the last frame, with its scale.
type Collected = (f32, Arc<Offered>);

#[derive(Default)]
pub struct Presentation {
    /// While one is on: the zoom to come back to.
    zoom_before: Option<f32>,
    figure: usize,
    focus: Focus,
    switches: Switches,
}

fn offered_id() -> Id {
    Id::unique("offered figures")
}

fn collected_id() -> Id {
    Id::unique("collected figures")
}

/// Called for every figure that is drawn. It costs nothing unless a presentation is asking.
pub fn offer(ui: &Ui, report: &Report, figures: &[Figure]) {
    ui.data_mut(|data| {
        if let Some(mut offered) = data.remove_temp::<Offered>(offered_id()) {
            offered.extend(figures.iter().map(|figure| Slide::of(report, figure)));
            data.insert_temp(offered_id(), offered);
        }
    });
}

/// Runs a workspace out of sight, so that its figures stay live.
pub fn collect(ui: &mut Ui, workspace_ui: impl FnOnce(&mut Ui)) -> Arc<Offered> {
    let (id, scale) = (collected_id(), ui.pixels_per_point());
    let earlier: Option<Collected> = ui.data(|data| data.get_temp(id));
    let offered = match earlier {
        // At a new scale all text is set again. The stage has this frame for it, the workspace the next.
        Some((before, offered)) if before != scale => {
            ui.request_repaint();
            offered
        }
        _ => Arc::new(offered_by(ui, workspace_ui)),
    };
    ui.data_mut(|data| data.insert_temp(id, (scale, Arc::clone(&offered))));
    offered
}

fn offered_by(ui: &mut Ui, workspace_ui: impl FnOnce(&mut Ui)) -> Offered {
    ui.data_mut(|data| data.insert_temp(offered_id(), Offered::new()));
    let backstage = Rect::from_min_size(pos2(10_000.0, 0.0), vec2(1280.0, 720.0));
    let mut hidden =
        ui.new_child(egui::UiBuilder::new().id_salt("backstage").max_rect(backstage).invisible());
    workspace_ui(&mut hidden);
    ui.data_mut(|data| data.remove_temp(offered_id())).unwrap_or_default()
}

impl Presentation {
    pub fn is_on(&self) -> bool {
        self.zoom_before.is_some()
    }

    pub fn toggle(&mut self, ctx: &egui::Context) {
        match self.zoom_before.take() {
            Some(zoom) => ctx.set_zoom_factor(zoom),
            None => {
                ctx.data_mut(|data| data.remove::<Collected>(collected_id()));
                *self = Self { zoom_before: Some(ctx.zoom_factor()), ..Self::default() }
            }
        }
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.is_on()));
    }

    /// The bar at the foot, for slide `current` of `count`. Returns the slide to show next.
    pub fn bar_ui(&mut self, ui: &mut Ui, title: &str, current: usize, count: usize) -> usize {
        let zoom = (ui.content_rect().size() * ui.zoom_factor() / STAGE).min_elem().clamp(1.0, 8.0);
        if (zoom / ui.zoom_factor() - 1.0).abs() > 0.02 {
            ui.set_zoom_factor(zoom);
        }
        // A field or a slider has its own use for these keys. A presenter's remote sends the page keys.
        let is_free = ui.memory(|memory| memory.focused().is_none()) && !ui.any_popup_open();
        let pressed = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let mut goes_back = pressed(Key::PageUp) || is_free && pressed(Key::ArrowLeft);
        let mut goes_on = pressed(Key::PageDown) || is_free && pressed(Key::ArrowRight);
        let mut ends = !ui.any_popup_open() && pressed(Key::Escape);
        let frame =
            Frame::new().fill(Palette::of(ui).surface).inner_margin(Margin::symmetric(10, 0));
        Panel::bottom("presentation bar").resizable(false).frame(frame).show(ui, |ui| {
            let buttons_ui = |ui: &mut Ui| {
                ends |= icon_button_ui(ui, icons::CLOSE, "End the presentation (Esc)").clicked();
                ui.add_enabled_ui(current + 1 < count, |ui| {
                    goes_on |= icon_button_ui(ui, icons::NEXT, "Next slide").clicked()
                });
                note_ui(ui, format!("{} of {count}", count.min(current + 1)));
                ui.add_enabled_ui(current > 0, |ui| {
                    goes_back |= icon_button_ui(ui, icons::PREVIOUS, "Previous slide").clicked()
                });
            };
            sides_ui(ui, buttons_ui, |ui| {
                _ = ui.add(Label::new(RichText::new(title).small().weak()).truncate())
            });
        });
        if ends {
            self.toggle(ui);
        }
        (current + usize::from(goes_on))
            .saturating_sub(goes_back.into())
            .min(count.saturating_sub(1))
    }

    pub fn workspace_ui(&mut self, ui: &mut Ui, shell: &mut Shell, offered: &Offered) {
        self.figure = self.bar_ui(ui, &shell.project().name, self.figure, offered.len());
        let shown = offered.get(self.figure);
        list_ui(ui, |ui| match (shell.workspace, shown) {
            (Workspace::Concepts | Workspace::Review, _) => {
                self.switches.ui(ui, shell, &mut self.focus)
            }
            (_, Some(slide)) => subjects_ui(ui, slide, &mut self.focus),
            (_, None) => {}
        });
        stage_ui(ui, |ui| match shown {
            Some(slide) => slide.ui(ui, &mut self.focus),
            None if !shell.jobs.running().is_empty() => _ = ui.heading("Working…"),
            None => {
                _ = ui.heading(
                    "There is no figure on this page. Press Esc, and turn to one that has one.",
                )
            }
        });
    }
}

pub fn list_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(Palette::of(ui).surface).inner_margin(8);
    Panel::left("presented list")
        .exact_size(LIST_WIDTH)
        .resizable(false)
        .frame(frame)
        .show(ui, contents);
}

pub fn stage_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(Palette::of(ui).surface).inner_margin(GAP);
    egui::CentralPanel::default().frame(frame).show(ui, contents);
}

impl Slide {
    pub fn of(report: &Report, figure: &Figure) -> Self {
        let gist = match report.blocks.first() {
            Some(Block::Note(basis)) => basis.split_inclusive(". ").next().unwrap_or_default(),
            _ => "",
        };
        let bare = Figure { caption: shortened(gist, 90), ..figure.clone() };
        Self { headline: report.headline.clone(), figure: bare, caption: figure.caption.clone() }
    }

    /// The figure takes all the height that is left.
    pub fn ui(&self, ui: &mut Ui, focus: &mut Focus) {
        heading_ui(ui, &self.headline);
        let (id, room) = (Id::unique("around the presented plot"), ui.available_height());
        let around: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(40.0);
        let height = (room - around).max(120.0);
        focus.plot_height = Some(height);
        let drawn =
            egui::ScrollArea::vertical().show_keyed(ui, |ui| figure_ui(ui, &self.figure, focus));
        focus.plot_height = None;
        let measured = (drawn.content_size.y - height).clamp(0.0, 120.0);
        if (measured - around).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id, measured));
            ui.request_repaint();
        }
    }
}

/// What the marks stand for. A click lights one up in the figure.
fn subjects_ui(ui: &mut Ui, slide: &Slide, focus: &mut Focus) {
    let mut subjects: Vec<&Subject> =
        slide.figure.marks.iter().filter_map(|mark| mark.subject.as_ref()).collect();
    subjects.retain(|subject| !subject.name().is_empty());
    subjects.sort_unstable_by(|a, b| a.name().cmp(b.name()));
    subjects.dedup();
    if subjects.is_empty() {
        egui::ScrollArea::vertical().show_keyed(ui, |ui| ui.add(Label::new(&slide.caption).wrap()));
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_keyed_rows(
        ui,
        ROW_HEIGHT,
        subjects.len(),
        |ui, rows| {
            for &subject in &subjects[rows] {
                let is_selected = focus.selected.as_ref() == Some(subject);
                if ui
                    .add(egui::Button::selectable(is_selected, subject.name()).truncate())
                    .clicked()
                {
                    focus.selected = (!is_selected).then(|| subject.clone());
                }
            }
        },
    );
}
