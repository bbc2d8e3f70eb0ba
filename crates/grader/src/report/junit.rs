//! Reports as JUnit XML, which autograders read.

use std::io::{self, Write};

use fogbound_engine::text;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::Report;
use crate::report::{Status, Verdict};

/// Writes a test suite for each named submission. One that could not be graded has the cause as its error.
///
/// # Errors
/// Those of `out`.
pub fn junit(out: impl Write, submissions: &[(String, Result<Report, String>)]) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").write_inner_content(|xml| {
        submissions.iter().try_for_each(|(name, report)| suite(xml, &legal(&text::printable(name)), report))
    })?;
    writeln!(xml.get_mut())
}

/// Control characters are spelled out already. XML also forbids these two.
fn legal(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn suite(xml: &mut Writer<impl Write>, name: &str, report: &Result<Report, String>) -> io::Result<()> {
    let counts = report.as_ref().map_or([1, 0, 0, 1], |own| [own.cases.len(), own.failed, own.skipped, 0]);
    let counts = counts.map(|count| count.to_string());
    let attributes =
        ["tests", "failures", "skipped", "errors"].into_iter().zip(counts.iter().map(String::as_str));
    let suite = xml.create_element("testsuite").with_attribute(("name", name)).with_attributes(attributes);
    suite.write_inner_content(|xml| match report {
        Ok(report) => note_missing_sandbox(xml, report).and_then(|()| {
            report.cases.iter().try_for_each(|verdict| match &verdict.mode {
                // The two modes have cases of the same name.
                Some(mode) if *mode != report.mode => case(xml, &format!("{name}.{mode}"), verdict),
                _ => case(xml, name, verdict),
            })
        }),
        Err(cause) => {
            let case =
                xml.create_element("testcase").with_attributes([("classname", name), ("name", "folder")]);
            let cause = legal(cause);
            case.write_inner_content(|xml| {
                xml.create_element("error").with_attribute(("message", &*cause)).write_empty().map(drop)
            })
            .map(drop)
        }
    })?;
    Ok(())
}

fn note_missing_sandbox(xml: &mut Writer<impl Write>, report: &Report) -> io::Result<()> {
    if report.conditions.sandboxed {
        return Ok(());
    }
    let conditions = report.conditions.to_string();
    xml.create_element("properties").write_inner_content(|xml| {
        let attributes = [("name", "conditions"), ("value", conditions.as_str())];
        xml.create_element("property").with_attributes(attributes).write_empty().map(drop)
    })?;
    Ok(())
}

fn case(xml: &mut Writer<impl Write>, suite: &str, verdict: &Verdict) -> io::Result<()> {
    let case =
        xml.create_element("testcase").with_attributes([("classname", suite), ("name", &verdict.name)]);
    match (&verdict.failure, verdict.status) {
        (Some(failure), _) => case.write_inner_content(|xml| {
            let element = xml.create_element("failure").with_attribute(("message", &*legal(&failure.reason)));
            element.write_text_content(BytesText::new(&legal(&verdict.to_string()))).map(drop)
        }),
        (None, Status::Skipped) => {
            let reason = legal(verdict.skip_reason.as_deref().unwrap_or_default());
            case.write_inner_content(|xml| {
                xml.create_element("skipped").with_attribute(("message", &*reason)).write_empty().map(drop)
            })
        }
        (None, _) => case.write_empty(),
    }
    .map(drop)
}
