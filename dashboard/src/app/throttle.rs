use actix_web::HttpRequest;
use farol_service::accounts::canonical_email;
use farol_web::{Gate, Problem, RateLimit, per_hour, per_minute};

/// Limits on guessing passwords and on causing mail, for each sender and for each address.
pub struct Throttle {
    gate: Gate,
    passwords_by_sender: RateLimit,
    passwords_by_sender_and_address: RateLimit,
    /// Looser, so that one sender can't lock someone out.
    passwords_by_address: RateLimit,
    mails_by_sender: RateLimit,
    mails_by_address: RateLimit,
}

impl Throttle {
    pub fn new(gate: Gate) -> Self {
        let attempts = |quota| gate.rate_limit("attempts", quota);
        let mails = |quota| gate.rate_limit("mails were asked for", quota);
        Self {
            passwords_by_sender: attempts(per_minute(10, 20)),
            passwords_by_sender_and_address: attempts(per_minute(1, 10)),
            passwords_by_address: attempts(per_minute(10, 50)),
            mails_by_sender: mails(per_hour(30, 30)),
            mails_by_address: mails(per_hour(4, 4)),
            gate,
        }
    }

    pub fn password_attempt(&self, request: &HttpRequest, email: &str) -> Result<(), Problem> {
        let (sender, email) = (self.gate.sender(request), canonical_email(email).ok());
        self.passwords_by_sender.check(sender)?;
        self.passwords_by_sender_and_address.check((sender, &email))?;
        self.passwords_by_address.check(&email)
    }

    pub fn mail(&self, request: &HttpRequest, email: &str) -> Result<(), Problem> {
        self.message(request)?;
        canonical_email(email).map_or(Ok(()), |email| self.mails_by_address.check(email))
    }

    /// For a message that goes to no mailbox.
    pub fn message(&self, request: &HttpRequest) -> Result<(), Problem> {
        self.mails_by_sender.check(self.gate.sender(request))
    }
}
