//! Shows a census on the screen: its objects in colour among the cells, a table of them, and a label for the one
//! that the pointer is on.

mod graph;
mod label;
mod objects;
mod table;

pub use label::paint_label;
pub use objects::{entry_at, paint_objects, projected_cells};
pub use table::{CensusTable, table_left};
