//! Who gets a site's mail, and what became of each delivery.

use farol_store::{Delivery, Purpose, Recipient, Role, Ticket};
use serde::Serialize;
use utoipa::ToSchema;

use super::WebhookInfo;
use crate::mail::{letters, parse_email};
use crate::{Caller, Error, Result, Service, json};

const MAX_RECIPIENTS: usize = 20;
const DELIVERIES_SHOWN: i64 = 50;
/// Only owners may see who is in a team.
const MEMBER: &str = "a member of the team";

/// Where a site's reports and alerts go, besides to the members of its team.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Notifications {
    pub recipients: Vec<Recipient>,
    pub webhooks: Vec<WebhookInfo>,
    /// The latest, the newest first.
    pub deliveries: Vec<Delivery>,
}

impl Service {
    pub async fn notifications(&self, caller: &Caller, site: &str) -> Result<Notifications> {
        let role = caller.role_on(&self.site_for(caller, site, Role::Editor).await?);
        let recipients = self.database.site_recipients(site).await?;
        let mut deliveries = self.database.site_deliveries(site, DELIVERIES_SHOWN).await?;
        let is_known = |email: &String| {
            role == Some(Role::Owner)
                || caller.person().is_ok_and(|person| person.user.email == *email)
                || recipients.iter().any(|recipient| recipient.email == *email)
        };
        for mail in
            deliveries.iter_mut().filter(|each| each.webhook_id.is_none() && !is_known(&each.recipient))
        {
            // A mail server's refusal may quote the address.
            mail.error = mail.error.take().map(|error| error.replace(&mail.recipient, "…"));
            mail.recipient = MEMBER.into();
        }
        let webhooks = self.database.site_webhooks(site).await?.into_iter().map(Into::into).collect();
        Ok(Notifications { recipients, webhooks, deliveries })
    }

    /// Mails the address a link. It gets nothing more unless that is used.
    pub async fn add_recipient(&self, caller: &Caller, site: &str, email: &str) -> Result<()> {
        let site = self.site_for(caller, site, Role::Editor).await?;
        let address = parse_email(email)?;
        if self.database.site_recipients(&site.id).await?.len() >= MAX_RECIPIENTS {
            return Err(Error::invalid(
                "email",
                format!("A site can have {MAX_RECIPIENTS} recipients. Remove one first."),
            ));
        }
        self.database.insert_recipient(&site.id, address.as_ref()).await?;
        let ticket =
            Ticket { site_id: Some(site.id.clone()), ..self.ticket(Purpose::Subscription, address.as_ref()) };
        self.mailer.send(address, letters::subscription(site.name(), &self.issue_link(&ticket).await?)).await
    }

    pub async fn remove_recipient(&self, caller: &Caller, site: &str, email: &str) -> Result<()> {
        self.site_for(caller, site, Role::Editor).await?;
        Ok(self.database.delete_recipient(site, parse_email(email)?.as_ref()).await?)
    }

    /// Mails the latest report to the caller.
    pub async fn send_report_now(&self, caller: &Caller, site: &str) -> Result<()> {
        self.site_for(caller, site, Role::Viewer).await?;
        let user = &caller.person()?.user;
        user.confirmed_at.ok_or(Error::Forbidden(
            "Confirm your address first. Your account's page can send the link again.",
        ))?;
        self.queue_preview(caller, site, &user.email, None).await
    }

    pub(super) async fn queue_preview(
        &self,
        caller: &Caller,
        site: &str,
        recipient: &str,
        webhook_id: Option<&str>,
    ) -> Result<()> {
        let report = json::write(&self.weekly_report(caller, site, None).await?);
        Ok(self.database.queue_preview(site, recipient, webhook_id, &report, self.now()).await?)
    }
}
