//! Draws a figure: egui_plot for the axes, grid and zoom, and the marks on top.

use eframe::egui::{
    self, CursorIcon, Key, PointerButton, Response, RichText, Role, Ui, WidgetInfo, vec2,
};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotBounds, PlotPoint};

use super::canvas::Canvas;
use super::exports::{self, Request};
use super::report::Focus;
use super::{matrix, note_ui, stepping, title_ui};
use crate::app::theme::{self, Palette};
use crate::report::figure::{Axis, Figure, Layout, Mark, Shape, multiples, round_step, tick_name};
use crate::report::wording::decimal;

pub fn figure_ui(ui: &mut Ui, figure: &Figure, focus: &mut Focus) {
    let is_presented = focus.plot_height.is_some();
    if is_presented && !figure.title.is_empty() {
        title_ui(ui, &figure.title);
    }
    let asked = if is_presented { None } else { exports::title_ui(ui, figure.name(), "figure") };
    let (response, shown) = if figure.layout == Layout::Matrix {
        (matrix::matrix_ui(ui, figure, focus), [figure.x.range, figure.y.range])
    } else {
        plot_ui(ui, figure, focus)
    };
    if let Some(action) = asked {
        // What leaves is what is seen, zoom included.
        let mut seen = figure.clone();
        [seen.x.range, seen.y.range] = shown;
        exports::ask(ui, Request::Figure(action, Box::new(seen)));
    }
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, format!("Figure. {}", figure.alternative()))
    });
    if !figure.legend.is_empty() {
        let row = vec2(ui.available_width(), 16.0);
        ui.allocate_ui_with_layout(
            row,
            egui::Layout::left_to_right(egui::Align::Min).with_main_wrap(true),
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (tone, text) in &figure.legend {
                    let mut entry = egui::text::LayoutJob::default();
                    let palette = Palette::of(ui);
                    entry.append(
                        "● ",
                        0.0,
                        egui::TextFormat::simple(theme::small(), palette.tone(*tone)),
                    );
                    entry.append(text, 0.0, egui::TextFormat::simple(theme::small(), palette.text));
                    ui.add(egui::Label::new(entry).extend());
                }
            },
        );
    }
    let gestures = match figure.layout {
        _ if is_presented => "",
        Layout::Map => {
            " Drag a box around words to select them. Hold Ctrl and scroll to zoom, which names more words; drag with the right button to move; double-click to reset."
        }
        Layout::Scatter | Layout::Network => " Ctrl and scroll zooms; a double click resets.",
        _ => "",
    };
    note_ui(ui, format!("{}{gestures}", figure.caption));
}

