//! Tests that span the notations and the families. Larger than Life and rule tables also have their own.

mod families;
mod parsing;
mod states;
