use crate::{Database, Result};

impl Database {
    /// Blocks the host and its subdomains, and deletes their anonymous scans. Gives how many those were.
    pub async fn block_host(&self, host: &str) -> Result<u64> {
        let block = sqlx::query("INSERT INTO blocked_hosts (host) VALUES ($1) ON CONFLICT DO NOTHING");
        block.bind(host).execute(&self.pool).await?;
        let delete = sqlx::query(
            "DELETE FROM scans WHERE site_id IS NULL AND (host = $1 OR host LIKE '%.' || replace($1, '_', '!_') ESCAPE '!')",
        );
        let deleted = delete.bind(host).execute(&self.pool).await?.rows_affected();
        self.forget_deleted().await?;
        Ok(deleted)
    }

    /// False if it wasn't blocked.
    pub async fn unblock_host(&self, host: &str) -> Result<bool> {
        let query = sqlx::query("DELETE FROM blocked_hosts WHERE host = $1");
        Ok(query.bind(host).execute(&self.pool).await?.rows_affected() == 1)
    }

    pub async fn blocked_hosts(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT host FROM blocked_hosts ORDER BY host").fetch_all(&self.pool).await?)
    }
}
