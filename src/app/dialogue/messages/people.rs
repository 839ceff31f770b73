//! The people of a log, to be found and corrected.

use std::sync::Arc;

use eframe::egui::{self, Button, RichText, Ui};

use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::theme::{Palette, ROW_HEIGHT};
use crate::app::widgets::report::Focus;
use crate::app::widgets::{choice_ui, note_ui, section_ui, segments_ui, sides_ui, text_field};
use crate::dialogue::Gender;
use crate::dialogue::messages::people::Basis;
use crate::dialogue::messages::people_table::Field;
use crate::dialogue::messages::{Salt, Study};
use crate::jobs::{Live, Same};
use crate::report::wording::{capitalised, count, shortened};

type Search = (Same<Study>, String, Option<Gender>);

#[derive(Default)]
pub struct PeopleList {
    search: String,
    gender: Option<Gender>,
    /// With the study whose people they are.
    found: Live<Search, (Arc<Study>, Vec<usize>)>,
}

impl PeopleList {
    pub fn ui(&mut self, ui: &mut Ui, shell: &Shell, study: &Arc<Study>, focus: &mut Focus) {
        ui.add(text_field(&mut self.search, &format!("{} Find a person", icons::SEARCH)))
            .accessible_name("Find a person");
        let genders = Gender::ALL.map(|gender| (Some(gender), capitalised(gender.plural())));
        choice_ui(
            ui,
            "Whom to list",
            &mut self.gender,
            std::iter::once((None, "Everybody".into())).chain(genders),
        );
        self.found.follow(
            &shell.jobs,
            "Finding people",
            (Same(Arc::clone(study)), self.search.clone(), self.gender),
            |(study, search, gender), _| {
                Ok((Arc::clone(&study.0), study.find_people(search, *gender)))
            },
        );
        let Some((study, found)) = self.found.value().map(Arc::as_ref) else { return };
        note_ui(
            ui,
            format!(
                "{} found, with their dialogues. Click one to correct the gender.",
                count(found.len())
            ),
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_keyed_rows(
            ui,
            ROW_HEIGHT,
            found.len(),
            |ui, rows| {
                for &person in &found[rows] {
                    let (title, gender, subject) = (
                        study.people.known(person).title(),
                        study.people.genders[person],
                        study.subject(person),
                    );
                    sides_ui(
                        ui,
                        |ui| _ = note_ui(ui, count(study.activity[person][0] as usize)),
                        |ui| {
                            let dot = RichText::new("●").color(Palette::of(ui).tone(gender.tone()));
                            let button = Button::selectable(
                                focus.selected.as_ref() == Some(&subject),
                                (dot, title.as_str()),
                            )
                            .truncate();
                            if ui
                                .add(button)
                                .accessible_name(format!("Person {title}, {}", gender.name()))
                                .clicked()
                            {
                                focus.selected = Some(subject);
                            }
                        },
                    );
                }
            },
        );
    }
}

/// What is known of one person, and the choice of her or his gender.
pub fn person_ui(ui: &mut Ui, shell: &mut Shell, study: &Study, log: usize, person: usize) {
    let (known, basis) = (study.people.known(person), study.people.bases[person]);
    let groups = study.people.groupings.iter().filter(|grouping| !grouping.is_users);
    let groups: Vec<&str> = groups
        .filter_map(|grouping| Some(grouping.groups[grouping.of(person)?].as_str()))
        .collect();
    for text in [shortened(known.field(Field::Bio), 300), groups.join(" · ")]
        .into_iter()
        .filter(|text| !text.is_empty())
    {
        note_ui(ui, text);
    }
    section_ui(ui, "Gender");
    let mut gender = study.people.genders[person];
    segments_ui(ui, &mut gender, &Gender::ALL.map(|gender| (gender, gender.name())));
    note_ui(
        ui,
        match (basis, study.people.genders[person]) {
            (Basis::Stated, _) => "As the table of people has it.",
            (Basis::FirstName, Gender::Unknown) => "The name does not tell.",
            (Basis::FirstName, _) => "A guess from the first name.",
            (Basis::Corrected, _) => {
                "Your correction. The project keeps it under a hash, without the name."
            }
        },
    );
    let is_undone = basis == Basis::Corrected && ui.button("Take back the correction").clicked();
    if is_undone || gender != study.people.genders[person] {
        shell.edit_messages("correcting a gender", |setup| {
            let entry = &mut setup.logs[log];
            // A project that was shared without its corrections has no salt either.
            if entry.genders.is_empty() && entry.verdicts.is_empty() {
                entry.salt = Salt::fresh();
            }
            let (key, genders) =
                (entry.salt.key(&known.person.id), Arc::make_mut(&mut entry.genders));
            if is_undone {
                genders.remove(&key)
            } else {
                genders.insert(key, gender)
            };
        });
    }
}
