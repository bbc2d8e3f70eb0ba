//! Reading a shots file: a [`list`] with a line for each shot, or a [`grid`].

mod grid;
mod header;
mod list;
mod ship_words;
mod table;

use std::sync::Arc;

use fogbound_engine::{Budget, FileError, Notation, text};

use crate::odds::reconcile::{self, Reconciled};
use crate::odds::repair::Remedies;
use crate::rules::report::Clue;
use crate::{Announce, Chart, Ocean, Repair, Report, Square, Told};

/// How far down the header of a table, or the labels of a grid, may be.
const MAX_TITLE_LINES: usize = 100;

/// What a shots file cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShotsOptions {
    /// Whether numbers count from 1. Unless this is given, they do only beside a letter.
    pub from_one: Option<bool>,
    /// Whether a list's order means nothing, even where the shots would fit in that order.
    pub any_order: bool,
}

/// A shots file, read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShotsFile {
    /// The ocean after the shots. If their order is not known, the sinkings come last.
    pub chart: Chart,
    /// How the file names squares.
    pub notation: Notation,
    /// Whether it is a list that does not fit in the order given, so that any order was allowed.
    pub is_reordered: bool,
}

/// Why a shots file gives no chart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShotsError {
    /// A line is not a shot.
    #[error(transparent)]
    Unreadable(#[from] FileError),
    /// No layout fits the shots.
    #[error("{fault}")]
    #[non_exhaustive]
    Untrue {
        /// What is wrong in words, on the line of the likeliest slip.
        fault: FileError,
        /// Every change to one shot that makes them all fit, the likeliest first.
        repairs: Vec<Repair>,
        /// If there is no such change, the fewest squares found whose shots stand in the way.
        erasures: Vec<Square>,
    },
}

impl ShotsError {
    /// The line and the cause.
    pub fn into_fault(self) -> FileError {
        match self {
            Self::Unreadable(fault) | Self::Untrue { fault, .. } => fault,
        }
    }
}

/// Whether `line` only frames a table: a rule, or a chat's code fence.
fn is_border(line: &str) -> bool {
    let is_rule = !line.contains(char::is_alphanumeric)
        && ["+-", "-+", "==", "\u{2500}", "|--", "| ---", "|:-"].iter().any(|part| line.contains(part));
    is_rule || line.trim_start_matches(text::is_separator).starts_with("```")
}

/// The shots read so far.
struct Sheet<'a> {
    ocean: &'a Ocean,
    reports: Vec<Report>,
    /// The line of each.
    lines: Vec<usize>,
    notation: Notation,
}

impl Sheet<'_> {
    fn add(&mut self, line: usize, mut report: Report) -> Result<(), FileError> {
        if report.told == Told::Hit && self.ocean.announce() == Announce::None {
            report.told = Told::HitOrSunk;
        }
        match self.reports.iter().position(|earlier| earlier.square == report.square) {
            Some(earlier) if self.reports[earlier] == report => {}
            Some(earlier) => {
                let (place, earlier) = (self.notation.square(report.square), self.lines[earlier]);
                return Err(FileError::at(line, format!("{place} got another answer on line {earlier}")));
            }
            None => {
                self.reports.push(report);
                self.lines.push(line);
            }
        }
        Ok(())
    }

    fn repair(&self, report: Report) -> Repair {
        let mut repair = Repair::new(report, self.ocean, self.notation);
        if let Clue::Outline(wreck) = report.clue {
            repair.answer =
                format!("sunk {} to {}", self.notation.square(wreck.first), self.notation.square(wreck.last));
        }
        repair
    }

    fn refuse(&self, remedies: Remedies) -> ShotsError {
        let repairs: Vec<_> = remedies.changes.iter().map(|&report| self.repair(report)).collect();
        let mut cause =
            format!("the shots cannot all be true. {}", remedies.summary(self.ocean, self.notation));
        if remedies.fits_unannounced {
            cause += " If your game does not tell of sinkings, give --announce none.";
        }
        let fault = match self.reports.iter().position(|report| Some(report.square) == remedies.suspect()) {
            Some(number) => FileError::at(self.lines[number], cause),
            None => FileError::whole(cause),
        };
        ShotsError::Untrue { fault, repairs, erasures: remedies.erasures }
    }
}

impl ShotsFile {
    /// Reads the shots fired at `ocean`.
    ///
    /// # Errors
    /// As for [`ShotsFile::examine`], in words alone.
    pub fn read(
        ocean: impl Into<Arc<Ocean>>,
        source: &str,
        options: ShotsOptions,
    ) -> Result<Self, FileError> {
        Self::examine(ocean, source, options).map_err(ShotsError::into_fault)
    }

    /// Reads the shots fired at `ocean`, or finds out how to put them right.
    ///
    /// # Errors
    /// If a line is not a shot, or the shots cannot all be true. A fleet that would not fit the ocean even
    /// without shots is not the file's fault, and is left for the odds to report.
    pub fn examine(
        ocean: impl Into<Arc<Ocean>>,
        source: &str,
        options: ShotsOptions,
    ) -> Result<Self, ShotsError> {
        text::check_size(source.len(), text::MAX_FILE_BYTES)?;
        let ocean = ocean.into();
        let notation = if options.from_one == Some(true) { Notation::FROM_ONE } else { Notation::default() };
        let mut sheet = Sheet { ocean: &ocean, reports: Vec::new(), lines: Vec::new(), notation };
        let grid_start = grid::first_line(source, &ocean);
        match grid_start {
            Some(first) => grid::read(source, first, &mut sheet)?,
            None => list::read(source, options, &mut sheet)?,
        }
        let is_ordered = grid_start.is_none() && !options.any_order;
        match reconcile::reconcile(&ocean, &sheet.reports, is_ordered, &Budget::default()) {
            Ok(Reconciled { chart, is_reordered, .. }) => {
                Ok(Self { chart, notation: sheet.notation, is_reordered })
            }
            Err(remedies) => Err(sheet.refuse(remedies)),
        }
    }
}

impl Chart {
    /// The chart of `ocean` after the shots in a shots file.
    ///
    /// ```
    /// use fogbound_battleship::{Chart, Ocean};
    ///
    /// let ocean = Ocean::preset("standard")?;
    /// let chart = Chart::read(ocean.clone(), "4 4 miss\n4 7 hit\n4 8 sunk Destroyer\n")?;
    /// assert_eq!(chart.stats().sunk(), 1);
    /// assert_eq!(Chart::read(ocean, "4 7 hit\n4 8 sunk Carrier\n").unwrap_err().line(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`ShotsFile::read`].
    pub fn read(ocean: impl Into<Arc<Ocean>>, source: &str) -> Result<Self, FileError> {
        ShotsFile::read(ocean, source, ShotsOptions::default()).map(|file| file.chart)
    }
}