/// Also gives the ranges in view.
fn plot_ui(ui: &mut Ui, figure: &Figure, focus: &mut Focus) -> (Response, [[f64; 2]; 2]) {
    let palette = Palette::of(ui);
    let is_zoomable = matches!(figure.layout, Layout::Map | Layout::Scatter | Layout::Network);
    let has_axes = !matches!(figure.layout, Layout::Network | Layout::Regions);
    let window_height = ui.content_rect().height();
    let height = match figure.layout {
        Layout::Map => (window_height - 290.0).max(300.0),
        Layout::Scatter | Layout::Beside => (window_height - 350.0).clamp(280.0, 600.0),
        Layout::Network => (ui.available_width() / 2.0).clamp(280.0, 600.0),
        Layout::Rows => 50.0 + 24.0 * figure.y.categories.len() as f32,
        Layout::Strip => 170.0,
        Layout::Regions => {
            let [across, down] = [&figure.x, &figure.y].map(|axis| axis.range[1] - axis.range[0]);
            ui.available_width() * (down / across) as f32
        }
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
    let reached_id = id.with("reached place");
    let zoom_centre: Option<[f64; 2]> = ui.data(|data| data.get_temp(reached_id));
    let plot = Plot::new(id)
        .height(focus.plot_height.unwrap_or(height))
        .allow_zoom(is_zoomable)
        .allow_drag(is_zoomable)
        .show_axes(has_axes)
        .allow_axis_zoom_drag(false)
        .pan_pointer_button(PointerButton::Secondary)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .show_background(false)
        .show_grid([has_axes && figure.x.categories.is_empty(), has_axes])
        .grid_color(palette.border)
        .grid_fade(0.0)
        .x_grid_spacer(|input| ticks(&figure.x, &input, 8.0))
        .y_grid_spacer(|input| ticks(&figure.y, &input, 4.5))
        .custom_x_axes(vec![hints(
            AxisHints::new_x(),
            &figure.x,
            palette,
            figure.y.range[0] == 0.0,
        )])
        .custom_y_axes(vec![
            hints(AxisHints::new_y(), &figure.y, palette, false).min_thickness(32.0),
        ])
        .show(ui, |plot| {
            let (ctx, takes_keys) =
                (plot.ctx().clone(), is_zoomable && plot.response().has_focus());
            let is_reset = plot.response().double_clicked()
                || takes_keys && stepping::is_pressed(&ctx, Key::Num0);
            if !is_zoomable || shown_before != full || is_reset {
                plot.set_plot_bounds(full);
            } else if takes_keys && let Some(factor) = stepping::zoom(&ctx) {
                plot.zoom_bounds(
                    factor,
                    zoom_centre.map_or(plot.plot_bounds().center(), PlotPoint::from),
                );
            }
        });
    let mut response = plot.response;
    let bounds = plot.transform.bounds();
    let shown = [0, 1].map(|axis| [bounds.min()[axis], bounds.max()[axis]]);
    if !ui.is_rect_visible(response.rect) {
        return (response, shown);
    }

    let canvas = Canvas::new(ui, plot.transform, &figure.marks);
    canvas.paint(&figure.marks);
    let hovered = response.hover_pos().and_then(|pointer| canvas.mark_at(&figure.marks, pointer));
    let reached = stepping::reached(ui, &response, figure, shown);
    let lit = [
        reached.or(hovered).and_then(|mark| mark.subject.as_ref()),
        focus.selected.as_ref(),
        focus.spotlight.as_ref(),
    ];
    canvas.name_and_light(&figure.marks, |subject| lit.contains(&Some(subject)));
    if figure.layout == Layout::Map {
        canvas.select_by_dragging(ui, &response, &figure.marks, focus);
    }
    let has_handle = figure.marks.iter().any(|mark| matches!(mark.shape, Shape::Handle { .. }));
    if has_handle
        && response.dragged_by(PointerButton::Primary)
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let [low, high] = figure.x.range;
        focus.slid_to = Some(plot.transform.value_from_position(pointer).x.clamp(low, high));
    }
    if let Some((mark, centre)) = reached.and_then(|mark| Some((mark, mark.shape.centre()?))) {
        ui.data_mut(|data| _ = data.insert_temp(reached_id, centre));
        stepping::tell_ui(&response, canvas.point_out(centre), &told(figure, mark));
        if figure.layout == Layout::Map && stepping::is_pressed(ui, Key::Space) {
            focus.dragged =
                mark.subject.as_ref().map(|word| stepping::toggle(&response, word.name()));
        } else if response.clicked() && mark.subject.is_some() {
            focus.selected.clone_from(&mark.subject);
        }
    } else if response.has_focus() && figure.marks.iter().any(stepping::is_stop) {
        response.show_tooltip_text("← and → go from mark to mark, and Enter opens one.");
    } else if let Some(mark) = hovered.filter(|_| !response.dragged()) {
        if response.clicked() {
            focus.selected.clone_from(&mark.subject);
        }
        response = response.on_hover_cursor(match mark.shape {
            Shape::Handle { .. } => CursorIcon::ResizeHorizontal,
            _ => CursorIcon::PointingHand,
        });
        egui::Tooltip::for_widget(&response)
            .at_pointer()
            .gap(14.0)
            .show(|ui| stepping::lines_ui(ui, &told(figure, mark)));
    }
    (response, shown)
}

/// Round steps, at least `spacing` finest grid steps apart; or one tick for each category.
fn ticks(axis: &Axis, input: &GridInput, spacing: f64) -> Vec<GridMark> {
    let round = round_step(input.base_step_size * spacing);
    let step_size = if axis.categories.is_empty() { round } else { 1.0 };
    if !axis.ticks.is_empty() {
        return axis.ticks.iter().map(|&(value, _)| GridMark { value, step_size }).collect();
    }
    multiples(input.bounds.into(), step_size).map(|value| GridMark { value, step_size }).collect()
}

/// With `is_corner_taken`, a name at the very start would touch the other axis's zero, and is left out.
fn hints<'a>(
    hints: AxisHints<'a>,
    axis: &'a Axis,
    palette: &Palette,
    is_corner_taken: bool,
) -> AxisHints<'a> {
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
    hints.formatter(move |mark, shown| {
        if is_corner_taken
            && is_numeric
            && mark.value - shown.start() < 0.025 * (shown.end() - shown.start())
        {
            return String::new();
        }
        let named = axis.ticks.iter().find(|(at, _)| *at == mark.value).map(|(_, name)| name);
        named
            .or(axis.categories.get(mark.value as usize))
            .map_or_else(|| tick_name(mark.value, mark.step_size), String::clone)
    })
}

/// A mark's name, and then its hint or its values.
fn told(figure: &Figure, mark: &Mark) -> Vec<String> {
    let mut lines = vec![mark.subject.as_ref().map_or("", |subject| subject.name()).to_owned()];
    if let Some(hint) = &mark.hint {
        lines.push(hint.clone());
    } else if let Some(point) = mark.shape.dot() {
        let values = [&figure.x, &figure.y]
            .into_iter()
            .zip(point)
            .filter(|(axis, _)| axis.categories.is_empty());
        lines.extend(values.map(|(axis, value)| format!("{}: {}", axis.label, decimal(value, 3))));
    }
    lines
}
