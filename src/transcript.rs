//! A replay as plain text, for when there is no terminal.

use std::io::{self, Write};

use fogbound_app::{DuelReplay, Replays};

pub(crate) fn print(replays: &Replays) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for replay in &replays.games {
        let game = replay.whole().session();
        writeln!(out, "{}", replay.headline())?;
        for ((number, told), played) in game.story(game.position()).iter().zip(game.moves_from(0)) {
            writeln!(out, "{number:>5}. {played}: {told}")?;
        }
    }
    for (told, number) in replays.duel.iter().flat_map(DuelReplay::story).zip(1..) {
        writeln!(out, "{number:>5}. {told}")?;
    }
    replays.verdict.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))
}
