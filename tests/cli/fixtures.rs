//! What earlier releases stored. A fixture never changes; a new format version adds its own.

use std::fs;

use fogbound_app::Storage;
use serde_json::Value;

use crate::program::Folder;

/// The saves of `store-1.db`, in order, as they were exported.
const RECORDS: [&str; 4] = [
    include_str!("fixtures/planet-1.json"),
    include_str!("fixtures/battleship-1.json"),
    include_str!("fixtures/encounter-1.json"),
    include_str!("fixtures/match-1.json"),
];

fn assert_holds_the_records(folder: &Folder) {
    for (record, save) in RECORDS.iter().zip(1..) {
        assert_eq!(
            folder.run(&format!("export {save}"), "").answers(),
            [serde_json::from_str::<Value>(record).unwrap()]
        );
    }
}

#[test]
fn records_of_version_1_open_whole_and_play_the_same() {
    let folder = RECORDS.iter().fold(Folder::new(), |folder, record| {
        let folder = folder.with("game.json", record);
        assert_eq!(folder.run("import game.json", "").code, 0);
        folder
    });
    assert_holds_the_records(&folder);
    insta::assert_snapshot!(
        (1..=4).map(|save| folder.run(&format!("replay {save}"), "").out).collect::<String>()
    );
}

#[test]
fn a_store_of_version_1_opens_whole() {
    let folder = Folder::new();
    let home = folder.0.path().join("home");
    fs::create_dir(&home).unwrap();
    let folder = folder.with("home/fogbound.db", include_bytes!("fixtures/store-1.db"));
    assert_holds_the_records(&folder);
    assert_eq!(folder.run("scores --json", "").answers()[0][0]["name"], "Zoë");

    let store = fogbound_store::Store::in_folder(&home);
    assert!(fogbound_app::Save::open(&store, 1).unwrap().marks().contains(&(0, 0)));
    assert_eq!(store.service().profile().portrait, Some(fogbound_app::Likeness::Picture(1)));
    assert!(store.service().profile().others.is_empty(), "the computer of its match is no player");
    assert!(store.picture(1).unwrap().unwrap().starts_with(b"GIF"));
}

#[test]
fn a_store_of_version_2_opens_whole() {
    let folder = Folder::new().with("home/fogbound.db", include_bytes!("fixtures/store-2.db"));
    assert_holds_the_records(&folder);
    let listed = folder.run("saves --json", "").answers().remove(0);
    assert_eq!([&listed[0]["imported"], &listed[4]["imported"]], [true, false]);
    assert_eq!(folder.run("export 5", "").out.trim(), RECORDS[0].trim());
}

#[test]
fn a_store_of_version_3_opens_whole_with_its_duels_and_links() {
    let folder = Folder::new().with("home/fogbound.db", include_bytes!("fixtures/store-3.db"));
    assert_holds_the_records(&folder);
    assert_eq!(folder.run("export 5", "").out, include_str!("fixtures/duel-1.json"));
    let store = fogbound_store::Store::in_folder(&folder.0.path().join("home"));
    assert_eq!(store.invited_save("503bb4209062cf455b303247005608a7"), Ok(Some(6)));
}

#[test]
fn a_duel_of_version_1_plays_the_same() {
    let folder = Folder::new().with("duel.json", include_str!("fixtures/duel-1.json"));
    insta::assert_snapshot!(folder.run("replay --file duel.json", "").out);
}

#[test]
fn a_store_of_version_5_keeps_a_guests_seat_and_takes_turn_links_of_version_1() {
    use fogbound_app::Start;
    let folder = Folder::new().with("home/fogbound.db", include_bytes!("fixtures/store-5.db"));
    let service = fogbound_store::Store::in_folder(&folder.0.path().join("home")).service();
    let is_let_in =
        |device: u8| service.guest(&format!("f714f3c90af46bd769c997b0877a2a56-{device:032}")).is_ok();
    assert_eq!([2, 1].map(is_let_in), [false, true]);

    #[cfg_attr(windows, expect(unused_variables, reason = "only a terminal opens the invitation"))]
    let [invitation, rematch] = include_str!("fixtures/turn-links-1.txt").lines().collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert_eq!(service.start(Start::Link(rematch.into())).unwrap().save, "3");
    let replay = folder.run("replay 1", "").out;
    let theirs = Folder::new().with("duel.json", include_str!("fixtures/duel-apart-1.json"));
    assert_eq!(theirs.run("replay --file duel.json", "").out, replay);
    assert!(replay.ends_with("Bo sank the whole fleet in 7 attacks, and has 2 ships afloat.\n"), "{replay}");

    #[cfg(unix)]
    theirs.open(&format!("play --link '{invitation}'")).wait_for("Player against Ann");
}

