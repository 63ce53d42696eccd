//! What can be answered without a scan: a rule's explanation, and a token's verdict.

use farol_crawler::Target;
use farol_crawler::report::{Group, Severity};
use farol_crawler::rules::{self, Rule};
use farol_crawler::token::{self, Token};
use serde::Serialize;
use utoipa::ToSchema;

use super::sentence;
use crate::{Error, Result, Service};

/// Chrome takes no token over 6,144 characters. The rest is room for a tag around it.
const MAX_PASTED_BYTES: usize = 8_192;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RuleInfo {
    pub id: &'static str,
    pub title: &'static str,
    pub group: Group,
    pub severity: Severity,
    /// When it is reported.
    pub when: &'static str,
    pub why: &'static str,
    /// Code that passes.
    pub example: &'static str,
}

impl RuleInfo {
    pub fn all() -> Vec<Self> {
        rules::ALL.iter().copied().map(Self::of).collect()
    }

    pub fn find(id: &str) -> Result<Self> {
        rules::look_up(id).map(Self::of).map_err(|_| Error::NotFound("rule"))
    }

    fn of(&Rule { id, title, group, severity, when, why, example, .. }: &Rule) -> Self {
        Self { id, title, group, severity, when, why, example }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TokenCheck {
    #[serde(flatten)]
    pub token: Token,
    pub explanation: String,
}

impl Service {
    /// Judges a token, tag or header for the site at `origin`, or for its own if that is empty.
    pub fn check_token(&self, pasted: &str, origin: &str) -> Result<TokenCheck> {
        if pasted.trim().is_empty() || pasted.len() > MAX_PASTED_BYTES {
            return Err(Error::invalid("token", "Paste one token, or the <meta> tag that holds it."));
        }
        let origin = (!origin.trim().is_empty()).then(|| origin.parse::<Target>()).transpose();
        let origin = origin.map_err(|error| Error::invalid("origin", sentence(error)))?;
        let (now, keys) = (self.clock.now(), &self.scans.settings.scanner.trial_keys);
        let token = Token::judge(&token::from_pasted(pasted), origin.as_ref().map(Target::url), now, keys);
        Ok(TokenCheck { explanation: token.explain(now), token })
    }
}
