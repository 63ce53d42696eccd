//! The scanner's commands, run as a person runs them.

mod cleanup;
mod explain;
mod scan;
mod token;

use std::process::Command;

use farol_testkit::tokens;

fn farol(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farol"));
    command
        .args(args)
        .env("FAROL_TRIAL_KEY", tokens::trial_key())
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE");
    command
}

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn run(args: &[&str]) -> Outcome {
    Outcome::of(&mut farol(args))
}
