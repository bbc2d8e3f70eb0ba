//! Damaging each page of a store in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fogbound_app::{Origin, Save, Storage};
use fogbound_catalog::{Order, System};
use fogbound_store::Store;
use rusqlite::Connection;
use tempfile::TempDir;

const PAGE: usize = 4096;

fn holding(database: &[u8]) -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("fogbound.db"), database).unwrap();
    let store = Store::in_folder(folder.path());
    (folder, store)
}

/// Enough games for the larger tables to take several pages.
fn with_more_games(database: &[u8]) -> Vec<u8> {
    let (folder, store) = holding(database);
    for seed in 0..24 {
        let mut game = fogbound_catalog::find("battleship").unwrap().generate("small", seed).unwrap();
        game.sign(format!("Player {}", seed % 5).parse().unwrap(), 0);
        let mut save = Save::begin(&store, game.into(), Origin::Fresh, &System);
        for square in 0..if seed % 6 == 0 { 5 } else { 64 } {
            let _ = save.apply(0, &Order::Play(format!("{} {}", square / 8, square % 8)));
        }
    }
    drop(store);
    fs::read(folder.path().join("fogbound.db")).unwrap()
}

fn saves(store: &Store) -> BTreeMap<u64, String> {
    let table = |save| (save, Save::open(store, save).unwrap().table().to_json());
    store.list(&Default::default()).unwrap().iter().map(|line| table(line.save)).collect()
}

fn standings(store: &Store) -> String {
    let service = store.service();
    serde_json::json!([
        service.scores().unwrap(),
        service.rivalries().unwrap(),
        service.profile().name,
        service.profile().others
    ])
    .to_string()
}

/// The pages that hold levels or moves, of which there is no second copy.
fn pages_of_play(database: &[u8]) -> BTreeSet<usize> {
    let (folder, _) = holding(database);
    let db = Connection::open(folder.path().join("fogbound.db")).unwrap();
    let mut query = db.prepare("SELECT pageno - 1 FROM dbstat WHERE name IN ('records', 'moves')").unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn whichever_page_is_damaged_all_that_reads_is_rescued_and_the_rest_is_named() {
    let database = with_more_games(include_bytes!("../../../tests/cli/fixtures/store-4.db"));
    let ((_folder, whole), of_play) = (holding(&database), pages_of_play(&database));
    let (all_saves, all_standings) = (saves(&whole), standings(&whole));
    for page in 1..database.len() / PAGE {
        let mut damaged = database.clone();
        damaged[page * PAGE..][..PAGE].fill(0);
        let (folder, store) = holding(&damaged);
        let Some(rescue) = store.rescue().unwrap() else {
            assert_eq!(saves(&store), all_saves, "page {page} was not in use");
            continue;
        };
        assert!(fs::read(folder.path().join("fogbound.db.damaged-1")).unwrap() == damaged, "page {page}");
        let mut expected = all_saves.clone();
        if of_play.contains(&page) {
            expected.retain(|save, _| !rescue.losses.saves.contains(save));
        } else {
            assert_eq!(standings(&store), all_standings, "page {page}");
        }
        assert_eq!(saves(&store), expected, "page {page}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_neither_listed_nor_backed_up_as_if_it_were_whole() {
    let database = with_more_games(include_bytes!("../../../tests/cli/fixtures/store-4.db"));
    let all_saves = saves(&holding(&database).1);
    for cut in [5000, 3 * PAGE, database.len() / 3] {
        let (folder, store) = holding(&database[..database.len() - cut]);
        assert!(store.service().saves(0, 9).unwrap_err().to_string().contains("rescue"));
        assert!(store.back_up(&folder.path().join("copy")).is_err());
        let losses = store.rescue().unwrap().unwrap().losses;
        let rescued = saves(&store);
        for (save, table) in &all_saves {
            let is_named = losses.saves.contains(save) || losses.other.contains("whole saves");
            let is_same = |own| own == table || losses.other.iter().any(|what| what.starts_with("ranks"));
            assert!(rescued.get(save).map_or(is_named, is_same), "save {save}, cut by {cut}");
        }
    }
}

#[test]
fn an_older_store_loses_no_game_to_a_page_that_holds_none() {
    let fixtures: [&[u8]; 3] = [
        include_bytes!("../../../tests/cli/fixtures/store-1.db"),
        include_bytes!("../../../tests/cli/fixtures/store-2.db"),
        include_bytes!("../../../tests/cli/fixtures/store-3.db"),
    ];
    for database in fixtures {
        let ((_folder, whole), of_play) = (holding(database), pages_of_play(database));
        for page in (1..database.len() / PAGE).filter(|page| !of_play.contains(page)) {
            let mut damaged = database.to_vec();
            damaged[page * PAGE..][..PAGE].fill(0);
            let (_folder, store) = holding(&damaged);
            let (lost, mut expected) = (store.rescue().unwrap().unwrap().losses.saves, saves(&whole));
            // These versions have a match's terms only in page 1, the chosen name only in 9, and an origin only in 12.
            assert_eq!(Vec::from_iter(&lost), if page == 1 { vec![&4] } else { vec![] });
            expected.retain(|save, _| !lost.contains(save));
            assert_eq!(saves(&store), expected, "page {page}");
            assert!([1, 9, 12].contains(&page) || standings(&store) == standings(&whole), "page {page}");
        }
    }
}
