//! A resampled game never passes for the real one.

use fogbound_catalog::{GAMES, Order, Part, Source};

#[test]
fn a_resampled_game_has_no_id_or_record_and_is_reviewed_from_its_own_start() {
    for entry in GAMES {
        let game = Source::preset(entry, None).unwrap().start(5).unwrap();
        let mut drawn = game.resample(1).unwrap();
        assert_eq!(drawn.part(Part::View), game.part(Part::View));
        drawn.apply(&Order::Play("resign".to_owned())).unwrap();
        assert!(
            drawn.id().is_none()
                && drawn.review(&fogbound_engine::Budget::unlimited(), &mut || true, &mut |_| {}).is_some()
        );
        assert!(fogbound_catalog::open(&drawn.record()).is_err());
    }
}
