//! Where a table's bytes come from: a file, packed or not, or memory.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytes::Bytes;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::is_spreadsheet;
use crate::{Result, files};

/// Reddit's dumps are packed with a window of 2 GB.
const ZSTD_WINDOW_BITS: u32 = 31;

#[derive(Clone, Debug)]
pub enum Input {
    File(PathBuf),
    /// A member of an archive, or a built-in sample.
    Held(PathBuf, Bytes),
}

/// An input's text, unpacked and in UTF-8.
pub struct Stream {
    pub text: Box<dyn Read + Send>,
    /// Whether the text is the input's own bytes, so that it can be opened at any offset.
    pub is_plain: bool,
    taken: Arc<AtomicU64>,
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

struct Counted(Box<dyn Seekable>, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.fetch_add(length as u64, Relaxed))
    }
}

impl Input {
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Held(path, _) => path,
        }
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Held(_, bytes) => bytes.len() as u64,
        }
    }

    /// All its bytes, if it is a workbook.
    pub(super) fn workbook(&self, limit_bytes: u64) -> Result<Option<Bytes>> {
        Ok(match self {
            Self::File(path) if File::open(path).is_ok_and(is_spreadsheet) => {
                Some(files::read_at_most(path, limit_bytes, "a workbook")?.into())
            }
            Self::Held(_, bytes) if is_spreadsheet(Cursor::new(bytes)) => Some(bytes.clone()),
            _ => None,
        })
    }

    /// An offset other than zero is for plain inputs only.
    pub fn open_at(&self, offset: u64) -> io::Result<Stream> {
        let mut raw: Box<dyn Seekable> = match self {
            Self::File(path) => Box::new(File::open(path)?),
            Self::Held(_, bytes) => Box::new(Cursor::new(bytes.clone())),
        };
        let mut magic = Vec::new();
        raw.by_ref().take(4).read_to_end(&mut magic)?;
        raw.seek(SeekFrom::Start(offset))?;
        let taken = Arc::<AtomicU64>::default();
        let raw = Counted(raw, Arc::clone(&taken));
        let encoded: Box<dyn Read + Send> = match magic[..] {
            [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(raw)),
            // A frame, or the skippable one with which pzstd starts.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                let mut unpacker = zstd::Decoder::new(raw)?;
                unpacker.window_log_max(ZSTD_WINDOW_BITS)?;
                Box::new(unpacker)
            }
            _ if files::is_utf16(&magic) => Box::new(raw),
            _ => return Ok(Stream { text: Box::new(raw), is_plain: true, taken }),
        };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(encoded);
        Ok(Stream { text: Box::new(text), is_plain: false, taken })
    }
}

impl Stream {
    /// The input's bytes that were read since this was last asked.
    pub fn advanced(&self) -> u64 {
        self.taken.swap(0, Relaxed)
    }
}
