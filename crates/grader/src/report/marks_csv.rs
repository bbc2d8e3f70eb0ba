//! The class's marks as a table that a spreadsheet opens.

use std::io;

use fogbound_engine::text;

use super::spreadsheet::{self, as_text};
use crate::{Row, Suite};

const BEFORE_GROUPS: usize = 4;
/// All but those of the groups and of the parts that a person marks. The last is only in `overrides.csv`.
pub(crate) const COLUMNS: [&str; 17] = [
    "student",
    "id",
    "points",
    "max_points",
    "findings",
    "summary",
    "notes",
    "submission",
    "feedback",
    "interpreter",
    "sandboxed",
    "program",
    "submitted",
    "late",
    "comment",
    "to_do",
    "deadline",
];

pub(crate) fn marks_csv<'a>(
    suite: &Suite,
    rows: impl Iterator<Item = (&'a Row, &'a str)>,
) -> io::Result<Vec<u8>> {
    let mut table = spreadsheet::writer();
    let (first, last) = COLUMNS[..COLUMNS.len() - 1].split_at(BEFORE_GROUPS);
    let shares: Vec<_> = suite.group_names().collect();
    let parts: Vec<_> = suite.rubric.parts_by_hand().map(|(name, _)| name).collect();
    table.write_record([first, &shares, &parts, last].concat())?;
    let number = |points: Option<f64>| points.map_or(String::new(), |points| points.to_string());
    for (row, feedback_file) in rows {
        let report = row.report();
        let mark = report.mark.clone().unwrap_or_default();
        let lateness = mark.lateness.as_ref();
        let findings: Vec<_> = report.findings.iter().map(|finding| finding.name.as_str()).collect();
        let who = [row.student(), row.id().unwrap_or_default()].map(as_text);
        let numbers = [report.points, Some(report.max_points)]
            .into_iter()
            .chain(report.groups.iter().map(|group| mark.program_points.and(Some(group.points))))
            .chain(mark.parts.iter().map(|part| part.points));
        let words: [&str; _] = [
            &findings.join(", "),
            &report.headline(),
            &report.notes.iter().map(text::sentence).collect::<Vec<_>>().join(" "),
            row.source(),
            feedback_file,
            report.conditions.interpreter.as_deref().unwrap_or_default(),
            if report.conditions.sandboxed { "yes" } else { "no" },
            &number(mark.program_points),
            lateness.and_then(|lateness| lateness.submitted.as_deref()).unwrap_or_default(),
            &lateness.map(|lateness| lateness.in_short()).unwrap_or_default(),
            &text::raw_lines(&mark.comment).collect::<Vec<_>>().join(" "),
            &report.all_concerns().join(" "),
        ];
        table.write_record(who.into_iter().chain(numbers.map(number)).chain(words.map(as_text)))?;
    }
    table.into_inner().map_err(|error| error.into_error())
}
