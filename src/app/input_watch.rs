//! Keeps an eye on the project's files, and names those that are missing or have changed.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{Frame, Label, Margin, Panel, RichText, Ui};

use super::dialogs::Dialog;
use super::icons;
use super::shell::Shell;
use super::theme::Palette;
use super::widgets::{icon_button_ui, sides_ui};
use crate::files::file_name;
use crate::jobs::{Live, Progress, Same};
use crate::project::Project;
use crate::project::inputs::{self, Checked, Fingerprints, Input, State};
use crate::report::wording::some_of;
use crate::review::measures::Measurer;
use crate::{Error, Result};

const TITLE: &str = "Checking the inputs";

/// The last part only makes the check run again.
type Watched = (Arc<Vec<Input>>, Arc<Fingerprints>, usize);

struct Findings {
    checked: Arc<Vec<Checked>>,
    amiss: Vec<Checked>,
    /// Of sound files, where the project has none or an older one.
    unrecorded: Fingerprints,
}

impl Findings {
    fn of((inputs, known, _): &Watched, progress: &Progress) -> Result<Self> {
        let checked = inputs::check(inputs, known, progress)?;
        let (amiss, sound): (Vec<Checked>, Vec<Checked>) =
            checked.iter().cloned().partition(|checked| checked.problem().is_some());
        let records = sound.iter().filter_map(Checked::record);
        let unrecorded = records.filter(|(path, now)| known.get(path) != Some(now)).collect();
        Ok(Self { checked: Arc::new(checked), amiss, unrecorded })
    }
}

#[derive(Default)]
pub struct InputWatch {
    inputs: Live<Project, Vec<Input>>,
    rounds: usize,
    was_focused: bool,
    check: Live<Watched, Findings>,
    pub checked: Arc<Vec<Checked>>,
    amiss: Vec<Checked>,
    is_dismissed: bool,
    /// Replaced when a file changes, since it remembers results.
    measurer: Option<Arc<Measurer>>,
}

impl InputWatch {
    pub fn check_again(&mut self) {
        self.rounds += 1;
    }
}

impl Shell {
    pub fn measurer(&mut self) -> Same<Measurer> {
        let new = || Arc::new(Measurer::new(self.settings.cache(&self.folders)));
        Same(Arc::clone(self.input_watch.measurer.get_or_insert_with(new)))
    }

    pub(super) fn poll_inputs(&mut self) {
        let (watch, project) = (&mut self.input_watch, self.document.project());
        watch.inputs.follow(&self.jobs, TITLE, project.clone(), |project, _| Ok(project.inputs()));
        // Files change while the user is in another program.
        let is_focused = self.ctx.input(|input| input.focused);
        if !std::mem::replace(&mut watch.was_focused, is_focused) && is_focused {
            watch.check_again();
        }
        let Some(inputs) = watch.inputs.fresh() else {
            return;
        };
        let watched = (Arc::clone(inputs), Arc::clone(&project.fingerprints), watch.rounds);
        watch.check.follow(&self.jobs, TITLE, watched, Findings::of);
        let is_news = |found: &&Arc<Findings>| {
            watch.check.stale_for().is_none() && !Arc::ptr_eq(&found.checked, &watch.checked)
        };
        if let Some(found) = watch.check.value().filter(is_news).cloned() {
            self.take_in(&found);
        }
    }

    fn take_in(&mut self, Findings { checked, amiss, unrecorded }: &Findings) {
        if !unrecorded.is_empty() {
            self.document.record(unrecorded.clone());
            self.ctx.request_repaint();
        }
        let earlier = std::mem::replace(&mut self.input_watch.checked, Arc::clone(checked));
        let earlier: HashMap<_, _> =
            earlier.iter().map(|before| (before.input.path.as_os_str(), content(before))).collect();
        let has_changed = |now: &&Checked| {
            earlier.get(now.input.path.as_os_str()).is_some_and(|before| *before != content(now))
        };
        for changed in checked.iter().filter(has_changed) {
            self.reopen_if_changed::<()>(Some(&Err(Error::Changed(changed.input.path.clone()))));
            self.opening.read_again(changed.input.kind);
            self.input_watch.measurer = None;
        }
        if *amiss != self.input_watch.amiss {
            (self.input_watch.amiss, self.input_watch.is_dismissed) = (amiss.clone(), false);
        }
    }
}

fn content(checked: &Checked) -> Option<&str> {
    checked.fingerprint().map(|found| found.sha256.as_str())
}

pub fn banner_ui(ui: &mut Ui, shell: &mut Shell) {
    let names = |is_missing: bool| -> Vec<String> {
        let amiss = shell.input_watch.amiss.iter();
        let chosen =
            amiss.filter(|checked| matches!(checked.state, State::Missing(_)) == is_missing);
        chosen.map(|checked| file_name(&checked.input.path)).collect()
    };
    // What an author left out of a review file is told on the review's own page.
    let missing = if shell.project().review.is_some() { Vec::new() } else { names(true) };
    let parts = [("Missing", missing), ("Changed since it was taken in", names(false))];
    let parts = parts.iter().filter(|(_, names)| !names.is_empty());
    let text: String = parts.map(|(what, names)| format!("{what}: {}. ", some_of(names))).collect();
    if text.is_empty() || shell.input_watch.is_dismissed {
        return;
    }
    let palette = Palette::of(ui);
    let frame = Frame::new().fill(palette.caution_soft).inner_margin(Margin::symmetric(12, 4));
    Panel::top("inputs amiss").resizable(false).frame(frame).show(ui, |ui| {
        let buttons_ui = |ui: &mut Ui| {
            shell.input_watch.is_dismissed =
                icon_button_ui(ui, icons::CLOSE, "Hide this").clicked();
            if ui.button("Relink or accept…").clicked() {
                shell.dialog = Some(Dialog::Inputs(<_>::default()));
            }
        };
        sides_ui(ui, buttons_ui, |ui| {
            ui.label(RichText::new(icons::CAUTION).color(palette.caution).size(15.0));
            ui.add(Label::new(text.trim_end()).truncate());
        });
    });
}
