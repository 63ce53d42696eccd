//! Usage as a file to take away.

use std::collections::BTreeMap;

use farol_store::usage::{Dimension, Totals};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::steps::Steps;
use super::{Interval, Point, RangeRequest, Stats};
use crate::{Caller, Result, Service};

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub struct ExportRequest {
    #[param(inline)]
    pub format: Format,
    #[param(inline)]
    pub by: Grouping,
    /// By default, `day`.
    #[param(inline)]
    pub interval: Option<Interval>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    #[default]
    Tool,
    Page,
    Client,
}

/// One tool, page or client in one step that has calls.
#[derive(Serialize, ToSchema)]
pub struct ExportRow {
    name: String,
    #[serde(flatten)]
    point: Point,
}

pub struct Export {
    pub file_name: String,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Service {
    pub async fn export(
        &self,
        caller: &Caller,
        site: &str,
        range: &RangeRequest,
        request: ExportRequest,
    ) -> Result<Export> {
        let (site, range) = self.site_and_range(caller, site, range).await?;
        let steps = Steps::new(&range, request.interval.or(Some(Interval::Day)), self.clock.now())?;
        let (dimension, column) = match request.by {
            Grouping::Tool => (Dimension::Tool, "tool"),
            Grouping::Page => (Dimension::Page, "page"),
            Grouping::Client => (Dimension::Client, "client"),
        };
        let stored = self.rows(&site, dimension, None, steps.spans()).await?;
        let mut cells = BTreeMap::<_, Totals>::new();
        for row in &stored {
            cells.entry((steps.index_of(row.period), &row.name)).or_default().merge(&row.totals);
        }
        let rows = cells.into_iter().map(|((step, name), totals)| ExportRow {
            name: name.clone(),
            point: Point { start: steps.starts[step].clone(), stats: (&totals).into() },
        });
        let rows: Vec<_> = rows.collect();

        let (extension, content_type, body) = match request.format {
            Format::Csv => ("csv", "text/csv; charset=utf-8", to_csv(column, steps.interval, &rows)),
            Format::Json => ("json", "application/json", serde_json::to_vec(&rows).map_err(Into::into)),
        };
        let file_name =
            format!("{}-{column}s-{}-to-{}.{extension}", site.name(), range.first_day(), range.last_day());
        Ok(Export { file_name, content_type, body: body.expect("writing to memory does not fail") })
    }
}

fn to_csv(column: &str, interval: Interval, rows: &[ExportRow]) -> std::io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([
        "start",
        column,
        "calls",
        "ok",
        "errors",
        "canceled",
        "unknown",
        "error_rate",
        "p50_ms",
        "p95_ms",
    ])?;
    for ExportRow { name, point } in rows {
        let start =
            point.start.strftime(if interval == Interval::Hour { "%FT%T%:z" } else { "%F" }).to_string();
        let Stats { calls, ok, errors, canceled, unknown, error_rate, p50_ms, p95_ms } = point.stats;
        csv.serialize((
            start,
            as_text(name),
            calls,
            ok,
            errors,
            canceled,
            unknown,
            error_rate,
            p50_ms,
            p95_ms,
        ))?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Marks what a spreadsheet would take for a formula, a number or a date. Some split cells at `;` too.
fn as_text(cell: &str) -> String {
    let is_plain =
        cell.is_empty() || cell.starts_with(|first: char| first.is_alphabetic() || "/(_*".contains(first));
    format!("{}{}", if is_plain { "" } else { "'" }, cell.replace(';', "%3B"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let cells = ["-1-A1", "=1+1", "1e5", "/a;=1+1", "search", "/teas/*"].map(as_text);
        assert_eq!(cells, ["'-1-A1", "'=1+1", "'1e5", "/a%3B=1+1", "search", "/teas/*"]);
    }
}
