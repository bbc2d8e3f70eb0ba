//! A replay as plain text, for when there is no terminal.

use std::io::{self, Write};

use fogbound_catalog::{AnySession, Item};

/// Who played what, and how it stands.
pub(crate) fn headline(game: &dyn AnySession) -> String {
    let level = game.id().map_or_else(|| "a level from a file".to_owned(), ToString::to_string);
    let score = game.score().map_or_else(String::new, |score| format!(": {score}"));
    let is = if game.status().is_over() { "" } else { "is " };
    format!("{} {is}{} {level}{score}", game.name(), game.status())
}

pub(crate) fn print(item: &Item) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for game in item.games() {
        writeln!(out, "{}", headline(game))?;
        for ((number, told), played) in game.story(game.position()).iter().zip(game.moves_from(0)) {
            writeln!(out, "{number:>5}. {played}: {told}")?;
        }
    }
    match item {
        Item::Match(contest) => contest.verdict().map_or(Ok(()), |verdict| writeln!(out, "{verdict}")),
        _ => Ok(()),
    }
}
