//! Advice in words.

use fogbound_engine::text::{count, list};

use super::outlook::{HIT, Outlook};
use crate::generator::forecast::Forecast;
use crate::generator::routes::Routes;
use crate::generator::safe_player::{SafePlayer, SafeTrip};
use crate::{Clue, Direction, Pos, Verdict};

pub(super) fn for_plan(safe_player: &SafePlayer<'_>, plan: SafeTrip) -> String {
    let (map, here) = (safe_player.view.map(), safe_player.view.player().pos);
    let to = map.walk(here, plan.first).unwrap_or(here);
    if to == map.grid().spaceship() {
        return "The spaceship is one step away.".to_owned();
    }
    let purpose = if plan.target == map.grid().spaceship() {
        let unhindered = Routes::over(map, |pos| safe_player.knowledge.is_safe(pos)).oxygen_from(here);
        let dodging = unhindered.is_some_and(|oxygen| oxygen < plan.oxygen);
        let timing = if dodging { ", timed to miss goblins and lava" } else { "" };
        format!("A safe way to the spaceship takes {} oxygen{timing}.", plan.oxygen)
    } else if plan.target == to {
        "Its count will tell you more.".to_owned()
    } else {
        format!("The count at {} will tell you more.", plan.target)
    };
    let warning =
        what_blocks_the_short_way(safe_player, to).map_or_else(String::new, |warning| warning + " ");
    format!("{to} is safe: {}. {warning}{purpose}", why_safe(safe_player, to))
}

pub(super) fn for_gamble(safe_player: &SafePlayer<'_>, outlook: &Outlook) -> String {
    let Outlook { to, trip, .. } = *outlook;
    let step = match trip.guess {
        Some((pos, percent)) if pos == to => {
            format!("This is a guess: {to} has about a {percent}% chance of a trap.")
        }
        _ if outlook.risk == 1.0 => format!("{to} has a trap."),
        _ if to == safe_player.view.map().grid().spaceship() => "The spaceship is one step away.".to_owned(),
        _ => format!("{to} has no trap: {}.", why_safe(safe_player, to)),
    };
    let prospect = match trip.guess {
        _ if !outlook.can_win => "No way to the spaceship is in sight with the supplies left.".to_owned(),
        Some((pos, _)) if pos == to => "No way that is proved safe will do.".to_owned(),
        Some((pos, percent)) => {
            format!(
                "You will have to guess, and {pos} is the best bet, at about a {percent}% chance of a trap."
            )
        }
        None if trip.hits > 0 => {
            format!("No harmless way is in sight; this one costs at least {} HP.", trip.hits)
        }
        None => "It leads on to a new count.".to_owned(),
    };
    format!("{step} {prospect}")
}

/// What a move offered or risked, beside the `advised` one, which was better by `loss`.
pub(super) fn remark(safe_player: &SafePlayer<'_>, played: &Outlook, advised: &Outlook, loss: u32) -> String {
    let Outlook { to, trip, .. } = *played;
    match trip.guess {
        _ if played.risk == 1.0 => format!("The counts proved a trap at {to}."),
        _ if played.goblin => format!("A goblin was bound to meet you at {to}."),
        _ if played.lava => format!("Lava was due at {to}."),
        Some((pos, percent)) if pos == to => {
            format!("{to} was a guess, with about a {percent}% chance of a trap.")
        }
        _ if !played.can_win => {
            format!("From {to}, no way to the spaceship was in sight with the supplies left.")
        }
        _ if to == safe_player.view.map().grid().spaceship() => "That reached the spaceship.".to_owned(),
        Some(_) if advised.trip.guess.is_none() => {
            format!("{to} was safe, but left no way on without a guess.")
        }
        _ if trip.hits > advised.trip.hits => format!("{to} was safe, but left no way on without a hit."),
        _ if loss >= HIT => format!("{to} was safe, but the way on from it was riskier."),
        _ if loss > 0 => format!("{to} was safe, but a detour of {loss} oxygen."),
        _ => format!("{to} was safe, and on the way."),
    }
}

fn why_safe(safe_player: &SafePlayer<'_>, pos: Pos) -> String {
    let view = safe_player.view;
    if view.is_visited(pos) {
        return "you have stood there".to_owned();
    }
    let traps_by = |clue: &Clue| safe_player.knowledge.around(clue.pos, Verdict::Trapped).collect::<Vec<_>>();
    let nearby = view.clues().iter().rev().filter(|clue| clue.pos.is_neighbour(pos));
    let settled = nearby.clone().filter(|clue| traps_by(clue).len() == usize::from(clue.traps_near));
    match settled.min_by_key(|clue| clue.traps_near) {
        Some(clue) if clue.traps_near == 0 => {
            let was_higher = view.sprung().iter().any(|trap| trap.pos().is_neighbour(clue.pos));
            format!(
                "{} {}",
                if was_higher { "no traps are left around" } else { "you counted no traps at" },
                clue.pos
            )
        }
        _ if view.is_trodden(pos) => "a goblin has stood there".to_owned(),
        Some(clue) => {
            let traps = count(clue.traps_near, "trap", "traps");
            format!("the {traps} counted at {} must be at {}", clue.pos, list(&traps_by(clue)))
        }
        None => {
            let counts = list(&nearby.map(|clue| clue.pos).collect::<Vec<_>>());
            format!("with a trap there, what you counted at {counts} would not fit your other counts")
        }
    }
}

/// A warning about a step that looks better than the one to `chosen`.
fn what_blocks_the_short_way(safe_player: &SafePlayer<'_>, chosen: Pos) -> Option<String> {
    let (view, ahead) = (safe_player.view, |pos| safe_player.routes.oxygen_from(pos));
    Direction::ALL.into_iter().find_map(|direction| {
        let to = view.map().walk(view.player().pos, direction)?;
        let is_tempting = ahead(to)? <= ahead(chosen)? && safe_player.forecast.hurts(to, Forecast::NOW);
        let mut volcanoes = view.map().volcanoes().iter();
        let erupts =
            volcanoes.any(|volcano| volcano.pos.is_neighbour(to) && volcano.countdown(view.round()) == 1);
        let danger = if erupts { "lava" } else { "a goblin" };
        is_tempting.then(|| format!("Going {} now would meet {danger}.", direction.word()))
    })
}
