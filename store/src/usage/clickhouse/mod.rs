//! Usage counts in ClickHouse, in SQL that versions from 18.16 on understand.

mod address;
mod schema;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use clickhouse::Client;
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;

pub use self::address::ClickHouseUrl;
use super::{Cutoff, Grain, Period, Query, Row, Totals};
use crate::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(20);
/// Keeps a statement well under ClickHouse's limit of 256 KiB.
const SITES_PER_STATEMENT: usize = 2000;

#[derive(Clone)]
pub(super) struct ClickHouse {
    address: ClickHouseUrl,
    /// A client for the database, once that has its tables.
    migrated: Arc<OnceCell<Client>>,
}

#[derive(clickhouse::Row, Serialize, Deserialize)]
pub(super) struct TotalsRow {
    pub site: String,
    pub dimension: u8,
    pub grain: u8,
    pub period: i64,
    pub name: String,
    pub writer: i64,
    pub calls: u64,
    pub ok: u64,
    pub errors: u64,
    pub canceled: u64,
    pub unknown: u64,
    pub kinds: u8,
    #[serde(with = "serde_bytes")]
    pub latency: Vec<u8>,
}

impl ClickHouse {
    pub fn new(address: &ClickHouseUrl) -> Self {
        Self { address: address.clone(), migrated: Arc::default() }
    }

    pub async fn connect(&self) -> Result<&Client> {
        in_time(self.migrated.get_or_try_init(|| schema::migrate(&self.address))).await
    }

    pub async fn insert(&self, rows: &[TotalsRow]) -> Result<()> {
        let client = self.connect().await?;
        in_time(async {
            let mut insert = client.insert::<TotalsRow>("farol_totals").await?;
            for row in rows {
                insert.write(row).await?;
            }
            insert.end().await
        })
        .await
    }

    pub async fn read(&self, query: &Query) -> Result<Vec<Row>> {
        let spans = query.spans.iter().map(|span| {
            format!(
                "(grain = {} AND period >= {} AND period < {})",
                span.grain as u8, span.numbers.start, span.numbers.end
            )
        });
        let Some(in_spans) = spans.reduce(|all, span| format!("{all} OR {span}")) else {
            return Ok(Vec::new());
        };
        let named = if query.name.is_some() { "AND name = ?" } else { "" };
        let mut rows = Vec::new();
        for sites in query.sites.chunks(SITES_PER_STATEMENT) {
            let conditions =
                format!("site IN ({}) AND dimension = ? AND ({in_spans}) {named}", placeholders(sites));
            let select = self
                .connect()
                .await?
                .query(&format!("SELECT ?fields FROM farol_totals FINAL WHERE {conditions}"));
            let select =
                sites.iter().fold(select, |select, site| select.bind(site)).bind(query.dimension as u8);
            let select = query.name.iter().fold(select, |select, name| select.bind(name));
            rows.extend(in_time(select.fetch_all::<TotalsRow>()).await?);
        }
        // FINAL works within a shard. After one is added, a writer's total can be on two.
        rows.sort_unstable_by(|a, b| a.key().cmp(&b.key()).then(b.calls.cmp(&a.calls)));
        rows.dedup_by(|lower, highest| lower.key() == highest.key());
        rows.into_iter().map(Row::try_from).collect()
    }

    pub async fn all_rows(&self) -> Result<clickhouse::query::RowCursor<TotalsRow>> {
        Ok(self.connect().await?.query("SELECT ?fields FROM farol_totals FINAL").fetch()?)
    }

    /// Deleting rewrites whole parts, so this looks first and asks only for what is really there.
    pub async fn sweep(&self, cutoffs: &[Cutoff]) -> Result<()> {
        let client = self.connect().await?;
        for cutoffs in cutoffs.chunks(SITES_PER_STATEMENT) {
            let by_site: BTreeMap<&str, _> =
                cutoffs.iter().map(|cutoff| (&*cutoff.site, cutoff.keep_from)).collect();
            let any_site = placeholders(by_site.keys());
            let sql = format!(
                "SELECT site, grain, min(period) FROM farol_totals WHERE site IN ({any_site}) GROUP BY site, grain"
            );
            let oldest = by_site.keys().fold(client.query(&sql), |query, site| query.bind(site));

            let mut expired = BTreeMap::<(u8, i64), Vec<String>>::new();
            for (site, grain, period) in in_time(oldest.fetch_all::<(String, u8, i64)>()).await? {
                let keep_from = by_site[&*site][usize::from(grain)];
                if period < keep_from {
                    expired.entry((grain, keep_from)).or_default().push(site);
                }
            }
            let table = schema::stored_table(&self.address);
            for ((grain, keep_from), sites) in expired {
                let delete = client.query(&format!(
                    "ALTER TABLE {table} DELETE WHERE grain = ? AND period < ? AND has(?, site)"
                ));
                in_time(delete.bind(grain).bind(keep_from).bind(sites).execute()).await?;
            }
        }
        Ok(())
    }
}

fn placeholders(values: impl IntoIterator) -> String {
    values.into_iter().map(|_| "?").collect::<Vec<_>>().join(", ")
}

async fn in_time<T, E: Into<Error>>(request: impl Future<Output = Result<T, E>>) -> Result<T> {
    let answer = tokio::time::timeout(TIMEOUT, request).await;
    answer.map_err(|_| Error::ClickHouseTimeout(TIMEOUT))?.map_err(Into::into)
}

impl TotalsRow {
    /// Tells the running totals of one dimension apart.
    fn key(&self) -> (u8, i64, i64, &str, &str) {
        (self.grain, self.period, self.writer, &self.name, &self.site)
    }
}

impl TryFrom<TotalsRow> for Row {
    type Error = Error;

    fn try_from(row: TotalsRow) -> Result<Self> {
        let TotalsRow { name, ok, errors, canceled, unknown, kinds, .. } = row;
        let totals =
            Totals { ok, errors, canceled, unknown, kinds, latency: postcard::from_bytes(&row.latency)? };
        let period = Period { grain: Grain::ALL[usize::from(row.grain)], number: row.period };
        Ok(Self { period, name, totals })
    }
}
