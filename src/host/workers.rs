//! The background threads that do the app's jobs.
//!
//! Each kind of job has a thread of its own, started when it is first needed. So a frozen clipboard or a long search
//! never holds up a save, and jobs of one kind are done in order.

use std::mem::{Discriminant, discriminant};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::app::{Event, Job, Reply, RequestId};

/// How often a job that reports its progress does so.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Does one job, as [`crate::services::perform`] does.
pub type Perform = dyn Fn(Job, &mut dyn FnMut(u64) -> bool) -> Option<Reply> + Send + Sync;

pub struct JobWorkers {
    perform: Arc<Perform>,
    events: Sender<Event>,
    by_kind: FxHashMap<Discriminant<Job>, Worker>,
}

struct Worker {
    jobs: Sender<(RequestId, Job)>,
    wanted: WantedRequest,
    thread: JoinHandle<()>,
    /// Whether the program waits for this worker before it ends.
    must_finish: bool,
}

/// The latest request to one worker, unless that was cancelled. A search for any other request gives up.
#[derive(Clone, Default)]
struct WantedRequest(Arc<Mutex<Option<RequestId>>>);

impl WantedRequest {
    fn set(&self, request: Option<RequestId>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = request;
    }

    fn is(&self, request: RequestId) -> bool {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) == Some(request)
    }
}

impl JobWorkers {
    /// The replies are sent to `events`.
    pub fn new(perform: Arc<Perform>, events: Sender<Event>) -> Self {
        Self { perform, events, by_kind: FxHashMap::default() }
    }

    pub fn start(&mut self, request: RequestId, job: Job) {
        let worker = self.by_kind.entry(discriminant(&job)).or_insert_with(|| {
            let (jobs, queue) = mpsc::channel();
            let wanted = WantedRequest::default();
            let work = WorkerThread {
                perform: self.perform.clone(),
                events: self.events.clone(),
                wanted: wanted.clone(),
            };
            let thread = thread::spawn(move || work.run(&queue));
            Worker { jobs, wanted, thread, must_finish: job.must_finish() }
        });
        worker.wanted.set(Some(request));
        // The thread ends only once this sender is dropped, so sending cannot fail.
        let _ = worker.jobs.send((request, job));
    }

    /// Calls off a search. A job that has already ended is not affected.
    pub fn cancel(&self, request: RequestId) {
        for worker in self.by_kind.values() {
            if worker.wanted.is(request) {
                worker.wanted.set(None);
            }
        }
    }

    /// Calls off every search, and waits for the jobs that store something.
    pub fn finish(self) {
        for Worker { jobs, wanted, thread, must_finish } in self.by_kind.into_values() {
            wanted.set(None);
            drop(jobs);
            if must_finish {
                let _ = thread.join();
            }
        }
    }
}

/// What a worker's own thread holds.
struct WorkerThread {
    perform: Arc<Perform>,
    events: Sender<Event>,
    wanted: WantedRequest,
}

impl WorkerThread {
    fn run(&self, queue: &Receiver<(RequestId, Job)>) {
        let mut next = queue.recv().ok();
        while let Some((request, job)) = next {
            let waiting = queue.try_recv().ok();
            let is_superseded = waiting.as_ref().is_some_and(|(_, later)| later.supersedes(&job));
            if !is_superseded {
                self.do_job(request, job);
            }
            next = waiting.or_else(|| queue.recv().ok());
        }
    }

    /// A panic in the job is reported as its failure, so that the jobs after it are still done.
    fn do_job(&self, request: RequestId, job: Job) {
        let failure_reply = job.failure_reply();
        let reports_progress = job.reports_progress();
        let mut last_report = Instant::now();
        let mut keep_going = |generations| {
            if reports_progress && last_report.elapsed() >= PROGRESS_INTERVAL {
                self.reply(request, Reply::Progress(generations));
                last_report = Instant::now();
            }
            self.wanted.is(request)
        };
        match catch_unwind(AssertUnwindSafe(|| (self.perform)(job, &mut keep_going))) {
            Ok(Some(reply)) => self.reply(request, reply),
            Ok(None) => {}
            Err(_) => {
                let cause = String::from("a fault in the program stopped some work in the background");
                match failure_reply {
                    Some(failure_reply) => self.reply(request, failure_reply(cause)),
                    None => self.send(Event::Failure(cause)),
                }
            }
        }
    }

    fn reply(&self, request: RequestId, reply: Reply) {
        self.send(Event::Reply(request, Box::new(reply)));
    }

    fn send(&self, event: Event) {
        // Nobody is listening once the app has ended.
        let _ = self.events.send(event);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Outbox, Preferences};

    /// Workers that do jobs with `perform`, and the events that they send.
    fn workers_with(
        perform: impl Fn(Job, &mut dyn FnMut(u64) -> bool) -> Option<Reply> + Send + Sync + 'static,
    ) -> (JobWorkers, Receiver<Event>) {
        let (sender, events) = mpsc::channel();
        (JobWorkers::new(Arc::new(perform), sender), events)
    }

    fn requests<const N: usize>() -> [RequestId; N] {
        let mut outbox = Outbox::default();
        std::array::from_fn(|_| outbox.start(Job::Paste))
    }

    fn remember_case(case: bool) -> Job {
        Job::Remember(Preferences { case: Some(case), ..Preferences::default() })
    }

    fn next_reply(events: &Receiver<Event>) -> (RequestId, Reply) {
        let Event::Reply(request, reply) = events.recv().unwrap() else { panic!("it is not a reply") };
        (request, *reply)
    }

    #[test]
    fn a_job_that_panics_is_reported_and_the_next_of_its_kind_is_done() {
        let (mut workers, events) = workers_with(|job, _| {
            assert!(matches!(job, Job::Remember(Preferences { case: Some(true), .. })));
            Some(Reply::Remembered(Ok(())))
        });
        let [first, second, third] = requests();
        workers.start(first, remember_case(false));
        workers.start(second, remember_case(true));
        assert!(matches!(next_reply(&events), (request, Reply::Remembered(Err(_))) if request == first));
        assert!(matches!(next_reply(&events), (request, Reply::Remembered(Ok(()))) if request == second));

        workers.start(third, Job::ListRecent);
        assert!(matches!(events.recv(), Ok(Event::Failure(_))));
    }

    #[test]
    fn an_endless_search_holds_up_no_other_kind_and_ends_when_it_is_cancelled() {
        let (mut workers, events) = workers_with(|job, keep_going| {
            if let Job::Remember(_) = job {
                return Some(Reply::Remembered(Ok(())));
            }
            while keep_going(0) {
                thread::yield_now();
            }
            Some(Reply::PastedText("gave up".into()))
        });
        let [search, save] = requests();
        workers.start(search, Job::PasteText);
        workers.start(save, remember_case(true));
        assert_eq!(next_reply(&events).0, save);
        workers.cancel(search);
        assert_eq!(next_reply(&events).0, search);
    }

    #[test]
    fn finishing_waits_for_every_job_that_stores_something() {
        let (mut workers, events) = workers_with(|_, _| Some(Reply::Remembered(Ok(()))));
        for request in requests::<20>() {
            workers.start(request, remember_case(true));
        }
        workers.finish();
        assert_eq!(events.try_iter().count(), 20);
    }
}
