//! The rows of the list editor. Only those in view are drawn.

use std::sync::Arc;

use eframe::egui::{self, Button, Checkbox, RichText, Ui, vec2};

use crate::app::icons;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::shell::Shell;
use crate::app::theme::{Palette, ROW_HEIGHT};
use crate::app::widgets::report::Focus;
use crate::app::widgets::{icon_button_ui, note_ui, sides_ui, text_field};
use crate::lists::labels::Meaning;
use crate::lists::resolve::{Remark, Resolved};
use crate::lists::{Entry, WordList};
use crate::project::ListId;
use crate::report::Subject;
use crate::report::figure::Tone;
use crate::report::wording::{count, shortened};

#[derive(Default)]
pub struct EntryList {
    filter: String,
    only_marked: bool,
    /// The row being retyped, and its text.
    retyping: Option<(usize, String)>,
    /// The list as last drawn, to notice words being added.
    drawn: Option<(ListId, Arc<WordList>)>,
    newest: Option<Subject>,
    seeks_end: bool,
}

/// What the user did to one row.
enum Action {
    Change(String, Entry),
    Switch,
    Remove,
}

impl EntryList {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        id: ListId,
        resolved: Option<&Resolved>,
        focus: &mut Focus,
    ) {
        let list = Arc::clone(shell.project().list(id));
        let has_grown = self.notice_changes(id, &list);
        // The remarks may be those of the list a moment ago.
        let remarks = |index: usize| {
            let current = resolved.filter(|resolved| {
                resolved
                    .list
                    .entries
                    .get(index)
                    .is_some_and(|entry| entry.word == list.entries[index].word)
            });
            current.map_or(&[][..], |resolved| resolved.remarks[index].as_slice())
        };
        let marked = resolved.map_or(0, |resolved| {
            resolved.remarks.iter().filter(|remarks| !remarks.is_empty()).count()
        });
        self.only_marked &= marked > 0;
        let toggle_ui = |ui: &mut Ui| {
            if marked > 0 {
                let button = Button::new(
                    RichText::new(format!("{} {}", icons::CAUTION, count(marked)))
                        .color(Palette::of(ui).caution),
                )
                .selected(self.only_marked);
                let help = "Show only the words that are missing, repeated or otherwise marked";
                self.only_marked ^= ui.add(button).accessible_name(help).explained(help).clicked();
            }
        };
        sides_ui(ui, toggle_ui, |ui| {
            _ = ui
                .add(text_field(&mut self.filter, &format!("{}  Find in this list", icons::SEARCH)))
                .accessible_name("Find in this list")
        });

        let filter = self.filter.trim().to_lowercase();
        let is_shown = |&index: &usize| {
            (!self.only_marked || !remarks(index).is_empty())
                && (filter.is_empty() || list.entries[index].word.to_lowercase().contains(&filter))
        };
        let shown: Vec<usize> = (0..list.entries.len()).filter(is_shown).collect();
        if shown.is_empty() {
            note_ui(
                ui,
                if list.entries.is_empty() {
                    "No words yet. Type one above and press Enter, or paste a list."
                } else {
                    "No word matches."
                },
            );
        }
        let groups = shell.project().group_names();
        let labels = matches!(id, ListId::Targets(_)).then_some(&groups);
        let mut area = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
        // The area learns its new length only by being drawn, so the end is sought in two frames.
        if std::mem::replace(&mut self.seeks_end, has_grown) || has_grown {
            ui.request_repaint();
            area = area.vertical_scroll_offset(
                ((shown.len() + 2) as f32 * ROW_HEIGHT - ui.available_height()).max(0.0),
            );
        }
        focus.spotlight.clone_from(&self.newest);
        let mut done = None;
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        area.show_keyed_rows(ui, ROW_HEIGHT, shown.len(), |ui, places| {
            ui.allow_widget_id_changes_in(ui.clip_rect());
            for &index in &shown[places] {
                let action = ui
                    .push_id(index, |ui| {
                        self.row_ui(ui, index, &list.entries[index], remarks(index), labels, focus)
                    })
                    .inner;
                done = done.take().or(action.map(|action| (index, action)));
            }
        });
        match done {
            Some((index, Action::Change(what, entry))) => {
                shell.document.edit(what, |project| project.list_mut(id).entries[index] = entry)
            }
            Some((index, Action::Switch)) => {
                // A repeat that stayed on would take the word's place.
                let Entry { word, label, off, .. } = &list.entries[index];
                shell.document.edit(
                    format!("switching “{word}” {}", if *off { "on" } else { "off" }),
                    |project| {
                        let same = project
                            .list_mut(id)
                            .entries
                            .iter_mut()
                            .filter(|other| other.word == *word && other.label == *label);
                        same.for_each(|entry| entry.off = !off);
                    },
                );
            }
            Some((index, Action::Remove)) => {
                shell
                    .document
                    .edit(format!("removing “{}”", list.entries[index].word), |project| {
                        _ = project.list_mut(id).entries.remove(index)
                    });
            }
            None => {}
        }
    }

    /// Whether words were just added at the end, which then come into view and into the spotlight.
    fn notice_changes(&mut self, id: ListId, list: &Arc<WordList>) -> bool {
        let Some((earlier_id, earlier)) = self
            .drawn
            .replace((id, Arc::clone(list)))
            .filter(|(_, earlier)| !Arc::ptr_eq(earlier, list))
        else {
            return false;
        };
        let has_grown = earlier_id == id
            && list.entries.len() > earlier.entries.len()
            && list.entries.starts_with(&earlier.entries);
        self.newest = list
            .entries
            .last()
            .filter(|_| has_grown && list.entries.len() == earlier.entries.len() + 1)
            .map(|entry| Subject::word(&entry.word));
        self.retyping = None;
        if has_grown {
            (self.filter, self.only_marked) = (String::new(), false);
        }
        has_grown
    }

    fn row_ui(
        &mut self,
        ui: &mut Ui,
        index: usize,
        entry: &Entry,
        remarks: &[Remark],
        groups: Option<&[String; 2]>,
        focus: &mut Focus,
    ) -> Option<Action> {
        let (palette, word, subject) = (Palette::of(ui), &entry.word, Subject::word(&entry.word));
        let rect = egui::Rect::from_min_size(
            ui.next_widget_position(),
            vec2(ui.available_width(), ROW_HEIGHT),
        );
        let is_hovered = ui.rect_contains_pointer(rect);
        if is_hovered {
            focus.spotlight = Some(subject.clone());
        }
        if focus.selected.as_ref() == Some(&subject) {
            ui.painter().rect_filled(rect, 4.0, palette.accent_soft);
        } else if is_hovered {
            ui.painter().rect_filled(rect, 4.0, palette.canvas);
        }
        let help = || remarks.iter().map(Remark::describe).collect::<Vec<String>>().join("\n");
        let (mut right_action, mut action) = (None, None);
        let right = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.visuals_mut().widgets.inactive.fg_stroke.color = palette.neutral;
            if icon_button_ui(ui, icons::CLOSE, &format!("Remove “{word}”")).clicked() {
                right_action = Some(Action::Remove);
            }
            if let Some(label) = groups.and_then(|groups| label_ui(ui, entry, groups, is_hovered)) {
                right_action = Some(Action::Change(
                    format!("labelling “{word}”"),
                    Entry { label, ..entry.clone() },
                ));
            }
            if let Some(first) = remarks.first() {
                let colour = if matches!(first, Remark::Missing(_)) {
                    palette.danger
                } else {
                    palette.caution
                };
                let tag = shortened(&first.tag(), 14) + if remarks.len() > 1 { " +" } else { "" };

                ui.label(RichText::new(tag).size(11.5).color(colour)).explained(help());
            }
        };
        sides_ui(ui, right, |ui| {
            ui.spacing_mut().interact_size = vec2(20.0, 20.0);
            ui.add_space(3.0);
            let mut is_on = !entry.off;
            if ui
                .add(Checkbox::without_text(&mut is_on))
                .accessible_name(format!("Use “{word}”"))
                .changed()
            {
                action = Some(Action::Switch);
            }
            if let Some((_, text)) = self.retyping.as_mut().filter(|(row, _)| *row == index) {
                let field = ui
                    .add(text_field(text, "").margin(vec2(4.0, 2.0)))
                    .accessible_name("Retype the word");
                let retyped = crate::table::trimmed(text);
                let is_abandoned =
                    retyped.is_empty() || ui.input(|input| input.key_pressed(egui::Key::Escape));
                if field.lost_focus() && !is_abandoned {
                    action = Some(Action::Change(
                        format!("retyping “{word}”"),
                        Entry { word: retyped.into(), ..entry.clone() },
                    ));
                }
                if field.lost_focus() {
                    self.retyping = None
                } else {
                    field.request_focus()
                }
                return;
            }
            let is_counted = !entry.off
                && !matches!(
                    remarks.first(),
                    Some(Remark::Missing(_) | Remark::Repeat { is_counted: false, .. })
                );
            let text =
                RichText::new(word).color(if is_counted { palette.text } else { palette.muted });
            ui.spacing_mut().button_padding.x = 2.0;
            let text = if entry.off { text.strikethrough() } else { text };
            let label = ui.add(
                Button::new((text, egui::Atom::grow()))
                    .frame(false)
                    .truncate()
                    .min_size(vec2(ui.available_width(), 22.0)),
            );
            if label.has_focus() {
                focus.spotlight = Some(subject.clone());
                if !remarks.is_empty() {
                    label.show_tooltip_text(help());
                }
            }
            if label.double_clicked()
                || label.has_focus() && ui.input(|input| input.key_pressed(egui::Key::F2))
            {
                self.retyping = Some((index, word.clone()));
            } else if label.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                focus.selected = Some(subject);
            }
        });
        right_action.or(action)
    }
}

