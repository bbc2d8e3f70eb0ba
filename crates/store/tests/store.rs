//! The store, through its public interface and behind its back.

use fogbound_app::{Declined, Origin, Storage, StoreError};
use fogbound_battleship::{Match, Seat, Terms};
use fogbound_catalog::{Order, System, Table, read_table};
use fogbound_engine::{Rng, Status};
use fogbound_store::Store;
use rusqlite::Connection;
use tempfile::TempDir;

type Save = fogbound_app::Save<Store>;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Each is a program of its own.
    fn store(&self) -> Store {
        Store::in_folder(self.0.path())
    }

    fn file(&self) -> std::path::PathBuf {
        self.0.path().join("fogbound.db")
    }

    fn tamper(&self, sql: &str) {
        Connection::open(self.file()).unwrap().execute_batch(sql).unwrap();
    }

    fn begin(&self, name: &str, seed: u64) -> Save {
        Save::begin(&self.store(), game(name, seed), Origin::Fresh, &System)
    }

    fn stored(&self, number: u64) -> String {
        Save::open(&self.store(), number).unwrap().table().to_json()
    }

    fn scores(&self) -> Vec<(bool, u64, String, u64)> {
        let scores = self.store().service().scores().unwrap().into_iter().map(|titled| titled.line);
        scores.map(|line| (line.assisted, line.rank, line.name, line.wins)).collect()
    }
}

fn game(name: &str, seed: u64) -> Box<dyn Table> {
    let mut game = fogbound_catalog::find("battleship").unwrap().generate("small", seed).unwrap();
    game.sign(name.parse().unwrap(), 1234);
    game.into()
}

fn attack(square: u32) -> Order {
    Order::Play(format!("{} {}", square / 8, square % 8))
}

fn win(save: &mut Save) -> usize {
    (0..64).for_each(|square| drop(save.apply(0, &attack(square))));
    assert_eq!(save.table().status(), Status::Won);
    save.table().sessions()[0].position()
}

#[test]
fn what_is_stored_is_what_was_played_after_every_order() {
    let (home, mut rng) = (Home::new(), Rng::new(1));
    let mut save = home.begin("Ann", 1);
    for _ in 0..300 {
        let others = [Order::Undo, Order::Redo, Order::Restart, Order::Assist, Order::Play("resign".into())];
        let order = if rng.chance(1, 2) { attack(rng.below(64)) } else { rng.pick(&others).unwrap().clone() };
        let _ = save.apply(0, &order);
        assert_eq!(home.stored(save.number().unwrap()), save.table().to_json(), "{order:?}");
    }
}

#[test]
fn a_match_is_one_item_that_resumes_and_never_ranks() {
    let home = Home::new();
    let seats =
        [("Ann", false), ("Hal", true)].map(|(name, computer)| Seat::new(name.parse().unwrap(), computer));
    let played = Match::new(Terms::new("small", 3, u64::MAX, seats.into()), 0).unwrap();
    let mut save = Save::begin(&home.store(), Box::new(played), Origin::Fresh, &System);
    for order in [Order::Undo, Order::Redo, Order::Restart, Order::Assist, Order::Computer] {
        assert!(save.apply(0, &order).is_err());
    }
    save.apply(0, &Order::Play("resign".into())).unwrap();
    while save.apply(0, &Order::Computer).is_ok() {
        save = Save::open(&home.store(), 1).unwrap();
    }
    let saves = home.store().list(&Default::default()).unwrap();
    assert_eq!(
        saves.iter().map(|line| (&*line.name, &*line.status)).collect::<Vec<_>>(),
        [("Ann and Hal", "lost")]
    );
    assert_eq!(read_table(&home.stored(1)).unwrap().to_json(), save.table().to_json());
    assert_eq!(home.scores(), []);
}

#[test]
fn of_two_programs_the_later_gives_way() {
    let home = Home::new();
    let mut first = home.begin("Ann", 1);
    let mut second = Save::open(&home.store(), 1).unwrap();
    first.apply(0, &attack(0)).unwrap();
    assert_eq!(second.apply(0, &attack(1)), Err(Declined::Stale));
    second.apply(0, &attack(1)).unwrap();
    assert!(first.catch_up());
    assert_eq!(first.table().sessions()[0].record().actions, ["0 0", "0 1"]);
}

#[test]
fn racing_programs_lose_no_move_that_was_accepted() {
    let home = Home::new();
    let race = |half: u32| {
        // Both create the database at once, too.
        assert_eq!(home.begin("Ann", 3 + u64::from(half)).trouble(), None);
        let mut save = Save::open(&home.store(), 1).unwrap();
        for square in (half..16).step_by(2) {
            while save.apply(0, &attack(square)) == Err(Declined::Stale) {}
            assert_eq!((save.trouble(), save.number()), (None, Some(1)));
        }
    };
    std::thread::scope(|scope| {
        [0, 1].map(|half| scope.spawn(move || race(half))).map(|racer| racer.join().unwrap())
    });
    assert_eq!(Save::open(&home.store(), 1).unwrap().table().sessions()[0].position(), 16);
}

