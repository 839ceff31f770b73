//! A tab for each study, with its effect size.

use eframe::egui::{TextWrapMode, Ui};

use super::View;
use crate::app::icons;
use crate::app::keyboard::Explained;
use crate::app::shell::Shell;
use crate::app::widgets::{icon_button_ui, tab_row_ui, tab_ui};
use crate::concepts::{Analysis, Inputs};
use crate::jobs::Live;
use crate::lists::WordList;
use crate::project::ListId;
use crate::project::concepts::LANGUAGES;
use crate::report::wording::{decimal, shortened};

pub fn tabs_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    analyses: &[Live<Inputs, Analysis>],
    view: &mut View,
) {
    let project = shell.project().clone();
    let uses_the_study = !matches!(view.lists(&project)[0], ListId::Other(_));
    tab_row_ui(ui, |ui| {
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
                index == project.current_study && uses_the_study,
            ) {
                shell.document.navigate(|project| {
                    project.current_study = index;
                    // Choosing a study here means to measure it.
                    if matches!(view, View::Measures | View::Grid) {
                        project.concepts_mut().on_study = true;
                    }
                });
            }
        }
        if icon_button_ui(ui, icons::ADD, "New study with your own words").clicked() {
            shell.document.edit("adding a study", |project| {
                project.add_study(WordList::new("my words", Vec::new()))
            });
            *view = View::Result;
        }
        let menu = ui
            .menu_button(format!("Ready studies {}", icons::MENU), |ui| ready_ui(ui, shell, view));
        menu.response
            .accessible_name("Ready studies")
            .explained("The questions that the paper leaves open");
    });
}

fn ready_ui(ui: &mut Ui, shell: &mut Shell, view: &mut View) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    for (title, is_crossed) in
        [("Women, men and nonbinary people", false), ("Gender × race, by first names", true)]
    {
        if ui.button(title).clicked() {
            shell.document.navigate(|project| project.concepts_mut().is_crossed = is_crossed);
            *view = View::Groups;
            ui.close();
        }
    }
    ui.separator();
    for (language, lists) in LANGUAGES {
        if ui
            .button(format!("People = men in {language}"))
            .explained("Starter lists, model-written and not validated")
            .clicked()
        {
            shell.document.edit(format!("adding the {language} study"), |project| {
                project.add_starter_study(lists)
            });
            *view = View::Result;
            ui.close();
        }
    }
}
