//! The left panel: the logs and their cut-off, what the page in view needs, and the keywords.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, Button, RichText, Ui};

use super::MessagesView;
use crate::app::dialogs::Dialog;
use crate::app::dialogue::references::references_ui;
use crate::app::icons;
use crate::app::keyboard::{Explained, Keyed};
use crate::app::opening::{Destination, LogPart};
use crate::app::shell::Shell;
use crate::app::theme::Palette;
use crate::app::widgets::chips::chips_ui;
use crate::app::widgets::{
    choice_ui, file_button_ui, icon_button_ui, note_ui, section_ui, seed_ui, segments_ui, sides_ui,
    text_field, title_ui,
};
use crate::dialogue::messages::gap::{Gap, PAPER_HOURS, duration};
use crate::dialogue::messages::keywords::Keywords;
use crate::dialogue::messages::people::{PARENTS, STUDENTS, URBAN};
use crate::dialogue::messages::report::Page;
use crate::dialogue::messages::study::Scope;
use crate::dialogue::messages::time::DateOrder;
use crate::dialogue::messages::{Setup, Study};
use crate::files::file_name;
use crate::report::wording::shortened;

const PAPER_LEAST_MESSAGES: u32 = 10;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Panel {
    #[default]
    Logs,
    People,
    Keywords,
    References,
}

#[derive(Default)]
pub struct Inputs {
    panel: Panel,
    /// The cut-off, while it is being typed.
    typed_gap: Option<String>,
    keyword_list: usize,
}

