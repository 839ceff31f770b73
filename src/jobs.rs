//! Background work with progress and cancel.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Longer than a frame, so that the window has let go of what it borrowed from a discarded result.
const DISCARD_AFTER: Duration = Duration::from_millis(100);

thread_local! {
    /// The job that this thread works for, if it works for one alone.
    static OWN_JOB: OnceCell<Arc<Ticket>> = const { OnceCell::new() };
}

/// The handle through which work reports how far it is and learns that it should stop.
#[derive(Debug, Default)]
pub struct Progress {
    stage: Mutex<&'static str>,
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Begins a stage of `total` steps; zero if the number is unknown.
    pub fn begin(&self, stage: &'static str, total: u64) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Counts finished steps, and fails once the work is cancelled.
    pub fn advance(&self, steps: u64) -> Result<()> {
        self.done.fetch_add(steps, Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn stage(&self) -> &'static str {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn fraction(&self) -> Option<f32> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| (self.done.load(Relaxed) as f32 / total as f32).min(1.0))
    }
}

/// A job as the status bar sees it.
#[derive(Debug)]
pub struct Ticket {
    pub title: String,
    pub progress: Progress,
    started: Instant,
    is_done: AtomicBool,
}

impl Ticket {
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether its work has ended, which for a cancelled job is later than its answer.
    pub fn is_done(&self) -> bool {
        self.is_done.load(Relaxed)
    }
}

/// Starts jobs and knows which are under way.
pub struct Jobs {
    wake: Arc<dyn Fn() + Send + Sync>,
    tickets: Mutex<Vec<Weak<Ticket>>>,
}

impl Jobs {
    /// `wake` is called when a job ends, so that its owner need not poll.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), tickets: Mutex::default() }
    }

    pub fn spawn<T: Send + 'static>(
        &self,
        title: impl Into<String>,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Job<T> {
        let ticket = Arc::new(Ticket {
            title: title.into(),
            progress: Progress::default(),
            started: Instant::now(),
            is_done: AtomicBool::new(false),
        });
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&ticket));
        let (sender, result) = mpsc::channel();
        let (wake, running) = (Arc::clone(&self.wake), Arc::clone(&ticket));
        std::thread::spawn(move || {
            work_for(Some(&running));
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&running.progress)));
            let outcome = outcome.unwrap_or_else(|_| {
                Err(Error::new(format!(
                    "“{}” stopped because of a fault in Slantscope. Your work is unharmed.",
                    running.title
                )))
            });
            let is_awaited = sender.send(outcome).is_ok();
            running.is_done.store(true, Relaxed);
            if is_awaited {
                wake();
            }
        });
        Job { ticket, result }
    }

    /// The jobs that are still at work, oldest first.
    pub fn running(&self) -> Vec<Arc<Ticket>> {
        let mut tickets = self.tickets.lock().unwrap_or_else(PoisonError::into_inner);
        tickets.retain(|ticket| ticket.strong_count() > 0);
        tickets
            .iter()
            .filter_map(Weak::upgrade)
            .filter(|t| !t.is_done() && t.progress.check().is_ok())
            .collect()
    }
}

/// Work on another thread. Dropping it cancels the work.
pub struct Job<T> {
    ticket: Arc<Ticket>,
    result: mpsc::Receiver<Result<T>>,
}

impl<T> Job<T> {
    /// The result, once it is there. A cancelled job answers at once, however busy its thread is.
    pub fn poll(&self) -> Option<Result<T>> {
        self.ticket.progress.check().err().map(Err).or_else(|| self.result.try_recv().ok())
    }

    /// Takes the result out of `slot`, and the finished job with it.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T>> {
        let result = slot.as_ref()?.poll()?;
        *slot = None;
        Some(result)
    }

    pub fn progress(&self) -> &Progress {
        &self.ticket.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.ticket.progress.cancel();
    }
}

/// Runs long work on threads of its own, so that the shared ones stay free for live results.
pub fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let job = OWN_JOB.with(|job| job.get().cloned());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    match pool.start_handler(move |_| work_for(job.as_ref())).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

fn work_for(job: Option<&Arc<Ticket>>) {
    OWN_JOB.with(|own| job.map(|job| own.set(Arc::clone(job))));
}

/// [`Progress::check`] for a reader, which has no handle. It sees the job on that job's thread and
/// in [`on_own_threads`], but not on the shared threads.
pub fn check_own_job() -> Result<()> {
    OWN_JOB.with(|job| job.get().map_or(Ok(()), |job| job.progress.check()))
}

/// Frees `value` on another thread: a large result takes longer to free than a frame may.
fn discard(value: impl Send + 'static) {
    std::thread::spawn(move || {
        std::thread::sleep(DISCARD_AFTER);
        drop(value);
    });
}

/// An input of a [`Live`] that is too large to compare: two are equal only if they are one.
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::ops::Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A [`Live`]'s last result among its own inputs. It only saves work, and so is never compared.
pub struct Earlier<T>(Weak<T>);

