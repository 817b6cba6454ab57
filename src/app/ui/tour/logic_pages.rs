//! The pages of the second tour, which goes from a stream of gliders to an adder.

use super::page::PageBoard::{Adder, Gate};
use super::page::TourPage;

#[rustfmt::skip]
pub const PAGES: &[TourPage] = &[
    TourPage { title: "Life computes", board: Gate("glider-signal"), fps: 30, shows_why: false,
        text: "A stream of gliders is a signal: 1. An eater ends it. Click the box A to put an eater in front of the gun, and \
            no gliders come: 0." },
    TourPage { title: "NOT", board: Gate("not-gate"), fps: 45, shows_why: false,
        text: "Streams cancel where they cross. So the right gun's gliders get out only if A sends none. Click A, and the \
            table fills in." },
    TourPage { title: "AND", board: Gate("and-gate"), fps: 60, shows_why: false,
        text: "The right gun shoots down A's gliders, unless B's stop it first. So Out needs both A and B. Click them to try \
            all four ways." },
    TourPage { title: "OR", board: Gate("or-gate"), fps: 60, shows_why: false,
        text: "The upper gun shoots down the lower one's gliders. Either A or B stops it, and lets them out. Click them to \
            try all four ways." },
    TourPage { title: "An adder", board: Adder("wire-adder"), fps: 30, shows_why: false,
        text: "Gates can add. This is WireWorld, where they are smaller. Click the rings to set the twos and ones of A and \
            B. S4, S2 and S1 give the sum." },
];
