//! `farol completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Status;
use crate::terminal;

/// Print the script that completes Farol's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "For example, in ~/.bashrc: source <(farol completions bash)")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "farol", &mut script);
    terminal::print(&String::from_utf8(script)?)?;
    Ok(Status::Success)
}
