//! A tab for each study, with its effect size.

use eframe::egui::Ui;

use crate::app::icons;
use crate::app::shell::Shell;
use crate::app::widgets::{icon_button_ui, tab_ui};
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
