//! How a command fails: what it says, and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use fogbound_app::{AppError, StoreError};
use fogbound_engine::text;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

pub(crate) enum Failure {
    /// Bad usage or a bad file.
    Refused(String),
    /// A bad file, with the number and the text of the line at fault.
    BadLine { message: String, number: usize, line: String },
    /// A check failed, or input ended early.
    Unfinished(String),
    /// A check failed, and the output has said so.
    Reported,
    /// Standard input or output broke.
    Stream(io::Error),
}

impl Failure {
    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Reported => return ExitCode::FAILURE,
            Self::Stream(error) => (error.to_string(), 1),
            Self::Unfinished(message) => (message, 1),
            Self::Refused(message) => (message, 2),
            Self::BadLine { message, number, line } => (with_excerpt(message, number, &line), 2),
        };
        tell(format_args!("error: {message}"));
        ExitCode::from(code)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stream(error)
    }
}

impl From<AppError> for Failure {
    fn from(error: AppError) -> Self {
        Self::refused(error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::refused(error)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it doesn't panic if that is closed.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn with_excerpt(message: String, number: usize, line: &str) -> String {
    // Only a harmless excerpt is shown, so blank lines stand in for the rest of the file.
    let excerpt = text::excerpt(line.replace('\t', " ").trim(), 70);
    if excerpt.is_empty() {
        return message;
    }
    let span = LabeledSpan::underline(number - 1..number - 1 + excerpt.len());
    let report = Report::new(MietteDiagnostic::new("").with_label(span));
    let report = report.with_source_code("\n".repeat(number - 1) + &excerpt);
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::default()).with_context_lines(0);
    let mut drawn = String::new();
    let _ = handler.render_report(&mut drawn, report.as_ref());
    // The drawing's own headline is dropped: ours is `FILE:LINE: cause`, unwrapped, for editors to follow.
    format!("{message}\n{}", drawn.split_once('\n').map_or("", |(_, snippet)| snippet.trim_end()))
}
