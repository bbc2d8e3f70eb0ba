use crate::program::Folder;

const TRAPPED: &str = "1 3 9 2 0 1 0\nP P P\n0 1\n";

#[test]
fn classic_finds_its_map_by_the_mode() {
    let folder = Folder::new().with("map-basic.txt", TRAPPED).with("map-extension.txt", "1 2 7 1 0\nP P\n");
    let basic = folder.run("planet classic basic", "R\nR\n");
    assert!(basic.code == 0 && basic.out.contains("Oxygen: 7, HP: 2\n") && basic.err.contains("leaves out"));
    let extension = folder.run("planet classic extension", "R\n");
    assert!(extension.out.contains("Oxygen: 6, HP: 1, Trap: 0\n") && extension.err.is_empty());
    Folder::new().run("planet classic basic", "").assert_refused("map-basic.txt: ");
}

#[test]
fn classic_takes_its_mode_from_the_header() {
    let run = Folder::new().with("m", TRAPPED).run("planet classic --map m", "R\nR\n");
    assert!(run.out.contains("Oxygen: 6, HP: 1, Trap: 0\n") && run.out.contains("You win"));
}

#[test]
fn classic_has_a_level_of_its_own_and_says_when_input_ends() {
    let run = Folder::new().run("planet classic", "U\n");
    assert!(run.code == 1 && run.out.matches("Oxygen").count() == 2 && run.err.contains("input ended"));
}

#[test]
fn classic_echoes_windows_input_as_clean_input() {
    let folder = Folder::new().with("m", TRAPPED);
    let clean = folder.run("planet classic --map m --echo", "R\n\nR\n").out;
    assert!(clean.contains("L): R\n") && clean.contains("L): \nR\n"));
    assert_eq!(folder.run("planet classic --map m --echo", "\u{feff}R\r\n\r\nR").out, clean);
}

#[test]
fn check_warns_on_standard_error_and_succeeds() {
    let run = Folder::new().with("m", "2 3 9 2 1\nPPP\nPPP\n\n0 0 R\n").run("planet check m", "");
    assert!(run.code == 0 && run.out.contains("1 goblin") && run.out.contains("1 warning"), "{}", run.out);
    assert!(run.err.starts_with("warning: m:5: the route"), "{}", run.err);
}

#[test]
fn check_shows_the_bad_line_as_plain_text() {
    let run = Folder::new().with("m", "1 2 9 2 0\nP \x1b[2J\n").run("planet check m", "");
    run.assert_refused("m:2: unknown letter");
    assert!(run.err.contains("P \\u{1b}[2J") && !run.err.contains('\x1b'), "{}", run.err);
}

#[test]
fn check_refuses_a_file_over_the_limit() {
    let folder = Folder::new().with("m", vec![b'\n'; (16 << 20) + 1]);
    folder.run("planet check m", "").assert_refused("m: the file is over the limit of 16 MiB");
}

#[test]
fn a_generated_map_is_the_level_of_its_id_and_passes_the_check() {
    let drawn = Folder::new().run("planet generate --preset hard", "");
    let seed = drawn.err.trim().strip_prefix("seed: ").unwrap();
    let folder = Folder::new().with("map.txt", &drawn.out);
    assert_eq!(
        folder.run("bot planet --file map.txt", "").out,
        folder.run(&format!("bot planet --id planet:hard:{seed}"), "").out
    );
    assert!(folder.run("planet check map.txt", "").out.contains("0 warnings"));
    assert!(folder.run("planet generate --seed 1 --size 6x20", "").out.starts_with("6 20 "));
    folder.run("planet generate --size 4x20", "").assert_refused("from 5x5 to 64x64");
}
