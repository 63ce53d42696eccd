//! A copy of every count, taken while counting goes on.

use std::path::Path;

use rusqlite::params;

use super::Usage;
use super::clickhouse::TotalsRow;
use super::file::UsageFile;
use super::outbox::ROWS_PER_INSERT;
use crate::Result;

impl Usage {
    /// Writes a usage file into `folder`. What ClickHouse holds goes into it as totals that are yet to be
    /// sent, so the copy can be read by itself, and fills any ClickHouse that it is later given.
    pub async fn back_up(&self, folder: &Path) -> Result<()> {
        let folder = folder.to_owned();
        let copy = self.file.blocking(move |file| file.copy_to(&folder)).await?;
        let Some(clickhouse) = &self.clickhouse else { return Ok(()) };
        let mut cursor = clickhouse.all_rows().await?;
        loop {
            let mut rows = Vec::new();
            while rows.len() < ROWS_PER_INSERT
                && let Some(row) = cursor.next().await?
            {
                rows.push(row);
            }
            let was_last = rows.len() < ROWS_PER_INSERT;
            copy.blocking(move |copy| copy.adopt(&rows)).await?;
            if was_last {
                return Ok(());
            }
        }
    }
}

impl UsageFile {
    fn copy_to(&self, folder: &Path) -> Result<Self> {
        let path = folder.join(self.path().file_name().unwrap_or_default());
        self.with_reader(|connection| Ok(connection.execute("VACUUM INTO ?1", [path.to_string_lossy()])?))?;
        let copy = Self::open(folder)?;
        copy.fold()?;
        copy.writer().connection.execute("UPDATE totals SET sent = 0 WHERE sent > 0", [])?;
        Ok(copy)
    }

    /// Of a writer's two running totals the higher wins, as in ClickHouse.
    fn adopt(&self, rows: &[TotalsRow]) -> Result<()> {
        let mut writer = self.writer();
        let transaction = writer.connection.transaction()?;
        let mut upsert = transaction.prepare_cached(
            "INSERT INTO totals (site, dimension, grain, period, name, writer, ok, errors, canceled, unknown, kinds, latency)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
             ON CONFLICT DO UPDATE SET (ok, errors, canceled, unknown, kinds, latency) = (?7, ?8, ?9, ?10, ?11, ?12)
             WHERE ok + errors + canceled + unknown < ?7 + ?8 + ?9 + ?10",
        )?;
        for row in rows {
            let TotalsRow {
                site, dimension, grain, period, name, writer, ok, errors, canceled, unknown, ..
            } = row;
            upsert.execute(params![
                site,
                dimension,
                grain,
                period,
                name,
                writer,
                ok,
                errors,
                canceled,
                unknown,
                row.kinds,
                row.latency
            ])?;
        }
        drop(upsert);
        Ok(transaction.commit()?)
    }
}
