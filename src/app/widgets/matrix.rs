//! Draws a heat map, whose axes are words.

use std::f32::consts::FRAC_PI_3;

use eframe::egui::epaint::TextShape;
use eframe::egui::{
    self, Align2, Color32, FontId, Key, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2,
    vec2,
};

use super::report::Focus;
use super::stepping;
use crate::app::keyboard;
use crate::app::theme::{self, Palette};
use crate::report::Subject;
use crate::report::figure::Figure;
use crate::report::wording::{decimal, shortened};

const TILE_HEIGHT: f32 = 16.0;
const KEY_HEIGHT: f32 = 30.0;

pub fn matrix_ui(ui: &mut Ui, figure: &Figure, focus: &mut Focus) -> Response {
    let palette = Palette::of(ui);
    let names = |words: &[String]| -> Vec<_> {
        words
            .iter()
            .map(|word| {
                ui.painter().layout_no_wrap(
                    shortened(word, 18),
                    FontId::proportional(11.5),
                    palette.text,
                )
            })
            .collect()
    };
    let (across, down) = (names(&figure.x.categories), names(&figure.y.categories));
    let [top, left] = [&across, &down]
        .map(|names| names.iter().map(|name| name.size().x).fold(0.0, f32::max) + 8.0);
    let tile_width = ((ui.available_width() - left - top / 3.0) / across.len() as f32).min(64.0);
    let tile = vec2(tile_width, if down.len() <= 15 { 26.0 } else { TILE_HEIGHT });
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), top + tile.y * down.len() as f32 + KEY_HEIGHT),
        Sense::click(),
    );
    let place = |[x, y]: [f64; 2]| {
        Rect::from_min_size(
            rect.min + vec2(left, top) + vec2(x as f32, (down.len() - 1) as f32 - y as f32) * tile,
            tile,
        )
    };

    let painter = ui.painter();
    for (row, name) in down.iter().enumerate() {
        let anchor = place([0.0, row as f64]).left_center() - vec2(6.0, 0.0);
        painter.galley(
            Align2::RIGHT_CENTER.anchor_size(anchor, name.size()).min,
            name.clone(),
            palette.text,
        );
    }
    for (column, name) in across.iter().enumerate() {
        let anchor = pos2(place([column as f64, 0.0]).center().x - 7.0, rect.top() + top - 7.0);
        painter.add(TextShape::new(anchor, name.clone(), palette.text).with_angle(-FRAC_PI_3));
    }

    let (tiles, [lowest, highest]) = (figure.tiles(), figure.tile_range());
    let strength = |value: f64| (value.abs() / highest.max(-lowest).max(1e-9)) as f32;
    let shade = |value: f64| -> Color32 {
        palette.surface.lerp_to_gamma(
            if value < 0.0 { palette.danger } else { palette.accent },
            strength(value),
        )
    };
    for (centre, value) in tiles.clone() {
        painter.rect_filled(place(centre).shrink(0.5), 1.0, shade(value));
        if tile.x >= 36.0 {
            let ink = if strength(value) > 0.6 { palette.on_accent } else { palette.text };
            painter.text(
                place(centre).center(),
                Align2::CENTER_CENTER,
                decimal(value, 2),
                FontId::proportional(11.0),
                ink,
            );
        }
    }
    let key = Rect::from_min_size(
        pos2(rect.left() + left.max(44.0), rect.bottom() - 16.0),
        vec2(160.0, 10.0),
    );
    for step in 0..32 {
        let swatch =
            Rect::from_min_size(key.min + Vec2::X * 5.0 * step as f32, vec2(5.0, key.height()));
        painter.rect_filled(
            swatch,
            0.0,
            shade(lowest + (highest - lowest) * f64::from(step) / 31.0),
        );
    }
    painter.text(
        key.left_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        decimal(lowest, 2),
        theme::small(),
        palette.muted,
    );
    painter.text(
        key.right_center() + vec2(6.0, 0.0),
        Align2::LEFT_CENTER,
        decimal(highest, 2),
        theme::small(),
        palette.muted,
    );

    let point_out = |at @ [x, y]: [f64; 2], value: f64| {
        painter.rect_stroke(place(at), 1.0, Stroke::new(1.5, palette.text), StrokeKind::Outside);
        let [row, column] = [&figure.y.categories[y as usize], &figure.x.categories[x as usize]];
        [format!("{row} and {column}"), format!("Cosine {}", decimal(value, 3))]
    };
    if response.has_focus() {
        let (reached, has_moved) = step(ui, &response, [across.len(), down.len()]);
        if let Some((at, value)) = tiles.clone().find(|&(centre, _)| centre == reached) {
            stepping::tell_ui(&response, place(at).center(), &point_out(at, value));
            if has_moved {
                keyboard::seek(ui, place(at));
            }
            if response.clicked() {
                let axis = usize::from(!ui.input(|input| input.modifiers.shift));
                focus.selected = Some(Subject::word(
                    &[&figure.x, &figure.y][axis].categories[at[axis] as usize],
                ));
            }
        }
        return response;
    }
    let Some(pointer) = response.hover_pos() else { return response };
    if let Some((at, value)) = tiles.clone().find(|&(centre, _)| place(centre).contains(pointer)) {
        let lines = point_out(at, value);
        egui::Tooltip::for_widget(&response)
            .at_pointer()
            .gap(14.0)
            .show(|ui| stepping::lines_ui(ui, &lines));
    }
    if response.clicked() {
        // Above the tiles, a click means the word across; anywhere else, the word down.
        let offset = (pointer - rect.min - vec2(left, top)) / tile;
        let word = if offset.y < 0.0 {
            figure
                .x
                .categories
                .get((offset.x + offset.y * tile.y / FRAC_PI_3.tan() / tile.x) as usize)
        } else {
            figure.y.categories.iter().rev().nth(offset.y as usize)
        };
        focus.selected = word.map(|word| Subject::word(word));
    }
    response
}

/// The tile that the arrow keys have reached, from the top left, and whether they moved in this frame.
fn step(ui: &Ui, response: &Response, sizes: [usize; 2]) -> ([f64; 2], bool) {
    stepping::hold_arrows(response, true);
    let before = ui.data(|data| data.get_temp(response.id)).unwrap_or([0, sizes[1]]);
    let keys = [[Key::ArrowLeft, Key::ArrowRight], [Key::ArrowDown, Key::ArrowUp]];
    let reached: [usize; 2] = [0, 1].map(|axis| {
        let stride = stepping::stride(ui, keys[axis], sizes[axis]);
        before[axis].saturating_add_signed(stride).min(sizes[axis].saturating_sub(1))
    });
    ui.data_mut(|data| data.insert_temp(response.id, reached));
    (reached.map(|place| place as f64), reached != before)
}