impl<T> Earlier<T> {
    pub fn get(&self) -> Option<Arc<T>> {
        self.0.upgrade()
    }
}

impl<T> Clone for Earlier<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Earlier<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A result that follows its inputs. New inputs cancel the stale job, and the last result stays
/// until the new one is there.
pub struct Live<K: Send + 'static, T: Send + Sync + 'static> {
    inputs: Option<K>,
    job: Option<Job<T>>,
    latest: Option<Result<Arc<T>>>,
}

impl<K: Send, T: Send + Sync> Default for Live<K, T> {
    fn default() -> Self {
        Self { inputs: None, job: None, latest: None }
    }
}

impl<K: Send, T: Send + Sync> Drop for Live<K, T> {
    fn drop(&mut self) {
        self.retry();
        self.latest.take().into_iter().for_each(discard);
    }
}

impl<K: Send, T: Send + Sync> Live<K, T> {
    /// Call this every frame. `work` cannot capture anything, so the result depends on `inputs` alone.
    pub fn follow(
        &mut self,
        jobs: &Jobs,
        title: &str,
        inputs: K,
        work: fn(&K, &Progress) -> Result<T>,
    ) where
        K: Clone + PartialEq,
    {
        if self.inputs.as_ref() != Some(&inputs) {
            self.retry();
            self.inputs = Some(inputs.clone());
            self.job = Some(jobs.spawn(title, move |progress| work(&inputs, progress)));
        }
        if let Some(result) = Job::finish(&mut self.job) {
            self.latest.replace(result.map(Arc::new)).into_iter().for_each(discard);
        }
    }

    pub fn latest(&self) -> Option<&Result<Arc<T>>> {
        self.latest.as_ref()
    }

    pub fn value(&self) -> Option<&Arc<T>> {
        self.latest.as_ref()?.as_ref().ok()
    }

    /// The value, unless a newer one is on its way.
    pub fn fresh(&self) -> Option<&Arc<T>> {
        self.value().filter(|_| self.job.is_none())
    }

    pub fn earlier(&self) -> Earlier<T> {
        Earlier(self.value().map(Arc::downgrade).unwrap_or_default())
    }

    /// Whether the newer result is late enough to say so. Any sooner would only flicker.
    pub fn is_slow(&self) -> bool {
        self.stale_for().is_some_and(|time| time > Duration::from_millis(120))
    }

    /// For how long the latest result has been out of date.
    pub fn stale_for(&self) -> Option<Duration> {
        self.job.as_ref().map(|job| job.ticket.elapsed())
    }

    /// Makes the next [`Self::follow`] start the work afresh.
    pub fn retry(&mut self) {
        if let Some(inputs) = self.inputs.take() {
            self.job.iter().for_each(|job| job.progress().cancel());
            discard((inputs, self.job.take()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jobs_and_wake_ups() -> (Jobs, mpsc::Receiver<()>) {
        let (sender, woken) = mpsc::channel();
        (Jobs::new(move || sender.send(()).unwrap_or_default()), woken)
    }

    fn square_or_wait(n: &u32, progress: &Progress) -> Result<u32> {
        loop {
            progress.check()?;
            if *n > 0 {
                return Ok(n * n);
            }
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_panic_ends_only_its_job() {
        let (jobs, woken) = jobs_and_wake_ups();
        let job: Job<()> = jobs.spawn("Counting", |_| panic!("on purpose"));
        woken.recv().unwrap();
        assert!(job.poll().unwrap().unwrap_err().to_string().contains("Counting"));
    }

    #[test]
    fn a_result_is_freed_on_another_thread() {
        struct Telling(mpsc::Sender<std::thread::ThreadId>);
        impl Drop for Telling {
            fn drop(&mut self) {
                self.0.send(std::thread::current().id()).unwrap();
            }
        }
        let (sender, freed) = mpsc::channel();
        let mut live = Live::<(), Telling>::default();
        live.latest = Some(Ok(Arc::new(Telling(sender))));
        drop(live);
        assert_ne!(freed.recv().unwrap(), std::thread::current().id());
    }

    #[test]
    fn the_last_result_stays_until_the_newest_inputs_give_theirs() {
        let (jobs, _woken) = jobs_and_wake_ups();
        let mut live = Live::default();
        let settle = |live: &mut Live<u32, u32>, n: u32| loop {
            live.follow(&jobs, "Squaring", n, square_or_wait);
            if live.stale_for().is_none() {
                break **live.value().unwrap();
            }
        };
        assert_eq!(settle(&mut live, 2), 4);
        live.follow(&jobs, "Squaring", 0, square_or_wait);
        assert_eq!((**live.value().unwrap(), live.stale_for().is_some()), (4, true));
        assert_eq!(settle(&mut live, 3), 9);
        assert!(jobs.running().is_empty(), "the endless job was cancelled");
    }
}
