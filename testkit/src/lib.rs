//! Sites on loopback for the scanner to be tested against, and the parts to build them from.

pub mod pages;
mod site;
pub mod tokens;

use std::io::Write;

use proptest::test_runner::{Config, RngSeed};

pub use self::site::{Reply, Request, Site};

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}
