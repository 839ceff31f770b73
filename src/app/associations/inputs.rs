//! The left panel: the files, the groups and the ages.

use std::sync::Arc;

use eframe::egui::{self, Ui};

use super::AssociationsView;
use crate::app::icons;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::widgets::range::range_ui;
use crate::app::widgets::{choice_ui, file_button_ui, note_ui, section_ui, segments_ui, title_ui};
use crate::associations::survey::{Attribute, People};
use crate::associations::{Ages, Choices, SWOW_PAGE, Source};
use crate::files::file_name;
use crate::report::wording::{counted, shortened};

impl AssociationsView {
    pub(super) fn inputs_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        files_ui(ui, shell);
        let Some(survey) = self.survey.value().cloned() else { return };
        note_ui(
            ui,
            format!(
                "{}, {} and {}.",
                counted(survey.people.ids.len(), "participant"),
                counted(survey.cues.len(), "cue"),
                counted(survey.responses.len(), "response")
            ),
        );
        let mut choices = shell.project().association_choices.clone();
        let compared = self
            .comparison
            .value()
            .map(|result| result.0.compared().map(|group| group.name.clone()));
        groups_ui(ui, &survey.people, &mut choices, compared);
        let ages = choices.ages;
        ages_ui(ui, &survey.people, &mut choices.ages);
        let what = if ages == choices.ages { "changing the groups" } else { "changing the ages" };
        if choices != shell.project().association_choices {
            shell.document.adjust(what, |project| project.association_choices = choices);
        }
    }
}

fn files_ui(ui: &mut Ui, shell: &mut Shell) {
    let source = Arc::clone(&shell.project().associations);
    let [responses, participants] =
        [&source.file, &source.participants].map(|path| path.as_deref().map(file_name));
    title_ui(ui, "Responses");
    if file_button_ui(
        ui,
        shell,
        "table of responses",
        responses.as_deref(),
        Destination::Associations,
        "Columns for participant, cue and responses; CSV, TSV or xlsx.",
    ) {
        shell.document.edit("closing the responses", |project| {
            (project.associations, project.association_choices) = <_>::default()
        });
    }
    let Some(file) = &source.file else {
        note_ui(
            ui,
            "This is an invented sample, drawn at random in the same way for every group. The paper's data may not be passed on: download them yourself, and drop the file here.",
        );
        ui.add(egui::Hyperlink::from_label_and_url(
            format!("Small World of Words {}", icons::LINK),
            SWOW_PAGE,
        ))
        .accessible_name("Small World of Words");
        return;
    };
    if file_button_ui(
        ui,
        shell,
        "table of participants",
        participants.as_deref(),
        Destination::Participants,
        "If gender and age are in a second file, with the same column of participants.",
    ) {
        shell.document.edit("closing the participants", |project| {
            project.associations = Arc::new(Source { participants: None, ..Source::clone(&source) })
        });
    }
    if ui.button("Choose the columns…").clicked() {
        shell.open_paths(vec![file.clone()], Destination::AssociationColumns);
    }
}

fn groups_ui(ui: &mut Ui, people: &People, choices: &mut Choices, compared: Option<[String; 2]>) {
    section_ui(ui, "Group by");
    let before = (choices.group_by.clone(), choices.includes_x);
    let attributes = people.attributes.iter().enumerate().map(|(index, attribute)| {
        (
            Some(attribute.name.clone()).filter(|_| index > 0 || !people.has_gender),
            shortened(&attribute.name, 40),
        )
    });
    choice_ui(ui, "Group by", &mut choices.group_by, attributes);
    let Ok(attribute) = people.attribute(choices.group_by.as_ref()) else { return };
    if attribute.is_gender() {
        ui.checkbox(&mut choices.includes_x, "Those who answered X are a group");
    }
    if before != (choices.group_by.clone(), choices.includes_x) {
        choices.pair = None;
    } else if let Some(pair) = choices.pair.clone().or(compared) {
        pair_ui(ui, attribute, choices, pair);
    }
}

fn pair_ui(ui: &mut Ui, attribute: &Attribute, choices: &mut Choices, before: [String; 2]) {
    let levels = &attribute.levels
        [..if attribute.is_gender() && !choices.includes_x { 2 } else { attribute.levels.len() }];
    if levels.len() > 2 {
        note_ui(ui, "Compare in depth");
        let mut pair = before.clone();
        ui.columns_const::<2, _>(|columns| {
            for ((ui, group), name) in
                columns.iter_mut().zip(&mut pair).zip(["First group", "Second group"])
            {
                choice_ui(
                    ui,
                    name,
                    group,
                    levels.iter().map(|level| (level.clone(), shortened(level, 40))),
                );
            }
        });
        if pair != before {
            // Choosing the other's group swaps the two.
            choices.pair = Some(if pair[0] == pair[1] {
                [before[1].clone(), before[0].clone()]
            } else {
                pair
            });
        }
    }
}

fn ages_ui(ui: &mut Ui, people: &People, ages: &mut Ages) {
    section_ui(ui, "Ages");
    let Some(spread) = people.age_spread else {
        note_ui(ui, "No participant has an age.");
        return;
    };
    segments_ui(ui, ages, &[(Ages::Quartiles, "Between the quartiles"), (Ages::All, "All")]);
    let mut range = match *ages {
        Ages::Quartiles => {
            [spread.lower_quartile.ceil(), spread.upper_quartile].map(|age| age as u16)
        }
        Ages::All => [spread.min as u16, spread.max as u16],
        Ages::Between(from, to) => [from, to],
    };
    range[1] = range[1].max(range[0]);
    if range_ui(
        ui,
        ["Youngest age", "Oldest age"],
        spread.min as u16,
        &people.age_counts,
        &mut range,
    ) {
        *ages = Ages::Between(range[0], range[1]);
    }
}
