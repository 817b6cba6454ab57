//! Finding a place for a piece: the prediction, the lanes, and Try nearby.

use super::*;
use crate::vga::colour;

const GLIDER: &str = "bo$2bo$3o!";

fn move_to_cell(rig: &mut Rig, x: i64, y: i64) {
    let pixel = rig.app.viewport().pixels_of(CellRect::at(CellPos::new(x, y))).centre();
    rig.mouse(Gesture::Move, pixel.x, pixel.y);
}

/// A paused block at the origin, and a floating glider that flies down and to the right.
fn glider_over_block() -> Rig {
    let mut rig = Rig::with_file("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!");
    rig.paste(GLIDER);
    rig
}

#[test]
fn the_prediction_follows_the_piece_and_is_never_out_of_date() {
    let mut rig = glider_over_block();
    move_to_cell(&mut rig, 5, -3);
    rig.assert_shows("Nothing is hit");

    rig.is_slow = |job| matches!(job, Job::Predict(_));
    move_to_cell(&mut rig, 6, -3);
    rig.assert_does_not_show("Nothing is hit");
    move_to_cell(&mut rig, -4, -4);
    rig.finish_job(0);
    rig.assert_does_not_show("Nothing is hit");
    rig.finish_job(0);
    rig.assert_shows(", at generation");

    rig.press_keys(&[Key::Left]);
    rig.assert_does_not_show(", at generation");
}

#[test]
fn nothing_shows_until_a_piece_floats_or_a_selection_is_nudged() {
    let mut rig = Rig::with_file("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!");
    rig.press_keys(&[Key::Ctrl('a')]);
    assert_eq!(rig.area_of(|entry| entry == colour::YELLOW), None);
    rig.assert_does_not_show("Nothing is hit");

    rig.press_keys(&[Key::Right]);
    rig.assert_shows("Nothing is hit");
    let lane = rig.area_of(|entry| entry == colour::YELLOW).unwrap();
    assert!(lane.bottom() > 170 && lane.right() > 240 && lane.x > 130, "{lane:?}");

    rig.press_keys(&[Key::Escape]);
    rig.assert_does_not_show("Nothing is hit");
}

#[test]
fn backspace_steps_only_the_floating_piece_back() {
    let mut rig = Rig::empty();
    rig.paste(GLIDER);
    rig.press_keys(&[Key::Backspace; 5]);
    rig.click(160, 100);
    assert_eq!(after(rig.world(), 5).cells(), centred_cells(GLIDER));

    rig.paste("b2o$2o$bo!");
    rig.press_keys(&[Key::Backspace]);
    rig.assert_shows("Only a spaceship or an oscillator");
}

#[test]
fn a_block_is_made_from_two_gliders_in_a_few_clicks() {
    let mut rig = Rig::soup();
    rig.type_text("lglider\n");
    rig.click_in_menu_bar(&["File", "Pattern library", "Place"]);
    rig.click_on("Try nearby");
    rig.click_on("A block");
    assert_eq!(after(rig.world(), 200).cells().centred(), centred_cells("2o$2o!"));
}

#[test]
fn try_nearby_searches_where_the_piece_rested_and_not_at_its_button() {
    let mut rig = Rig::soup();
    rig.type_text("lgosper\n ");
    rig.type_text("leater\t\n");
    let gun = rig.world().cells();
    let near_stream = gun.bounds().unwrap().centre() + CellPos::new(14, 9);
    rig.wait(0.5);
    move_to_cell(&mut rig, near_stream.x, near_stream.y);
    rig.wait(0.5);
    rig.mouse(Gesture::Move, 10, 100);
    rig.click_on("Try nearby");
    rig.click_on("A gun that emits nothing");
    rig.assert_shows("Placed");
    let later = after(rig.world(), 300);
    // An eater may also make a boat of one glider, which the next glider removes.
    assert_eq!(after(&later, 60).cells(), later.cells());
    assert!(rig.world().cells().without(&gun).bounds().unwrap().centre().distance_to(near_stream) <= 13);
}

#[test]
fn a_challenge_gives_no_help_with_aiming() {
    let mut rig = Rig::empty();
    rig.type_text("j\n");
    rig.paste(GLIDER);
    rig.assert_does_not_show("Try nearby");
    rig.press_keys(&[Key::Function(8)]);
    rig.assert_does_not_show("outcome");
}

#[test]
fn the_census_gives_the_period_of_any_gun() {
    let mut rig = Rig::soup();
    // Only in Life is a gun known by its cells.
    rig.type_text("lgosper\n ub3/s238\ni");
    rig.assert_shows("1 p30 gun");
}

#[test]
fn the_details_of_an_oscillator_have_a_map_of_periods() {
    let mut rig = Rig::soup();
    rig.type_text("lmold\n");
    rig.press_keys(&[Key::Function(2)]);
    rig.click_on("Details");
    for words in ["Period 4: ", "Period 2: ", "Always alive: ", "Min rule B3"] {
        rig.assert_shows(words);
    }
}
