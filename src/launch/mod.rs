//! The way from a user's options to the first world, and to the app that shows it.
//!
//! The options are flags on the command line, or the keys of a [`link`]. A front end fills in [`AppOptions`] with the
//! parsers in [`values`], reads any file itself, and calls [`app_settings`].

pub mod built_in;
pub mod link;
pub mod values;
mod view;
mod world;

use anyhow::Result;

pub use view::ViewOptions;
pub use world::{BoardSize, FirstWorld, WorldOptions};

use crate::app::{AppSettings, ChallengeRecords, Location, ModelStart, Platform, Preferences};
use crate::life::Soup;
use crate::monitor_state::MonitorLook;
use crate::scene::ViewRoom;

/// Options that are each well formed, but cannot be obeyed together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

pub fn usage(message: impl ToString) -> anyhow::Error {
    UsageError(message.to_string()).into()
}

/// How the app is to begin.
pub struct AppOptions {
    pub world: WorldOptions,
    pub view: ViewOptions,
    pub paused: bool,
    /// Whether a new soup starts whenever one settles.
    pub auto: bool,
    pub demo: bool,
    /// Whether the opening is left out.
    pub no_intro: bool,
    /// The generation to open at, which only a link can give.
    pub generation: Option<u64>,
}

impl AppOptions {
    /// The options of a user who has chosen nothing. The front end draws `seed` at random below [`Soup::SEED_LIMIT`].
    pub fn with_seed(seed: u64) -> Self {
        Self {
            world: WorldOptions::with_seed(seed),
            view: ViewOptions::default(),
            paused: false,
            auto: false,
            demo: false,
            no_intro: false,
            generation: None,
        }
    }
}

/// What the front end knows, apart from the user's options.
pub struct Surroundings {
    pub platform: Platform,
    pub remembered: Preferences,
    pub records: ChallengeRecords,
    /// Where the file dialogs first open.
    pub folder: Location,
    /// A random number, from which the seeds of later soups are drawn.
    pub entropy: u64,
}

pub fn app_settings(
    options: &AppOptions,
    mut first: FirstWorld,
    surroundings: Surroundings,
) -> Result<AppSettings> {
    let mut soup = options.world.soup_after(&first)?;
    // R must give a soup even after `--cells 0`.
    if soup.cell_count == 0 {
        soup.cell_count = Soup::default_cells(soup.size);
    }
    // Leaving a challenge gives the soup that the program would otherwise have started with.
    let course = first.course.take();
    if course.is_some() {
        first = options.world.start_with(soup)?;
    }
    let appearance = options.view.appearance(&surroundings.remembered);
    let scripted = options.view.override_script(first.take_scripted_view());
    let framing = scripted.framing;
    let room = ViewRoom::whole(appearance.resolution(None)).for_world(&first.world, appearance.style);
    Ok(AppSettings {
        intro: first.is_soup()
            && course.is_none()
            && !options.no_intro
            && !options.paused
            && options.generation.is_none()
            && appearance.style.look == MonitorLook::Crt,
        demo: options.demo.then_some(soup.seed),
        viewport: first.viewport(room, framing),
        course,
        framing,
        appearance,
        platform: surroundings.platform,
        site: surroundings.remembered.site,
        hint_counts: surroundings.remembered.hints,
        folder: surroundings.folder,
        warnings: first.warnings,
        start: ModelStart {
            paused: options.paused || first.world.is_empty() || scripted.is_running == Some(false),
            world: first.world,
            origin: first.origin,
            soup,
            entropy: surroundings.entropy,
            rate: options.view.rate(),
            scripted,
            records: surroundings.records,
            auto: options.auto,
            generation: options.generation,
        },
    })
}
