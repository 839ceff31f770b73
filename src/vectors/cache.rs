//! What was worked out about large vector files, kept for the next time.
//!
//! A file's name holds a hash of its source's path and one of that source's state, so a changed
//! source never meets an old file. Files appear by renaming and are never altered, which makes the
//! cache safe after a kill and between two copies of the program. Whatever fails, the work is
//! done without the cache.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytes::Bytes;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::source::Stamp;
use crate::{Error, Result};

/// Raise this when the content of any cached file changes.
const LAYOUT_VERSION: u32 = 1;
/// Smaller sources are read faster than their cache could be.
const SMALLEST_SOURCE_BYTES: u64 = 4_000_000;
const DRAFT_PREFIX: &str = "draft-";
const HASH_DIGITS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cache {
    /// Without one, nothing is kept.
    pub folder: Option<PathBuf>,
    pub limit_bytes: u64,
}

/// The cached files of one source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub source: String,
    pub bytes: u64,
    last_used: SystemTime,
    key: String,
    files: Vec<PathBuf>,
}

impl Cache {
    /// Most recently used first.
    pub fn items(&self) -> Vec<Item> {
        let mut items: BTreeMap<String, Item> = BTreeMap::new();
        for path in self.files() {
            let key = crate::files::file_stem(&path);
            let is_key =
                key.len() == 2 * HASH_DIGITS && key.bytes().all(|byte| byte.is_ascii_hexdigit());
            let Some(metadata) = path.metadata().ok().filter(|_| is_key) else { continue };
            let item = items.entry(key.clone()).or_insert_with(|| Item {
                source: fs::read_to_string(path.with_extension("source"))
                    .unwrap_or_else(|_| "Unknown file".into()),
                bytes: 0,
                last_used: SystemTime::UNIX_EPOCH,
                key,
                files: Vec::new(),
            });
            item.bytes += metadata.len();
            item.last_used = item.last_used.max(metadata.modified().unwrap_or(item.last_used));
            item.files.push(path);
        }
        let mut items: Vec<Item> = items.into_values().collect();
        items.sort_by_key(|item| std::cmp::Reverse(item.last_used));
        items
    }

    pub fn clear(&self) {
        Self { limit_bytes: 0, ..self.clone() }.trim();
    }

