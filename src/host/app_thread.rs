//! Runs the app on a thread of its own, so that the window stays alive through a slow generation.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::lanes::Lanes;
use super::recorder::Recorder;
use crate::app::{App, Effect, Event, Frame};

/// What only the window's thread can do.
pub enum ForWindow {
    Show(Box<Frame>),
    FullScreen(bool),
    Screenshot,
}

/// Returns the app once it has quit and its files are written.
pub fn run(
    mut app: App,
    (replies, events): (Sender<Event>, Receiver<Event>),
    mut lanes: Lanes,
    window: Sender<ForWindow>,
) -> App {
    let (mut shown, mut recorder) = (None, Recorder::default());
    let mut then = Instant::now();
    let mut first_event = None;
    loop {
        let now = Instant::now();
        let effects = app.update(now - then, first_event.into_iter().chain(events.try_iter().take(256)));
        then = now;
        let (mut quits, mut for_window) = (false, Vec::new());
        for effect in effects {
            match effect {
                Effect::Quit => quits = true,
                Effect::FullScreen(fills) => for_window.push(ForWindow::FullScreen(fills)),
                Effect::Screenshot => for_window.push(ForWindow::Screenshot),
                Effect::StartRecording(size) => recorder.start(app.frame(), size, replies.clone()),
                Effect::StopRecording => recorder.stop(),
                Effect::Start(request, job) => lanes.start(request, job),
            }
        }
        let frame = Some(app.frame());
        if frame != shown {
            shown.clone_from(&frame);
            frame.iter().for_each(|frame| recorder.offer(frame));
            for_window.splice(..0, frame.map(|frame| ForWindow::Show(Box::new(frame))));
        }
        for_window.into_iter().for_each(|message| drop(window.send(message)));
        if quits {
            recorder.finish();
            lanes.finish();
            // How the last saves ended is all that still matters.
            app.update(
                Duration::ZERO,
                events.try_iter().filter(|event| matches!(event, Event::Reply(..) | Event::Recorded(_))),
            );
            return app;
        }
        let wait = app.next_wake().unwrap_or(Duration::from_secs(3600));
        first_event = events.recv_timeout(wait.saturating_sub(then.elapsed())).ok();
    }
}
