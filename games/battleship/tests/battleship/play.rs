use fogbound_battleship::{Battleship, GameStats, Level, Orientation, Outcome, Ship};
use fogbound_engine::{Session, Status};
use serde_json::json;

fn game() -> Session<Battleship> {
    let ships = [
        Ship::new("Sub", Orientation::Vertical, 2, 0, 4).unwrap(),
        Ship::new("Raft", Orientation::Vertical, 1, 1, 3).unwrap(),
    ];
    Session::new(Level::new(2, 5, true, &ships).unwrap())
}

#[test]
fn a_hit_names_no_ship_and_a_sinking_does() {
    let mut game = game();
    let events = ["0 0", "0,4", "1 4"].map(|attack| json!(game.play(attack).unwrap()));
    assert_eq!(events[0], json!([{"type": "miss", "row": 0, "col": 0}]));
    assert_eq!(events[1], json!([{"type": "hit", "row": 0, "col": 4}]));
    assert_eq!(events[2], json!([{"type": "sunk", "row": 1, "col": 4, "ship": "Sub"}]));
    assert_eq!(
        json!(game.view())["stats"],
        json!({"attacks": 3, "hits": 2, "misses": 1, "sunk": 1, "afloat": 1})
    );
}

#[test]
fn repeated_and_wild_attacks_are_not_counted() {
    let mut game = game();
    game.play("0 4").unwrap();
    for attack in ["0 4", "2 0", "0 5", "255 255", "300 0", "-1 0", "1", "1 2 3"] {
        assert!(game.play(attack).is_err(), "{attack}");
    }
    assert_eq!((game.view().stats().attacks(), game.legal().len()), (1, 9));
}

#[test]
fn the_fleet_shows_at_the_end_and_a_restart_hides_it_in_the_same_place() {
    let mut game = game();
    for attack in ["1 3", "0 4", "1 4"] {
        assert!(game.secrets().is_none());
        game.play(attack).unwrap();
    }
    assert_eq!((game.status(), game.score().unwrap().to_string()), (Status::Won, "3 attacks".to_owned()));
    let raft = json!({"name": "Raft", "size": 1, "orientation": "horizontal", "row": 1, "col": 3});
    assert_eq!(json!(game.secrets())["ships"][1], raft);
    game.restart();
    assert_eq!((game.secrets(), game.view().stats()), (None, GameStats::new(2)));
    assert_eq!(json!(game.play("1 3").unwrap())[0]["ship"], "Raft");
}

#[test]
fn ships_and_stats_take_any_input() {
    let mut ship = Ship::new("Long", Orientation::Horizontal, 26, 25, 0).unwrap();
    assert_eq!(
        [(25, 25), (25, 256), (usize::MAX, 0)].map(|(row, col)| ship.attack(row, col)),
        [Outcome::Hit, Outcome::Miss, Outcome::Miss]
    );
    for (size, row) in [(0, 0), (27, 0), (2, 25), (1, usize::MAX)] {
        assert!(Ship::new("Bad", Orientation::Vertical, size, row, 0).is_err());
    }
    let mut stats = GameStats::new(1);
    assert_eq!(stats.accuracy(), 0.0);
    stats.update(Outcome::Sunk);
    stats.update(Outcome::Sunk);
    assert_eq!((stats.hits(), stats.sunk(), stats.afloat()), (2, 1, 0));
}

#[test]
fn a_stored_level_keeps_names_that_can_no_longer_be_chosen() {
    let ship =
        |name, row| json!({"name": name, "size": 1, "orientation": "horizontal", "row": row, "col": 0});
    let ships = [ship("Zo\u{eb}", 0), ship("Zoe\u{308}", 1), ship("\u{2800}", 2)];
    let stored = json!({"rows": 3, "cols": 3, "touching": true, "ships": ships});
    let level: Level = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(level).unwrap(), stored);
}
