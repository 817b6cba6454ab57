//! Records the app's frames as a GIF. It draws them on a monitor of its own and on a thread of its own, and leaves
//! out those that it has no time for, so the window never waits and nothing piles up.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::pictures::NumberedFile;
use crate::app::{Event, Frame};
use crate::export::{Animation, FASTEST_GIF, Image};
use crate::geom::Size;
use crate::monitor::{DEFAULT_SIZE, Monitor};
use crate::panel::{Lamp, Panel};

/// A frame and when it was shown. None ends the recording.
type Take = (Option<Frame>, Instant);

#[derive(Default)]
pub struct Recorder {
    takes: Option<Sender<Take>>,
    writers: Vec<JoinHandle<()>>,
}

impl Recorder {
    pub fn start(&mut self, first: Frame, size: Option<Size>, events: Sender<Event>) {
        let ((takes, queue), began) = (mpsc::channel(), Instant::now());
        self.takes = Some(takes);
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(thread::spawn(move || {
            let outcome = record(first, began, size.unwrap_or(DEFAULT_SIZE), &queue);
            let _ = events.send(Event::Recorded(
                outcome.map_err(|error| format!("cannot save the recording: {error}")),
            ));
        }));
    }

    pub fn offer(&self, frame: &Frame) {
        self.takes.iter().for_each(|takes| drop(takes.send((Some(frame.clone()), Instant::now()))));
    }

    pub fn stop(&mut self) {
        self.takes.take().into_iter().for_each(|takes| drop(takes.send((None, Instant::now()))));
    }

    /// Waits for the files that are still being written.
    pub fn finish(mut self) {
        self.stop();
        self.writers.into_iter().for_each(|writer| drop(writer.join()));
    }
}

fn record(mut frame: Frame, began: Instant, size: Size, queue: &Receiver<Take>) -> std::io::Result<String> {
    let (mut numbered, mut monitor) = (NumberedFile::create()?, Monitor::new(size, frame.style));
    let mut animation = Animation::new(&mut numbered.file, Image::Direct(size, monitor.pixels()))?;
    let (shortest, mut shown_at) = (Duration::from_secs(1) / FASTEST_GIF, began);
    loop {
        // The red lamp is for whoever records, and not for whoever watches.
        monitor.draw(&frame.screen, &Panel { lamp: Lamp::Running, ..frame.panel });
        thread::sleep(shortest.saturating_sub(shown_at.elapsed()));
        let (next, at) = match queue.recv_timeout(monitor.glow_tick().unwrap_or(Duration::MAX)) {
            Ok(take) => queue.try_iter().last().unwrap_or(take),
            Err(RecvTimeoutError::Timeout) => (Some(frame), Instant::now()),
            Err(RecvTimeoutError::Disconnected) => (None, Instant::now()),
        };
        let at = at.max(shown_at + shortest);
        animation.add(Image::Direct(size, monitor.pixels()), at - began)?;
        let Some(next) = next else { break };
        if next.style != monitor.layout().style {
            monitor = Monitor::new(size, next.style);
        }
        monitor.pass(at - shown_at);
        (frame, shown_at) = (next, at);
    }
    animation.finish()?;
    numbered.commit("gif")
}
