//! The class's marks as a table that a spreadsheet opens.

use std::io;

use super::spreadsheet::{self, as_text};
use crate::{Row, Suite};

pub(crate) fn marks_csv<'a>(
    suite: &Suite,
    rows: impl Iterator<Item = (&'a Row, &'a str)>,
) -> io::Result<Vec<u8>> {
    let mut table = spreadsheet::writer();
    let heading = ["student", "id", "points", "max_points"].into_iter().chain(suite.group_names());
    table.write_record(heading.chain([
        "findings",
        "summary",
        "notes",
        "submission",
        "feedback",
        "interpreter",
        "sandboxed",
    ]))?;
    for (row, feedback_file) in rows {
        let report = row.report();
        let findings: Vec<_> = report.findings.iter().map(|finding| finding.name.as_str()).collect();
        let who = [row.student(), row.id().unwrap_or_default()].map(as_text);
        let mark = |points: f64| report.points.map_or(String::new(), |_| points.to_string());
        let numbers = [mark(report.points.unwrap_or_default()), report.max_points.to_string()]
            .into_iter()
            .chain(report.groups.iter().map(|group| mark(group.points)));
        let words: [&str; _] = [
            &findings.join(", "),
            &report.headline(),
            &report.notes.iter().map(fogbound_engine::text::sentence).collect::<Vec<_>>().join(" "),
            row.source(),
            feedback_file,
            report.conditions.interpreter.as_deref().unwrap_or_default(),
            if report.conditions.sandboxed { "yes" } else { "no" },
        ];
        table.write_record(who.into_iter().chain(numbers).chain(words.map(as_text)))?;
    }
    table.into_inner().map_err(|error| error.into_error())
}
