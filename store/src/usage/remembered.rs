//! An ingest node's own copy of what it needs to know about sites.

use rusqlite::OptionalExtension;

use super::Usage;
use crate::Result;

impl Usage {
    /// Keeps a site's profile, or with `None` drops it. One that is unchanged costs no write.
    pub async fn remember_site(&self, site: &str, profile: Option<String>) -> Result<()> {
        let site = site.to_owned();
        let change = move |file: &super::UsageFile| {
            let connection = &file.writer().connection;
            match profile {
                Some(profile) => connection.execute(
                    "INSERT INTO remembered_sites VALUES (?1, ?2) ON CONFLICT DO UPDATE SET profile = ?2 WHERE profile <> ?2",
                    [site, profile],
                )?,
                None => connection.execute("DELETE FROM remembered_sites WHERE site = ?1", [site])?,
            };
            Ok(())
        };
        self.file.blocking(change).await
    }

    pub async fn remembered_site(&self, site: &str) -> Result<Option<String>> {
        let (select, site) = ("SELECT profile FROM remembered_sites WHERE site = ?1", site.to_owned());
        let read = move |connection: &mut rusqlite::Connection| {
            Ok(connection.query_one(select, [site], |row| row.get(0)).optional()?)
        };
        self.file.blocking(|file| file.with_reader(read)).await
    }
}
