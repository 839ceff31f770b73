//! A range of whole numbers, chosen on their histogram.

use eframe::egui::{CursorIcon, DragValue, Rect, Role, Sense, Ui, WidgetInfo, pos2, remap, vec2};

use crate::app::theme::Palette;
use crate::report::wording::count;

/// `counts` has one entry for each number from `lowest` up. Returns whether the range was changed.
pub fn range_ui(
    ui: &mut Ui,
    names: [&str; 2],
    lowest: u16,
    counts: &[usize],
    range: &mut [u16; 2],
) -> bool {
    let (palette, before) = (Palette::of(ui), *range);
    let highest = lowest + counts.len().saturating_sub(1) as u16;
    // The keyboard has the two fields below.
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| {
        let chosen =
            (lowest..).zip(counts).filter(|(number, _)| (before[0]..=before[1]).contains(number));
        let [chosen, all] = [chosen.map(|(_, count)| count).sum(), counts.iter().sum()].map(count);
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("Histogram from {lowest} to {highest}. The range holds {chosen} of {all}."),
        )
    });
    let rect = rect.shrink2(vec2(6.0, 0.0));
    let numbers = f32::from(lowest)..=f32::from(highest) + 1.0;
    let x_of = |number: u16| {
        remap(f32::from(number), numbers.clone(), rect.x_range()).clamp(rect.left(), rect.right())
    };
    let edges = |range: [u16; 2]| [x_of(range[0]), x_of(range[1] + 1)];
    if let Some(pointer) = response.interact_pointer_pos() {
        // The end that was nearer at the press follows the pointer.
        if ui.input(|input| input.pointer.any_pressed()) {
            let [left, right] = edges(*range);
            ui.data_mut(|data| data.insert_temp(response.id, pointer.x > (left + right) / 2.0));
        }
        let number =
            (remap(pointer.x, rect.x_range(), numbers.clone()) as u16).clamp(lowest, highest);
        match ui.data(|data| data.get_temp(response.id)) {
            Some(true) => range[1] = number.max(range[0]),
            _ => range[0] = number.min(range[1]),
        }
    }
    response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    let most = counts.iter().copied().max().unwrap_or(0).max(1) as f32;
    for (number, &count) in (lowest..).zip(counts) {
        let top = rect.bottom() - (rect.height() - 8.0) * count as f32 / most;
        let fill = if (range[0]..=range[1]).contains(&number) {
            palette.accent.gamma_multiply(0.7)
        } else {
            palette.border
        };
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(x_of(number)..=x_of(number + 1) - 0.5, top..=rect.bottom()),
            0.0,
            fill,
        );
    }
    let (axis, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
    for number in (lowest..=highest).filter(|number| number % 10 == 0) {
        ui.painter().text(
            pos2(x_of(number), axis.top() + 2.0),
            eframe::egui::Align2::CENTER_CENTER,
            number,
            crate::app::theme::small(),
            palette.muted,
        );
    }
    for x in edges(*range) {
        ui.painter().vline(x, rect.y_range(), (1.5, palette.accent));
        ui.painter().circle(pos2(x, rect.top() + 6.0), 5.0, palette.surface, (1.5, palette.accent));
    }
    ui.horizontal(|ui| {
        let [from, to] = *range;
        ui.add(DragValue::new(&mut range[0]).range(0..=to).update_while_editing(false))
            .accessible_name(names[0]);
        ui.label("to");
        ui.add(
            DragValue::new(&mut range[1]).range(from..=highest.max(to)).update_while_editing(false),
        )
        .accessible_name(names[1]);
    });
    *range != before
}
