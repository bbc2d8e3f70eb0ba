//! The labels in a report. Only plain English ones are read, so a label that leaves any doubt costs nothing.

use fogbound_battleship::GameStats;

use super::numbers::{self, Number, words};
use super::quantity::Quantity;

/// Words that do not change what a label means.
const FILLERS: &str = "a and are been count current currently enemy far has have is no nr num number of out \
                       so still the there total was were with you your";

/// A line of words, and the numbers that it could be meant for.
struct Label<'a> {
    text: &'a str,
    values: Vec<f64>,
    /// Whether one of `values` must be its own. It may otherwise be a heading, or belong to a share.
    labels_a_count: bool,
}

/// The words that any label of `quantity` has one of, and its plain labels without their fillers.
///
/// "Attacks" is not read, since it is often the heading of other numbers.
fn wordings(quantity: Quantity) -> (&'static [&'static str], &'static [&'static str]) {
    match quantity {
        Quantity::Attacks | Quantity::Accuracy => (&[], &[]),
        Quantity::Hits => (&["hit"], &["hits", "hit", "shots hit", "attacks hit"]),
        Quantity::Misses => (&["miss"], &["misses", "miss", "missed", "shots missed", "attacks missed"]),
        Quantity::Sunk => (&["sunk", "sank"], &["sunk", "ships sunk", "sunk ships", "sunken ships"]),
        Quantity::Afloat => (
            &["afloat", "left", "remain"],
            &["afloat", "ships afloat", "ships left", "ships remaining", "remaining ships", "ships remain"],
        ),
    }
}

/// The label that plainly names `quantity`, if neither it nor any other has the right number beside it.
pub(super) fn misplaced(report: &str, quantity: Quantity, stats: &GameStats) -> Option<String> {
    let (stems, plain) = wordings(quantity);
    let mut labels = in_lines(&numbers::read(report));
    let headings = in_columns(report);
    if !headings.is_empty() {
        // Read as one label, a row of headings would get all the numbers below it.
        labels.retain(|label| cells(label.text).len() < 2);
        labels.extend(headings);
    }
    labels.retain(|label| stems.iter().any(|stem| label.text.contains(stem)));

    // A report may keep "hits" for those that sank nothing, and show the sum under another name.
    let plain_hits = (stats.hits() - stats.sunk()) as f64;
    let is_right =
        |&value: &f64| value == quantity.of(stats) || quantity == Quantity::Hits && value == plain_hits;
    if labels.iter().any(|label| label.values.iter().any(is_right)) {
        return None;
    }
    let counts = labels.iter().filter(|label| label.labels_a_count && !label.text.contains('%'));
    let mut found: Vec<_> = counts.map(|label| meaning(label.text)).collect();
    found.retain(|meaning| plain.contains(&meaning.as_str()));
    // A word that comes again and again is from a list of the attacks.
    if found.len() == 1 { found.pop() } else { None }
}

fn meaning(text: &str) -> String {
    words(text).filter(|&word| !FILLERS.split(' ').any(|filler| filler == word)).collect::<Vec<_>>().join(" ")
}

/// A label may stand before its number or after it, so it gets both, unless a colon shows which is meant.
fn in_lines<'a>(numbers: &[Number<'a>]) -> Vec<Label<'a>> {
    // Numbers stay together where no label parts them, as in "2 of 5" and "5 - 2 = 3".
    let groups: Vec<_> =
        numbers.chunk_by(|number, _| number.is_part_of_next() || meaning(number.after).is_empty()).collect();
    let mut labels = Vec::new();
    for index in 0..=groups.len() {
        let earlier = index.checked_sub(1).map_or(&[][..], |previous| groups[previous]);
        let later = groups.get(index).copied().unwrap_or_default();
        let (previous, next) = (earlier.last(), later.first());
        let Some(gap) = previous.map(|number| number.after).or(next.map(|number| number.before)) else {
            break;
        };
        let lines: Vec<_> = gap.trim_start_matches('%').split('\n').collect();
        let is_alone = lines.iter().filter(|line| words(line).next().is_some()).count() == 1;
        for (place, &text) in lines.iter().enumerate() {
            let left = previous.filter(|_| place == 0);
            let right = next.filter(|_| place + 1 == lines.len());
            let points_ahead = right.is_some() && text.contains([':', '=']);
            let labels_a_count = match (left, right) {
                (None, None) => is_alone && !previous.into_iter().chain(next).any(Number::is_share),
                (_, Some(number)) if points_ahead => !number.is_share(),
                (Some(number), _) if text.ends_with('(') => !number.is_share(),
                _ => !left.into_iter().chain(right).any(Number::is_share),
            };
            let starts_afresh = left.is_none() || text.trim_start().starts_with([',', ';', '|']);
            let earlier = if points_ahead && starts_afresh { &[] } else { earlier };
            let values = earlier.iter().chain(later).map(|number| number.value).collect();
            labels.push(Label { text, values, labels_a_count });
        }
        // The words inside a group, as in "3 hits out of 7", can only clear a label.
        for number in later.iter().take(later.len().saturating_sub(1)) {
            let values = later.iter().map(|number| number.value).collect();
            labels.push(Label { text: number.after, values, labels_a_count: false });
        }
    }
    labels
}

/// The headings of a table that has its numbers in the row below them.
fn in_columns(report: &str) -> Vec<Label<'_>> {
    let has_digits = |text: &str| text.contains(|sign: char| sign.is_ascii_digit());
    let is_numbers = |row: &str| has_digits(row) && words(row).next().is_none();
    let rows: Vec<_> = report.lines().filter(|row| row.contains(char::is_alphanumeric)).collect();
    let Some(index) = rows.iter().position(|row| is_numbers(row)).filter(|&index| index > 0) else {
        return Vec::new();
    };
    let headings = cells(rows[index - 1]);
    let entries = cells(rows[index]);
    if has_digits(rows[index - 1]) || headings.len() != entries.len() || headings.len() < 2 {
        return Vec::new();
    }
    let label = |(text, entry)| {
        let numbers = numbers::read(entry);
        let values = numbers.iter().map(|number| number.value).collect();
        Label { text, values, labels_a_count: !numbers.iter().any(Number::is_share) }
    };
    headings.into_iter().zip(entries).map(label).collect()
}

fn cells(row: &str) -> Vec<&str> {
    let cells = row.split(['|', '│', '\t', ',', ';']).flat_map(|part| part.split("  "));
    cells.filter(|cell| cell.contains(char::is_alphanumeric)).collect()
}
