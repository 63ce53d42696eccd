//! Usage counts in ClickHouse, in SQL that versions from 18.16 on understand.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clickhouse::Client;
use clickhouse::sql::Identifier;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;
use url::Url;

use super::{Cutoff, Grain, Period, Query, Row, Totals};
use crate::{Error, Result};

/// Each must be safe to repeat: several nodes may run it at once.
const MIGRATIONS: &[&str] = &[include_str!("../../migrations/usage-clickhouse/0001_totals.sql")];

const TIMEOUT: Duration = Duration::from_secs(20);
/// Keeps a statement well under ClickHouse's limit of 256 KiB.
const SITES_PER_STATEMENT: usize = 2000;

/// `http[s]://[USER[:PASSWORD]@]HOST:PORT[/DATABASE]`. It has no `Debug`, which would show the password.
#[derive(Clone)]
pub struct ClickHouseUrl(Url);

impl FromStr for ClickHouseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(Self)
            .ok_or("expected ClickHouse's HTTP address, such as http://user:password@host:8123/farol")
    }
}

#[derive(Clone)]
pub(super) struct ClickHouse {
    server: Client,
    database: String,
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
    pub fn new(ClickHouseUrl(url): &ClickHouseUrl) -> Self {
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        // Validation asks for a format that old servers lack.
        let mut server =
            Client::default().with_url(url.origin().ascii_serialization()).with_validation(false);
        if !url.username().is_empty() {
            server = server.with_user(decode(url.username()));
        }
        if let Some(password) = url.password() {
            server = server.with_password(decode(password));
        }
        let database = Some(url.path().trim_matches('/')).filter(|name| !name.is_empty());
        Self { server, database: decode(database.unwrap_or("default")), migrated: Arc::default() }
    }

    pub async fn connect(&self) -> Result<&Client> {
        in_time(self.migrated.get_or_try_init(|| self.migrate())).await
    }

    async fn migrate(&self) -> Result<Client> {
        // Asked first, because a user who may not create databases is refused even for one that exists.
        let count = self.server.query("SELECT count() FROM system.databases WHERE name = ?");
        if count.bind(&self.database).fetch_one::<u64>().await? == 0 {
            self.server
                .query("CREATE DATABASE IF NOT EXISTS ?")
                .bind(Identifier(&self.database))
                .execute()
                .await?;
        }
        let client = self.server.clone().with_database(&self.database);
        let ledger = "CREATE TABLE IF NOT EXISTS farol_migrations (version UInt64) ENGINE = MergeTree() ORDER BY version";
        client.query(ledger).execute().await?;
        let latest =
            client.query("SELECT max(version) FROM farol_migrations").fetch_optional::<u64>().await?;
        let version = latest.unwrap_or(0);
        let pending =
            MIGRATIONS.get(version as usize..).ok_or(Error::NewerFormat("the ClickHouse database"))?;
        for (migration, version) in pending.iter().zip(version + 1..) {
            client.query(migration).execute().await?;
            client.query("INSERT INTO farol_migrations SELECT toUInt64(?)").bind(version).execute().await?;
        }
        Ok(client)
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
        let sql = format!(
            "SELECT ?fields FROM farol_totals FINAL WHERE site = ? AND dimension = ? AND ({in_spans}) {named}"
        );
        let mut select = self.connect().await?.query(&sql).bind(&query.site).bind(query.dimension as u8);
        if let Some(name) = &query.name {
            select = select.bind(name);
        }
        in_time(select.fetch_all::<TotalsRow>()).await?.into_iter().map(Row::try_from).collect()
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
            let any_site = vec!["?"; by_site.len()].join(", ");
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
            for ((grain, keep_from), sites) in expired {
                let delete = client
                    .query("ALTER TABLE farol_totals DELETE WHERE grain = ? AND period < ? AND has(?, site)");
                in_time(delete.bind(grain).bind(keep_from).bind(sites).execute()).await?;
            }
        }
        Ok(())
    }
}

async fn in_time<T, E: Into<Error>>(request: impl Future<Output = Result<T, E>>) -> Result<T> {
    let answer = tokio::time::timeout(TIMEOUT, request).await;
    answer.map_err(|_| Error::ClickHouseTimeout(TIMEOUT))?.map_err(Into::into)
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
