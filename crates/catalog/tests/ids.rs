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
