//! Rules that one of Golly's `.rule` files defines, by a table of transitions or by a decision tree.
//!
//! ```text
//!                    @TREE   read_tree --------------------------------------> DecisionTree
//! text -> RuleFile
//!                    @TABLE  read_table -> TransitionTable -> compiler ------> DecisionTree
//!                                                                | too large
//!                                                                +-----------> TableMatcher
//! ```
//!
//! A decision tree takes one lookup for each cell of the neighbourhood, however long the table was. The matcher is
//! slower, but its size is bounded by that of the table. Both implement `Range1Rule`.

mod compiler;
mod decision_tree;
mod error;
mod file;
mod matcher;
mod neighbourhood;
mod read_table;
mod read_tree;
mod rule;
mod section;
mod state_set;
mod styles;
#[cfg(test)]
mod tests;
mod transitions;

pub use file::RuleFile;

/// The name and the text of each rule file that the program carries.
const BUILT_IN: [(&str, &str); 3] = [
    ("WireWorld", include_str!("../../../../assets/rules/WireWorld.rule")),
    ("Langtons-Ant", include_str!("../../../../assets/rules/Langtons-Ant.rule")),
    ("Langtons-Loops", include_str!("../../../../assets/rules/Langtons-Loops.rule")),
];

pub fn built_in_rule_file(name: &str) -> Option<RuleFile> {
    let (_, text) = BUILT_IN.iter().find(|(built_in_name, _)| *built_in_name == name)?;
    Some(RuleFile::parse(text, 1))
}
