use actix_web::HttpRequest;
use farol_service::accounts::canonical_email;
use farol_web::{Gate, Problem, RateLimit, per_hour, per_minute};

/// Limits on guessing passwords and on causing mail, for each sender and for each address.
pub struct Throttle {
    gate: Gate,
    passwords: [RateLimit; 2],
    mails: [RateLimit; 2],
}

impl Throttle {
    pub fn new(gate: Gate) -> Self {
        let pair = |what, quotas: [_; 2]| quotas.map(|quota| gate.rate_limit(what, quota));
        Self {
            passwords: pair("attempts", [per_minute(10, 20), per_minute(1, 10)]),
            mails: pair("mails were asked for", [per_hour(30, 30), per_hour(4, 4)]),
            gate,
        }
    }

    pub fn password_attempt(&self, request: &HttpRequest, email: &str) -> Result<(), Problem> {
        self.check(&self.passwords, request, email)
    }

    pub fn mail(&self, request: &HttpRequest, email: &str) -> Result<(), Problem> {
        self.check(&self.mails, request, email)
    }

    fn check(
        &self,
        [by_sender, by_address]: &[RateLimit; 2],
        request: &HttpRequest,
        email: &str,
    ) -> Result<(), Problem> {
        by_sender.check(self.gate.sender(request))?;
        canonical_email(email).map_or(Ok(()), |email| by_address.check(email))
    }
}
