//! One part of the demo as plain data: what a [`script`] holds, and how a background job [plans](plan) one.

mod plan;
mod script;

pub use script::{DemoScript, FRAMES_PER_SECOND, ScriptFrame};
