//! The list editor: which list, where it comes from, and what can be done to it as a whole.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::{self, AtomExt, Button, Label, RichText, Ui};

use super::add_field::AddField;
use super::entries::EntryList;
use crate::app::dialogs::Dialog;
use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::theme::{self, Palette};
use crate::app::widgets::report::Focus;
use crate::app::widgets::{callout_ui, choice_ui, icon_button_ui, note_ui, sides_ui};
use crate::concepts::Analysis;
use crate::concepts::paper::Paper;
use crate::jobs::Live;
use crate::lists::builtin::BuiltIn;
use crate::lists::resolve::{Counting, Remark, Resolved};
use crate::lists::{WordList, builtin};
use crate::project::ListId;
use crate::project::concepts::Slot;
use crate::report::figure::Tone;
use crate::report::wording::{capitalised, count, shortened};
use crate::vectors::Vectors;

#[derive(Default)]
pub struct Editor {
    shown: Option<ListId>,
    pub add_field: AddField,
    entries: EntryList,
    /// Of a list that is not one of the study's.
    resolved: Live<(Arc<Vectors>, Arc<WordList>), Resolved>,
}

impl Editor {
    pub fn shown(&self) -> ListId {
        self.shown.unwrap_or(ListId::Targets(0))
    }

    pub fn show(&mut self, id: ListId) {
        *self = Self { shown: Some(id), ..Self::default() };
    }

    /// `lists` are those to choose from.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        lists: &[ListId],
        analysis: Option<&Analysis>,
        focus: &mut Focus,
    ) {
        let mut id = self.shown.filter(|id| lists.contains(id)).unwrap_or(lists[0]);
        tabs_ui(ui, shell, lists, &mut id);
        if self.shown != Some(id) {
            self.show(id);
        }
        let place = shell.project().study_lists().iter().position(|&other| other == id);
        if let (None, Some(vectors)) = (place, shell.vectors()) {
            let inputs = (vectors, Arc::clone(shell.project().list(id)));
            self.resolved.follow(
                &shell.jobs,
                "Looking up words",
                inputs,
                |(vectors, list), progress| {
                    Resolved::new(list, vectors, Counting::default(), progress)
                },
            );
        }
        let own = self.resolved.value().cloned();
        let resolved = place.map_or(own.as_deref(), |place| analysis?.lists().nth(place));
        heading_ui(ui, shell, id, resolved);
        origin_ui(ui, shell, id, resolved);
        self.add_field.ui(ui, shell, id);
        self.entries.ui(ui, shell, id, resolved, focus);
    }
}

/// A list's name on its tab, and its colour.
fn tab(shell: &Shell, id: ListId) -> (String, Tone) {
    let name = shell.project().list(id).name.clone();
    match id {
        ListId::Targets(_) => ("targets".into(), Tone::Neutral),
        ListId::Group(group) | ListId::StudyGroup(_, group) => (name, Tone::Group(group)),
        ListId::Other(Slot::MoreGroup(place)) => (name, Tone::Group(2 + place)),
        ListId::Other(Slot::Crossed(place)) => (name, Tone::Group(place % 2)),
        ListId::Other(Slot::OfFour(place)) => {
            (format!("{}: {name}", ["X", "Y", "A", "B"][place % 4]), Tone::Neutral)
        }
        ListId::Other(Slot::Valence(_)) => (name, Tone::Neutral),
        ListId::Other(Slot::Generics) => ("generics".into(), Tone::Neutral),
        ListId::Other(Slot::Kept) => ("kept words".into(), Tone::Neutral),
    }
}

fn tabs_ui(ui: &mut Ui, shell: &Shell, lists: &[ListId], shown: &mut ListId) {
    if lists.len() > 6 {
        return choice_ui(
            ui,
            "List to edit",
            shown,
            lists.iter().map(|&id| (id, capitalised(&tab(shell, id).0))),
        );
    }
    let (palette, across) =
        (Palette::of(ui), if lists.len() % 3 == 1 { 2 } else { lists.len().min(3) });
    let width = (ui.available_width() + 4.0) / across as f32 - 4.0;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 4.0;
        for row in lists.chunks(across) {
            ui.horizontal(|ui| {
                for &id in row {
                    let (name, tone) = tab(shell, id);
                    let dot = RichText::new("●").small().color(palette.tone(tone));
                    let button = Button::new((dot, capitalised(&name).atom_shrink(true)))
                        .selected(*shown == id)
                        .truncate();
                    if ui
                        .add_sized([width, 28.0], button)
                        .accessible_name(format!("Edit the {name}"))
                        .clicked()
                    {
                        *shown = id;
                    }
                }
            });
        }
    });
}

fn heading_ui(ui: &mut Ui, shell: &mut Shell, id: ListId, resolved: Option<&Resolved>) {
    let list = shell.project().list(id).clone();
    let right = |ui: &mut Ui| {
        let button = icon_button_ui(ui, icons::MORE, "More for this list");
        egui::Popup::menu(&button).show(|ui| menu_ui(ui, shell, id, &list, resolved));
        if let Some(resolved) = resolved {
            let edited = if list.is_edited() { "edited · " } else { "" };
            let (used, all) = (resolved.items.len(), resolved.list.entries.len());
            let of_all = if used < all { format!(" of {}", count(all)) } else { String::new() };
            ui.label(RichText::new(format!("{edited}{}{of_all} used", count(used))).small().weak());
        }
    };
    sides_ui(ui, right, |ui| {
        _ = ui.add(Label::new(RichText::new(&list.name).font(theme::bold(14.0))).truncate())
    });
}

