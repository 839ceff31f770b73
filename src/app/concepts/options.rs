//! Each view's own choices, above the list editor.

use std::sync::Arc;

use eframe::egui::{self, Button, DragValue, Ui};

use super::View;
use super::editor::Editor;
use super::results::Results;
use crate::app::dialogs::Dialog;
use crate::app::icons;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::opening::Destination;
use crate::app::shell::{Severity, Shell};
use crate::app::widgets::{
    choice_ui, file_button_ui, note_ui, primary_button_ui, seed_ui, segments_ui, sides_ui,
};
use crate::concepts::contrasts::MOST_GROUPS;
use crate::concepts::measures::Measure;
use crate::concepts::measures::query::{TESTS, Test};
use crate::lists::WordList;
use crate::project::ListId;
use crate::project::concepts::{Choices, Slot};
use crate::report::wording::{count, counted, shortened};
use crate::vectors::Source;
use crate::vectors::debias::{MOST_ROUNDS, Method, USUAL_ROUNDS};

pub fn options_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    view: View,
    results: &Results,
    editor: &mut Editor,
) {
    let before = Arc::clone(&shell.project().concepts);
    let mut choices = Choices::clone(&before);
    let what = match view {
        View::Result => return,
        View::Robustness => {
            sides_ui(ui, |ui| settings_ui(ui, &mut choices, None), |ui| more_vectors_ui(ui, shell));
            "the seed"
        }
        View::Measures => {
            measure_ui(ui, shell, &mut choices);
            "the choice of measure"
        }
        View::Grid => {
            grid_ui(ui, shell, &mut choices);
            "the choices for the grid"
        }
        View::Groups => {
            groups_ui(ui, &mut choices, editor);
            "the choice of groups"
        }
        View::Debiasing => {
            debiasing_ui(ui, shell, &mut choices, results);
            "the way of debiasing"
        }
        View::Building => {
            building_ui(ui, shell, results);
            ""
        }
        View::Raters => {
            raters_ui(ui, shell, &mut choices, results);
            "the choices for the raters"
        }
    };
    ui.separator();
    if choices != *before {
        shell.document.adjust(what, |project| project.concepts = Arc::new(choices));
    }
}

fn more_vectors_ui(ui: &mut Ui, shell: &mut Shell) {
    let help = "To compare with. The results stay on the vectors in use.";
    if ui
        .button((icons::OPEN, "Open more vectors…"))
        .accessible_name("Open more vectors")
        .explained(help)
        .clicked()
    {
        shell.dialog = Some(Dialog::open(Destination::SecondVectors));
    }
}

/// The choices that are seldom changed.
fn settings_ui(ui: &mut Ui, choices: &mut Choices, measure: Option<Measure>) {
    let button = crate::app::widgets::icon_button_ui(ui, icons::SETTINGS, "Seed and other options");
    let popup =
        egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        let settings = &mut choices.settings;
        seed_ui(ui, &mut settings.seed);
        if matches!(measure, Some(Measure::Weat)) {
            for permutations in [10_000, 100_000, 1_000_000, 10_000_000] {
                ui.radio_value(
                    &mut settings.permutations,
                    permutations,
                    counted(permutations, "permutation"),
                );
            }
        }
        if measure.is_some_and(Measure::has_length_choice) {
            ui.checkbox(&mut settings.stored_lengths, "Keep the vectors' stored lengths")
                .explained(
                    "As WEFE does by default. Otherwise each vector is first scaled to length one.",
                );
        }
    });
}

/// The current study, or one of the ten tests to start from.
fn material_ui(ui: &mut Ui, shell: &Shell, choices: &mut Choices) {
    #[derive(Clone, Copy, PartialEq)]
    enum Choice {
        Study,
        Test(usize),
        Own,
        Empty,
    }
    let unedited = Test::behind(choices.four_lists.iter())
        .filter(|_| choices.four_lists.iter().all(|list| !list.is_edited()));
    let four = unedited.map_or(Choice::Own, |(number, _)| Choice::Test(number));
    let current = if choices.on_study { Choice::Study } else { four };
    let study = (
        Choice::Study,
        format!("The study's lists ({})", shortened(&shell.project().study().targets.name, 20)),
    );
    let own = (four == Choice::Own).then(|| (Choice::Own, "Your four lists".into()));
    let tests = (1..)
        .zip(&TESTS)
        .map(|(number, test)| (Choice::Test(number), format!("WEAT {number}: {}", test.title)));
    let all = [study, (Choice::Empty, "Four new, empty lists".into())]
        .into_iter()
        .chain(own)
        .chain(tests);
    let mut chosen = current;
    choice_ui(ui, "Lists to measure", &mut chosen, all);
    choices.on_study = chosen == Choice::Study;
    match chosen {
        _ if chosen == current => {}
        Choice::Test(number) => choices.four_lists = TESTS[number - 1].lists(),
        Choice::Empty => {
            choices.four_lists =
                ["X", "Y", "A", "B"].map(|name| Arc::new(WordList::new(name, Vec::new())))
        }
        Choice::Study | Choice::Own => {}
    }
}

