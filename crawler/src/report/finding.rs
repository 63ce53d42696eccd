//! One fault, wherever on the site it occurs.

use std::fmt;

use serde::{Deserialize, Serialize};
use url::Url;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Finding {
    pub rule: String,
    /// Tells this finding from others of its rule, and stays the same from scan to scan.
    pub subject: String,
    pub severity: Severity,
    pub group: Group,
    pub title: String,
    pub message: String,
    /// Why it matters.
    pub why: String,
    /// One line of advice; then, where there is code to paste, a blank line and the code.
    pub fix: String,
    /// Another way to fix it, written like `fix`.
    #[serde(default)]
    pub alternative: Option<String>,
    /// What the score gains when this alone is fixed.
    pub points: u8,
    pub owner: Owner,
    pub tools: Vec<String>,
    pub pages: Vec<Url>,
    pub place: Option<Place>,
}

impl Finding {
    /// Equal for the same fault in two scans.
    pub fn key(&self) -> (&str, &str) {
        (&self.rule, &self.subject)
    }

    /// The fix without its code.
    pub fn advice(&self) -> &str {
        split(&self.fix).0
    }

    pub fn snippet(&self) -> Option<&str> {
        split(&self.fix).1
    }

    /// The fix and its alternative, each as advice and code.
    pub fn fixes(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        std::iter::once(&self.fix).chain(&self.alternative).map(|fix| split(fix))
    }
}

fn split(fix: &str) -> (&str, Option<&str>) {
    fix.split_once("\n\n").map_or((fix, None), |(advice, code)| (advice, Some(code)))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl std::str::FromStr for Severity {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim().to_lowercase();
        let mut all = [Self::Note, Self::Warning, Self::Error].into_iter();
        all.find(|severity| severity.to_string() == typed.trim_end_matches('s'))
            .ok_or("expected note, warning or error")
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Reach,
    Usability,
    Safety,
    Coverage,
}

impl Group {
    pub const ALL: [Self; 4] = [Self::Reach, Self::Usability, Self::Safety, Self::Coverage];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reach => "Reach",
            Self::Usability => "Usability",
            Self::Safety => "Safety",
            Self::Coverage => "Coverage",
        }
    }

    pub fn question(self) -> &'static str {
        match self {
            Self::Reach => "Can a visitor's agent reach the tools?",
            Self::Usability => "Can an agent use them well?",
            Self::Safety => "Are they safe?",
            Self::Coverage => "What is left out?",
        }
    }
}

/// Whose code or token something is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "kind", content = "name", rename_all = "kebab-case")]
pub enum Owner {
    Site,
    Platform(String),
    /// A WordPress plugin, by its folder's name.
    Plugin(String),
    /// By its host.
    ThirdParty(String),
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Site => f.write_str("this site"),
            Self::Platform(name) | Self::ThirdParty(name) => f.write_str(name),
            Self::Plugin(name) => write!(f, "the WordPress plugin {name}"),
        }
    }
}

/// Where in the source a finding is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Place {
    pub url: String,
    /// Counted from 1, as the column is.
    pub line: usize,
    pub column: usize,
    pub excerpt: Option<String>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.url, self.line, self.column)
    }
}
