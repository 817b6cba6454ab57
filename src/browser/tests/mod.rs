//! Drives a session as the scripts do, with storage in memory and a clock that the test turns.

mod files;
mod input;
mod jobs;
mod links;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_bytes::ByteBuf;

use super::front_end::{self, JobOrder, Visit};
use super::keys::KeyPress;
use super::messages::{Download, Input, MouseAction, MouseInput, Output, StorageUse};
use super::recorder::Recorder;
use super::session::Session;
use super::start::{Start, StartSource};
use super::storage::{Change, Storage, StoredEntry};
use crate::app::outline::{Outline, OutlineInput, Panel, PanelPart, PanelRow};
use crate::app::{Job, RequestId};

/// With these keys, one pixel of the canvas is one of the framebuffer, and is quick to draw.
const PLAIN_MONITOR: &str = "look=sharp&aspect=square&no-bezel";
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

/// When a file was written, and its bytes.
type MemoryFile = (u64, Vec<u8>);

/// Clones share their files, as the tabs of one browser do.
#[derive(Clone, Default)]
struct MemoryStorage(Rc<RefCell<BTreeMap<String, MemoryFile>>>);

impl MemoryStorage {
    fn write(&self, path: &str, bytes: Vec<u8>) {
        let newest = self.list().iter().map(|entry| entry.modified).max().unwrap_or(0);
        self.0.borrow_mut().insert(path.into(), (newest + 1, bytes));
    }

    fn count_in(&self, folder: &str) -> usize {
        self.0.borrow().keys().filter(|path| path.starts_with(folder)).count()
    }
}

impl Storage for MemoryStorage {
    fn list(&self) -> Vec<StoredEntry> {
        let mut entries = Vec::new();
        for (path, (modified, bytes)) in self.0.borrow().iter() {
            entries.push(StoredEntry {
                path: path.clone(),
                size: bytes.len() as u64,
                modified: *modified,
                is_kept: true,
            });
        }
        entries
    }

    fn read(&self, path: &str) -> Result<Vec<u8>> {
        Ok(self.0.borrow().get(path).context("it has gone")?.1.clone())
    }

    fn date_in_words(&self, unix_milliseconds: u64) -> String {
        unix_milliseconds.to_string()
    }
}

struct Page {
    session: Session,
    now: Duration,
    storage: MemoryStorage,
    is_storage_full: bool,
    visit: Visit,
    clipboard: String,
    downloads: Vec<Download>,
    recorder: Recorder,
    outline: Option<Outline>,
    last_report: serde_json::Value,
    pictures_drawn: usize,
}

fn start_with(source: StartSource) -> Start {
    Start {
        source,
        site: "https://example.org/life/#old".into(),
        width: 320,
        height: 200,
        is_touch_screen: false,
        prefers_reduced_motion: false,
        unix_milliseconds: 0,
        random: 7,
    }
}

fn link(keys: &str) -> StartSource {
    StartSource::Link { fragment: format!("{keys}&{PLAIN_MONITOR}") }
}

impl Page {
    fn open(keys: &str) -> Self {
        Self::start(start_with(link(keys)), MemoryStorage::default())
    }

    fn start(start: Start, storage: MemoryStorage) -> Self {
        let mut page = Self {
            session: Session::new(start, &storage),
            now: Duration::ZERO,
            visit: Visit { unix_seconds: 0, random: Rc::strong_count(&storage.0) as u32 },
            storage,
            is_storage_full: false,
            clipboard: String::new(),
            downloads: Vec::new(),
            recorder: Recorder::default(),
            outline: None,
            last_report: serde_json::Value::Null,
            pictures_drawn: 0,
        };
        page.send(Input::Visible { is_visible: true });
        page
    }

    fn another_tab(&self, keys: &str) -> Self {
        Self::start(start_with(link(keys)), self.storage.clone())
    }

    fn send(&mut self, input: Input) {
        self.update(vec![input]);
    }

    /// Goes on until the session wants nothing more at this moment. Every job is done at once.
    fn update(&mut self, mut inputs: Vec<Input>) {
        loop {
            for output in self.session.update(self.now, std::mem::take(&mut inputs)) {
                inputs.extend(self.carry_out(output));
            }
            self.pictures_drawn += usize::from(self.session.draw().is_some());
            if inputs.is_empty() && self.session.next_update().is_none_or(|time| time > self.now) {
                return;
            }
        }
    }

    fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(time) = self.session.next_update().filter(|&time| time <= end) {
            self.now = time;
            self.update(Vec::new());
        }
        self.now = end;
    }

    fn carry_out(&mut self, output: Output) -> Option<Input> {
        match output {
            Output::State(state) => self.outline = Some(state.outline),
            Output::Download(download) => self.downloads.push(download),
            Output::Report { json } => self.last_report = serde_json::from_str(&json).unwrap(),
            // No test here waits to hear that a world has settled, and for a gun that takes long to rule out.
            Output::StartJob { job, .. }
                if matches!(postcard::from_bytes(&job), Ok(Job::FindFate { .. })) => {}
            Output::StartJob { request, job, storage_use, .. } => {
                return Some(self.do_job(request, job, storage_use));
            }
            Output::Record { step, .. } => {
                self.downloads.extend(self.recorder.take_step(&step).unwrap());
                return Some(Input::FrameRecorded);
            }
            _ => {}
        }
        None
    }

    fn do_job(&mut self, request: RequestId, job: ByteBuf, storage_use: StorageUse) -> Input {
        let order =
            JobOrder { job, clipboard: Some(Ok(self.clipboard.clone())), visit: self.visit, random: 9 };
        let nothing = Default::default();
        let storage = if storage_use == StorageUse::None { &nothing } else { &self.storage };
        let result = front_end::perform(order, storage, &mut |_| ()).unwrap();
        if self.is_storage_full && storage_use == StorageUse::Required {
            return Input::JobFailed { request, cause: "storage is full".into() };
        }
        for change in result.changes {
            match change {
                Change::Write { path, bytes } => self.storage.write(&path, bytes.into_vec()),
                Change::Remove { path } => drop(self.storage.0.borrow_mut().remove(&path)),
            }
        }
        if let Some(text) = result.clipboard {
            self.clipboard = text;
        }
        self.downloads.extend(result.download);
        Input::JobDone { request, reply: result.reply }
    }

    fn report(&mut self) -> serde_json::Value {
        self.send(Input::Report);
        self.last_report.take()
    }

    fn population(&mut self) -> u64 {
        self.report()["population"].as_u64().unwrap()
    }

    fn press(&mut self, name: &str) {
        self.send(Input::Key(KeyPress { name: name.into(), repeats: 0 }));
    }

    fn click(&mut self, x: i32, y: i32) {
        for action in [MouseAction::PressLeft, MouseAction::ReleaseLeft] {
            self.send(Input::Mouse(MouseInput {
                action,
                x,
                y,
                shift: false,
                ctrl: false,
                takes_focus: false,
            }));
        }
    }

    fn choose_files(&mut self, files: &[(&str, &[u8])]) {
        for (name, bytes) in files {
            self.storage.write(&format!("files/{name}"), bytes.to_vec());
        }
        self.send(Input::FilesChosen { names: files.iter().map(|&(name, _)| name.into()).collect() });
    }

    fn outline(&self) -> &Outline {
        self.outline.as_ref().unwrap()
    }

    fn panel(&self) -> &Panel {
        self.outline().panel.as_ref().expect("no panel is open")
    }

    /// All the words of the message and the panel.
    fn words(&self) -> String {
        format!("{:?}", self.outline())
    }

    /// Each row of the panel, with the numbers of its part and of itself.
    fn rows(&self) -> Vec<(usize, usize, &PanelRow)> {
        let mut found = Vec::new();
        for (part, content) in self.panel().parts.iter().enumerate() {
            if let PanelPart::List { rows } | PanelPart::Tabs { rows } = content {
                found.extend(rows.iter().enumerate().map(|(row, content)| (part, row, content)));
            }
        }
        found
    }

    /// Taps the button, the row or the large key whose text starts so.
    fn tap(&mut self, label: &str) {
        let input =
            self.input_for(label).unwrap_or_else(|| panic!("there is no {label} in {}", self.words()));
        self.send(Input::Outline { input });
    }

    fn input_for(&self, label: &str) -> Option<OutlineInput> {
        if let Some(panel) = &self.outline().panel {
            if let Some(index) = panel.buttons.iter().position(|button| button == label) {
                return Some(OutlineInput::Button(index));
            }
            if let Some(&(part, row, _)) = self.rows().iter().find(|(.., row)| row.text.starts_with(label)) {
                return Some(OutlineInput::Row { part, row });
            }
        }
        self.outline().keys.iter().position(|&key| key == label).map(OutlineInput::Key)
    }

    fn choose_in_menu(&mut self, menu: &str, item: &str) {
        for label in ["Menu", menu, item] {
            self.tap(label);
        }
    }

    fn type_in_field(&mut self, text: &str) {
        let part =
            self.panel().parts.iter().position(|part| matches!(part, PanelPart::Field { .. })).unwrap();
        self.send(Input::Outline { input: OutlineInput::Text { part, text: text.into() } });
    }
}
