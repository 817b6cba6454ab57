//! Writes the link to a world.

use std::io::Write;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::GzEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{KEY_COUNT, Link};
use crate::app::{LONGEST_LINK, LinkRequest, Rate};
use crate::formats::script::Script;
use crate::formats::{Format, RuleSearch};
use crate::launch::AppOptions;
use crate::life::{Budget, Rule, StepRequest, Symmetry, World};

/// Everything is escaped except letters, digits and `/,:-`, which are easier to read as they are.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b',').remove(b':').remove(b'-');
/// A soup goes by its seed only if whoever opens the link can run it to its generation within this time.
const LONGEST_REPLAY: Budget = Budget::of(Duration::from_millis(200));

/// None if the link would be over [`LONGEST_LINK`].
pub fn link_to(request: &LinkRequest) -> Option<String> {
    let view_keys = view_keys(request);
    // What shows a cut comes first: the count of a soup's keys, or the cells with their checksum.
    let fragment = match (&request.challenge, soup_keys(request)) {
        (Some(challenge), _) => match challenge.built_in_name() {
            Some(name) => format!("pattern={name}"),
            None => data_key(&challenge.source),
        },
        (None, Some(soup_keys)) => {
            let keys = format!("{soup_keys}&{view_keys}");
            format!("{KEY_COUNT}={}&{keys}", keys.split('&').count())
        }
        (None, None) => {
            format!("{}&{view_keys}", data_key(&Format::compact_text(&request.snapshot.to_pattern())))
        }
    };
    let address = request.site.split('#').next().unwrap_or_default();
    let link = format!("{address}#{fragment}");
    if link.len() <= LONGEST_LINK { Some(link) } else { None }
}

/// The few keys that make the world again from its seed. None unless they are seen to give just this world.
fn soup_keys(request: &LinkRequest) -> Option<String> {
    let soup = request.soup?;
    let world = &request.snapshot.world;
    let mut keys = format!(
        "seed={}&cells={}&size={}&edges={}",
        soup.seed,
        soup.cells,
        soup.size,
        world.topology().edges()
    );
    if soup.symmetry != Symmetry::C1 {
        keys += &format!("&symmetry={}", soup.symmetry.name());
    }
    if world.rule() != Rule::LIFE {
        keys += &format!("&rule={}", utf8_percent_encode(&world.rule().to_string(), ESCAPED));
    }
    if world.generation() > 0 {
        keys += &format!("&gens={}", world.generation());
    }

    let replayed = replay(&keys, world.generation())?;
    let is_same = replayed.rule() == world.rule()
        && replayed.topology() == world.topology()
        && replayed.pattern_cells_in(world.topology().extent())
            == world.pattern_cells_in(world.topology().extent());
    is_same.then_some(keys)
}

/// Opens the keys as a visitor who has no rule files would. None if that fails or is slow.
fn replay(keys: &str, generation: u64) -> Option<World> {
    let link = Link::parse(keys, AppOptions::with_seed(0)).ok()?;
    let (first, _) = link.into_first_world(&RuleSearch::default()).ok()?;
    let mut world = first.world;
    let mut budget = LONGEST_REPLAY;
    while world.generation() < generation {
        if budget.is_spent() {
            return None;
        }
        world.advance_within(StepRequest::over(generation - world.generation()), &mut budget).ok()?;
    }
    Some(world)
}

fn data_key(text: &str) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    format!("data={}", URL_SAFE_NO_PAD.encode(packed.expect("writing to memory cannot fail")))
}

fn view_keys(request: &LinkRequest) -> String {
    let picture = &request.picture;
    let centre = picture.viewport.cell_at(picture.viewport.area.centre());
    let mut keys = format!("zoom={}&center={},{}", picture.viewport.zoom(), centre.x, centre.y);
    // The zoom counts the pixels of a mode, so the mode goes with it.
    keys += &format!("&mode={}", picture.style.mode.name());
    // A script would otherwise set its own rate.
    let script = Script::in_comments(&request.snapshot.credits.comments);
    if picture.rate.fps != Rate::default().fps || script.frames_per_second.is_some() {
        keys += &format!("&fps={}", picture.rate.fps);
    }
    if picture.rate.speed != Rate::default().speed || script.generations_per_frame.is_some() {
        keys += &format!("&speed={}", picture.rate.speed);
    }
    if request.is_following {
        keys += "&follow";
    }
    if request.is_paused {
        keys += "&paused";
    }
    // A name comes last, since a cut in a name is noticed and a cut in a number is not.
    keys + "&scheme=" + picture.scheme.name()
}
