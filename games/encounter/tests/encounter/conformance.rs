use fogbound_encounter::Encounter;
use fogbound_engine::{Game, Rng, conformance};

use crate::games::unruly;

#[test]
fn every_preset_conforms() {
    assert_eq!(conformance::check::<Encounter>(0..10), Ok(()));
}

#[test]
fn unruly_scenarios_conform() {
    for seed in 0..200 {
        let level = Encounter::parse(&unruly(&mut Rng::new(seed)), seed).unwrap();
        assert_eq!(conformance::check_level::<Encounter>(&level, seed), Ok(()));
    }
}

#[test]
fn playthrough() {
    let level = Encounter::generate("hard", 1).unwrap();
    insta::assert_snapshot!(conformance::playthrough::<Encounter>(&level, 1));
}