impl MessagesView {
    pub(super) fn inputs_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let panels = [
            (Panel::Logs, "Logs"),
            (Panel::People, "People"),
            (Panel::Keywords, "Profiles"),
            (Panel::References, "References"),
        ];
        segments_ui(ui, &mut self.inputs.panel, &panels);
        ui.separator();
        let (area, study) = (egui::ScrollArea::vertical().auto_shrink(false), self.study(shell));
        match self.inputs.panel {
            Panel::Logs => {
                _ = area.show_keyed(ui, |ui| {
                    let setup = Arc::clone(&shell.project().messages);
                    self.logs_ui(ui, shell, &setup);
                    self.cut_off_ui(ui, shell, &setup, study.as_deref());
                    self.page_inputs_ui(ui, shell, &setup, study.as_deref());
                })
            }
            Panel::People => {
                study.iter().for_each(|study| self.people.ui(ui, shell, study, &mut self.focus))
            }
            Panel::Keywords => {
                _ = area.show_keyed(ui, |ui| keywords_ui(ui, shell, &mut self.inputs.keyword_list))
            }
            Panel::References => {
                _ = area.show_keyed(ui, |ui| {
                    note_ui(ui, "Scripts and logs share these. A change reads the logs again.");
                    references_ui(ui, shell);
                })
            }
        }
    }

    fn logs_ui(&mut self, ui: &mut Ui, shell: &mut Shell, setup: &Setup) {
        let add_ui = |ui: &mut Ui| {
            if ui.button((icons::ADD, "Add…")).accessible_name("Add a log…").clicked() {
                shell.dialog = Some(Dialog::open(Destination::Log(LogPart::Messages)));
            }
        };
        sides_ui(ui, add_ui, |ui| _ = title_ui(ui, "Logs"));
        let current = shell.dialogue.log;
        let mut closed = None;
        for (place, (log, name)) in setup.logs.iter().zip(setup.names()).enumerate() {
            let close_ui = |ui: &mut Ui| {
                if log.source.path.is_some()
                    && icon_button_ui(ui, icons::CLOSE, &format!("Take out {name}")).clicked()
                {
                    closed = Some(place);
                }
            };
            sides_ui(ui, close_ui, |ui| {
                let steps = &self.steps[place];
                let text = match steps.study().is_none() && !steps.is_slow() && place != current {
                    true => RichText::new(format!("{} {name}", icons::CAUTION))
                        .color(Palette::of(ui).danger),
                    false => RichText::new(&name),
                };
                let button = ui
                    .add(Button::selectable(place == current, text).truncate())
                    .accessible_name(format!("Log {name}"));
                let about = log
                    .source
                    .path
                    .as_deref()
                    .map_or("Made up, to show what a log gives".into(), |path| {
                        path.display().to_string()
                    });
                if button.explained(about).clicked() {
                    shell.dialogue.log = place;
                }
            });
        }
        let log = &setup.logs[current];
        match &log.source.path {
            None => {
                _ = note_ui(
                    ui,
                    "Drop a file or a folder here: a table of messages, or an export of Twitter/X, Reddit or WhatsApp.",
                )
            }
            Some(path) => self.reading_ui(ui, shell, setup, current, path),
        }
        if let Some(place) = closed {
            shell.edit_messages("taking out a log", |setup| setup.close(place));
        }
    }

    fn reading_ui(&self, ui: &mut Ui, shell: &mut Shell, setup: &Setup, place: usize, path: &Path) {
        let log = &setup.logs[place];
        if table_ui(
            ui,
            shell,
            "table of people",
            &log.people,
            LogPart::People,
            "A column id, and any of name, gender, state, city, location and bio.",
        ) {
            shell.edit_messages("closing the table of people", |setup| {
                (setup.logs[place].people, setup.logs[place].people_columns) = <_>::default()
            });
        }
        if let Some(people) = &log.people
            && ui.button("Choose the people's columns…").clicked()
        {
            shell.open_paths(vec![people.clone()], Destination::Log(LogPart::PeopleColumns));
        }
        let (mut source, study) = (log.source.clone(), self.steps[place].study());
        if study.is_none_or(|study| study.log().is_table())
            && ui.button("Choose the columns…").clicked()
        {
            shell.open_paths(vec![path.into()], Destination::Log(LogPart::Columns));
        }
        if !source.guesses || study.is_some_and(|study| study.log().has_guesses) {
            ui.checkbox(&mut source.guesses, "Guess recipients in chats").explained(
                "A message with no reply or mention goes to the previous different speaker.",
            );
        }
        if source.date_order.is_some() {
            let orders =
                [(DateOrder::Day, "day"), (DateOrder::Month, "month"), (DateOrder::Year, "year")];
            choice_ui(
                ui,
                "Order of dates",
                &mut source.date_order,
                orders.map(|(order, first)| (Some(order), format!("Dates start with the {first}"))),
            );
        }
        if source != log.source {
            shell.edit_messages("changing how the log is read", |setup| {
                setup.logs[place].source = source
            });
        }
    }

    fn cut_off_ui(&mut self, ui: &mut Ui, shell: &mut Shell, setup: &Setup, study: Option<&Study>) {
        section_ui(ui, "The silence that ends a dialogue");
        let (mut gap, fit) = (setup.gap, study.and_then(|study| study.log().fit));
        let hours = if let Gap::Hours(hours) = gap {
            hours
        } else {
            study.map_or(PAPER_HOURS, |study| study.cut.gap_hours)
        };
        let mut text = self.inputs.typed_gap.take().unwrap_or_else(|| duration(3600.0 * hours));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let field = ui
                .add(text_field(&mut text, "9.1 h").desired_width(74.0))
                .accessible_name("Cut-off");
            if field.changed() {
                gap = text.parse().unwrap_or(gap);
            }
            self.inputs.typed_gap = field.has_focus().then(|| text.clone());
            ui.selectable_value(&mut gap, Gap::default(), "Paper's")
                .explained("9.1 hours, which the paper fitted to Twitter");
            let fitted =
                fit.map_or("Fitted".into(), |fit| format!("Fitted, {}", duration(fit.cut_off)));
            ui.add_enabled_ui(fit.is_some(), |ui| {
                ui.selectable_value(&mut gap, Gap::Fitted, fitted)
                    .on_disabled_hover_text("There are too few silences")
            });
        });
        if let Some(Err(advice)) = self.inputs.typed_gap.as_deref().map(str::parse::<Gap>) {
            note_ui(ui, format!("Please {advice}."));
        }
        if gap != setup.gap {
            shell.document.adjust("moving the cut-off", |project| {
                Arc::make_mut(&mut project.messages).gap = gap
            });
        }
        let mut has_least = setup.least_messages > 0;
        let least = if has_least { setup.least_messages } else { PAPER_LEAST_MESSAGES };
        if ui
            .checkbox(&mut has_least, format!("Only pairs with {least} messages or more"))
            .explained("As in the paper")
            .changed()
        {
            shell.edit_messages("changing which pairs count", |setup| {
                setup.least_messages = least * u32::from(has_least)
            });
        }
    }

    fn page_inputs_ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        setup: &Setup,
        study: Option<&Study>,
    ) {
        let sheet = self.sheets[self.tab].value().cloned().unwrap_or_default();
        match self.page() {
            Some(Page::Groups) => {
                section_ui(ui, "Also compare by");
                let names = study
                    .iter()
                    .flat_map(|study| &study.people.groupings)
                    .map(|grouping| &grouping.name);
                let others = names
                    .filter(|name| ![PARENTS, STUDENTS, URBAN].contains(&name.as_str()))
                    .map(|name| (vec![name.clone()], shortened(name, 40)));
                choice_ui(
                    ui,
                    "Also compare by",
                    &mut self.view.groupings,
                    std::iter::once((Vec::new(), "Nothing else".into())).chain(others),
                );
                note_ui(ui, "Any column of the table of people.");
            }
            Some(Page::States) => {
                section_ui(ui, "Plot the states against");
                let variables =
                    sheet.variables.iter().map(|name| (Some(name.clone()), shortened(name, 40)));
                choice_ui(
                    ui,
                    "Plot the states against",
                    &mut self.view.variable,
                    std::iter::once((None, "Income and latitude".into())).chain(variables),
                );
                if table_ui(
                    ui,
                    shell,
                    "table about states",
                    &setup.states,
                    LogPart::States,
                    "A column state, and any columns of numbers.",
                ) {
                    shell.edit_messages("closing the table about states", |setup| {
                        setup.states = None
                    });
                }
            }
            Some(Page::Films) => {
                section_ui(ui, "Who shared which film");
                if table_ui(
                    ui,
                    shell,
                    "table of shares",
                    &setup.shares,
                    LogPart::Shares,
                    "The columns user and film, and perhaps year and rating.",
                ) {
                    shell.edit_messages("closing the table of shares", |setup| setup.shares = None);
                }
                samples_ui(ui, shell, setup);
            }
            Some(Page::Network) => {
                section_ui(ui, "The network of");
                let name = |scope: &Scope| match scope {
                    Scope::All => "Everybody".into(),
                    Scope::Group(_, name) => shortened(name, 40),
                    Scope::Person(id) => shortened(id, 40),
                };
                let mut chosen =
                    self.view.network.clone().or(sheet.places.first().cloned()).unwrap_or_default();
                let unlisted = (!sheet.places.contains(&chosen)).then(|| chosen.clone());
                let before = chosen.clone();
                choice_ui(
                    ui,
                    "The network of",
                    &mut chosen,
                    unlisted.iter().chain(&sheet.places).map(|scope| (scope.clone(), name(scope))),
                );
                if chosen != before {
                    self.view.network = Some(chosen);
                }
                note_ui(ui, "For a person's network, choose her or him under People.");
            }
            None => samples_ui(ui, shell, setup),
            Some(Page::Scores | Page::Silences) => {}
        }
    }
}

