//! The built program from start to finish, with its peak memory, as the map, the game and the store grow.
//!
//! The baseline is `fogbound --version`. The peak is the resident size, which only Unix tells.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fogbound_app::{Origin, Save};

use fogbound_engine::Session;
use fogbound_planet::{Level, Planet, Solution, Solver};
use fogbound_store::Store;

/// A system tells the peak of all of a process's children together, so each command gets a parent of its own.
const AS_PARENT: &str = "--measure";

#[cfg(unix)]
fn peak_megabytes() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * unit / 1e6
}

#[cfg(not(unix))]
fn peak_megabytes() -> f64 {
    f64::NAN
}

/// Prints the median time of up to 51 runs, as many as start within a second, and the peak.
fn run_as_parent(args: &[String]) {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 51 && began.elapsed() < Duration::from_secs(1) {
        if args == ["import", "all"] {
            // Otherwise every run but the first would find the saves there already.
            let _ = fs::remove_file("fogbound.db");
        }
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogbound"));
        command.args(args).stdin(File::open("input").unwrap()).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        assert!(command.status().unwrap().success(), "{args:?}");
        times.push(start.elapsed());
    }
    times.sort_unstable();
    println!("{:10.1} ms {:7.1} MB", times[times.len() / 2].as_secs_f64() * 1e3, peak_megabytes());
}

fn measure(folder: &Path, args: &str, input: &str) {
    fs::write(folder.join("input"), input).unwrap();
    let mut parent = Command::new(std::env::current_exe().unwrap());
    parent.arg(AS_PARENT).args(args.split(' ')).current_dir(folder).env("FOGBOUND_HOME", folder);
    let output = parent.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    print!("  {args:34}{}", String::from_utf8_lossy(&output.stdout));
}

/// A square plain on which one cell in 64 has a goblin, pacing well away from the left and the top edge.
fn map(side: usize) -> String {
    let places = || (4..side - 2).step_by(8);
    let (row, goblins) = ("P".repeat(side) + "\n", places().count().pow(2));
    let mut text = format!("{side} {side} 1000000 5 {goblins}\n{}", row.repeat(side));
    for (row, col) in places().flat_map(|row| places().map(move |col| (row, col))) {
        writeln!(text, "{row} {col} RRLL").unwrap();
    }
    text
}

fn classic_game(folder: &Path) {
    let level = Level::generate("normal", 1, None).unwrap();
    let Solution::Win(win) = Solver::new().solve(&level) else { panic!("a generated level can be won") };
    println!("The classic game, won in {} moves on 9x10", win.moves().len());
    fs::write(folder.join("map"), level.to_string()).unwrap();
    measure(folder, "--version", "");
    measure(folder, "planet classic --map map", &win.letters().replace("", "\n"));
}

fn maps(folder: &Path) {
    for side in [10, 32, 100, 256, 1024] {
        println!("A map of {side}x{side}");
        fs::write(folder.join("map"), map(side)).unwrap();
        measure(folder, "planet check map", "");
        measure(folder, "planet solve map", "");
        measure(folder, "bot planet --file map", &("U\nD\n".repeat(10) + "undo\nhint\n"));
    }
}

fn games(folder: &Path) {
    for moves in [100, 1000, 10_000, 100_000] {
        println!("A game of {moves} moves on 10x10");
        let mut game = Session::<Planet>::new(map(10).parse().unwrap());
        for action in ["U", "D"].into_iter().cycle().take(moves).chain(["resign"]) {
            game.play(action).unwrap();
        }
        fs::write(folder.join("game"), game.record().to_json()).unwrap();
        for command in ["import game", "replay --file game", "review --file game"] {
            measure(folder, command, "");
        }
    }
}

fn stores(folder: &Path) {
    let (store, battleship) = (Store::in_folder(folder), fogbound_catalog::find("battleship").unwrap());
    let player = battleship.player("random").unwrap();
    for seeds in [0..100, 100..1000, 1000..10_000] {
        println!("A store of {} games", seeds.end);
        for seed in seeds {
            let mut game = battleship.generate("small", seed).unwrap();
            player.play(&mut *game, seed).unwrap();
            assert!(Save::begin(&store, game.into(), Origin::Fresh, &fogbound_catalog::System).is_stored());
        }
        for command in ["saves", "scores", "stats", "export 1", "export --all"] {
            measure(folder, command, "");
        }
        let elsewhere = tempfile::tempdir().unwrap();
        fs::write(elsewhere.path().join("all"), store.service().export_all().unwrap().json).unwrap();
        measure(elsewhere.path(), "import all", "");
    }
}

fn main() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == AS_PARENT) {
        return run_as_parent(&args[1..]);
    }
    for part in [classic_game, maps, games, stores] {
        part(tempfile::tempdir().unwrap().path());
    }
}
