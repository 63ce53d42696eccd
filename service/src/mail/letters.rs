//! What Farol's mails say. Lines are short, so that a link stays whole in an `.eml` file.

use url::Url;

pub struct Letter {
    pub subject: &'static str,
    pub text: String,
}

pub fn sign_up(link: &Url) -> Letter {
    Letter {
        subject: "Confirm your address for Farol",
        text: format!(
            "Open this link to confirm your address and choose a password:\n\n{link}\n\n\
             It works once, for two hours. If you didn't ask for an account,\nignore this mail and none is made.\n"
        ),
    }
}

pub fn password_reset(link: &Url) -> Letter {
    Letter {
        subject: "Choose a new password for Farol",
        text: format!(
            "This address has a Farol account. Open this link to choose\na new password for it:\n\n{link}\n\n\
             It works once, for two hours. If you didn't ask for it,\nignore this mail and nothing changes.\n"
        ),
    }
}

pub fn confirmation(link: &Url) -> Letter {
    Letter {
        subject: "Confirm your address for Farol",
        text: format!(
            "Open this link to confirm that this address is yours:\n\n{link}\n\nIt works for seven days.\n"
        ),
    }
}

pub fn invitation(team: &str, link: &Url) -> Letter {
    Letter {
        subject: "You are invited to a team on Farol",
        text: format!(
            "Farol shows how AI agents use a site's WebMCP tools.\nYou are invited to this team:\n\n    {team}\n\n\
             Open this link to join. It works once, for seven days.\n\n{link}\n"
        ),
    }
}

pub fn subscription(site: &str, link: &Url) -> Letter {
    Letter {
        subject: "Confirm that you want Farol's reports",
        text: format!(
            "Someone would like to send you Farol's weekly report and alerts for:\n\n    {site}\n\n\
             Open this link within seven days to agree. Otherwise you get nothing more.\n\n{link}\n"
        ),
    }
}
