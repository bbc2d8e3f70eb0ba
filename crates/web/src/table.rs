//! A save as the page is told of it. All that is told of a game comes from its view, until it ends.

use axum::Json;
use fogbound_battleship::Match;
use fogbound_catalog::{AnySession, Item};
use fogbound_engine::{Preset, text};
use fogbound_store::Store;
use serde_json::{Value, json};

use crate::tables::Table;
use crate::{games, profile};

pub(crate) fn describe(store: &Store, table: &Table) -> Json<Value> {
    let item = table.save.item();
    let (slot, contest) = match item {
        Item::Match(contest) => {
            let slot = contest.turn().or(contest.turns().last().copied()).unwrap_or(0);
            (slot, describe_match(store, contest))
        }
        _ => (0, Value::Null),
    };
    Json(json!({
        "save": table.key(),
        "version": table.version(),
        "trouble": table.save.trouble().map(text::sentence),
        "marks": table.save.marks(),
        "log": item.log(),
        "slot": slot,
        "game": describe_game(store, item.games()[slot], !contest.is_null()),
        "match": contest,
    }))
}

/// The bot protocol's position, with what a page needs besides.
pub(crate) fn describe_game(store: &Store, game: &dyn AnySession, is_in_match: bool) -> Value {
    let preset = game.preset();
    let mut described = json!({
        "game": game.game(),
        "title": game.entry().title(),
        "aim": game.aim(),
        // Playing a match's level alone would show its fleet.
        "id": game.id().filter(|_| !is_in_match),
        "preset": preset.map(Preset::name),
        "is_lesson": preset.is_some_and(|preset| !preset.is_seeded()),
        "next_lesson": preset.and_then(|preset| next_lesson(game, preset)),
        "name": game.name(),
        "portrait": profile::portrait(store, game.name()),
        "assisted": game.is_assisted(),
        "position": game.position(),
        "moves": game.move_count(),
        "extras": games::extras(game),
    });
    if let (Value::Object(fields), Ok(Value::Object(position))) =
        (&mut described, serde_json::from_str(game.snapshot(true).get()))
    {
        fields.extend(position);
    }
    described
}

fn next_lesson(game: &dyn AnySession, present: &Preset) -> Option<&'static Preset> {
    let lessons = game.entry().presets().iter().filter(|preset| !preset.is_seeded());
    lessons.skip_while(|&lesson| lesson != present).nth(1)
}

fn describe_match(store: &Store, contest: &Match) -> Value {
    let terms = contest.terms();
    let standing = |own: &fogbound_battleship::Standing| {
        let seat = &terms.seats[own.seat];
        json!({ "name": seat.name, "computer": seat.computer, "rank": own.rank, "attacks": own.attacks, "afloat": own.afloat, "resigned": own.resigned })
    };
    let game = |slot: usize| json!({ "round": contest.round_and_seat(slot).0 + 1, "name": contest.games()[slot].name(), "moves": contest.games()[slot].position() });
    json!({
        "preset": terms.preset,
        "rounds": terms.rounds,
        "games": (0..contest.games().len()).map(game).collect::<Vec<_>>(),
        "standings": contest.standings().iter().map(standing).collect::<Vec<_>>(),
        "awaits_computer": contest.awaits_computer(),
        "needs_people": contest.needs_people(),
        "verdict": contest.verdict(),
        "last": contest.turns().last().map(|&slot| json!({ "slot": slot, "game": describe_game(store, &contest.games()[slot], true) })),
    })
}
