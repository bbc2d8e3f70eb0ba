use fogbound_planet::{Cell, Classic, Mode, Pos};

use crate::maps::level;

fn transcript(map: &str, lines: &[&str]) -> String {
    let mut game = Classic::new(&level(map));
    let text = lines.iter().fold(game.opening(), |text, line| format!("{text}{line}\n{}", game.answer(line)));
    text.replace('\x1b', "\\e").replace(" \n", " $\n")
}

#[test]
fn every_message_of_a_win() {
    let map = "3 4 12 9 4 2 1/PPPP/SPPM/PPPP/2 1 U/1 1 UL/0 0 R/0 2 UD/2 2/0 1/1 3 2";
    insta::assert_snapshot!(transcript(map, &["r", " ", "L", "R x", "R", "U", "R", "U", "R"]));
}

#[test]
fn a_basic_loss() {
    insta::assert_snapshot!(transcript("1 3 1 1 1/SPP/0 2 L", &["R"]));
}

#[test]
fn the_basic_game_has_the_terrain_under_a_volcano() {
    let basic = level("1 4 9 1 0 1 1/PPSP/0 1/0 2 3").in_mode(Mode::Basic);
    assert_eq!(basic, level("1 4 9 1 0/PPSP"));
    assert_eq!(basic.map().cell(Pos::new(0, 2)), Cell::Swamp);
    assert!(Classic::new(&basic.in_mode(Mode::Extension)).opening().contains("HP: 1, Trap: 0\n"));
}
