//! Reading and writing users' files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::InFile;
use crate::report::wording::size;
use crate::{Error, Result};

/// Reads a whole file, unless it is too large to be `what` it is taken for.
pub fn read_at_most(path: &Path, limit_bytes: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = |file: File| {
        bytes.reserve(file.metadata()?.len().min(limit_bytes) as usize + 1);
        file.take(limit_bytes + 1).read_to_end(&mut bytes)
    };
    File::open(path).and_then(read).in_file(path)?;
    if bytes.len() as u64 > limit_bytes {
        let cause = format!("the file is larger than {}, the limit for {what}.", size(limit_bytes));
        return Err(Error::new(cause).in_file(path));
    }
    Ok(bytes)
}

/// The start of an ordinary file, by which to tell its kind. Empty if it cannot be read.
pub fn head(path: &Path, most_bytes: u64) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut head)).ok();
    }
    head
}

/// By its byte-order mark.
pub fn is_utf16(start: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(start).is_some_and(|(marked, _)| marked != encoding_rs::UTF_8)
}

/// Text in UTF-8 or, with a byte-order mark, UTF-16.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_from_line(bytes, 1)
}

/// The same for a part of a file.
pub fn decode_from_line(bytes: &[u8], first_line: usize) -> Result<Cow<'_, str>> {
    decode_as(encoding_rs::UTF_8, bytes, first_line)
}

/// The same for a format that names its `encoding`.
pub fn decode_as<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
    first_line: usize,
) -> Result<Cow<'a, str>> {
    let (text, _, malformed) = encoding.decode(bytes);
    if malformed || memchr::memchr(0, text.as_bytes()).is_some() {
        let line = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])).unwrap_or(0)
            + first_line;
        return Err(Error::new(format!(
            "line {line} is not UTF-8 text: the file may be in a Windows encoding (ANSI). Save it \
             again as “CSV UTF-8” in Excel, or with the encoding UTF-8 in Notepad."
        )));
    }
    Ok(text)
}

/// MessagePack from a user's file. The library's own limit on nesting is more than a stack may hold.
pub fn unpacked<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut unpacker = rmp_serde::Deserializer::from_read_ref(bytes);
    unpacker.set_max_depth(32);
    T::deserialize(&mut unpacker).ok()
}

/// Replaces `path` in one step, so that a crash or a full disk leaves the earlier file whole.
pub fn write_atomically<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    // Following a link keeps it a link.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).in_file(path)?;
    let folder = target.parent().unwrap_or(&target);
    let attempt = || -> Result<T> {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new()
            .prefix(".slantscope-")
            .make_in(folder, |draft| File::create_new(draft))?;
        if let Ok(earlier) = target.metadata() {
            if earlier.permissions().readonly() {
                return Err(Error::new("the file is read-only."));
            }
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        let mut writer = BufWriter::new(draft.as_file_mut());
        let written = write(&mut writer)?;
        writer.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        draft.persist(&target).map_err(|error| error.error)?;
        Ok(written)
    };
    attempt().in_file(path)
}

/// The same for bytes that are at hand.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, |out| Ok(out.write_all(bytes)?))
}

/// `path` from the root, if anything is there.
pub fn existing(path: &Path) -> Result<PathBuf> {
    path.metadata().and_then(|_| std::path::absolute(path)).in_file(path)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        fs::write(&path, "earlier").unwrap();
        let result: Result<()> = write_atomically(&path, |out| {
            out.write_all(b"half")?;
            Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into())
        });
        assert!(result.unwrap_err().to_string().contains("kept.txt: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
