//! A figure's size, colours and labels, beside a preview of the file.

use std::sync::Arc;

use eframe::egui::{
    self, ColorImage, DragValue, Rect, Role, Sense, StrokeKind, TextureHandle, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::clipboard::{self, Content};
use super::private_ui;
use super::target::{Kind, Target, save_bytes};
use crate::Problem;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::shell::{Shell, Workspace};
use crate::app::theme::{GAP, Palette, RADIUS};
use crate::app::widgets::report::failure_ui;
use crate::app::widgets::{caution_ui, note_ui, section_ui, segments_ui, text_field};
use crate::jobs::{Live, Same};
use crate::project::figure_labels::{Place, texts};
use crate::report::Figure;
use crate::report::drawing::{
    COLUMNS_MM, Format, Look, PT_PER_MM, RESOLUTIONS_DPI, SIDES_MM, TEXT_SIZES_PT,
};
use crate::report::wording::count;

/// In the order of [`Format::ALL`].
const KINDS: &[Kind] = &[("PDF", "pdf"), ("SVG", "svg"), ("PNG", "png")];

const CONTROLS_WIDTH: f32 = 330.0;

pub struct FigureDialog {
    original: Figure,
    /// With the user's labels.
    edited: Arc<Figure>,
    labels: Vec<Label>,
    look: Look,
    with_private: bool,
    target: Target,
    preview: Live<(Same<Figure>, Look, Vec2), Preview>,
    texture: Option<(Same<Preview>, TextureHandle)>,
}

struct Label {
    place: Place,
    text: String,
}

struct Preview {
    image: Arc<ColorImage>,
    size_mm: [f32; 2],
    size_px: [u32; 2],
    problem: Option<Problem>,
}

impl FigureDialog {
    pub fn new(shell: &Shell, mut figure: Figure) -> Self {
        let title = figure.name().to_owned();
        let project = shell.project();

        let labels = texts(&super::study_in_view(shell), &mut figure)
            .into_iter()
            .map(|(place, _)| Label { text: project.figure_labels.text(&place).into(), place });
        let labels = labels.collect();
        let mut dialog = Self {
            edited: Arc::new(figure.clone()),
            original: figure,
            labels,
            look: shell.settings.figure_look,
            with_private: false,
            target: Target::new(&title, KINDS),
            preview: Live::default(),
            texture: None,
        };
        dialog.apply_edits();
        dialog
    }

    fn apply_edits(&mut self) {
        let mut figure = self.original.clone();
        for ((_, text), label) in texts("", &mut figure).into_iter().zip(&self.labels) {
            text.clone_from(&label.text);
        }
        if self.with_private {
            figure.name_people();
        }
        self.edited = Arc::new(figure);
    }

    pub fn copy(&self, shell: &mut Shell) {
        let (figure, look) = (Arc::clone(&self.edited), self.look);
        clipboard::copy(shell, "the figure", move || {
            figure.draw(&look).pixels(look.dpi).map(Content::Picture)
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let height = (ui.content_rect().height() - 270.0).clamp(250.0, 560.0);
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - CONTROLS_WIDTH - GAP;
            ui.vertical(|ui| self.preview_ui(ui, shell, vec2(width, height - 22.0)));
            ui.add_space(GAP / 3.0);
            ui.vertical(|ui| {
                egui::ScrollArea::vertical()
                    .min_scrolled_height(height)
                    .max_height(height)
                    .auto_shrink(false)
                    .show_keyed(ui, |ui| {
                        let problem =
                            self.preview.value().and_then(|preview| preview.problem.as_ref());
                        problem.iter().for_each(|problem| caution_ui(ui, &problem.to_string()));
                        self.look_ui(ui);
                        self.labels_ui(ui, shell);
                    })
            });
        });
        self.keep_look(ui, shell);
        let mut is_copied = false;
        let path =
            self.target.ui(ui, shell, |ui, _| is_copied = ui.button("Copy as a picture").clicked());
        if is_copied {
            self.copy(shell);
        }
        let Some(path) = path else { return is_copied };
        let (figure, look, format) =
            (Arc::clone(&self.edited), self.look, Format::ALL[self.target.chosen]);
        save_bytes(shell, path, move || figure.to_file(format, &look));
        true
    }

    fn preview_ui(&mut self, ui: &mut Ui, shell: &Shell, size: Vec2) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Image,
                true,
                format!("Preview. {}", self.edited.alternative()),
            )
        });
        let (palette, scale) = (Palette::of(ui), ui.pixels_per_point());
        ui.painter().rect_filled(rect, RADIUS, palette.sunken);
        let inputs = (Same(Arc::clone(&self.edited)), self.look, rect.shrink(GAP).size() * scale);
        self.preview.follow(
            &shell.jobs,
            "Drawing the preview",
            inputs,
            |(figure, look, room), _| {
                let drawing = figure.draw(look);
                let pixels =
                    drawing.pixels(72.0 * (*room / Vec2::from(drawing.size_pt)).min_elem())?;
                Ok(Preview {
                    image: Arc::new(ColorImage::from_rgba_premultiplied(
                        pixels.size.map(|side| side as usize),
                        &pixels.bytes,
                    )),
                    size_mm: drawing.size_pt.map(|side| side / PT_PER_MM),
                    size_px: drawing.size_px(look.dpi),
                    problem: drawing.font_problem(figure.name()),
                })
            },
        );
        failure_ui(ui, &mut self.preview);
        let Some(preview) = self.preview.value().cloned().map(Same) else { return };
        self.texture.take_if(|(shown, _)| *shown != preview);
        let (_, texture) = self.texture.get_or_insert_with(|| {
            (
                preview.clone(),
                ui.load_texture("preview", Arc::clone(&preview.image), <_>::default()),
            )
        });
        let paper = Rect::from_center_size(rect.center(), texture.resolution_vec2() / scale);
        egui::Image::new(&*texture).paint_at(ui, paper);
        ui.painter().rect_stroke(paper, 0.0, (1.0, palette.border), StrokeKind::Outside);
        let ([width, height], [across, down]) =
            (preview.size_mm, preview.size_px.map(|side| count(side as usize)));
        note_ui(
            ui,
            format!("{width:.0} × {height:.0} mm, or {across} × {down} pixels as a picture."),
        );
    }

    fn look_ui(&mut self, ui: &mut Ui) {
        self.target.kinds_ui(ui);
        let look = &mut self.look;
        let [fitting_width, fitting_height] =
            self.preview.value().map_or([COLUMNS_MM[0]; 2], |preview| preview.size_mm);
        let side_ui = |ui: &mut Ui, name: &str, side: &mut Option<f32>, fitting: f32| {
            let mut value = side.unwrap_or(fitting.round());
            let field = DragValue::new(&mut value)
                .range(SIDES_MM)
                .clamp_existing_to_range(false)
                .max_decimals(1)
                .suffix(" mm");
            if ui.add(field).accessible_name(name).changed() {
                *side = Some(value);
            }
        };
        let mut width = look.width_mm.unwrap_or(self.original.natural_width_mm());
        let before = width;
        segments_ui(
            ui,
            &mut width,
            &[
                (COLUMNS_MM[0], "One column"),
                (COLUMNS_MM[1], "1½ columns"),
                (COLUMNS_MM[2], "Two columns"),
            ],
        );
        if width != before {
            look.width_mm = Some(width);
        }
        egui::Grid::new("look").num_columns(4).show(ui, |ui| {
            ui.label("Width");
            side_ui(ui, "Width", &mut look.width_mm, fitting_width);
            ui.label("Height");
            ui.horizontal(|ui| {
                side_ui(ui, "Height", &mut look.height_mm, fitting_height);
                if look.height_mm.is_some()
                    && ui.button("Fit").explained("Let the figure choose its height").clicked()
                {
                    look.height_mm = None;
                }
            });
            ui.end_row();
            ui.label("Text");
            ui.add(
                DragValue::new(&mut look.text_pt)
                    .range(TEXT_SIZES_PT)
                    .speed(0.05)
                    .max_decimals(1)
                    .suffix(" pt"),
            )
            .accessible_name("Size of the text");
            ui.label("Resolution");
            ui.add(
                DragValue::new(&mut look.dpi)
                    .range(RESOLUTIONS_DPI)
                    .speed(5.0)
                    .max_decimals(0)
                    .suffix(" dpi"),
            )
            .accessible_name("Resolution")
            .explained("For PNG and the clipboard. PDF and SVG are sharp at any size.");
            ui.end_row();
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut look.is_grey, "Greyscale");
            ui.checkbox(&mut look.has_title, "With title");
            ui.checkbox(&mut look.has_caption, "With caption");
        });
    }

    fn keep_look(&self, ui: &Ui, shell: &mut Shell) {
        // A height suits one figure only.
        let look = Look { height_mm: None, ..self.look };
        if look != shell.settings.figure_look && ui.ctx().dragged_id().is_none() {
            shell.settings.figure_look = look;
        }
    }

    fn labels_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let before = self.with_private;
        private_ui(ui, self.original.has_private(), &mut self.with_private);
        let mut is_changed = self.with_private != before;
        section_ui(ui, "Labels");
        egui::Grid::new("labels").num_columns(2).show(ui, |ui| {
            for label in &mut self.labels {
                ui.label(&label.place.label);
                is_changed |= ui
                    .add(text_field(&mut label.text, "").char_limit(2_000))
                    .accessible_name(&label.place.label)
                    .changed();
                ui.end_row();
            }
        });
        if self.labels.iter().any(|label| label.text != label.place.original)
            && ui.button("Restore the labels").clicked()
        {
            self.labels.iter_mut().for_each(|label| label.text.clone_from(&label.place.original));
            is_changed = true;
        }
        if is_changed {
            self.apply_edits();
        }
        // Lessons leave the project alone.
        if is_changed && shell.workspace != Workspace::Lessons {
            shell.document.adjust("editing a figure's labels", |project| {
                for Label { place, text } in &self.labels {
                    project.figure_labels.set(place, text);
                }
            });
        }
    }
}
