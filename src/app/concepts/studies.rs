//! A tab for each study, with its effect size.

use eframe::egui::{self, Align2, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::app::icons;
use crate::app::shell::Shell;
use crate::app::theme::{self, Palette, RADIUS};
use crate::app::widgets::icon_button_ui;
use crate::concepts::{Analysis, Inputs};
use crate::jobs::Live;
use crate::lists::WordList;
use crate::report::wording::{decimal, shortened};

pub fn tabs_ui(ui: &mut Ui, shell: &mut Shell, analyses: &[Live<Inputs, Analysis>]) {
    let project = shell.project().clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for (index, (study, live)) in project.studies.iter().zip(analyses).enumerate() {
            let title = study.paper.map_or(shortened(&study.title(), 22), |paper| {
                format!("{} · {}", paper.number(), paper.topic())
            });
            let effect = match live.value().map(|analysis| &analysis.findings) {
                Some(Ok(findings)) => format!("d = {}", decimal(findings.main.effect.d, 3)),
                Some(Err(_)) => "no result".into(),
                None => "…".into(),
            };
            if tab_ui(
                ui,
                &title,
                &effect,
                &format!("{}: {effect}", study.title()),
                index == project.current_study,
            ) {
                shell.document.navigate(|project| project.current_study = index);
            }
        }
        if icon_button_ui(ui, icons::ADD, "New study with your own words").clicked() {
            shell.document.edit("adding a study", |project| {
                project.add_study(WordList::new("my words", Vec::new()))
            });
        }
    });
    ui.add_space(4.0);
}

fn tab_ui(ui: &mut Ui, title: &str, detail: &str, name: &str, is_current: bool) -> bool {
    let palette = Palette::of(ui);
    let title = ui.painter().layout_no_wrap(
        title.into(),
        theme::bold(13.0),
        if is_current { palette.accent } else { palette.text },
    );
    let (rect, response) =
        ui.allocate_exact_size(vec2((title.size().x + 22.0).max(96.0), 44.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_current, name));
    let outline = if is_current || response.has_focus() || response.hovered() {
        palette.accent
    } else {
        palette.border
    };
    ui.painter().rect(
        rect,
        RADIUS + 2,
        if is_current { palette.accent_soft } else { palette.surface },
        Stroke::new(1.0, outline),
        StrokeKind::Inside,
    );
    ui.painter().galley(rect.min + vec2(11.0, 6.0), title, palette.text);
    ui.painter().text(
        rect.left_bottom() + vec2(11.0, -6.0),
        Align2::LEFT_BOTTOM,
        detail,
        theme::small(),
        palette.muted,
    );
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
