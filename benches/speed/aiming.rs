//! The prediction for a floating piece, and the `collide` command.

use life13h::{Pattern, World};

use crate::measure::{COMMAND_RUNS, best_of, command_seconds, seconds_taken};
use crate::{Bench, LIFE13H};

/// One tick at 10 frames a second.
const TICK_SECONDS: f64 = 0.1;
const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";

fn world_at(x: i64, y: i64, cells: &str) -> World {
    Pattern::parse(format!("#CXRLE Pos={x},{y}\nx = 0, y = 0\n{cells}")).unwrap().to_world().unwrap()
}

pub fn bench_aiming(bench: &Bench) {
    for (name, beneath, piece) in [
        ("aim two gliders", world_at(0, 0, "bo$2bo$3o!"), world_at(12, 1, "bo$o$3o!")),
        ("aim an eater that eats", world_at(0, 0, GUN), world_at(40, 26, EATER)),
        ("aim an eater that is destroyed", world_at(0, 0, GUN), world_at(42, 26, EATER)),
        ("aim an eater that misses", world_at(0, 0, GUN), world_at(0, 26, EATER)),
    ] {
        if !bench.is_selected(name) {
            continue;
        }
        let mut words = String::new();
        let seconds = best_of(COMMAND_RUNS, || {
            seconds_taken(|| words = life13h::unstable::prediction(&beneath, &piece))
        });
        println!("{name:34}{seconds:8.3} s{:8.2} of a tick: {words}", seconds / TICK_SECONDS);
    }
    if bench.is_selected("aim collide glider glider") {
        let seconds = command_seconds(LIFE13H, &["collide", "glider", "glider"]).unwrap();
        println!("{:34}{seconds:8.3} s", "aim collide glider glider");
    }
}
