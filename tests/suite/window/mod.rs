//! The window, driven by the names that a screen reader would read out.

mod access;
mod associations;
mod concepts;
mod exports;
mod lessons;
mod messages;
mod projects;
mod saved_files;
mod scripts;
mod statements;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use slantscope::app::App;
use slantscope::project::Folders;

use crate::support::{Scratch, assert_says};

pub struct Window(pub Harness<'static, App>);

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only the path is used".into())
    }
}

impl Window {
    pub fn open(scratch: &Scratch, files: &[PathBuf]) -> Self {
        let builder = Harness::builder().with_size([1280.0, 1600.0]);
        let mut window = Self(builder.build_eframe(|creation| {
            App::new(&creation.egui_ctx, Folders::under(scratch.root()), files.into())
        }));
        window.settle();
        window
    }

    /// Draws until no job has been under way for a few frames.
    pub fn settle(&mut self) {
        let (started, mut quiet_frames) = (Instant::now(), 0);
        while quiet_frames < 4 {
            self.0.step();
            quiet_frames = if self.0.state().is_busy() { 0 } else { quiet_frames + 1 };
            std::thread::sleep(Duration::from_millis(2));
            assert!(started.elapsed() < Duration::from_secs(120), "the window stays busy");
        }
    }

    /// Clicks the first thing whose name holds `name`.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.0.get_all_by_label_contains(name).next().unwrap().click_accesskit();
        self.settle();
    }

    #[track_caller]
    pub fn tick(&mut self, name: &str) {
        self.0.get_by_role_and_label(egui::Role::CheckBox, name).click_accesskit();
        self.settle();
    }

    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        let is_field =
            |role| matches!(role, egui::Role::TextInput | egui::Role::MultilineTextInput);
        self.0
            .get_all_by_label(name)
            .find(|node| is_field(node.accesskit_node().role()))
            .unwrap()
            .focus();
        self.0.step();
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn add_word(&mut self, word: &str) {
        self.type_into("Add a word", word);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }

    /// Everything on the screen.
    pub fn text(&self) -> String {
        let nodes = self
            .0
            .root()
            .children_recursive()
            .flat_map(|node| [node.accesskit_node().label(), node.value()]);
        nodes.flatten().collect::<Vec<String>>().join("\n")
    }

    #[track_caller]
    pub fn check(&self, part: &str) {
        let text = self.text();
        assert_says(&text, part);
        assert!(!text.contains("NaN"));
    }

    fn last_target(&self) -> &str {
        &self.0.state().project().study().targets.entries.last().unwrap().word
    }
}
