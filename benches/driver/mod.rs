//! The real window without a display, operated by the names that a screen reader would read out.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Role, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use slantscope::app::App;
use slantscope::project::Folders;

/// Jobs that add to a result which is already on the screen.
const FOLLOWING: [&str; 3] = ["Checking the inputs", "Checking the result", "Swapped twins"];
/// As often as the window redraws its progress bars.
const REDRAW: Duration = Duration::from_millis(100);
/// One job's result may start the next a frame or two later.
const QUIET_FRAMES: usize = 4;

pub struct Window {
    harness: Harness<'static, App>,
    pub inputs: PathBuf,
    /// In the thread's processor time, and by the clock.
    pub slowest_frame: [Duration; 2],
    exported: PathBuf,
    home: tempfile::TempDir,
}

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

fn timed(work: impl FnOnce()) -> [Duration; 2] {
    let (own, wall) = (ThreadTime::now(), Instant::now());
    work();
    [own.elapsed(), wall.elapsed()]
}

fn name(node: &Node<'_>) -> String {
    node.accesskit_node().label().unwrap_or_default()
}

fn is_field(role: Role) -> bool {
    matches!(role, Role::TextInput | Role::MultilineTextInput)
}

impl Window {
    pub fn open(inputs: &Path) -> Self {
        let home = tempfile::tempdir().unwrap();
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_accessibility_check(false);
        let harness = builder.allow_missing_glyphs().build_eframe(|creation| {
            App::new(&creation.egui_ctx, Folders::under(home.path()), Vec::new())
        });
        let (inputs, exported) = (inputs.into(), PathBuf::new());
        Self { harness, inputs, slowest_frame: <_>::default(), exported, home }
    }

    /// One frame, with the tree for screen readers, down to the triangles for the graphics card.
    fn draw(&mut self) {
        let laid_out = timed(|| self.harness.step());
        let (ctx, output) = (&self.harness.ctx, self.harness.output());
        let shapes = output.shapes.clone();
        let cut = timed(|| _ = black_box(ctx.tessellate(shapes, output.pixels_per_point)));
        let frame = [0, 1].map(|clock| laid_out[clock] + cut[clock]);
        self.slowest_frame = [0, 1].map(|clock| self.slowest_frame[clock].max(frame[clock]));
    }

    /// Draws as the real window does: when a job ends, and now and then while one runs.
    fn draw_when_woken(&mut self, by: Instant) {
        let running = self.harness.state().jobs();
        let is_saving = running.is_empty() && self.harness.state().is_busy();
        while Instant::now() < by
            && !running.iter().any(|job| job.is_done())
            && (!running.is_empty() || is_saving && self.harness.state().is_busy())
        {
            std::thread::sleep(Duration::from_micros(500));
        }
        self.draw();
    }

    /// The time until the result is on the screen, and until all work is done.
    pub fn settle(&mut self) -> [Duration; 2] {
        let started = Instant::now();
        self.draw();
        let (mut times, mut quiet_frames) = ([Duration::ZERO; 2], [0; 2]);
        while quiet_frames[1] < QUIET_FRAMES {
            let app = self.harness.state();
            let is_shown = quiet_frames[0] >= QUIET_FRAMES;
            let is_awaited =
                !is_shown && app.jobs().iter().any(|job| !FOLLOWING.contains(&job.title.as_str()));
            let goes_on = [is_awaited, app.is_busy()];
            let wait = if is_awaited || is_shown { REDRAW } else { Duration::ZERO };
            self.draw_when_woken(Instant::now() + wait);
            for stage in 0..2 {
                quiet_frames[stage] = if goes_on[stage] { 0 } else { quiet_frames[stage] + 1 };
                // A job that ended during the last frame is shown by this one.
                if quiet_frames[stage] == 1 {
                    times[stage] = started.elapsed();
                }
            }
        }
        times
    }

    /// The time until the frame in which the text that holds `part` has changed.
    #[allow(dead_code, reason = "only one of the benchmarks uses it")]
    pub fn until_changed(&mut self, part: &str) -> Duration {
        let shown = |window: &Self| window.harness.get_by_label_contains(part).value();
        let (before, started) = (shown(self), Instant::now());
        while shown(self) == before {
            assert!(started.elapsed() < Duration::from_secs(10), "“{part}” did not change");
            self.draw();
        }
        started.elapsed()
    }

    /// How long the jobs then under way take to stop, if there are any.
    pub fn cancel_after(&mut self, wait: Duration) -> Option<Duration> {
        let (moment, mut quiet_frames) = (Instant::now() + wait, 0);
        self.draw();
        while Instant::now() < moment && quiet_frames < QUIET_FRAMES {
            self.draw_when_woken(moment.min(Instant::now() + REDRAW));
            quiet_frames = if self.harness.state().is_busy() { 0 } else { quiet_frames + 1 };
        }
        let (running, cancelled) = (self.harness.state().jobs(), Instant::now());
        running.iter().for_each(|job| job.progress.cancel());
        while !running.iter().all(|job| job.is_done()) {
            std::thread::sleep(Duration::from_millis(1));
        }
        let late = cancelled.elapsed();
        self.settle();
        (!running.is_empty()).then_some(late)
    }

    /// Whether the window offers to.
    pub fn start_again(&mut self) -> bool {
        let buttons = self.all(|_, name| ["Start again", "Try again"].contains(&name));
        buttons.first().map(Node::click_accesskit).is_some()
    }

