//! Who may do what. Every check of a right is made here.

use farol_store::{ApiKey, Membership, Role, Scope, Site, SiteBrief, User};

use crate::{Error, Result, Service};

/// Who is asking.
#[derive(Clone)]
pub enum Caller {
    Stranger,
    /// Whoever runs `farol` commands on the server.
    Operator,
    Person(Person),
    Key(ApiKey),
    /// Someone with the share link of this site.
    Guest {
        site_id: String,
    },
}

/// Someone who is logged in.
#[derive(Clone)]
pub struct Person {
    pub user: User,
    pub memberships: Vec<Membership>,
}

/// A role in a team, for all of its sites or for one.
#[derive(Clone, Copy)]
struct Grant<'a> {
    team_id: &'a str,
    site_id: Option<&'a str>,
    role: Role,
}

impl Caller {
    pub fn person(&self) -> Result<&Person> {
        match self {
            Self::Person(person) => Ok(person),
            _ => Err(Error::Unauthenticated),
        }
    }

    pub fn role_on(&self, site: &Site) -> Option<Role> {
        match self {
            Self::Guest { site_id } => (*site_id == site.id).then_some(Role::Viewer),
            _ => self.role_in(&site.team_id, Some(&site.id)),
        }
    }

    /// The role that they have for one site of a team, or with `None` for the team as a whole.
    fn role_in(&self, team_id: &str, site_id: Option<&str>) -> Option<Role> {
        let applies =
            |grant: &Grant| grant.team_id == team_id && (grant.site_id.is_none() || grant.site_id == site_id);
        match self {
            Self::Operator => Some(Role::Owner),
            _ => self.grants().into_iter().find(applies).map(|grant| grant.role),
        }
    }

    fn grants(&self) -> Vec<Grant<'_>> {
        match self {
            Self::Person(person) => (person.memberships.iter())
                .map(|Membership { team_id, site_id, role, .. }| Grant {
                    team_id,
                    site_id: site_id.as_deref(),
                    role: *role,
                })
                .collect(),
            Self::Key(ApiKey { team_id, site_id, scopes, .. }) => {
                let role = scopes.iter().filter_map(|&scope| role_of(scope)).max();
                role.map(|role| Grant { team_id, site_id: site_id.as_deref(), role }).into_iter().collect()
            }
            Self::Stranger | Self::Operator | Self::Guest { .. } => Vec::new(),
        }
    }

    /// Fails unless they have at least the `needed` role in the whole team.
    pub(crate) fn require_in_team(&self, team_id: &str, needed: Role) -> Result<()> {
        self.require(self.role_in(team_id, None), needed, "team")
    }

    fn require(&self, role: Option<Role>, needed: Role, what: &'static str) -> Result<()> {
        match (self, role) {
            (_, Some(role)) if role >= needed => Ok(()),
            (Self::Stranger, _) => Err(Error::Unauthenticated),
            (Self::Key(_), _) if role.is_some() || self.grants().is_empty() => {
                Err(Error::Forbidden("This key lacks the scope for that."))
            }
            (_, Some(_)) if needed == Role::Owner => {
                Err(Error::Forbidden("Only an owner of the team can do that."))
            }
            (_, Some(_)) => Err(Error::NEEDS_EDITOR),
            (_, None) => Err(Error::NotFound(what)),
        }
    }
}

fn role_of(scope: Scope) -> Option<Role> {
    match scope {
        Scope::Ingest => None,
        Scope::Read => Some(Role::Viewer),
        Scope::Write => Some(Role::Editor),
        Scope::Admin => Some(Role::Owner),
    }
}

impl Service {
    /// The site, if `caller` has at least the `needed` role on it.
    pub(crate) async fn site_for(&self, caller: &Caller, id: &str, needed: Role) -> Result<Site> {
        let site = self.database.site(id).await?;
        caller.require(site.as_ref().and_then(|site| caller.role_on(site)), needed, "site")?;
        site.ok_or(Error::NotFound("site"))
    }

    /// Every site in the teams of `caller` that they may see.
    pub(crate) async fn sites_for(&self, caller: &Caller) -> Result<Vec<SiteBrief>> {
        if matches!(caller, Caller::Stranger) {
            return Err(Error::Unauthenticated);
        }
        let mut sites = Vec::new();
        for grant in caller.grants() {
            let of_team = self.database.team_sites(grant.team_id).await?.into_iter();
            sites.extend(of_team.filter(|site| grant.site_id.is_none_or(|id| id == site.id)));
        }
        Ok(sites)
    }
}
