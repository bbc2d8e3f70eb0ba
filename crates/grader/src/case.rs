//! The games to play, and what the classic game prints for them.

use std::io;
use std::path::Path;

use fogbound_engine::Rng;
use fogbound_planet::{Classic, Level, Mode};

use crate::sketch::Sketch;
use crate::{named, random};

/// One whole game.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) rule: &'static str,
    pub(crate) level: Level,
    pub(crate) lines: Vec<String>,
    /// What a random game was made from, so that it can be shrunk.
    pub(crate) sketch: Option<Sketch>,
}

impl Case {
    /// What the classic game prints; with `echo`, the typed lines too.
    pub(crate) fn transcript(&self, echo: bool) -> String {
        let mut game = Classic::new(&self.level);
        self.lines.iter().fold(game.opening(), |printed, line| {
            let typed = if echo { format!("{line}\n") } else { String::new() };
            printed + &typed + &game.answer(line)
        })
    }

    pub(crate) fn input(&self) -> String {
        self.lines.iter().map(|line| format!("{line}\n")).collect()
    }

    pub(crate) fn map_name(&self) -> String {
        format!("map-{}.txt", self.level.mode())
    }
}

/// A named case for each rule and message of a mode, simplest first, and then random games.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(crate) mode: Mode,
    pub(crate) cases: Vec<Case>,
}

impl Suite {
    /// The cases of `mode`, with so many random games drawn from `seed`.
    pub fn new(mode: Mode, random_games: u32, seed: u64) -> Self {
        let random = (1..=random_games)
            .map(|number| random::case(mode, number, &mut Rng::stream(seed, number.into())));
        Self { mode, cases: named::cases(mode).chain(random).collect() }
    }

    /// How many cases there are.
    pub fn count(&self) -> usize {
        self.cases.len()
    }

    /// Writes a folder for each case, with its rule, its map, its input and its echoed transcript.
    ///
    /// # Errors
    /// If a file cannot be written, or is there already with other content.
    pub fn export(&self, folder: &Path) -> io::Result<()> {
        for (case, number) in self.cases.iter().zip(1..) {
            let folder = folder.join(format!("{}-{number:02}-{}", self.mode, case.name));
            std::fs::create_dir_all(&folder)?;
            let files = [
                ("rule.txt".to_owned(), format!("{}\n", case.rule)),
                (case.map_name(), case.level.to_string()),
                ("input.txt".to_owned(), case.input()),
                ("transcript.txt".to_owned(), case.transcript(true)),
            ];
            for (name, content) in files {
                let path = folder.join(name);
                if std::fs::read(&path).is_ok_and(|present| present != content.as_bytes()) {
                    return Err(io::Error::other(format!("{} would be overwritten", path.display())));
                }
                std::fs::write(path, content)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::keeps_the_promises;

    #[test]
    fn every_case_keeps_the_promises_and_ends_on_its_last_line() {
        for case in [Mode::Basic, Mode::Extension].into_iter().flat_map(|mode| Suite::new(mode, 300, 1).cases)
        {
            assert!(keeps_the_promises(&case.level), "{}", case.name);
            let mut game = Classic::new(&case.level);
            for line in &case.lines {
                assert!(!game.is_over(), "{} ends early", case.name);
                game.answer(line);
            }
            assert!(game.is_over(), "{} does not end", case.name);
        }
    }
}