#[test]
fn a_store_of_version_1_takes_a_duel() {
    let folder = Folder::new().with("home/fogbound.db", include_bytes!("fixtures/store-1.db"));
    let folder = folder.with("duel.json", include_str!("fixtures/duel-1.json"));
    assert_eq!(folder.run("import duel.json", "").code, 0);
    assert_holds_the_records(&folder);
    assert_eq!(folder.run("export 5", "").out, include_str!("fixtures/duel-1.json"));
}

#[test]
fn a_file_of_all_saves_of_version_1_opens_whole() {
    let file = include_str!("fixtures/saves-1.json");
    let folder = Folder::new().with("saves.json", file);
    assert_eq!(folder.run("import saves.json", "").out, "Imported 5 saves.\n");
    assert_eq!(games_in(&folder.run("export --all", "").out), games_in(file));
}

#[test]
fn a_store_of_version_4_and_a_file_of_all_saves_of_version_2_open_whole() {
    let file = include_str!("fixtures/saves-2.json");
    let imported = Folder::new().with("saves.json", file);
    assert_eq!(imported.run("import saves.json", "").out, "Imported 7 saves.\n");
    for folder in [imported, Folder::new().with("home/fogbound.db", include_bytes!("fixtures/store-4.db"))] {
        let (now, then) =
            (folder.run("export --all", "").answers().remove(0), file.parse::<Value>().unwrap());
        for part in ["saves", "players", "pictures", "settings"] {
            assert_eq!(now[part], then[part], "{part}");
        }
        assert!(
            then["seen"]
                .as_array()
                .unwrap()
                .iter()
                .all(|seen| now["seen"].as_array().unwrap().contains(seen))
        );
        assert_holds_the_records(&folder);
    }
}

/// They are the same games, whose IDs are derived in each place.
#[test]
fn an_old_store_has_the_saves_of_its_old_file_already() {
    let folder = Folder::new().with("home/fogbound.db", include_bytes!("fixtures/store-1.db"));
    let folder = folder.with("saves.json", include_str!("fixtures/saves-1.json"));
    assert_eq!(folder.run("import saves.json", "").out, "Imported 1 save. 4 saves were here already.\n");
}

fn games_in(file: &str) -> Vec<Value> {
    let file: Value = serde_json::from_str(file).unwrap();
    let saves = file["saves"].as_array().unwrap().iter();
    saves.map(|save| serde_json::json!([save["export"], save["imported"], save["drawn"]])).collect()
}

#[test]
fn links_of_version_1_open() {
    use fogbound_app::{MemoryStorage, Service, Start};
    let service = Service::new(MemoryStorage::default(), fogbound_catalog::System);
    let opened = include_str!("fixtures/links-1.txt").lines().map(|link| {
        let shown = service.start(Start::Link(link.into())).unwrap();
        format!("{}\n{:?}\n", shown.game.unwrap().seen().record().level, shown.scene.news.first())
    });
    insta::assert_snapshot!(opened.collect::<String>());
}

#[test]
fn the_assistants_board_of_version_1_opens_from_a_store_and_from_a_link() {
    use fogbound_app::games::battleship::AssistantOrder;
    use fogbound_app::{MemoryStorage, Service, Setting};
    let fixture: Value = serde_json::from_str(include_str!("fixtures/assistant-1.json")).unwrap();
    let storage = MemoryStorage::default();
    storage.set_setting(Setting::Assistant, &fixture["setting"].to_string()).unwrap();
    let service = Service::new(storage, fogbound_catalog::System);
    let log = |order| service.assistant(order).unwrap().log;
    let whole = ["A miss at A1.", "A hit at C3!", "A hit at C4 sinks a ship of 2 squares!"];
    assert_eq!(log(None), whole);
    assert_eq!(log(Some(AssistantOrder::Undo)), whole[..2]);
    assert_eq!(log(Some(AssistantOrder::Open { link: fixture["link"].as_str().unwrap().to_owned() })), whole);
}
