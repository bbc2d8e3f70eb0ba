//! Why a game has ended.

use fogbound_engine::text::{list, sentence};

use crate::generator::routes::Routes;
use crate::{Event, Player, View};

pub(crate) fn explain(view: View<'_>, events: &[Event]) -> String {
    let (map, Player { pos, oxygen, hp }) = (view.map(), view.player());
    let has_arrived = pos == map.grid().spaceship();
    match (oxygen > 0, hp > 0) {
        (true, true) => format!("You reached the spaceship with {oxygen} oxygen and {hp} HP left."),
        (_, false) if has_arrived => {
            format!(
                "{} took your last HP at the spaceship. You must arrive with at least 1 HP.",
                attackers(events)
            )
        }
        (_, false) => format!("{} took your last HP at {pos}.", attackers(events)),
        _ if has_arrived => {
            "The oxygen ran out as you reached the spaceship. You must arrive with at least 1 oxygen."
                .to_owned()
        }
        _ => match Routes::over(map, |_| true).oxygen_from(pos) {
            Some(ahead) => {
                format!("The oxygen ran out at {pos}. The spaceship was still {ahead} oxygen away.")
            }
            None => format!("The oxygen ran out at {pos}. No way leads from there to the spaceship."),
        },
    }
}

/// What hurt the player in this round, as the start of a sentence.
fn attackers(events: &[Event]) -> String {
    let attacker = |event: &Event| match event {
        Event::TrapSprung { .. } => Some("a trap"),
        Event::GoblinFought { .. } | Event::GoblinAttacked { .. } => Some("a goblin"),
        Event::PlayerBurned { .. } => Some("lava"),
        _ => None,
    };
    let mut attackers: Vec<_> = events.iter().filter_map(attacker).collect();
    attackers.dedup();
    sentence(list(&attackers)).trim_end_matches('.').to_owned()
}
