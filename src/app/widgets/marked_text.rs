//! Text in which some words are highlighted, explain themselves on hover, and can be clicked.

use std::ops::Range;

use eframe::egui::text::{CCursor, LayoutJob};
use eframe::egui::{Color32, CursorIcon, Label, Role, Sense, Stroke, TextFormat, Ui, WidgetInfo};

use crate::app::keyboard::Explained;

/// A longer text is a pasted document, and would hold up the window.
const MOST_SHOWN_BYTES: usize = 3_000;

pub struct Highlight {
    /// In order, and in bytes.
    pub range: Range<usize>,
    pub fill: Color32,
    pub is_struck: bool,
    pub hint: String,
    /// What a click does, if anything.
    pub action: Option<String>,
}

/// Returns the index of the highlight that was clicked.
pub fn marked_text_ui(
    ui: &mut Ui,
    text: &str,
    format: &TextFormat,
    highlights: &[Highlight],
    wrap_width: f32,
) -> Option<usize> {
    let (is_cut, text) =
        (text.len() > MOST_SHOWN_BYTES, &text[..text.floor_char_boundary(MOST_SHOWN_BYTES)]);
    let shown = highlights.iter().take_while(|highlight| highlight.range.end <= text.len());
    let highlights = &highlights[..shown.count()];
    let (mut job, mut at) = (LayoutJob::default(), 0);
    job.wrap.max_width = wrap_width;
    for highlight in highlights {
        let start = highlight.range.start.max(at);
        let strikethrough =
            if highlight.is_struck { Stroke::new(1.0, format.color) } else { Stroke::NONE };
        job.append(&text[at..start], 0.0, format.clone());
        at = highlight.range.end.max(start);
        job.append(
            &text[start..at],
            0.0,
            TextFormat { background: highlight.fill, strikethrough, ..format.clone() },
        );
    }
    job.append(&text[at..], 0.0, format.clone());
    let galley = ui.painter().layout_job(job);
    let label = ui.add(Label::new(std::sync::Arc::clone(&galley)).selectable(false));

    let (mut clicked, mut chars, mut counted_to) = (None, 0, 0);
    for (index, highlight) in
        highlights.iter().enumerate().filter(|_| ui.is_rect_visible(label.rect))
    {
        chars += text
            [std::mem::replace(&mut counted_to, highlight.range.start)..highlight.range.start]
            .chars()
            .count();
        let first =
            galley.pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(chars) });
        let last = galley
            .pos_from_cursor(CCursor::new(chars + text[highlight.range.clone()].chars().count()));
        let area = first.union(last).translate(label.rect.min.to_vec2());
        let sense = if highlight.action.is_some() {
            Sense::click()
        } else {
            Sense::focusable_noninteractive()
        };
        let mut response =
            ui.interact(area, label.id.with(index), sense).explained(&highlight.hint);
        if let Some(action) = &highlight.action {
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, action));
            response = response.on_hover_cursor(CursorIcon::PointingHand);
        } else {
            let name = || format!("{}: {}", &text[highlight.range.clone()], highlight.hint);
            response.widget_info(|| WidgetInfo::labeled(Role::Mark, true, name()));
        }
        clicked = clicked.or(response.clicked().then_some(index));
    }
    if is_cut {
        super::note_ui(ui, "The rest is counted, but not shown.");
    }
    clicked
}
