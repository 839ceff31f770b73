//! What is behind a dot, a node or a score, and where the user puts it right.

use std::sync::Arc;

use eframe::egui::{self, Label, Ui};

use super::lines::speeches_ui;
use super::{Page, ScriptsView};
use crate::app::icons;
use crate::app::shell::Shell;
use crate::app::widgets::report::{blocks_ui, set_ui};
use crate::app::widgets::{choice_ui, inspector_ui, note_ui, section_ui, segments_ui, sides_ui};
use crate::dialogue::Gender;
use crate::dialogue::scripts::corrections::Corrections;
use crate::dialogue::scripts::film::{Basis, Film};
use crate::dialogue::scripts::report::character;
use crate::dialogue::scripts::report::points::Point;
use crate::jobs::Same;
use crate::report::Subject;
use crate::report::wording::{counted, decimal, shortened};

pub fn correct(
    shell: &mut Shell,
    film: &Film,
    what: String,
    change: impl FnOnce(&mut Corrections),
) {
    shell.edit_scripts(what, |scripts| scripts.correct(film, change));
}

impl ScriptsView {
    pub(super) fn inspector_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        film: Option<&Arc<Film>>,
    ) {
        let Some(subject) = self.focus.selected.clone() else { return };
        let films = self.films.value().cloned();
        let is_closed = match (&subject, film) {
            (Subject::Film(name), _) => {
                match films.iter().flat_map(|films| &films.points).find(|point| point.name == *name)
                {
                    Some(Point { own: Some(_), .. }) => {
                        self.turn_to(name, Page::Film);
                        ui.request_repaint();
                        true
                    }
                    Some(point) => inspector_ui(ui, name, |ui| reference_film_ui(ui, shell, point)),
                    None => true,
                }
            }
            (Subject::Set(title), _) => {
                let own = self.film.value().cloned();
                let report = if self.page == Page::Films {
                    films.as_ref().map(|films| &films.report)
                } else {
                    own.as_deref()
                };
                inspector_ui(ui, title, |ui| set_ui(ui, report, title, &mut self.focus))
            }
            (Subject::Character(name), Some(film)) => {
                let has_cue = |character: &crate::dialogue::scripts::cast::Character| {
                    character.cues.iter().any(|&cue| film.script().cues[cue].name == **name)
                };
                let index = film.cast.characters.iter().position(has_cue);
                index.is_none_or(|index| {
                    inspector_ui(ui, &film.cast.characters[index].name, |ui| {
                        self.character_ui(ui, shell, film, index)
                    })
                })
            }
            (&Subject::Item(index, ref name), Some(film)) if index < film.conversations.len() => {
                inspector_ui(ui, name, |ui| self.dialogue_ui(ui, shell, film, index))
            }
            (&Subject::Line(line), Some(_)) => {
                self.show_line(ui, line);
                true
            }
            _ => true,
        };
        if is_closed {
            self.focus.selected = None;
        }
    }

    fn show_line(&mut self, ui: &Ui, line: usize) {
        self.page = Page::Lines;
        self.lines.go_to(line);
        ui.request_repaint();
    }

    fn dialogue_ui(&mut self, ui: &mut Ui, shell: &mut Shell, film: &Arc<Film>, index: usize) {
        let (script, talk) = (film.script(), &film.conversations[index]);
        let first = &script.speeches[talk.speeches.start];
        note_ui(
            ui,
            format!(
                "{}, {}",
                shortened(script.scene_title(first.scene), 80),
                script.lines[first.lines.start].place
            ),
        );
        let counted_in = Gender::SCORED
            .into_iter()
            .zip(["B_F", "B_M"])
            .find(|(gender, _)| talk.dialogue.is_independent(*gender));
        let counts =
            counted_in.map_or("in neither score".into(), |(_, symbol)| format!("towards {symbol}"));
        if film.has_references {
            ui.add(
                Label::new(format!(
                    "It refers to {}, and counts {counts}.",
                    talk.dialogue.topics.name()
                ))
                .wrap(),
            );
        }
        if ui
            .button((icons::LINES, "Show in the script"))
            .accessible_name("Show in the script")
            .clicked()
        {
            self.show_line(ui, first.lines.start);
        }
        ui.separator();
        speeches_ui(ui, shell, film, talk.speeches.clone(), &mut self.focus);
    }

    fn character_ui(&mut self, ui: &mut Ui, shell: &mut Shell, film: &Arc<Film>, index: usize) {
        self.character.follow(
            &shell.jobs,
            "Inspecting",
            (Same(Arc::clone(film)), index),
            |(film, index), _| Ok(character::report(film, *index)),
        );
        let report = self.character.value().cloned();
        report.iter().for_each(|report| _ = ui.add(Label::new(&report.headline).wrap()));
        gender_ui(ui, shell, film, index);
        cues_ui(ui, shell, film, index);
        ui.add_space(4.0);
        report.iter().for_each(|report| blocks_ui(ui, report, &mut self.focus, false));
    }
}

