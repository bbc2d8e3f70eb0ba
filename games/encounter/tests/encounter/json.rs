use fogbound_encounter::{Encounter, Level};
use fogbound_engine::Game;
use serde_json::{Value, json};

use crate::games::game;

fn normal(seed: u64) -> Value {
    serde_json::to_value(Encounter::generate("normal", seed).unwrap()).unwrap()
}

#[test]
fn the_view_has_areas_by_name_and_qualities_in_points() {
    let game = game("player.qualities.stamina = 17.25", 0);
    let expected = json!({
        "turn": 0,
        "player": {
            "area": "dressing room",
            "qualities": {"concentration": 20, "stamina": 17.25, "intelligence": 20, "patience": 20, "strength": 20},
        },
        "foreign": {
            "area": "study",
            "qualities": {"concentration": 30, "stamina": 30, "intelligence": 30, "patience": 30, "strength": 30},
        },
    });
    assert_eq!(serde_json::to_value(game.view()).unwrap(), expected);
}

#[test]
fn the_seed_is_a_string_and_stays_out_of_view() {
    let (mut game, seed) = (game("", u64::MAX), u64::MAX.to_string());
    assert_eq!(normal(u64::MAX)["seed"], seed);
    let shown = serde_json::to_string(&(game.view(), Encounter::setting(game.view()))).unwrap();
    assert!(!shown.contains(&seed) && !format!("{:?}", game.view()).contains(&seed));
    game.resign().unwrap();
    assert_eq!(serde_json::to_value(game.secrets()).unwrap(), json!({"seed": seed}));
}

#[test]
fn a_level_is_checked_like_a_file() {
    let crowd: Vec<_> =
        (0..65).map(|room| json!({"name": room.to_string(), "favours": [], "doors": []})).collect();
    for (pointer, value, cause) in [
        ("/seed", json!(7), "expected a string"),
        ("/seed", json!("-1"), "not a 64-bit whole number"),
        ("/turns", json!(0), "from 1 to 1,000,000"),
        ("/defeat_at", json!(100), "already defeated"),
        ("/player/name", json!(""), "cannot be empty"),
        ("/player/portrait", json!("cat"), "unknown portrait"),
        ("/player/area", json!("study"), "same area"),
        ("/player/qualities", json!({"stamina": 100}), "missing field"),
        ("/player/qualities", json!({"luck": 100}), "unknown field"),
        ("/player/qualities/stamina", json!(-1), "cannot be negative"),
        ("/player/qualities/stamina", json!(1.005), "two decimals"),
        ("/foreign/qualities/stamina", json!(1_000_000), "over the limit"),
        ("/areas", json!([]), "unknown area"),
        ("/areas", json!(crowd), "over the limit of 64"),
        ("/areas/2/name", json!("Study"), "listed twice"),
        ("/areas/2/favours", json!(["luck"]), "unknown quality"),
        ("/areas/2/doors", json!(["kitchen"]), "to itself"),
    ] {
        let mut level = normal(1);
        *level.pointer_mut(pointer).unwrap() = value;
        let refusal = serde_json::from_value::<Level>(level).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{pointer}: {refusal}");
    }
}

#[test]
fn a_level_with_an_island_is_refused() {
    let mut level = normal(1);
    level["areas"].as_array_mut().unwrap().push(json!({"name": "attic", "favours": [], "doors": []}));
    assert!(serde_json::from_value::<Level>(level).unwrap_err().to_string().contains("cannot be reached"));
}

#[test]
fn a_stored_game_keeps_area_names_that_can_no_longer_be_chosen() {
    let open = |courtyard: &str, dungeon: &str| {
        let stored = normal(1).to_string().replace("courtyard", courtyard).replace("dungeon", dungeon);
        fogbound_engine::Session::<Encounter>::new(serde_json::from_str(&stored).unwrap())
    };
    for (courtyard, dungeon, typed, reached) in [
        ("yard", "\u{2800}", "\u{2800}", "\u{2800}"),
        ("caf\u{e9}", "cafe\u{301}", "cafe\u{301}", "cafe\u{301}"),
        ("yard", "caf\u{e9}", "cafe\u{301}", "caf\u{e9}"),
    ] {
        let mut game = open(courtyard, dungeon);
        let events = serde_json::to_value(game.play(&format!("go {typed}")).unwrap()).unwrap();
        assert_eq!(events[0]["to"], reached);
    }
}
