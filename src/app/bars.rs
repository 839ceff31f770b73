//! The frame around the workspaces.

use std::time::Duration;

use eframe::egui::{
    self, Align2, Frame, Id, Label, Margin, Panel, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::dialogs::Dialog;
use super::keyboard::{self, Explained, Region};
use super::menus::{self, Command};
use super::opening::Destination;
use super::shell::{Severity, Shell, Workspace};
use super::theme::{self, Palette, RADIUS};
use super::widgets::{callout_ui, icon_button_ui, note_ui, sides_ui};
use super::{PRESENT, icons};
use crate::report::wording::shortened;
use crate::vectors::Source;

/// Quicker jobs would only flicker in the status bar.
const SHOW_JOBS_AFTER: Duration = Duration::from_millis(120);

fn bar_frame(ui: &Ui, vertical_margin: i8) -> Frame {
    Frame::new().fill(Palette::of(ui).surface).inner_margin(Margin::symmetric(12, vertical_margin))
}

/// Returns whether the user asked to present.
pub fn top_ui(ui: &mut Ui, shell: &mut Shell) -> bool {
    let mut presents = false;
    Panel::top("top").resizable(false).frame(bar_frame(ui, 8)).show(ui, |ui| {
        keyboard::region_ui(ui, Region::Bar, |ui| {
            ui.horizontal(|ui| {
                logo_ui(ui);
                ui.add_space(12.0);
                if ui
                    .button(format!("{} Open…", icons::OPEN))
                    .accessible_name("Open…")
                    .explained(format!(
                        "Vectors, lists, scripts, tables or a project ({})",
                        ui.format_shortcut(&Command::Open.shortcut())
                    ))
                    .clicked()
                {
                    shell.dialog = Some(Dialog::open(Destination::Suitable));
                }
                menus::project_ui(ui, shell);
                menus::analyses_ui(ui, shell);
                let document = &mut shell.document;
                let mut step_ui = |icon: &str, verb: &str, what: Option<&str>| {
                    let name = what.map_or(verb.into(), |what| format!("{verb} {what}"));
                    ui.add_enabled_ui(what.is_some(), |ui| icon_button_ui(ui, icon, &name))
                        .inner
                        .clicked()
                };
                let (undo, redo) = (
                    step_ui(icons::UNDO, "Undo", document.next_undo()),
                    step_ui(icons::REDO, "Redo", document.next_redo()),
                );
                if undo {
                    document.undo();
                } else if redo {
                    document.redo();
                }
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    if icon_button_ui(ui, icons::SETTINGS, "Settings").clicked() {
                        shell.dialog = Some(Dialog::Settings(<_>::default()));
                    }
                    let name = format!("Present full screen ({})", ui.format_shortcut(&PRESENT));
                    presents = icon_button_ui(ui, icons::PRESENT, &name).clicked();
                    if shell.workspace == Workspace::Lessons {
                        note_ui(ui, "Lessons use the built-in material");
                        return;
                    }
                    vectors_menu_ui(ui, shell);
                    if let Some(vectors) = shell.vectors() {
                        let summary = ui.add(
                            Label::new(RichText::new(vectors.summary()).small().weak()).truncate(),
                        );
                        vectors.subset().map(|subset| {
                            summary.explained(format!(
                                "{} A full file has the words that this subset lacks.",
                                subset.notice
                            ))
                        });
                    }
                });
            })
        });
    });
    presents
}

