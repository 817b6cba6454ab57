//! Runs the app on a thread of its own, so that the window stays alive through a slow generation.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::recorder::Recorder;
use super::window_requests::{WindowRequest, WindowRequests};
use super::workers::JobWorkers;
use crate::app::{App, Effect, Event};

/// A flood of input is taken in parts of this size, so that frames are still shown in between.
const MOST_EVENTS_PER_UPDATE: usize = 256;

pub struct AppThread {
    pub app: App,
    /// Input from the window, and replies from the workers and the recorder.
    pub events: Receiver<Event>,
    /// The other end of `events`, for a recording to say how it ended.
    pub event_sender: Sender<Event>,
    pub workers: JobWorkers,
    pub window: WindowRequests,
}

impl AppThread {
    /// Returns the app once it has quit and its files are written.
    pub fn run(mut self) -> App {
        let mut recorder = Recorder::default();
        let mut shown_frame = None;
        let mut last_update = Instant::now();
        let mut waking_event = None;
        loop {
            let now = Instant::now();
            let waiting_events = self.events.try_iter().take(MOST_EVENTS_PER_UPDATE);
            let effects = self.app.update(now - last_update, waking_event.into_iter().chain(waiting_events));
            last_update = now;

            // The frame goes first, so that a screenshot is of what this update made.
            let frame = self.app.frame();
            if shown_frame.as_ref() != Some(&frame) {
                recorder.add_frame(&frame);
                self.window.show(frame.clone());
                shown_frame = Some(frame);
            }
            let is_quitting = effects.iter().any(|effect| matches!(effect, Effect::Quit));
            for effect in effects {
                self.carry_out(effect, &mut recorder);
            }
            if is_quitting {
                recorder.finish();
                return self.finish();
            }
            waking_event = match self.app.next_wake() {
                Some(wait) => self.events.recv_timeout(wait.saturating_sub(last_update.elapsed())).ok(),
                None => self.events.recv().ok(),
            };
        }
    }

    fn carry_out(&mut self, effect: Effect, recorder: &mut Recorder) {
        match effect {
            // The loop ends once the other effects have been carried out.
            Effect::Quit => {}
            // The desktop has a dialog of its own for opening files, so the app never asks for this.
            Effect::ChooseFiles => {}
            Effect::FullScreen(is_full_screen) => self.window.send(WindowRequest::FullScreen(is_full_screen)),
            Effect::Screenshot => self.window.send(WindowRequest::Screenshot),
            Effect::StartRecording(size) => recorder.start(self.app.frame(), size, self.event_sender.clone()),
            Effect::StopRecording => recorder.stop(),
            Effect::Start(request, job) => self.workers.start(request, job),
            Effect::Cancel(request) => self.workers.cancel(request),
        }
    }

    /// Waits for the last saves, and lets the app learn how they ended.
    fn finish(mut self) -> App {
        self.workers.finish();
        let outcomes =
            self.events.try_iter().filter(|event| matches!(event, Event::Reply(..) | Event::Recorded(_)));
        self.app.update(Duration::ZERO, outcomes);
        self.app
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};

    use super::*;
    use crate::app::{Gesture, Job, Key, MouseButton, Pointer, Reply};
    use crate::geom::VgaPos;
    use crate::testing::settings_for_empty_board;

    /// Runs an app through some input and then closes it. Every autosave fails.
    fn run_through(input: Vec<Event>) -> (App, Vec<WindowRequest>) {
        let (event_sender, events) = mpsc::channel();
        let (window, requests) = WindowRequests::channel();
        for event in input.into_iter().chain([Event::Close]) {
            event_sender.send(event).unwrap();
        }
        let fail_autosaves = |job: Job, _: &mut dyn FnMut(u64) -> bool| match job {
            Job::Autosave(..) => Some(Reply::Autosaved(Err("the disk is full".into()))),
            _ => None,
        };
        let workers = JobWorkers::new(Arc::new(fail_autosaves), event_sender.clone());
        let app = App::new(settings_for_empty_board());
        let app = AppThread { app, events, event_sender, workers, window }.run();
        (app, requests.try_iter().collect())
    }

    #[test]
    fn a_screenshot_is_asked_for_after_the_frame_that_it_is_of() {
        let (_, requests) = run_through(vec![Event::Key { key: Key::Function(12), repeats: 0 }]);
        assert!(matches!(requests[..], [WindowRequest::Show(_), WindowRequest::Screenshot]));
    }

    #[test]
    fn the_app_learns_of_a_save_that_fails_after_it_has_quit() {
        let pointer = Pointer { vga: VgaPos::new(100, 100), ..Pointer::default() };
        let click = [Gesture::Press(MouseButton::Left), Gesture::Release(MouseButton::Left)];
        let (app, _) = run_through(click.map(|gesture| Event::Mouse(gesture, pointer)).into());
        assert_eq!(app.lost_work(), ["the disk is full"]);
    }
}
