use fogbound_engine::{Rng, text};
use fogbound_planet::{Builder, Direction, Level, Pos};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::maps::{level, unruly};

const CLEAN: &str = "3 4 12 3 1 1 1\nP P S P\nP M P P\nP P P P\n0 0 R L\n2 2\n1 1 3\n";

#[test]
fn the_writer_gives_the_strict_spelling() {
    assert_eq!(level(CLEAN).to_string(), CLEAN);
    assert_eq!(level("1 2 5 1 0/ps").to_string(), "1 2 5 1 0\nP S\n");
}

#[test]
fn everyday_spellings_read_as_the_clean_file() {
    let utf16: Vec<_> =
        "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for spelling in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        text::decode(&utf16).into_owned(),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(' ', ",").replace('\n', ",,,\n,,,,\n"),
        CLEAN.replace(' ', "; "),
        format!("\"{}", CLEAN.replace(' ', "\",\"").replace('\n', "\"\n\"")),
        CLEAN.replace('\n', "  \n\n  "),
        format!("# My map\n{}", CLEAN.replace('\n', " # 1 2 P\n")),
        CLEAN.trim_end().to_owned(),
        format!("sep=,\n{}", CLEAN.replace("12", "12.00").replace("2 2", "2.0 2.0")),
        CLEAN.to_lowercase(),
        "3 4 12 3 1 1 1\nPPSP\nPM PP\nPPPP\n0 0 RL\n2 2\n1 1 3".to_owned(),
    ] {
        assert_eq!(spelling.parse(), Ok(level(CLEAN)), "{spelling:?}");
    }
}

#[test]
fn each_refusal_names_the_line_and_the_cause() {
    for (map, line, cause) in [
        ("", 1, "the file is empty"),
        ("/My map/1 2 5 1 0/PP", 2, "expected the header"),
        ("1 2 5 1/PP", 1, "5 or 7 numbers"),
        ("1 2 5 1 0 0/PP", 1, "5 or 7 numbers"),
        ("1 2 5.5 1 0/PP", 1, "the oxygen in the header must be a whole number"),
        ("1 2 5 -1 0/PP", 1, "the HP in the header cannot be negative"),
        ("0 2 5 1 0", 1, "at least one row"),
        ("1025 2 5 1 0", 1, "rows is over the limit of 1,024"),
        ("2 99999999999999999999 5 1 0", 1, "columns is over the limit of 1,024"),
        ("1 2 1000001 1 0/PP", 1, "oxygen is over the limit of 1,000,000"),
        ("1 2 5 1000001 0/PP", 1, "HP is over the limit of 1,000,000"),
        ("1 2 5 1 4000000000/PP", 1, "than any map has cells"),
        ("1 2 5 1 0/# note/PX", 3, "unknown letter \"X\""),
        ("1 2 5 1 0/P", 2, "too short"),
        ("1 2 5 1 0/PPP", 2, "too long"),
        ("2 2 5 1 0/PP", 2, "says 2 rows, but the map has only 1"),
        ("2 2 5 1 1/PP/0 1 L", 3, "says 2 rows, but the map has only 1"),
        ("1 2 5 1 1/PP/PP/0 1 L", 3, "says 1 row, but here is one more"),
        ("1 3 5 1 1 1 0/PPP/0 1", 3, "fewer lines than the header says"),
        ("1 3 5 1 0/PPP/0 1 L/0 2 L", 3, "more lines than the header says"),
        ("1 3 5 1 1/PPP/0 1", 3, "has no route"),
        ("1 3 5 1 1/PPP/0 1 L X", 3, "unknown letter \"X\" in the goblin's route"),
        ("1 3 5 1 1/PPP/-1 1 L", 3, "the goblin's row cannot be negative"),
        ("1 3 5 1 1/PPP/1 1 L", 3, "goblin at (1, 1) is off the map"),
        ("1 3 5 1 1/PPP/0 70000 L", 3, "column, \"70000\", is off the map"),
        ("1 3 5 1 0 1 0/PPP/0 3", 3, "trap at (0, 3) is off the map"),
        ("1 3 5 1 0 1 0/PPP/0 1 2", 3, "a trap's line is `row col`"),
        ("1 3 5 1 0 0 1/PPP/0 3 1", 3, "volcano at (0, 3) is off the map"),
        ("1 3 5 1 0 0 1/PPM/0 2", 3, "a volcano's line is"),
        ("1 3 5 1 0 0 1/PPM/0 2 0", 3, "frequency 0"),
        ("1 3 5 1 0 0 1/PPM/0 2 1000001", 3, "frequency is over the limit of 1,000,000"),
        ("1 3 5 1 1/PPM/0 2 L", 3, "goblin at (0, 2) is on a mountain"),
        ("1 3 5 1 0 1 1/PPP/0 2/0 2 1", 3, "trap at (0, 2) is on a volcano"),
        ("2 2 5 1 0/PP/MP", 3, "the start, (1, 0), is on a mountain"),
        ("1 3 5 1 0 0 1/PPP/0 0 1", 3, "the start, (0, 0), is on a volcano"),
        ("1 3 5 1 1/PPP/0 0 R", 3, "(0, 0) has a player and a goblin"),
        ("1 3 5 1 1 1 0/PPP/0 1 R/0 1", 4, "(0, 1) has a goblin and a trap"),
        ("1 3 5 1 0 0 2/PPM/0 2 1/0 2 2", 4, "already has a volcano"),
        ("2 2 5 1 0 0 1/MP/PP/1 1 2", 3, "no way out"),
    ] {
        let error = map.replace('/', "\n").parse::<Level>().unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{map}: {error}");
    }
}

