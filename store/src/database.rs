use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePool};

use crate::{Error, Result};

pub(crate) type Statement = sqlx::query::Query<'static, sqlx::Sqlite, sqlx::sqlite::SqliteArguments>;
pub(crate) type Transaction = sqlx::Transaction<'static, sqlx::Sqlite>;

/// Every record but the usage counts. Each kind of record adds its queries in a module of its own.
#[derive(Clone, Debug)]
pub struct Database {
    pub(crate) pool: SqlitePool,
    revision: Arc<AtomicU64>,
}

impl Database {
    /// Its name in a data folder.
    pub const FILE: &str = "farol.db";

    /// Opens the database in `data_dir`, creating or migrating it as needed.
    pub async fn open(data_dir: &Path) -> Result<Self> {
        create_private_folder(data_dir)?;
        let options = SqliteConnectOptions::new()
            .filename(data_dir.join(Self::FILE))
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("secure_delete", "ON");

        // SQLite has no lock for migrations, and `farol site add` may start together with the server.
        let turn = open_lock_file(&data_dir.join("migration.lock"))?;
        let _turn = tokio::task::spawn_blocking(move || turn.lock().map(|()| turn)).await?;
        let pool = SqlitePool::connect_with(options).await?;
        sqlx::migrate!("migrations/records").run(&pool).await.map_err(|error| match error {
            sqlx::migrate::MigrateError::VersionMissing(_) => Error::NewerFormat("the database"),
            other => other.into(),
        })?;
        Ok(Self { pool, revision: Arc::default() })
    }

    /// Writes every record, as of one moment, into a database file in `folder`.
    pub async fn back_up(&self, folder: &Path) -> Result<()> {
        sqlx::query("VACUUM INTO $1")
            .bind(folder.join(Self::FILE).to_string_lossy())
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT 1").execute(&self.pool).await?;
        Ok(())
    }

    /// Changes whenever this process changes a site or a key, so that caches can tell at once.
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Acquire)
    }

    pub(crate) fn revise(&self) {
        self.revision.fetch_add(1, Ordering::Release);
    }

    /// Takes the write lock at the start: a transaction that reads first can't wait for it later.
    pub(crate) async fn begin(&self) -> Result<Transaction> {
        Ok(self.pool.begin_with("BEGIN IMMEDIATE").await?)
    }

    /// Empties the write-ahead log, where deleted rows would otherwise linger.
    pub(crate) async fn forget_deleted(&self) -> Result<()> {
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.pool).await?;
        Ok(())
    }
}

pub fn create_private_folder(path: &Path) -> Result<()> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(path);
    created.map_err(|cause| Error::Folder { path: path.into(), cause })
}

pub(crate) fn open_lock_file(path: &Path) -> Result<std::fs::File> {
    std::fs::File::create(path).map_err(|cause| Error::Folder { path: path.into(), cause })
}
