//! Draws a figure: egui_plot for the axes, grid and zoom, and the marks on top.

use std::sync::Arc;

use eframe::egui::{
    self, Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, RichText, Role,
    Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotBounds, PlotPoint, PlotTransform};

use super::labels::Room;
use super::report::Focus;
use super::{matrix, note_ui, title_ui};
use crate::app::theme::{self, Palette};
use crate::report::Subject;
use crate::report::figure::{Axis, Figure, Layout, Mark, Point, Shape, Tone};
use crate::report::wording::decimal;

const REACH: f32 = 8.0;
const MOST_LABELS: usize = 600;

pub fn figure_ui(ui: &mut Ui, figure: &Figure, focus: &mut Focus) {
    if !figure.title.is_empty() {
        title_ui(ui, &figure.title);
    }
    let response = if figure.layout == Layout::Matrix {
        matrix::matrix_ui(ui, figure, focus)
    } else {
        plot_ui(ui, figure, focus)
    };
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("Figure. {} {}", figure.title, figure.caption),
        )
    });
    if !figure.legend.is_empty() {
        let row = vec2(ui.available_width(), 16.0);
        ui.allocate_ui_with_layout(
            row,
            egui::Layout::left_to_right(egui::Align::Min).with_main_wrap(true),
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (tone, text) in &figure.legend {
                    ui.add(
                        egui::Label::new(
                            RichText::new(format!("● {text}"))
                                .small()
                                .color(Palette::of(ui).tone(*tone)),
                        )
                        .extend(),
                    );
                }
            },
        );
    }
    note_ui(ui, &figure.caption);
    if figure.layout == Layout::Map {
        note_ui(
            ui,
            "Drag around words to select them. Hold Ctrl and scroll to zoom, which names more words; drag with the right button to move; double-click to reset.",
        );
    }
}

fn plot_ui(ui: &mut Ui, figure: &Figure, focus: &mut Focus) -> Response {
    let palette = Palette::of(ui);
    let is_map = figure.layout == Layout::Map;
    let window_height = ui.content_rect().height();
    let height = match figure.layout {
        Layout::Map => (window_height - 290.0).max(300.0),
        Layout::Strip => 170.0,
        _ => (window_height - 470.0).clamp(240.0, 460.0),
    };
    let id = ui.make_persistent_id(("figure", &figure.title));
    let full = PlotBounds::from_min_max(
        [figure.x.range[0], figure.y.range[0]],
        [figure.x.range[1], figure.y.range[1]],
    );
    // A map keeps its zoom until its data change.
    let shown_before = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(id.with("data"), PlotBounds::NOTHING), full)
    });
    let plot = Plot::new(id)
        .height(height)
        .allow_zoom(is_map)
        .allow_drag(is_map)
        .allow_axis_zoom_drag(false)
        .pan_pointer_button(PointerButton::Secondary)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .show_background(false)
        .show_grid([figure.x.categories.is_empty(), true])
        .grid_color(palette.border)
        .grid_fade(0.0)
        .x_grid_spacer(|input| ticks(&figure.x, &input, 8.0))
        .y_grid_spacer(|input| ticks(&figure.y, &input, 4.5))
        .custom_x_axes(vec![hints(AxisHints::new_x(), &figure.x, palette)])
        .custom_y_axes(vec![hints(AxisHints::new_y(), &figure.y, palette).min_thickness(32.0)])
        .show(ui, |plot| {
            if !is_map || shown_before != full || plot.response().double_clicked() {
                plot.set_plot_bounds(full);
            }
        });
    let mut response = plot.response;
    if !ui.is_rect_visible(response.rect) {
        return response;
    }

    let dots = figure.marks.iter().filter(|mark| mark.shape.dot().is_some()).count();
    let canvas = Canvas {
        painter: ui.painter_at(*plot.transform.frame()),
        transform: plot.transform,
        palette,
        radius: (7.5 / (dots as f32).powf(0.18)).clamp(1.4, 3.6),
    };
    figure.marks.iter().for_each(|mark| canvas.paint(mark));
    let hovered = response.hover_pos().and_then(|pointer| canvas.mark_at(&figure.marks, pointer));
    let lit = [
        hovered.and_then(|mark| mark.subject.as_ref()),
        focus.selected.as_ref(),
        focus.spotlight.as_ref(),
    ];
    canvas.name_and_light(&figure.marks, |subject| lit.contains(&Some(subject)));
    if is_map {
        canvas.select_by_dragging(ui, &response, &figure.marks, focus);
    }
    if let Some(mark) = hovered.filter(|_| !response.dragged()) {
        if response.clicked() {
            focus.selected.clone_from(&mark.subject);
        }
        response = response.on_hover_cursor(CursorIcon::PointingHand);
        egui::Tooltip::for_widget(&response)
            .at_pointer()
            .gap(14.0)
            .show(|ui| tooltip_ui(ui, figure, mark));
    }
    response
}

