//! A duel's log. Every line that the rules accept is kept, and the record of those must open again.

#![no_main]

use fogbound_battleship::{Announce, Duel, DuelRules, Ocean, Turns};
use fogbound_catalog::VersusTable;
use fogbound_engine::{Opponent, Seating, Side, text};
use fogbound_fuzz::{check_message, check_table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ocean: Ocean = "rows = 3\ncols = 4\nships = [2, 1]".parse().unwrap();
    let ocean = ocean.announcing(Announce::ALL[bytes.len() / 3 % Announce::ALL.len()]);
    let (names, turns) = (["Ann", "Bo"].map(|name| name.parse().unwrap()), Turns::IN_DUELS[bytes.len() % 3]);
    let mut duel =
        Duel::new(DuelRules { ocean: ocean.into(), turns }, Seating::new(names, Opponent::Local, 0), 0)
            .unwrap();
    for line in text::decode(bytes).lines() {
        let side = if duel.session().may_move(Side::One) { Side::One } else { Side::Two };
        duel.play(side, line).unwrap_or_else(check_message);
    }
    check_table(&VersusTable::from(duel));
});
