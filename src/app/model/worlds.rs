//! The ways in which a world begins, or is carried over to another rule or board.

use super::news::{Arrival, News};
use super::timeline::Timeline;
use super::undo_entry::Edit;
use crate::app::{Opening, Origin};
use crate::life::{Pattern, Rule, Soup, Topology, World, WorldError};

/// The soup that the recipe gives with this seed, and this many cells if not its own number.
pub fn soup(timeline: &Timeline, seed: u64, cells: Option<u64>) -> Result<(World, Origin), WorldError> {
    let recipe = timeline.entry().recipe;
    let soup = Soup { seed, cells: cells.unwrap_or(recipe.cells), ..recipe };
    Ok((soup.to_world(timeline.world().memory_limit())?, Origin { seed: Some(seed), ..Origin::default() }))
}

/// Begins a soup under a rule, at this density if not the recipe's own. New soups follow suit.
pub fn soup_under(
    timeline: &mut Timeline,
    rule: Rule,
    density: Option<f64>,
    seed: u64,
) -> Result<News, WorldError> {
    let recipe = recipe_under(timeline, rule);
    begin_soup(timeline, density.map_or(recipe, |density| recipe.at_density(density)), seed)
}

/// It moves to the present board if the rule cannot run on its own.
fn recipe_under(timeline: &Timeline, rule: Rule) -> Soup {
    let recipe = Soup { rule, ..timeline.entry().recipe };
    if World::check_rule(recipe.topology(), rule).is_ok() {
        recipe
    } else {
        recipe.on(timeline.world().topology())
    }
}

/// Begins a soup with the next symmetry, at the same density. New soups follow suit.
pub fn soup_with_next_symmetry(timeline: &mut Timeline, seed: u64) -> Result<News, WorldError> {
    let old = timeline.entry().recipe;
    begin_soup(timeline, Soup { symmetry: old.symmetry.next(), ..old }.at_density(old.density()), seed)
}

fn begin_soup(timeline: &mut Timeline, recipe: Soup, seed: u64) -> Result<News, WorldError> {
    let world = Soup { seed, ..recipe }.to_world(timeline.world().memory_limit())?;
    timeline.begin_with_recipe(world, Origin { seed: Some(seed), ..Origin::default() }, recipe);
    Ok(Arrival::Soup.into())
}

/// It takes the user's own rule, and not one that came with a file.
pub fn empty(timeline: &mut Timeline) -> Result<News, WorldError> {
    let (recipe, old) = (timeline.entry().recipe, timeline.world());
    let world =
        World::new(old.topology(), recipe.rule).or_else(|_| World::new(recipe.topology(), recipe.rule))?;
    let changes_rule = world.rule() != old.rule();
    timeline.begin(world.with_memory_limit(old.memory_limit()), Origin::default());
    Ok(Arrival::EmptyBoard { changes_rule }.into())
}

pub fn open(timeline: &mut Timeline, Opening { loaded, origin }: Opening) -> Result<News, WorldError> {
    timeline.begin(loaded.pattern.to_world(timeline.world().memory_limit())?, origin);
    Ok(Arrival::Pattern { warnings: loaded.warnings }.into())
}

/// New soups and empty boards follow suit.
pub fn set_rule(timeline: &mut Timeline, rule: Rule) -> Result<News, WorldError> {
    carry_over(timeline, rule, timeline.world().topology(), recipe_under(timeline, rule))
}

/// For this world alone.
pub fn borrow_rule(timeline: &mut Timeline, rule: Rule) -> Result<News, WorldError> {
    carry_over(timeline, rule, timeline.world().topology(), timeline.entry().recipe)
}

/// New soups follow suit, at the same density. They take the present rule if their own cannot run there.
pub fn set_topology(timeline: &mut Timeline, topology: Topology) -> Result<News, WorldError> {
    let (rule, mut recipe) = (timeline.world().rule(), timeline.entry().recipe.on(topology));
    if World::check_rule(topology, recipe.rule).is_err() {
        recipe.rule = rule;
    }
    carry_over(timeline, rule, topology, recipe)
}

fn carry_over(
    timeline: &mut Timeline,
    rule: Rule,
    topology: Topology,
    recipe: Soup,
) -> Result<News, WorldError> {
    let old = timeline.world();
    let is_resized = topology.size().is_some() && topology.size() != old.topology().size();
    let mut loses_cells = false;
    if (rule, topology, recipe) != (old.rule(), old.topology(), timeline.entry().recipe) {
        let cells = old.pattern_cells_in(topology.extent()).carried_over(old.rule(), rule);
        loses_cells = cells.population() < old.exact_population();
        let pattern =
            Pattern { cells, rule: Some(rule), topology, generation: old.generation(), ..Pattern::default() };
        timeline.edit_with_recipe(
            pattern.to_world(old.memory_limit())?,
            Edit::Setting { loses_cells },
            recipe,
        );
    }
    Ok(News::Setting { is_resized, loses_cells })
}
