//! One file over HTTP, resumed where it broke off and checked before it gets its name.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::Duration;

use md5::{Digest, Md5};
use ureq::http::{Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::InFile;
use crate::jobs::Progress;
use crate::report::wording::size;
use crate::{Error, Result, vectors};

const TIMEOUT: Duration = Duration::from_secs(30);
/// How many connections in a row may break without bringing the file any further.
const MOST_FRUITLESS_TRIES: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    pub address: String,
    pub path: PathBuf,
    pub expected: Expected,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The length is checked against the one that the server states.
    About(u64),
    Exactly {
        bytes: u64,
        md5: String,
    },
}

enum Attempt {
    Complete,
    BrokeOff(String),
}

impl Download {
    /// Holds the bytes received so far.
    pub fn partial_path(&self) -> PathBuf {
        self.path.with_added_extension("part")
    }

    /// Holds the server's tag for the version of the file that those bytes belong to.
    fn version_path(&self) -> PathBuf {
        self.path.with_added_extension("version")
    }

    /// Does nothing if the file is there already.
    pub fn fetch(&self, progress: &Progress) -> Result<()> {
        if self.path.exists() {
            return Ok(());
        }
        let partial_path = self.partial_path();
        let mut partial = fs::create_dir_all(self.folder())
            .and_then(|()| {
                File::options()
                    .read(true)
                    .write(true)
                    .create(true)
                    .truncate(false)
                    .open(&partial_path)
            })
            .in_file(&partial_path)?;
        if matches!(partial.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return Err(Error::new("this file is being downloaded already. Wait for that to end.")
                .in_file(&self.path));
        }
        let outcome =
            self.receive(&mut partial, progress).and_then(|()| self.verify(&mut partial, progress));
        if outcome.is_ok() {
            partial
                .sync_all()
                .and_then(|()| fs::rename(&partial_path, &self.path))
                .in_file(&self.path)?;
        }
        if outcome.is_ok() || partial.metadata()?.len() == 0 {
            for litter in [partial_path, self.version_path()] {
                fs::remove_file(litter).ok();
            }
        }
        outcome.in_file(self.address.as_ref())
    }

    fn folder(&self) -> &std::path::Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn receive(&self, partial: &mut File, progress: &Progress) -> Result<()> {
        // Proxies come from the environment or the system.
        let agent = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .https_only(self.address.starts_with("https:"))
            .http_status_as_error(false)
            .user_agent(concat!("Slantscope/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(TIMEOUT))
            .timeout_per_read(Some(TIMEOUT))
            .build()
            .new_agent();
        let (mut furthest, mut fruitless) = (partial.metadata()?.len(), 0);
        while let Attempt::BrokeOff(cause) = self.attempt(&agent, partial, progress)? {
            let len = partial.metadata()?.len();
            fruitless = if len > furthest { 0 } else { fruitless + 1 };
            furthest = furthest.max(len);
            if fruitless == MOST_FRUITLESS_TRIES {
                return Err(Error::new(format!(
                    "the download failed ({cause}). Check the connection and any proxy, and try again: it resumes where it stopped."
                )));
            }
            std::thread::sleep(Duration::from_millis(200) * fruitless);
            progress.check()?;
        }
        Ok(())
    }

    fn attempt(
        &self,
        agent: &ureq::Agent,
        partial: &mut File,
        progress: &Progress,
    ) -> Result<Attempt> {
        progress.begin("Connecting", 0);
        let have = partial.seek(SeekFrom::End(0))?;
        let version = fs::read_to_string(self.version_path()).ok();
        let mut request = agent.get(&self.address);
        if have > 0 {
            request = request.header("Range", format!("bytes={have}-"));
        }
        let response = match request.call() {
            Ok(response) => response,
            Err(error) => return Ok(Attempt::BrokeOff(error.to_string())),
        };
        let (start, total) = match response.status() {
            StatusCode::OK => (0, response.body().content_length()),
            StatusCode::PARTIAL_CONTENT => content_range(&response).unwrap_or((u64::MAX, None)),
            StatusCode::RANGE_NOT_SATISFIABLE => (u64::MAX, None),
            status => {
                return Err(Error::new(format!(
                    "the server answered “{status}”. The file may have moved; try again later, or fetch it by hand."
                )));
            }
        };
        if header(&response, "content-type").is_some_and(|kind| kind.starts_with("text/html")) {
            return Err(Error::new(
                "the server sent a web page instead of the file. A sign-in page or a proxy may be in the way.",
            ));
        }
        let current = format!(
            "{:?} {total:?}",
            header(&response, "etag").or(header(&response, "last-modified"))
        );
        if start > 0 && (start != have || version.as_ref() != Some(&current)) {
            partial.set_len(0)?;
            return Ok(Attempt::BrokeOff("the file on the server has changed".into()));
        }
        let (Expected::About(listed) | Expected::Exactly { bytes: listed, .. }) = self.expected;
        let (needed, free) =
            (total.unwrap_or(listed).saturating_sub(have), fs4::available_space(self.folder())?);
        if needed > free {
            let cause = format!(
                "the download needs {} of space, but only {} is free. Free some space.",
                size(needed),
                size(free)
            );
            return Err(Error::new(cause).in_file(self.folder()));
        }
        // A server that ignores ranges starts over.
        partial.set_len(start)?;
        partial.seek(SeekFrom::Start(start))?;
        fs::write(self.version_path(), current)?;

        progress.begin("Downloading", total.unwrap_or(listed));
        progress.advance(start)?;
        let (mut body, mut block) = (response.into_body().into_reader(), vec![0; 1 << 18]);
        loop {
            match body.read(&mut block) {
                Ok(0)
                    if total.is_none_or(|total| {
                        partial.stream_position().is_ok_and(|len| len == total)
                    }) =>
                {
                    return Ok(Attempt::Complete);
                }
                Ok(0) => return Ok(Attempt::BrokeOff("the connection ended early".into())),
                Ok(len) => {
                    partial.write_all(&block[..len]).in_file(&self.path)?;
                    progress.advance(len as u64)?;
                }
                Err(error) => return Ok(Attempt::BrokeOff(error.to_string())),
            }
        }
    }

    /// What fails the check is discarded, so that the next try starts afresh.
    fn verify(&self, partial: &mut File, progress: &Progress) -> Result<()> {
        partial.rewind()?;
        let verdict = match &self.expected {
            Expected::About(_) => vectors::check_start(&*partial),
            Expected::Exactly { bytes, md5 }
                if partial.metadata()?.len() == *bytes && md5_of(partial, progress)? == *md5 =>
            {
                Ok(())
            }
            Expected::Exactly { .. } => {
                Err(Error::new("its length or checksum is not the published one."))
            }
        };
        verdict.or_else(|cause| {
            partial.set_len(0)?;
            Err(Error::new(format!("the download was discarded: {cause}")))
        })
    }
}

fn header<'a>(response: &'a Response<ureq::Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// The start and the total of `bytes 100-999/1000`.
fn content_range(response: &Response<ureq::Body>) -> Option<(u64, Option<u64>)> {
    let (range, total) =
        header(response, "content-range")?.strip_prefix("bytes ")?.split_once('/')?;
    Some((range.split_once('-')?.0.parse().ok()?, total.parse().ok()))
}

fn md5_of(file: &mut File, progress: &Progress) -> Result<String> {
    file.rewind()?;
    progress.begin("Checking", file.metadata()?.len());
    let (mut hasher, mut block) = (Md5::new(), vec![0; 1 << 20]);
    while let len @ 1.. = file.read(&mut block)? {
        hasher.update(&block[..len]);
        progress.advance(len as u64)?;
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
