//! Records a GIF in a worker of its own.
//!
//! The [`RecordingFeed`] is beside the app, and the [`Recorder`] is in the worker. A frame is sent only when the
//! worker has finished the one before, so a slow machine skips frames and nothing piles up.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::messages::{Download, Output};
use crate::app::Frame;
use crate::geom::Size;
use crate::services::recording::Recording;

const FILE_NAME: &str = "life13h.gif";

/// Each time counts from the start of the recording.
#[derive(Serialize, Deserialize)]
pub enum RecordingStep {
    Start(Size, Frame),
    Frame(Duration, Frame),
    Stop(Duration),
}

impl RecordingStep {
    fn into_output(self) -> Output {
        let bytes = postcard::to_allocvec(&self).expect("every frame can be serialised");
        Output::Record { step: bytes.into(), is_last: matches!(self, Self::Stop(_)) }
    }
}

pub struct RecordingFeed {
    start_time: Duration,
    is_worker_busy: bool,
    /// The newest frame that has not been sent, and when it was drawn.
    unsent: Option<(Duration, Frame)>,
}

impl RecordingFeed {
    pub fn start(size: Size, frame: Frame, now: Duration, outputs: &mut Vec<Output>) -> Self {
        outputs.push(RecordingStep::Start(size, frame).into_output());
        Self { start_time: now, is_worker_busy: true, unsent: None }
    }

    pub fn add(&mut self, frame: &Frame, now: Duration, outputs: &mut Vec<Output>) {
        self.unsent = Some((now - self.start_time, frame.clone()));
        if !self.is_worker_busy {
            self.send_unsent(outputs);
        }
    }

    pub fn on_frame_recorded(&mut self, outputs: &mut Vec<Output>) {
        self.is_worker_busy = false;
        self.send_unsent(outputs);
    }

    pub fn stop(self, now: Duration, outputs: &mut Vec<Output>) {
        outputs.push(RecordingStep::Stop(now - self.start_time).into_output());
    }

    fn send_unsent(&mut self, outputs: &mut Vec<Output>) {
        if let Some((time, frame)) = self.unsent.take() {
            outputs.push(RecordingStep::Frame(time, frame).into_output());
            self.is_worker_busy = true;
        }
    }
}

#[derive(Default)]
pub struct Recorder {
    recording: Option<Recording<Vec<u8>>>,
}

impl Recorder {
    /// Takes the bytes of a [`RecordingStep`], and returns the file after the last one.
    pub fn take_step(&mut self, step: &[u8]) -> Result<Option<Download>> {
        const NOT_STARTED: &str = "the recording has not started";
        match postcard::from_bytes(step)? {
            RecordingStep::Start(size, frame) => {
                self.recording = Some(Recording::new(Vec::new(), size, &frame)?)
            }
            RecordingStep::Frame(time, frame) => {
                let recording = self.recording.as_mut().context(NOT_STARTED)?;
                if time >= recording.earliest_next_frame() {
                    recording.add(&frame, time)?;
                }
            }
            RecordingStep::Stop(time) => {
                let gif = self.recording.take().context(NOT_STARTED)?.finish(time)?;
                return Ok(Some(Download { name: FILE_NAME.into(), bytes: gif.into() }));
            }
        }
        Ok(None)
    }
}
