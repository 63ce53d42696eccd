//! Where the data is: the settings of every command that opens it.

use std::path::PathBuf;

use farol_store::Database;
use farol_store::usage::{ClickHouseUrl, Usage};

#[derive(clap::Args)]
#[group(id = "storage")]
pub struct Args {
    /// The folder that holds Farol's data
    #[arg(long, env = "FAROL_DATA_DIR", value_name = "DIR", default_value = "farol-data", global = true)]
    pub data_dir: PathBuf,

    /// Keep usage counts in ClickHouse: http[s]://USER:PASSWORD@HOST:8123/DATABASE
    #[arg(long, env = "FAROL_CLICKHOUSE_URL", value_name = "URL", hide_env_values = true)]
    pub clickhouse_url: Option<ClickHouseUrl>,
}

impl Args {
    /// False where opening would start an empty install, as a mistyped folder does.
    pub fn holds_data(&self) -> bool {
        self.data_dir.join(Database::FILE).exists()
    }

    pub async fn open(&self) -> farol_store::Result<(Database, Usage)> {
        Ok((
            Database::open(&self.data_dir).await?,
            Usage::open(&self.data_dir, self.clickhouse_url.as_ref())?,
        ))
    }
}
