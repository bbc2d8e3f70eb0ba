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

fn choice(game: &'static str, PresetView { preset, best, .. }: &PresetView) -> Choice {
    let (name, (heading, rest)) =
        (preset.name(), preset.summary().split_once(": ").unwrap_or(("", preset.summary())));
    let label = if heading.is_empty() { name.to_owned() } else { format!("{name}  {heading}") };
    let begin = move |context: &mut Context| {
        start(Start::Preset { game: game.to_owned(), preset: Some(name.to_owned()) }, context)
    };
    Choice::new(label, fogbound_engine::text::sentence(rest), begin)
        .noting(best.as_ref().map_or_else(String::new, |best| format!("✓ {best}")))
}

/// The presets of a game that are not lessons, opening at `selected` or else at the default.
pub(super) fn presets(game: &str, selected: Option<&str>, context: &Context) -> Result<Menu, String> {
    let game = games(context)?.into_iter().find(|title| title.name == game).ok_or("there is no such game")?;
    let presets = game.presets.iter().filter(|own| own.preset.is_seeded());
    let selected =
        presets.clone().position(|own| own.preset.name() == selected.unwrap_or(game.default_preset));
    Ok(Menu::new(game.title, presets.map(|own| choice(game.name, own)).collect())
        .selecting(selected)
        .about(game.name))
}

pub(super) fn lessons(context: &Context) -> Result<Menu, String> {
    let games = games(context)?;
    let lessons = games.iter().flat_map(|game| {
        game.presets.iter().filter(|own| !own.preset.is_seeded()).map(|own| (game.name, own))
    });
    let first_unwon = lessons.clone().position(|(_, own)| own.best.is_none());
    Ok(Menu::new("Lessons", lessons.map(|(game, own)| choice(game, own)).collect()).selecting(first_unwon))
}

/// The menu that offers another game like this one.
pub(super) fn like(game: &GameView, context: &Context) -> Result<Menu, String> {
    if game.is_lesson { lessons(context) } else { presets(game.game, game.preset, context) }
}

pub(super) fn daily(context: &Context) -> Result<Menu, String> {
    let choice = |game: &GameTitle| {
        let name = game.name;
        Choice::new(game.title, game.summary, move |context| start(Start::Daily(name.to_owned()), context))
            .noting(game.daily.to_string())
    };
    Ok(Menu::new("Today's levels", games(context)?.iter().map(choice).collect()))
}

pub(super) fn by_id() -> Box<dyn Screen> {
    let about = "Paste a link, or type an ID such as planet:hard:42. In a game, s shows its ID.";
    Box::new(Prompt::new("Game ID or link", about, |typed, context| {
        start(Start::Link(typed.to_owned()), context)
    }))
}
