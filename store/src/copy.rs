//! Copies every record from one database to another, in either direction.

use std::path::Path;

use futures_util::TryStreamExt;
use sqlx::any::{AnyRow, AnyTypeInfoKind};
use sqlx::{AssertSqlSafe, Column, Executor, Row};

use crate::database::Statement;
use crate::{Database, Error, Result};

impl Database {
    /// Writes every record, as of one moment, into a database file in `folder`.
    pub async fn back_up(&self, folder: &Path) -> Result<()> {
        if self.is_postgres() {
            let copy = Self::open(folder).await?;
            self.copy_into(&copy).await?;
            copy.close().await?;
        } else {
            let path = folder.join(Self::FILE).to_string_lossy().into_owned();
            sqlx::query("VACUUM INTO $1").bind(path).execute(&self.pool).await?;
        }
        Ok(())
    }

    /// Copies one moment's records into `target`, which must be unused. Returns how many they were.
    pub async fn copy_into(&self, target: &Database) -> Result<u64> {
        let mut writing = target.begin().await?;
        let in_use = sqlx::query("SELECT id FROM sites UNION ALL SELECT id FROM users");
        if in_use.fetch_optional(&mut *writing).await?.is_some() {
            return Err(Error::NotEmpty);
        }
        let tables = self.tables().await?;
        for table in tables.iter().rev() {
            sqlx::query(AssertSqlSafe(format!("DELETE FROM {table}"))).execute(&mut *writing).await?;
        }

        let mut snapshot = self.pool.begin().await?;
        if self.is_postgres() {
            snapshot.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").await?;
        }
        let mut copied = 0;
        for table in &tables {
            let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *snapshot);
            while let Some(row) = rows.try_next().await? {
                insertion(table, &row)?.execute(&mut *writing).await?;
                copied += 1;
            }
        }
        writing.commit().await?;
        Ok(copied)
    }

    /// In the order of their creation, in which each comes after those that it refers to.
    async fn tables(&self) -> Result<Vec<String>> {
        let names = sqlx::query_scalar(if self.is_postgres() {
            "SELECT relname::text FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace ORDER BY oid"
        } else {
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
        });
        let mut names: Vec<String> = names.fetch_all(&self.pool).await?;
        names.retain(|name| name != "_sqlx_migrations");
        Ok(names)
    }
}

/// Columns hold only text and whole numbers.
fn insertion(table: &str, row: &AnyRow) -> Result<Statement> {
    let columns: Vec<_> = row.columns().iter().map(|column| format!("\"{}\"", column.name())).collect();
    let places: Vec<_> = (1..=columns.len()).map(|number| format!("${number}")).collect();
    let mut insert = sqlx::query(AssertSqlSafe(format!(
        "INSERT INTO {table} ({}) VALUES ({})",
        columns.join(", "),
        places.join(", ")
    )));
    for column in row.columns() {
        insert = match column.type_info().kind() {
            AnyTypeInfoKind::Text => insert.bind(row.try_get::<Option<String>, _>(column.ordinal())?),
            _ => insert.bind(row.try_get::<Option<i64>, _>(column.ordinal())?),
        };
    }
    Ok(insert)
}
