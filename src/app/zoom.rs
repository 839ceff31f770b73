//! Keeps everything within reach when the user zooms in, or the screen is small.

use eframe::egui::{Context, Id, Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::keyboard::Keyed;
use super::theme::Palette;

/// In points. Menus do not scroll, and need this much.
pub const LEAST_WINDOW: Vec2 = vec2(640.0, 360.0);
/// What the panels need, without an inspector.
const LEAST_LAYOUT: Vec2 = vec2(820.0, 540.0);

pub fn limit(ctx: &Context) {
    let most = (ctx.content_rect().size() * ctx.zoom_factor() / LEAST_WINDOW).min_elem().max(1.0);
    if ctx.zoom_factor() > most + 0.01 {
        ctx.set_zoom_factor(most);
    }
}

fn more_id() -> Id {
    Id::unique("more width")
}

/// Asks for room for one more panel. It is given from the next frame on.
pub fn ask_for_width(ctx: &Context, width: f32) {
    ctx.data_mut(|data| _ = data.insert_temp(more_id(), width));
}

/// Where the panels do not fit, they scroll as one.
pub fn whole_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let more: f32 = ui.data_mut(|data| data.remove_temp(more_id())).unwrap_or(0.0);
    // Behind the scroll bars.
    ui.painter().rect_filled(ui.max_rect(), 0.0, Palette::of(ui).sunken);
    ScrollArea::both().id_salt("whole").auto_shrink(false).show_keyed(ui, |ui| {
        let size = ui.available_size().max(LEAST_LAYOUT + vec2(more, 0.0));
        let whole = Rect::from_min_size(ui.cursor().min, size);
        contents(&mut ui.new_child(UiBuilder::new().max_rect(whole)));
        ui.advance_cursor_after_rect(whole);
    });
}
