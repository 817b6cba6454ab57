//! Which jobs go to workers, and when.

use std::sync::Arc;

use super::*;
use crate::app::{Effect, Event, Job, Outbox, Reply, Snapshot, Version};
use crate::browser::job_queue::JobQueue;
use crate::testing::settings_for_empty_board;

#[derive(Default)]
struct Jobs {
    outbox: Outbox,
    queue: JobQueue,
    outputs: Vec<Output>,
}

impl Jobs {
    fn add(&mut self, job: Job) -> RequestId {
        let request = self.outbox.start(job);
        let Some(Effect::Start(_, job)) = self.outbox.take().pop() else { unreachable!() };
        self.queue.add(request, job, &mut self.outputs);
        request
    }

    /// What has been done to workers since the last call.
    fn orders(&mut self) -> Vec<(&'static str, RequestId)> {
        self.queue.start_due(&mut self.outputs);
        let describe = |output| match output {
            Output::StartJob { request, .. } => ("start", request),
            Output::CancelJob { request } => ("cancel", request),
            _ => unreachable!(),
        };
        self.outputs.drain(..).map(describe).collect()
    }
}

fn snapshot() -> Snapshot {
    Snapshot { world: settings_for_empty_board().start.world.into(), credits: Arc::default() }
}

fn autosave(drawing: u64) -> Job {
    Job::Autosave(Version { drawing, ..Version::default() }, snapshot())
}

#[test]
fn autosaves_go_one_at_a_time_and_only_an_outdated_one_is_left_out() {
    let mut jobs = Jobs::default();
    let first = jobs.add(autosave(0));
    assert_eq!(jobs.orders(), [("start", first)]);
    let [_outdated, other_drawing, newest] = [0, 1, 0].map(|drawing| jobs.add(autosave(drawing)));
    assert_eq!(jobs.orders(), []);

    for (ended, next) in [(first, other_drawing), (other_drawing, newest)] {
        let Some(Event::Reply(_, reply)) = jobs.queue.on_failed(ended, "full".into()) else {
            panic!("no reply")
        };
        assert!(matches!(*reply, Reply::Autosaved(Err(_))));
        assert_eq!(jobs.orders(), [("start", next)]);
    }
}

#[test]
fn a_search_holds_up_nothing_and_is_ended_by_the_next_or_by_a_cancel() {
    let mut jobs = Jobs::default();
    let search = jobs.add(Job::Identify(snapshot().world));
    let save = jobs.add(autosave(0));
    assert_eq!(jobs.orders(), [("start", search), ("start", save)]);
    let next_search = jobs.add(Job::Identify(snapshot().world));
    assert_eq!(jobs.orders(), [("cancel", search), ("start", next_search)]);
    assert!(jobs.queue.on_done(search, &[]).is_none());

    jobs.queue.cancel(next_search, &mut jobs.outputs);
    assert_eq!(jobs.orders(), [("cancel", next_search)]);
}
