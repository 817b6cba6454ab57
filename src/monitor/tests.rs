//! Tests of the whole monitor, which read its window pixels.

use super::light::decode_channel;
use super::*;
use crate::monitor_state::{Aspect, Lamp, MonitorLook};
use crate::vga::Resolution;
use crate::vga::{VGA_SCREEN, colour};

fn every_style() -> Vec<MonitorStyle> {
    let mut styles = Vec::new();
    for look in MonitorLook::ALL {
        for aspect in [Aspect::FourByThree, Aspect::SquarePixels] {
            styles.push(MonitorStyle { look, aspect, ..MonitorStyle::default() });
            styles.push(MonitorStyle { look, aspect, has_case: false, ..MonitorStyle::default() });
        }
    }
    styles
}

fn draw(monitor: &mut Monitor, screen: &Framebuffer) -> Vec<u32> {
    monitor.draw(screen, &MonitorState::showing(0, 0));
    monitor.pixels().to_vec()
}

fn green_byte(pixel: u32) -> u8 {
    (pixel >> 8) as u8
}

/// How much more green light a pixel has in `lit` than in `dark`.
fn added_light(lit: &[u32], dark: &[u32], offset: usize) -> f32 {
    decode_channel(green_byte(lit[offset])) - decode_channel(green_byte(dark[offset]))
}

fn position_of(offset: usize, size: Size) -> WindowPos {
    WindowPos { x: offset as i32 % size.width as i32, y: offset as i32 / size.width as i32 }
}

fn target_at(monitor: &Monitor, offset: usize) -> PointerTarget {
    let size = monitor.layout().size;
    monitor.pointer_target(position_of(offset, size), size)
}

#[test]
fn the_pointer_finds_the_pixel_that_is_lit_under_it() {
    for style in every_style() {
        for size in [Size::new(701, 533), Size::new(1366, 768)] {
            let mut monitor = Monitor::new(size, style);
            let dark = draw(&mut monitor, &Framebuffer::default());
            for (x, y) in [(0, 0), (319, 0), (0, 199), (319, 199), (160, 0), (77, 131)] {
                let pixel = VgaPos::new(x, y);
                let mut screen = Framebuffer::default();
                screen.put(pixel, colour::WHITE);
                let lit = draw(&mut monitor, &screen);

                let thousandths_added = |&offset: &usize| (1000.0 * added_light(&lit, &dark, offset)) as i32;
                let brightest = (0..lit.len()).max_by_key(thousandths_added).unwrap();
                assert_eq!(target_at(&monitor, brightest).vga, pixel, "{style:?} {size}");
            }
        }
    }
}

#[test]
fn the_pointer_allows_for_a_picture_that_is_stretched_over_the_window() {
    let size = Size::new(320, 240);
    let monitor = Monitor::new(size, MonitorStyle::default());
    let power = monitor.pointer_target(WindowPos { x: 298, y: 232 }, size);
    assert_eq!(power.control, Some(CaseControl::Power));
    assert_eq!(monitor.pointer_target(WindowPos { x: 2 * 298, y: 3 * 232 }, Size::new(640, 720)), power);
}

#[test]
fn lone_pixels_are_equally_bright_at_any_size() {
    // A block of squares is cut from the middle of the screen, and the middle pixel of each square is lit.
    const CORNER: VgaPos = VgaPos::new(112, 67);
    const SIDE: i32 = 7;
    const COLUMNS: i32 = 13;
    const ROWS: i32 = 9;
    let mut screen = Framebuffer::default();
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let middle = VgaPos::new(CORNER.x + SIDE * column + SIDE / 2, CORNER.y + SIDE * row + SIDE / 2);
            screen.put(middle, colour::GREY);
        }
    }

    for (width, height) in [(640, 480), (1000, 777), (1280, 960), (1500, 1111), (1920, 1440)] {
        let size = Size::new(width, height);
        let mut monitor = Monitor::new(size, MonitorStyle::default());
        let dark = draw(&mut monitor, &Framebuffer::default());
        let lit = draw(&mut monitor, &screen);

        let mut totals = [0.0; (COLUMNS * ROWS) as usize];
        for offset in 0..lit.len() {
            let pixel = monitor.layout().vga_at(position_of(offset, size));
            let column = (pixel.x - CORNER.x).div_euclid(SIDE);
            let row = (pixel.y - CORNER.y).div_euclid(SIDE);
            if (0..COLUMNS).contains(&column) && (0..ROWS).contains(&row) {
                totals[(row * COLUMNS + column) as usize] += added_light(&lit, &dark, offset);
            }
        }

        let count = totals.len() as f32;
        let mean = totals.iter().sum::<f32>() / count;
        let variance = totals.iter().map(|total| (total - mean).powi(2)).sum::<f32>() / count;
        let spread = variance.sqrt() / mean;
        assert!((0.0..0.05).contains(&spread), "{size}: {spread}");
    }
}

#[test]
fn the_sharp_look_repeats_each_pixel_exactly() {
    let mut screen = Framebuffer::default();
    for (offset, byte) in screen.bytes.iter_mut().enumerate() {
        *byte = (offset * 7 % 251) as u8;
    }
    let palette = screen.dac.to_rgb8();

    let scales = [(Aspect::SquarePixels, 1, 1), (Aspect::SquarePixels, 3, 3), (Aspect::FourByThree, 5, 6)];
    for (aspect, across, down) in scales {
        let size = Size::new(320 * across as u32, 200 * down as u32);
        let mut monitor = Monitor::new(
            size,
            MonitorStyle { look: MonitorLook::Sharp, aspect, has_case: false, ..MonitorStyle::default() },
        );
        for (offset, pixel) in draw(&mut monitor, &screen).into_iter().enumerate() {
            let position = position_of(offset, size);
            let byte = screen.get(VgaPos::new(position.x / across, position.y / down)).unwrap();
            let [red, green, blue] = palette[usize::from(byte)];
            assert_eq!(pixel, u32::from_be_bytes([0, red, green, blue]), "{position:?}");
        }
    }
}

