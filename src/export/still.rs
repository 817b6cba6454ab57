//! PNG.

use std::io::{self, Write};

use super::Image;

pub fn write_png(out: impl Write, image: Image) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.size().width, image.size().height);
    let data = match image {
        Image::Raw(screen) => {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(screen.dac.to_rgb8().as_flattened().to_vec());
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
