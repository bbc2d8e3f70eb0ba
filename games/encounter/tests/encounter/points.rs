use fogbound_encounter::{Points, PointsError};
use proptest::prelude::*;

#[test]
fn text_has_no_needless_digits() {
    let shown =
        [0, 5, 50, 263, 1750, 10_000].map(|hundredths| Points::from_hundredths(hundredths).to_string());
    assert_eq!(shown, ["0", "0.05", "0.5", "2.63", "17.5", "100"]);
    assert_eq!(format!("{:6}", Points::TOLERANCE), "   0.5");
}

#[test]
fn the_usual_ways_to_write_a_number_are_read() {
    for (typed, hundredths) in [("7", 700), ("007.10", 710), (".5", 50), ("5.", 500), ("-0", 0)] {
        assert_eq!(typed.parse(), Ok(Points::from_hundredths(hundredths)), "{typed}");
    }
}

#[test]
fn each_bad_number_has_its_cause() {
    for typed in ["", ".", "-", "ten", "NaN", "inf", "1e2", "1,5", "1.2.3", "--1", "٣"] {
        assert_eq!(typed.parse::<Points>(), Err(PointsError::NotANumber(typed.into())));
    }
    assert_eq!("-0.01".parse::<Points>(), Err(PointsError::Negative("-0.01".into())));
    assert_eq!("1.005".parse::<Points>(), Err(PointsError::TooPrecise("1.005".into())));
    assert_eq!("42949672.96".parse::<Points>(), Err(PointsError::TooLarge("42949672.96".into())));
}

proptest! {
    #[test]
    fn text_and_json_agree_and_round_trip(hundredths in prop_oneof![0..20_000u32, any::<u32>()]) {
        let points = Points::from_hundredths(hundredths);
        let text = points.to_string();
        prop_assert_eq!(text.parse(), Ok(points));
        prop_assert_eq!(serde_json::from_str::<Points>(&text).unwrap(), points);
        prop_assert_eq!(serde_json::to_string(&points).unwrap(), text);
    }
}
