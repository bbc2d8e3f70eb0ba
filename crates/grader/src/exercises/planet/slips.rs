//! Differences of wording and layout between two turns whose values agree.

use std::cmp::Ordering;

use super::difference::excerpts;
use super::terminal::{codes, keeps_to_its_row};
use super::transcript::{Line, Part, Turn};
use crate::report::{Difference, FindingKind};
use crate::run::Squeezer;

/// Words of each message of the classic game, its finding's name, and what it is called.
const MESSAGES: [[&str; 3]; 11] = [
    ["Invalid command", "invalid-command-message", "the invalid-command message"],
    ["out of boundary", "boundary-message", "the boundary message"],
    ["meets Player", "player-meets-goblin-message", "the message for walking onto a goblin"],
    ["You entered a trap", "trap-message", "the message for walking onto a trap"],
    ["Goblin enters", "goblin-step-message", "the message for a goblin's step"],
    ["Player meets a Goblin", "goblin-meets-player-message", "the message for a goblin's attack"],
    ["A goblin entered a trap", "goblin-in-trap-message", "the message for a goblin in a trap"],
    ["Goblin dies", "goblin-dies-message", "the message for a goblin's death"],
    ["Volcano erupts", "eruption-message", "the eruption message"],
    ["You win", "win-message", "the message for a win"],
    ["You lose", "loss-message", "the message for a loss"],
];
/// The messages that come before a prompt, and that a short prompt could be a part of.
pub(super) const ALL_MESSAGES: &str = "Next move is out of boundary! Invalid command. Please enter one of {U, D, R, L}. \
                                       Goblin enters the cell (0, 0). Goblin dies right after the movement.";
/// Lines that share less of their letters than this are different lines.
const MIN_LIKENESS: f64 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Slip {
    pub(super) kind: FindingKind,
    pub(super) name: &'static str,
    pub(super) reason: String,
    pub(super) nature: Nature,
    pub(super) difference: Difference,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Nature {
    /// Colours or spacing.
    Style,
    /// What was taken out of a line, and what was put in. The same change to many lines is one slip.
    Wording(String, String),
    /// A line too many or too few, or a message with other numbers. A wrong rule can cause these too.
    Content,
}

fn squeeze(text: &str) -> Vec<u8> {
    Squeezer::default().squeeze(text.as_bytes())
}

fn is_board(line: &Line) -> bool {
    matches!(line.part, Part::Header | Part::Row)
}

fn letters(line: &Line) -> String {
    line.plain.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).take(200).collect()
}

fn message(line: &Line) -> Option<[&'static str; 2]> {
    MESSAGES.iter().find(|[words, ..]| line.plain.contains(words)).map(|&[_, name, called]| [name, called])
}

fn names(line: &Line) -> [&'static str; 2] {
    match line.part {
        Part::Header => ["board-header", "the board's header"],
        Part::Row => ["board-rows", "a row of the board"],
        Part::Blank => ["blank-lines", "a blank line"],
        Part::Status => ["status-line", "the status line"],
        Part::Prompt => ["prompt", "the prompt"],
        Part::Text => message(line).unwrap_or(["message", "a message"]),
    }
}

struct Slips {
    found: Vec<Slip>,
    after_moves: usize,
    /// The line to name for one that the game does not have.
    extra_line: usize,
}

