//! The review file: a zip archive of a project and the inputs that go with it.
//!
//! It comes from a stranger, so none of its names is trusted. Each input is unpacked to a numbered
//! folder of our own, and no path in it leads anywhere else.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::draft::{Content, Draft};
use crate::jobs::Progress;
use crate::project::inputs::{self, Fingerprint, Kind};
use crate::project::review::PROJECT_ENTRY;
use crate::project::{self, Project, Saved};
use crate::report::wording::size;
use crate::vectors::subset;
use crate::{Error, InFile, Result, files};

/// Of all that is unpacked.
pub(super) const MOST_BYTES: u64 = 2_000_000_000;
const MOST_PROJECT_BYTES: u64 = 200_000_000;
const MOST_INPUTS: usize = 50_000;
const MOST_NAME_BYTES: usize = 150;

impl Draft {
    /// The same draft gives the same bytes.
    pub fn write(&self, path: &Path, progress: &Progress) -> Result<()> {
        progress.begin("Packing", self.bytes());
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        let mut add = |name: &str, bytes: &[u8]| {
            archive.start_file(name, options).map_err(|error| Error::new(format!("{error}.")))?;
            bytes.chunks(1 << 20).try_for_each(|part| {
                archive.write_all(part)?;
                progress.advance(part.len() as u64)
            })
        };
        for (name, content) in &self.entries {
            match content {
                Content::Made(bytes) => add(name, bytes)?,
                Content::File(input, shown) => {
                    for part in inputs::parts(input).in_file(input)? {
                        let within = part.strip_prefix(input).unwrap_or(&part).iter();
                        let name = within
                            .fold(name.clone(), |name, step| format!("{name}/{}", step.display()));
                        add(&name, &files::read_at_most(&part, MOST_BYTES, "a review file")?)?;
                    }
                    if Fingerprint::of(input, Some(shown), progress)?.sha256 != shown.sha256 {
                        return Err(Error::Changed(input.clone()));
                    }
                }
            }
        }
        let packed = archive.finish().map_err(|error| Error::new(format!("{error}.")))?;
        files::save(path, packed.get_ref())
    }
}

/// The reviewer's copy of the project, kept under `reviews`. Opening the same file again comes back to her work on it.
pub fn open(path: &Path, reviews: &Path, progress: &Progress) -> Result<(Project, Saved)> {
    let home = reviews.join(&Fingerprint::of(path, None, progress)?.sha256[..16]);
    let kept = || {
        let files = home.read_dir().ok()?.flatten().map(|entry| entry.path());
        files.filter(|file| project::is_project(file)).max()
    };
    if kept().is_none() {
        std::fs::create_dir_all(reviews).in_file(reviews)?;
        let draft = tempfile::tempdir_in(std::path::absolute(reviews)?).in_file(reviews)?;
        let name = format!("Review of {}.ron", safe_name(&files::file_stem(path)));
        let project = unpack(path, draft.path(), progress)?;
        Saved::unused(&draft.path().join(name)).save(&project)?;
        // All that can be there is unpacked inputs whose project was deleted.
        std::fs::remove_dir_all(&home).ok();
        std::fs::rename(draft.path(), &home).in_file(&home)?;
    }
    project::load(&kept().unwrap_or(home))
}

/// Writes only below `folder`, which should be empty.
pub fn unpack(path: &Path, folder: &Path, progress: &Progress) -> Result<Project> {
    unpack_file(path, folder, progress).in_file(path)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this is not a whole review file ({cause}). Ask for it again."))
}

fn unpack_file(path: &Path, folder: &Path, progress: &Progress) -> Result<Project> {
    let mut archive = ZipArchive::new(File::open(path)?)
        .map_err(|_| damaged("it is no archive, or was cut off"))?;
    let too_large = || {
        Error::new(format!("it holds more than {}, the limit for a review file.", size(MOST_BYTES)))
    };
    let declared = archive.decompressed_size().unwrap_or(0);
    if declared > MOST_BYTES.into() {
        return Err(too_large());
    }
    progress.begin("Unpacking", declared as u64);
    let mut text = String::new();
    let entry = archive.by_name(PROJECT_ENTRY).map_err(|_| damaged("it holds no project"))?;
    entry.take(MOST_PROJECT_BYTES).read_to_string(&mut text).map_err(damaged)?;
    let mut project = project::parse(&text)?;
    let inputs = project.inputs();
    if project.review.is_none() || inputs.len().max(archive.len()) > MOST_INPUTS {
        return Err(damaged("it is no project for review, or has over 50,000 files"));
    }

    let names: BTreeSet<String> = archive.file_names().flatten().map(String::from).collect();
    let (mut places, mut room) = (HashMap::<&Path, PathBuf>::new(), MOST_BYTES);
    for (index, input) in inputs.iter().enumerate() {
        let name = input.path.to_string_lossy();
        // The name of a script's folder is there only where it tells two scripts apart.
        let steps: Vec<&str> = name.split('/').collect();
        let kept = &steps[steps.len() - if steps.len() == 4 { 2 } else { 1 }..];
        let place = below(&folder.join(index.to_string()), kept.iter().copied());
        // A log may be a folder.
        let start = format!("{name}/");
        let within = names.range(start.clone()..).map_while(|entry| {
            Some((entry.as_str(), below(&place, entry.strip_prefix(&start)?.split('/'))))
        });
        let whole = names.contains(&*name).then(|| (&*name, place.clone()));
        for (entry, place) in
            whole.into_iter().chain(within.filter(|_| input.kind == Kind::Messages))
        {
            let mut entry = archive.by_name(entry).map_err(damaged)?;
            std::fs::create_dir_all(place.parent().unwrap_or(folder))?;
            let (mut out, mut buffer) = (File::create_new(&place)?, vec![0; 1 << 16]);
            while let read @ 1.. = entry.read(&mut buffer).map_err(damaged)? {
                room = room.checked_sub(read as u64).ok_or_else(too_large)?;
                out.write_all(&buffer[..read])?;
                progress.advance(read as u64)?;
            }
        }
        if input.kind == Kind::Vectors && !subset::is_subset(&place) {
            return Err(damaged("an excerpt of the vectors is absent"));
        }
        places.insert(&input.path, place);
    }
    project.move_inputs(|path| places.get(path).cloned());
    Ok(project)
}

fn below<'a>(folder: &Path, steps: impl Iterator<Item = &'a str>) -> PathBuf {
    steps.fold(folder.into(), |place: PathBuf, step| place.join(safe_name(step)))
}

/// A name for one ordinary file on any system.
pub(super) fn safe_name(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    let end = name[name.ceil_char_boundary(name.len().saturating_sub(MOST_NAME_BYTES))..]
        .trim_matches(['.', ' ']);
    let stem = end.split('.').next().unwrap_or("").trim().to_uppercase();
    let is_device = ["", "CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || (stem.starts_with("COM") || stem.starts_with("LPT"))
            && stem.chars().skip(3).all(char::is_numeric);
    if is_device { format!("_{end}") } else { end.into() }
}
