//! Arithmetic on light, and its encoding as a window pixel.
//!
//! Light is kept in linear units, where 1 is white, so that two lights can be added. A screen wants its values
//! gamma-encoded. The gamma is taken to be 2, which makes decoding a square and encoding a square root: that
//! vectorises, and returns every palette colour unchanged.

/// Linear red, green and blue.
pub type Light = [f32; 3];

pub const BLACK: Light = [0.0; 3];

/// Adding 2^23 to a small float leaves it, rounded, in the low bits of the sum. Unlike `as`, this vectorises.
pub const ROUNDING_BIAS: f32 = 8_388_608.0;

/// Goes smoothly from 0 where `value` is `zero_at` to 1 where it is `one_at`. Either may be the greater.
pub fn smoothstep(zero_at: f32, one_at: f32, value: f32) -> f32 {
    let t = ((value - zero_at) / (one_at - zero_at)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Paints `over` on `under`, with an opacity from 0 to 1.
pub fn blend(under: Light, over: Light, opacity: f32) -> Light {
    std::array::from_fn(|channel| under[channel] + (over[channel] - under[channel]) * opacity)
}

/// `base + extra * amount`.
pub fn add_scaled(base: Light, extra: Light, amount: f32) -> Light {
    std::array::from_fn(|channel| base[channel] + extra[channel] * amount)
}

/// A fixed random value from −1 to 1 for each pixel. A little of it hides the bands in a smooth gradient.
pub fn noise(x: u32, y: u32) -> f32 {
    let mut hash = (x | y << 16).wrapping_mul(0x2545_F491);
    hash = (hash ^ hash >> 15).wrapping_mul(0x9E37_79B9);
    hash = (hash ^ hash >> 13).wrapping_mul(0x2545_F491);
    hash as i32 as f32 / i32::MAX as f32
}

/// The light of one channel of a palette colour.
pub fn decode_channel(byte: u8) -> f32 {
    (f32::from(byte) / 255.0).powi(2)
}

/// Light as a `0x00RRGGBB` pixel.
#[inline(always)]
pub fn encode([red, green, blue]: Light) -> u32 {
    encode_channel(red) << 16 | encode_channel(green) << 8 | encode_channel(blue)
}

#[inline(always)]
fn encode_channel(light: f32) -> u32 {
    // `f32::min` would cost more instructions, because it allows for NaN.
    let light = if light < 1.0 { light } else { 1.0 };
    (light.sqrt() * 255.0 + ROUNDING_BIAS).to_bits() & 255
}
