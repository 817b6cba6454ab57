//! The ways in which a world begins, or is carried over to another rule or board.
//!
//! Each undo entry has a *recipe*: the size, edges, rule, density and symmetry of the soups that R makes. What the user
//! chooses changes the recipe too. What merely comes with a file does not, so R always leads back to the user's own soups.

use super::news::{Arrival, News};
use super::timeline::Timeline;
use super::undo_entry::EditKind;
use crate::app::Origin;
use crate::life::{Edges, Pattern, Rule, Soup, Symmetry, Topology, World, WorldError};

/// Makes the world of a soup, under the present memory limit.
pub fn make_soup(timeline: &Timeline, recipe: Soup, seed: u64) -> Result<(World, Origin), WorldError> {
    let world = Soup { seed, ..recipe }.to_world(timeline.world().memory_limit())?;
    Ok((world, Origin { seed: Some(seed), ..Origin::default() }))
}

/// Begins a soup at the recipe's density, or this once at another.
pub fn reseed(timeline: &mut Timeline, density: Option<f64>, seed: u64) -> Result<News, WorldError> {
    let (world, origin) = make_soup(timeline, with_density(timeline.entry().recipe, density), seed)?;
    timeline.begin(world, origin);
    Ok(Arrival::Soup.into())
}

/// Begins a soup under a rule, at the recipe's density or another. Both go into the recipe.
pub fn soup_under(
    timeline: &mut Timeline,
    rule: Rule,
    density: Option<f64>,
    seed: u64,
) -> Result<News, WorldError> {
    let recipe = with_density(recipe_under(timeline, rule), density);
    begin_soup_with_recipe(timeline, recipe, seed)
}

/// Begins a soup with a symmetry, at the same density. The symmetry goes into the recipe.
pub fn soup_with_symmetry(
    timeline: &mut Timeline,
    symmetry: Symmetry,
    seed: u64,
) -> Result<News, WorldError> {
    let old = timeline.entry().recipe;
    let recipe = Soup { symmetry, ..old }.at_density(old.density());
    begin_soup_with_recipe(timeline, recipe, seed)
}

fn with_density(recipe: Soup, density: Option<f64>) -> Soup {
    match density {
        Some(density) => recipe.at_density(density),
        None => recipe,
    }
}

/// The recipe with another rule. If the rule cannot run on the recipe's board, the present board is taken.
fn recipe_under(timeline: &Timeline, rule: Rule) -> Soup {
    let recipe = Soup { rule, ..timeline.entry().recipe };
    if World::check_rule(recipe.topology(), rule).is_ok() {
        return recipe;
    }
    recipe.on_topology(timeline.world().topology())
}

fn begin_soup_with_recipe(timeline: &mut Timeline, recipe: Soup, seed: u64) -> Result<News, WorldError> {
    let (world, origin) = make_soup(timeline, recipe, seed)?;
    timeline.begin_with_recipe(world, origin, recipe);
    Ok(Arrival::Soup.into())
}

/// Begins an empty board under the recipe's rule. It has the present edges if that rule can run there.
pub fn empty_board(timeline: &mut Timeline) -> Result<News, WorldError> {
    let recipe = timeline.entry().recipe;
    let old = timeline.world();
    let world =
        World::new(old.topology(), recipe.rule).or_else(|_| World::new(recipe.topology(), recipe.rule))?;
    let changes_rule = world.rule() != old.rule();
    timeline.begin(world.with_memory_limit(old.memory_limit()), Origin::default());
    Ok(Arrival::EmptyBoard { changes_rule }.into())
}

/// Changes the rule of the world, and of the recipe.
pub fn set_rule(timeline: &mut Timeline, rule: Rule) -> Result<News, WorldError> {
    carry_over(timeline, rule, timeline.world().topology(), recipe_under(timeline, rule))
}

/// Changes the rule of the world, and leaves the recipe alone.
pub fn set_rule_for_this_world(timeline: &mut Timeline, rule: Rule) -> Result<News, WorldError> {
    carry_over(timeline, rule, timeline.world().topology(), timeline.entry().recipe)
}

/// Changes the board of the world, and of the recipe. The recipe takes the world's rule if its own cannot run there.
pub fn set_topology(timeline: &mut Timeline, topology: Topology) -> Result<News, WorldError> {
    let rule = timeline.world().rule();
    let mut recipe = timeline.entry().recipe.on_topology(topology);
    if World::check_rule(topology, recipe.rule).is_err() {
        recipe.rule = rule;
    }
    carry_over(timeline, rule, topology, recipe)
}

/// The board belongs to these cells alone, so the recipe stays as it is.
pub fn fit_board_to_cells(timeline: &mut Timeline, edges: Edges) -> Result<News, WorldError> {
    let old = timeline.world();
    let mut pattern =
        Pattern { cells: old.pattern_cells_in(old.topology().extent()), ..Pattern::blank_like(old) };
    let size = pattern.centre_for_fitting(old.bounds())?;
    pattern.topology = Topology::new(edges, size);
    let world = pattern.to_world(old.memory_limit())?;
    timeline.edit(world, EditKind::Setting { loses_cells: false });
    Ok(News::Setting { is_resized: true, loses_cells: false })
}

/// Puts the present cells, as far as they fit, under a rule and on a board, as one edit.
fn carry_over(
    timeline: &mut Timeline,
    rule: Rule,
    topology: Topology,
    recipe: Soup,
) -> Result<News, WorldError> {
    let old = timeline.world();
    if rule == old.rule() && topology == old.topology() && recipe == timeline.entry().recipe {
        return Ok(News::Setting { is_resized: false, loses_cells: false });
    }
    let is_resized = topology.size().is_some() && topology.size() != old.topology().size();
    let cells = old.pattern_cells_in(topology.extent()).converted(old.rule(), rule);
    let loses_cells = cells.population() < old.occupied_count();
    let pattern = Pattern { cells, rule: Some(rule), topology, ..Pattern::blank_like(old) };
    let world = pattern.to_world(old.memory_limit())?;
    timeline.edit_with_recipe(world, EditKind::Setting { loses_cells }, recipe);
    Ok(News::Setting { is_resized, loses_cells })
}
