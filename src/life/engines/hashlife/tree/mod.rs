//! Reading, editing and copying trees.

pub mod build;
mod density;
mod measure;
mod write;
