//! Makes the app that a link, or the attributes of an element, ask for.

use anyhow::Result;
use serde::Deserialize;
use serde_bytes::ByteBuf;

use super::files::{self, Files};
use super::storage::Storage;
use crate::app::{App, AppSettings, Platform, Preferences};
use crate::formats::printable;
use crate::launch::link::{Link, LinkedPattern};
use crate::launch::{self, AppOptions, Surroundings};
use crate::life::Soup;
use crate::services::{records, settings};

/// A phone ends a page that takes much more than this, and gives it no chance to say so.
const TOUCH_SCREEN_MEMORY_MIB: u64 = 256;
/// For this long after a drawing was made, a new page says where to find it.
const DRAWING_REMINDER_MILLISECONDS: u64 = 60 * 60 * 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    pub source: StartSource,
    /// The address of the page that links are to lead to.
    pub site: String,
    pub width: u32,
    pub height: u32,
    pub is_touch_screen: bool,
    pub prefers_reduced_motion: bool,
    pub unix_milliseconds: u64,
    pub random: u64,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum StartSource {
    /// The part of the page's address after its `#`.
    Link { fragment: String },
    /// The attributes are written as the keys of a link are.
    Element { attributes: String, pattern: Option<ElementPattern> },
}

/// The text inside an element, or the file at its `src`.
#[derive(Deserialize)]
pub struct ElementPattern {
    pub name: String,
    pub bytes: ByteBuf,
}

/// If what was asked for cannot be opened, the app has an empty board, and the cause comes with it.
pub fn start_app(mut start: Start, storage: &dyn Storage) -> (App, Option<String>) {
    let files = Files::new(storage);
    let empty_board = || StartSource::Link { fragment: "cells=0".into() };
    let source = std::mem::replace(&mut start.source, empty_board());
    match app_settings(source, &start, &files) {
        Ok(settings) => (App::new(settings), None),
        Err(error) => {
            let settings = app_settings(empty_board(), &start, &files).expect("an empty board can be made");
            (App::new(settings), Some(format!("{error:#}")))
        }
    }
}

fn app_settings(source: StartSource, start: &Start, files: &Files) -> Result<AppSettings> {
    let is_page = matches!(source, StartSource::Link { .. });
    let (mut first, mut options) = read_source(source, start)?.into_first_world(&files.rule_search())?;
    if start.prefers_reduced_motion {
        options.paused = true;
        options.demo = false;
    }
    let reminds_since = start.unix_milliseconds.saturating_sub(DRAWING_REMINDER_MILLISECONDS);
    if is_page && files.autosaves().first().is_some_and(|newest| newest.modified > reminds_since) {
        first.warnings.push("Your last drawing is under File, Recent".into());
    }

    let surroundings = Surroundings {
        platform: if start.is_touch_screen { Platform::TouchScreen } else { Platform::Browser },
        remembered: Preferences {
            site: Some(start.site.clone()),
            ..settings::read(&files.toml(files::SETTINGS)).preferences
        },
        records: records::read(&files.toml(records::FILE_NAME)),
        folder: files::top_folder(),
        entropy: start.random,
    };
    launch::app_settings(&options, first, surroundings)
}

fn read_source(source: StartSource, start: &Start) -> Result<Link> {
    let mut defaults = AppOptions::with_seed(start.random % Soup::SEED_LIMIT);
    if start.is_touch_screen {
        defaults.world.memory_mib = TOUCH_SCREEN_MEMORY_MIB;
    }
    match source {
        StartSource::Link { fragment } => Link::parse(&fragment, defaults),
        StartSource::Element { attributes, pattern } => {
            let pattern = pattern.map(|file| LinkedPattern::File {
                name: printable(&file.name),
                bytes: file.bytes.into_vec(),
            });
            Link::from_element(&attributes, pattern, defaults)
        }
    }
}
