//! The numbers in a report whose wording is free, and the quantities that each could be.

use std::collections::HashSet;

use fogbound_battleship::GameStats;

use super::quantity::Quantity;

/// Enough to list every attack of a game, and too few to list every possible answer.
const MAX_NUMBERS: usize = 500;
/// Words that lead from a part to its whole, as in "3 hits in 7 attacks".
const LINKS: [&str; 4] = ["of", "in", "from", "for"];
/// How the words begin that start a statistic of its own, as in "Hits 3 Attacks 7".
const STEMS: [&str; 11] =
    ["attack", "shot", "total", "hit", "miss", "accura", "ship", "sunk", "afloat", "left", "remain"];

pub(super) struct Number<'a> {
    digits: &'a str,
    pub(super) value: f64,
    /// The text back to the previous number.
    pub(super) before: &'a str,
    /// The text up to the next number.
    pub(super) after: &'a str,
}

/// A way to find a number again in a later report, which may have more lines or fewer.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Place {
    FromStart(usize),
    FromEnd(usize),
    /// The text before it, and how many earlier numbers have the same.
    After(String, usize),
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty())
}

/// `report` is in lower case.
pub(super) fn read(report: &str) -> Vec<Number<'_>> {
    let is_digit = |sign: char| sign.is_ascii_digit();
    let digits_at_start = |text: &str| text.len() - text.trim_start_matches(is_digit).len();
    let gap_at_start = |text: &str| text.find(is_digit).unwrap_or(text.len());
    let mut numbers = Vec::new();
    let (mut before, mut rest) = report.split_at(gap_at_start(report));
    while !rest.is_empty() && numbers.len() < MAX_NUMBERS {
        let mut length = digits_at_start(rest);
        let decimals = rest[length..].strip_prefix('.').map_or(0, digits_at_start);
        if decimals > 0 {
            length += 1 + decimals;
        }
        let (digits, tail) = rest.split_at(length);
        let (after, tail) = tail.split_at(gap_at_start(tail));
        numbers.push(Number { digits, value: digits.parse().unwrap_or(f64::NAN), before, after });
        (before, rest) = (after, tail);
    }
    // Where dashes are common, as in "Hits -3, Misses -4", they are punctuation.
    if 2 * numbers.iter().filter(|number| number.has_minus()).count() < numbers.len() {
        for number in numbers.iter_mut().filter(|number| number.has_minus()) {
            number.value = -number.value;
        }
    }
    numbers
}

/// Where a number stands that could be `quantity`.
pub(super) fn places(numbers: &[Number], quantity: Quantity, stats: &GameStats) -> HashSet<Place> {
    let mut places = HashSet::new();
    for (index, number) in numbers.iter().enumerate() {
        if number.shows(quantity, stats, numbers.get(index + 1)) {
            let alike = numbers[..index].iter().filter(|earlier| earlier.before == number.before).count();
            places.insert(Place::FromStart(index));
            places.insert(Place::FromEnd(numbers.len() - index));
            places.insert(Place::After(number.before.to_owned(), alike));
        }
    }
    places
}

impl Number<'_> {
    /// Not the dash of "3-4", "hits-3" or "----3".
    fn has_minus(&self) -> bool {
        let is_apart = |sign: char| sign.is_whitespace() || ":=([|".contains(sign);
        self.before.strip_suffix(['-', '−']).is_some_and(|text| text.ends_with(is_apart))
    }

    pub(super) fn is_share(&self) -> bool {
        let unit = self.after.trim_start_matches(' ');
        self.value.fract() != 0.0 || unit.starts_with('%') || unit.starts_with("percent")
    }

    /// Whether the next number is what this one is a part of, as in "3/7", "3 of 7" and "3 von 7".
    pub(super) fn is_part_of_next(&self) -> bool {
        let gap = self.after;
        if gap.trim_matches(' ') == ":" || gap.contains("out of") {
            return true;
        }
        if gap.contains(['\n', ';', ':', '=']) || gap.contains("number of") {
            return false;
        }
        if words(gap).any(|word| LINKS.contains(&word)) {
            return true;
        }
        let is_known = words(gap).any(|word| STEMS.iter().any(|stem| word.starts_with(stem)));
        !gap.contains(',') && (gap.contains('/') || words(gap).next().is_some() && !is_known)
    }

    /// This number and the `next` as a part and its whole, if they are written as such.
    fn ratio(&self, next: &Self) -> Option<(f64, f64)> {
        if words(self.before).next_back() == Some("of") && self.value > next.value {
            return Some((next.value, self.value));
        }
        self.is_part_of_next().then_some((self.value, next.value))
    }

    fn shows(&self, quantity: Quantity, stats: &GameStats, next: Option<&Self>) -> bool {
        let wanted = quantity.of(stats);
        let ratio = next.and_then(|next| self.ratio(next));
        match quantity {
            Quantity::Attacks | Quantity::Hits | Quantity::Misses => self.value == wanted,
            Quantity::Sunk | Quantity::Afloat => {
                // "Sunk 2 of 5" says how many are afloat too.
                let fleet = (stats.sunk() + stats.afloat()) as f64;
                self.value == wanted || ratio == Some((fleet - wanted, fleet))
            }
            Quantity::Accuracy => {
                let is_exact =
                    |(part, whole): (f64, f64)| (part / whole - stats.accuracy()).abs() < f64::EPSILON;
                ratio.is_some_and(is_exact) || self.is_rounded(stats.accuracy())
            }
        }
    }

    /// Whether it is `share` as a percentage or a fraction, rounded or cut to as many digits as it has.
    fn is_rounded(&self, share: f64) -> bool {
        // A float has about seven digits.
        let step = |decimals: &str| 0.1f64.powi(decimals.trim_end_matches('0').len().min(4) as i32);
        let is_fraction = |decimals: &str| {
            let value = format!("0.{decimals}").parse().unwrap_or(0.0);
            value > 0.0 && f64::abs(value - share) < step(decimals)
        };
        let decimals = self.digits.split_once('.').map_or("", |(_, decimals)| decimals);
        (self.value - 100.0 * share).abs() < step(decimals)
            || (0.0..1.0).contains(&self.value) && is_fraction(decimals)
            // As in ".67" and "0,67".
            || self.before.ends_with(['.', ',']) && is_fraction(self.digits)
    }
}

#[cfg(test)]
mod tests {
    use fogbound_battleship::Outcome::{Hit, Miss};

    use super::*;

    #[test]
    fn a_share_is_found_however_it_is_written() {
        let mut stats = GameStats::new(5);
        [Hit, Hit, Miss, Hit, Hit, Miss].into_iter().for_each(|outcome| stats.update(outcome));
        let is_found = |report| !places(&read(report), Quantity::Accuracy, &stats).is_empty();
        for right in
            ["66%", "67 %", "66.0", "66.7%.", "66,7", "66.666664", "0.67", ".67", "0,667", "0.66666666"]
        {
            assert!(is_found(right), "{right}");
        }
        for right in ["4/6", "2 / 3", "4:6", "4 hits out of 6", "4 von 6", "of 6 shots, 4 hit"] {
            assert!(is_found(right), "{right}");
        }
        for wrong in
            ["0", "0.0%", "1", "33.3%", "66.5", "nan", "", "2/6", "6/4", "0/0", "hits 4 attacks 6", "4, 6"]
        {
            assert!(!is_found(wrong), "{wrong}");
        }
    }
}
