//! Background threads for [`Services`]: one for each kind of job, so that a frozen clipboard or a
//! long search never holds up a save.

use std::mem::{Discriminant, discriminant};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use rustc_hash::FxHashMap;

use super::services::Services;
use crate::app::{Event, Job, RequestId};

struct Lane {
    jobs: mpsc::Sender<(RequestId, Job)>,
    /// The number of jobs sent, by which the thread sees that the one in hand is out of date.
    sent: Arc<AtomicU64>,
    /// Kept for the lanes that write files, which must finish before the program ends.
    writer: Option<JoinHandle<()>>,
}

pub struct Lanes {
    services: Arc<Services>,
    replies: mpsc::Sender<Event>,
    lanes: FxHashMap<Discriminant<Job>, Lane>,
}

impl Lanes {
    pub fn new(services: Services, replies: mpsc::Sender<Event>) -> Self {
        Self { services: Arc::new(services), replies, lanes: FxHashMap::default() }
    }

    pub fn start(&mut self, request: RequestId, job: Job) {
        let lane = self.lanes.entry(discriminant(&job)).or_insert_with(|| {
            let (jobs, queue) = mpsc::channel();
            let sent = Arc::new(AtomicU64::new(0));
            let (services, replies, count) = (self.services.clone(), self.replies.clone(), sent.clone());
            let thread = thread::spawn(move || work(&services, &queue, &count, &replies));
            Lane { jobs, sent, writer: job.writes().then_some(thread) }
        });
        lane.sent.fetch_add(1, Ordering::Relaxed);
        let _ = lane.jobs.send((request, job));
    }

    /// Waits for the files that are still being written.
    pub fn finish(self) {
        for Lane { jobs, sent, writer } in self.lanes.into_values() {
            sent.fetch_add(1, Ordering::Relaxed);
            drop(jobs);
            writer.map(JoinHandle::join);
        }
    }
}

fn work(
    services: &Services,
    queue: &mpsc::Receiver<(RequestId, Job)>,
    sent: &AtomicU64,
    replies: &mpsc::Sender<Event>,
) {
    let (mut taken, mut next) = (0, None);
    while let Some((request, job)) = next.take().or_else(|| queue.recv().ok()) {
        taken += 1;
        next = queue.try_recv().ok();
        if next.as_ref().is_some_and(|(_, later)| later.supersedes(&job)) {
            continue;
        }
        if let Some(reply) = services.perform(job, &|| sent.load(Ordering::Relaxed) == taken) {
            let _ = replies.send(Event::Reply(request, Box::new(reply)));
        }
    }
}
