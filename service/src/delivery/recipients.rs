//! Choosing who hears about a site, and about what.

use farol_store::{Delivery, Purpose, Recipient, Role, Ticket, Topic, Webhook, WebhookFormat, new_id};
use serde::{Deserialize, Serialize};
use url::Url;
use utoipa::ToSchema;

use super::webhook;
use crate::mail::{letters, parse_email};
use crate::{Caller, Error, Result, Service, json};

const MAX_RECIPIENTS: usize = 20;
const MAX_WEBHOOKS: usize = 5;
const DELIVERIES_SHOWN: i64 = 50;

/// Where a site's reports and alerts go, besides to the members of its team.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Notifications {
    pub recipients: Vec<Recipient>,
    pub webhooks: Vec<WebhookInfo>,
    /// The latest, the newest first.
    pub deliveries: Vec<Delivery>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct WebhookInfo {
    pub id: String,
    pub url: String,
    pub format: WebhookFormat,
    /// For checking signatures.
    pub secret: String,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    pub url: String,
    #[serde(default)]
    pub format: WebhookFormat,
}

/// Which mail an address wants, for all of its sites.
#[derive(Clone, Debug)]
pub struct Subscriptions {
    pub email: String,
    /// Stands for the address in links, which need no log-in.
    pub token: String,
    pub reports: bool,
    pub alerts: bool,
}

impl From<Webhook> for WebhookInfo {
    fn from(Webhook { id, url, format, secret, .. }: Webhook) -> Self {
        Self { id, url, format, secret }
    }
}

impl Service {
    pub async fn notifications(&self, caller: &Caller, site: &str) -> Result<Notifications> {
        self.site_for(caller, site, Role::Editor).await?;
        Ok(Notifications {
            recipients: self.database.site_recipients(site).await?,
            webhooks: self.database.site_webhooks(site).await?.into_iter().map(Into::into).collect(),
            deliveries: self.database.site_deliveries(site, DELIVERIES_SHOWN).await?,
        })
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

    pub async fn add_webhook(
        &self,
        caller: &Caller,
        site: &str,
        NewWebhook { url, format }: NewWebhook,
    ) -> Result<WebhookInfo> {
        self.site_for(caller, site, Role::Editor).await?;
        let url = Url::parse(url.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().len() <= 2000);
        let url = url.ok_or_else(|| {
            Error::invalid("url", "Enter the webhook's whole address, starting with https://.")
        })?;
        webhook::guard(&url, self.scan_settings().scanner.reach)
            .await
            .map_err(|error| Error::invalid("url", format!("This address can't be used: {error}.")))?;
        if self.database.site_webhooks(site).await?.len() >= MAX_WEBHOOKS {
            return Err(Error::invalid(
                "url",
                format!("A site can have {MAX_WEBHOOKS} webhooks. Remove one first."),
            ));
        }
        let webhook = Webhook {
            id: new_id(),
            site_id: site.into(),
            url: url.into(),
            format,
            secret: webhook::draw_secret(),
        };
        self.database.insert_webhook(&webhook).await?;
        Ok(webhook.into())
    }

    pub async fn remove_webhook(&self, caller: &Caller, site: &str, id: &str) -> Result<()> {
        self.check_webhook(caller, site, id).await?;
        Ok(self.database.delete_webhook(id).await?)
    }

    /// Sends last week's report to a webhook, to try it out.
    pub async fn test_webhook(&self, caller: &Caller, site: &str, id: &str) -> Result<()> {
        self.check_webhook(caller, site, id).await?;
        self.queue_preview(caller, site, id, Some(id)).await
    }

    /// Mails last week's report to the caller.
    pub async fn send_report_now(&self, caller: &Caller, site: &str) -> Result<()> {
        self.site_for(caller, site, Role::Viewer).await?;
        let user = &caller.person()?.user;
        user.confirmed_at.ok_or(Error::Forbidden(
            "Confirm your address first. Your account's page can send the link again.",
        ))?;
        self.queue_preview(caller, site, &user.email, None).await
    }

    async fn queue_preview(
        &self,
        caller: &Caller,
        site: &str,
        recipient: &str,
        webhook_id: Option<&str>,
    ) -> Result<()> {
        let report = json::write(&self.weekly_report(caller, site, None).await?);
        Ok(self.database.queue_preview(site, recipient, webhook_id, &report, self.now()).await?)
    }

    async fn check_webhook(&self, caller: &Caller, site: &str, id: &str) -> Result<()> {
        self.site_for(caller, site, Role::Editor).await?;
        self.database
            .webhook(id)
            .await?
            .filter(|webhook| webhook.site_id == site)
            .map(drop)
            .ok_or(Error::NotFound("webhook"))
    }

    pub async fn own_subscriptions(&self, caller: &Caller) -> Result<Subscriptions> {
        self.subscriptions(&self.database.mailbox_token(&caller.person()?.user.email).await?).await
    }

    pub async fn subscriptions(&self, token: &str) -> Result<Subscriptions> {
        let email = self.database.mailbox_address(token).await?.ok_or(Error::NotFound("subscription"))?;
        let declined = self.database.unsubscribed_topics(&email).await?;
        let [reports, alerts] = [Topic::Reports, Topic::Alerts].map(|topic| !declined.contains(&topic));
        Ok(Subscriptions { email, token: token.into(), reports, alerts })
    }

    pub async fn set_subscribed(&self, token: &str, topic: Topic, subscribed: bool) -> Result<()> {
        let Subscriptions { email, .. } = self.subscriptions(token).await?;
        // A preview comes only on request, so its unsubscribe link means the reports.
        let topic = if topic == Topic::Preview { Topic::Reports } else { topic };
        Ok(self.database.set_subscribed(&email, topic, subscribed).await?)
    }

    pub(super) async fn unsubscribe_link(&self, email: &str, topic: Topic) -> Result<String> {
        let topic = if topic == Topic::Alerts { "alerts" } else { "reports" };
        Ok(self
            .base_url
            .at(&format!("/unsubscribe/{}/{topic}", self.database.mailbox_token(email).await?))
            .into())
    }
}
