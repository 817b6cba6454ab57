//! Reads a challenge file, and refuses one that could not be played as its author meant.

use super::MOST_GENERATIONS;
use super::circuit::Circuit;
use super::section::{Section, parse_document};
use super::{Allowance, AllowedPiece, Challenge, CountedObject, Goal, Measure, Scoring, WantedOutcome};
use crate::formats::error::ReadError;
use crate::formats::text_file::read_inner;
use crate::formats::{LibraryPattern, is_apgcode};
use crate::geom::CellRect;
use crate::life::{CellSet, DEFAULT_MEMORY_MIB, NamedObject, Pattern, PatternCells, Rule};

pub const MOST_CHALLENGE_BYTES: usize = 1 << 20;
/// The most cells that may be given, and the most that may be added.
pub const MOST_CHALLENGE_CELLS: u64 = 100_000;
const LONGEST_TITLE: usize = 60;
/// A longer text would leave too little of the screen for the board.
const LONGEST_TEXT: usize = 400;
const MOST_HINTS: usize = 9;
const MOST_KINDS_OF_PIECE: usize = 8;
const MOST_OF_A_PIECE: u64 = 50;
const MOST_CELLS_IN_A_PIECE: u128 = 1000;
/// A piece of a longer period can be placed in its first phase only.
const MOST_PHASES: usize = 64;
const KINDS: [&str; 9] =
    ["still-life", "oscillator", "spaceship", "gun", "puffer", "wickstretcher", "settles", "dies", "unknown"];

/// Whether a text has two of the lines that a challenge has. One alone might be among the words round a pattern.
pub fn looks_like_challenge(text: &str) -> bool {
    let mut marks = Vec::new();
    for line in text[..text.floor_char_boundary(MOST_CHALLENGE_BYTES)].lines() {
        let line = line.trim_start();
        if !line.starts_with(['[', 't', 'p', 'a', 'g']) {
            continue;
        }
        let Some((key, value)) = line.split_once(['=', ']']) else { continue };
        let key = key.trim_end();
        let is_mark = match key {
            "[allow" | "[goal" => true,
            "title" | "text" | "pattern" | "allow" | "goal" => {
                value.trim_start().starts_with(['"', '\'', '“', '{'])
            }
            _ => false,
        };
        if is_mark && !marks.contains(&key) {
            marks.push(key);
        }
    }
    marks.len() >= 2
}

impl Challenge {
    pub fn parse(source: &str) -> Result<Self, ReadError> {
        if source.len() > MOST_CHALLENGE_BYTES {
            return Err(ReadError::new("it is over the limit of 1 MiB for a challenge"));
        }
        let document = parse_document(source)?;
        let top = Section::top_of(&document);
        top.refuse_keys_other_than(&[
            "title", "chapter", "text", "hints", "pattern", "allow", "goal", "score", "input", "output",
        ])?;

        let title = top.text("title", LONGEST_TITLE)?.ok_or_else(|| top.missing("title"))?;
        let hints = top.texts("hints", LONGEST_TEXT)?;
        if hints.len() > MOST_HINTS {
            return Err(top.fault("hints", &format!("must be at most {MOST_HINTS}")));
        }
        let mut pattern = read_given_cells(top)?;
        pattern.credits.name = Some(title.clone());
        let allow = top.section("allow")?.ok_or_else(|| top.missing("[allow]"))?;
        let goal = read_goal(top, &pattern)?;
        Ok(Self {
            source: source.into(),
            title,
            chapter: top.text("chapter", LONGEST_TITLE)?,
            text: top.text("text", LONGEST_TEXT)?.unwrap_or_default(),
            hints,
            allowance: read_allowance(allow, &pattern)?,
            scoring: read_scoring(top, &goal)?,
            goal,
            pattern,
        })
    }
}

fn read_given_cells(top: Section) -> Result<Pattern, ReadError> {
    let pattern = Pattern { generation: 0, ..top.pattern("pattern")?.unwrap_or_default() };
    if pattern.cells.population() > MOST_CHALLENGE_CELLS.into() {
        return Err(top.fault("pattern", &format!("is over the limit of {MOST_CHALLENGE_CELLS} cells")));
    }
    // Cells that hang over the edge of a board are moved onto it, so the world says where they are.
    match pattern.to_world(DEFAULT_MEMORY_MIB) {
        Ok(world) => Ok(Pattern::of(&world, pattern.credits)),
        Err(error) => Err(top.fault("pattern", &format!("cannot be run: {error}"))),
    }
}

