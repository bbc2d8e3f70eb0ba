//! From a program's points to the final mark.

use std::fmt::{self, Display};

use fogbound_engine::text;
use serde::{Deserialize, Serialize};

use super::to_tenth;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub(crate) program_points: Option<f64>,
    pub(crate) program_max_points: f64,
    pub(crate) parts: Vec<Part>,
    pub(crate) lateness: Option<Lateness>,
    /// It stands in place of all the above.
    pub(crate) teachers_points: Option<f64>,
    pub(crate) comment: String,
    pub(crate) changed_after_override: bool,
}

/// A part that a person marks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) points: Option<f64>,
    pub(crate) max_points: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lateness {
    pub(crate) deadline: String,
    pub(crate) submitted: Option<String>,
    /// There is none for work with no time, or from after the last accepted day.
    pub(crate) days_late: Option<usize>,
    /// In percent of the mark.
    pub(crate) penalty: f64,
    /// Why a person must decide.
    pub(crate) doubt: Option<String>,
}

impl Mark {
    pub(super) fn points(&self) -> Option<f64> {
        if self.teachers_points.is_some() {
            return self.teachers_points;
        }
        let Lateness { penalty, doubt, .. } = self.lateness.clone().unwrap_or_default();
        if doubt.is_some() {
            return None;
        }
        if penalty == 100.0 {
            return Some(0.0);
        }
        let by_hand: Option<f64> = self.parts.iter().map(|part| part.points).sum();
        Some(to_tenth((self.program_points? + by_hand?) * (100.0 - penalty) / 100.0))
    }

    pub(super) fn max_points(&self) -> f64 {
        to_tenth(self.program_max_points + self.parts.iter().map(|part| part.max_points).sum::<f64>())
    }

    pub(super) fn concerns(&self) -> Vec<String> {
        let mut concerns = Vec::new();
        if self.points().is_none() {
            concerns.extend(self.lateness.as_ref().and_then(|lateness| lateness.doubt.clone()));
            let open: Vec<_> =
                self.parts.iter().filter(|part| part.points.is_none()).map(|part| &part.name).collect();
            if !open.is_empty() {
                concerns.push(format!("Write the points for {} in overrides.csv.", text::list(&open)));
            }
        }
        if self.changed_after_override {
            concerns.push(
                "The submission changed after you wrote its row in overrides.csv. The row still counts. \
                 When you have looked again, change the row, if only its comment."
                    .to_owned(),
            );
        }
        concerns
    }
}

impl Lateness {
    pub(crate) fn is_too_late(&self) -> bool {
        self.submitted.is_some() && self.days_late.is_none()
    }

    pub(crate) fn is_accepted(&self) -> bool {
        !self.is_too_late() && self.doubt.is_none()
    }

    /// A few words, unless the work was on time.
    pub(super) fn in_short(&self) -> String {
        match (&self.submitted, self.days_late) {
            (None, _) => "no time is known".to_owned(),
            (_, None) => "too late".to_owned(),
            (_, Some(0)) => String::new(),
            (_, Some(days)) => format!("{} late", text::count(days, "day", "days")),
        }
    }
}

/// The lines between the groups and the final mark. There are none if the program's points stand as they are.
impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(points) =
            self.program_points.filter(|&points| Some(points) != self.points() || !self.parts.is_empty())
        {
            writeln!(f, "The program: {points} of {}", self.program_max_points)?;
        }
        for Part { name, points, max_points } in
            self.parts.iter().filter(|part| part.points.is_some() || self.teachers_points.is_none())
        {
            let points =
                points.map_or("not marked yet".to_owned(), |points| format!("{points} of {max_points}"));
            writeln!(f, "Marked by a person, {name}: {points}")?;
        }
        if let Some(lateness @ Lateness { deadline, submitted: Some(submitted), penalty, .. }) =
            &self.lateness
            && lateness.days_late != Some(0)
        {
            let cost = match (self.teachers_points, lateness.days_late) {
                (Some(_), _) => String::new(),
                (None, None) => ", so it is not accepted".to_owned(),
                (None, Some(_)) => format!(", which costs {penalty}%"),
            };
            writeln!(f, "Handed in at {submitted}, and due at {deadline}: {}{cost}.", lateness.in_short())?;
        }
        if self.teachers_points.is_some() {
            writeln!(f, "Your teacher has set the mark.")?;
        }
        if !self.comment.is_empty() {
            let lines: Vec<_> = text::raw_lines(&self.comment).map(text::printable).collect();
            writeln!(f, "Your teacher's comment: {}", lines.join("\n  "))?;
        }
        Ok(())
    }
}
