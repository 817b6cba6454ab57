//! What the tests of every module share.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

/// The same cases on every run, so a failure needs no file to be seen again.
pub fn proptest_config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() }
}
