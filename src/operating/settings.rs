//! The server's settings as a whole: their manual, and what is said when one is wrong.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Args as _, Command};

use crate::serve;

/// A variable this close to a setting's name is a slip. Others may be a platform's, such as `FAROL_SERVICE_HOST`.
const SLIP_DISTANCE: usize = 2;

fn server() -> Command {
    let mut command = serve::Args::augment_args(Command::new("serve").disable_help_flag(true));
    command.build();
    command
}

fn variable(setting: &Arg) -> Option<&str> {
    setting.get_env()?.to_str()
}

/// `docs/settings.md`.
pub fn manual() -> String {
    let server = server();
    let rows = server.get_arguments().map(|setting| {
        let help = setting.get_help().map(ToString::to_string).unwrap_or_default();
        let (meaning, default) = match help.split_once(" [default: ") {
            Some((meaning, default)) => (meaning, default.trim_end_matches(']').to_owned()),
            None => (
                &*help,
                setting.get_default_values().iter().map(|value| format!("`{}`", value.display())).collect(),
            ),
        };
        let flag = setting.get_long().unwrap_or_default();
        format!("| `--{flag}` | `{}` | {default} | {meaning} |\n", variable(setting).unwrap_or_default())
    });
    format!(
        "# Settings\n\n<!-- Written by `farol settings`. Edit the arguments in src/serve. -->\n\n\
         Every setting of `farol serve` is a flag and a variable, and the flag wins. Lists are separated by commas. \
         A wrong value, or a misspelled variable, stops the start. Pass secrets as variables, since other users of \
         the machine can see flags.\n\n| Flag | Variable | Default | Meaning |\n|---|---|---|---|\n{}",
        rows.collect::<String>()
    )
}

/// Refuses a variable that would be ignored only because of a slip in its name.
pub fn refuse_misspelled() -> anyhow::Result<()> {
    let server = server();
    let known: Vec<&str> = server.get_arguments().filter_map(variable).collect();
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        let meant =
            known.iter().find(|known| strsim::osa_distance(known, &name.to_uppercase()) <= SLIP_DISTANCE);
        if let Some(meant) = meant.filter(|_| !known.contains(&&*name)) {
            anyhow::bail!("there is no setting {name}; did you mean {meant}?");
        }
    }
    Ok(())
}

/// clap names only the flag, and repeats the value even when it holds a password.
pub fn reword(error: clap::Error) -> clap::Error {
    let server = server();
    let faulty = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let setting = server.get_arguments().find(|setting| setting.to_string() == faulty);
    let Some(setting) =
        setting.filter(|_| matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue))
    else {
        return error;
    };
    let value = error.get(ContextKind::InvalidValue).filter(|_| !setting.is_hide_env_values_set());
    let value = value.map(|value| format!(" {:?}", value.to_string())).unwrap_or_default();
    let choices = || error.get(ContextKind::ValidValue).map(|choices| format!("expected one of {choices}"));
    let expected =
        std::error::Error::source(&error).map(ToString::to_string).or_else(choices).unwrap_or_default();
    let names =
        format!("--{} or {}", setting.get_long().unwrap_or_default(), variable(setting).unwrap_or_default());
    clap::Error::raw(error.kind(), format!("invalid value{value} for {names}: {expected}\n"))
}
