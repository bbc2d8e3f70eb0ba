//! What another device says in a duel, a message on each line. The first line chooses the rules.

#![no_main]

use fogbound_battleship::{Announce, Duel, DuelRules, Ocean, ShipClass, Turns};
use fogbound_catalog::{Table, VersusTable};
use fogbound_engine::{Letter, Opponent, Pact, Seating, Side, text};
use fogbound_fuzz::{check_message, check_table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = text::decode(bytes);
    let mut lines = text.split('\n');
    let choice = lines.next().unwrap_or_default().len();
    let ocean = Ocean::new(3, 3, true, ShipClass::fleet(&[2, 1]).unwrap()).unwrap();
    let ocean = ocean.announcing(Announce::ALL[choice % Announce::ALL.len()]);
    let rules = DuelRules { ocean: ocean.into(), turns: Turns::IN_DUELS[choice / 6 % Turns::IN_DUELS.len()] };
    let seating = Seating::new(["Ann", "Friend"].map(|name| name.parse().unwrap()), Opponent::Remote, 1);
    let pact = Pact { is_inviter: true, is_tossed: true, salt: "0".into(), coin: "0".into() };
    let mut duel = Duel::new(rules, seating, 0).unwrap().apart(pact).unwrap();

    let mut letter: Letter = duel.remote().unwrap().letter();
    for line in lines {
        while let Some(action) = duel.session().legal(Side::One).first() {
            duel.play(Side::One, &action.to_string()).unwrap();
        }
        letter.messages.push(line.to_owned());
        if let Err(refusal) = duel.receive(&letter) {
            check_message(refusal);
            letter.messages.pop();
        }
    }
    let table = VersusTable::from(duel);
    table.scene(0).news.iter().for_each(check_message);
    check_table(&table);
});
