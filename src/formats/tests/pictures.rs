//! Pictures as boards.

use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;
use proptest::sample::select;

use super::samples::{centred_cells, load, refusal};
use crate::formats::{LibraryPattern, read};
use crate::geom::CellPos;
use crate::testing::proptest_config;

const BLACK: Rgb<u8> = Rgb([0, 0, 0]);
const WHITE: Rgb<u8> = Rgb([255, 255, 255]);
const GREY: Rgb<u8> = Rgb([200, 200, 200]);

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    match format {
        ImageFormat::Png => {
            let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
            encoder.set_color(png::ColorType::Rgb);
            encoder.write_header().unwrap().write_image_data(picture).unwrap();
        }
        ImageFormat::Gif => return gif_of(picture, 0),
        _ => picture.write_to(&mut bytes, format).unwrap(),
    }
    bytes.into_inner()
}

/// A GIF whose frame is a picture in greys, with so many pixels round it that the frame does not cover.
fn gif_of(picture: &RgbImage, margin: u16) -> Vec<u8> {
    let palette: Vec<u8> = (0..=255).flat_map(|grey| [grey; 3]).collect();
    let greys: Vec<u8> = picture.pixels().map(|pixel| pixel[0]).collect();
    let [width, height] = [picture.width() as u16, picture.height() as u16];
    let frame = gif::Frame::from_indexed_pixels(width, height, greys, None);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width + 2 * margin, height + 2 * margin, &palette).unwrap();
    encoder.write_frame(&gif::Frame { left: margin, top: margin, ..frame }).unwrap();
    encoder.into_inner().unwrap()
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn a_pattern_is_found_at_any_scale_with_or_without_lines(
        name in select(&["block", "blinker", "beacon", "glider", "pulsar", "gosper-gun", "r-pentomino"][..]),
        (side, line) in select(&[(1, 0), (2, 0), (3, 0), (8, 0), (3, 1), (7, 1), (10, 2)][..]),
        [dead, live, ruling] in select(&[[BLACK, WHITE, BLACK], [WHITE, BLACK, GREY], [WHITE, BLACK, BLACK]][..]),
        format in select(&[ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Pnm][..]),
        margin in 1..4u32,
    ) {
        let cells = LibraryPattern::find(name).unwrap().pattern.cells.listed().unwrap().centred();
        let area = cells.bounds().unwrap().grown(margin.into());
        let pitch = side + line;
        let picture = RgbImage::from_fn(area.width() as u32 * pitch, area.height() as u32 * pitch, |x, y| {
            let cell = area.min + CellPos::new((x / pitch).into(), (y / pitch).into());
            if x % pitch < line || y % pitch < line {
                return ruling;
            }
            if cells.iter().any(|(other, _)| other == cell) { live } else { dead }
        });
        prop_assert_eq!(centred_cells(encoded(&picture, format)), cells.into());
    }
}

#[test]
fn what_the_frame_of_a_gif_leaves_uncovered_is_dead() {
    let gif = gif_of(&RgbImage::from_pixel(3, 1, WHITE), 2);
    assert_eq!(centred_cells(gif), centred_cells("3o!"));
}

#[test]
fn the_ones_of_a_bitmap_are_live_however_many_they_are() {
    assert_eq!(load("P1\n3 3\n1 1 1\n1 0 1\n1 1 1").pattern.cells.population(), 8);
    assert_eq!(load("P2 blinker\n...\nOOO").pattern.cells.population(), 3);
}

#[test]
fn a_picture_that_could_be_read_in_two_ways_gets_a_warning() {
    let glider = [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)];
    let drawn = |width, height, is_black: &dyn Fn(u32, u32) -> bool| {
        RgbImage::from_fn(width, height, |x, y| if is_black(x, y) { BLACK } else { WHITE })
    };
    let is_in_disc = |x: u32, y: u32| (x % 10).abs_diff(5).pow(2) + (y % 10).abs_diff(5).pow(2) < 18;
    for (picture, expected) in [
        (drawn(50, 100, &|x, y| glider.contains(&(x / 10, y / 20))), "squares of 10x10"),
        (drawn(50, 50, &|x, y| glider.contains(&(x / 10, y / 10)) && is_in_disc(x, y)), "no grid"),
        (drawn(9, 9, &|x, y| glider.contains(&(x, y)) || x % 8 == 0 || y % 8 == 0), "round the edge"),
        (drawn(5, 5, &|x, y| x % 4 != 0 && y % 4 != 0), "as one cell"),
    ] {
        assert!(load(encoded(&picture, ImageFormat::Png)).warnings.concat().contains(expected), "{expected}");
    }
}

#[test]
fn a_photograph_is_dithered_and_keeps_its_brightness() {
    let ramp = RgbImage::from_fn(1024, 256, |x, _| Rgb([(x / 4) as u8; 3]));
    let loaded = load(encoded(&ramp, ImageFormat::Png));
    assert!(loaded.warnings[0].contains("dithered"));
    assert_eq!(loaded.drawn_area.map(|area| (area.width(), area.height())), Some((256, 64)));
    assert!(loaded.pattern.cells.population().abs_diff(256 * 64 / 2) < 300);
}

#[test]
fn a_huge_or_damaged_picture_is_refused() {
    assert!(refusal("P4\n30000 30000\n").contains("over the limit of 40 million pixels"));
    let png = encoded(&RgbImage::from_fn(9, 9, |x, y| if x == y { BLACK } else { WHITE }), ImageFormat::Png);
    assert!(read(png[..png.len() / 2].into(), None).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_picture_with_part_of_a_colour_or_of_its_pixels_is_refused() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[0, 0, 0, 255][..]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert!(refusal(png).contains("palette"));
    assert!(refusal("P2\n3 3\n255\n255 255 255\n255 0 255\n255\n").contains("cut short"));
}
