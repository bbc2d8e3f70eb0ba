use fogbound_encounter::{Character, Points, Portrait, Qualities, QualitiesError, Quality};
use proptest::prelude::*;

use crate::games::qualities;

fn character(values: &str) -> Character {
    Character::new("Ada".parse().unwrap()).with_qualities(qualities(values))
}

fn adjusts(before: &str, first: &str, after: &str) {
    let mut character = character(before);
    character.adjust(Quality::Concentration, first.parse().unwrap()).unwrap();
    assert_eq!(character.qualities(), qualities(after), "{before} adjusted to {first}");
}

#[test]
fn a_new_character_has_twenty_in_each_quality() {
    let ada = Character::new("Ada".parse().unwrap());
    assert_eq!((ada.name().as_str(), ada.portrait(), ada.sum()), ("Ada", None, Points::whole(100)));
    assert_eq!(
        ada.qualities().to_string(),
        "concentration 20, stamina 20, intelligence 20, patience 20, strength 20"
    );
    assert_eq!(ada.with_portrait(Some(Portrait::Witch)).portrait(), Some(Portrait::Witch));
}

#[test]
fn setting_touches_one_quality_and_heeds_the_tolerance() {
    let mut ada = character("20 20 20 20 20");
    ada.set(Quality::Stamina, "0.49".parse().unwrap()).unwrap();
    ada.set(Quality::Patience, Points::TOLERANCE).unwrap();
    assert_eq!(ada.qualities().values().map(Points::hundredths), [2000, 0, 2000, 50, 2000]);
}

#[test]
fn setting_cannot_overflow_the_sum() {
    let mut ada = character("20 20 20 20 20");
    assert_eq!(ada.set(Quality::Stamina, Points::from_hundredths(u32::MAX)), Err(QualitiesError::TooMany));
    assert_eq!(ada, character("20 20 20 20 20"));
}

#[test]
fn the_others_keep_their_proportions() {
    adjusts("20 20 20 20 20", "30", "30 17.5 17.5 17.5 17.5");
}

#[test]
fn spare_hundredths_go_to_the_largest_remainder_and_then_the_earliest() {
    adjusts("1 3 5 0 0", "2", "2 2.63 4.37 0 0");
    adjusts("1 2 1 0 0", "2", "2 1.33 0.67 0 0");
    adjusts("20 20 20 20 20", "19.98", "19.98 20.01 20.01 20 20");
}

#[test]
fn a_value_below_the_tolerance_is_zero() {
    adjusts("20 20 20 20 20", "0.4", "0 25 25 25 25");
}

#[test]
fn empty_others_share_equally() {
    adjusts("100 0 0 0 0", "60", "60 10 10 10 10");
}

#[test]
fn a_share_at_the_tolerance_stays() {
    adjusts("20 20 20 20 20", "98", "98 0.5 0.5 0.5 0.5");
}

#[test]
fn a_dropped_share_goes_to_those_left() {
    adjusts("10 1 29 60 0", "70", "70 0 9.78 20.22 0");
}

#[test]
fn with_every_share_dropped_the_adjusted_quality_takes_all() {
    adjusts("20 20 20 20 20", "99", "100 0 0 0 0");
    adjusts("20 20 20 20 20", "98.01", "100 0 0 0 0");
    adjusts("1.5 0 0 0 0", "0", "1.5 0 0 0 0");
    adjusts("0 0 0 0 0", "0", "0 0 0 0 0");
}

#[test]
fn a_value_over_the_sum_changes_nothing() {
    let mut ada = character("20 20 20 20 20");
    let refusal = QualitiesError::OverSum { value: Points::whole(150), sum: Points::whole(100) };
    assert_eq!(ada.adjust(Quality::Concentration, Points::whole(150)), Err(refusal));
    assert_eq!(ada, character("20 20 20 20 20"));
}

/// Qualities, one of them, and a value that it can be adjusted to.
fn adjustments() -> impl Strategy<Value = (Qualities, Quality, Points)> {
    let value = prop_oneof![3 => Just(0), 3 => 50..60u32, 3 => 50..5000u32, 1 => 50..=40_000_000u32];
    (prop::array::uniform5(value), prop::sample::select(&Quality::ALL[..])).prop_flat_map(
        |(values, quality)| {
            let before = Qualities::new(values.map(Points::from_hundredths)).unwrap();
            let sum = before.sum().hundredths();
            let target = prop_oneof![0..=sum, 0..=sum.min(60), sum.saturating_sub(300)..=sum];
            (Just(before), Just(quality), target.prop_map(Points::from_hundredths))
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn adjusting_keeps_the_sum((before, quality, value) in adjustments()) {
        prop_assert_eq!(before.adjusted(quality, value).unwrap().sum(), before.sum());
    }

    #[test]
    fn adjusting_leaves_nothing_below_the_tolerance((before, quality, value) in adjustments()) {
        let after = before.adjusted(quality, value).unwrap().values();
        prop_assert!(after.iter().all(|&held| held == Points::ZERO || held >= Points::TOLERANCE));
    }

    #[test]
    fn adjusting_gives_the_value_or_everything((before, quality, value) in adjustments()) {
        let wanted = if value < Points::TOLERANCE { Points::ZERO } else { value };
        let given = before.adjusted(quality, value).unwrap().get(quality);
        prop_assert!(given == wanted || given == before.sum());
    }

    #[test]
    fn adjusting_keeps_the_others_in_order((before, quality, value) in adjustments()) {
        let after = before.adjusted(quality, value).unwrap();
        let others = Quality::ALL.into_iter().filter(|&other| other != quality);
        for high in others.clone() {
            for low in others.clone().filter(|&low| before.get(low) < before.get(high)) {
                prop_assert!(after.get(low) <= after.get(high));
            }
        }
    }

    #[test]
    fn adjusting_to_the_present_value_changes_nothing((before, quality, _) in adjustments()) {
        prop_assert_eq!(before.adjusted(quality, before.get(quality)), Ok(before));
    }
}
