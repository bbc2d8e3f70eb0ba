use std::process::Command;

#[test]
fn the_json_that_the_manual_shows_is_as_it_was_released() {
    let _deadline = crate::deadline::Deadline::start();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pinned/check.py");
    let output =
        Command::new("python3").args(["-B", script, env!("CARGO_BIN_EXE_fogbound")]).output().unwrap();
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}