fn gender_ui(ui: &mut Ui, shell: &mut Shell, film: &Film, index: usize) {
    let (character, part) = (&film.cast.characters[index], film.parts[index]);
    let forget = |corrections: &mut Corrections| {
        character
            .cues
            .iter()
            .for_each(|&cue| _ = corrections.genders.remove(&film.script().cues[cue].name))
    };
    let mut gender = part.gender;
    segments_ui(ui, &mut gender, &Gender::ALL.map(|gender| (gender, gender.name())));
    let is_confirmed = part.confidence.is_some() && ui.button("Confirm the guess").clicked();
    if gender != part.gender || is_confirmed {
        correct(
            shell,
            film,
            format!("making {} {}", character.name, gender.name()),
            |corrections| {
                forget(corrections);
                corrections.genders.insert(character.name.clone(), gender);
            },
        );
    }
    if part.basis == Basis::Correction && ui.button("Withdraw the correction").clicked() {
        correct(shell, film, format!("withdrawing the correction of {}", character.name), forget);
    }
}

fn cues_ui(ui: &mut Ui, shell: &mut Shell, film: &Film, index: usize) {
    let (character, cues) = (&film.cast.characters[index], &film.script().cues);
    section_ui(ui, "Cues");
    for cue in character.cues.iter().map(|&cue| &cues[cue]) {
        let split_ui = |ui: &mut Ui| {
            if cue.name != character.name
                && ui
                    .small_button("Split off")
                    .accessible_name(format!("Split off {}", cue.name))
                    .clicked()
            {
                correct(shell, film, format!("splitting off {}", cue.name), |corrections| {
                    // Whichever way its links run, the others stay together and this one stands alone.
                    for other in character.cues.iter().map(|&other| &cues[other].name) {
                        corrections.merges.insert(
                            other.clone(),
                            if *other == cue.name { other } else { &character.name }.clone(),
                        );
                    }
                });
            }
        };
        sides_ui(ui, split_ui, |ui| {
            _ = ui.add(
                egui::Label::new(format!("{} ({})", cue.name, counted(cue.speeches, "speech")))
                    .truncate(),
            )
        });
    }
    let mut chosen = None;
    let others = film.cast.characters.iter().enumerate().filter(|(other, _)| *other != index);
    let choices = others.map(|(other, character)| (Some(other), character.name.clone()));
    choice_ui(
        ui,
        "Merge with",
        &mut chosen,
        std::iter::once((None, "Merge with…".into())).chain(choices),
    );
    if let Some(other) = chosen.map(|other| &film.cast.characters[other]) {
        correct(
            shell,
            film,
            format!("merging {} with {}", character.name, other.name),
            |corrections| {
                corrections.merges.extend(
                    character.cues.iter().map(|&cue| (cues[cue].name.clone(), other.name.clone())),
                );
            },
        );
    }
}

fn reference_film_ui(ui: &mut Ui, shell: &Shell, point: &Point) {
    let mut facts = vec![
        (
            "Rating".to_owned(),
            point.rating.map_or(String::new(), |rating| format!("{rating} of 3")),
        ),
        ("Dialogues".into(), point.dialogues.to_string()),
    ];
    facts.extend(
        ["B_F", "B_M"]
            .into_iter()
            .zip(point.scores.into_iter().flatten())
            .map(|(name, score)| (name.into(), decimal(score, 3))),
    );
    if let Some((table, row)) = shell.project().scripts.film_table.as_ref().zip(point.row) {
        facts.extend(table.variable_names().filter_map(|(column, name)| {
            Some((format!("{name} (yours)"), table.sheet.rows.get(row)?.cell(column).into()))
        }));
    }
    for (name, value) in facts {
        sides_ui(
            ui,
            |ui| _ = ui.label(shortened(&value, 20)),
            |ui| _ = note_ui(ui, shortened(&name, 24)),
        );
    }
    note_ui(
        ui,
        "This is a reference film: Slantscope holds its scores, but not its script. Drop the script on the window to see the lines behind them.",
    );
}