/// The new label, if the user chose one.
fn label_ui(
    ui: &mut Ui,
    entry: &Entry,
    groups: &[String; 2],
    is_hovered: bool,
) -> Option<Option<String>> {
    let palette = Palette::of(ui);
    let group = Meaning::of(entry.label.as_deref(), groups).group();
    let (text, colour) = match group {
        Some(group) => (shortened(&groups[group], 8), palette.tone(Tone::Group(group))),
        None => ("label".into(), if is_hovered { palette.muted } else { palette.neutral }),
    };
    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
    let button = Button::new(RichText::new(text).size(11.5).color(colour))
        .corner_radius(9.0)
        .stroke(egui::Stroke::NONE)
        .fill(colour.gamma_multiply(if group.is_some() { 0.13 } else { 0.0 }));
    let response = ui.add(button).accessible_name(format!("Label of “{}”", entry.word));
    let mut chosen = None;
    egui::Popup::menu(&response).show(|ui| {
        for (choice, name) in groups
            .iter()
            .enumerate()
            .map(|(group, name)| (Some(group), format!("Stereotypical of {name}")))
            .chain([(None, "No label".into())])
        {
            if ui.selectable_label(choice == group, name).clicked() {
                chosen = Some(choice.map(|group| groups[group].clone()));
            }
        }
    });
    chosen
}