fn logo_ui(ui: &mut Ui) {
    let palette = Palette::of(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
    ui.painter().rect_filled(rect, RADIUS, palette.accent);
    let slant = vec2(6.0, -3.5);
    ui.painter()
        .line_segment([rect.center() - slant, rect.center() + slant], (1.8, palette.on_accent));
    for end in [-slant, slant] {
        ui.painter().circle_filled(rect.center() + end, 2.6, palette.on_accent);
    }
    ui.label(RichText::new("Slantscope").font(theme::bold(15.0)));
}

fn vectors_menu_ui(ui: &mut Ui, shell: &mut Shell) {
    let (vector_sets, active) =
        (shell.project().vector_sets.clone(), shell.project().vectors.clone());
    let menu = ui.menu_button(
        format!("{} {} {}", icons::VECTORS, shortened(&active.name(), 36), icons::MENU),
        |ui| {
            ui.set_width(320.0);
            note_ui(ui, "Compute on");
            for source in &vector_sets {
                let (mut is_closed, mut is_chosen) = (false, false);
                sides_ui(
                    ui,
                    |ui| {
                        is_closed = *source != Source::BuiltIn
                            && icon_button_ui(ui, icons::CLOSE, &format!("Close {}", source.name()))
                                .clicked()
                    },
                    |ui| {
                        let choice = ui.radio(*source == active, shortened(&source.name(), 36));
                        is_chosen = choice.clicked();
                        if let Source::File { path, .. } = source {
                            choice.explained(path.display().to_string());
                        }
                    },
                );
                if is_closed {
                    shell.document.edit(format!("closing {}", source.name()), |project| {
                        project.close_vectors(source)
                    });
                } else if is_chosen {
                    shell.document.edit(format!("turning to {}", source.name()), |project| {
                        project.use_vectors(source)
                    });
                }
            }
            ui.separator();
            if ui
                .button((icons::OPEN, "Open a vector file…"))
                .accessible_name("Open a vector file…")
                .clicked()
            {
                shell.dialog = Some(Dialog::open(Destination::Vectors));
            }
            if ui
                .button((icons::DOWNLOAD, "Download published vectors…"))
                .accessible_name("Download published vectors…")
                .clicked()
            {
                shell.dialog = Some(Dialog::Downloads(<_>::default()));
            }
        },
    );
    menu.response.accessible_name(format!("Vectors: {}", active.name()));
}

pub fn workspaces_ui(ui: &mut Ui, shell: &mut Shell) {
    let list_ui = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for workspace in Workspace::ALL {
            if workspace.is_offered_in(shell.project())
                && workspace_ui(ui, workspace, shell.workspace == workspace)
            {
                shell.workspace = workspace;
            }
        }
    };
    Panel::left("workspaces")
        .exact_size(88.0)
        .resizable(false)
        .frame(bar_frame(ui, 10).inner_margin(Margin::symmetric(5, 10)))
        .show(ui, |ui| keyboard::region_ui(ui, Region::Workspaces, list_ui));
}

/// Whether it was chosen.
fn workspace_ui(ui: &mut Ui, workspace: Workspace, is_current: bool) -> bool {
    let (icon, name) = match workspace {
        Workspace::Concepts => (icons::CONCEPTS, "Concepts"),
        Workspace::Words => (icons::WORDS, "Words"),
        Workspace::Associations => (icons::ASSOCIATIONS, "Associations"),
        Workspace::Statements => (icons::STATEMENTS, "Statements"),
        Workspace::Dialogue => (icons::DIALOGUE, "Dialogue"),
        Workspace::Lessons => (icons::LESSONS, "Lessons"),
        Workspace::Compare => (icons::COMPARE, "Compare"),
        Workspace::Review => (icons::REVIEW, "Review"),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 52.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, name));
    let (palette, painter) = (Palette::of(ui), ui.painter());
    if is_current || response.hovered() {
        painter.rect_filled(
            rect,
            RADIUS + 2,
            if is_current { palette.accent_soft } else { palette.sunken },
        );
    }
    let colour = if is_current { palette.accent } else { palette.muted };
    for (text, font, drop) in
        [(icon, egui::FontId::proportional(22.0), -9.0), (name, theme::bold(11.0), 14.0)]
    {
        painter.text(rect.center() + vec2(0.0, drop), Align2::CENTER_CENTER, text, font, colour);
    }
    response.clicked()
}

