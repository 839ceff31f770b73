//! One lesson, step by step: predict, see, change. The discussion comes last.

use std::sync::Arc;

use eframe::egui::{self, Button, Label, RichText, Ui, vec2};

use super::inputs::inputs_ui;
use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::presentation::{self, Presentation, Slide};
use crate::app::shell::Shell;
use crate::app::theme::{self, GAP, Palette};
use crate::app::widgets::report::{Focus, blocks_ui, dim, failure_ui};
use crate::app::widgets::{
    callout_ui, card_ui, heading_ui, note_ui, primary_button_ui, section_ui, sides_ui, tab_row_ui,
    tab_ui, title_ui,
};
use crate::jobs::{Live, Same};
use crate::lessons::activities::{Activity, Material};
use crate::lessons::{Lesson, Step};
use crate::report::wording::shortened;
use crate::report::{Block, Report};

const READING_WIDTH: f32 = 680.0;

pub struct Sitting {
    pub lesson: Arc<Lesson>,
    attempts: Vec<Attempt>,
    /// One past the steps is the discussion.
    current: usize,
    focus: Focus,
}

/// What a class has made of a step.
struct Attempt {
    is_revealed: bool,
    /// An index into the choices.
    prediction: Option<usize>,
    activity: Activity,
    result: Live<(Same<Material>, Activity), Report>,
}

impl Sitting {
    pub fn new(lesson: Arc<Lesson>) -> Self {
        let attempt = |step: &Step| Attempt {
            is_revealed: false,
            prediction: None,
            activity: step.show.clone(),
            result: Live::default(),
        };
        Self {
            attempts: lesson.steps.iter().map(attempt).collect(),
            lesson,
            current: 0,
            focus: Focus::default(),
        }
    }

    pub fn steps_done(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.is_revealed).count()
    }

    /// The result is worked out while the class is still thinking.
    pub fn follow(&mut self, shell: &Shell, material: &Arc<Material>) {
        if let Some(attempt) = self.attempts.get_mut(self.current) {
            let inputs = (Same(Arc::clone(material)), attempt.activity.clone());
            attempt.result.follow(
                &shell.jobs,
                "The lesson",
                inputs,
                |(material, activity), progress| activity.run(material, progress),
            );
        }
    }

    fn turn_to(&mut self, ui: &Ui, step: usize) {
        if std::mem::replace(&mut self.current, step) != step {
            self.focus = Focus::default();
            ui.request_repaint();
        }
    }

    /// The step's text and inputs, over the buttons that lead on.
    pub fn side_ui(&mut self, ui: &mut Ui) {
        let (current, last) = (self.current, self.attempts.len());
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..egui::Margin::ZERO });
        egui::Panel::bottom("lesson buttons").resizable(false).frame(frame).show(ui, |ui| {
            let mut wanted = current;
            ui.horizontal(|ui| {
                wanted -= usize::from(ui.add_enabled(current > 0, Button::new("Back")).clicked());
                let Some(attempt) = self.attempts.get(current) else { return };
                let text = if current + 1 == last { "To the discussion" } else { "Next step" };
                let next_ui = |ui: &mut Ui| {
                    let next = if attempt.is_revealed {
                        primary_button_ui(ui, text)
                    } else {
                        ui.button(text)
                    };
                    wanted += usize::from(next.clicked());
                };
                sides_ui(ui, next_ui, |_| {});
            });
            self.turn_to(ui, wanted);
        });
        egui::ScrollArea::vertical()
            .id_salt((&self.lesson.name, current))
            .auto_shrink(false)
            .show_keyed(ui, |ui| {
                let shown = self.lesson.steps.get(current).zip(self.attempts.get_mut(current));
                let Some((step, attempt)) = shown.filter(|(_, attempt)| attempt.is_revealed) else {
                    ui.add(Label::new(&self.lesson.summary).wrap());
                    self.lesson.sources.iter().for_each(|source| _ = note_ui(ui, source));
                    return;
                };
                note_ui(ui, &step.text);
                section_ui(ui, "Now change it");
                ui.add(Label::new(&step.invitation).wrap());
                attempt.inputs_ui(ui, step);
            });
    }

    pub fn main_ui(&mut self, ui: &mut Ui) {
        self.tabs_ui(ui);
        let (current, lesson) = (self.current, &self.lesson);
        egui::ScrollArea::vertical()
            .id_salt((&lesson.name, current))
            .auto_shrink(false)
            .show_keyed(ui, |ui| {
                ui.set_max_width(ui.available_width() - 4.0);
                match lesson.steps.get(current).zip(self.attempts.get_mut(current)) {
                    Some((step, attempt)) if attempt.is_revealed => {
                        attempt.result_ui(ui, step, &mut self.focus)
                    }
                    shown => {
                        ui.set_max_width(ui.available_width().min(READING_WIDTH));
                        card_ui(ui, |ui| match shown {
                            Some((step, attempt)) => attempt.question_ui(ui, step),
                            None => discussion_ui(ui, lesson),
                        });
                    }
                }
                ui.add_space(GAP);
            });
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        let mut wanted = self.current;
        tab_row_ui(ui, |ui| {
            let steps = self.lesson.steps.iter().zip(&self.attempts).zip(1_u32..).map(
                |((step, attempt), number)| {
                    let mark = if attempt.is_revealed { icons::DONE } else { "" };
                    (format!("Step {number} {mark}"), step.title.as_str())
                },
            );
            for (index, (title, detail)) in
                steps.chain([("Discussion".into(), "Questions")]).enumerate()
            {
                if tab_ui(
                    ui,
                    &title,
                    &shortened(detail, 17),
                    &format!("{}: {detail}", title.replace(icons::DONE, "done")),
                    index == self.current,
                ) {
                    wanted = index;
                }
            }
        });
        self.turn_to(ui, wanted);
        ui.add_space(4.0);
    }

    /// Each step is two slides: its question, and its result.
    pub fn present_ui(&mut self, ui: &mut Ui, presentation: &mut Presentation) {
        let is_revealed =
            self.attempts.get(self.current).is_some_and(|attempt| attempt.is_revealed);
        let slide = 2 * self.current + usize::from(is_revealed);
        let wanted =
            presentation.bar_ui(ui, &self.lesson.title, slide, 2 * self.attempts.len() + 1);
        self.turn_to(ui, wanted / 2);
        let (current, lesson) = (self.current, &self.lesson);
        let scrolled =
            || egui::ScrollArea::vertical().id_salt(("slide", current)).auto_shrink(false);
        let Some((step, attempt)) = lesson.steps.get(current).zip(self.attempts.get_mut(current))
        else {
            return presentation::stage_ui(ui, |ui| {
                _ = scrolled().show_keyed(ui, |ui| discussion_ui(ui, lesson))
            });
        };
        attempt.is_revealed = wanted % 2 == 1;
        if !attempt.is_revealed {
            return presentation::stage_ui(ui, |ui| {
                scrolled().show_keyed(ui, |ui| {
                    attempt.question_ui(ui, step);
                });
            });
        }
        presentation::list_ui(ui, |ui| {
            scrolled().show_keyed(ui, |ui| {
                note_ui(ui, &step.invitation);
                attempt.inputs_ui(ui, step);
                for block in attempt.result.value().iter().flat_map(|report| &report.blocks) {
                    if let Block::Note(text) | Block::Caution(text) = block {
                        note_ui(ui, text);
                    }
                }
            });
        });
        presentation::stage_ui(ui, |ui| {
            if !failure_ui(ui, &mut attempt.result)
                && let Some(report) = attempt.result.value()
            {
                let slide = report.figures().next().map(|figure| Slide::of(report, figure));
                match slide {
                    Some(slide) => slide.ui(ui, &mut self.focus),
                    None => _ = ui.heading(&report.headline),
                }
            }
        });
    }
}

