//! Comparing the values that two outputs show, whatever their wording and layout.

use fogbound_engine::text;

use super::legend::{Board, Numbers, Place};
use super::transcript::Turn;

/// A value that the rules decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Position,
    Oxygen,
    Hp,
    Goblins,
    TrapCount,
    Volcanoes,
    Countdowns,
    Result,
}

impl Value {
    pub(super) const STATUS: [Self; 3] = [Self::Oxygen, Self::Hp, Self::TrapCount];

    pub(super) fn name(self) -> &'static str {
        ["position", "oxygen", "hp", "goblins", "trap-count", "volcanoes", "countdown", "result"]
            [self as usize]
    }

    pub(super) fn in_words(self) -> &'static str {
        [
            "the player's position",
            "the oxygen",
            "the HP",
            "where the goblins are",
            "the count of traps nearby",
            "where the volcanoes are",
            "the volcanoes' countdown",
            "the state of the game",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct WrongValue {
    pub(super) value: Value,
    pub(super) expected: String,
    pub(super) actual: String,
}

/// Where two outputs part, as far as the rules go.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Comparison {
    Agree,
    Wrong(usize, WrongValue),
    /// The output stops in this turn, with no wrong value and no result.
    Stops(usize),
}

pub(super) fn compare(expected: &[Turn], actual: &[Turn]) -> Comparison {
    let (mut wanted, mut last_shown) = (&expected[0], None);
    for (index, (right, turn)) in expected.iter().zip(actual).enumerate() {
        // After a refused move the classic game shows nothing, and everything is as it was.
        wanted = if right.shows_anything() { right } else { wanted };
        let is_ignored = !turn.shows_anything() && turn.goes_on && right.shows_anything();
        last_shown = if turn.shows_anything() { Some(turn) } else { last_shown };
        let shown = if is_ignored { last_shown.unwrap_or(turn) } else { turn };
        if let Some(wrong) = wrong_value(wanted, shown) {
            return Comparison::Wrong(index, wrong);
        }
        let result = |turn: &Turn| turn.says_won.filter(|_| !(turn.goes_on && right.goes_on));
        match (result(right), result(turn)) {
            (Some(won), Some(says_won)) if won == says_won => return Comparison::Agree,
            (_, None) if !turn.goes_on => return Comparison::Stops(index),
            (None, None) => {}
            (won, says_won) => {
                let [expected, actual] = [won, says_won].map(state_in_words);
                return Comparison::Wrong(index, WrongValue { value: Value::Result, expected, actual });
            }
        }
    }
    Comparison::Stops(actual.len().min(expected.len()) - 1)
}

/// The values that change in the game, and that `actual` does not show after its first screen. Hiding a value must
/// not earn more than showing a wrong one. Either of the position and the oxygen shows how the player moved.
pub(super) fn unseen(expected: &[Turn], actual: &[Turn]) -> Vec<Value> {
    // Leaving out the whole last screen is a slip of layout.
    let has_last_screen = actual.last().is_some_and(Turn::shows_anything);
    let later = &expected[1..expected.len().saturating_sub(usize::from(!has_last_screen)).max(1)];
    let is_shown = |value| actual.iter().skip(1).any(|turn| shown(turn, value).is_some());
    let is_unseen = |&value: &Value| {
        let first = shown(&expected[0], value);
        let changes = later.iter().any(|turn| turn.shows_anything() && shown(turn, value) != first);
        changes && !is_shown(value) && !(value == Value::Position && is_shown(Value::Oxygen))
    };
    let values = [Value::Position, Value::Hp, Value::Goblins, Value::TrapCount, Value::Countdowns];
    values.into_iter().filter(is_unseen).collect()
}

/// What `turn` shows of `value`, in words.
fn shown(turn: &Turn, value: Value) -> Option<String> {
    if let Some(field) = Value::STATUS.iter().position(|&own| own == value) {
        return turn.status[field].map(|number| number.to_string());
    }
    let board = turn.board.as_ref()?;
    match value {
        Value::Position => board.player.as_deref().map(places_in_words),
        Value::Goblins => board.goblins.as_deref().map(places_in_words),
        _ => board.volcanoes.as_ref().map(|_| text::list(&board.countdowns)),
    }
}

pub(super) fn state_in_words(won: Option<bool>) -> String {
    won.map_or("still going on", |won| if won { "won" } else { "lost" }).to_owned()
}

/// Only what both show is compared.
fn wrong_value(expected: &Turn, actual: &Turn) -> Option<WrongValue> {
    let boards = expected.board.as_ref().zip(actual.board.as_ref());
    let places = |value, of: fn(&Board) -> &Option<Vec<Place>>| {
        let (expected, actual) = boards.and_then(|(one, other)| of(one).as_ref().zip(of(other).as_ref()))?;
        let is_same =
            |(one, other): (&Place, &Place)| one.0 == other.0 && (other.1.is_none() || one.1 == other.1);
        let is_right = expected.len() == actual.len() && expected.iter().zip(actual).all(is_same);
        (!is_right).then(|| WrongValue {
            value,
            expected: places_in_words(expected),
            actual: places_in_words(actual),
        })
    };
    let number = |field: usize| {
        let of = |numbers: &Numbers| numbers[field];
        let (expected, actual) =
            of(&expected.status).zip(of(&actual.status)).filter(|(one, other)| one != other)?;
        Some(WrongValue {
            value: Value::STATUS[field],
            expected: expected.to_string(),
            actual: actual.to_string(),
        })
    };
    let countdowns = || {
        let both =
            boards.filter(|(one, other)| other.volcanoes.is_some() && one.countdowns != other.countdowns)?;
        let [expected, actual] = [both.0, both.1].map(|board| text::list(&board.countdowns));
        Some(WrongValue { value: Value::Countdowns, expected, actual })
    };
    // Leaving the player off the last board is a slip of layout.
    let is_taken_off = actual.lacks_player() && !(expected.goes_on && actual.goes_on);
    let position = if is_taken_off { None } else { places(Value::Position, |board| &board.player) };
    position
        .or_else(|| number(0))
        .or_else(|| number(1))
        .or_else(|| places(Value::Goblins, |board| &board.goblins))
        .or_else(|| number(2))
        .or_else(|| places(Value::Volcanoes, |board| &board.volcanoes))
        .or_else(countdowns)
}

fn places_in_words(places: &[Place]) -> String {
    let word = |&(row, col): &Place| col.map_or(format!("row {row}"), |col| format!("({row}, {col})"));
    if places.is_empty() {
        "nowhere".to_owned()
    } else {
        text::excerpt(&text::list(&places.iter().map(word).collect::<Vec<_>>()), 200)
    }
}
