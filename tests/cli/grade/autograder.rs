use std::fs;
use std::process::Command;

use serde_json::Value;

use super::class::only;
use super::{planted, read};
use crate::program::{Folder, Run};

const X86_64: u8 = 62;
const ARM: u8 = 183;

/// The header of a Linux program that needs no library. Our own program may be too new for Gradescope.
fn program_for(processor: u8) -> Vec<u8> {
    let mut header = b"\x7fELF\x02\x01\x01".to_vec();
    header.resize(64, 0);
    header[18] = processor;
    header
}

fn with_program() -> Folder {
    Folder::new().with("linux", program_for(X86_64))
}

fn run_script(folder: &Folder, name: &str) -> Run {
    let root = folder.0.path().join("root");
    let mut script = Command::new("bash");
    Run::of(script.arg(root.join("source").join(name)).env("AUTOGRADER", &root).output().unwrap())
}

#[test]
fn an_autograder_keeps_its_secret_seed_and_overwrites_nothing_of_the_teachers() {
    let folder = with_program();
    let write = "planet grade basic --random 1 --autograder grader --linux-program linux --export cases";
    assert_eq!(folder.run(write, "").code, 0);
    assert_eq!(fs::read(folder.0.path().join("grader/fogbound")).unwrap(), program_for(X86_64));
    let (script, seed) = (read(&folder, "grader/run_autograder"), read(&folder, "grader/seed.txt"));
    assert!(seed.trim().len() >= 16 && script.contains(seed.trim()));
    assert_eq!((folder.run(write, "").code, read(&folder, "grader/run_autograder")), (0, script));
    // It would refuse if the cases there were not the public ones.
    assert_eq!(folder.run("planet grade basic --random 1 --export cases --seed 3180", "").code, 0);
    let folder = folder.with("grader/rubric.toml", "# mine");
    folder.run(write, "").assert_refused("your rubric.toml would be overwritten");
}

#[test]
fn a_program_for_another_system_is_never_packed() {
    let (mac, windows) = (b"\xcf\xfa\xed\xfe".repeat(99), b"MZ".repeat(99));
    for program in [mac, windows, program_for(ARM), Vec::new()] {
        let folder = Folder::new().with("program", program);
        let run = folder.run("battleship grade --autograder grader --linux-program program", "");
        run.assert_refused("not a program for Linux on x86-64");
        assert!(!folder.0.path().join("grader").exists());
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", target_env = "gnu"))]
fn a_program_for_another_c_library_is_never_packed() {
    let ours = fs::read(env!("CARGO_BIN_EXE_fogbound")).unwrap();
    for (usual, other, need) in
        [("GLIBC_2.17", "GLIBC_2.36", "needs glibc 2.3"), ("/lib64/ld-", "/nix/a/ld-", "another system's")]
    {
        let mut program = ours.clone();
        let start = program.windows(usual.len()).position(|bytes| bytes == usual.as_bytes()).unwrap();
        program[start..][..other.len()].copy_from_slice(other.as_bytes());
        let folder = Folder::new().with("program", program);
        folder.run("battleship grade --autograder grader --linux-program program", "").assert_refused(need);
    }
}

#[test]
fn the_setup_refuses_another_version() {
    let folder = with_program();
    assert_eq!(folder.run("battleship grade --autograder root/source --linux-program linux", "").code, 0);
    let folder = folder.with("root/source/fogbound", "#!/bin/sh\necho fogbound 0.0.1");
    let run = run_script(&folder, "setup.sh");
    assert!(run.code == 1 && run.err.contains(env!("CARGO_PKG_VERSION")), "{}", run.err);
}

#[test]
fn the_folder_runs_by_itself_and_writes_gradescopes_results() {
    let rubric = only("planet grade both", &["swamp-cost"])
        + "\n[[case]]\nname = 'ours'\nmap = 'ours.txt'\nmoves = 'R'";
    let folder = with_program().with("own/rubric.toml", rubric).with("own/ours.txt", "1 2 9 3 0\nP P");
    let folder = folder.with("root/submission/StrangePlanet.py", planted("You win", "You won"));
    let write = "planet grade basic --rubric own/rubric.toml --autograder root/source --linux-program linux";
    assert_eq!(folder.run(write, "").code, 0);
    fs::remove_dir_all(folder.0.path().join("own")).unwrap();
    // Another test's new process could hold a copy of ours open for writing, and so keep it from running.
    let mut copy = Command::new("cp");
    copy.args([env!("CARGO_BIN_EXE_fogbound"), "root/source/fogbound"]).current_dir(&folder.0);
    assert!(copy.status().unwrap().success());
    assert_eq!(run_script(&folder, "run_autograder").code, 0);
    let results: Value = serde_json::from_str(&read(&folder, "root/results/results.json")).unwrap();
    let total = |field| {
        results["tests"].as_array().unwrap().iter().map(|test| test[field].as_f64().unwrap()).sum::<f64>()
    };
    assert!(
        (total("score") - results["score"].as_f64().unwrap()).abs() < 1e-9
            && (total("max_score") - 100.0).abs() < 1e-9
    );
    assert!(results["tests"][2]["output"].as_str().unwrap().contains("You won"), "{results}");
}
