//! Small things that templates say the same way everywhere.

use std::borrow::Borrow;

pub use farol_crawler::text::printable;
use jiff::Timestamp;
use url::{Position, Url};

/// `1 page`, `2 pages`. Templates pass numbers by value or by reference.
pub fn count(n: impl Borrow<usize>, noun: &str) -> String {
    farol_crawler::text::count(*n.borrow(), noun)
}

/// `2 Jan 2027`, in UTC.
pub fn date(time: &Timestamp) -> String {
    time.strftime("%-d %b %Y").to_string()
}

pub fn date_and_time(time: &Timestamp) -> String {
    time.strftime("%-d %b %Y, %R UTC").to_string()
}

/// An address as people say it: `example.com/shop`.
pub fn site(url: &Url) -> &str {
    url[Position::BeforeHost..].trim_end_matches('/')
}

pub fn path(url: &Url) -> &str {
    &url[Position::BeforePath..]
}

/// The CSS class for a grade.
pub fn tone(grade: &Option<impl ToString>) -> &'static str {
    match grade.as_ref().map(ToString::to_string).as_deref() {
        Some("A" | "B") => "good",
        Some("C" | "D") => "fair",
        Some(_) => "bad",
        None => "none",
    }
}