/// Round steps, at least `spacing` finest grid steps apart; or one tick for each category.
fn ticks(axis: &Axis, input: &GridInput, spacing: f64) -> Vec<GridMark> {
    let least = input.base_step_size * spacing;
    let power = 10_f64.powf(least.log10().floor());
    let round = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(least);
    let step_size = if axis.categories.is_empty() { round } else { 1.0 };
    let multiples =
        (input.bounds.0 / step_size).ceil() as i64..=(input.bounds.1 / step_size).floor() as i64;
    multiples
        .take(100)
        .map(|multiple| GridMark { value: multiple as f64 * step_size, step_size })
        .collect()
}

fn hints<'a>(hints: AxisHints<'a>, axis: &'a Axis, palette: &Palette) -> AxisHints<'a> {
    let is_numeric = axis.categories.is_empty();
    let hints = hints
        .label_spacing(1.0..=2.0)
        .tick_label_font(theme::small())
        .tick_label_color(if is_numeric { palette.muted } else { palette.text });
    let hints = if axis.label.is_empty() {
        hints
    } else {
        hints.label(RichText::new(&axis.label).small().color(palette.muted))
    };
    hints.formatter(move |mark, _| match axis.categories.get(mark.value as usize) {
        Some(category) => category.clone(),
        None => decimal(mark.value, (-(mark.step_size * 1.001).log10().floor()).max(0.0) as usize),
    })
}

fn tooltip_ui(ui: &mut Ui, figure: &Figure, mark: &Mark) {
    ui.set_max_width(ui.spacing().tooltip_width);
    if let Some(subject) = &mark.subject {
        title_ui(ui, subject.name());
    }
    if let Some(hint) = &mark.hint {
        note_ui(ui, hint);
    } else if let Some(point) = mark.shape.dot() {
        for (axis, value) in [&figure.x, &figure.y]
            .into_iter()
            .zip(point)
            .filter(|(axis, _)| axis.categories.is_empty())
        {
            note_ui(ui, format!("{}: {}", axis.label, decimal(value, 3)));
        }
    }
}

struct Canvas {
    painter: Painter,
    transform: PlotTransform,
    palette: &'static Palette,
    radius: f32,
}

