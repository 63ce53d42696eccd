//! `farol backup` and `farol restore`. A backup is a data folder of its own, with everything in SQLite.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use farol_store::Database;
use farol_store::usage::Usage;

use crate::{move_data, storage};

/// Copy all data into a new folder, while the server runs
#[derive(clap::Args)]
pub struct BackupArgs {
    /// The folder to create
    folder: PathBuf,

    #[command(flatten)]
    storage: storage::Args,
}

/// Fill an empty install from a backup
#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A folder that `farol backup` made
    folder: PathBuf,

    #[command(flatten)]
    storage: storage::Args,
}

pub async fn back_up(BackupArgs { folder, storage }: BackupArgs) -> anyhow::Result<()> {
    ensure!(!folder.exists(), "{} exists already; name a new folder", folder.display());
    let (database, usage) = storage.require_data()?.open().await?;
    // The folder gets its name only when it is whole.
    let parent =
        std::path::absolute(&folder)?.parent().context("a backup can't be the root folder")?.to_owned();
    fs::create_dir_all(&parent).with_context(|| format!("can't create {}", parent.display()))?;
    let partial = private_folder_in(&parent)?;
    // Counts first, so that every site that they belong to is among the records.
    usage.back_up(partial.path()).await?;
    database.back_up(partial.path()).await?;
    for file in fs::read_dir(partial.path())? {
        File::open(file?.path())?.sync_all()?;
    }
    fs::rename(partial.keep(), &folder)?;
    File::open(parent)?.sync_all()?;
    println!(
        "Backed up to {}. It holds password hashes and webhook secrets, so keep it private.",
        folder.display()
    );
    Ok(())
}

pub async fn restore(RestoreArgs { folder, storage }: RestoreArgs) -> anyhow::Result<()> {
    const FILES: [&str; 2] = [Database::FILE, Usage::FILE];
    ensure!(
        FILES.iter().all(|name| folder.join(name).is_file()),
        "{} is not a Farol backup",
        folder.display()
    );
    let data_dir = &storage.data_dir;
    ensure!(
        FILES.iter().all(|name| !data_dir.join(name).exists()),
        "{} holds data already; restore into a new folder, or move that one away",
        data_dir.display()
    );
    farol_store::create_private_folder(data_dir)?;
    // Opened as a copy first: that migrates it, and a damaged or newer backup must leave nothing behind.
    let partial = private_folder_in(data_dir)?;
    for name in FILES {
        fs::copy(folder.join(name), partial.path().join(name))?;
    }
    let (database, usage) = (Database::open(partial.path()).await?, Usage::open(partial.path(), None)?);
    usage.back_up(data_dir).await?;
    database.back_up(data_dir).await?;

    move_data::move_out(&storage)
        .await
        .context("the data is restored, but run `farol move` once the databases answer")?;
    println!("Restored {} into {}.", folder.display(), data_dir.display());
    Ok(())
}

fn private_folder_in(parent: &Path) -> anyhow::Result<tempfile::TempDir> {
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    let folder = tempfile::Builder::new().prefix(".farol-partial-").permissions(private).tempdir_in(parent);
    folder.with_context(|| format!("can't write in {}", parent.display()))
}
