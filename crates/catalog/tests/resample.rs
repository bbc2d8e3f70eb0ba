//! A resampled game never passes for the real one.

use fogbound_catalog::{GAMES, Order, Part, Source};

#[test]
fn a_resampled_game_has_no_id_record_or_review() {
    for entry in GAMES {
        let game = Source::preset(entry, None).unwrap().start(5).unwrap();
        let mut drawn = game.resample(1).unwrap();
        assert_eq!(drawn.part(Part::View), game.part(Part::View));
        drawn.apply(&Order::Play("resign".to_owned())).unwrap();
        assert!(drawn.id().is_none() && drawn.review(&mut || true).is_none());
        assert!(fogbound_catalog::open(&drawn.record()).is_err());
    }
}