/// Returns whether it was closed.
fn table_ui(
    ui: &mut Ui,
    shell: &mut Shell,
    kind: &str,
    path: &Option<PathBuf>,
    part: LogPart,
    help: &str,
) -> bool {
    file_button_ui(
        ui,
        shell,
        kind,
        path.as_deref().map(file_name).as_deref(),
        Destination::Log(part),
        help,
    )
}

fn samples_ui(ui: &mut Ui, shell: &mut Shell, setup: &Setup) {
    let mut seed = setup.seed;
    section_ui(ui, "Random samples");
    if seed_ui(ui, &mut seed) {
        shell.document.adjust("changing the seed", |project| {
            Arc::make_mut(&mut project.messages).seed = seed
        });
    }
}

fn keywords_ui(ui: &mut Ui, shell: &mut Shell, shown: &mut usize) {
    const LISTS: [(&str, &str, &str); 4] = [
        ("Parent", "the words for parents", "A profile with one of these is a parent's."),
        ("Student", "the words for students", "A profile with one of these is a student's."),
        ("Except", "the exceptions", "Inside these phrases, no word counts."),
        (
            "Urban",
            "the large cities",
            "People in these cities are urban, and those in any other US town are rural. Write the state's code after the name.",
        ),
    ];
    let mut keywords = Keywords::clone(&shell.project().messages.keywords);
    segments_ui(ui, shown, &std::array::from_fn::<_, 4, _>(|list| (list, LISTS[list].0)));
    let (_, name, about) = LISTS[*shown];
    note_ui(ui, about);
    let mut done = None;
    if ui.add_enabled(!keywords.is_default(), Button::new("Back to the default words")).clicked() {
        (keywords, done) = (Keywords::default(), Some("resetting the keywords".into()));
    }
    if let Some(done) = chips_ui(ui, name, keywords.lists_mut()[*shown]).or(done) {
        shell.edit_messages(done, |setup| setup.keywords = Arc::new(keywords));
    }
}
