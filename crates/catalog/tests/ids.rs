//! A game ID means the same level in every release. Lines may be added to this snapshot, but never changed.

use std::fmt::Write;

use fogbound_catalog::GAMES;

/// FNV-1a, as the standard library's hash may change between releases.
fn fingerprint(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn every_id_keeps_its_level() {
    let mut catalog = String::new();
    for game in GAMES {
        for preset in game.presets() {
            let seeds = (0..20).chain([42, 20_270_101, 1 << 32, u64::MAX]);
            for seed in seeds.take(if preset.is_seeded() { usize::MAX } else { 1 }) {
                let record = game.generate(preset.name(), seed).unwrap().record();
                assert_eq!(fogbound_catalog::open(&record).unwrap().record(), record);
                writeln!(catalog, "{} {:016x}", record.id.unwrap(), fingerprint(record.level.get())).unwrap();
            }
        }
    }
    insta::assert_snapshot!(catalog);
}

#[test]
fn every_puzzle_id_keeps_its_position() {
    let mut catalog = String::new();
    for game in GAMES {
        for (grade, seed) in (1..=3).flat_map(|grade| [0, 1, 42, u64::MAX].map(|seed| (grade, seed))) {
            let position = game.at_puzzle(grade, seed).unwrap();
            let (record, puzzle) = (position.record(), position.pose(None).unwrap());
            assert_eq!(puzzle.grade, grade);
            let whole = fingerprint(&format!("{}{:?}", record.level.get(), record.actions));
            writeln!(catalog, "{}:puzzle-{grade}:{seed} {whole:016x} {}", game.name(), puzzle.answer)
                .unwrap();
        }
    }
    insta::assert_snapshot!(catalog);
}

#[test]
fn the_apps_lead_only_to_presets_that_take_a_seed() {
    for game in GAMES {
        for name in game.ladder().iter().chain(&game.daily_week()) {
            assert!(
                game.presets().iter().any(|preset| preset.is_seeded() && preset.title() == *name),
                "{name}"
            );
        }
    }
}
