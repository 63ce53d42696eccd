//! One-time links: the first account, sign-up, password reset, address confirmation and invitations.
//!
//! An account comes into being only when its link is used. So nobody can claim an address that isn't
//! theirs, and asking for a link does the same work whether or not the address has an account.

use farol_store::{Digest, OPERATOR_TEAM, Purpose, Role, Ticket, new_secret};
use jiff::SignedDuration;
use url::Url;

use super::{Session, password};
use crate::mail::{letters, parse_email};
use crate::{Caller, Error, Result, Service};

/// What a link is for, and what its page has to ask.
#[derive(Clone, Debug)]
pub struct Link {
    pub purpose: Purpose,
    /// Empty for the first account, whose address is still to be given.
    pub email: String,
    /// The name of the team that an invitation is to.
    pub team: Option<String>,
    pub has_account: bool,
}

impl Link {
    pub fn asks_for_password(&self) -> bool {
        match self.purpose {
            Purpose::FirstAccount | Purpose::Password => true,
            Purpose::Invitation => !self.has_account,
            Purpose::ConfirmAddress | Purpose::Subscription => false,
        }
    }
}

impl Service {
    /// While the operator has no account, a new link that makes one. Earlier ones stop working.
    pub async fn first_account_link(&self) -> Result<Option<Url>> {
        if !self.database.members(OPERATOR_TEAM).await?.is_empty() {
            return Ok(None);
        }
        self.database.delete_team_tickets(OPERATOR_TEAM, "").await?;
        let ticket = self.ticket(Purpose::FirstAccount, "");
        self.issue_link(&Ticket { team_id: Some(OPERATOR_TEAM.into()), role: Some(Role::Owner), ..ticket })
            .await
            .map(Some)
    }

    pub fn is_sign_up_open(&self) -> bool {
        self.open_sign_up
    }

    pub async fn sign_up(&self, email: &str) -> Result<()> {
        if !self.open_sign_up {
            return Err(Error::Forbidden("Sign-up is by invitation on this server."));
        }
        self.mail_password_link(email, true).await
    }

    pub async fn request_password_reset(&self, email: &str) -> Result<()> {
        self.mail_password_link(email, false).await
    }

    async fn mail_password_link(&self, email: &str, welcomes_newcomers: bool) -> Result<()> {
        let address = parse_email(email)?;
        let link = self.issue_link(&self.ticket(Purpose::Password, address.as_ref())).await?;
        match self.database.user_with_email(address.as_ref()).await? {
            Some(_) => self.mailer.send_in_background(address, letters::password_reset(&link)),
            None if welcomes_newcomers => self.mailer.send_in_background(address, letters::sign_up(&link)),
            None => {}
        }
        Ok(())
    }

    pub async fn resend_confirmation(&self, caller: &Caller) -> Result<()> {
        self.mail_confirmation(&caller.person()?.user.email).await
    }

    async fn mail_confirmation(&self, email: &str) -> Result<()> {
        let link = self.issue_link(&self.ticket(Purpose::ConfirmAddress, email)).await?;
        self.mailer.send_in_background(parse_email(email)?, letters::confirmation(&link));
        Ok(())
    }

    /// Looks at a link without using it up, since mail scanners open links too.
    pub async fn link(&self, secret: &str) -> Result<Link> {
        self.describe(&self.valid_ticket(secret).await?).await
    }

    /// Does what the link is for. If that set a password, they are logged in.
    pub async fn use_link(&self, secret: &str, email: &str, password: &str) -> Result<Option<Session>> {
        let ticket = self.valid_ticket(secret).await?;
        let link = self.describe(&ticket).await?;
        let came_by_mail = ticket.purpose != Purpose::FirstAccount;
        let email = if came_by_mail { ticket.email } else { parse_email(email)?.to_string() };
        if !came_by_mail {
            self.refuse_others_account(&email, password).await?;
        }
        let hash = if link.asks_for_password() { Some(password::hash(password).await?) } else { None };
        if !self.database.use_up_ticket(&Digest::of(secret)).await? {
            return Err(Error::LinkExpired);
        }

        if let (Purpose::Subscription, Some(site_id)) = (ticket.purpose, &ticket.site_id) {
            let is_listed = self.database.confirm_recipient(site_id, &email, self.now()).await?;
            return if is_listed { Ok(None) } else { Err(Error::LinkExpired) };
        }
        let user = self.database.ensure_user(&email, self.now()).await?;
        if came_by_mail {
            self.database.confirm_address(&email, self.now()).await?;
        } else {
            self.mail_confirmation(&email).await?;
        }
        if let Some((team_id, role)) = ticket.team_id.zip(ticket.role) {
            self.database.add_member(&team_id, &user.id, role, ticket.site_id.as_deref()).await?;
        } else if !link.has_account {
            self.own_team(&user).await?;
        }
        let Some(hash) = hash else { return Ok(None) };
        self.database.set_password(&user, &hash).await?;
        self.start_session(&user).await.map(Some)
    }

    /// The first account's link can be used with any address, and must not set the password of one that has its own.
    async fn refuse_others_account(&self, email: &str, password: &str) -> Result<()> {
        match self.database.user_with_email(email).await?.and_then(|user| user.password_hash) {
            Some(hash) if !password::matches(password, Some(&hash)).await => {
                Err(Error::invalid("password", "This address has an account already. Enter its password."))
            }
            _ => Ok(()),
        }
    }

    async fn valid_ticket(&self, secret: &str) -> Result<Ticket> {
        self.database.ticket(&Digest::of(secret), self.now()).await?.ok_or(Error::LinkExpired)
    }

    async fn describe(&self, ticket: &Ticket) -> Result<Link> {
        let user = self.database.user_with_email(&ticket.email).await?;
        let team = match &ticket.team_id {
            Some(id) => Some(self.team_name(id).await?),
            None => None,
        };
        let has_account = user.is_some_and(|user| user.password_hash.is_some());
        Ok(Link { purpose: ticket.purpose, email: ticket.email.clone(), team, has_account })
    }

    pub(crate) fn ticket(&self, purpose: Purpose, email: &str) -> Ticket {
        let lifetime = SignedDuration::from_hours(if purpose == Purpose::Password { 2 } else { 7 * 24 });
        let expires_at = (self.clock.now() + lifetime).into();
        Ticket { purpose, email: email.into(), team_id: None, role: None, site_id: None, expires_at }
    }

    pub(crate) async fn issue_link(&self, ticket: &Ticket) -> Result<Url> {
        let secret = new_secret();
        self.database.insert_ticket(&Digest::of(&secret), ticket).await?;
        Ok(self.base_url.at(&format!("/link/{secret}")))
    }
}
