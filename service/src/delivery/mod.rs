//! Gets reports and alerts to their recipients, by mail and by webhook, and tries again when that fails.

mod recipients;
mod request;
mod subscriptions;
mod webhooks;

use farol_store::DeliveryStatus::{Failed, Pending, Sent, Withdrawn};
pub use farol_store::{Delivery, DeliveryStatus, Recipient, Topic, WebhookFormat};
use futures_util::future::try_join_all;
use jiff::{SignedDuration, Timestamp};

pub use self::recipients::Notifications;
pub use self::subscriptions::Subscriptions;
pub use self::webhooks::{NewWebhook, WebhookInfo};
use crate::mail::parse_email;
use crate::notice::{Failure, Notice};
use crate::watch::{Alerts, Schedule};
use crate::weekly::Digest;
use crate::{Result, Service, json};

/// So many at once that a few silent recipients hold up no others.
const SENDERS: usize = 16;
/// Longer than any attempt can take.
const LEASE: SignedDuration = SignedDuration::from_mins(2);
/// The pause after each failed attempt. After the last, the delivery has failed.
const BACK_OFF_MINUTES: [i64; 7] = [1, 5, 30, 2 * 60, 6 * 60, 12 * 60, 24 * 60];
/// How long a digest waits for a site whose report is overdue.
const DIGEST_PATIENCE: SignedDuration = SignedDuration::from_hours(2);
const DIGEST_RECHECK: SignedDuration = SignedDuration::from_mins(1);

impl Service {
    /// Attempts every delivery that is due.
    pub async fn deliver_due(&self) -> farol_store::Result<()> {
        // One sender looks first, so that an idle server makes one query and not many.
        let Some(first) = self.claim_delivery().await? else { return Ok(()) };
        let mut first = Some(first);
        try_join_all((0..SENDERS).map(|_| self.keep_delivering(first.take()))).await.map(drop)
    }

    async fn keep_delivering(&self, first: Option<Delivery>) -> farol_store::Result<()> {
        let mut next = if first.is_some() { first } else { self.claim_delivery().await? };
        while let Some(mut delivery) = next {
            // If the store failed, that is logged, and the delivery comes up again when its lease ends.
            if self.advance(&mut delivery).await.is_ok() {
                self.database.update_delivery(&delivery).await?;
            }
            next = self.claim_delivery().await?;
        }
        Ok(())
    }

    async fn claim_delivery(&self) -> farol_store::Result<Option<Delivery>> {
        self.database.claim_delivery(self.now(), (self.clock.now() + LEASE).into()).await
    }

    async fn advance(&self, delivery: &mut Delivery) -> Result<()> {
        if let Some(time) = self.digest_waits_until(delivery).await? {
            delivery.due_at = time.into();
            return Ok(());
        }
        let bodies = self.database.seal_delivery(delivery).await?;
        if bodies.is_empty() {
            delivery.status = Withdrawn;
            return Ok(());
        }
        let failure = self.attempt(delivery, &bodies).await?.err();
        let pause = BACK_OFF_MINUTES.get(delivery.attempts as usize);
        delivery.attempts += 1;
        delivery.status = match (&failure, pause) {
            (None, _) => Sent,
            (Some(Failure { is_permanent: false, .. }), Some(&minutes)) => {
                delivery.due_at = (self.clock.now() + SignedDuration::from_mins(minutes)).into();
                Pending
            }
            (Some(_), _) => Failed,
        };
        delivery.error = failure.map(|failure| failure.reason);
        Ok(())
    }

    /// Someone's digest goes out when the last of their sites has its report.
    async fn digest_waits_until(&self, delivery: &Delivery) -> Result<Option<Timestamp>> {
        let is_digest = delivery.topic == Topic::Reports && delivery.webhook_id.is_none();
        let Some(week) = delivery.occasion.parse().ok().filter(|_| is_digest) else { return Ok(None) };
        let sites = self.database.unreported_sites(&delivery.recipient, &delivery.occasion).await?;
        let due_times = sites
            .iter()
            .map(Schedule::of)
            .filter(|schedule| week >= schedule.first_week)
            .map(|schedule| schedule.report_time(week));
        let Some(last_due) = due_times.max() else { return Ok(None) };
        let now = self.clock.now();
        let deadline = last_due.max(delivery.created_at.timestamp()) + DIGEST_PATIENCE;
        Ok((now < deadline).then(|| last_due.max(now + DIGEST_RECHECK)))
    }

    async fn attempt(&self, delivery: &Delivery, bodies: &[String]) -> Result<Result<(), Failure>> {
        let notice: Box<dyn Notice> = match delivery.topic {
            Topic::Alerts => Box::new(json::read::<Alerts>(&bodies[0])?),
            Topic::Reports | Topic::Preview => {
                Box::new(Digest::new(bodies.iter().map(|body| json::read(body)).collect::<Result<_>>()?))
            }
        };
        if let Some(id) = &delivery.webhook_id {
            let Some(webhook) = self.database.webhook(id).await? else {
                return Ok(Err(Failure::permanent("the webhook was deleted")));
            };
            let payload = request::payload(webhook.format, delivery, &*notice, json::read(&bodies[0])?);
            return Ok(request::post(
                &webhook,
                &delivery.id,
                payload,
                self.clock.now(),
                self.scan_settings().scanner.reach,
            )
            .await);
        }
        let unsubscribe = self.unsubscribe_link(&delivery.recipient, delivery.topic).await?;
        Ok(self
            .mailer
            .send_notice(&delivery.id, parse_email(&delivery.recipient)?, &*notice, &unsubscribe)
            .await)
    }
}
