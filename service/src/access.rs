//! Who may do what.

use farol_store::{ApiKey, Scope, Site};

use crate::{Error, Result, Service};

/// Who is asking.
#[derive(Clone, Debug)]
pub enum Caller {
    Stranger,
    /// Whoever runs `farol` commands on the server.
    Operator,
    Key(ApiKey),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    View,
    Edit,
}

impl Service {
    /// The site, if `caller` may do what `needed` says with it.
    pub(crate) async fn site_for(&self, caller: &Caller, id: &str, needed: Permission) -> Result<Site> {
        let site = self.database.site(id).await?;
        match caller {
            Caller::Stranger => Err(Error::Unauthenticated),
            Caller::Operator => site.ok_or(Error::NotFound("site")),
            Caller::Key(key) => {
                let site = site.filter(|site| key.covers(site)).ok_or(Error::NotFound("site"))?;
                let scope = if needed == Permission::View { Scope::Read } else { Scope::Write };
                key.scopes
                    .contains(&scope)
                    .then_some(site)
                    .ok_or(Error::Forbidden("This key lacks the scope for that."))
            }
        }
    }
}