fn read_allowance(allow: Section, given: &Pattern) -> Result<Allowance, ReadError> {
    allow.refuse_keys_other_than(&["cells", "pieces", "area"])?;
    let area = allow.area("area")?;
    if area.is_some_and(|area| area.intersection(given.topology.extent()).is_none()) {
        return Err(allow.fault("area", "is off the board"));
    }
    let mut pieces = Vec::new();
    if let Some(section) = allow.section("pieces")? {
        if !(1..=MOST_KINDS_OF_PIECE).contains(&section.keys().len()) {
            return Err(allow.fault("pieces", &format!("must name 1 to {MOST_KINDS_OF_PIECE} patterns")));
        }
        for name in section.keys() {
            let rule = given.rule.unwrap_or_default();
            let piece = read_piece(section, name, rule)?;
            if area.is_some_and(|area| !fits_some_way(&piece, rule, area)) {
                return Err(section.fault(name, "is too large for the area"));
            }
            pieces.push(piece);
        }
    }
    let mut cells = allow.number("cells", 0..=MOST_CHALLENGE_CELLS)?;
    if !pieces.is_empty() {
        cells.get_or_insert(0);
    }
    Ok(Allowance { cells, pieces, area })
}

fn fits_some_way(piece: &AllowedPiece, rule: Rule, area: CellRect) -> bool {
    let variants = piece.phases.iter().flat_map(|phase| rule.lattice().orientations(phase));
    let mut boxes = variants.filter_map(|cells| cells.bounds());
    boxes.any(|bounds| bounds.width() <= area.width() && bounds.height() <= area.height())
}

fn read_piece(pieces: Section, name: &str, rule: Rule) -> Result<AllowedPiece, ReadError> {
    let count = pieces.number(name, 1..=MOST_OF_A_PIECE)?.unwrap_or_default();
    let pattern = built_in_pattern(name)
        .ok_or_else(|| pieces.fault(name, "is not a built-in pattern or an apgcode"))?;
    let cells = pattern.cells.converted(pattern.rule.unwrap_or_default(), rule);
    if !(1..=MOST_CELLS_IN_A_PIECE).contains(&cells.population()) {
        return Err(
            pieces.fault(name, &format!("must have 1 to {MOST_CELLS_IN_A_PIECE} cells to be a piece"))
        );
    }
    let first_phase = cells.into_cells().collect();
    let phases = cycle_of(&first_phase, rule).unwrap_or(vec![first_phase]);
    Ok(AllowedPiece { name: name.into(), count, phases })
}

pub(super) fn built_in_pattern(name: &str) -> Option<Pattern> {
    if let Some(entry) = LibraryPattern::find(name) {
        return Some(entry.pattern.clone());
    }
    Some(read_inner(apgcode_of(name)?).ok()?.pattern)
}

fn apgcode_of(name: &str) -> Option<&str> {
    match NamedObject::find(name) {
        Some(object) => Some(object.code),
        None if is_apgcode(name) => Some(name),
        None => None,
    }
}

/// Every phase of some cells, unless they fail to get their shape back soon.
fn cycle_of(first_phase: &CellSet, rule: Rule) -> Option<Vec<CellSet>> {
    let pattern =
        Pattern { cells: PatternCells::from(first_phase.clone()), rule: Some(rule), ..Pattern::default() };
    let mut world = pattern.to_world(DEFAULT_MEMORY_MIB).ok()?;
    let mut phases = vec![first_phase.clone()];
    while phases.len() <= MOST_PHASES && world.occupied_count() <= 2 * MOST_CELLS_IN_A_PIECE {
        world.advance(1).ok()?;
        let phase = world.cells();
        if phase.moved(first_phase.bounds()?.min - phase.bounds()?.min) == *first_phase {
            return Some(phases);
        }
        phases.push(phase);
    }
    None
}

