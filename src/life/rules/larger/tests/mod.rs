//! Tests of Larger than Life.

mod naive;
mod notation;
mod stepping;