pub(super) fn between(expected: &Turn, actual: &Turn, after_moves: usize) -> Vec<Slip> {
    let (wanted, got) = (expected.drawn(), actual.drawn());
    let agreed = expected.lines.iter().zip(&actual.lines).take_while(|(one, other)| one.drawn == other.drawn);
    let extra_line = expected.lines.first().map_or(1, |line| line.number)
        + agreed.filter(|(line, _)| line.raw.ends_with('\n')).count();
    let mut slips = Slips { found: Vec::new(), after_moves, extra_line };
    if wanted == got {
        return slips.found;
    }
    let filled = |turn: &Turn| turn.lines.len() - turn.parts(Part::Blank).count();
    let is_restyled = squeeze(&wanted) == squeeze(&got);
    if !is_restyled || filled(expected) == filled(actual) {
        slips.compare_lines(expected, actual);
    }
    if slips.found.is_empty() {
        let pairs = (0..).map(|index| (expected.lines.get(index), actual.lines.get(index)));
        let (one, other) = pairs
            .take(expected.lines.len() + 1)
            .find(|(one, other)| one.map(|line| &line.drawn) != other.map(|line| &line.drawn))
            .unwrap_or_default();
        match is_restyled {
            true => slips.add(
                FindingKind::Layout,
                "line-breaks",
                "a line ends in another place".into(),
                Nature::Style,
                one,
                other,
            ),
            false => slips.add(
                FindingKind::Layout,
                "line-order",
                "the lines come in another order".into(),
                Nature::Content,
                one,
                other,
            ),
        }
    }
    slips.found
}

impl Slips {
    fn compare_lines(&mut self, expected: &Turn, actual: &Turn) {
        let is_filled = |line: &&Line| line.part != Part::Blank;
        let mut spare: Vec<_> = actual.lines.iter().filter(is_filled).collect();
        let mut lacking: Vec<_> = expected.lines.iter().filter(is_filled).collect();
        // The surest pairs are taken first, so that a stray line never takes the place of a real one.
        let tests: [fn(&Line, &Line) -> bool; 5] = [
            |one, other| one.part == other.part && (is_board(one) || one.part == Part::Prompt),
            |one, other| letters(one) == letters(other),
            |one, other| {
                !is_board(one)
                    && strsim::normalized_levenshtein(&letters(one), &letters(other)) >= MIN_LIKENESS
                    && message(other).is_none_or(|own| Some(own) == message(one))
            },
            |one, other| one.part == other.part && one.part == Part::Status,
            |one, other| one.part == other.part && message(other).is_none(),
        ];
        let mut pairs = Vec::new();
        for is_pair in tests {
            lacking.retain(|&line| {
                let partner = spare.iter().position(|other| is_pair(line, other));
                partner.map(|partner| pairs.push((line, spare.remove(partner)))).is_none()
            });
        }
        for &(line, partner) in &pairs {
            if actual.lacks_player() && line.part == Part::Row && line.plain.contains('A') {
                let reason = "the player is left off the last board".to_owned();
                self.add(
                    FindingKind::Layout,
                    "last-board",
                    reason,
                    Nature::Content,
                    Some(line),
                    Some(partner),
                );
            } else {
                self.compare_pair(line, partner);
            }
        }
        let is_screen = |line: &Line| is_board(line) || line.part == Part::Status;
        for line in &lacking {
            let [name, called] = names(line);
            match line.part {
                _ if is_screen(line) && !actual.shows_anything() => {
                    self.add(
                        FindingKind::Layout,
                        "screen",
                        format!(
                            "the board and the status line are not printed {}",
                            if self.after_moves == 0 { "at the start" } else { "after the last move" }
                        ),
                        Nature::Content,
                        Some(line),
                        None,
                    );
                }
                Part::Header | Part::Row => self.add(
                    FindingKind::Layout,
                    name,
                    format!("{called} is not printed"),
                    Nature::Content,
                    Some(line),
                    None,
                ),
                _ => self.add(
                    FindingKind::Message,
                    name,
                    format!("{called} is not printed"),
                    Nature::Content,
                    Some(line),
                    None,
                ),
            }
        }
        for line in &spare {
            match message(line) {
                Some([name, called]) => self.add(
                    FindingKind::Message,
                    name,
                    format!("{called} is printed where it does not belong"),
                    Nature::Content,
                    None,
                    Some(line),
                ),
                None if line.part == Part::Status
                    && expected.shows_anything()
                    && self.found.iter().any(|slip| slip.name == "status-line") => {}
                None => self.add(
                    FindingKind::Layout,
                    "extra-output",
                    "the program prints a line that the game does not have".into(),
                    Nature::Content,
                    None,
                    Some(line),
                ),
            }
        }
        // Blank lines come and go with the rows.
        if lacking.iter().chain(&spare).any(|line| is_board(line) || line.part == Part::Text) {
            return;
        }
        self.compare_blanks(&expected.lines, &actual.lines, "at the start of the turn");
        for (line, partner) in pairs {
            let place = format!("after {}", names(line)[1]);
            self.compare_blanks(expected.after(line), actual.after(partner), &place);
        }
    }

