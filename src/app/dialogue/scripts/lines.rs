//! A script's lines, with the references highlighted. A click dismisses a wrong one.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::{self, Align, Align2, Color32, Layout, Sense, TextFormat, Ui, vec2};

use super::inspector::correct;
use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::theme::{self, Palette};
use crate::app::widgets::marked_text::{Highlight, marked_text_ui};
use crate::app::widgets::paging::page_ui;
use crate::app::widgets::report::Focus;
use crate::app::widgets::{card_ui, note_ui, sides_ui, text_field, was_submitted};
use crate::dialogue::scripts::film::Film;
use crate::dialogue::scripts::library::Loaded;
use crate::dialogue::scripts::script::{Script, Tag};
use crate::jobs::{Live, Same};
use crate::report::Subject;

const ROW: f32 = 20.0;
/// A page of a dialogue holds no more than is set within a frame.
const BYTES_AT_ONCE: usize = 15_000;
const MOST_PASSAGES_AT_ONCE: usize = 60;
const MARGIN: f32 = 62.0;
/// Generous, so that a row of capitals still fits.
const LETTER_WIDTH: f32 = 7.4;

/// One row on the screen: a part of a line, or the space above a paragraph.
struct Row {
    line: usize,
    span: Range<usize>,
}

/// With the script that they are of.
type Rows = (Arc<Loaded>, Vec<Row>);

#[derive(Default)]
pub struct LinesView {
    rows: Live<(Same<Loaded>, usize), Rows>,
    search: String,
    is_not_found: bool,
    marked: Option<usize>,
    scrolls_to_mark: bool,
}

fn indent(tag: Tag) -> usize {
    match tag {
        Tag::Heading | Tag::Action | Tag::Transition => 0,
        Tag::Speech => 6,
        Tag::Parenthetical => 10,
        Tag::Cue => 14,
    }
}

fn wrap(script: &Script, columns: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, line) in script.lines.iter().enumerate() {
        let above = index.checked_sub(1).map(|above| &script.lines[above]);
        let opens_paragraph = above
            .is_some_and(|above| above.tag != line.tag || line.place.line > above.place.line + 1);
        if opens_paragraph && !matches!(line.tag, Tag::Speech | Tag::Parenthetical) {
            rows.push(Row { line: index, span: 0..0 });
        }
        let options = textwrap::Options::new(columns.saturating_sub(indent(line.tag)).max(20))
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        let (text, start) = (script.line_text(index), script.span(index..index).start);
        let mut at = 0;
        for piece in textwrap::wrap(text, options) {
            let from = at + text[at..].find(&*piece).unwrap_or(0);
            at = from + piece.len();
            rows.push(Row { line: index, span: start + from..start + at });
        }
    }
    rows
}

impl LinesView {
    pub fn go_to(&mut self, line: usize) {
        (self.marked, self.scrolls_to_mark) = (Some(line), true);
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, film: &Arc<Film>, focus: &mut Focus) {
        let columns = ((ui.available_width() - MARGIN - 40.0) / LETTER_WIDTH).min(96.0) as usize;
        self.rows.follow(
            &shell.jobs,
            "Setting the script",
            (Same(Arc::clone(&film.loaded)), columns),
            |(loaded, columns), _| Ok((Arc::clone(&loaded.0), wrap(&loaded.script, *columns))),
        );
        self.search_ui(ui, film.script());
        let Some(set) = self.rows.value().filter(|set| set.0 == film.loaded).cloned() else {
            return;
        };
        let rows = &set.1;
        let talk = if let Some(Subject::Item(index, _)) = focus.selected {
            film.conversations.get(index)
        } else {
            None
        };
        let lit = talk.map(|talk| {
            film.script().speeches[talk.speeches.start].lines.start
                ..film.script().speeches[talk.speeches.end - 1].lines.end
        });
        card_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = ROW;
            let mut area = egui::ScrollArea::vertical()
                .id_salt(&film.name)
                .auto_shrink(false)
                .max_height(ui.available_height() - 24.0);
            if let Some(line) = self.marked.filter(|_| {
                self.rows.stale_for().is_none() && std::mem::take(&mut self.scrolls_to_mark)
            }) {
                area = area.vertical_scroll_offset(
                    rows.partition_point(|row| row.line < line).saturating_sub(4) as f32 * ROW,
                );
            }
            area.show_keyed_rows(ui, ROW, rows.len(), |ui, shown| {
                for (index, row) in shown.clone().zip(&rows[shown]) {
                    let is_lit = lit
                        .as_ref()
                        .map_or(self.marked == Some(row.line), |lines| lines.contains(&row.line));
                    ui.push_id(index, |ui| row_ui(ui, shell, film, row, is_lit, focus));
                }
            });
        });
    }

    fn search_ui(&mut self, ui: &mut Ui, script: &Script) {
        let hint = format!("{} Find, then press Enter", icons::SEARCH);
        let field_ui = |ui: &mut Ui| {
            let field = ui
                .add(text_field(&mut self.search, &hint).desired_width(190.0))
                .accessible_name("Find in the script");
            self.is_not_found &= !field.changed();
            if was_submitted(ui, &field) {
                let (wanted, from) = (
                    self.search.trim().to_lowercase(),
                    self.marked.map_or(0, |line| line + 1).min(script.lines.len()),
                );
                let found = (from..script.lines.len())
                    .chain(0..from)
                    .find(|&line| script.line_text(line).to_lowercase().contains(&wanted));
                (self.marked, self.scrolls_to_mark, self.is_not_found) =
                    (found, true, found.is_none());
                field.request_focus();
            }
            self.is_not_found.then(|| note_ui(ui, "Not found."));
        };
        sides_ui(ui, field_ui, |ui| {
            let help = "Click a highlight to dismiss a wrong reference, or a cue to correct the character.";
            ui.add(egui::Label::new(egui::RichText::new(help).small().weak()).truncate());
        });
    }
}

