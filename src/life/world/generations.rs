//! Reads numbers of generations as people type them.

use crate::life::limits::LAST_GENERATION;

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e6` or `2^20`, and sums and products of those.
pub fn parse_generations(text: &str) -> Result<u64, String> {
    match parse_sum(&text.trim().to_ascii_lowercase()) {
        Some(count) if count <= LAST_GENERATION => Ok(count),
        _ => Err("expected a whole number from 0 to 10^18, such as 5000, 1e9, 2^40 or 360*8+1".into()),
    }
}

fn parse_sum(text: &str) -> Option<u64> {
    // A plus sign at the start, or in an exponent, is not one that adds.
    let text = text.strip_prefix('+').unwrap_or(text).replace("e+", "e").replace("^+", "^");
    let mut sum: u64 = 0;
    for term in text.split('+') {
        let mut product: u64 = 1;
        for factor in term.split(['*', '×']) {
            product = product.checked_mul(parse_count(factor.trim())?)?;
        }
        sum = sum.checked_add(product)?;
    }
    Some(sum)
}

fn parse_count(text: &str) -> Option<u64> {
    if let Some((base, exponent)) = text.split_once('^') {
        let exponent = exponent.trim().parse().ok()?;
        return parse_grouped_digits(base)?.checked_pow(exponent);
    }
    if let Some((mantissa, exponent)) = text.split_once('e') {
        return parse_scientific(mantissa, exponent);
    }
    parse_grouped_digits(text)
}

/// A comma is accepted only before three digits, since elsewhere it may mean a fraction.
fn parse_grouped_digits(text: &str) -> Option<u64> {
    let mut groups_after_commas = text.trim().split(',').skip(1);
    if groups_after_commas.any(|group| group.len() != 3) {
        return None;
    }
    text.replace([',', '_', ' '], "").parse().ok()
}

/// This works on the digits, because a float cannot hold all eighteen of them.
fn parse_scientific(mantissa: &str, exponent: &str) -> Option<u64> {
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: u64 = format!("{units}{fraction}").parse().ok()?;
    let exponent: u32 = exponent.parse().ok()?;
    let zero_count = exponent.checked_sub(fraction.len() as u32)?;
    digits.checked_mul(10u64.checked_pow(zero_count)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_or_refused() {
        for text in
            ["1000000", "+1000000", "1,000,000", "1_000_000", "1 000 000", "1e6", "1E+6", "0.1e7", "10^6"]
        {
            assert_eq!(parse_generations(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse_generations("35328*8"), Ok(282_624));
        assert_eq!(parse_generations("1 + 2 * 3 + 1e+3*2^2"), Ok(4007));
        for text in ["2*", "*2", "2+", "2++2", "2**3", "1e18+1", "2^40*2^40"] {
            assert!(parse_generations(text).is_err(), "{text}");
        }
        assert_eq!(parse_generations("2^59"), Ok(1 << 59));
        assert_eq!(parse_generations("9.99999999999999999e17"), Ok(999_999_999_999_999_999));
        for text in ["", "-1", "1,5", "1.5", "1.25e1", "1e-3", "2^60", "2^999", "1e19", "e5", "2^", "1,5e3"] {
            assert!(parse_generations(text).is_err(), "{text}");
        }
    }
}
