use fogbound_planet::MapFile;

fn warnings(map: &str) -> Vec<String> {
    let file = MapFile::read(&map.replace('/', "\n")).unwrap();
    file.level()
        .warnings()
        .iter()
        .map(|warning| format!("{}: {warning}", file.line_of(warning.part())))
        .collect()
}

#[test]
fn each_oddity_is_reported_on_its_line() {
    for (map, expected) in [
        (
            "1 5 9 1 2/PPPPP/0 2 RL/0 4 LLRR",
            "4: patrols meet: another goblin blocks the one from (0, 4) in round 1",
        ),
        ("1 5 9 1 1/PPPPP/0 1 RRL", "3: the route of the goblin at (0, 1) does not return"),
        ("1 5 9 1 1/PPPPP/0 4 RL", "3: the route of the goblin at (0, 4) does not return"),
        ("2 3 9 1 0 0 1/PSP/PPP//0 1 2", "5: the volcano at (0, 1) is on a swamp"),
        ("1 4 9 2 0 2 0/PPPP/0 1/0 3", "4: there is a trap on the spaceship"),
    ] {
        assert!(warnings(map).iter().any(|warning| warning.starts_with(expected)), "{:?}", warnings(map));
    }
}

#[test]
fn patrols_may_cross_if_they_never_meet() {
    assert_eq!(warnings("3 3 99 1 2/PPP/PPP/PPP/1 0 RLUD/1 2 DULR"), [""; 0]);
}

#[test]
fn a_meeting_is_found_many_laps_in() {
    let map = format!("1 5 9999 1 2/PPPPP/0 1 {}RL/0 3 {}LR", "U".repeat(29), "U".repeat(31));
    assert!(warnings(&map).iter().any(|warning| warning.contains("patrols meet")));
}
