use fogbound_battleship::{Battleship, Level, Orientation, Ship};
use fogbound_engine::{Rng, conformance};

use crate::oceans::{any_level, ocean};

#[test]
fn every_preset_conforms() {
    assert_eq!(conformance::check::<Battleship>(0..3), Ok(()));
}

#[test]
fn odd_oceans_conform() {
    for seed in 0..60 {
        assert_eq!(
            conformance::check_level::<Battleship>(&any_level(8, 7, &mut Rng::new(seed)), seed),
            Ok(())
        );
    }
}

#[test]
fn a_packed_ocean_and_a_full_fleet_conform() {
    let row = |row: usize| Ship::new(&format!("S{row}"), Orientation::Horizontal, 5, row, 0).unwrap();
    let packed = Level::new(5, 5, true, &[0, 1, 2, 3, 4].map(row)).unwrap();
    let full = Level::random(ocean(13, 14, true, &[2, 3, 4, 2].repeat(5)), &mut Rng::new(1)).unwrap();
    for level in [packed, full] {
        assert_eq!(conformance::check_level::<Battleship>(&level, 1), Ok(()));
    }
}

#[test]
fn playthrough() {
    let level = Level::random(ocean(3, 4, false, &[3, 1]), &mut Rng::new(1)).unwrap();
    insta::assert_snapshot!(conformance::playthrough::<Battleship>(&level, 1));
}
