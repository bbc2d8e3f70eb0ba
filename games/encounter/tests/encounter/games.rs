//! Short ways to set games up.

use std::fmt::Write;

use fogbound_encounter::{Encounter, Event, Figure, Qualities, Quality};
use fogbound_engine::{Game, Rng, Session};

pub(crate) type Duel = Session<Encounter>;

pub(crate) fn game(scenario: &str, seed: u64) -> Duel {
    Session::new(Encounter::parse(scenario, seed).unwrap())
}

/// Five values with spaces between them.
pub(crate) fn qualities(values: &str) -> Qualities {
    let values: Vec<_> = values.split(' ').map(|value| value.parse().unwrap()).collect();
    Qualities::new(values.try_into().unwrap()).unwrap()
}

/// The lines of a scenario that put `who` in an area with five values.
pub(crate) fn placed(who: &str, area: &str, values: &str) -> String {
    let pairs: Vec<_> =
        qualities(values).iter().map(|(quality, value)| format!("{quality} = {value}")).collect();
    format!("{who}.area = '{area}'\n{who}.qualities = {{ {} }}\n", pairs.join(", "))
}

/// The game after one action, with what it caused, under each of many seeds.
pub(crate) fn outcomes(scenario: &str, action: &str, seeds: u64) -> Vec<(Duel, Vec<Event>)> {
    let play = |seed| {
        let mut game = game(scenario, seed);
        let events = game.play(action).unwrap().to_vec();
        (game, events)
    };
    (0..seeds).map(play).collect()
}

pub(crate) fn area_of(figure: Figure<'_>) -> &str {
    figure.area().name().as_str()
}

/// The `type` of each event.
pub(crate) fn kinds(events: &[Event]) -> String {
    let kind = |event| serde_json::to_value(event).unwrap()["type"].as_str().unwrap().to_owned();
    events.iter().map(kind).collect::<Vec<_>>().join(" ")
}

/// A row of areas called "room 0" and so on, three lines each after the first two lines.
pub(crate) fn corridor(areas: usize) -> String {
    let mut text = "player.area = 'room 0'\nforeign.area = 'room 1'\n".to_owned();
    for room in 0..areas {
        let door = if room == 0 { 1 } else { room - 1 };
        writeln!(text, "[[area]]\nname = 'room {room}'\ndoors = ['room {door}']").unwrap();
    }
    text
}

/// A valid scenario with a random house, and points from around the tolerance up to the limit.
pub(crate) fn unruly(rng: &mut Rng) -> String {
    let areas = *rng.pick(&[2, 3, 5, 9, 64]).unwrap();
    let most = *rng.pick(&[60, 150, 5000, 20_000_000]).unwrap();
    let mut text = format!("turns = {}\ndefeat_at = 0.49\n", rng.between(1, 25));
    writeln!(text, "foreign.hunts = {}", rng.chance(1, 2)).unwrap();
    for (who, area) in [("player", "Room 0"), ("foreign", "room 1")] {
        let values = [50, 0, 0, 0, 0].map(|least| (f64::from(rng.between(least, most)) / 100.0).to_string());
        text += &placed(who, area, &values.join(" "));
    }
    for room in 0..areas {
        let favours: Vec<_> = Quality::ALL.iter().filter(|_| rng.chance(2, 5)).map(|q| q.name()).collect();
        let door = if room == 0 { areas - 1 } else { rng.below(room) };
        writeln!(text, "[[area]]\nname = 'room {room}'\nfavours = {favours:?}\ndoors = ['ROOM {door}']")
            .unwrap();
    }
    text
}
