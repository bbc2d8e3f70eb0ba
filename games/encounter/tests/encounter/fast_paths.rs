//! Each fast path beside a plain one.

use fogbound_encounter::{Encounter, Favours, Points, Qualities, Quality};
use fogbound_engine::{Game, Rng};

use crate::games::unruly;

#[test]
fn a_silent_turn_has_the_same_result() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let mut told = Encounter::start(&Encounter::parse(&unruly(&mut rng), seed).unwrap());
        let (mut silent, mut actions) = (told.clone(), Vec::new());
        while !Encounter::status(&told).is_over() {
            // The actions of earlier turns stay in the list, so some are illegal.
            Encounter::legal(Encounter::view(&told), &mut actions);
            let action = rng.pick(&actions).unwrap();
            let result = Encounter::apply(&mut told, action, &mut Vec::new());
            assert_eq!((Encounter::apply_silently(&mut silent, action), &silent), (result, &told));
        }
    }
}

#[test]
fn a_level_with_another_seed_is_the_level_of_that_seed() {
    for preset in ["classic", "normal", "hard"] {
        let level = |seed| Encounter::generate(preset, seed).unwrap();
        assert_eq!(level(1).with_seed(2), level(2));
    }
    let text = unruly(&mut Rng::new(0));
    assert_eq!(Encounter::parse(&text, 1).unwrap().with_seed(2), Encounter::parse(&text, 2).unwrap());
}

fn plain_split(qualities: Qualities, favours: Favours) -> Qualities {
    let Some(first) = favours.iter().next() else { return qualities };
    let (sum, parts) = (qualities.sum().hundredths(), favours.len() as u32);
    let part = if sum / parts < Points::TOLERANCE.hundredths() { 0 } else { sum / parts };
    let mut values = [0; 5];
    favours.iter().for_each(|quality| values[quality as usize] = part);
    values[first as usize] = sum - part * (parts - 1);
    Qualities::new(values.map(Points::from_hundredths)).unwrap()
}

#[test]
fn sums_and_splits_are_the_plain_ones_for_all_favours() {
    let mut rng = Rng::new(0);
    for bits in 0..32 {
        let favours: Favours = Quality::ALL.into_iter().filter(|&each| bits >> each as u8 & 1 == 1).collect();
        for most in [1, 60, 150, 5000, 40_000_000].repeat(50) {
            let qualities =
                Qualities::new([most; 5].map(|most| Points::from_hundredths(rng.below(most)))).unwrap();
            let sum: u32 = favours.iter().map(|quality| qualities.get(quality).hundredths()).sum();
            assert_eq!(qualities.sum_of(favours).hundredths(), sum);
            assert_eq!(qualities.split_over(favours), plain_split(qualities, favours));
        }
    }
}
