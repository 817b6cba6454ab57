//! Does the app's jobs, as far as that is the same in every front end.
//!
//! [`perform`] is the one place where a [`Job`] becomes a [`Reply`]. It computes what can be computed, and asks a
//! [`FrontEnd`] for the clipboard and for storage. The modules below hold the decisions that a front end would otherwise
//! have to make for itself: how autosaves are named and which are kept, what the settings mean, and what is written for
//! a file name.

mod analysis;
pub mod autosaves;
pub mod reading;
pub mod recording;
pub mod records;
pub mod saving;
mod scrapbook;
mod search;
pub mod settings;
mod toml;

pub use toml::parse_toml;

use anyhow::{Context, Result};

use crate::analysis::predict;
use crate::app::{
    AUTOSAVE_FAILURE, Clip, DemoScript, FileAddress, FileSource, FolderListing, Found, FoundRule, Job,
    LinkCopied, LinkRequest, Location, Opening, Outcome, Preferences, RECORD_FAILURE, REMEMBER_FAILURE,
    RecentFile, RecordChange, Reply, SaveRequest, Saved, StoredFile, Version,
};
use crate::formats::{self, Format, RuleSearch};
use crate::judge::judge;
use crate::launch::AppOptions;
use crate::launch::link::{self, Link};
use crate::life::Pattern;
use crate::link_address;

/// What the jobs need from the world outside the core. Any of these calls may be slow.
pub trait FrontEnd {
    fn read_clipboard(&self) -> Result<String>;

    fn write_clipboard(&self, text: String) -> Result<()>;

    /// The seed for a link to a soup that names none. It is below `Soup::SEED_LIMIT`.
    fn random_seed(&self) -> u64;

    /// Where rule files are looked for.
    fn rule_search(&self) -> RuleSearch<'_>;

    /// Reads the file at an address, or lists the folder there.
    fn open(&self, address: &FileAddress) -> Result<Found>;

    /// See [`Job::OpenNeighbour`].
    fn open_neighbour(&self, file: &StoredFile, steps: i64) -> Result<Found>;

    fn list(&self, address: &FileAddress) -> Result<FolderListing>;

    /// See [`Job::ListForSaving`].
    fn list_for_saving(&self, folder: &Location) -> Result<FolderListing>;

    /// The autosaves and the files that were opened or saved lately, the newest first.
    fn list_recent(&self) -> Vec<RecentFile>;

    /// Reads a file unless it is over [`reading::LARGEST_PREVIEW`].
    fn preview(&self, file: &Location) -> Result<Pattern>;

    fn save(&self, request: &SaveRequest) -> Result<Saved>;

    fn autosave(&self, version: Version, pattern: &Pattern) -> Result<Location>;

    fn remember(&self, changes: &Preferences) -> Result<()>;
    fn keep_record(&self, key: &str, change: &RecordChange) -> Result<()>;

    /// Every file in the scrapbook, in any order.
    fn list_scrapbook(&self) -> Result<Vec<Location>>;

    fn write_to_scrapbook(&self, file_name: &str, bytes: Vec<u8>) -> Result<Location>;

    fn remove_from_scrapbook(&self, file: &Location) -> Result<()>;
}