fn row_ui(ui: &mut Ui, shell: &mut Shell, film: &Film, row: &Row, is_lit: bool, focus: &mut Focus) {
    let (palette, script) = (Palette::of(ui), film.script());
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    if row.span.is_empty() {
        return;
    }
    if is_lit {
        ui.painter().rect_filled(rect, 0.0, palette.accent_soft.gamma_multiply(0.6));
    }
    let line = &script.lines[row.line];
    if row.span.start == script.span(row.line..row.line).start {
        let number = if line.place.page == 0 {
            line.place.line.to_string()
        } else {
            format!("p. {}", line.place.page)
        };
        ui.painter().text(
            rect.left_center() + vec2(MARGIN - 18.0, 0.0),
            Align2::RIGHT_CENTER,
            number,
            theme::small(),
            palette.neutral,
        );
    }
    let text_area = rect.with_min_x(rect.left() + MARGIN + indent(line.tag) as f32 * LETTER_WIDTH);
    let mut ui = ui.new_child(
        egui::UiBuilder::new().max_rect(text_area).layout(Layout::left_to_right(Align::Center)),
    );
    span_ui(&mut ui, shell, film, row.span.clone(), f32::INFINITY, focus);
}

/// Whole speeches, wrapped to the room there is.
pub fn speeches_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    film: &Film,
    speeches: Range<usize>,
    focus: &mut Focus,
) {
    let script = film.script();
    ui.spacing_mut().item_spacing.y = 1.0;
    let passages = script.speeches[speeches.clone()]
        .iter()
        .flat_map(|speech| script.passages(speech.lines.clone()));
    let spans: Vec<(Tag, Range<usize>)> =
        passages.map(|(tag, lines)| (tag, script.span(lines))).collect();
    let longest = spans.iter().fold(1, |longest, (_, span)| span.len().max(longest));
    let at_once = (BYTES_AT_ONCE / longest).clamp(4, MOST_PASSAGES_AT_ONCE);
    let page = ui.push_id(speeches.start, |ui| page_ui(ui, spans.len(), at_once)).inner;
    for (tag, span) in &spans[page] {
        ui.add_space(if *tag == Tag::Cue { 6.0 } else { 0.0 });
        span_ui(ui, shell, film, span.clone(), ui.available_width(), focus);
    }
}

/// A part of the script's text that has one tag.
fn span_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    film: &Film,
    span: Range<usize>,
    wrap_width: f32,
    focus: &mut Focus,
) {
    let (palette, script) = (Palette::of(ui), film.script());
    let (line, text) = (
        script.line_at(span.start),
        script.text()[span.clone()].trim_end().replace(['\n', '\t'], " "),
    );
    let speech =
        script.speeches.partition_point(|speech| speech.lines.start <= line).checked_sub(1);
    let speaker = speech
        .filter(|&speech| script.speeches[speech].lines.contains(&line))
        .map(|speech| film.cast.speakers[speech]);
    let format = match (script.lines[line].tag, speaker) {
        (Tag::Cue, Some(speaker)) => {
            let (name, gender) = (&film.cast.characters[speaker].name, film.parts[speaker].gender);
            let action = Some(format!("Character {name}"));
            let whole = Highlight {
                range: 0..text.len(),
                fill: Color32::TRANSPARENT,
                is_struck: false,
                hint: format!("{name}: {}", gender.name()),
                action,
            };
            if marked_text_ui(
                ui,
                &text,
                &TextFormat::simple(theme::bold(13.0), palette.tone(gender.tone())),
                &[whole],
                wrap_width,
            )
            .is_some()
            {
                focus.selected = Some(Subject::Character(name.as_str().into()));
            }
            return;
        }
        (Tag::Heading, _) => TextFormat::simple(theme::bold(13.0), palette.text),
        (Tag::Speech, _) => TextFormat::simple(theme::body(), palette.text),
        _ => TextFormat::simple(theme::body(), palette.muted),
    };
    let first = film.references.partition_point(|found| found.reference.range.start < span.start);
    let within = film.references[first..]
        .iter()
        .take_while(|found| found.reference.range.start < span.start + text.len());
    let highlights: Vec<Highlight> = within
        .map(|found| {
            let (reference, verb) =
                (&found.reference, if found.is_dismissed { "Restore" } else { "Dismiss" });
            let fill = if found.is_dismissed {
                palette.sunken
            } else {
                palette.tone(reference.gender.tone()).gamma_multiply(0.28)
            };
            Highlight {
                range: reference.range.start - span.start
                    ..(reference.range.end - span.start).min(text.len()),
                fill,
                is_struck: found.is_dismissed,
                hint: format!(
                    "A {} reference: {}. Click to {} it.",
                    reference.gender.name(),
                    reference.source.name(),
                    verb.to_lowercase()
                ),
                action: Some(format!("{verb} “{}”", &script.text()[reference.range.clone()])),
            }
        })
        .collect();
    if let Some(clicked) = marked_text_ui(ui, &text, &format, &highlights, wrap_width) {
        let dismissal = film.dismissals().swap_remove(first + clicked);
        let verb = if highlights[clicked].is_struck { "restoring" } else { "dismissing" };
        correct(shell, film, format!("{verb} “{}”", dismissal.word), |corrections| {
            corrections.toggle(dismissal)
        });
    }
}
