//! Reading a shots file: a [`list`] with a line for each shot, or a [`grid`].

mod grid;
mod header;
mod list;
mod ship_words;

use std::sync::Arc;

use fogbound_engine::{Budget, FileError, text};

use crate::odds::reconcile::{self, Contradiction, Reconciled};
use crate::rules::report::Clue;
use crate::{Announce, Chart, Notation, Ocean, Report, Told};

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

/// Whether `line` only frames a table: a rule, a chat's code fence, or a spreadsheet's `sep=;`.
fn is_border(line: &str) -> bool {
    let is_rule = !line.contains(char::is_alphanumeric)
        && ["+-", "-+", "==", "\u{2500}", "|--", "| ---", "|:-"].iter().any(|part| line.contains(part));
    is_rule
        || ["```", "sep="].iter().any(|start| line.trim_start_matches(text::is_separator).starts_with(start))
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

    fn blame(
        &self,
        Contradiction { culprit, fits_unannounced, untold_sinking }: Contradiction,
        is_ordered: bool,
    ) -> FileError {
        let report = self.reports[culprit];
        let is_same_sinking = |earlier: &Report| {
            matches!(report.clue, Clue::Name(_))
                && report.suspects(self.ocean).count_ones() == 1
                && (earlier.told, earlier.clue, report.told) == (Told::Sunk, report.clue, Told::Sunk)
        };
        let claim = reconcile::claim(report, self.ocean, self.notation);
        let cause = match self.reports[..culprit].iter().position(is_same_sinking) {
            Some(earlier) => format!("that ship has sunk already, on line {}", self.lines[earlier]),
            None if is_ordered => format!("{claim} cannot be true: no layout fits the shots up to this one"),
            None => format!("{claim} cannot be true: no layout fits it and the other shots"),
        };
        let remedy = "; if your game does not tell of sinkings, the shots fit with --announce none";
        let slip = |hit| format!("; if the hit at {} sank a ship, write sunk", self.notation.square(hit));
        let cause = cause + &untold_sinking.map(slip).unwrap_or_default();
        FileError::at(self.lines[culprit], cause + if fits_unannounced { remedy } else { "" })
    }
}

impl ShotsFile {
    /// Reads the shots fired at `ocean`.
    ///
    /// # Errors
    /// Names the first line that is not a shot or cannot be true. Beyond the limits of exact
    /// [`Odds`](crate::Odds), only plain contradictions are noticed. A fleet that would not fit the ocean even
    /// without shots is not the file's fault, and is left for the odds to report.
    pub fn read(
        ocean: impl Into<Arc<Ocean>>,
        source: &str,
        options: ShotsOptions,
    ) -> Result<Self, FileError> {
        text::check_size(source.len(), text::MAX_FILE_BYTES)?;
        let ocean = ocean.into();
        let notation = if options.from_one == Some(true) { Notation::FROM_ONE } else { Notation::default() };
        let mut sheet = Sheet { ocean: &ocean, reports: Vec::new(), lines: Vec::new(), notation };
        let is_grid = grid::is_grid(source, &ocean);
        let read =
            if is_grid { grid::read(source, &mut sheet) } else { list::read(source, options, &mut sheet) };
        let is_ordered = !is_grid && !options.any_order;
        match (reconcile::reconcile(&ocean, &sheet.reports, is_ordered, &Budget::new(2 * Budget::JOB)), read)
        {
            (Ok(Reconciled { chart, is_reordered }), read) => {
                read.map(|()| Self { chart, notation: sheet.notation, is_reordered })
            }
            // A line that was not read may hold a hit that the sinking needs.
            (Err(fault), Err(unread)) if sheet.reports[fault.culprit].told == Told::Sunk => Err(unread),
            (Err(fault), _) => Err(sheet.blame(fault, is_ordered)),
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