/// Does one job. A long search calls `keep_going` now and then with the generations that it has got through, and gives
/// up with no reply if the answer is false.
pub fn perform(job: Job, front_end: &dyn FrontEnd, keep_going: &mut dyn FnMut(u64) -> bool) -> Option<Reply> {
    let reply = match job {
        Job::Copy(clip) => Reply::Copied(in_words(front_end.write_clipboard(text_of(&clip)))),
        Job::CopyLink(request) => Reply::LinkCopied(in_words(copy_link(&request, front_end))),
        Job::Paste => Reply::Pasted(in_words(paste(front_end))),
        Job::PasteText => Reply::PastedText(front_end.read_clipboard().unwrap_or_default()),
        Job::Open(source) => Reply::Found(in_words(open(source, front_end))),
        Job::OpenNeighbour { file, steps } => Reply::Found(in_words(front_end.open_neighbour(&file, steps))),
        Job::List(address) => Reply::Found(in_words(front_end.list(&address).map(Found::Folder))),
        Job::ListForSaving(folder) => {
            Reply::Found(in_words(front_end.list_for_saving(&folder).map(Found::Folder)))
        }
        Job::ListRecent => Reply::Recent(front_end.list_recent()),
        Job::Preview(file) => {
            let pattern = front_end.preview(&file).and_then(reading::refuse_if_too_long_to_preview);
            // The dialog shows the file's name already, so the bare cause is enough.
            Reply::Previewed(pattern.map_err(|error| error.root_cause().to_string()))
        }
        Job::FindRule(name) => {
            let rule = front_end.rule_search().find(&name);
            Reply::Rule(rule.map(FoundRule).map_err(|error| error.to_string()))
        }
        Job::TrySoups { rule, density } => Reply::SoupTrials(analysis::try_soups(rule, density)),
        Job::Save(request) => Reply::Saved(in_words(front_end.save(&request))),
        Job::Autosave(version, snapshot) => {
            let location = front_end.autosave(version, &snapshot.to_pattern());
            Reply::Autosaved(in_words(location.context(AUTOSAVE_FAILURE)))
        }
        Job::Remember(changes) => {
            Reply::Remembered(in_words(front_end.remember(&changes).context(REMEMBER_FAILURE)))
        }
        Job::KeepRecord(key, change) => {
            Reply::RecordKept(in_words(front_end.keep_record(&key, &change).context(RECORD_FAILURE)))
        }
        Job::Judge { challenge, answer } => Reply::Verdict(judge(&challenge, &answer, keep_going)?),
        Job::PlanDemoScript { seed, number } => Reply::DemoScript(Box::new(DemoScript::plan(seed, number))),
        Job::FindFate { start, cap } => Reply::Fate(analysis::find_fate(&start, cap, keep_going)?),
        Job::Identify(world) => Reply::Identity(analysis::identify(&world, keep_going)?),
        Job::TakeCensus { world, stable } => Reply::Census(analysis::take_census(&world, stable)),
        Job::FindLanes(placement) => Reply::Lanes(analysis::find_lanes(&placement)),
        Job::Predict(placement) => Reply::Prediction(predict(&placement, keep_going)?),
        Job::TryNearby(placement) => Reply::NearbyOutcomes(analysis::try_nearby(&placement, keep_going)?),
        Job::ListScrapbook => Reply::Scrapbook(in_words(scrapbook::list(front_end))),
        Job::AddToScrapbook(pattern) => {
            Reply::AddedToScrapbook(in_words(scrapbook::add(&pattern, front_end)))
        }
        Job::RemoveFromScrapbook(file) => Reply::Scrapbook(in_words(scrapbook::remove(&file, front_end))),
        Job::Search(batch) => Reply::Finds(search::run(batch, keep_going)?),
        Job::FindBirthplace { code, soup } => {
            Reply::Birthplace(search::find_birthplace(&code, &soup, keep_going))
        }
    };
    Some(reply)
}

fn in_words<T>(result: Result<T>) -> Outcome<T> {
    result.map_err(|error| format!("{error:#}"))
}

fn text_of(clip: &Clip) -> String {
    match clip {
        Clip::Cells(pattern) => Format::lossless_text(pattern),
        Clip::Apgcode(code) => code.to_string(),
    }
}

fn copy_link(request: &LinkRequest, front_end: &dyn FrontEnd) -> Result<LinkCopied> {
    let Some(link) = link::link_to(request) else { return Ok(LinkCopied::TooLong) };
    let characters = link.len();
    front_end.write_clipboard(link)?;
    Ok(LinkCopied::Done { characters })
}

fn paste(front_end: &dyn FrontEnd) -> Result<Box<Opening>> {
    open_text(front_end.read_clipboard()?, Opening::CLIPBOARD, "cannot paste", front_end)
}

/// The text is a pattern, one of our links, or the address of a pattern elsewhere.
fn open_text(
    text: String,
    source: &str,
    failure: &'static str,
    front_end: &dyn FrontEnd,
) -> Result<Box<Opening>> {
    if let Some(fragment) = link_address::fragment_of(&text) {
        return open_link(fragment, front_end);
    }
    let loaded =
        formats::read_with_rule_search(text.into_bytes(), &front_end.rule_search()).context(failure)?;
    Ok(Opening::of_text(loaded, source))
}

fn open(source: FileSource, front_end: &dyn FrontEnd) -> Result<Found> {
    match source {
        FileSource::Stored(address) => front_end.open(&address),
        FileSource::Link(text) => {
            open_text(text, "Web address", "cannot open the address", front_end).map(Found::File)
        }
    }
}

fn open_link(fragment: &str, front_end: &dyn FrontEnd) -> Result<Box<Opening>> {
    let link = Link::parse(fragment, AppOptions::with_seed(front_end.random_seed()))?;
    link.into_opening(&front_end.rule_search())
}