#[test]
fn a_huge_text_is_refused_by_its_size() {
    let error = " ".repeat(text::MAX_FILE_BYTES + 1).parse::<Level>().unwrap_err();
    assert_eq!(error.to_string(), "the file is over the limit of 16 MiB");
}

#[test]
fn a_map_near_the_size_limit_is_written_so_that_it_reads() {
    let mut builder = Builder::new(1, 2, 5, 1).unwrap();
    builder.goblin(Pos::new(0, 1), std::iter::repeat_n(Direction::Up, text::MAX_FILE_BYTES / 2 + 1));
    let level = builder.build().unwrap();
    assert!(level.to_string().parse() == Ok(level));
}

#[test]
fn a_stored_level_is_checked_like_a_file() {
    let json = serde_json::to_string(&level(CLEAN)).unwrap();
    for (from, to) in
        [("PMPP", "PMP"), ("PMPP", "PéP"), ("\"RL\"", "\"\""), ("\"RL\"", "\"X\""), (":3}", ":0}")]
    {
        assert!(
            json.contains(from) && serde_json::from_str::<Level>(&json.replace(from, to)).is_err(),
            "{to}"
        );
    }
}

/// Reading may fail, but it must blame a line that exists, or else give a level that can be written.
fn reads_or_refuses(text: &str) -> Result<(), TestCaseError> {
    match text.parse::<Level>() {
        Ok(level) => prop_assert_eq!(level.to_string().parse(), Ok(level)),
        Err(error) => {
            prop_assert!((1..=text::raw_lines(text).count().max(1)).contains(&error.line().unwrap()));
            prop_assert!(!error.cause().contains(char::is_control));
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn writing_and_reading_gives_the_map_back(seed: u64) {
        let level = unruly(&mut Rng::new(seed));
        prop_assert_eq!(level.to_string().parse(), Ok(level));
    }

    #[test]
    fn no_bytes_make_the_reader_panic(bytes: Vec<u8>) {
        reads_or_refuses(&text::decode(&bytes))?;
    }

    #[test]
    fn no_damaged_map_makes_the_reader_panic(
        seed: u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9PSMUDLR# \n\r\x1bé]{0,3}|[0-9]{4,22}"), 1..4),
    ) {
        let mut pieces: Vec<_> = unruly(&mut Rng::new(seed)).to_string().chars().map(String::from).collect();
        for (place, replacement) in edits {
            *place.get_mut(&mut pieces) = replacement;
        }
        reads_or_refuses(&pieces.concat())?;
    }
}