impl Canvas {
    fn at(&self, [x, y]: Point) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(x, y))
    }

    fn rect(&self, a: Point, b: Point) -> Rect {
        Rect::from_two_pos(self.at(a), self.at(b))
    }

    /// What a click must hit, for a mark that is not a dot.
    fn area(&self, shape: &Shape) -> Option<Rect> {
        match *shape {
            Shape::Box { x, half_width, spread } => Some(self.rect(
                [x - half_width, spread.lower_quartile],
                [x + half_width, spread.upper_quartile],
            )),
            Shape::Estimate { x, interval, .. } => {
                Some(self.rect([x, interval[0]], [x, interval[1]]).expand(6.0))
            }
            Shape::Bar { x, height } => Some(self.rect([x[0], 0.0], [x[1], height])),
            _ => None,
        }
    }

    fn paint(&self, mark: &Mark) {
        let (painter, colour) = (&self.painter, self.palette.tone(mark.tone));
        let whisker = |x: f64, [from, to]: [f64; 2], caps: &[f64], stroke: Stroke| {
            painter.line_segment([self.at([x, from]), self.at([x, to])], stroke);
            for cap in caps.iter().map(|&y| self.at([x, y])) {
                painter.hline(cap.x - 5.0..=cap.x + 5.0, cap.y, stroke);
            }
        };
        let area = self.area(&mark.shape).unwrap_or(Rect::NOTHING);
        match mark.shape {
            Shape::Dot(point) | Shape::NamedDot(point) => {
                _ = painter.circle_filled(
                    self.at(point),
                    self.radius,
                    colour.gamma_multiply(self.radius / 4.6),
                )
            }
            Shape::Box { x, spread, .. } => {
                let stroke = Stroke::new(1.3, colour);
                whisker(x, [spread.min, spread.lower_quartile], &[spread.min], stroke);
                whisker(x, [spread.upper_quartile, spread.max], &[spread.max], stroke);
                painter.rect(area, 3.0, colour.gamma_multiply(0.12), stroke, StrokeKind::Middle);
                painter.hline(
                    area.x_range(),
                    self.at([x, spread.median]).y,
                    Stroke::new(2.4, colour),
                );
            }
            Shape::Estimate { x, value, interval } => {
                whisker(x, interval, &interval, Stroke::new(1.6, colour));
                let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                    .map(|direction| self.at([x, value]) + 4.5 * direction);
                painter.add(egui::Shape::convex_polygon(
                    corners.into(),
                    self.palette.surface,
                    Stroke::new(1.6, colour),
                ));
            }
            Shape::Line(ends) => {
                _ = painter.line_segment(
                    ends.map(|end| self.at(end)),
                    Stroke::new(if mark.tone == Tone::Guide { 1.0 } else { 1.4 }, colour),
                )
            }
            Shape::Bar { .. } => {
                _ = painter.rect_filled(
                    area.shrink2(vec2(0.5, 0.0)),
                    1.5,
                    colour.gamma_multiply(0.7),
                )
            }
            Shape::Tile { .. } => {}
        }
    }

    fn dots<'a>(&self, marks: &'a [Mark]) -> impl Iterator<Item = (&'a Mark, Pos2)> {
        let placed = marks.iter().filter_map(|mark| Some((mark, self.at(mark.shape.dot()?))));
        placed.filter(|(_, place)| self.transform.frame().contains(*place))
    }

    fn mark_at<'a>(&self, marks: &'a [Mark], pointer: Pos2) -> Option<&'a Mark> {
        let nearest = self
            .dots(marks)
            .map(|(mark, place)| (mark, place.distance(pointer)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let area = marks.iter().rfind(|mark| {
            self.area(&mark.shape).is_some_and(|area| area.expand(2.0).contains(pointer))
        });
        // Over a box, a dot must be hit more exactly, or a crowded box could never be.
        let reach = if area.is_some() { self.radius + 1.5 } else { REACH };
        nearest.filter(|&(_, distance)| distance <= reach).map(|(mark, _)| mark).or(area)
    }

    fn name_and_light(&self, marks: &[Mark], is_lit: impl Fn(&Subject) -> bool) {
        let ring = Stroke::new(2.0, self.palette.accent);
        let lit = |mark: &Mark| mark.subject.as_ref().is_some_and(&is_lit);
        for area in marks
            .iter()
            .filter(|mark| lit(mark) && !matches!(mark.shape, Shape::Estimate { .. }))
            .filter_map(|mark| self.area(&mark.shape))
        {
            self.painter.rect_stroke(area, 3.0, ring, StrokeKind::Outside);
        }
        let frame = *self.transform.frame();
        let mut room = Room::new(frame);
        self.dots(marks).for_each(|(_, place)| {
            room.take(Rect::from_center_size(place, Vec2::splat(self.radius)))
        });
        let text = |mark: &Mark, font: egui::FontId| {
            let name = crate::report::wording::shortened(
                mark.subject.as_ref().map_or("", Subject::name),
                28,
            );
            self.painter.layout_no_wrap(name, font, Color32::PLACEHOLDER)
        };
        let named = self
            .dots(marks)
            .filter(|(mark, _)| matches!(mark.shape, Shape::NamedDot(_)))
            .take(MOST_LABELS);
        for (mark, place) in named {
            let galley = text(mark, egui::FontId::proportional(11.5));
            // A lit dot keeps its claim, so that the other labels stay put.
            if let Some(label) = room.place(place, galley.size()).filter(|_| !lit(mark)) {
                self.painter.galley(label.min, galley, self.palette.text);
            }
        }
        for (mark, place) in self.dots(marks).filter(|(mark, _)| lit(mark)) {
            self.painter.circle(place, 4.5, self.palette.tone(mark.tone), ring);
            let galley = text(mark, theme::bold(12.0));
            let fits_right = place.x + 14.0 + galley.size().x < frame.right();
            let corner = place
                + vec2(
                    if fits_right { 11.0 } else { -11.0 - galley.size().x },
                    -galley.size().y / 2.0,
                );
            self.painter.rect_filled(
                Rect::from_min_size(corner, galley.size()).expand2(vec2(4.0, 1.0)),
                4.0,
                self.palette.accent,
            );
            self.painter.galley(corner, galley, self.palette.on_accent);
        }
    }

    fn select_by_dragging(&self, ui: &Ui, response: &Response, marks: &[Mark], focus: &mut Focus) {
        let id = response.id.with("drag");
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui.input(|input| input.pointer.press_origin());
            ui.data_mut(|data| data.insert_temp(id, origin));
        }
        let is_done = response.drag_stopped_by(PointerButton::Primary);
        let origin = ui
            .data(|data| data.get_temp::<Option<Pos2>>(id))
            .flatten()
            .filter(|_| is_done || response.dragged_by(PointerButton::Primary));
        let (Some(origin), Some(pointer)) = (origin, response.interact_pointer_pos()) else {
            return;
        };
        let rect = Rect::from_two_pos(origin, pointer);
        self.painter.rect(
            rect,
            2.0,
            self.palette.accent.gamma_multiply(0.1),
            Stroke::new(1.0, self.palette.accent),
            StrokeKind::Inside,
        );
        if is_done {
            let inside = self.dots(marks).filter(|(_, place)| rect.contains(*place));
            focus.dragged = Some(
                inside
                    .filter_map(|(mark, _)| mark.subject.as_ref())
                    .map(|subject| Arc::from(subject.name()))
                    .collect(),
            );
        }
    }
}
