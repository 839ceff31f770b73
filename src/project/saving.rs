//! The project on disk. A file is replaced only while it holds exactly what this program last read
//! from it or wrote to it, so a damaged file, a newer one or another copy's is never overwritten.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::{Project, format};
use crate::error::InFile;
use crate::text::free_name;
use crate::{Error, Result, files};

const MOST_BYTES: u64 = 500_000_000;
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// A file that a project is saved to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub path: PathBuf,
    /// Of the content that may be replaced; none if only an absent file may be.
    checksum: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct SaveState {
    /// Where the project is kept.
    pub path: PathBuf,
    pub is_pending: bool,
    pub failure: Option<Error>,
}

pub fn is_project(path: &Path) -> bool {
    let head = files::head(path, 512);
    let head: String = encoding_rs::UTF_8.decode(&head).0.split_whitespace().collect();
    files::has_extension(path, "ron") || head.contains("(format:")
}

/// The project, with each input's path leading to where the file now is.
pub fn load(path: &Path) -> Result<(Project, Saved)> {
    if super::review::is_review(path) {
        let cause =
            "this is a review file. Open it in the window, or with “slantscope review check”.";
        return Err(Error::new(cause).in_file(path));
    }
    let bytes = files::read_at_most(path, MOST_BYTES, "a project")?;
    let whole_path = std::path::absolute(path).in_file(path)?;
    let folder = whole_path.parent().unwrap_or(&whole_path);
    let project =
        files::decode(&bytes).and_then(|text| format::parse_in(&text, folder)).in_file(path)?;
    Ok((project, Saved { path: whole_path, checksum: Some(xxh3_64(&bytes)) }))
}

impl Saved {
    /// A place for a new project: `path`, or a free name beside it.
    pub fn unused(path: &Path) -> Self {
        let stem = files::file_stem(path);
        let numbered = |number| path.with_file_name(format!("{stem}-{number}.ron"));
        Self { path: free_name(path.into(), numbered, |path| path.exists()), checksum: None }
    }

    /// A place that the user chose. Fails if it holds anything but a readable project.
    pub fn replacing(path: &Path) -> Result<Self> {
        if path.exists() {
            Ok(load(path)?.1)
        } else {
            Ok(Self::unused(&std::path::absolute(path).in_file(path)?))
        }
    }

    /// Moves to a free name if the file holds something else by now.
    pub fn save(&mut self, project: &Project) -> Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let text = format::render_in(project, folder).in_file(&self.path)?;
        std::fs::create_dir_all(folder).in_file(&self.path)?;
        // Where folders can be locked, two copies of the program take turns at checking and writing.
        let _turn = std::fs::File::open(folder).ok().filter(|folder| folder.lock().is_ok());
        let is_ours = !self.path.exists()
            || std::fs::read(&self.path).is_ok_and(|bytes| Some(xxh3_64(&bytes)) == self.checksum);
        let path = if is_ours { self.path.clone() } else { Self::unused(&self.path).path };
        files::save(&path, text.as_bytes())?;
        *self = Self { path, checksum: Some(xxh3_64(text.as_bytes())) };
        Ok(())
    }
}

/// Saves the latest project on a thread of its own. Dropping it waits for the last save.
pub struct Autosave {
    sender: Option<mpsc::Sender<Project>>,
    thread: Option<JoinHandle<()>>,
    state: Arc<Mutex<SaveState>>,
}

impl Autosave {
    /// `on_save` is called after each attempt, on the saving thread.
    pub fn start(mut place: Saved, on_save: impl Fn(&SaveState) + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(SaveState {
            path: place.path.clone(),
            is_pending: false,
            failure: None,
        }));
        let (sender, receiver) = mpsc::channel::<Project>();
        let shared = Arc::clone(&state);
        let thread = std::thread::spawn(move || {
            let mut unsaved: Option<Project> = None;
            loop {
                let wait = if unsaved.is_some() { RETRY_AFTER } else { Duration::MAX };
                let received = receiver.recv_timeout(wait);
                let is_last = received
                    .as_ref()
                    .is_err_and(|error| *error == mpsc::RecvTimeoutError::Disconnected);
                if let Some(project) =
                    receiver.try_iter().last().or(received.ok()).or(unsaved.take())
                {
                    let outcome = place.save(&project);
                    unsaved = outcome.is_err().then_some(project);
                    let state = SaveState {
                        path: place.path.clone(),
                        is_pending: false,
                        failure: outcome.err(),
                    };
                    *shared.lock().unwrap_or_else(PoisonError::into_inner) = state.clone();
                    on_save(&state);
                }
                if is_last {
                    break;
                }
            }
        });
        Self { sender: Some(sender), thread: Some(thread), state }
    }

    pub fn save(&self, project: &Project) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).is_pending = true;
        self.sender.iter().for_each(|sender| _ = sender.send(project.clone()));
    }

    pub fn state(&self) -> SaveState {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.sender = None;
        self.thread.take().map(JoinHandle::join);
    }
}