    /// Removes abandoned drafts, earlier states of a source, and whatever does not fit the limit.
    pub fn trim(&self) {
        // A draft's writer holds a lock on it for as long as it lives.
        let is_abandoned = |path: &PathBuf| {
            crate::files::file_name(path).starts_with(DRAFT_PREFIX)
                && File::open(path).is_ok_and(|draft| draft.try_lock().is_ok())
        };
        let mut doomed: Vec<PathBuf> = self.files().filter(is_abandoned).collect();
        let (mut room, mut sources) = (self.limit_bytes, std::collections::HashSet::new());
        for item in self.items() {
            if sources.insert(item.key[..HASH_DIGITS].to_owned()) && item.bytes <= room {
                room -= item.bytes;
            } else {
                doomed.extend(item.files);
            }
        }
        for path in doomed {
            fs::remove_file(path).ok();
        }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path())
    }

    pub(super) fn entry(&self, path: &Path, member: Option<&str>, stamp: &Stamp) -> Entry {
        let (Some(folder), Ok(path)) = (&self.folder, fs::canonicalize(path)) else {
            return Entry::default();
        };
        if stamp.len() < SMALLEST_SOURCE_BYTES || !stamp.is_settled() || self.limit_bytes == 0 {
            return Entry::default();
        }
        let key = format!(
            "{:016x}{:016x}",
            hash(&(&path, member)),
            hash(&(stamp.states(), LAYOUT_VERSION))
        );
        let source = member.map_or(path.clone(), |member| path.join(member)).display().to_string();
        Entry(Some(Place { cache: self.clone(), stem: folder.join(key), source }))
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// One source's place in the cache, if it has one.
#[derive(Default)]
pub(super) struct Entry(Option<Place>);

struct Place {
    cache: Cache,
    stem: PathBuf,
    source: String,
}

type Make<'a> = &'a dyn Fn(&mut dyn Write) -> Result<()>;

impl Entry {
    /// The bytes kept as `part`, if their checksum holds.
    pub fn load(&self, part: &str) -> Option<Bytes> {
        let place = self.0.as_ref()?;
        let bytes = verified(&File::open(place.stem.with_extension(part)).ok()?)?;
        place.mark_used();
        Some(bytes)
    }

    /// Keeps what `make` writes, and returns the file. `None` if the cache cannot take it.
    fn keep(&self, part: &str, make: Make<'_>) -> Result<Option<File>> {
        self.0.as_ref().map_or(Ok(None), |place| place.keep(part, make))
    }

    /// Keeps what `make` writes, with a checksum. `None` if the cache cannot take it.
    pub fn save(&self, part: &str, make: Make<'_>) -> Result<Option<File>> {
        self.keep(part, &|out| {
            let mut summing = Watched::new(&mut *out);
            make(&mut summing)?;
            let checksum = summing.hasher.digest();
            Ok(out.write_all(&checksum.to_le_bytes())?)
        })
    }

    /// The bytes of `part`: from the cache, else made into it, else made in memory.
    pub fn bytes(&self, part: &str, make: Make<'_>) -> Result<Bytes> {
        if let Some(bytes) = self.load(part) {
            return Ok(bytes);
        }
        if let Some(bytes) = self.save(part, make)?.as_ref().and_then(verified) {
            return Ok(bytes);
        }
        let mut bytes = Vec::new();
        make(&mut bytes)?;
        Ok(bytes.into())
    }

    /// A file too large to checksum at every opening: from the cache if its size and time are as
    /// recorded, else made into it, else made as a temporary file.
    pub fn file(&self, part: &str, make: Make<'_>) -> Result<File> {
        let record = format!("{part}-state");
        let state = |file: &File| {
            file.metadata()
                .map(|metadata| hash(&(metadata.len(), metadata.modified().ok())).to_le_bytes())
        };
        if let (Some(place), Some(recorded)) = (&self.0, self.load(&record))
            && let Ok(file) = File::open(place.stem.with_extension(part))
            && state(&file).is_ok_and(|state| recorded == state[..])
        {
            return Ok(file);
        }
        if let Some(file) = self.keep(part, make)? {
            self.save(&record, &|out| Ok(out.write_all(&state(&file)?)?))?;
            return Ok(file);
        }
        let mut file = tempfile::tempfile().map_err(|error| {
            Error::new(format!("there is no writable folder to unpack it into ({error})."))
        })?;
        make(&mut file)?;
        Ok(file)
    }
}

impl Place {
    fn keep(&self, part: &str, make: Make<'_>) -> Result<Option<File>> {
        let folder = self.stem.parent().unwrap_or(&self.stem);
        let draft = fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(DRAFT_PREFIX).tempfile_in(folder));
        let Ok(draft) = draft else { return Ok(None) };
        draft.as_file().try_lock().ok();
        let mut out = Watched::new(BufWriter::new(draft.as_file()));
        let made = make(&mut out).and_then(|()| Ok(out.flush()?));
        if out.has_failed {
            return Ok(None);
        }
        made?;
        drop(out);
        draft.as_file().unlock().ok();
        let file = draft
            .persist(self.stem.with_extension(part))
            .unwrap_or_else(|refused| refused.file.into_file());
        self.mark_used();
        self.cache.trim();
        Ok(Some(file))
    }

    fn mark_used(&self) {
        fs::write(self.stem.with_extension("source"), &self.source).ok();
    }
}

fn verified(file: &File) -> Option<Bytes> {
    // SAFETY: the program owns this file, and replaces or removes it but never alters it.
    let whole = Bytes::from_owner(unsafe { memmap2::Mmap::map(file) }.ok()?);
    let (content, checksum) = whole.split_last_chunk()?;
    (xxh3_64(content) == u64::from_le_bytes(*checksum)).then(|| whole.slice_ref(content))
}

/// Sums what passes through, and tells a failure to write from a failure to make.
struct Watched<W> {
    out: W,
    hasher: Xxh3,
    has_failed: bool,
}

impl<W: Write> Watched<W> {
    fn new(out: W) -> Self {
        Self { out, hasher: Xxh3::new(), has_failed: false }
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).inspect_err(|_| self.has_failed = true)?;
        self.hasher.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().inspect_err(|_| self.has_failed = true)
    }
}
