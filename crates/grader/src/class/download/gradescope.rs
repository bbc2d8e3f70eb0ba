//! A Gradescope export, whose folders have only numbers. A file beside them says who submitted each.

use std::collections::BTreeMap;
use std::{fs, io};

use fogbound_engine::text;
use serde::Deserialize;
use yaml_serde::Value;

use crate::class::file_names::Origin;
use crate::class::student::Upload;
use crate::class::time::Time;

pub(super) const METADATA: &str = "submission_metadata.yml";

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters")]
    submitters: Option<Vec<Submitter>>,
    #[serde(rename = ":created_at")]
    created: Option<Value>,
    #[serde(rename = ":history")]
    history: Option<Vec<Submission>>,
}

impl Submission {
    /// Ruby writes it as text with a space before the zone, or as an object with such a text in it.
    fn time(&self) -> Option<Time> {
        let created = self.created.as_ref()?;
        let written = created.get("utc").unwrap_or(created).as_str()?;
        written.replacen(' ', "T", 1).replace(' ', "").parse().ok()
    }
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    student_id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

impl Submitter {
    fn id(&self) -> Option<&str> {
        filled(&self.student_id).or(filled(&self.email))
    }

    fn name(&self) -> Option<&str> {
        filled(&self.name).or(self.id())
    }
}

fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// Gives each submitter their own copy of an upload. One that the metadata lacks keeps its name.
pub(super) fn name_uploads(uploads: Vec<Upload>, ignored: &mut Vec<String>) -> io::Result<Vec<Upload>> {
    let path = uploads.first().map(|upload| upload.path.with_file_name(METADATA));
    let Some(path) = path.filter(|path| path.is_file()) else { return Ok(uploads) };
    let submissions: BTreeMap<String, Submission> = yaml_serde::from_str(&text::decode(&fs::read(path)?))
        .map_err(|error| {
            io::Error::other(text::excerpt(&format!("{METADATA} cannot be read: {error}"), 300))
        })?;
    ignored.retain(|name| name != METADATA);

    let mut named = Vec::new();
    for upload in uploads {
        let submission = submissions.get(&upload.name);
        let submitters = submission.and_then(|submission| submission.submitters.as_deref());
        let history = submission.and_then(|submission| submission.history.as_deref()).unwrap_or_default();
        let people: Vec<_> = submitters
            .unwrap_or_default()
            .iter()
            .filter_map(|person| Some((person.name()?, person.id())))
            .collect();
        for person in &people {
            let partners = people.iter().filter(|&other| other != person).map(|&(name, _)| name.to_owned());
            let mut copy = upload.clone();
            copy.parsed.origin = Origin::Gradescope { partners: partners.collect() };
            copy.time = submission.and_then(Submission::time);
            copy.other_times = history.iter().filter_map(Submission::time).collect();
            copy.parsed.student = person.0.to_owned();
            copy.parsed.id = person.1.map(str::to_owned);
            named.push(copy);
        }
        if people.is_empty() {
            named.push(upload);
        }
    }
    Ok(named)
}
