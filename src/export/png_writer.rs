//! Writes one picture as a PNG. A framebuffer keeps its palette and the shape of its pixels.

use std::io::{self, Write};

use super::image::{Image, entries_within};

pub fn write_png(out: impl Write, image: Image) -> io::Result<()> {
    let size = image.size();
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    let data = match image {
        Image::Indexed(screen) | Image::Cropped(screen, _) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(screen.dac.to_rgb8().as_flattened().to_vec());
            // PNG counts the pixels in a unit of length, so the narrower side gets the larger number.
            encoder.set_pixel_dims(image.pixel_shape().map(|shape| png::PixelDimensions {
                xppu: shape.height,
                yppu: shape.width,
                unit: png::Unit::Unspecified,
            }));
            entries_within(screen, size).into_owned()
        }
        Image::Rgb(..) => {
            encoder.set_color(png::ColorType::Rgb);
            image.colours().into_flattened()
        }
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&data)?;
    writer.finish()?;
    Ok(())
}
