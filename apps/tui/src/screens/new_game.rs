//! The ways to start a game.

use fogbound_app::{GameTitle, GameView, Home, PresetView, Request, Start};

use super::menu::{Choice, Menu};
use super::prompt::Prompt;
use crate::app::{Context, Go, Screen};

pub(super) fn start(start: Start, context: &Context) -> Result<Go, String> {
    Ok(Go::Switch(super::play(context.ask(Request::Start(start))?, context)))
}

fn games(context: &Context) -> Result<Vec<GameTitle>, String> {
    context.ask(Request::Home).map(|home: Home| home.games)
}

pub(super) fn start_preset(game: &str, preset: &str, context: &Context) -> Result<Go, String> {
    start(Start::Preset { game: game.to_owned(), preset: Some(preset.to_owned()) }, context)
}

fn choice(game: &'static str, label: String, PresetView { preset, best, .. }: &PresetView) -> Choice {
    let name = preset.name();
    Choice::new(label, fogbound_engine::text::sentence(preset.summary()), move |context| {
        start_preset(game, name, context)
    })
    .noting(best.as_ref().map_or_else(String::new, |best| format!("✓ {best}")))
}

/// The presets of a game that are not lessons, opening at `selected` or else at the default.
pub(super) fn presets(game: &str, selected: Option<&str>, context: &Context) -> Result<Menu, String> {
    let game = games(context)?.into_iter().find(|title| title.name == game).ok_or("there is no such game")?;
    let presets = game.presets.iter().filter(|own| own.preset.is_seeded());
    let selected =
        presets.clone().position(|own| own.preset.name() == selected.unwrap_or(game.default_preset));
    Ok(Menu::new(game.title, presets.map(|own| choice(game.name, own.title.to_owned(), own)).collect())
        .selecting(selected)
        .about(game.name))
}

/// Every game's lessons, opening at the first that is not won: of `game`, if one is named.
pub(super) fn lessons(game: Option<&str>, context: &Context) -> Result<Menu, String> {
    let games = games(context)?;
    let lessons = games.iter().flat_map(|game| {
        let own = game.presets.iter().filter(|own| !own.preset.is_seeded());
        own.zip(1..).map(move |(own, number)| (game, own, format!("{} {number}: {}", game.title, own.title)))
    });
    let next = lessons
        .clone()
        .position(|(title, own, _)| own.best.is_none() && game.is_none_or(|game| game == title.name));
    Ok(Menu::new("Lessons", lessons.map(|(game, own, label)| choice(game.name, label, own)).collect())
        .selecting(next))
}

/// The menu that offers another game like this one.
pub(super) fn like(game: &GameView, context: &Context) -> Result<Menu, String> {
    if game.is_lesson { lessons(Some(game.game), context) } else { presets(game.game, game.preset, context) }
}

pub(super) fn by_id() -> Box<dyn Screen> {
    let about = "Paste a link, or type an ID such as planet:hard:42. In a game, s shows its ID.";
    Box::new(Prompt::new("Game ID or link", about, |typed, context| {
        start(Start::Link(typed.to_owned()), context)
    }))
}
