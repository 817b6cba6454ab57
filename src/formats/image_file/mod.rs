//! Reads a picture as a board: PNG, GIF, BMP or Netpbm.
//!
//! ```text
//! bytes --decode--> colours --few of them--> cell_grid --> one colour for each cell --> background --> cells
//!                           --many, as in a photograph--> dithered
//! ```

mod cell_grid;
mod decode;
mod pixels;

use image::{GrayImage, imageops};
use pixels::{BLACK, Colour, Pixels, TRANSPARENT, WHITE, brightness};
use rustc_hash::FxHashMap;

use super::error::ReadError;
use super::readers::PatternBuilder;
use crate::geom::{CellPos, Size};
use crate::sorting;

pub use decode::Picture;

/// A picture with more colours than the first is a photograph, unless it is mostly background and has at most the second.
const FEW_COLOURS: usize = 8;
const MOST_COLOURS: usize = 256;
/// A photograph is shrunk to fit this, so that it opens at one pixel to a cell with room round it.
const DITHERED_SIZE: Size = Size::new(256, 160);
/// A board this small may be cropped so closely that most of its cells are alive.
const SMALL_BOARD_CELLS: usize = 100;

pub fn read(picture: Picture, builder: &mut PatternBuilder) -> Result<(), ReadError> {
    let Picture { mut pixels, is_ink_on_paper } = picture;
    let Some(counts) = colour_counts_if_board(&pixels) else {
        builder.warn(&format!(
            "the picture has many colours, so it was dithered to fit {DITHERED_SIZE}, with light as live"
        ));
        return add_cells(&dithered(&pixels), |colour| colour == WHITE, builder);
    };
    blacken_dim_colours(&mut pixels, &counts, builder);
    let cells = cell_grid::one_pixel_for_each_cell(pixels, builder);
    let background = if is_ink_on_paper { WHITE } else { choose_background(&cells, builder) };
    add_cells(&cells, |colour| colour != background, builder)
}

/// The count of each colour, the commonest first. None if there are too many colours.
fn colour_counts(pixels: &Pixels) -> Option<Vec<(Colour, usize)>> {
    let mut counts = FxHashMap::<Colour, usize>::default();
    for run in pixels.colours.chunk_by(Colour::eq) {
        *counts.entry(run[0]).or_default() += run.len();
        if counts.len() > MOST_COLOURS {
            return None;
        }
    }
    let mut counts = Vec::from_iter(counts);
    sorting::sort_by_key(&mut counts, |&(colour, count)| (usize::MAX - count, colour));
    Some(counts)
}

/// None if the picture is a photograph.
fn colour_counts_if_board(pixels: &Pixels) -> Option<Vec<(Colour, usize)>> {
    let counts = colour_counts(pixels)?;
    let is_photograph = counts.len() > FEW_COLOURS && 2 * counts[0].1 < pixels.colours.len();
    if is_photograph { None } else { Some(counts) }
}

fn dithered(pixels: &Pixels) -> Pixels {
    let [width, height] = [pixels.width, pixels.height].map(|side| side as u32);
    let greys = pixels.colours.iter().map(|&colour| brightness(colour)).collect();
    let grey = GrayImage::from_vec(width, height, greys).expect("there is a grey for each pixel");
    let scale = (f64::from(DITHERED_SIZE.width) / f64::from(width))
        .min(f64::from(DITHERED_SIZE.height) / f64::from(height));
    // Dithering passes each pixel's error to its neighbours, so it needs two pixels each way.
    let scaled = |side: u32| ((f64::from(side) * scale.min(1.0)).round() as u32).max(2);
    let mut small = imageops::thumbnail(&grey, scaled(width), scaled(height));
    imageops::dither(&mut small, &imageops::BiLevel);
    Pixels {
        width: small.width() as usize,
        height: small.height() as usize,
        colours: small.iter().map(|&grey| if grey > 0 { WHITE } else { BLACK }).collect(),
    }
}

/// On a dark picture, grid lines and the surroundings of a board come in several dim colours.
fn blacken_dim_colours(pixels: &mut Pixels, counts: &[(Colour, usize)], builder: &mut PatternBuilder) {
    let brightest = counts.iter().map(|&(colour, _)| brightness(colour)).max().unwrap_or(0);
    let is_dim = |colour: Colour| brightness(colour) < brightest / 2;
    let dim_colours = counts.iter().filter(|&&(colour, _)| is_dim(colour)).count();
    if dim_colours < 2 || !is_dim(counts[0].0) || !counts.iter().any(|&(colour, _)| colour == BLACK) {
        return;
    }
    builder.warn("the dim colours in the picture were taken as background");
    for colour in pixels.colours.iter_mut().filter(|colour| is_dim(**colour)) {
        *colour = BLACK;
    }
}

/// The background is what is transparent, or what runs all round the edge, or else the commonest colour.
fn choose_background(cells: &Pixels, builder: &mut PatternBuilder) -> Colour {
    let counts = colour_counts(cells).expect("a board has few colours");
    if counts.len() > 2 {
        builder.warn(&format!(
            "the picture has {} colours, and all but the background's were taken as live",
            counts.len()
        ));
    }
    if counts.iter().any(|&(colour, _)| colour == TRANSPARENT) {
        return TRANSPARENT;
    }
    let (commonest, count) = counts[0];
    if let Some(colour) = cells.colour_of_edge() {
        // The edge may as well be a frame, or a ring of live cells that is cropped closely.
        let is_only_round_one_cell = (cells.width, cells.height) == (3, 3);
        if colour != commonest || is_only_round_one_cell {
            builder.warn("the colour round the edge of the picture was taken as dead");
        }
        return colour;
    }
    if 3 * count >= 2 * cells.colours.len() {
        return commonest;
    }
    let second = counts[1].0;
    let lighter = if brightness(second) > brightness(commonest) { second } else { commonest };
    let background = if cells.colours.len() <= SMALL_BOARD_CELLS { lighter } else { commonest };
    let shade = if background == lighter { "lighter" } else { "darker" };
    builder.warn(&format!("no colour is plainly the background, so the {shade} one was taken as dead"));
    background
}

fn add_cells(
    cells: &Pixels,
    is_live: impl Fn(Colour) -> bool,
    builder: &mut PatternBuilder,
) -> Result<(), ReadError> {
    for (y, row) in cells.rows().enumerate() {
        for x in (0..cells.width).filter(|&x| is_live(row[x])) {
            builder
                .add_live_cell(y + 1, CellPos::new(x as i64, y as i64))
                .map_err(ReadError::with_line_as_row)?;
        }
    }
    builder.centre_grid(cells.width as i64, cells.height as i64);
    Ok(())
}
