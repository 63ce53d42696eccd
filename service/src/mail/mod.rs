//! Sends mail by SMTP, or leaves it in a folder.

pub(crate) mod letters;

use std::error::Error as StdError;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use farol_store::new_id;
use jiff::Timestamp;
pub use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

use self::letters::Letter;
use crate::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Mailer {
    pub from: Mailbox,
    pub outlet: Outlet,
}

#[derive(Clone)]
pub enum Outlet {
    Smtp(SmtpUrl),
    /// Each message becomes an `.eml` file here.
    Folder(PathBuf),
}

/// `smtps://USER:PASSWORD@HOST`, `smtp://…?tls=required` for STARTTLS, or `smtp://HOST:PORT` in the clear.
#[derive(Clone)]
pub struct SmtpUrl(AsyncSmtpTransport<Tokio1Executor>);

impl FromStr for SmtpUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut url: url::Url =
            text.parse().map_err(|_| "expected an address such as smtps://user:password@host")?;
        // A password never travels in the clear unless the operator spells that out.
        if url.scheme() == "smtp" && url.password().is_some() && url.query().is_none() {
            url.set_query(Some("tls=required"));
        }
        let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url.as_str());
        Ok(Self(transport.map_err(|_| "expected an smtp:// or smtps:// address")?.build()))
    }
}

impl Mailer {
    pub(crate) async fn send(&self, to: Address, letter: Letter) -> Result<()> {
        self.deliver(to, letter).await.map_err(|cause| {
            tracing::error!("A mail could not be sent: {cause}");
            Error::Mail
        })
    }

    /// Returns at once, so that the time taken says nothing of whether a mail went out.
    pub(crate) fn send_in_background(&self, to: Address, letter: Letter) {
        let mailer = self.clone();
        tokio::spawn(async move { mailer.send(to, letter).await });
    }

    async fn deliver(&self, to: Address, letter: Letter) -> Result<(), Box<dyn StdError + Send + Sync>> {
        let id = new_id();
        let message = Message::builder()
            .from(self.from.clone())
            .to(to.into())
            .message_id(Some(format!("<{id}@{}>", self.from.email.domain())))
            .subject(letter.subject)
            .header(ContentType::TEXT_PLAIN)
            .body(letter.text)?;
        match &self.outlet {
            Outlet::Smtp(SmtpUrl(server)) => {
                drop(tokio::time::timeout(TIMEOUT, server.send(message)).await??)
            }
            Outlet::Folder(folder) => {
                let path =
                    folder.join(format!("{}-{id}.eml", Timestamp::now().strftime("%Y%m%d-%H%M%S%.3f")));
                tokio::fs::create_dir_all(folder).await?;
                tokio::fs::write(&path, message.formatted()).await?;
                tracing::info!("No SMTP server is set, so a mail was written to {}", path.display());
            }
        }
        Ok(())
    }
}

/// Addresses are compared in lower case.
pub(crate) fn parse_email(text: &str) -> Result<Address> {
    let mailbox = text.trim().to_lowercase().parse::<Mailbox>();
    mailbox
        .map(|mailbox| mailbox.email)
        .map_err(|_| Error::invalid("email", "Enter an e-mail address, such as name@example.com."))
}