impl Attempt {
    fn question_ui(&mut self, ui: &mut Ui, step: &Step) {
        heading_ui(ui, &step.title);
        ui.add(Label::new(&step.text).wrap());
        let givens = step.show.givens();
        if !givens.is_empty() {
            ui.indent("givens", |ui| title_ui(ui, &givens.join("\n")));
        }
        ui.add_space(GAP / 2.0);
        let question = RichText::new(format!("Predict: {}", step.question)).font(theme::bold(16.0));
        ui.add(Label::new(question.color(Palette::of(ui).accent)).wrap());
        for (index, choice) in step.choices.iter().enumerate() {
            if ui
                .add(
                    Button::new(format!("○  {choice}"))
                        .wrap()
                        .min_size(vec2(ui.available_width(), 30.0)),
                )
                .clicked()
            {
                (self.prediction, self.is_revealed) = (Some(index), true);
            }
        }
        if step.choices.is_empty() {
            note_ui(ui, "Say it or write it down first.");
            self.is_revealed |= primary_button_ui(ui, "Show the result").clicked();
        }
    }

    fn inputs_ui(&mut self, ui: &mut Ui, step: &Step) {
        ui.push_id(&step.title, |ui| inputs_ui(ui, &mut self.activity));
        if self.activity != step.show
            && ui.button((icons::UNDO, "Start over")).accessible_name("Start over").clicked()
        {
            self.activity = step.show.clone();
        }
    }

    fn result_ui(&mut self, ui: &mut Ui, step: &Step, focus: &mut Focus) {
        let palette = Palette::of(ui);
        // It stays while the inputs change, so that the figure below it holds still.
        callout_ui(ui, icons::IDEA, [palette.accent, palette.accent_soft], |ui| {
            let predicted = self.prediction.map(|index| step.choices[index].as_str());
            let verdict = match (predicted, step.right_choice()) {
                (Some(own), Some(right)) if own == right => format!("As you predicted: “{own}”."),
                (Some(own), Some(right)) => {
                    format!("You predicted “{own}”. It turned out: “{right}”.")
                }
                (Some(own), None) => format!("You predicted “{own}”."),
                (None, right) => format!("{} {}", step.question, right.unwrap_or_default()),
            };
            title_ui(ui, &verdict);
            if !step.explanation.is_empty() {
                ui.add(Label::new(&step.explanation).wrap());
            }
        });
        if self.result.is_slow() {
            dim(ui);
        }
        if failure_ui(ui, &mut self.result) {
            return;
        }
        let Some(report) = self.result.value() else {
            note_ui(ui, "Working…");
            return;
        };
        let lead = if self.activity == step.show { "" } else { "With your change: " };
        heading_ui(ui, format!("{lead}{}", report.headline));
        blocks_ui(ui, report, focus, true);
    }
}

fn discussion_ui(ui: &mut Ui, lesson: &Lesson) {
    ui.heading("For discussion");
    for (question, number) in lesson.discussion.iter().zip(1_u32..) {
        ui.add_space(GAP / 2.0);
        ui.horizontal_top(|ui| {
            ui.label(
                RichText::new(format!("{number}."))
                    .font(theme::bold(15.0))
                    .color(Palette::of(ui).accent),
            );
            ui.add(Label::new(RichText::new(question).size(15.0)).wrap());
        });
    }
}
