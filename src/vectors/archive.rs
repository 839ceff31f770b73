//! Vector files that must be unpacked before their rows can be read in any order.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::formats::{self, Format, read_head};
use crate::jobs::Progress;
use crate::report::wording::{size, some_of};
use crate::{Error, Result, files};

const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1F\x8B";
const MOST_UNPACKED_BYTES: u64 = 100_000_000_000;
/// Numbers shrink to about a third. What shrinks this much is something else.
const MOST_RATIO: u64 = 1_000;
const MOST_MEMBERS: usize = 1_000;

pub enum Packing {
    Gzip,
    Zip { member: usize },
    Utf16,
}

impl Packing {
    pub fn is_archive(head: &[u8]) -> bool {
        head.starts_with(ZIP) || head.starts_with(GZIP)
    }

    /// `None` for a file that can be read as it is.
    pub fn of(file: &File, head: &[u8], path: &Path, member: Option<&str>) -> Result<Option<Self>> {
        Ok(match head {
            _ if head.starts_with(ZIP) => {
                Some(Self::Zip { member: choose_member(file, path, member)? })
            }
            _ if head.starts_with(GZIP) => Some(Self::Gzip),
            _ if files::is_utf16(head) => Some(Self::Utf16),
            _ => None,
        })
    }

    pub fn unpack(&self, mut file: &File, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        file.rewind()?;
        let packed_len = file.metadata()?.len();
        let limit = packed_len.saturating_mul(MOST_RATIO).min(MOST_UNPACKED_BYTES);
        let counted = Counted { file, progress };
        progress.begin("Unpacking", packed_len);
        match *self {
            Self::Gzip => copy(MultiGzDecoder::new(counted), out, limit, progress),
            Self::Utf16 => {
                copy(encoding_rs_io::DecodeReaderBytes::new(counted), out, limit, progress)
            }
            Self::Zip { member } => {
                let mut archive =
                    ZipArchive::new(BufReader::with_capacity(1 << 17, counted)).map_err(damaged)?;
                let member = archive.by_index(member).map_err(damaged)?;
                progress.begin("Unpacking", member.compressed_size());
                copy(member, out, limit, progress)
            }
        }
    }
}

fn choose_member(file: &File, path: &Path, wanted: Option<&str>) -> Result<usize> {
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    if archive.len() > MOST_MEMBERS {
        return Err(Error::new(
            "the archive holds more than 1,000 files. Unpack it, and open the vector file.",
        ));
    }
    let (mut names, mut candidates) = (Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(damaged)?;
        let name = member.name().map_err(damaged)?.into_owned();
        if wanted.is_some_and(|wanted| name == wanted) {
            return Ok(index);
        }
        if member.is_file() && !name.starts_with("__MACOSX/") {
            let head = read_head(member).map_err(damaged)?;
            if formats::is_meant_as_vectors(&head) && Format::of(&head).is_ok() {
                candidates.push((index, name.clone()));
            }
            names.push((index, name));
        }
    }
    let just_names = |members: Vec<(usize, String)>| {
        members.into_iter().map(|(_, name)| name).collect::<Vec<String>>()
    };
    match (wanted, candidates.as_slice(), names.as_slice()) {
        (Some(wanted), ..) => Err(Error::new(format!(
            "the archive has no file “{wanted}”. It holds: {}.",
            some_of(&just_names(names))
        ))),
        // A lone file that is no vectors is refused later, for its own reason.
        (_, [(index, _)], _) | (_, [], [(index, _)]) => Ok(*index),
        (_, [], _) => Err(Error::new(format!(
            "the archive holds no vector file, only: {}. If it is a spaCy model, unpack it and open the folder.",
            some_of(&just_names(names))
        ))),
        _ => Err(Error::WhichMember { path: path.into(), members: just_names(candidates) }),
    }
}

fn copy(mut reader: impl Read, out: &mut dyn Write, limit: u64, progress: &Progress) -> Result<()> {
    let mut block = read_head(&mut reader).map_err(damaged)?;
    // Refuse what is no vector file before unpacking gigabytes of it.
    Format::of(&block)?;
    let mut written = 0;
    while !block.is_empty() {
        written += block.len() as u64;
        if written > limit {
            return Err(Error::new(format!(
                "the archive unpacks to more than {}, the limit for one of its size.",
                size(limit)
            )));
        }
        out.write_all(&block)?;
        progress.check()?;
        block = read_head(&mut reader).map_err(damaged)?;
    }
    Ok(())
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "the archive cannot be unpacked ({error}): it is damaged, or the download is incomplete. Fetch it again."
    ))
}

/// Reports the packed bytes as they are read.
struct Counted<'a> {
    file: &'a File,
    progress: &'a Progress,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(buffer)?;
        // `copy` acts on a cancellation.
        self.progress.advance(len as u64).ok();
        Ok(len)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