#[test]
fn play_goes_on_while_saving_fails_and_is_made_good_afterwards() {
    let home = Home::new();
    let mut save = home.begin("Ann", 1);
    let block = "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'no room'); END";
    home.tamper(block);
    save.apply(0, &attack(0)).unwrap();
    assert!(save.trouble().unwrap().to_string().ends_with("no room"));
    home.tamper("DROP TRIGGER full");
    save.apply(0, &attack(1)).unwrap();
    assert_eq!((save.trouble(), home.stored(1)), (None, save.table().to_json()));

    // Moves that are owed never replace another program's: they go to a copy.
    home.tamper(block);
    save.apply(0, &attack(2)).unwrap();
    home.tamper("DROP TRIGGER full");
    let mut other = Save::open(&home.store(), 1).unwrap();
    other.apply(0, &attack(9)).unwrap();
    save.apply(0, &attack(3)).unwrap();
    assert_eq!([home.stored(1), home.stored(2)], [other.table().to_json(), save.table().to_json()]);
}

#[test]
fn only_wins_rank_by_name_with_assisted_ones_apart() {
    let home = Home::new();
    let attacks =
        [("Ann", 1), ("ann", 2), ("Bo", 1), ("Bo", 2)].map(|(name, seed)| win(&mut home.begin(name, seed)));
    assert_ne!(attacks[0], attacks[1]);
    home.begin("Cy", 1).apply(0, &Order::Play("resign".into())).unwrap();
    win(&mut Save::begin(&home.store(), game("Di", 1), Origin::Imported, &System));
    // A second try is assisted, even once the first is deleted.
    home.store().delete(5).unwrap();
    win(&mut home.begin("CY", 1));

    assert_eq!(
        home.scores(),
        [(false, 1, "Ann".into(), 2), (false, 1, "Bo".into(), 2), (true, 1, "Cy".into(), 1)]
    );
    assert_eq!(
        home.store().service().scores().unwrap()[0].line.score,
        format!("{} attacks", attacks[0].min(attacks[1]))
    );
}

#[test]
fn taking_back_a_win_goes_on_in_a_copy() {
    let home = Home::new();
    let mut save = home.begin("Ann", 1);
    save.mark((2, 3), true);
    win(&mut save);
    save.apply(0, &Order::Undo).unwrap();
    assert_eq!((save.number(), home.scores()), (Some(2), vec![(false, 1, "Ann".into(), 1)]));
    assert_eq!(
        home.store().service().home().unfinished.map(|own| (own.listing.save, own.listing.assisted)),
        Some((2, true))
    );
    assert!(Save::open(&home.store(), 2).unwrap().marks().contains(&(2, 3)));
}

#[test]
fn a_bad_save_is_named_and_kept_and_the_others_open() {
    let home = Home::new();
    (1..=4).for_each(|seed| home.begin("Ann", seed).apply(0, &attack(0)).unwrap());
    home.tamper(
        "UPDATE records SET record = replace(record, '\"version\":1', '\"version\":9') WHERE save = 1;
         UPDATE moves SET action = 'x' WHERE save = 2; DELETE FROM progress WHERE save = 3",
    );
    for (number, cause) in
        [(1, "newer Fogbound"), (2, "cannot be played"), (3, "missing"), (u64::MAX, "no save")]
    {
        let error = Save::open(&home.store(), number).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(Save::open(&home.store(), 4).is_ok());
    assert_eq!(
        home.store().list(&Default::default()).unwrap().iter().map(|line| line.save).collect::<Vec<_>>(),
        [4, 3, 2, 1]
    );
}

#[test]
fn a_damaged_foreign_or_newer_database_is_left_untouched() {
    let spoilers: [fn(&Home); 3] = [
        |home| std::fs::write(home.file(), "not a database\n".repeat(99)).unwrap(),
        |home| home.tamper("CREATE TABLE recipes (name)"),
        |home| {
            drop(home.begin("Ann", 1));
            home.tamper("PRAGMA user_version = 99");
        },
    ];
    for (spoil, is_newer) in spoilers.into_iter().zip([false, false, true]) {
        let home = Home::new();
        spoil(&home);
        let before = std::fs::read(home.file()).unwrap();
        let mut save = home.begin("Bo", 2);
        save.apply(0, &attack(0)).unwrap();
        match save.trouble().unwrap() {
            StoreError::Newer { version: 99, .. } => assert!(is_newer),
            error => assert!(!is_newer && matches!(error, StoreError::Damaged { .. }), "{error}"),
        }
        drop(save);
        assert!(std::fs::read(home.file()).unwrap() == before);
    }
}

#[cfg(unix)]
#[test]
fn no_move_counts_as_stored_in_a_file_that_has_been_moved_away() {
    let home = Home::new();
    let mut save = home.begin("Ann", 1);
    std::fs::rename(home.file(), home.0.path().join("elsewhere.db")).unwrap();
    assert_eq!(save.apply(0, &attack(0)), Err(Declined::Deleted));
}
