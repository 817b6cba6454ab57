//! Decides which jobs are in workers, and which wait.
//!
//! As on the desktop, one job of each kind runs at a time. So a long search never holds up an autosave, and the
//! autosaves are written in order.

use std::mem::{Discriminant, discriminant};

use super::messages::{Output, StorageUse};
use crate::app::{Event, FailureReply, Job, Reply, RequestId};

#[derive(Default)]
pub struct JobQueue {
    waiting: Vec<(RequestId, Job)>,
    running: Vec<RunningJob>,
}

struct RunningJob {
    request: RequestId,
    kind: Discriminant<Job>,
    failure_reply: Option<FailureReply>,
}

impl JobQueue {
    pub fn add(&mut self, request: RequestId, job: Job, outputs: &mut Vec<Output>) {
        let kind = discriminant(&job);
        self.waiting.retain(|(_, earlier)| discriminant(earlier) != kind || !job.supersedes(earlier));

        // Starting a new worker takes a moment, so only jobs that may run for long are broken off for a later one.
        let may_run_for_long =
            matches!(job, Job::FindFate { .. } | Job::Identify(_) | Job::Judge { .. } | Job::Open(_));
        if may_run_for_long && let Some(earlier) = self.running.iter().find(|running| running.kind == kind) {
            self.cancel(earlier.request, outputs);
        }
        self.waiting.push((request, job));
    }

    pub fn cancel(&mut self, request: RequestId, outputs: &mut Vec<Output>) {
        self.waiting.retain(|(waiting, _)| *waiting != request);
        if self.take_running(request).is_some() {
            outputs.push(Output::CancelJob { request });
        }
    }

    /// Sends off each job whose turn has come.
    pub fn start_due(&mut self, outputs: &mut Vec<Output>) {
        for (request, job) in std::mem::take(&mut self.waiting) {
            let kind = discriminant(&job);
            if self.running.iter().any(|running| running.kind == kind) {
                self.waiting.push((request, job));
                continue;
            }
            self.running.push(RunningJob { request, kind, failure_reply: job.failure_reply() });
            let bytes = postcard::to_allocvec(&job).expect("every job can be serialised");
            let reads_clipboard = matches!(job, Job::Paste | Job::PasteText);
            outputs.push(Output::StartJob {
                request,
                job: bytes.into(),
                reads_clipboard,
                storage_use: storage_use(&job),
            });
        }
    }

    /// Returns what to tell the app, which is nothing if the job was cancelled.
    pub fn on_done(&mut self, request: RequestId, reply_bytes: &[u8]) -> Option<Event> {
        let job = self.take_running(request)?;
        match postcard::from_bytes::<Reply>(reply_bytes) {
            Ok(reply) => Some(Event::Reply(request, Box::new(reply))),
            Err(_) => Some(job.failure("the result is too large for a browser".into())),
        }
    }

    pub fn on_failed(&mut self, request: RequestId, cause: String) -> Option<Event> {
        Some(self.take_running(request)?.failure(cause))
    }

    fn take_running(&mut self, request: RequestId) -> Option<RunningJob> {
        let index = self.running.iter().position(|running| running.request == request)?;
        Some(self.running.remove(index))
    }
}

fn storage_use(job: &Job) -> StorageUse {
    match job {
        // Some of these come many times a second, and listing the storage would take longer than they do.
        Job::FindLanes(_)
        | Job::Predict(_)
        | Job::TryNearby(_)
        | Job::TakeCensus { .. }
        | Job::FindFate { .. }
        | Job::Identify(_)
        | Job::Judge { .. }
        | Job::Search(_)
        | Job::FindBirthplace { .. }
        | Job::TrySoups { .. }
        | Job::PlanDemoScript { .. } => StorageUse::None,
        _ if job.stores() => StorageUse::Required,
        _ => StorageUse::Optional,
    }
}

impl RunningJob {
    fn failure(self, cause: String) -> Event {
        match self.failure_reply {
            Some(failure_reply) => Event::Reply(self.request, Box::new(failure_reply(cause))),
            None => Event::Failure(cause),
        }
    }
}