    fn all(&self, is_wanted: impl Fn(Role, &str) -> bool) -> Vec<Node<'_>> {
        let nodes = self.harness.root().children_recursive();
        nodes.filter(|node| is_wanted(node.accesskit_node().role(), &name(node))).collect()
    }

    /// The control of this name or, failing that, the first whose name starts so.
    fn find(&self, wanted: &str, has_role: fn(Role) -> bool) -> Node<'_> {
        let mut found = self.all(|role, name| has_role(role) && name.starts_with(wanted));
        found.sort_by_key(|node| name(node) != wanted);
        found.into_iter().next().unwrap_or_else(|| {
            let names: Vec<String> =
                self.all(|_, name| !name.is_empty()).iter().map(name).collect();
            panic!("nothing is named “{wanted}” among {names:?}")
        })
    }

    /// Clicks each in turn, and leaves the work of the last to the caller.
    pub fn follow(&mut self, route: &[&str]) {
        for control in route {
            self.settle();
            self.find(control, |role| !is_field(role) && role != Role::Label).click_accesskit();
        }
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.harness.input_mut().events.extend([true, false].map(event));
    }

    fn type_here(&mut self, text: &str) {
        self.draw();
        self.press(Modifiers::COMMAND, Key::A);
        self.press(Modifiers::NONE, Key::Backspace);
        self.harness.input_mut().events.push(Event::Paste(text.into()));
    }

    pub fn type_into(&mut self, field: &str, text: &str) {
        self.settle();
        self.find(field, is_field).focus();
        self.type_here(text);
    }

    pub fn enter(&mut self, field: &str, text: &str) {
        self.type_into(field, text);
        self.draw();
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Ends the dialog of an export.
    pub fn save_as(&mut self, extension: &str) {
        let path = self.home.path().join(format!("{}.{extension}", rand::random::<u64>()));
        self.enter("Path", path.to_str().unwrap());
        self.exported = path;
    }

    pub fn drop_the_export(&mut self) {
        self.drop_files(&[self.exported.clone().to_str().unwrap()]);
    }

    pub fn drop_files(&mut self, files: &[&str]) {
        for file in files {
            self.harness.input_mut().dropped_files.push(Arc::new(Dropped(self.inputs.join(file))));
        }
    }

    fn point_at(&mut self, place: Pos2) {
        self.harness.input_mut().events.push(Event::PointerMoved(place));
        self.draw();
    }

    fn click_at(&mut self, pos: Pos2) {
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            let event = Event::PointerButton { pos, button, pressed, modifiers };
            self.harness.input_mut().events.push(event);
            self.draw();
        }
    }

    /// Does `act` to some of the controls of a kind, spread over the page.
    fn try_some(
        &mut self,
        most: usize,
        is_wanted: impl Fn(Role, &str) -> bool,
        mut act: impl FnMut(&mut Self, egui::Rect),
        start: fn(&Node<'_>),
    ) {
        let count = self.all(&is_wanted).len();
        for place in (0..count).step_by(count.div_ceil(most).max(1)) {
            self.all(&is_wanted).get(place).map(start);
            self.settle();
            let rect = self.all(&is_wanted).get(place).map(Node::rect);
            act(self, rect.unwrap_or(egui::Rect::ZERO));
            self.settle();
        }
    }

    /// Points at marks and picks them, opens rows, and sorts and searches tables. `route` leads back.
    pub fn browse(&mut self, route: &[&str]) {
        let go_back = |window: &mut Self| {
            window.settle();
            window.all(|_, name| name == "Close the inspector").first().map(Node::click_accesskit);
            window.follow(route);
        };
        let pick = |window: &mut Self, figure: egui::Rect| {
            (1..8).for_each(|step| window.point_at(figure.lerp_inside([step as f32 / 8.0; 2])));
            let place = figure.lerp_inside([0.27, 0.5]);
            window.point_at(place);
            window.click_at(place);
            go_back(window);
        };
        self.try_some(4, |role, _| role == Role::Image, pick, |node| node.scroll_to_me());
        let step = |window: &mut Self, _| window.press(Modifiers::NONE, Key::ArrowRight);
        self.try_some(2, |role, _| role == Role::Image, step, |node| node.focus());
        let is_row = |role, name: &str| role == Role::Button && name.matches(", ").count() > 1;
        self.try_some(4, is_row, |window, _| go_back(window), |node| node.click_accesskit());
        let is_header = |_, name: &str| name.starts_with("Sort by");
        self.try_some(6, is_header, |_, _| {}, |node| node.click_accesskit());
        let search = |window: &mut Self, _| {
            window.type_here("e");
            window.settle();
            window.type_here("");
        };
        let is_search = |role, name: &str| is_field(role) && name.starts_with("Search in");
        self.try_some(2, is_search, search, |node| node.focus());
        self.point_at(pos2(700.0, 500.0));
        for lines in [-400.0; 10].into_iter().chain([100_000.0; 2]) {
            self.harness.input_mut().events.push(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: vec2(0.0, lines),
                source: egui::MouseWheelSource::Trackpad,
                phase: egui::TouchPhase::Move,
                modifiers: Modifiers::NONE,
            });
            self.draw();
        }
        self.settle();
    }
}
