//! Alerts as a message.

use askama::Template;
use farol_crawler::text::printable;

use super::Alerts;
use crate::notice::Notice;

#[derive(Template)]
#[template(path = "alerts.html")]
struct Html<'a> {
    news: &'a Alerts,
    unsubscribe: Option<&'a str>,
}

impl Notice for Alerts {
    fn subject(&self) -> String {
        format!("{}: {}", self.site, self.alerts.first().map_or("", |alert| &alert.title))
    }

    fn text(&self) -> String {
        let alerts = self
            .alerts
            .iter()
            .map(|alert| format!("{}\n{}\n\n", printable(&alert.title), printable(&alert.detail)));
        format!("{}\n\n{}{}\n", self.site, alerts.collect::<String>(), self.link)
    }

    fn html(&self, unsubscribe: Option<&str>) -> String {
        Html { news: self, unsubscribe }.to_string()
    }
}
