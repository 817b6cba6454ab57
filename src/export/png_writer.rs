//! PNG.

use std::io::{self, Write};

use super::Image;

pub fn write_png(out: impl Write, image: Image) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.size().width, image.size().height);
    let data = match image {
        Image::Raw(screen) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(screen.dac.to_rgb8().as_flattened().to_vec());
            // A pixel of mode 13h is 1.2 times as tall as it is wide.
            encoder.set_pixel_dims(Some(png::PixelDimensions {
                xppu: 6,
                yppu: 5,
                unit: png::Unit::Unspecified,
            }));
            screen.bytes.to_vec()
        }
        Image::Direct(..) => {
            encoder.set_color(png::ColorType::Rgb);
            image.colours().into_flattened()
        }
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&data)?;
    Ok(writer.finish()?)
}
