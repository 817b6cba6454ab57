//! The sizes that a board or a soup may have.

use crate::geom::Size;
use crate::life::error::WorldError;
use crate::life::limits::MAX_SIDE;

/// One cell for each pixel of mode 13h.
pub const DEFAULT_SIZE: Size = Size::new(320, 200);

/// The sides are of the same type as a rectangle's, so that a refusal can state any size truly.
pub fn check_board_size(width: i64, height: i64) -> Result<Size, WorldError> {
    let allowed = 1..=i64::from(MAX_SIDE);
    if !allowed.contains(&width) || !allowed.contains(&height) {
        return Err(WorldError::BadSize { width, height });
    }
    Ok(Size::new(width as u32, height as u32))
}

/// Reads the size of a board or a soup, such as `320x200`.
pub fn parse_size(text: &str) -> Result<Size, String> {
    match Size::parse(text) {
        Some(size) if check_board_size(size.width.into(), size.height.into()).is_ok() => Ok(size),
        _ => Err(format!("a size is WIDTHxHEIGHT, with each side 1 to {MAX_SIDE}")),
    }
}
