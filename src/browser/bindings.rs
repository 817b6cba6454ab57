//! What the workers' scripts may call. The arguments and the results are the types in `web/src/messages.d.ts`.

use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

use super::storage::{Storage, StoredEntry};
use super::{front_end, recorder, session};
use crate::formats;
use crate::life::{DEFAULT_MEMORY_MIB, Engine};

#[wasm_bindgen]
extern "C" {
    /// The class of this name in `web/src/storage.js`.
    pub type StorageView;

    #[wasm_bindgen(method, js_name = list)]
    fn list_entries(this: &StorageView) -> JsValue;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_entry(this: &StorageView, path: &str) -> Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, js_name = dateInWords)]
    fn format_date(this: &StorageView, unix_milliseconds: f64) -> String;

    pub type ProgressListener;

    #[wasm_bindgen(method, js_name = onProgress)]
    fn on_progress(this: &ProgressListener, generations: f64);

    pub type PictureListener;

    /// `rgba` is a view of this module's memory, and is valid only during the call.
    #[wasm_bindgen(method, js_name = onPicture)]
    fn on_picture(this: &PictureListener, rgba: &[u32], width: u32, height: u32);
}

impl Storage for StorageView {
    fn list(&self) -> Vec<StoredEntry> {
        from_value(self.list_entries()).unwrap_or_default()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.read_entry(path)
            .map_err(|_| anyhow!("the browser cannot read it; it may have changed since it was chosen"))
    }

    fn date_in_words(&self, unix_milliseconds: u64) -> String {
        self.format_date(unix_milliseconds as f64)
    }
}

/// See [`session::Session`]. Its times are in milliseconds here.
#[wasm_bindgen]
pub struct Session(session::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(start: JsValue, storage: &StorageView) -> Result<Self, JsValue> {
        Ok(Self(session::Session::new(from_value(start)?, storage)))
    }

    pub fn update(&mut self, now: f64, inputs: JsValue) -> Result<JsValue, JsValue> {
        to_value(&self.0.update(Duration::from_secs_f64(now / 1000.0), from_value(inputs)?))
    }

    pub fn draw(&mut self, listener: &PictureListener) {
        if let Some(picture) = self.0.draw() {
            listener.on_picture(picture.rgba(), picture.size().width, picture.size().height);
        }
    }

    #[wasm_bindgen(js_name = nextUpdate)]
    pub fn next_update(&self) -> Option<f64> {
        self.0.next_update().map(|time| time.as_secs_f64() * 1000.0)
    }
}

/// See [`front_end::perform`].
#[wasm_bindgen]
pub fn perform(
    order: JsValue,
    storage: &StorageView,
    listener: &ProgressListener,
) -> Result<JsValue, JsValue> {
    let mut on_progress = |generations| listener.on_progress(generations as f64);
    to_value(&front_end::perform(from_value(order)?, storage, &mut on_progress).map_err(to_error)?)
}

/// See [`recorder::Recorder`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Recorder(recorder::Recorder);

#[wasm_bindgen]
impl Recorder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = takeStep)]
    pub fn take_step(&mut self, step: &[u8]) -> Result<JsValue, JsValue> {
        to_value(&self.0.take_step(step).map_err(to_error)?)
    }
}

/// Reads a pattern and runs it with no app round it, as `life13h run --engine hashlife` does. Only the benchmark calls this.
#[wasm_bindgen(js_name = populationAfter)]
pub fn population_after(file: Vec<u8>, generations: u64) -> Result<f64, JsError> {
    let mut world = formats::read(file, None)?.pattern.to_world(DEFAULT_MEMORY_MIB)?;
    world.set_engine(Engine::HashLife);
    world.advance(generations)?;
    Ok(world.live().population() as f64)
}

fn to_value(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::new().serialize_missing_as_null(true))?)
}

fn to_error(error: anyhow::Error) -> JsValue {
    JsError::new(&format!("{error:#}")).into()
}