fn measure_ui(ui: &mut Ui, shell: &mut Shell, choices: &mut Choices) {
    let mut measure = choices.measure;
    let shown = Some(measure);
    sides_ui(
        ui,
        |ui| settings_ui(ui, choices, shown),
        |ui| {
            choice_ui(
                ui,
                "Measure",
                &mut measure,
                Measure::ALL.map(|measure| (measure, measure.name().into())),
            )
        },
    );
    choices.measure = measure;
    if measure != Measure::Wefat {
        return material_ui(ui, shell, choices);
    }
    let name = choices.facts.as_ref().map(|facts| facts.name.as_str());
    let help = "A column of words, and one or more of real figures. Without one, the share of women by occupation is used.";
    if file_button_ui(ui, shell, "table of figures", name, Destination::Facts, help) {
        choices.facts = None;
    }
    if let Some(facts) = choices.facts.as_mut().filter(|facts| facts.column_names().len() > 1) {
        let mut chosen = facts.chosen;
        choice_ui(
            ui,
            "Column of figures",
            &mut chosen,
            facts.column_names().into_iter().map(String::from).enumerate(),
        );
        if chosen != facts.chosen {
            Arc::make_mut(facts).chosen = chosen;
        }
    }
}

fn grid_ui(ui: &mut Ui, shell: &mut Shell, choices: &mut Choices) {
    material_ui(ui, shell, choices);
    let names: Vec<String> = shell.project().vector_sets.iter().map(Source::long_name).collect();
    if names.len() > 1 || !choices.off_grid.is_empty() {
        egui::ScrollArea::vertical()
            .id_salt("sets")
            .max_height(124.0)
            .auto_shrink([false, true])
            .show_keyed(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                for name in names {
                    let mut is_on = !choices.off_grid.contains(&name);
                    if ui.checkbox(&mut is_on, &name).explained(&name).changed() {
                        choices.off_grid.retain(|other| *other != name);
                        choices.off_grid.extend((!is_on).then_some(name));
                    }
                }
            });
        ui.checkbox(&mut choices.shared_words, "Only words that all sets have");
    } else {
        note_ui(
            ui,
            "Each open set is a column. Sets with a year in their names, such as 1950.vec, are drawn over time.",
        );
    }
    sides_ui(
        ui,
        |ui| settings_ui(ui, choices, Some(Measure::NormDistance)),
        |ui| more_vectors_ui(ui, shell),
    );
}

fn groups_ui(ui: &mut Ui, choices: &mut Choices, editor: &mut Editor) {
    segments_ui(ui, &mut choices.is_crossed, &[(false, "Side by side"), (true, "Gender × race")]);
    // Crossed lists come and go two at a time.
    let (lists, step, least, most, noun) = match choices.is_crossed {
        true => (&mut choices.crossed_groups, 2, 4, 2 * MOST_GROUPS, "level"),
        false => (&mut choices.more_groups, 1, 1, MOST_GROUPS - 2, "group"),
    };
    let slot = if choices.is_crossed { Slot::Crossed } else { Slot::MoreGroup };
    ui.horizontal(|ui| {
        let add = format!("Add a {noun}");
        if ui
            .add_enabled(lists.len() + step <= most, Button::new((icons::ADD, add.as_str())))
            .accessible_name(&add)
            .clicked()
        {
            editor.show(ListId::Other(slot(lists.len())));
            let number = lists.len() / step + 1;
            let names = match step {
                2 => vec![format!("level {number} women"), format!("level {number} men")],
                _ => vec![format!("group {}", number + 2)],
            };
            lists.extend(names.into_iter().map(|name| Arc::new(WordList::new(name, Vec::new()))));
        }
        let shown = (0..lists.len()).find(|&place| editor.shown() == ListId::Other(slot(place)));
        let removable = shown.filter(|_| lists.len() > least);
        if ui
            .add_enabled(removable.is_some(), Button::new("Remove"))
            .explained(format!("The {noun} that is in the editor"))
            .clicked()
            && let Some(first) = removable.map(|place| place / step * step)
        {
            lists.drain(first..lists.len().min(first + step));
        }
    });
}

