//! Opens the window, or says why it cannot.

use std::io::IsTerminal;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui;

use super::{App, console, zoom};
use crate::project::Folders;
use crate::{Error, Result};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub fn run(files: Vec<PathBuf>) -> Result<()> {
    let has_terminal = !console::close_if_own()
        && (std::io::stdin().is_terminal() || std::io::stderr().is_terminal());
    let Err(cause) = open(files) else { return Ok(()) };
    let obstacle =
        if IS_OPEN.load(Ordering::Relaxed) { Obstacle::Lost } else { Obstacle::of(&cause) };
    #[cfg(target_os = "linux")]
    if obstacle == Obstacle::Driver {
        start_again_in_software();
    }
    let advice = obstacle.advice(&cause);
    if !has_terminal && obstacle != Obstacle::NoDesktop {
        alert(&advice);
    }
    Err(Error::new(advice))
}

fn open(files: Vec<PathBuf>) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_icon(icon.unwrap_or_default())
        .with_app_id("slantscope")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size(zoom::LEAST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        IS_OPEN.store(true, Ordering::Relaxed);
        Ok(Box::new(App::new(&creation.egui_ctx, Folders::of_platform(), files)) as _)
    });
    // The window's libraries panic over some things that a system lacks.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            usual(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| {
        eframe::run_native("Slantscope", options, create)
    })) {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(panic) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(text.unwrap_or("nothing").into())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    NoDesktop,
    Library,
    Driver,
    /// The window was open.
    Lost,
}

impl Obstacle {
    /// The libraries keep their kinds of error to themselves, so only the text tells.
    fn of(cause: &str) -> Self {
        let says = |parts: &[&str]| parts.iter().any(|part| cause.contains(part));
        if says(&["could not be loaded", "shared libraries"]) {
            Self::Library
        } else if says(&["EventLoopError"]) {
            Self::NoDesktop
        } else {
            Self::Driver
        }
    }

    fn advice(self, cause: &str) -> String {
        let advice = match self {
            Self::NoDesktop => {
                "The window needs a desktop, and none answers. Start Slantscope from a desktop, or connect with “ssh -X”."
            }
            Self::Library => {
                "A system library that the window needs is missing. On Debian or Ubuntu, run “sudo apt install \
                 libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6”."
            }
            Self::Driver if cfg!(target_os = "linux") => {
                "The window needs OpenGL 2, and the graphics driver does not give it. Update the driver, or install \
                 one that needs no graphics card: on Debian or Ubuntu, “sudo apt install libgl1 libegl1 libgl1-mesa-dri”."
            }
            Self::Driver => {
                "The window needs OpenGL 2, and the graphics driver does not give it. Update the driver. Over a remote \
                 desktop or in a virtual machine, switch on 3D graphics, or start Slantscope at the computer itself."
            }
            Self::Lost => {
                "The window was closed by a fault of the desktop or the graphics driver. Start Slantscope again: it \
                 comes back to your project."
            }
        };
        // winit starts with the place in its own source.
        let cause = cause
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(cause, |(_, rest)| rest);
        format!(
            "{advice} The commands that “slantscope --help” lists need no window. (The system says: {}.)",
            cause.trim_end_matches('.')
        )
    }
}

/// Mesa can draw without the graphics card, but is told so only as it loads. Returns if that has been tried.
#[cfg(target_os = "linux")]
fn start_again_in_software() {
    use std::os::unix::process::CommandExt;

    const SOFTWARE: [(&str, &str); 3] = [
        ("LIBGL_ALWAYS_SOFTWARE", "1"),
        ("GALLIUM_DRIVER", "llvmpipe"),
        ("__GLX_VENDOR_LIBRARY_NAME", "mesa"),
    ];
    let is_tried =
        SOFTWARE.iter().all(|(name, value)| std::env::var(name).is_ok_and(|own| own == *value));
    if !is_tried && let Ok(program) = std::env::current_exe() {
        eprintln!("The graphics driver failed. Trying without the graphics card.");
        _ = std::process::Command::new(program)
            .args(std::env::args_os().skip(1))
            .envs(SOFTWARE)
            .exec();
    }
}

/// For a user who started from an icon. The box outlives the program, so that no script waits for a click.
#[cfg(target_os = "linux")]
fn alert(text: &str) {
    use std::process::{Command, Stdio};

    let wrapped = textwrap::fill(text, 80);
    let boxes: [(&str, &[&str]); 4] = [
        ("zenity", &["--error", "--no-markup", "--title=Slantscope", "--text", text]),
        ("kdialog", &["--title", "Slantscope", "--error", text]),
        ("notify-send", &["--urgency=critical", "Slantscope", text]),
        // It knows only Latin-1.
        ("xmessage", &["-center", "-title", "Slantscope", &wrapped.replace(['“', '”'], "\"")]),
    ];
    _ = boxes.iter().any(|(program, arguments)| {
        Command::new(program)
            .args(*arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .is_ok()
    });
}

#[cfg(not(target_os = "linux"))]
fn alert(text: &str) {
    rfd::MessageDialog::new().set_title("Slantscope").set_description(text).show();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_suits_the_cause_and_quotes_no_source() {
        let winit = "winit EventLoopError: os error at /src/winit/linux/mod.rs:788: ";
        for (cause, remedy) in [
            (format!("{winit}neither WAYLAND_DISPLAY nor DISPLAY is set."), "ssh -X"),
            (format!("{winit}Failed to load one of xlib's shared libraries"), "libxcursor1"),
            ("Library libxkbcommon-x11.so could not be loaded.".into(), "libxkbcommon-x11-0"),
            ("glutin error: [a7] GLXBadFBConfig".into(), "Update the driver"),
        ] {
            let advice = Obstacle::of(&cause).advice(&cause);
            assert!(advice.contains(remedy) && !advice.contains("mod.rs"), "{advice}");
        }
    }
}