pub fn status_ui(ui: &mut Ui, shell: &mut Shell) {
    let palette = Palette::of(ui);
    let saving = shell.document.save_state();
    let jobs: Vec<_> =
        shell.jobs.running().into_iter().filter(|job| job.elapsed() > SHOW_JOBS_AFTER).collect();
    Panel::bottom("status").resizable(false).frame(bar_frame(ui, 1)).show(ui, |ui| {
        if let Some(failure) = &saving.failure {
            ui.horizontal(|ui| {
                if ui.small_button("Save as…").clicked() {
                    shell.dialog = Some(Dialog::save_as(shell));
                }
                ui.add(
                    Label::new(
                        RichText::new(format!("Not saved. {failure}"))
                            .small()
                            .color(palette.danger),
                    )
                    .truncate(),
                );
            });
        }
        let saved_ui = |ui: &mut Ui| {
            if saving.failure.is_none() {
                ui.label(
                    RichText::new(format!("{} Saves automatically", icons::DONE)).small().weak(),
                )
                .explained(saving.path.display().to_string());
            }
        };
        sides_ui(ui, saved_ui, |ui| {
            if jobs.is_empty() {
                note_ui(
                    ui,
                    "Click any dot, box or row to see what is behind it. Drop files anywhere. F1 lists the keys.",
                );
            }
            for job in jobs.iter().take(2) {
                let stage = Some(job.progress.stage())
                    .filter(|stage| !stage.is_empty())
                    .map_or(String::new(), |stage| format!(": {}", stage.to_lowercase()));
                ui.label(RichText::new(format!("{}{stage}", shortened(&job.title, 36))).small());
                ui.add(
                    egui::ProgressBar::new(job.progress.fraction().unwrap_or(0.0))
                        .desired_width(110.0)
                        .desired_height(6.0)
                        .fill(palette.accent),
                )
                .accessible_name(&job.title);
                if ui
                    .small_button("Cancel")
                    .accessible_name(format!("Cancel: {}", job.title))
                    .clicked()
                {
                    job.progress.cancel();
                }
            }
            if jobs.len() > 2 {
                note_ui(ui, format!("and {} more", jobs.len() - 2));
            }
        });
    });
}

pub fn notices_ui(ui: &Ui, shell: &mut Shell) {
    let palette = Palette::of(ui);
    shell.notices.retain(|notice| {
        notice.severity.lifetime().is_none_or(|time| notice.since.elapsed() < time)
    });
    if shell.notices.is_empty() {
        return;
    }
    egui::Area::new(Id::unique("notices"))
        .anchor(Align2::RIGHT_BOTTOM, vec2(-20.0, -40.0))
        .order(egui::Order::Foreground)
        .show(ui, |ui| {
            ui.set_width(520.0);
            shell.notices.retain(|notice| {
                let (icon, colours) = match notice.severity {
                    Severity::Done => (icons::DONE, [palette.accent, palette.accent_soft]),
                    Severity::Caution => (icons::INFO, [palette.caution, palette.caution_soft]),
                    Severity::Failure => (icons::CAUTION, [palette.danger, palette.danger_soft]),
                };
                if let Some(time) = notice.severity.lifetime() {
                    ui.request_repaint_after(time.saturating_sub(notice.since.elapsed()));
                }
                let mut stays = true;
                Frame::new()
                    .shadow(ui.visuals().popup_shadow)
                    .stroke((1.0, colours[0]))
                    .corner_radius(RADIUS)
                    .show(ui, |ui| {
                        callout_ui(ui, icon, colours, |ui| {
                            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                                stays = !icon_button_ui(ui, icons::CLOSE, "Dismiss").clicked();
                                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                                    ui.add(Label::new(shortened(&notice.text, 900)).wrap())
                                });
                            });
                        });
                    });
                stays
            });
        });
}

pub fn drop_hint_ui(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let (palette, rect) = (Palette::of(ui), ui.content_rect());
        let painter =
            ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("drop")));
        painter.rect_filled(rect, 0.0, palette.accent_soft.gamma_multiply(0.9));
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            theme::bold(22.0),
            palette.accent,
        );
    }
}
