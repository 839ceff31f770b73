//! The choice of tool, and each tool's inputs.

use eframe::egui::{self, Button, DragValue, Ui};

use super::results::Results;
use crate::app::dialogs::Dialog;
use crate::app::icons;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::widgets::{choice_ui, icon_button_ui, note_ui, section_ui, text_field};
use crate::project::words::{Pole, Queries, Tool};
use crate::report::wording::count;

const TOOLS: [(Tool, &str); 6] = [
    (Tool::LookUp, "Look up"),
    (Tool::Leaning, "Most slanted"),
    (Tool::Map, "Map"),
    (Tool::HeatMap, "Heat map"),
    (Tool::Compare, "Two sets"),
    (Tool::Analogy, "Analogies"),
];

pub fn inputs_ui(ui: &mut Ui, shell: &mut Shell, queries: &mut Queries, results: &mut Results) {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    for pair in TOOLS.chunks(2) {
        ui.horizontal(|ui| {
            for &(tool, name) in pair {
                if ui
                    .add_sized([width, 28.0], Button::new(name).selected(queries.tool == tool))
                    .clicked()
                {
                    queries.tool = tool;
                }
            }
        });
    }
    ui.separator();
    match queries.tool {
        Tool::LookUp => word_ui(ui, queries),
        Tool::Leaning => leaning_ui(ui, shell, queries),
        Tool::Map => map_ui(ui, shell, queries),
        Tool::HeatMap => return heat_ui(ui, shell, queries, results),
        Tool::Compare => {
            word_ui(ui, queries);
            second_set_ui(ui, shell, queries);
        }
        Tool::Analogy => analogy_ui(ui, queries),
    }
    if queries.tool != Tool::Map {
        section_ui(ui, "Words to list");
        ui.add(egui::Slider::new(&mut queries.top, 5..=200).logarithmic(true))
            .accessible_name("Words to list");
    }
    section_ui(ui, &format!("The {} button adds a word to", icons::ADD));
    choice_ui(ui, "List to add words to", &mut queries.collect_into, shell.list_choices());
}

fn word_ui(ui: &mut Ui, queries: &mut Queries) {
    section_ui(ui, "Word or phrase");
    ui.add(text_field(&mut queries.word, "Type a word").char_limit(1_000))
        .accessible_name("Word or phrase");
}

fn leaning_ui(ui: &mut Ui, shell: &mut Shell, queries: &mut Queries) {
    if let Some(vectors) = shell.vectors().filter(|vectors| vectors.is_by_frequency()) {
        section_ui(ui, "Frequency ranks");
        ui.horizontal(|ui| {
            for (rank, name) in queries.ranks.iter_mut().zip(["From", "to"]) {
                ui.label(name);
                let value = DragValue::new(rank)
                    .range(1..=vectors.full_rows())
                    .clamp_existing_to_range(false)
                    .speed(50.0);
                ui.add(value).accessible_name(format!("{name} rank"));
            }
            if ui.button("All").clicked() {
                queries.ranks = [1, vectors.full_rows()];
            }
        });
        note_ui(
            ui,
            format!(
                "Rank 1 is the commonest word and {} the rarest. Rare words have noisier vectors.",
                count(vectors.full_rows())
            ),
        );
    }
    ui.checkbox(&mut queries.with_group_words, "Show the groups' own words");
}

fn map_ui(ui: &mut Ui, shell: &Shell, queries: &mut Queries) {
    section_ui(ui, "List to map");
    choice_ui(ui, "List to map", &mut queries.map_list, shell.list_choices());
    ui.horizontal(|ui| {
        ui.radio_value(&mut queries.map_by_components, false, "My axes");
        ui.radio_value(&mut queries.map_by_components, true, "Principal components");
    });
    if queries.map_by_components {
        return;
    }
    for (poles, (title, ends)) in
        queries.map_axes.iter_mut().zip([("Across", ["Left", "Right"]), ("Up", ["Bottom", "Top"])])
    {
        section_ui(ui, title);
        for (pole, end) in poles.iter_mut().zip(ends) {
            ui.horizontal(|ui| {
                ui.add_sized(
                    [46.0, 20.0],
                    egui::Label::new(egui::RichText::new(end).small().weak()),
                );
                pole_ui(ui, shell, pole, end);
            });
        }
    }
}

fn pole_ui(ui: &mut Ui, shell: &Shell, pole: &mut Pole, end: &str) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let menu = icon_button_ui(ui, icons::MENU, &format!("{end}: use a list or type words"));
        egui::Popup::menu(&menu).show(|ui| {
            if ui.selectable_label(matches!(pole, Pole::Words(_)), "Words that I type").clicked()
                && matches!(pole, Pole::List(_))
            {
                *pole = Pole::Words(String::new());
            }
            for (id, name) in shell.list_choices() {
                ui.selectable_value(pole, Pole::List(id), name);
            }
        });
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| match pole {
            Pole::Words(text) => {
                _ = ui
                    .add(text_field(text, "Words, with commas"))
                    .accessible_name(format!("{end} words"))
            }
            Pole::List(id) => {
                _ = ui.add(
                    egui::Label::new(format!("The list “{}”", shell.project().list(*id).name))
                        .truncate(),
                )
            }
        });
    });
}

fn heat_ui(ui: &mut Ui, shell: &Shell, queries: &mut Queries, results: &mut Results) {
    for (side, name) in ["Down", "Across"].into_iter().enumerate() {
        section_ui(ui, name);
        choice_ui(
            ui,
            &format!("List {}", name.to_lowercase()),
            &mut queries.heat_lists[side],
            shell.list_choices(),
        );
        let pages = results.heat_page_counts()[side];
        let page = &mut results.heat_pages[side];
        *page = (*page).min(pages - 1);
        if pages > 1 {
            ui.horizontal(|ui| {
                if icon_button_ui(ui, icons::PREVIOUS, &format!("{name}: previous page")).clicked()
                {
                    *page = (*page + pages - 1) % pages;
                }
                ui.label(format!("Page {} of {pages}", *page + 1));
                if icon_button_ui(ui, icons::NEXT, &format!("{name}: next page")).clicked() {
                    *page = (*page + 1) % pages;
                }
            });
        }
    }
}

fn second_set_ui(ui: &mut Ui, shell: &mut Shell, queries: &mut Queries) {
    let project = shell.project();
    section_ui(ui, &format!("Compare {} with", project.vectors.name()));
    let shown = project.second_vectors().cloned();
    let mut chosen = shown.clone();
    let others = project.vector_sets.iter().filter(|source| **source != project.vectors);
    choice_ui(
        ui,
        "Second set of vectors",
        &mut chosen,
        others.map(|source| (Some(source.clone()), source.name())),
    );
    if chosen != shown {
        queries.compare_with = chosen;
    }
    if ui.button("Open a vector file…").clicked() {
        shell.dialog = Some(Dialog::open(Destination::SecondVectors));
    }
}

fn analogy_ui(ui: &mut Ui, queries: &mut Queries) {
    section_ui(ui, "Analogy");
    for (word, (name, link)) in queries.analogy.iter_mut().zip([
        ("First word", "is to"),
        ("Second word", "as"),
        ("Third word", "is to what?"),
    ]) {
        ui.horizontal(|ui| {
            ui.add(text_field(word, name).desired_width(160.0).char_limit(1_000))
                .accessible_name(name);
            ui.label(link);
        });
    }
    ui.checkbox(&mut queries.analogy_allows_inputs, "Allow the input words as answers");
}
