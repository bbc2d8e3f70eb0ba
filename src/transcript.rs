//! A replay as plain text.

use std::io::{self, Write};

use fogbound_app::{GameView, Replay, Replays};

/// Who played which level, and how it stands.
pub(crate) fn headline(replay: &Replay) -> String {
    replay.outcome(replay.whole.level_name().as_deref())
}

/// An action as it is typed, unless the sentences beside it name its square in another way.
pub(crate) fn action(game: &GameView, text: &str) -> String {
    let words = if game.has_letters { game.seen().in_words(text) } else { None };
    words.unwrap_or_else(|| text.to_owned())
}

pub(crate) fn print(replays: &Replays) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match &replays.exchange {
        Some(lines) => {
            lines.iter().zip(1..).try_for_each(|(told, number)| writeln!(out, "{number:>5}. {told}"))?
        }
        None => replays.games.iter().try_for_each(|replay| print_game(&mut out, replay))?,
    }
    replays.verdict.iter().try_for_each(|verdict| writeln!(out, "{verdict}"))
}

fn print_game(out: &mut impl Write, replay: &Replay) -> io::Result<()> {
    let game = replay.whole.seen();
    writeln!(out, "{}", headline(replay))?;
    for ((number, told), played) in game.story(game.position()).iter().zip(game.moves_from(0)) {
        writeln!(out, "{number:>5}. {}: {told}", action(&replay.whole, &played))?;
    }
    Ok(())
}