fn read_goal(top: Section, given: &Pattern) -> Result<Goal, ReadError> {
    let goal = top.section("goal")?.ok_or_else(|| top.missing("[goal]"))?;
    if goal.has("table") || top.has("input") || top.has("output") {
        goal.refuse_keys_other_than(&["table", "within"])?;
        return Ok(Goal::TruthTable(Circuit::read(top, goal, given)?.into()));
    }
    goal.refuse_keys_other_than(&["kind", "within", "lasts", "period", "population", "leaves", "table"])?;
    let wanted = WantedOutcome {
        kind: read_kind(goal)?,
        within: goal.number("within", 0..=MOST_GENERATIONS)?,
        lasts: goal.number("lasts", 1..=MOST_GENERATIONS)?,
        period: goal.number("period", 1..=MOST_GENERATIONS)?,
        population: goal.number("population", 1..=2 * MOST_CHALLENGE_CELLS)?,
        leaves: read_leaves(goal)?,
    };
    if wanted == WantedOutcome::default() {
        return Err(top.fault("goal", "states nothing, so any answer would pass"));
    }
    if let (Some(lasts), Some(within)) = (wanted.lasts, wanted.within)
        && lasts > within
    {
        return Err(goal.fault("lasts", "is more than within, so no answer could pass"));
    }
    let leaves_something = wanted.leaves.as_ref().is_some_and(|leaves| !leaves.is_empty());
    let is_contradiction = match wanted.kind {
        Some("dies") => leaves_something || wanted.period.is_some(),
        Some("still-life") => wanted.lasts.is_some() || wanted.period.is_some_and(|period| period > 1),
        Some("oscillator") => wanted.lasts.is_some() || wanted.period == Some(1),
        Some("spaceship") => wanted.lasts.is_some(),
        Some("gun" | "puffer" | "wickstretcher" | "unknown") => wanted.leaves.is_some(),
        _ => false,
    };
    if is_contradiction {
        return Err(goal.fault("kind", "cannot go with the rest of the goal, so no answer could pass"));
    }
    Ok(Goal::Outcome(wanted))
}

fn read_kind(goal: Section) -> Result<Option<&'static str>, ReadError> {
    let Some(text) = goal.text("kind", LONGEST_TITLE)? else { return Ok(None) };
    let text = text.to_lowercase().replace(' ', "-");
    match KINDS.into_iter().find(|&kind| kind == text) {
        Some(kind) => Ok(Some(kind)),
        None => Err(goal.fault("kind", &format!("must be one of {}", KINDS.join(", ")))),
    }
}

fn read_leaves(goal: Section) -> Result<Option<Vec<CountedObject>>, ReadError> {
    let Some(leaves) = goal.section("leaves")? else { return Ok(None) };
    let mut wanted: Vec<CountedObject> = Vec::new();
    for name in leaves.keys() {
        let count = leaves.number(name, 0..=MOST_CHALLENGE_CELLS)?.unwrap_or_default();
        let apgcode =
            apgcode_of(name).ok_or_else(|| leaves.fault(name, "is not an object's name or an apgcode"))?;
        if count > 0 {
            wanted.push(CountedObject { name: name.into(), apgcode: apgcode.into(), count });
        }
    }
    Ok(Some(wanted))
}

fn read_scoring(top: Section, goal: &Goal) -> Result<Option<Scoring>, ReadError> {
    let Some(score) = top.section("score")? else { return Ok(None) };
    score.refuse_keys_other_than(&["by", "best", "proved"])?;
    let measure = match (score.text("by", LONGEST_TITLE)?.as_deref(), goal) {
        (Some("cells"), _) => Measure::Cells,
        (Some("lasts"), Goal::Outcome(_)) => Measure::Lifespan,
        (_, Goal::Outcome(_)) => return Err(score.fault("by", "must be \"cells\" or \"lasts\"")),
        (_, Goal::TruthTable(_)) => return Err(score.fault("by", "must be \"cells\"")),
    };
    let best = score.number("best", 0..=MOST_GENERATIONS)?;
    let is_proved = score.flag("proved")?.unwrap_or(false);
    if is_proved && best.is_none() {
        return Err(score.missing("best"));
    }
    Ok(Some(Scoring { measure, best, is_proved }))
}
