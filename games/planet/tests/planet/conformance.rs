use fogbound_engine::{Rng, conformance};
use fogbound_planet::Planet;

use crate::maps::{level, unruly};

#[test]
fn every_preset_conforms() {
    assert_eq!(conformance::check::<Planet>(0..10), Ok(()));
}

#[test]
fn unruly_maps_conform() {
    for seed in 0..500 {
        assert_eq!(conformance::check_level::<Planet>(&unruly(&mut Rng::new(seed)), seed), Ok(()));
    }
}

#[test]
fn playthrough() {
    let level = level("3 4 12 5 2 2 1/PPSP/PMPP/SPPP/0 0 DU/0 2 DDL/2 2/0 1/1 1 3");
    insta::assert_snapshot!(conformance::playthrough::<Planet>(&level, 1));
}