fn debiasing_ui(ui: &mut Ui, shell: &mut Shell, choices: &mut Choices, results: &Results) {
    let rounds =
        if let Method::NullSpace { rounds } = choices.debiasing { rounds } else { USUAL_ROUNDS };
    segments_ui(
        ui,
        &mut choices.debiasing,
        &[(Method::Hard, "Hard debiasing"), (Method::NullSpace { rounds }, "Null space (INLP)")],
    );
    if let Method::NullSpace { rounds } = &mut choices.debiasing {
        ui.horizontal(|ui| {
            ui.label("Directions to remove");
            ui.add(DragValue::new(rounds).range(1..=MOST_ROUNDS).speed(1.0))
                .accessible_name("Directions to remove");
        });
    }
    let ready = results.debiased.fresh();
    let source = shell.project().debiased_source();
    ui.add_enabled_ui(ready.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            if shell.project().vectors == source {
                if ui.button("Back to the original").clicked() {
                    shell.open_vectors(source.original().clone(), Destination::Vectors);
                }
            } else if primary_button_ui(ui, "Use in all studies").clicked() {
                shell.open_vectors(source, Destination::Vectors);
            }
            if let Some(debiased) =
                ready.filter(|_| ui.button("Save as…").explained("As a word2vec file").clicked())
            {
                shell.dialog = Some(Dialog::export_vectors(Arc::clone(&debiased.vectors)));
            }
        });
    });
}

fn building_ui(ui: &mut Ui, shell: &mut Shell, results: &Results) {
    note_ui(ui, "The suggestions are for the list below. Click + beside a word to add it.");
    let advice = results.advice.fresh();
    if let Some(found) = advice.map(|advice| &advice.counterparts).filter(|found| !found.is_empty())
        && ui.button(format!("Add the missing counterparts ({})", count(found.len()))).clicked()
    {
        shell.document.edit("adding counterparts", |project| {
            let lists = project.study_lists();
            found.iter().for_each(|found| {
                project.list_mut(lists[1 + found.group]).entries.push(found.entry())
            });
        });
    }
}

fn raters_ui(ui: &mut Ui, shell: &mut Shell, choices: &mut Choices, results: &Results) {
    let name = (!choices.raters.is_empty())
        .then(|| format!("{}; add more…", counted(choices.raters.len(), "rater")));
    let help = "A column “word” and a column for each rater, or a file for each. Ratings are numbers or groups' names.";
    if file_button_ui(ui, shell, "sheet of ratings", name.as_deref(), Destination::Ratings, help) {
        (choices.raters, choices.rules) = <_>::default();
    }
    let Some(agreement) = results.agreement.value().filter(|_| !choices.raters.is_empty()) else {
        return;
    };
    let rules = &mut choices.rules;
    if let Some(mut midpoint) =
        rules.midpoint.or(agreement.midpoint).filter(|_| agreement.midpoint.is_some())
    {
        let [first, second] = shell.project().group_names().map(|name| shortened(&name, 10));
        ui.horizontal(|ui| {
            segments_ui(
                ui,
                &mut rules.is_bipolar,
                &[(false, "Fit"), (true, &format!("From {first} to {second}"))],
            );
        });
        ui.horizontal(|ui| {
            ui.label("Midpoint of the scale");
            if ui
                .add(DragValue::new(&mut midpoint).range(-1e6..=1e6).speed(0.1))
                .accessible_name("Midpoint")
                .changed()
            {
                rules.midpoint = Some(midpoint);
            }
        });
    }
    if agreement.gives_labels {
        segments_ui(ui, &mut rules.by_majority, &[(false, "All must agree"), (true, "A majority")]);
    }
    ui.horizontal_wrapped(|ui| {
        let (apply, id) = (
            if agreement.gives_labels { "Label the targets" } else { "Drop poor fits" },
            shell.project().study_lists(),
        );
        if ui.button(apply).clicked() {
            let lists = if agreement.gives_labels { &id[..1] } else { &id[..] };
            let before: Vec<_> =
                lists.iter().flat_map(|&id| shell.project().list(id).entries.clone()).collect();
            shell.document.edit("applying the ratings", |project| {
                lists.iter().for_each(|&id| agreement.apply_to(project.list_mut(id)))
            });
            let after = lists.iter().flat_map(|&id| &shell.project().list(id).entries);
            let changed = after.zip(&before).filter(|(after, before)| after != before).count();
            shell.notify(
                Severity::Done,
                format!("The ratings changed {} of the study.", counted(changed, "word")),
            );
        }
        if ui.button("Make a study").explained("Of the rated words").clicked() {
            shell.document.edit("making a study", |project| {
                project.add_study(agreement.to_list("rated words"))
            });
        }
    });
}