fn menu_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    id: ListId,
    list: &WordList,
    resolved: Option<&Resolved>,
) {
    let mut dialog_ui = |ui: &mut Ui, text: &str, dialog: Dialog| {
        if ui.button(text).clicked() {
            shell.dialog = Some(dialog);
        }
    };
    dialog_ui(ui, "Add words from a file…", Dialog::open(Destination::AddTo(id)));
    dialog_ui(ui, "Replace with a file…", Dialog::open(Destination::Replace(id)));
    dialog_ui(ui, "Rename…", Dialog::Rename { id, name: list.name.clone() });
    ui.menu_button("Replace with a built-in list", |ui| {
        let mut lists_ui = |ui: &mut Ui, lists: &[BuiltIn]| {
            for built_in in lists {
                if ui.button(&built_in.list.name).on_hover_text(built_in.source).clicked() {
                    shell.document.edit(format!("replacing “{}”", list.name), |project| {
                        *project.list_mut(id) = built_in.list.clone()
                    });
                }
            }
        };
        for family in builtin::all().chunk_by(|a, b| a.family == b.family) {
            match family[0].family {
                "" => lists_ui(ui, family),
                title => {
                    _ = ui.menu_button(title, |ui| {
                        egui::ScrollArea::vertical().show_keyed(ui, |ui| lists_ui(ui, family))
                    })
                }
            }
        }
    });
    if ui.button("Copy the list").clicked() {
        ui.copy_text(list.to_text());
    }
    ui.separator();
    let mut edit_ui = |text: &str, what: &str, is_enabled: bool, change: &dyn Fn(&mut WordList)| {
        if ui.add_enabled(is_enabled, Button::new(text)).clicked() {
            shell.document.edit(what, |project| change(project.list_mut(id)));
        }
    };
    let missing: HashSet<&str> =
        resolved.map(Resolved::missing).unwrap_or_default().into_iter().collect();
    edit_ui(
        "Switch all on",
        "switching all on",
        list.entries.iter().any(|entry| entry.off),
        &|list| list.entries.iter_mut().for_each(|entry| entry.off = false),
    );
    edit_ui(
        "Remove the missing words",
        "removing the missing words",
        !missing.is_empty(),
        &|list| list.entries.retain(|entry| !missing.contains(entry.word.as_str())),
    );
    edit_ui("Remove all words", "removing all words", !list.entries.is_empty(), &|list| {
        (list.entries, list.based_on) = (Vec::new(), None)
    });
    if let ListId::Targets(study) = id
        && shell.project().study().paper.is_none()
        && ui.button("Remove this study").clicked()
    {
        shell
            .document
            .edit(format!("removing “{}”", list.name), |project| project.remove_study(study));
    }
}

fn origin_ui(ui: &mut Ui, shell: &mut Shell, id: ListId, resolved: Option<&Resolved>) {
    let (palette, list) = (Palette::of(ui), shell.project().list(id).clone());
    if let Some(origin) = list.origin() {
        match origin.caveat() {
            None if !origin.family.is_empty() => {
                _ = note_ui(ui, "From Caliskan et al. (2017).").on_hover_text(origin.source)
            }
            None => _ = note_ui(ui, "From the paper's own list.").on_hover_text(origin.source),
            Some(caveat) if !origin.family.is_empty() => {
                _ = note_ui(ui, format!("{}.", capitalised(caveat))).on_hover_text(origin.source)
            }
            Some(caveat) => callout_ui(ui, icons::INFO, [palette.muted, palette.sunken], |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add(
                    Label::new(RichText::new(format!("{}.", capitalised(caveat))).small()).wrap(),
                )
                .on_hover_text(origin.source);
                if ui
                    .link(RichText::new("Open the paper's own list in its place…").small())
                    .clicked()
                {
                    shell.dialog = Some(Dialog::open(Destination::Replace(id)));
                }
            }),
        }
    }
    let ListId::Targets(index) = id else { return };
    let study = shell.project().study();
    let has_repeats = resolved.is_some_and(|resolved| {
        resolved
            .remarks
            .iter()
            .any(|remarks| matches!(remarks.first(), Some(Remark::Repeat { .. })))
    });
    let mut as_published = study.as_published;
    if as_published || has_repeats && study.paper == Some(Paper::Study3) {
        let help = format!(
            "The paper counts a verb once for each valence and position. Otherwise a word of “{}” counts once for each label.",
            shortened(&list.name, 30)
        );
        if ui
            .checkbox(&mut as_published, "Count repeats, as published")
            .on_hover_text(help)
            .changed()
        {
            shell.document.edit("the way of counting", |project| {
                project.studies[index].as_published = as_published
            });
        }
    }
}
