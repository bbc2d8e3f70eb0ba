use serde_json::{Value, json};

use crate::program::Folder;

fn eval(folder: &Folder, args: &str) -> Value {
    let mut report = folder.run(&format!("eval --json --seed 5 {args}"), "").answers().remove(0);
    assert!(report["cpu_seconds"].take().as_f64().unwrap() > 0.0);
    report
}

#[test]
fn results_do_not_depend_on_the_threads_and_add_up() {
    let [one, three] =
        [1, 3].map(|n| eval(&Folder::new(), &format!("battleship --player random --games 50 --threads {n}")));
    assert_eq!(one, three);
    let rows = one["histogram"].as_array().unwrap().iter();
    let moves: Vec<f64> = rows
        .flat_map(|row| vec![row["moves"].as_f64().unwrap(); row["games"].as_u64().unwrap() as usize])
        .collect();
    let mean = moves.iter().sum::<f64>() / 50.0;
    let error = (moves.iter().map(|moves| (moves - mean).powi(2)).sum::<f64>() / 49.0 / 50.0).sqrt();
    assert_eq!((&one["games"], &one["wins"], moves.len()), (&json!(50), &json!(50), 50));
    assert!((one["mean_moves"].as_f64().unwrap() - mean).abs() < 1e-9);
    assert!((one["standard_error"].as_f64().unwrap() - error).abs() < 1e-9);
}

#[test]
fn the_advisor_is_the_default_player_and_the_text_has_a_histogram() {
    let run = Folder::new().run("eval planet --games 4 --seed 1", "");
    assert!(run.out.starts_with("advisor on planet:normal, 4 games from seed 1\n"), "{}", run.out);
    assert!(run.out.contains("Wins   4 (100.0%)") && run.out.contains("██"), "{}", run.out);
}

#[test]
fn the_example_bot_plays_every_game_without_a_forfeit() {
    let folder = Folder::new().with("bot.py", include_str!("../../examples/random_bot.py"));
    for game in ["planet", "battleship", "encounter"] {
        let report = eval(&folder, &format!("{game} --games 2 -- python3 bot.py"));
        assert_eq!((&report["games"], &report["forfeited"]), (&json!(2), &json!(0)));
        assert!(report["mean_moves"].as_f64().unwrap() > 1.0);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_that_misbehaves_loses_with_the_reason() {
    for (script, timeout, reason) in [
        ("sleep 60 & wait", 0.2, "at move 1, it gave no answer in 200ms"),
        ("yes ''", 0.2, "at move 1, it gave no answer"),
        ("echo 0 0; exit 3", 30.0, "at move 2, it ended (exit status: 3)"),
        ("yes 1 1", 30.0, "at move 2, it answered \"1 1\": (1, 1) has been attacked already"),
        ("printf hint", 30.0, "at move 1, it answered \"hint\": "),
        ("cat /dev/zero", 30.0, "at move 1, it wrote a line of over 4096 bytes"),
    ] {
        let folder = Folder::new().with("bot.sh", script);
        let report = eval(&folder, &format!("battleship --games 2 --timeout {timeout} -- sh bot.sh"));
        assert_eq!((&report["wins"], &report["forfeited"]), (&json!(0), &json!(2)));
        assert_eq!(report["forfeits"][1]["seed"], "6");
        assert!(report["forfeits"][1]["reason"].as_str().unwrap().starts_with(reason), "{report}");
    }
}

#[test]
fn bad_usage_names_its_cause() {
    for (args, cause) in [
        ("planet --player hunt", "choose from advisor, direct, random"),
        ("planet --games 0", "--games"),
        ("planet --timeout nan", "seconds"),
        ("planet -- ./no-such-bot", "cannot start \"./no-such-bot\""),
    ] {
        Folder::new().run(&format!("eval {args}"), "").assert_refused(cause);
    }
}
