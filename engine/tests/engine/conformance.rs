use fogbound_engine::conformance::check;

use crate::dice::{self, Dice};

fn broken_promise<const FAULT: u8>() -> &'static str {
    check::<Dice<FAULT>>(0..20).unwrap_err().promise()
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(check::<Dice>(0..20), Ok(()));
}

#[test]
fn each_planted_fault_is_named() {
    assert_eq!(broken_promise::<{ dice::LISTS_TOO_MUCH }>(), "every listed action applies");
    assert_eq!(broken_promise::<{ dice::LISTS_TOO_LITTLE }>(), "every action that applies is listed");
    assert_eq!(broken_promise::<{ dice::REFUSAL_ROLLS }>(), "an illegal action changes nothing");
    assert_eq!(broken_promise::<{ dice::RESAMPLE_FORGETS }>(), "a resampled state gives the same view");
    assert_eq!(broken_promise::<{ dice::LOSS_SCORES }>(), "wins, and only wins, score");
}
