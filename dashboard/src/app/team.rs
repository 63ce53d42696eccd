//! A team's members and keys, for its owners.

use actix_web::web::{Data, Form, Path, ServiceConfig};
use actix_web::{get, post};
use askama::Template;
use farol_service::Error;
use farol_service::keys::NewKey;
use farol_service::sites::SiteInfo;
use farol_service::teams::{Access, Team};

use super::Throttle;
use super::entry::{Entry, choice};
use super::visit::MemberVisit;
use crate::error::Result;
use crate::page::Page;
use crate::show;

pub fn routes(config: &mut ServiceConfig) {
    config.service((
        team_page,
        rename,
        invite,
        cancel_invitation,
        change_member,
        remove_member,
        create_key,
        revoke_key,
    ));
}

#[derive(Template)]
#[template(path = "app/team.html")]
struct TeamPage<'a> {
    visit: &'a MemberVisit,
    entry: &'a Entry,
    team: Team,
    sites: Vec<SiteInfo>,
    new_key: Option<String>,
}

impl TeamPage<'_> {
    /// The value and label of each kind of access. A viewer of one site is `viewer:SITE`.
    fn access_options(&self) -> Vec<(String, String)> {
        let roles = [("viewer", "Viewer of all sites"), ("editor", "Editor"), ("owner", "Owner")];
        let of_one_site =
            self.sites.iter().map(|site| (format!("viewer:{}", site.id), format!("Viewer of {}", site.name)));
        roles.into_iter().map(|(value, label)| (value.into(), label.into())).chain(of_one_site).collect()
    }

    fn is_access(value: &str, access: &Access) -> bool {
        parse_access("access", value).is_ok_and(|parsed| parsed == *access)
    }

    fn site_name(&self, id: &Option<String>) -> &str {
        self.sites.iter().find(|site| Some(&site.id) == id.as_ref()).map_or("all sites", |site| &site.name)
    }
}

fn parse_access(field: &'static str, value: &str) -> Result<Access, Error> {
    let (role, site) = value.split_once(':').map_or((value, None), |(role, site)| (role, Some(site.into())));
    Ok(Access { role: choice(field, role)?, site })
}

async fn show(visit: &MemberVisit, id: &str, entry: Entry, new_key: Option<String>) -> Result<Page> {
    let team = visit.service.team(&visit.caller, id).await?;
    let mut sites = visit.service.sites(&visit.caller).await?;
    sites.retain(|site| site.team == id);
    let entry = entry.or("team_name", &team.name);
    Ok(entry.show(&TeamPage { visit, entry: &entry, team, sites, new_key }))
}

/// Back to the team's page, with a word on what was done or the form as it was refused.
async fn conclude(
    visit: &MemberVisit,
    id: &str,
    entry: &Entry,
    done: &str,
    outcome: Result<(), Error>,
) -> Result<Page> {
    match outcome {
        Ok(()) => Ok(Page::redirect(&format!("/teams/{id}?done={done}"))),
        Err(error) => show(visit, id, entry.refused(error)?, None).await,
    }
}

#[get("/teams/{team}")]
async fn team_page(visit: MemberVisit, team: Path<String>) -> Result<Page> {
    show(&visit, &team, Entry::default().or("scopes", "read"), None).await
}

#[post("/teams/{team}/name")]
async fn rename(visit: MemberVisit, team: Path<String>, entry: Form<Entry>) -> Result<Page> {
    let renamed = visit.service.rename_team(&visit.caller, &team, entry.get("team_name")).await;
    conclude(&visit, &team, &entry, "saved", renamed).await
}

#[post("/teams/{team}/invitations")]
async fn invite(
    visit: MemberVisit,
    throttle: Data<Throttle>,
    team: Path<String>,
    entry: Form<Entry>,
) -> Result<Page> {
    let email = entry.get("email");
    throttle.mail(&visit.request, email)?;
    let invited = async {
        visit.service.invite(&visit.caller, &team, email, parse_access("access", entry.get("access"))?).await
    };
    conclude(&visit, &team, &entry, "mailed", invited.await).await
}

#[post("/teams/{team}/invitations/cancel")]
async fn cancel_invitation(visit: MemberVisit, team: Path<String>, entry: Form<Entry>) -> Result<Page> {
    let canceled = visit.service.cancel_invitation(&visit.caller, &team, entry.get("invited")).await;
    conclude(&visit, &team, &entry, "saved", canceled).await
}

#[post("/teams/{team}/members/{member}")]
async fn change_member(visit: MemberVisit, path: Path<(String, String)>, entry: Form<Entry>) -> Result<Page> {
    let (team, member) = &*path;
    let changed = async {
        visit
            .service
            .change_member(&visit.caller, team, member, parse_access("member", entry.get("member"))?)
            .await
    };
    match changed.await {
        // They may just have given up the right to see the team's page.
        Ok(()) if *member == visit.caller.person()?.user.id => Ok(Page::redirect("/account?done=saved")),
        outcome => conclude(&visit, team, &entry, "saved", outcome).await,
    }
}

#[post("/teams/{team}/members/{member}/remove")]
async fn remove_member(visit: MemberVisit, path: Path<(String, String)>) -> Result<Page> {
    let (team, member) = &*path;
    let removed = visit.service.remove_member(&visit.caller, team, member).await;
    conclude(&visit, team, &Entry::default(), "saved", removed).await
}

#[post("/teams/{team}/keys")]
async fn create_key(visit: MemberVisit, team: Path<String>, entry: Form<Entry>) -> Result<Page> {
    let created = async {
        let scopes = entry.all("scopes").map(|scope| choice("scopes", scope)).collect::<Result<_, _>>()?;
        let site = Some(entry.get("site")).filter(|site| !site.is_empty()).map(String::from);
        visit
            .service
            .create_key(&visit.caller, &team, NewKey { name: entry.get("name").into(), scopes, site })
            .await
    };
    match created.await {
        Ok(secret) => show(&visit, &team, Entry::default(), Some(secret)).await,
        Err(error) => show(&visit, &team, entry.refused(error)?, None).await,
    }
}

#[post("/teams/{team}/keys/{key}/revoke")]
async fn revoke_key(visit: MemberVisit, path: Path<(String, String)>) -> Result<Page> {
    let (team, key) = &*path;
    let revoked = visit.service.revoke_key(&visit.caller, team, key).await;
    conclude(&visit, team, &Entry::default(), "saved", revoked).await
}
