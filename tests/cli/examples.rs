use std::process::Command;

#[test]
fn the_example_script_plays_each_game_to_its_end() {
    let _deadline = crate::deadline::Deadline::start();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/play_all.py");
    let output = Command::new("python3").args([script, env!("CARGO_BIN_EXE_fogbound")]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = String::from_utf8(output.stdout).unwrap();
    let endings: Vec<_> = report.lines().map(|line| line.split([':', ' ']).collect::<Vec<_>>()).collect();
    assert_eq!(
        endings.iter().map(|words| words[0]).collect::<Vec<_>>(),
        ["planet", "battleship", "encounter"]
    );
    assert!(endings.iter().all(|words| ["won", "lost"].contains(&words[3])), "{report}");
}
