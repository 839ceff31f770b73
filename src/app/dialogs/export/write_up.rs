//! The result in APA form, the methods and the references, to be copied into a paper.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align, FontId, Label, TextFormat, Ui};

use super::clipboard::{self, Content};
use super::target::{Kind, Target, save_bytes};
use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::theme::{self, GAP, Palette};
use crate::app::widgets::{note_ui, segments_ui, sides_ui, title_ui};
use crate::report::prose::{Run, Style};
use crate::report::{WriteUp, latex, markdown};

const BIBTEX: &[Kind] = &[("BibTeX", "bib")];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Markup {
    Word,
    Markdown,
    Latex,
}

pub struct WriteUpDialog {
    write_up: WriteUp,
    markup: Markup,
    /// Once the user has asked for a file of references.
    target: Option<Target>,
}

impl WriteUpDialog {
    pub fn new(write_up: WriteUp) -> Self {
        Self { write_up, markup: Markup::Word, target: None }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let bibtex = self.write_up.bibtex();
        if let Some(target) = &mut self.target {
            note_ui(ui, "Where to write the references, as BibTeX:");
            let Some(path) = target.ui(ui, shell, |_, _| {}) else { return false };
            save_bytes(shell, path, || Ok(bibtex.into()));
            self.target = None;
            return false;
        }
        let sections = [
            ("Result", "the result", self.write_up.results_paragraphs()),
            ("Method", "the method", self.write_up.methods_paragraphs()),
            ("References", "the references", self.write_up.references()),
        ];
        let height = (ui.content_rect().height() - 220.0).max(200.0);
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show_keyed(
            ui,
            |ui| {
                for (title, what, paragraphs) in
                    sections.into_iter().filter(|(.., paragraphs)| !paragraphs.is_empty())
                {
                    let mut is_copied = false;
                    let button_ui = |ui: &mut Ui| {
                        is_copied = ui
                            .button((icons::COPY, "Copy"))
                            .accessible_name(format!("Copy {what}"))
                            .clicked()
                    };
                    sides_ui(ui, button_ui, |ui| _ = title_ui(ui, title));
                    paragraphs.iter().for_each(|runs| paragraph_ui(ui, runs));
                    ui.add_space(GAP / 2.0);
                    if is_copied {
                        let content = self.markup.content(&paragraphs);
                        clipboard::copy(shell, what, || Ok(content));
                    }
                }
            },
        );
        ui.separator();
        let buttons_ui = |ui: &mut Ui| {
            if ui.button("Export BibTeX…").clicked() {
                self.target = Some(Target::new("references", BIBTEX));
            }
            if ui.button("Copy BibTeX").clicked() {
                clipboard::copy(shell, "the references as BibTeX", || Ok(Content::Text(bibtex)));
            }
        };
        sides_ui(ui, buttons_ui, |ui| {
            ui.label("Copy for");
            segments_ui(
                ui,
                &mut self.markup,
                &[(Markup::Word, "Word"), (Markup::Markdown, "Markdown"), (Markup::Latex, "LaTeX")],
            );
        });
        false
    }
}

impl Markup {
    fn content(self, paragraphs: &[Vec<Run>]) -> Content {
        let set = match self {
            Self::Word => return Content::paragraphs(paragraphs),
            Self::Markdown => markdown::text,
            Self::Latex => latex::text,
        };
        Content::Text(paragraphs.iter().map(|runs| set(runs)).collect::<Vec<String>>().join("\n\n"))
    }
}

fn paragraph_ui(ui: &mut Ui, runs: &[Run]) {
    let mut job = LayoutJob::default();
    for run in runs {
        let format = TextFormat::simple(theme::body(), Palette::of(ui).text);
        let format = match run.style {
            Style::Plain => format,
            Style::Italic => TextFormat { italics: true, ..format },
            Style::Subscript => {
                TextFormat { font_id: FontId::proportional(9.5), valign: Align::Max, ..format }
            }
        };
        job.append(&run.text, 0.0, format);
    }
    ui.add(Label::new(job).wrap());
}
