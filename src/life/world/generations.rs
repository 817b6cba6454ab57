//! Numbers of generations, as people type them.

use crate::life::World;

/// Reads `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e6` or `2^20`.
pub fn parse_generations(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let count = match (text.split_once('^'), text.split_once('e')) {
        (Some((base, power)), _) => {
            whole(base).zip(power.trim().parse().ok()).and_then(|(base, power)| base.checked_pow(power))
        }
        (_, Some((digits, power))) => scientific(digits, power),
        _ => whole(&text),
    };
    let count = count.filter(|&count| count <= World::LAST_GENERATION);
    count.ok_or_else(|| "expected a whole number from 0 to 10^18, such as 5000, 1e9 or 2^40".into())
}

/// A comma stands only before three digits, since elsewhere it may mean a fraction.
fn whole(text: &str) -> Option<u64> {
    let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
    text.replace([',', '_', ' '], "").parse().ok().filter(|_| is_grouped)
}

fn scientific(digits: &str, power: &str) -> Option<u64> {
    let (units, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = power.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    format!("{units}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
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
        assert_eq!(parse_generations("2^59"), Ok(1 << 59));
        assert_eq!(parse_generations("9.99999999999999999e17"), Ok(999_999_999_999_999_999));
        for text in ["", "-1", "1,5", "1.5", "1.25e1", "1e-3", "2^60", "2^999", "1e19", "e5", "2^", "1,5e3"] {
            assert!(parse_generations(text).is_err(), "{text}");
        }
    }
}
