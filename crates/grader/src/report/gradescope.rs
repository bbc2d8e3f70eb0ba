//! Gradescope's `results.json`, and the folder of an autograder that writes it.

use std::path::Path;
use std::{fs, io};

use serde_json::{Value, json};

use super::{Report, Status};
use crate::Suite;

/// The report as Gradescope's `results.json`, with a test for each group.
pub fn gradescope(report: &Report) -> String {
    let test = |group: &super::GroupPoints| {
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
    };
    let tests: Value = report.groups.iter().map(test).collect();
    // A finding with no group is why nothing was run.
    let ungrouped =
        report.findings.iter().filter(|finding| finding.group.is_empty()).map(ToString::to_string);
    let summary: Vec<_> = ungrouped.chain(report.notes.iter().map(|note| format!("Note: {note}"))).collect();
    let summary = format!("{} of {} points\n{}", report.points, report.max_points, summary.join("\n"));
    let results =
        json!({ "score": report.points, "output": summary, "output_format": "text", "tests": tests });
    format!("{results:#}\n")
}

/// Writes the files of a Gradescope autograder into `folder`: its two scripts, the rubric, and a copy of
/// `program`, which it runs with `arguments`.
///
/// # Errors
/// If a file cannot be written.
pub fn write_autograder(
    folder: &Path,
    suite: &Suite,
    program: &Path,
    arguments: &[String],
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::copy(program, folder.join("fogbound"))?;
    fs::write(folder.join("rubric.toml"), suite.rubric.self_contained())?;
    let arguments = shlex::try_join(arguments.iter().map(String::as_str)).map_err(io::Error::other)?;
    let scripts = [
        ("setup.sh", include_str!("autograder/setup.sh").replace("@PACKAGES@", suite.exercise.packages())),
        ("run_autograder", include_str!("autograder/run_autograder").replace("@ARGUMENTS@", &arguments)),
    ];
    for (name, script) in scripts {
        fs::write(folder.join(name), script)?;
        #[cfg(unix)]
        fs::set_permissions(folder.join(name), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
