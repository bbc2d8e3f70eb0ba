//! Battleship's handout and skeleton.

use fogbound_battleship::Orientation::{Horizontal, Vertical};

use super::berth::Berth;
use super::case::Case;
use crate::exercises::Kit;

const SKELETON: [(&str, &str); 3] = [
    ("proj2/Ship.java", include_str!("Ship.java")),
    ("proj2/GameStats.java", include_str!("GameStats.java")),
    ("proj2/Project2.java", include_str!("Project2.java")),
];

pub(super) fn kit() -> Kit {
    let berth = |name: &str, orientation, size, row, col| Berth {
        name: name.to_owned(),
        orientation,
        size,
        row,
        col,
    };
    let example = Case::new("", "", "")
        .ship(&berth("Battleship", Horizontal, 4, 1, 2))
        .ship(&berth("Submarine", Vertical, 2, 5, 7))
        .attack(1, &[(2, 3), (1, 3)])
        .attack(2, &[(6, 7), (5, 7)]);
    Kit {
        handout: include_str!("handout.md").replace("{{EXAMPLE}}\n", &example.to_text()),
        skeleton: SKELETON.map(|(name, text)| (name.to_owned(), text.to_owned())).into(),
        figures: vec![(
            "ocean",
            example.picture("Two ships and four attacks".to_owned(), example.calls.len()),
        )],
    }
}
