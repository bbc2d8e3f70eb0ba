use std::collections::BTreeMap;

use fogbound_encounter::{Event, Qualities, Side};
use fogbound_engine::Status;

use crate::games::{Duel, area_of, game, kinds, outcomes, placed, qualities};

/// The player walks in on Freddie in the living room, which favours the first two qualities.
fn meeting(defeat_at: &str, player: &str, freddie: &str) -> Duel {
    let places = placed("player", "study", player) + &placed("foreign", "living room", freddie);
    let mut game = game(&format!("defeat_at = {defeat_at}\n{places}"), 0);
    game.play("go living room").unwrap();
    game
}

fn after(player: &str, freddie: &str) -> [Qualities; 2] {
    let game = meeting("0", player, freddie);
    [game.view().player().qualities(), game.view().foreign().qualities()]
}

#[test]
fn the_larger_sum_takes_half_of_each_favoured_quality() {
    let (strong, weak) = ("19 7 1 1 1", "0.6 11 50 50 50");
    let (richer, poorer) = ("19.3 12.5 1 1 1", "0 5.5 50 50 50");
    assert_eq!(after(strong, weak), [richer, poorer].map(qualities));
    assert_eq!(after(weak, strong), [poorer, richer].map(qualities));
}

#[test]
fn half_is_rounded_down() {
    assert_eq!(after("9 9 0 0 0", "0.99 2.01 0 0 0"), ["9.49 10 0 0 0", "0.5 1.01 0 0 0"].map(qualities));
}

#[test]
fn the_winner_too_loses_what_is_below_the_tolerance() {
    assert_eq!(after("0 9 0 0 0", "0.98 0 1 0 0"), ["0 9 0 0 0", "0 0 1 0 0"].map(qualities));
}

#[test]
fn a_tie_moves_nothing_but_the_player() {
    assert_eq!(after("10 5 0 0 0", "5 10 9 9 9"), ["10 5 0 0 0", "5 10 9 9 9"].map(qualities));
    let game = meeting("0", "10 5 0 0 0", "5 10 9 9 9");
    assert_eq!(kinds(game.events()), "moved engagement landed");
    assert_eq!(game.events()[1].to_string(), "You and Freddie tie in the living room, 15 to 15.");
}

#[test]
fn the_player_lands_in_any_other_area_alike_and_freddie_stays() {
    let mut seen = BTreeMap::new();
    for (game, _) in outcomes("player.area = 'dungeon'", "go study", 2000) {
        assert_eq!(area_of(game.view().foreign()), "study");
        *seen.entry(area_of(game.view().player()).to_owned()).or_insert(0) += 1;
    }
    assert!(seen.len() == 5 && !seen.contains_key("study"), "{seen:?}");
    assert!(seen.values().all(|times| (340..460).contains(times)), "{seen:?}");
}

#[test]
fn a_sum_at_the_threshold_is_defeat() {
    let (strong, weak) = ("200 0 0 0 0", "60 0 20 0 0");
    assert_eq!(meeting("49.99", strong, weak).status(), Status::Playing);
    assert_eq!(meeting("49.99", weak, strong).status(), Status::Playing);
    assert_eq!(meeting("50", strong, weak).status(), Status::Won);
    let lost = meeting("50", weak, strong);
    assert_eq!((lost.status(), lost.view().defeated()), (Status::Lost, Some(Side::Player)));
    assert_eq!(kinds(lost.events()), "moved engagement player_defeated");
}

#[test]
fn the_largest_characters_can_meet() {
    let expected = ["1499999.5 0 0 0 0", "499999.5 0 1 0 0"].map(qualities);
    assert_eq!(after("1000000 0 0 0 0", "999999 0 1 0 0"), expected);
}

#[test]
fn the_event_is_a_whole_report() {
    let game = meeting("0", "19 7 0 0 0", "0.6 11 0 0 0");
    let Event::Engagement(report) = &game.events()[1] else { panic!("{:?}", game.events()) };
    assert_eq!(report.winner, Some(Side::Player));
    assert_eq!(report.favours.to_string(), "concentration and stamina");
    assert_eq!([report.foreign.before, report.foreign.after], ["0.6 11 0 0 0", "0 5.5 0 0 0"].map(qualities));
    assert_eq!(
        report.to_string(),
        "You beat Freddie in the living room, 26 to 11.6, which leaves you 31.8 in all and Freddie 5.5."
    );
}
