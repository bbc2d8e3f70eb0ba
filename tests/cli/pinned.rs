use std::process::Command;

#[test]
fn routes_and_commands_answer_as_the_first_release_did() {
    let _deadline = crate::deadline::Deadline::start();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pinned/check.py");
    let output =
        Command::new("python3").args(["-B", script, env!("CARGO_BIN_EXE_fogbound")]).output().unwrap();
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}