    /// Compares the blank lines that `expected` and `actual` start with.
    fn compare_blanks(&mut self, expected: &[Line], actual: &[Line], place: &str) {
        let blanks = |lines: &[Line]| lines.iter().take_while(|line| line.part == Part::Blank).count();
        let (wanted, got) = (blanks(expected), blanks(actual));
        let reason = match got.cmp(&wanted) {
            Ordering::Equal => return,
            Ordering::Less => format!("a blank line is missing {place}"),
            Ordering::Greater => format!("there is an extra blank line {place}"),
        };
        let agreed = wanted.min(got);
        let (one, other) = (expected.get(agreed), actual.get(agreed));
        self.add(FindingKind::Layout, "blank-lines", reason, Nature::Style, one, other);
    }

    fn compare_pair(&mut self, expected: &Line, actual: &Line) {
        let [name, called] = names(expected);
        let is_board = is_board(expected);
        let (kind, name, reason, nature) = if expected.drawn == actual.drawn {
            return;
        } else if !keeps_to_its_row(actual.raw) {
            let reason =
                format!("a code clears the screen, moves the cursor or is broken, first in {called}");
            (FindingKind::Layout, "escape-codes", reason, Nature::Style)
        } else if is_recoloured(expected, actual) {
            (
                FindingKind::Layout,
                "colours",
                format!("the colours are missing or different, first in {called}"),
                Nature::Style,
            )
        } else if squeeze(&expected.drawn) == squeeze(&actual.drawn) {
            (
                FindingKind::Layout,
                if is_board { name } else { "spacing" },
                format!("{called} is spaced differently"),
                Nature::Style,
            )
        } else if is_board {
            (FindingKind::Layout, name, format!("{called} is drawn differently"), change(expected, actual))
        } else if without_numbers(expected) == without_numbers(actual) && expected.part == Part::Text {
            (FindingKind::Message, name, format!("{called} has other numbers"), Nature::Content)
        } else {
            (FindingKind::Message, name, format!("{called} is worded differently"), change(expected, actual))
        };
        self.add(kind, name, reason, nature, Some(expected), Some(actual));
    }

    fn add(
        &mut self,
        kind: FindingKind,
        name: &'static str,
        reason: String,
        nature: Nature,
        one: Option<&Line>,
        other: Option<&Line>,
    ) {
        let [expected, actual] = excerpts(one, other);
        let (line, part) = one.map_or((self.extra_line, "nothing"), |line| (line.number, names(line)[1]));
        let difference = Difference {
            line,
            after_moves: self.after_moves,
            part: part.to_owned(),
            expected,
            actual,
            is_value: false,
        };
        self.found.push(Slip { kind, name, reason, nature, difference });
    }
}

/// The blanks at the end of a line come and go with their colour.
fn is_recoloured(expected: &Line, actual: &Line) -> bool {
    let has_same_codes = codes(&expected.drawn).eq(codes(&actual.drawn));
    expected.plain == actual.plain || expected.plain.trim_end() == actual.plain.trim_end() && !has_same_codes
}

fn without_numbers(line: &Line) -> String {
    line.plain.replace(|sign: char| sign.is_ascii_digit() || sign == '-', "")
}

fn change(expected: &Line, actual: &Line) -> Nature {
    let [one, other] = [expected, actual].map(|line| line.plain.to_lowercase().chars().collect::<Vec<_>>());
    let start = one.iter().zip(&other).take_while(|(one, other)| one == other).count();
    let end = one[start..]
        .iter()
        .rev()
        .zip(other[start..].iter().rev())
        .take_while(|(one, other)| one == other)
        .count();
    let [removed, added] = [one, other].map(|letters| letters[start..letters.len() - end].iter().collect());
    Nature::Wording(removed, added)
}
