//! Gradescope's `results.json`, and the folder of an autograder that writes it.

use std::io;

use serde_json::{Value, json};

use super::{Examination, GroupPoints, LinuxProgram, Report, Scheme, Status};
use crate::{OutFolder, Suite};

/// The report as Gradescope's `results.json`, with a test for each group.
pub fn gradescope(suite: &Suite, report: &Report) -> String {
    // Gradescope takes no results without a score.
    let Some(points) = report.points else {
        let output = format!("{report}\nSubmit it again in another form, or tell your teacher.");
        return format!("{:#}\n", json!({ "score": 0, "output": output, "output_format": "text" }));
    };
    let mut tests: Vec<_> = report.groups.iter().map(|group| scored_test(report, group)).collect();
    let mut summary = format!("{points} of {} points", report.max_points);
    if report.cases.iter().any(|case| suite.rubric.hides(&case.name)) {
        // Even a group's score would tell how the hidden cases went.
        tests.iter_mut().for_each(|test| test["visibility"] = json!("after_published"));
        let open = without_hidden_cases(suite, report);
        summary =
            format!("{} of {} points, without the hidden cases", open.points.unwrap_or(0.0), open.max_points);
        let status = if open.is_success() { Status::Passed } else { Status::Failed };
        let test =
            json!({ "name": summary, "status": status, "output": open.to_string(), "output_format": "text" });
        tests.insert(0, test);
    }
    // A finding with no group is why nothing was run.
    let ungrouped =
        report.findings.iter().filter(|finding| finding.group.is_empty()).map(ToString::to_string);
    let remarks: Vec<_> = ungrouped.chain(report.notes.iter().map(|note| format!("Note: {note}"))).collect();
    let summary = format!("{summary}\n{}\n{}", report.conditions, remarks.join("\n"));
    let results = json!({ "score": points, "output": summary, "output_format": "text", "tests": tests });
    format!("{results:#}\n")
}

fn scored_test(report: &Report, group: &GroupPoints) -> Value {
    let own = report.findings.iter().filter(|finding| finding.group == group.name);
    let mut output: Vec<_> = own.map(ToString::to_string).collect();
    let wrong = report.cases.iter().filter(|case| case.group == group.name && !case.rules_right);
    let wrong: Vec<_> = wrong.map(|case| case.name.as_str()).collect();
    if !wrong.is_empty() {
        output.push(format!("These cases are not right: {}.", wrong.join(", ")));
    }
    let status = if group.points == group.max_points { Status::Passed } else { Status::Failed };
    json!({
        "name": group.name, "score": group.points, "max_score": group.max_points, "status": status,
        "output": output.join("\n"), "output_format": "text",
    })
}

fn without_hidden_cases(suite: &Suite, report: &Report) -> Report {
    let is_open = |name: &String| !suite.rubric.hides(name);
    let Report { mut cases, mut findings, notes, piped, conditions, .. } = report.clone();
    cases.retain(|case| is_open(&case.name));
    findings.retain(|finding| finding.cases.first().is_none_or(is_open));
    for finding in &mut findings {
        finding.cases.retain(is_open);
        finding.cost = None;
    }
    let mut groups = suite.scheme().groups.to_vec();
    groups.retain(|group| group.applies_to(&cases));
    let examination = Examination { cases, findings, notes, piped, breaches: Vec::new() };
    Report::new(Scheme { groups: &groups, ..suite.scheme() }, examination, conditions, None)
}

/// Writes the files of a Gradescope autograder into `folder`: its two scripts, the rubric, and
/// `program`, which it runs with `arguments`.
///
/// # Errors
/// If a file cannot be written, or is there already with somebody else's content.
pub fn write_autograder(
    folder: &OutFolder,
    suite: &Suite,
    program: LinuxProgram,
    arguments: &[String],
) -> io::Result<()> {
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).map_err(io::Error::other)?;
    let setup = include_str!("autograder/setup.sh")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@PACKAGES@", suite.exercise.packages());
    let run = include_str!("autograder/run_autograder").replace("@ARGUMENTS@", &arguments);
    let files = [
        ("rubric.toml", suite.rubric.self_contained().into_bytes()),
        ("setup.sh", setup.into_bytes()),
        ("run_autograder", run.into_bytes()),
        ("fogbound", program.0),
    ];
    // The files work only together, so none is written unless all can be.
    for (name, _) in &files {
        if folder.is_edited(name.as_ref())? {
            return Err(io::Error::other(format!("your {name} would be overwritten; choose another folder")));
        }
    }
    for (name, content) in files {
        folder.write(name, &content)?;
        #[cfg(unix)]
        if name != "rubric.toml" {
            std::fs::set_permissions(
                folder.path().join(name),
                std::os::unix::fs::PermissionsExt::from_mode(0o755),
            )?;
        }
    }
    Ok(())
}
