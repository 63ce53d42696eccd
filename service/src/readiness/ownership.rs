//! Three ways to show that a site is yours: its snippet, a meta tag, or a DNS record.

use std::net::SocketAddr;

use farol_crawler::Report;
use farol_store::Site;
use hickory_resolver::Resolver;
use hickory_resolver::config::{NameServerConfig, ResolverConfig};
use hickory_resolver::net::NetError;
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::proto::rr::RData;
use serde::Serialize;
use url::Url;
use utoipa::ToSchema;

use crate::sites::own_origins;

/// What proves ownership besides the snippet.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Proofs {
    /// For the home page's `<head>`.
    pub meta_tag: String,
    /// Null for a site that has no domain name.
    pub dns_record: Option<TxtRecord>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TxtRecord {
    pub name: String,
    pub value: String,
}

impl Proofs {
    pub(super) fn of(site: &Site) -> Self {
        let url = Url::parse(&site.url).ok();
        let domain = url.as_ref().and_then(Url::domain).filter(|domain| domain.contains('.'));
        Self {
            meta_tag: format!(r#"<meta name="farol-verification" content="{}">"#, site.id),
            dns_record: domain.map(|domain| TxtRecord {
                name: format!("_farol.{}", domain.trim_end_matches('.')),
                value: format!("farol-verification={}", site.id),
            }),
        }
    }
}

/// Only the home page counts, and only if it didn't redirect to another site.
pub(super) fn is_shown_in(report: &Report, site: &Site) -> bool {
    let (Some(home), Ok(url)) = (report.pages.first(), Url::parse(&site.url)) else { return false };
    let is_at_home = own_origins(&url)
        .iter()
        .any(|origin| Url::parse(origin).is_ok_and(|own| own.host() == home.url.host()));
    let mut ids = home.beacons.iter().map(|beacon| &beacon.site).chain(&home.verifications);
    is_at_home && ids.any(|id| id.trim() == site.id)
}

impl TxtRecord {
    /// Asks `server`, or else the system's name servers.
    pub(super) async fn is_published(&self, server: Option<SocketAddr>) -> Result<bool, NetError> {
        let resolver = match server {
            Some(address) => {
                let mut server = NameServerConfig::udp_and_tcp(address.ip());
                server.connections.iter_mut().for_each(|connection| connection.port = address.port());
                Resolver::builder_with_config(
                    ResolverConfig::from_parts(None, Vec::new(), vec![server]),
                    TokioRuntimeProvider::default(),
                )
            }
            None => Resolver::builder_tokio()?,
        };
        match resolver.build()?.txt_lookup(format!("{}.", self.name)).await {
            Ok(lookup) => Ok(lookup.answers().iter().any(|record| {
                matches!(&record.data, RData::TXT(text) if text.to_string().trim_matches(['"', ' ']) == self.value)
            })),
            Err(error) if error.is_no_records_found() => Ok(false),
            Err(error) => Err(error),
        }
    }
}
