//! One monitor in a page: the app, with all that stands between it and the page's messages.

use std::time::Duration;

use super::files;
use super::fingers::{Fingers, MouseStep};
use super::job_queue::JobQueue;
use super::keys::{key_named, shortcut_names};
use super::messages::{Download, Input, MouseInput, Output, PageState};
use super::picture::{Picture, monitor_size};
use super::recorder::RecordingFeed;
use super::start::{Start, start_app};
use super::storage::Storage;
use crate::app::{App, Effect, Event, FileSource, Found, Frame, Gesture, MAX_FPS, Pointer, Reply, RequestId};
use crate::formats::printable;
use crate::geom::{Size, WindowPos};
use crate::report::WorldReport;

const SCREENSHOT_NAME: &str = "life13h.png";
/// A mouse may move far more often than this, and its moves in between share one picture.
const SHORTEST_DRAW_INTERVAL: Duration = Duration::from_millis(1000 / MAX_FPS as u64);
/// The monitor and the world share one thread, so fewer pictures are drawn while the world has work left to do.
const BUSY_DRAW_INTERVAL: Duration = Duration::from_millis(60);

/// Every time here is on the clock of the session's worker.
pub struct Session {
    app: App,
    updated_at: Duration,
    /// The time that has passed, and the events that have come, since the app was last updated.
    time_since_app_update: Duration,
    events: Vec<Event>,
    outputs: Vec<Output>,
    fingers: Fingers,
    jobs: JobQueue,
    recording: Option<RecordingFeed>,

    canvas_size: Size,
    is_visible: bool,
    prefers_reduced_motion: bool,
    /// The app's latest frame.
    frame: Frame,
    is_frame_drawn: bool,
    picture: Picture,
    drawn_at: Option<Duration>,

    sent_state: Option<PageState>,
    outline_inputs_handled: u32,
    reports_due: u32,
}

impl Session {
    pub fn new(start: Start, storage: &dyn Storage) -> Self {
        let canvas_size = monitor_size(start.width, start.height);
        let prefers_reduced_motion = start.prefers_reduced_motion;
        let (app, failure) = start_app(start, storage);
        let mut events = vec![Event::Resized(canvas_size)];
        events.extend(failure.map(Event::Failure));
        let frame = app.frame();
        Self {
            app,
            updated_at: Duration::ZERO,
            time_since_app_update: Duration::ZERO,
            events,
            outputs: vec![Output::Shortcuts { names: shortcut_names() }],
            fingers: Fingers::default(),
            jobs: JobQueue::default(),
            recording: None,
            canvas_size,
            is_visible: false,
            prefers_reduced_motion,
            picture: Picture::new(canvas_size, frame.style),
            frame,
            is_frame_drawn: false,
            drawn_at: None,
            sent_state: None,
            outline_inputs_handled: 0,
            reports_due: 0,
        }
    }

    /// Takes the inputs, and does the work that is due.
    pub fn update(&mut self, now: Duration, inputs: Vec<Input>) -> Vec<Output> {
        // The time that a monitor spends out of view does not count, so its world does not catch up afterwards.
        self.time_since_app_update = if self.is_visible { now - self.updated_at } else { Duration::ZERO };
        self.updated_at = now;
        for input in inputs {
            self.on_input(input);
        }
        self.update_app();
        self.jobs.start_due(&mut self.outputs);
        self.send_state();
        self.send_reports();
        std::mem::take(&mut self.outputs)
    }

    /// Draws a new picture if one is due. Call this after each update.
    pub fn draw(&mut self) -> Option<&Picture> {
        if self.next_draw()? > self.updated_at {
            return None;
        }
        self.draw_now();
        Some(&self.picture)
    }

    /// When [`Self::update`] is wanted even if no input comes.
    pub fn next_update(&self) -> Option<Duration> {
        if !self.events.is_empty() || !self.outputs.is_empty() {
            return Some(self.updated_at);
        }
        if !self.is_visible && self.reports_due == 0 {
            return None;
        }
        let app_wake = self.app.next_wake().map(|wait| self.updated_at + wait);
        [app_wake, self.next_draw(), self.fingers.next_decision()].into_iter().flatten().min()
    }

    fn next_draw(&self) -> Option<Duration> {
        if !self.is_visible {
            return None;
        }
        let Some(drawn_at) = self.drawn_at else { return Some(Duration::ZERO) };
        let interval = if self.is_frame_drawn {
            self.picture.redraw_interval()?
        } else if self.app.next_wake() == Some(Duration::ZERO) {
            BUSY_DRAW_INTERVAL
        } else {
            SHORTEST_DRAW_INTERVAL
        };
        Some(drawn_at + interval)
    }

    fn draw_now(&mut self) {
        let now = self.updated_at;
        self.picture.draw(&self.frame, self.canvas_size, now - self.drawn_at.unwrap_or(now));
        self.drawn_at = Some(now);
        self.is_frame_drawn = true;
        if let Some(recording) = &mut self.recording {
            recording.add(&self.frame, now, &mut self.outputs);
        }
    }

