//! `fogbound eval duel`

use std::fs;

use serde_json::{Value, json};

use crate::eval::{SWEEPER, eval};
use crate::program::Folder;

const SMALL: &str = "duel --preset small";

/// Attacks where a fleet was in the last duel: the other one, or with an argument its own.
const GRUDGE: &str = "import json, sys
known = []
for line in sys.stdin:
    position = json.loads(line)
    if 'secrets' in position:
        known = [f\"{s['row'] + i * (s['orientation'] == 'vertical')} {s['col'] + i * (s['orientation'] != 'vertical')}\"
                 for s in (position['view']['fleet'] if sys.argv[1:] else position['secrets']['ships']) for i in range(s['size'])]
    elif position['legal']:
        print(next((square for square in known if square in position['legal']), position['legal'][0]), flush=True)
";

fn field(report: &Value, list: &str, name: &str) -> Value {
    report[list].as_array().unwrap().iter().map(|game| game[name].clone()).collect()
}

#[test]
fn each_seed_gives_both_first_moves_so_that_twins_win_half() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|threads| {
        eval(
            &folder,
            &format!("{SMALL} --player easy --opponent easy --games 7 --per-game --threads {threads}"),
        )
    });
    assert_eq!(one, three);
    assert_eq!(field(&one, "results", "seed"), json!(["5", "5", "6", "6", "7", "7", "8"]));
    assert_eq!(field(&one, "results", "first"), json!([true, false, true, false, true, false, true]));
    for pair in one["results"].as_array().unwrap().chunks_exact(2) {
        assert_ne!(pair[0]["status"], pair[1]["status"]);
        assert_eq!(pair[0]["hits"], pair[1]["hits_taken"]);
    }
    let lead = |game: &Value| game["hits"].as_i64().unwrap() - game["hits_taken"].as_i64().unwrap();
    let mut leads: Vec<_> = one["results"].as_array().unwrap().iter().map(lead).collect();
    leads.sort_unstable();
    assert_eq!(one["worst"].as_array().unwrap().iter().map(lead).collect::<Vec<_>>(), leads[..5]);
}

#[test]
fn the_second_duel_of_a_seed_has_another_fleet_to_find() {
    let folder = Folder::new().with("grudge.py", GRUDGE).with("bot.py", SWEEPER);
    let bot = "'python3 bot.py'";
    for (opponent, fleet) in [("random", ""), ("hard", ""), (bot, ""), ("random", "own"), (bot, "own")] {
        let args = format!(
            "{SMALL} --games 8 --per-game --keep-process --opponent {opponent} -- python3 grudge.py {fleet}"
        );
        let report = eval(&folder, &args);
        let is_rout = |game: &Value| game["moves"] == game["hits"];
        assert!(
            report["forfeited"] == 0 && !report["results"].as_array().unwrap().iter().any(is_rout),
            "{report}"
        );
    }
}

#[test]
fn the_sequential_test_compares_with_the_opponent_or_with_another_player() {
    for (players, verdict) in [
        ("--player normal --opponent random", "more_wins"),
        ("--player random --opponent easy --versus normal", "fewer_wins"),
        ("--player easy --opponent easy", "equal"),
    ] {
        let report = eval(&Folder::new(), &format!("{SMALL} --stop-early {players}"));
        assert_eq!(
            [&report["difference"]["verdict"], &report["stopped_early"]],
            [&json!(verdict), &json!(true)]
        );
        assert_eq!(report["games"].as_u64().unwrap() % 2, 0);
    }
}

#[test]
fn both_players_meet_the_same_fleets_and_every_duel_is_kept_with_what_its_bots_said() {
    let talker = format!("import sys; print('hello', sys.argv.pop(), file=sys.stderr)\n{SWEEPER}");
    let folder = Folder::new().with("bot.py", talker);
    let command = format!(
        "eval {SMALL} --seed 5 --games 2 --record games --versus easy --opponent 'python3 bot.py them'"
    );
    let run = folder.run(&format!("{command} -- python3 bot.py us"), "");
    assert!(run.err.contains("hello us") && run.out.contains("A move   The opponent's: "), "{}", run.out);
    let read =
        |name: &str| fs::read_to_string(folder.0.path().join("games").join(name)).unwrap().replace('\r', "");
    for (name, opponents_side) in [("5-first", "2 place"), ("5-second", "1 place")] {
        assert_eq!(read(&format!("{name}.stderr.log")), "hello us\n");
        assert_eq!(read(&format!("versus/{name}.opponent.log")), "hello them\n");
        let [ours, theirs] = ["", "versus/"].map(|within| {
            let record: Value = serde_json::from_str(&read(&format!("{within}{name}.json"))).unwrap();
            let mut actions = record["actions"].as_array().unwrap().iter();
            actions.find(|action| action.as_str().unwrap().starts_with(opponents_side)).unwrap().clone()
        });
        assert_eq!(ours, theirs);
        assert_eq!(folder.run(&format!("review --file games/{name}.json"), "").code, 0);
    }
    let other_opponent = command.replace("them", "others");
    folder.run(&format!("{other_opponent} -- python3 bot.py us"), "").assert_refused("5-first.json");
}

#[test]
fn an_opponents_forfeits_are_told() {
    let folder = Folder::new().with("bot.py", "print('nonsense')");
    let report = eval(&folder, &format!("{SMALL} --player easy --games 2 --opponent 'python3 bot.py'"));
    assert_eq!([&report["wins"], &report["forfeited"], &report["opponent"]["forfeited"]], [2, 0, 2]);
    assert_eq!(report["mean_moves_won"], Value::Null);
    for players in ["duel --player easy --opponent", "battleship --player hunt --versus"] {
        let report = eval(&folder, &format!("{players} 'python3 mistyped.py' --stop-early"));
        assert_eq!([&report["games"], &report["difference"]["verdict"]], [&json!(20), &Value::Null]);
    }
    folder.run("eval duel -- 'python3 bot.py'", "").assert_refused("give its words apart");
    folder.run("eval duel --opponent ./no-such-bot", "").assert_refused("cannot start");
    folder.run("eval planet --opponent advisor", "").assert_refused("only for a duel");
    folder.run("eval planet --memory", "").assert_refused("only the computer of a duel");
}

/// Always has the same fleet.
pub(crate) fn creature_of_habit() -> String {
    SWEEPER.replace("position['legal'][0]", "position['legal'][0].replace('random', '0 0 h 2 0 h 4 0 v')")
}

#[test]
fn hard_remembers_from_either_seat_if_it_is_asked_to() {
    let folder = Folder::new().with("bot.py", creature_of_habit());
    let attacks = |memory| {
        let report =
            eval(&folder, &format!("{SMALL} --games 6 --per-game {memory} --opponent 'python3 bot.py'"));
        report["results"].as_array().unwrap()[4..].iter().map(|game| game["moves"].as_u64().unwrap()).max()
    };
    assert!(attacks("--memory") <= Some(12) && attacks("") > Some(12));
}
