//! Zooming, panning, fitting and following.

use super::*;
use crate::scene::census::table_left;
use crate::scene::palette::LIVE;
use crate::vga::colour;

#[test]
fn fit_fills_the_glass_and_keeps_clear_of_the_census() {
    for gap in [40, 70, 700, 1100, 123_456] {
        let mut rig = Rig::with_file(&format!("o{gap}bo!"));
        rig.type_text("f");
        let area = rig.area_of_live_cells();
        assert!(area.width > 230, "{gap}: {area:?}");

        rig.type_text("i");
        let area = rig.area_of_live_cells();
        assert!(area.width > 135, "{gap}: {area:?}");
        assert!(area.right() < table_left(VGA_SCREEN), "{gap}: {area:?}");
    }
}

#[test]
fn a_lone_spaceship_stands_still_while_the_grid_slides() {
    let mut rig = Rig::empty();
    // The second Enter runs the pattern.
    rig.type_text("lcopperhead\n\n");
    rig.wait(5.0);
    let first_area = rig.area_of_live_cells();
    let first_screen = rig.screen();
    // The spaceship's period takes one second.
    for _ in 0..20 {
        rig.wait(1.0);
        assert_eq!(rig.area_of_live_cells(), first_area);
    }
    rig.wait(0.3);
    assert!(rig.screen() != first_screen);

    rig.press_keys(&[Key::Left]);
    rig.wait(40.0);
    assert_eq!(rig.area_of(|index| LIVE.contains(&index)), None, "panning stops the following");
}

#[test]
fn following_draws_back_as_a_pattern_grows_and_moves_gently() {
    let mut rig = Rig::empty();
    // Open the gun, follow it, run it, and speed it up.
    rig.type_text("lgosper\nt\n+++++");
    for _ in 0..60 {
        rig.wait(0.5);
        // Each of these brings up a message and dismisses it, so that none hides the cells.
        rig.press_keys(&[Key::Char('+'), Key::Escape]);
        rig.press_keys(&[Key::Char('-'), Key::Escape]);
        let area = rig.area_of_live_cells();
        assert_eq!(area.clipped(VGA_SCREEN.grown(-1)), area, "generation {}", rig.generation());
    }
    assert!(rig.area_of_live_cells().height > 120);
    assert!(rig.world().bounds().unwrap().height() > 400);
}

#[test]
fn an_arrow_points_to_what_is_out_of_view_and_a_click_goes_there() {
    let is_arrow = |index| index == colour::YELLOW;
    let mut rig = Rig::with_file("2o$2o!");
    assert_eq!(rig.area_of(is_arrow), None);

    rig.press_keys(&[Key::Right; 20]);
    let arrow = rig.area_of(is_arrow).unwrap();
    assert!(arrow.right() < 25, "{arrow:?}");
    assert!(arrow.contains(VgaPos::new(10, 95)), "{arrow:?}");

    rig.click(10, 95);
    assert!(rig.area_of_live_cells().contains(VGA_SCREEN.centre()));
    assert_eq!(rig.population(), 4);
}

#[test]
fn a_touchpad_pans_and_zooms_at_a_usable_rate() {
    let mut rig = Rig::with_file("2o$2o!");
    let first_x = rig.area_of_live_cells().x;
    // A notch sideways pans by 6 pixels, and then a drag with Ctrl pans back by 30.
    rig.mouse(Gesture::Sideways { right: true }, 100, 100);
    let with_ctrl_at = |x| Pointer { vga: VgaPos::new(x, 100), ctrl: true, ..Pointer::default() };
    rig.send(Event::Mouse(Gesture::Press(MouseButton::Left), with_ctrl_at(100)));
    rig.send(Event::Mouse(Gesture::Move, with_ctrl_at(130)));
    rig.send(Event::Mouse(Gesture::Release(MouseButton::Left), with_ctrl_at(130)));
    assert_eq!(rig.area_of_live_cells().x, first_x - 6 + 30);
    assert_eq!(rig.population(), 4);

    // The status line gives the zoom.
    rig.press_keys(&[Key::Tab]);
    for _ in 0..30 {
        rig.mouse(Gesture::Wheel { up: false }, 160, 100);
        rig.wait(0.01);
    }
    rig.assert_shows("2:1 B3/S23");
}

#[test]
fn a_panel_does_not_shrink_a_pattern_that_still_fits() {
    let mut rig = Rig::with_file("3o!");
    let width = rig.area_of_live_cells().width;
    assert!(width > 20, "{width}");
    rig.press_keys(&[Key::Tab]);
    assert_eq!(rig.area_of_live_cells().width, width);
}
