//! Colours and wrapping for what the commands print.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use farol_crawler::report::Severity;
use farol_crawler::text::printable;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const FAIR: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CODE: Style = AnsiColor::Cyan.on_default();

const WIDEST: usize = 100;

pub fn severity_style(severity: Severity) -> Style {
    match severity {
        Severity::Error => BAD,
        Severity::Warning => FAIR,
        Severity::Note => AnsiColor::Blue.on_default().bold(),
    }
}

/// The text in a style. Whatever it holds, it can't steer the terminal.
pub fn paint(style: Style, text: impl ToString) -> String {
    format!("{style}{}{style:#}", printable(&text.to_string()))
}

/// The text as it is, except that it can't steer the terminal.
pub fn plain(text: impl ToString) -> String {
    paint(Style::new(), text)
}

/// Wraps painted text to the terminal, with `indent` spaces before each line. Addresses stay whole.
pub fn wrap(painted: &str, indent: usize) -> String {
    let width = terminal_size::terminal_size().map_or(WIDEST, |(width, _)| WIDEST.min(width.0.into()));
    let margin = " ".repeat(indent);
    let options = textwrap::Options::new(width)
        .initial_indent(&margin)
        .subsequent_indent(&margin)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(painted, options)
}

/// Code is never wrapped, so that it can be copied.
pub fn code_block(code: &str, indent: usize) -> String {
    code.lines().map(|line| format!("{:indent$}{}", "", paint(CODE, line))).collect::<Vec<_>>().join("\n")
}

/// Prints to stdout, without colour for a pipe or under NO_COLOR. A reader that stops early is no error.
pub fn print(text: &str) -> std::io::Result<()> {
    match writeln!(anstream::stdout().lock(), "{}", text.trim_end()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Prints JSON in which even the control characters that JSON allows are escaped.
pub fn print_json(value: &impl serde::Serialize) -> std::io::Result<()> {
    let mut escaped = String::new();
    for c in serde_json::to_string_pretty(value)?.chars() {
        match c {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    print(&escaped)
}

pub fn print_error(error: impl ToString) {
    anstream::eprintln!("{} {}", paint(BAD, "error:"), plain(error));
}
