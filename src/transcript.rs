//! A replay as plain text, for when there is no terminal.

use std::io::{self, Write};

use fogbound_catalog::{AnySession, Item};
use fogbound_engine::Status;

/// Who played one of the item's games, and how it stands.
pub(crate) fn headline(item: &Item, game: &dyn AnySession) -> String {
    let level = game.id().map_or_else(|| "a level from a file".to_owned(), ToString::to_string);
    let score = game.score().map_or_else(String::new, |score| format!(": {score}"));
    let verb = match (game.status(), item) {
        // The losers of a match sink their fleets too.
        (Status::Won, Item::Match(_)) => "finished".to_owned(),
        (Status::Playing, _) => "is playing".to_owned(),
        (ended, _) => ended.to_string(),
    };
    format!("{} {verb} {level}{score}", game.name())
}

/// Who won, if it is a match that has ended.
pub(crate) fn verdict(item: &Item) -> Option<String> {
    match item {
        Item::Match(contest) => contest.verdict(),
        _ => None,
    }
}

pub(crate) fn print(item: &Item) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for game in item.games() {
        writeln!(out, "{}", headline(item, game))?;
        for ((number, told), played) in game.story(game.position()).iter().zip(game.moves_from(0)) {
            writeln!(out, "{number:>5}. {played}: {told}")?;
        }
    }
    verdict(item).map_or(Ok(()), |verdict| writeln!(out, "{verdict}"))
}
