use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Each doubling of the duration is split into 2^4 buckets. Stored bucket numbers depend on this.
const PRECISION_BITS: u32 = 4;

/// How many calls took how long. Histograms add up exactly, which percentiles don't.
///
/// Durations under 32 ms are exact. Above that, a percentile is off by at most 1/32, about 3.1%.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Histogram {
    /// The buckets that are not empty, in order, with their counts.
    buckets: Vec<(u16, u64)>,
}

impl Histogram {
    pub fn record(&mut self, ms: u32) {
        let bucket = bucket_of(ms);
        self.add_at(self.buckets.partition_point(|&(other, _)| other < bucket), bucket, 1);
    }

    pub fn merge(&mut self, other: &Self) {
        let mut index = 0;
        for &(bucket, count) in &other.buckets {
            index += self.buckets[index..].iter().take_while(|&&(mine, _)| mine < bucket).count();
            self.add_at(index, bucket, count);
        }
    }

    fn add_at(&mut self, index: usize, bucket: u16, count: u64) {
        match self.buckets.get_mut(index) {
            Some((found, total)) if *found == bucket => *total += count,
            _ => self.buckets.insert(index, (bucket, count)),
        }
    }

    /// The duration that `percent` of the calls did not exceed, if any call was timed.
    pub fn percentile(&self, percent: u64) -> Option<u32> {
        let rank = (self.counts().map(|(_, count)| count).sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        let (range, _) = self.counts().find(|(_, count)| {
            seen += count;
            seen >= rank
        })?;
        Some(range.start().midpoint(*range.end()))
    }

    /// Each range of milliseconds that holds calls, shortest first, with how many.
    pub fn counts(&self) -> impl Iterator<Item = (RangeInclusive<u32>, u64)> {
        self.buckets.iter().map(|&(bucket, count)| (range_of(bucket), count))
    }
}

fn bucket_of(ms: u32) -> u16 {
    let dropped_bits = ms.max(1).ilog2().saturating_sub(PRECISION_BITS);
    ((dropped_bits << PRECISION_BITS) + (ms >> dropped_bits)) as u16
}

fn range_of(bucket: u16) -> RangeInclusive<u32> {
    let dropped_bits = (u32::from(bucket) >> PRECISION_BITS).saturating_sub(1);
    let start = (u32::from(bucket) - (dropped_bits << PRECISION_BITS)) << dropped_bits;
    start..=start + ((1 << dropped_bits) - 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn histogram(durations: &[u32]) -> Histogram {
        let mut histogram = Histogram::default();
        durations.iter().for_each(|&ms| histogram.record(ms));
        histogram
    }

    fn durations() -> impl Strategy<Value = Vec<u32>> {
        prop::collection::vec(prop_oneof![0..40u32, 0..5000u32, any::<u32>()], 1..200)
    }

    proptest! {
        #![proptest_config(farol_testkit::seeded(256))]

        #[test]
        fn percentiles_keep_their_stated_error(mut durations in durations(), percent in 1..=100usize) {
            let estimate = histogram(&durations).percentile(percent as u64).unwrap();
            durations.sort_unstable();
            let exact = durations[(durations.len() * percent).div_ceil(100) - 1];
            prop_assert!(estimate.abs_diff(exact) <= exact / 32, "{estimate} for {exact}");
        }

        #[test]
        fn merging_is_the_same_as_recording_together(first in durations(), second in durations()) {
            let mut merged = histogram(&first);
            merged.merge(&histogram(&second));
            prop_assert_eq!(merged, histogram(&[first, second].concat()));
        }
    }

    #[test]
    fn no_timed_call_gives_no_percentile() {
        assert_eq!(Histogram::default().percentile(50), None);
    }

    #[test]
    fn stored_bucket_numbers_stay_as_they_are() {
        assert_eq!([0, 31, 32, 33, 34, 1000, u32::MAX].map(bucket_of), [0, 31, 32, 32, 33, 111, 463]);
    }
}
