//! Readers that run in a process of their own. On a damaged file, the libraries for PDFs and workbooks
//! can loop for ever, overflow the stack or fill the memory, and no thread can be saved from that.

use std::io::{self, BufWriter, Read, Write};
use std::panic::catch_unwind;
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result, jobs};

const ARGUMENT: &str = "--isolated-reader";
const LEAST_TIME: Duration = Duration::from_secs(20);
const BYTES_PER_FURTHER_SECOND: u64 = 500_000;
const CHECK_EVERY: Duration = Duration::from_millis(20);
const STACK_BYTES: usize = 8 << 20;

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Names a program that calls [`Reader::serve`]. Without one, readers run in this process.
pub fn use_program(path: PathBuf) {
    PROGRAM.get_or_init(|| path);
}

pub struct Reader<T> {
    /// The kind of file, as a message names it.
    pub kind: &'static str,
    pub advice: &'static str,
    pub parse: fn(&[u8]) -> Result<T>,
}

impl<T: Serialize + DeserializeOwned + Send + 'static> Reader<T> {
    pub fn read(&self, bytes: &[u8]) -> Result<T> {
        let started = PROGRAM.get().and_then(|program| {
            let mut command = Command::new(program);
            command.args([ARGUMENT, self.kind]).stdin(Stdio::piped()).stdout(Stdio::piped());
            // CREATE_NO_WINDOW, or a console would flash for each file.
            #[cfg(windows)]
            std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
            command.stderr(Stdio::null()).spawn().ok()
        });
        let outcome = match started {
            None => catch_unwind(|| (self.parse)(bytes)).ok(),
            Some(child) => {
                let answer = rmp_serde::from_slice(&ask(child, bytes)?);
                answer.ok().map(|answer: Result<T, String>| answer.map_err(Error::new))
            }
        };
        outcome.unwrap_or_else(|| {
            Err(Error::new(format!(
                "the {} cannot be read: it is damaged, or takes too much time or memory. {}",
                self.kind, self.advice
            )))
        })
    }

    /// Answers, if this process was started by [`Self::read`].
    pub fn serve(&self) -> Option<ExitCode> {
        let is_asked = std::env::args_os().skip(1).eq([ARGUMENT, self.kind]);
        is_asked.then(|| self.answer().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
    }

    /// The child keeps its own time, so that it also ends if its parent is killed.
    fn answer(&self) -> Option<()> {
        limit_memory();
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).ok()?;
        let time = LEAST_TIME + Duration::from_secs(bytes.len() as u64 / BYTES_PER_FURTHER_SECOND);
        let (parse, (sender, receiver)) = (self.parse, mpsc::channel());
        let work = move || _ = sender.send(parse(&bytes).map_err(|error| error.cause()));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok()?;
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        rmp_serde::encode::write(&mut out, &receiver.recv_timeout(time).ok()?).ok()?;
        out.flush().ok()
    }
}

/// What `child` writes in answer to `bytes`. Cancelling the job ends it.
fn ask(mut child: Child, bytes: &[u8]) -> Result<Vec<u8>> {
    let (input, output) = (child.stdin.take(), child.stdout.take());
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // A child that stops listening gives no answer, which the caller reports.
            let mut answer = Vec::new();
            input.map(|mut input| input.write_all(bytes));
            output.map(|mut output| output.read_to_end(&mut answer));
            sender.send(answer).ok();
        });
        let answer = loop {
            match (receiver.recv_timeout(CHECK_EVERY), jobs::check_own_job()) {
                (_, Err(cancelled)) => break Err(cancelled),
                (Err(mpsc::RecvTimeoutError::Timeout), _) => {}
                (answer, _) => break Ok(answer.unwrap_or_default()),
            }
        };
        child.kill().ok();
        child.wait()?;
        answer
    })
}

/// Only Linux counts all of the heap against this limit.
fn limit_memory() {
    #[cfg(target_os = "linux")]
    for (resource, bytes) in [(rlimit::Resource::DATA, 2 << 30), (rlimit::Resource::CORE, 0)] {
        resource.set(bytes, bytes).ok();
    }
}
