//! From what was asked for to one scan of each site.

use anyhow::bail;
use farol_crawler::limits::{DEFAULT_PAGES, MAX_PAGES};
use farol_crawler::net::Build;
use farol_crawler::{Depth, ScanOptions, Target};

use super::args::Args;
use super::url_list::{self, Entry};
use crate::scanning::site::Source;

pub struct Job {
    pub target: Target,
    pub options: ScanOptions,
}

pub fn jobs(args: &Args) -> anyhow::Result<Vec<Job>> {
    if args.call && args.no_browser {
        bail!("--call needs a browser, so it can't go with --no-browser");
    }
    let shared = ScanOptions {
        depth: match (args.no_browser, args.call) {
            (true, _) => Depth::Read,
            (_, true) => Depth::Call,
            _ => Depth::Run,
        },
        headers: args.site.headers()?,
        ignored_rules: args.gate.ignore.iter().map(|rule| rule.id.to_owned()).collect(),
        ..ScanOptions::default()
    };
    let mut jobs: Vec<Job> = Vec::new();
    for (target, build) in pages(args)? {
        match jobs
            .iter_mut()
            .find(|job| job.target.url().origin() == target.url().origin() && job.options.build == build)
        {
            Some(job) if job.options.named_pages.len() + 1 >= MAX_PAGES => {
                bail!(
                    "a scan reads {MAX_PAGES} pages of a site at most, and more of {} are listed",
                    job.target
                )
            }
            Some(job) => job.options.named_pages.push(target.url().clone()),
            None => {
                let reads_folder = args.no_browser && matches!(build, Some(Build::Folder { .. }));
                let max_pages =
                    args.max_pages.unwrap_or(if reads_folder { MAX_PAGES } else { DEFAULT_PAGES });
                jobs.push(Job { target, options: ScanOptions { build, max_pages, ..shared.clone() } });
            }
        }
    }
    match jobs.len() {
        0 => bail!(
            "name a site or a folder to scan, such as example.com or dist, here or under urls in farol.toml"
        ),
        2.. if !shared.headers.is_empty() => {
            bail!("headers and cookies go to one site only, and several are named")
        }
        2.. if args.site.as_origin.is_some() => {
            bail!("--as-origin stands for one site, and several are named")
        }
        _ => Ok(jobs),
    }
}

/// Every page that was named, with what serves it.
fn pages(args: &Args) -> anyhow::Result<Vec<(Target, Option<Build>)>> {
    let locate = |source: &Source| source.locate(args.site.as_origin.as_ref());
    let mut pages: Vec<_> = args.sources.iter().map(locate).collect();
    let listed = args.urls.as_deref().map(|path| url_list::read(path, !pages.is_empty())).transpose()?;
    for entry in listed.into_iter().flatten() {
        pages.push(match entry {
            Entry::Address(target) => locate(&Source::Address(target)),
            Entry::Page(path) => {
                let (site, build) = pages.last().expect("the list checks that a site came first");
                (site.url().join(&path)?.into(), build.clone())
            }
        });
    }
    Ok(pages)
}
