use super::*;
use crate::geom::{VgaPos, WindowPos};
use crate::panel::{Aspect, Control, Lamp, Look};
use crate::vga::{SCREEN, colour};

fn every_style() -> impl Iterator<Item = Style> {
    (0..8).map(|choice| Style {
        look: [Look::Crt, Look::Sharp][choice & 1],
        aspect: [Aspect::FourByThree, Aspect::SquarePixels][choice >> 1 & 1],
        bezel: choice & 4 == 0,
    })
}

fn picture(monitor: &mut Monitor, screen: &Framebuffer) -> Vec<u32> {
    monitor.draw(screen, &Panel::showing(0, 0));
    monitor.pixels().to_vec()
}

fn green(pixel: u32) -> f32 {
    (f32::from((pixel >> 8) as u8) / 255.0).powi(2)
}

fn position(size: Size, index: usize) -> WindowPos {
    WindowPos { x: index as i32 % size.width as i32, y: index as i32 / size.width as i32 }
}

#[test]
fn the_pointer_finds_the_pixel_that_is_lit_under_it() {
    for (style, size) in
        every_style().flat_map(|style| [(style, Size::new(701, 533)), (style, Size::new(1366, 768))])
    {
        let mut monitor = Monitor::new(size, style);
        let dark = picture(&mut monitor, &Framebuffer::default());
        for (x, y) in [(0, 0), (319, 0), (0, 199), (319, 199), (160, 0), (77, 131)] {
            let mut screen = Framebuffer::default();
            screen.put(VgaPos::new(x, y), colour::WHITE);
            let lit = picture(&mut monitor, &screen);
            let gain = |index: &usize| (1000.0 * (green(lit[*index]) - green(dark[*index]))) as i32;
            let brightest = (0..lit.len()).max_by_key(gain).unwrap();
            assert_eq!(
                monitor.layout().vga_at(position(size, brightest)),
                VgaPos::new(x, y),
                "{style:?} {size}"
            );
        }
    }
}

#[test]
fn lone_pixels_are_equally_bright_at_any_size() {
    let mut screen = Framebuffer::default();
    for (x, y) in (0..13).flat_map(|x| (0..9).map(move |y| (x, y))) {
        screen.put(VgaPos::new(115 + 7 * x, 70 + 7 * y), colour::GREY);
    }
    for (width, height) in [(640, 480), (1000, 777), (1280, 960), (1500, 1111), (1920, 1440)] {
        let size = Size::new(width, height);
        let mut monitor = Monitor::new(size, Style::default());
        let (dark, lit) = (picture(&mut monitor, &Framebuffer::default()), picture(&mut monitor, &screen));
        let mut totals = [[0.0f32; 13]; 9];
        for index in 0..lit.len() {
            let at = monitor.layout().vga_at(position(size, index));
            let (column, row) = ((at.x - 112).div_euclid(7) as usize, (at.y - 67).div_euclid(7) as usize);
            if let Some(total) = totals.get_mut(row).and_then(|row| row.get_mut(column)) {
                *total += green(lit[index]) - green(dark[index]);
            }
        }
        let totals = totals.as_flattened();
        let mean = totals.iter().sum::<f32>() / totals.len() as f32;
        let spread = (totals.iter().map(|total| (total / mean - 1.0).powi(2)).sum::<f32>()
            / totals.len() as f32)
            .sqrt();
        assert!(spread < 0.05, "{size}: {spread}");
    }
}

#[test]
fn the_sharp_look_repeats_each_pixel_exactly() {
    let mut screen = Framebuffer::default();
    screen.bytes.iter_mut().enumerate().for_each(|(offset, byte)| *byte = (offset * 7 % 251) as u8);
    let palette = screen.dac.to_rgb8();
    for (aspect, across, down) in
        [(Aspect::SquarePixels, 1, 1), (Aspect::SquarePixels, 3, 3), (Aspect::FourByThree, 5, 6)]
    {
        let size = Size::new(320 * across as u32, 200 * down as u32);
        let pixels =
            picture(&mut Monitor::new(size, Style { look: Look::Sharp, aspect, bezel: false }), &screen);
        for (index, pixel) in pixels.into_iter().enumerate() {
            let at = position(size, index);
            let [red, green, blue] =
                palette[usize::from(screen.get(VgaPos::new(at.x / across, at.y / down)).unwrap())];
            assert_eq!(pixel, u32::from_be_bytes([0, red, green, blue]), "{at:?}");
        }
    }
}

#[test]
fn repainting_the_chin_leaves_nothing_of_the_old_state() {
    let screen = Framebuffer::default();
    let busy = Panel {
        knob: 0.1,
        lamp: Lamp::Paused,
        pressed: Some(Control::Power),
        ..Panel::showing(88_888_888, 1234)
    };
    let [mut used, mut fresh] = [(); 2].map(|()| Monitor::new(Size::new(900, 700), Style::default()));
    used.draw(&screen, &busy);
    assert!(used.pixels() != picture(&mut fresh, &screen));
    assert!(picture(&mut used, &screen) == fresh.pixels());
}

#[test]
fn odd_sizes_draw_and_keep_the_controls_off_the_picture() {
    for style in every_style() {
        for size in [(1, 1), (2, 900), (900, 3), (320, 200)].map(|(width, height)| Size::new(width, height)) {
            let mut monitor = Monitor::new(size, style);
            let pixels = picture(&mut monitor, &Framebuffer::default());
            assert_eq!(pixels.len() as u64, size.area());
            for at in (0..pixels.len()).map(|index| position(size, index)) {
                assert!(
                    monitor.layout().control_at(at).is_none()
                        || !SCREEN.contains(monitor.layout().vga_at(at))
                );
            }
        }
    }
}

#[test]
fn a_monochrome_tube_fades_alike_at_any_frame_rate() {
    let (panel, mut lit) = (Panel { is_monochrome: true, ..Panel::showing(0, 0) }, Framebuffer::default());
    lit.fill(SCREEN, colour::WHITE);
    let light_after = |milliseconds: u64, frames: u64| {
        let mut monitor = Monitor::new(Size::new(320, 240), Style { bezel: false, ..Style::default() });
        monitor.draw(&lit, &panel);
        monitor.pass(Duration::from_millis(10));
        monitor.draw(&Framebuffer::default(), &panel);
        for _ in 0..frames {
            monitor.pass(Duration::from_millis(milliseconds / frames));
            monitor.draw(&Framebuffer::default(), &panel);
        }
        ((monitor.pixels()[320 * 120 + 160] >> 8) as u8, monitor.glow_tick().is_some())
    };
    assert!((20..32).contains(&light_after(150, 1).0) && light_after(150, 1) == light_after(150, 10));
    assert_eq!(light_after(300, 3), (0, false));
}
