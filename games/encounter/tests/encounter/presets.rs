use fogbound_encounter::{Encounter, Points, Side};
use fogbound_engine::Game;

use crate::games::{Duel, area_of, qualities};

#[test]
fn each_preset_has_its_figures() {
    for (preset, freddie, defeat_at, turns, hunts) in [
        ("classic", "20 20 20 20 20", 0, 300, false),
        ("normal", "30 30 30 30 30", 50, 30, false),
        ("hard", "30 30 30 30 30", 50, 18, true),
    ] {
        let game = Duel::generate(preset, 0).unwrap();
        let view = game.view();
        assert_eq!(
            (view.defeat_at(), view.turn_limit(), view.hunts()),
            (Points::whole(defeat_at), turns, hunts)
        );
        assert_eq!((area_of(view.foreign()), view.foreign().qualities()), ("study", qualities(freddie)));
        assert_eq!(
            (area_of(view.player()), view.player().qualities()),
            ("dressing room", Default::default())
        );
    }
    assert!(Encounter::generate("easy", 0).is_err());
}

#[test]
fn the_house_has_six_areas() {
    let game = Duel::generate("normal", 0).unwrap();
    let plan = game.view().house().areas().map(|area| {
        let doors: Vec<_> = area.doors().map(|door| door.name().as_str()).collect();
        format!("{}: {}; {}", area.name(), area.favours(), doors.join(", "))
    });
    let expected = [
        "dressing room: nothing; courtyard, dungeon",
        "courtyard: stamina and strength; dressing room, kitchen, living room",
        "kitchen: concentration; courtyard",
        "living room: concentration and stamina; courtyard, study",
        "study: concentration; living room, dungeon",
        "dungeon: stamina and patience; dressing room, study",
    ];
    assert_eq!(plan.collect::<Vec<_>>(), expected);
}

#[test]
fn all_in_stamina_is_never_defeated_in_classic() {
    for seed in 0..50 {
        let mut game = Duel::generate("classic", seed).unwrap();
        while !game.status().is_over() {
            game.play(&format!("adjust stamina {}", game.view().player().qualities().sum())).unwrap();
        }
        assert_ne!(game.view().defeated(), Some(Side::Player), "seed {seed}");
    }
}