    fn on_input(&mut self, input: Input) {
        match input {
            Input::Resized { width, height } => {
                self.canvas_size = monitor_size(width, height);
                self.is_frame_drawn = false;
                self.events.push(Event::Resized(self.canvas_size));
            }
            Input::Visible { is_visible } => self.is_visible = is_visible,
            Input::FullScreen { is_on } => self.events.push(Event::FullScreen(is_on)),
            Input::Key(press) => {
                if let Some(key) = key_named(&press.name) {
                    self.events.push(Event::Key { key, repeats: press.repeats });
                }
            }
            Input::Mouse(mouse) => self.on_mouse(mouse),
            Input::MouseGone => self.events.push(Event::MouseGone),
            Input::Finger(finger) => self.fingers.on_finger(finger, self.updated_at, self.app.is_placing()),
            Input::Outline { input } => {
                // This input reaches the app at once, so whatever came before it must go first.
                self.update_app();
                self.app.on_outline_input(input);
                self.outline_inputs_handled += 1;
            }
            Input::FilesChosen { names } => {
                if let Some(file) = files::one_to_open(&names) {
                    self.events.push(Event::Dropped(file.into()));
                }
            }
            Input::Link { text } => self.events.push(Event::Dropped(FileSource::Link(text))),
            Input::Notice { text } => self.events.push(Event::Notice(printable(&text))),
            Input::Report => self.reports_due += 1,
            Input::JobProgress { request, generations } => {
                self.events.push(Event::Reply(request, Box::new(Reply::Progress(generations as u64))));
            }
            Input::JobDone { request, reply } => self.on_job_done(request, &reply),
            Input::JobFailed { request, cause } => self.events.extend(self.jobs.on_failed(request, cause)),
            Input::FrameRecorded => {
                if let Some(recording) = &mut self.recording {
                    recording.on_frame_recorded(&mut self.outputs);
                }
            }
            Input::RecordingSaved { name } => {
                self.events.push(Event::Recorded(Ok(saved_in_downloads(&name))))
            }
            Input::RecordingFailed { cause } => {
                self.recording = None;
                self.events.push(Event::Recorded(Err(format!("cannot save the recording: {cause}"))));
            }
        }
    }

    fn on_job_done(&mut self, request: RequestId, reply_bytes: &[u8]) {
        let Some(mut event) = self.jobs.on_done(request, reply_bytes) else { return };
        if self.prefers_reduced_motion
            && let Event::Reply(_, reply) = &mut event
            && let Reply::Found(Ok(Found::File(opening))) | Reply::Pasted(Ok(opening)) = reply.as_mut()
            && let Some(linked_view) = &mut opening.view
        {
            linked_view.is_paused = true;
            linked_view.is_demo = false;
        }
        self.events.push(event);
    }

    fn on_mouse(&mut self, mouse: MouseInput) {
        let at = WindowPos { x: mouse.x, y: mouse.y };
        let pointer =
            Pointer { shift: mouse.shift, ctrl: mouse.ctrl, ..self.picture.pointer_at(at, self.canvas_size) };
        // The click that gives a monitor the focus may work a menu or a knob, but must not draw.
        let only_takes_focus = mouse.takes_focus && self.app.would_draw_at(pointer);
        let gesture = if only_takes_focus { Gesture::Move } else { mouse.action.gesture() };
        self.events.push(Event::Mouse(gesture, pointer));
    }

    fn update_app(&mut self) {
        for step in self.fingers.take_steps(self.updated_at) {
            self.events.push(match step {
                MouseStep::Gone => Event::MouseGone,
                MouseStep::Gesture { gesture, at, shift } => {
                    let pointer = self.picture.pointer_at(at, self.canvas_size);
                    Event::Mouse(gesture, Pointer { shift, is_finger: true, ..pointer })
                }
            });
        }
        let elapsed = std::mem::take(&mut self.time_since_app_update);
        let effects = self.app.update(elapsed, std::mem::take(&mut self.events));

        // The frame goes first, so that a screenshot is of what this update made.
        let frame = self.app.frame();
        if frame != self.frame {
            self.frame = frame;
            self.is_frame_drawn = false;
        }
        for effect in effects {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            // A page has no action that quits.
            Effect::Quit => {}
            Effect::FullScreen(is_on) => self.outputs.push(Output::FullScreen { is_on }),
            Effect::ChooseFiles => self.outputs.push(Output::ChooseFiles),
            Effect::Screenshot => self.take_screenshot(),
            Effect::StartRecording(_) => {
                let frame = self.frame.clone();
                self.recording =
                    Some(RecordingFeed::start(self.canvas_size, frame, self.updated_at, &mut self.outputs));
            }
            Effect::StopRecording => {
                if let Some(recording) = self.recording.take() {
                    recording.stop(self.updated_at, &mut self.outputs);
                }
            }
            Effect::Start(request, job) => self.jobs.add(request, job, &mut self.outputs),
            Effect::Cancel(request) => self.jobs.cancel(request, &mut self.outputs),
        }
    }

    fn take_screenshot(&mut self) {
        self.draw_now();
        // The page has not been given that picture.
        self.is_frame_drawn = false;
        let bytes = self.picture.to_png().into();
        self.outputs.push(Output::Download(Download { name: SCREENSHOT_NAME.into(), bytes }));
        self.events.push(Event::Notice(saved_in_downloads(SCREENSHOT_NAME)));
    }

    fn send_state(&mut self) {
        let state = PageState {
            title: self.frame.title.clone(),
            hides_pointer: self.frame.hides_pointer,
            outline: self.app.outline(),
            outline_inputs_handled: self.outline_inputs_handled,
        };
        if self.sent_state.as_ref() != Some(&state) {
            self.sent_state = Some(state.clone());
            self.outputs.push(Output::State(state));
        }
    }

    /// A report waits until the world has reached any generation that it is on its way to.
    fn send_reports(&mut self) {
        while self.reports_due > 0 && !self.app.is_seeking() {
            self.reports_due -= 1;
            let report = WorldReport::of(self.app.world(), self.app.origin().seed);
            let json = serde_json::to_string(&report).expect("every report can be serialised");
            self.outputs.push(Output::Report { json });
        }
    }
}

fn saved_in_downloads(name: &str) -> String {
    format!("Saved {name}\nin {}", files::DOWNLOADS)
}
