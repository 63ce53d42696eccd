//! Sends mail by SMTP, or leaves it in a folder.

pub(crate) mod letters;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use farol_crawler::text::printable;
use farol_store::new_id;
use jiff::Timestamp;
pub use lettre::message::Mailbox;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{MessageBuilder, MultiPart};
use lettre::transport::smtp::response::Category;
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};

use self::letters::Letter;
use crate::notice::{Failure, Notice};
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

impl SmtpUrl {
    /// Connects and logs in, without sending anything.
    pub async fn check(&self) -> Result<(), String> {
        match tokio::time::timeout(TIMEOUT, self.0.test_connection()).await {
            Ok(Ok(true)) => Ok(()),
            Ok(Err(error)) => Err(error.to_string()),
            _ => Err("the mail server gave no answer".into()),
        }
    }
}

impl Mailer {
    pub(crate) async fn send(&self, to: Address, letter: Letter) -> Result<()> {
        let id = new_id();
        let message =
            self.envelope(&id, to, letter.subject).header(ContentType::TEXT_PLAIN).body(letter.text);
        self.hand_over(&id, message).await.map_err(|failure| {
            tracing::error!("A mail could not be sent: {}", failure.reason);
            Error::Mail
        })
    }

    /// Returns at once, so that the time taken says nothing of whether a mail went out.
    pub(crate) fn send_in_background(&self, to: Address, letter: Letter) {
        let mailer = self.clone();
        tokio::spawn(async move { mailer.send(to, letter).await });
    }

    /// Every attempt with one `id` has the same Message-ID, by which mailboxes drop a repeat.
    pub(crate) async fn send_notice(
        &self,
        id: &str,
        to: Address,
        notice: &dyn Notice,
        unsubscribe: &str,
    ) -> Result<(), Failure> {
        let header = |name, value: String| HeaderValue::new(HeaderName::new_from_ascii_str(name), value);
        let text = format!("{}\nUnsubscribe: {unsubscribe}\n", notice.text());
        let message = (self.envelope(id, to, &printable(&notice.subject())))
            .raw_header(header("List-Unsubscribe", format!("<{unsubscribe}>")))
            .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click".into()))
            .raw_header(header("Auto-Submitted", "auto-generated".into()))
            .multipart(MultiPart::alternative_plain_html(text, notice.html(Some(unsubscribe))));
        self.hand_over(id, message).await
    }

    fn envelope(&self, id: &str, to: Address, subject: &str) -> MessageBuilder {
        let message_id = format!("<{id}@{}>", self.from.email.domain());
        Message::builder().from(self.from.clone()).to(to.into()).message_id(Some(message_id)).subject(subject)
    }

    async fn hand_over(
        &self,
        id: &str,
        message: Result<Message, lettre::error::Error>,
    ) -> Result<(), Failure> {
        let outcome = async { self.dispatch(id, message.map_err(Failure::permanent)?).await }.await;
        outcome.inspect_err(|_| metrics::counter!("farol_mail_failures_total").increment(1))
    }

    async fn dispatch(&self, id: &str, message: Message) -> Result<(), Failure> {
        match &self.outlet {
            Outlet::Smtp(SmtpUrl(server)) => {
                let answer = tokio::time::timeout(TIMEOUT, server.send(message)).await;
                let answer =
                    answer.map_err(|_| Failure::temporary("the mail server gave no answer in time"))?;
                answer.map(drop).map_err(|error| {
                    // 53x refuses the server's own log-in, which the operator can mend in time for a retry.
                    let is_about_log_in =
                        error.status().is_some_and(|code| code.category == Category::Unspecified3);
                    Failure {
                        is_permanent: error.is_permanent() && !is_about_log_in,
                        reason: error.to_string(),
                    }
                })
            }
            Outlet::Folder(folder) => {
                let path =
                    folder.join(format!("{}-{id}.eml", Timestamp::now().strftime("%Y%m%d-%H%M%S%.3f")));
                tokio::fs::create_dir_all(folder).await.map_err(Failure::temporary)?;
                tokio::fs::write(&path, message.formatted()).await.map_err(Failure::temporary)?;
                tracing::info!("No SMTP server is set, so a mail was written to {}", path.display());
                Ok(())
            }
        }
    }
}

/// Addresses are compared in lower case.
pub(crate) fn parse_email(text: &str) -> Result<Address> {
    let mailbox = text.trim().to_lowercase().parse::<Mailbox>();
    mailbox
        .map(|mailbox| mailbox.email)
        .map_err(|_| Error::invalid("email", "Enter an e-mail address, such as name@example.com."))
}
