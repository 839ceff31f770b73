//! The keyboard's way through a figure.

use std::sync::Arc;

use eframe::egui::{self, Context, EventFilter, Key, Modifiers, Pos2, Response, Ui, Vec2};

use crate::report::figure::{Figure, Layout, Mark};

/// With Shift, so many steps lead from end to end.
const LONG_STEPS: usize = 12;

/// Keeps the arrow keys from moving the focus out of `figure`: left and right, or all four.
pub fn hold_arrows(figure: &Response, vertical_arrows: bool) {
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows, ..<_>::default() };
    figure.ctx.memory_mut(|memory| memory.set_focus_lock_filter(figure.id, filter));
}

/// How far two opposite keys lead in this frame, among `places`.
pub fn stride(ui: &Ui, [back, on]: [Key; 2], places: usize) -> isize {
    let presses = |key| {
        ui.input_mut(|input| {
            input.count_and_consume_key(Modifiers::SHIFT, key) * places.div_ceil(LONG_STEPS)
                + input.count_and_consume_key(Modifiers::NONE, key)
        }) as isize
    };
    presses(on) - presses(back)
}

/// The mark that the keys have reached, among those in the ranges `shown`.
pub fn reached<'a>(
    ui: &Ui,
    response: &Response,
    figure: &'a Figure,
    shown: [[f64; 2]; 2],
) -> Option<&'a Mark> {
    if !response.has_focus() {
        return None;
    }
    hold_arrows(response, false);
    let id = response.id.with("reached");
    let mut reached: Option<usize> = ui.data(|data| data.get_temp(id));
    let keys = [Key::ArrowLeft, Key::ArrowRight];
    if ui.input(|input| keys.iter().any(|&key| input.key_pressed(key))) {
        let stops = stops(figure, shown);
        let stride = stride(ui, keys, stops.len());
        let place = match stops.iter().position(|&stop| Some(stop) == reached) {
            Some(place) => place.saturating_add_signed(stride),
            None if stride > 0 => 0,
            None => usize::MAX,
        };
        reached = stops.get(place).or(stops.last()).copied();
        ui.data_mut(|data| reached.map(|mark| data.insert_temp(id, mark)));
    }
    figure.marks.get(reached?).filter(|mark| is_stop(mark))
}

pub fn is_stop(mark: &Mark) -> bool {
    mark.subject.is_some() || mark.hint.is_some()
}

/// Boxes and their like, and then the dots, each in reading order.
fn stops(figure: &Figure, shown: [[f64; 2]; 2]) -> Vec<usize> {
    let placed = figure.marks.iter().enumerate().filter(|(_, mark)| is_stop(mark));
    let placed = placed.filter_map(|(index, mark)| {
        let (at @ [x, y], is_dot) = (mark.shape.centre()?, mark.shape.dot().is_some());
        let is_shown = (0..2).all(|axis| (shown[axis][0]..=shown[axis][1]).contains(&at[axis]));
        let order = if figure.layout == Layout::Rows { [-y, x] } else { [x, -y] };
        (is_shown || !is_dot).then_some((is_dot, order, index))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by(|a, b| {
        a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])).then(a.1[1].total_cmp(&b.1[1]))
    });
    placed.into_iter().map(|(.., index)| index).collect()
}

/// The factor by which the keys zoom in this frame.
pub fn zoom(ctx: &Context) -> Option<Vec2> {
    let keys = [(Key::Plus, 1.5), (Key::Equals, 1.5), (Key::Minus, 1.0 / 1.5)];
    keys.into_iter().find(|&(key, _)| is_pressed(ctx, key)).map(|(_, factor)| Vec2::splat(factor))
}

pub fn is_pressed(ctx: &Context, key: Key) -> bool {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Adds `word` to those picked in `figure`, or takes it out, and gives them all.
pub fn toggle(figure: &Response, word: &str) -> Vec<Arc<str>> {
    figure.ctx.data_mut(|data| {
        let picked: &mut Vec<Arc<str>> = data.get_temp_mut_or_default(figure.id);
        match picked.iter().position(|other| **other == *word) {
            Some(place) => _ = picked.remove(place),
            None => picked.push(word.into()),
        }
        picked.clone()
    })
}

/// Says what the keys have reached: beside `place`, and to a screen reader.
pub fn tell_ui(figure: &Response, place: Pos2, lines: &[String]) {
    figure.ctx.accesskit_node_builder(figure.id, |node| node.set_value(lines.join(". ")));
    if figure.interact_rect.contains(place) {
        egui::Tooltip::always_open(figure.ctx.clone(), figure.layer_id, figure.id, place)
            .gap(14.0)
            .show(|ui| lines_ui(ui, lines));
    }
}

/// A name, and notes on it.
pub fn lines_ui(ui: &mut Ui, lines: &[String]) {
    ui.set_max_width(ui.spacing().tooltip_width);
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        if number == 0 {
            super::title_ui(ui, line)
        } else {
            super::note_ui(ui, line)
        };
    }
}
