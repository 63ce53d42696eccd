//! What ingest needs to know of each site, kept in memory so that a request costs no query.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use farol_store::usage::{Dimension, Moment, Period, Query, Span, Usage};
use farol_store::{Database, Digest, Result, Scope, Site};
use foldhash::HashMap;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::names::Names;

/// How long a change made by another process can go unnoticed.
const FRESH_FOR: SignedDuration = SignedDuration::from_secs(5);
const MAX_TOOLS: usize = 500;
const MAX_PAGES: usize = 200;

pub struct Directory {
    database: Database,
    usage: Usage,
    profiles: RwLock<HashMap<String, Arc<Profile>>>,
}

pub struct Profile {
    site: Site,
    zone: TimeZone,
    ingest_keys: Vec<Digest>,
    names: Arc<Mutex<MonthNames>>,
    revision: u64,
    loaded_at: Timestamp,
}

pub struct MonthNames {
    month: Period,
    pub tools: Names,
    pub pages: Names,
}

impl Directory {
    pub fn new(database: Database, usage: Usage) -> Self {
        Self { database, usage, profiles: RwLock::default() }
    }

    pub async fn profile(&self, id: &str, now: Timestamp) -> Result<Option<Arc<Profile>>> {
        let cached = self.cached(id);
        let is_fresh = |profile: &Arc<Profile>| {
            profile.revision == self.database.revision()
                && now.duration_since(profile.loaded_at).abs() < FRESH_FOR
        };
        if cached.as_ref().is_some_and(is_fresh) {
            return Ok(cached);
        }
        // Boxed, so that the common path has a small future. If the database is away, counting goes on.
        Box::pin(self.reload(id, now)).await.or_else(|error| cached.map(Some).ok_or(error))
    }

    fn cached(&self, id: &str) -> Option<Arc<Profile>> {
        self.profiles.read().unwrap_or_else(PoisonError::into_inner).get(id).cloned()
    }

    async fn reload(&self, id: &str, now: Timestamp) -> Result<Option<Arc<Profile>>> {
        let revision = self.database.revision();
        let Some(site) = self.database.site(id).await? else {
            self.profiles.write().unwrap_or_else(PoisonError::into_inner).remove(id);
            return Ok(None);
        };
        let keys = self.database.team_keys(&site.team_id).await?.into_iter();
        let ingest_keys = keys.filter(|key| key.covers(&site) && key.scopes.contains(&Scope::Ingest));
        let ingest_keys = ingest_keys.map(|key| key.digest).collect();

        let zone = site.zone();
        let names = self.month_names(id, Period::month(zone.to_datetime(now).date())).await?;
        let profile = Arc::new(Profile { site, zone, ingest_keys, names, revision, loaded_at: now });
        profile.vouch_for_known_names();
        self.profiles.write().unwrap_or_else(PoisonError::into_inner).insert(id.into(), profile.clone());
        Ok(Some(profile))
    }

    async fn month_names(&self, id: &str, month: Period) -> Result<Arc<Mutex<MonthNames>>> {
        let current = || self.cached(id).filter(|profile| profile.names().month == month);
        if let Some(profile) = current() {
            return Ok(profile.names.clone());
        }
        let counted = async |dimension, limit| -> Result<Names> {
            let query = Query { site: id.into(), dimension, name: None, spans: vec![Span::only(month)] };
            Ok(Names::new(limit, self.usage.read_local(query).await?.into_iter().map(|row| row.name)))
        };
        let tools = counted(Dimension::Tool, MAX_TOOLS).await?;
        let pages = counted(Dimension::Page, MAX_PAGES).await?;
        // Another request may have got there first, and already admitted names.
        Ok(current().map_or_else(
            || Arc::new(Mutex::new(MonthNames { month, tools, pages })),
            |profile| profile.names.clone(),
        ))
    }
}

impl Profile {
    pub fn accepts_origin(&self, origin: &str) -> bool {
        self.site.settings.accepts_origin(origin)
    }

    pub fn is_paused(&self) -> bool {
        self.site.paused_at.is_some()
    }

    pub fn accepts_key(&self, key: &str) -> bool {
        self.ingest_keys.contains(&Digest::of(key))
    }

    pub fn moment(&self, time: Timestamp) -> Moment {
        Moment::new(time, &self.zone)
    }

    pub fn names(&self) -> MutexGuard<'_, MonthNames> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn vouch_for_known_names(&self) {
        const NO_PAGE: &str = "";
        let mut names = self.names();
        names.tools.vouch_for(self.site.scanned_tools.iter().map(String::as_str));
        names.pages.vouch_for(self.site.settings.page_patterns.iter().map(String::as_str).chain([NO_PAGE]));
    }
}