#[test]
fn repainting_the_control_strip_leaves_nothing_of_the_old_state() {
    let size = Size::new(900, 700);
    let screen = Framebuffer::default();
    let expected = draw(&mut Monitor::new(size, MonitorStyle::default()), &screen);

    let other_state = MonitorState {
        brightness: 0.1,
        lamp: Lamp::Paused,
        pressed: Some(CaseControl::Power),
        ..MonitorState::showing(88_888_888, 1234)
    };
    let mut monitor = Monitor::new(size, MonitorStyle::default());
    monitor.draw(&screen, &other_state);
    assert!(monitor.pixels() != expected);
    assert!(draw(&mut monitor, &screen) == expected);
}

#[test]
fn odd_sizes_draw_and_keep_the_controls_off_the_picture() {
    for style in every_style() {
        for size in [Size::new(1, 1), Size::new(2, 900), Size::new(900, 3), Size::new(320, 200)] {
            let mut monitor = Monitor::new(size, style);
            let pixels = draw(&mut monitor, &Framebuffer::default());
            assert_eq!(pixels.len() as u64, size.area());
            for offset in 0..pixels.len() {
                let target = target_at(&monitor, offset);
                assert!(target.control.is_none() || !VGA_SCREEN.contains(target.vga));
            }
        }
    }
}

#[test]
fn a_monitor_can_be_built_with_no_second_thread() {
    let size = Size::new(320, 240);
    let draw_new_monitor = || draw(&mut Monitor::new(size, MonitorStyle::default()), &Framebuffer::default());
    let one_thread = rayon_core::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert!(one_thread.install(draw_new_monitor) == draw_new_monitor());
}

/// A monochrome monitor whose picture went from white to black some time ago, and has been drawn so often since.
fn faded_monitor(milliseconds: u64, frames: u64) -> Monitor {
    let state = MonitorState { is_monochrome: true, ..MonitorState::showing(0, 0) };
    let black = Framebuffer::default();
    let mut white = Framebuffer::default();
    white.fill(VGA_SCREEN, colour::WHITE);

    let mut monitor =
        Monitor::new(Size::new(320, 240), MonitorStyle { has_case: false, ..MonitorStyle::default() });
    monitor.draw(&white, &state);
    monitor.tick(Duration::from_millis(10));
    monitor.draw(&black, &state);
    for _ in 0..frames {
        monitor.tick(Duration::from_millis(milliseconds / frames));
        monitor.draw(&black, &state);
    }
    monitor
}

#[test]
fn a_monochrome_tube_fades_alike_at_any_frame_rate() {
    let middle_green = |monitor: &Monitor| green_byte(monitor.pixels()[320 * 120 + 160]);

    let in_one_frame = faded_monitor(150, 1);
    let in_ten_frames = faded_monitor(150, 10);
    assert!((20..32).contains(&middle_green(&in_one_frame)));
    assert_eq!(middle_green(&in_one_frame), middle_green(&in_ten_frames));
    assert!(in_one_frame.redraw_interval().is_some() && in_ten_frames.redraw_interval().is_some());

    let dark = faded_monitor(300, 3);
    assert_eq!(middle_green(&dark), 0);
    assert_eq!(dark.redraw_interval(), None);
}

#[test]
fn the_pointer_finds_the_pixel_that_is_lit_under_it_in_the_finer_modes() {
    let size = Size::new(1366, 1024);
    for mode in [VideoMode::Svga640, VideoMode::Svga1024, VideoMode::Window] {
        let mut monitor = Monitor::new(size, MonitorStyle { mode, ..MonitorStyle::default() });
        let blank = Framebuffer::new(Resolution::new(mode, size));
        let dark = draw(&mut monitor, &blank);
        let area = blank.area();
        for pixel in [VgaPos::new(0, 0), VgaPos::new(area.width - 1, area.height - 1), VgaPos::new(77, 331)] {
            let mut screen = blank.clone();
            screen.put(pixel, colour::WHITE);
            let lit = draw(&mut monitor, &screen);

            let thousandths_added = |&offset: &usize| (1000.0 * added_light(&lit, &dark, offset)) as i32;
            let brightest = (0..lit.len()).max_by_key(thousandths_added).unwrap();
            assert_eq!(target_at(&monitor, brightest).vga, pixel, "{mode:?}");
        }
    }
}

#[test]
fn a_monitor_shows_the_picture_of_another_mode_until_it_is_replaced() {
    let size = Size::new(400, 300);
    for monitor_mode in VideoMode::ALL {
        let mut monitor = Monitor::new(size, MonitorStyle { mode: monitor_mode, ..MonitorStyle::default() });
        for picture_mode in VideoMode::ALL {
            let mut screen = Framebuffer::new(Resolution::new(picture_mode, Size::new(555, 333)));
            screen.fill(screen.area(), colour::WHITE);
            assert!(green_byte(draw(&mut monitor, &screen)[120 * 400 + 200]) > 200);
        }
    }
}
