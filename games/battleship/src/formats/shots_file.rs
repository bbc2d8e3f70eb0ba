//! Reading a shots file: a line for each shot, in the order fired.

use std::sync::Arc;

use fogbound_engine::text::{self, Line};
use fogbound_engine::{FileError, Rng};

use crate::odds::evidence::Evidence;
use crate::odds::exact::{self, Counter};
use crate::odds::sampler::{Sampler, Scan};
use crate::{Answer, Chart, Ocean, Shot, Square};

const FORM: &str = "a shot is `ROW COL miss`, `ROW COL hit` or `ROW COL sunk SHIP`";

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
    /// Names the first line that is not a shot or cannot be true. Beyond the limits of exact
    /// [`Odds`](crate::Odds), only plain contradictions are noticed. A fleet that would not fit the ocean even
    /// without shots is not the file's fault, and is left for the odds to report.
    pub fn read(ocean: impl Into<Arc<Ocean>>, source: &str) -> Result<Self, FileError> {
        text::check_size(source.len(), text::MAX_FILE_BYTES)?;
        let mut reader = Reader { chart: Self::new(ocean), lines: Vec::new() };
        let mut raw_lines = text::raw_lines(source).zip(1..);
        let read = text::lines(source).try_for_each(|line| {
            reader
                .take(line, raw_lines.find(|&(_, number)| number == line.number()).map_or("", |(raw, _)| raw))
        });
        // An impossible shot comes before the line, if any, that stopped the reading.
        reader.check_possible().and(read).map(|()| reader.chart)
    }
}

struct Reader {
    chart: Chart,
    /// The line of each shot.
    lines: Vec<usize>,
}

impl Reader {
    /// `raw` is the line with its comment.
    fn take(&mut self, line: Line<'_>, raw: &str) -> Result<(), FileError> {
        let shot = read_shot(self.chart.ocean(), line, raw)?;
        let is_sinking = matches!(shot.answer, Answer::Sunk(_));
        let clashes =
            |earlier: &Shot| earlier.square == shot.square || is_sinking && earlier.answer == shot.answer;
        match self.chart.shots().iter().zip(&self.lines).find(|(earlier, _)| clashes(earlier)) {
            Some((&earlier, _)) if earlier == shot => Ok(()),
            Some((earlier, number)) if earlier.square == shot.square => {
                Err(line.error(format!("{} got another answer on line {number}", shot.square.in_words())))
            }
            Some((_, number)) => Err(line.error(format!("that ship has sunk already, on line {number}"))),
            None => {
                self.chart.mark(shot);
                self.lines.push(line.number());
                Ok(())
            }
        }
    }

    fn check_possible(&self) -> Result<(), FileError> {
        let may_fit_after = |&shots: &usize| {
            let mut chart = Chart::new(Arc::clone(&self.chart.ocean));
            self.chart.shots()[..shots].iter().for_each(|&shot| chart.mark(shot));
            may_fit(&chart)
        };
        if may_fit(&self.chart) {
            return Ok(());
        }
        let lengths: Vec<_> = (0..self.lines.len()).collect();
        let Some(culprit) = lengths.partition_point(may_fit_after).checked_sub(1) else { return Ok(()) };
        let Shot { square, answer } = self.chart.shots()[culprit];
        let claim = match answer {
            Answer::Miss => "a miss".to_owned(),
            Answer::Hit => "a hit that sinks nothing".to_owned(),
            Answer::Sunk(ship) => {
                format!("the sinking of {}", text::quote(self.chart.ocean().ships()[ship].name().as_str()))
            }
        };
        let place = square.in_words();
        let cause = format!("{claim} at {place} cannot be true: no layout fits the shots up to this one");
        Err(FileError::at(self.lines[culprit], cause))
    }
}

/// False only if it is certain that no layout fits.
fn may_fit(chart: &Chart) -> bool {
    let evidence = Evidence::new(chart);
    let has_a_ship =
        |&hit: &Square| evidence.placements.iter().flatten().any(|placement| placement.covers(hit));
    // One layout settles the matter, and is usually much quicker to find than all are to count.
    let finds_one = || !Sampler::new(&evidence).draw(16, Scan::Full, &mut Rng::new(0)).is_empty();
    evidence.placements.iter().all(|placements| !placements.is_empty())
        && evidence.hits.iter().all(has_a_ship)
        && (finds_one() || exact::count(chart, Counter::Quickest).is_none_or(|census| census.layouts > 0))
}

fn read_shot(ocean: &Ocean, line: Line<'_>, raw: &str) -> Result<Shot, FileError> {
    let mut words = line.words();
    let (Some(row), Some(col), Some(result)) = (words.next(), words.next(), words.next()) else {
        return Err(line.error(format!("this line is too short: {FORM}")));
    };
    let coordinate = |word, what: &str, limit: u8| match u8::try_from(line.whole_number(word, what)?) {
        Ok(number) if number < limit => Ok(number),
        _ => Err(line.error(format!(
            "{what} must be from 0 to {} on this ocean, not {}",
            limit - 1,
            text::quote(word)
        ))),
    };
    let square =
        Square::new(coordinate(row, "the row", ocean.rows())?, coordinate(col, "the column", ocean.cols())?);
    let answer = match (result.to_ascii_lowercase().as_str(), words.next()) {
        ("miss", None) => Answer::Miss,
        ("hit", None) => Answer::Hit,
        ("miss" | "hit", Some(extra)) => {
            return Err(line.error(format!("{} is one word too many: {FORM}", text::quote(extra))));
        }
        ("sunk", _) => Answer::Sunk(ship_named(ocean, raw).ok_or_else(|| unknown_ship(ocean, line))?),
        _ => return Err(line.error(format!("{} is not an answer: {FORM}", text::quote(result)))),
    };
    Ok(Shot { square, answer })
}

/// The ship named after the first three words. A `#` starts a comment, unless it is part of the name.
fn ship_named(ocean: &Ocean, raw: &str) -> Option<usize> {
    fn words(text: &str) -> impl Iterator<Item = String> {
        text.split(text::is_separator).filter(|word| !word.is_empty()).map(str::to_lowercase)
    }
    let names = ocean.ships().iter().map(|class| class.name().as_str());
    let matching = names.enumerate().filter_map(|(ship, name)| {
        let hashes = name.matches('#').count();
        let content = raw.match_indices('#').nth(hashes).map_or(raw, |(comment, _)| &raw[..comment]);
        // The fullest match wins, so that "Boat #2" is not "Boat", nor "A, B" "A B".
        words(content).skip(3).eq(words(name)).then(|| (hashes, content.contains(name), ship))
    });
    matching.max().map(|(_, _, ship)| ship)
}

fn unknown_ship(ocean: &Ocean, line: Line<'_>) -> FileError {
    let fleet: Vec<_> = ocean.ships().iter().map(|class| text::quote(class.name().as_str())).collect();
    let cause = match line.words().skip(3).collect::<Vec<_>>().join(" ").as_str() {
        "" => "`sunk` needs the ship's name after it".to_owned(),
        name => format!("no ship is called {}", text::quote(name)),
    };
    line.error(format!("{cause}; the fleet is {}", fleet.join(", ")))
}
