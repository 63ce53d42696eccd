use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

/// How far back quarter hours are sure to exist.
pub const QUARTER_HOURS_KEPT: SignedDuration = SignedDuration::from_hours(35 * 24);

const EPOCH: Date = Date::constant(1970, 1, 1);
const SECONDS_PER_QUARTER: i64 = 15 * 60;

/// The length of a period. Every call is counted once in each. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Grain {
    QuarterHour = 0,
    Day = 1,
    Month = 2,
}

impl Grain {
    pub const ALL: [Self; 3] = [Self::QuarterHour, Self::Day, Self::Month];
}

/// A quarter hour, or a day or month of the site's calendar, numbered from the start of 1970.
///
/// Days are dates and not instants, so they keep their meaning when a site changes its time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Period {
    pub grain: Grain,
    pub number: i64,
}

impl Period {
    pub fn quarter_hour(time: Timestamp) -> Self {
        Self { grain: Grain::QuarterHour, number: time.as_second().div_euclid(SECONDS_PER_QUARTER) }
    }

    pub fn day(date: Date) -> Self {
        Self { grain: Grain::Day, number: date.duration_since(EPOCH).as_hours() / 24 }
    }

    pub fn month(date: Date) -> Self {
        let number = i64::from(date.year() - EPOCH.year()) * 12 + i64::from(date.month() - 1);
        Self { grain: Grain::Month, number }
    }

    /// The first instant of the period.
    pub fn start(self, zone: &TimeZone) -> Timestamp {
        let midnight = |date: Date| zone.to_timestamp(date.into());
        let start = match self.grain {
            Grain::QuarterHour => Timestamp::from_second(self.number * SECONDS_PER_QUARTER),
            Grain::Day => midnight(EPOCH + self.number.days()),
            Grain::Month => midnight(EPOCH + self.number.months()),
        };
        start.expect("periods come from times")
    }
}

/// All that is kept of when a call happened: the period of each grain that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Moment([i64; 3]);

impl Moment {
    pub fn new(time: Timestamp, zone: &TimeZone) -> Self {
        let date = zone.to_datetime(time).date();
        Self([Period::quarter_hour(time), Period::day(date), Period::month(date)].map(|period| period.number))
    }

    pub fn period(self, grain: Grain) -> Period {
        Period { grain, number: self.0[grain as usize] }
    }
}
