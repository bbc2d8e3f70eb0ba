//! The ways to start a game.

use fogbound_app::{PresetView, SaveView, Start};
use fogbound_store::LocalService;

use super::menu::{Choice, Menu};
use super::prompt::Prompt;
use crate::app::{Go, Screen};

pub(super) fn start(start: Start, service: &LocalService) -> Result<Go, String> {
    Ok(Go::Switch(super::play(service.start(start)?, service)))
}

pub(super) fn start_preset(game: &str, preset: &str, service: &LocalService) -> Result<Go, String> {
    start(Start::Preset { game: game.to_owned(), preset: Some(preset.to_owned()) }, service)
}

fn choice(game: &'static str, label: String, PresetView { preset, best, .. }: &PresetView) -> Choice {
    let name = preset.name();
    Choice::new(label, fogbound_engine::text::sentence(preset.summary()), move |service| {
        start_preset(game, name, service)
    })
    .noting(best.as_ref().map_or_else(String::new, |best| format!("✓ {best}")))
}

/// The presets of a game that are not lessons, opening at `selected` or else at the one to play next.
pub(super) fn presets(game: &str, selected: Option<&str>, service: &LocalService) -> Result<Menu, String> {
    let game = service
        .home()
        .games
        .into_iter()
        .find(|title| title.rulebook.name == game)
        .ok_or("there is no such game")?;
    let presets = game.presets.iter().filter(|own| own.preset.is_seeded());
    let selected = presets
        .clone()
        .position(|own| own.preset.name() == selected.or(game.next_rung).unwrap_or(game.default_preset));
    Ok(Menu::new(
        game.rulebook.title,
        presets.map(|own| choice(game.rulebook.name, own.title.to_owned(), own)).collect(),
    )
    .selecting(selected)
    .about(game.rulebook.name))
}

/// Every game's lessons, opening at the first that is not won: of `game`, if one is named.
pub(super) fn lessons(game: Option<&str>, service: &LocalService) -> Menu {
    let games = service.home().games;
    let lessons = games.iter().flat_map(|game| {
        let own = game.presets.iter().filter(|own| !own.preset.is_seeded());
        own.zip(1..)
            .map(move |(own, number)| (game, own, format!("{} {number}: {}", game.rulebook.title, own.title)))
    });
    let next = lessons.clone().position(|(title, own, _)| {
        own.best.is_none() && game.is_none_or(|game| game == title.rulebook.name)
    });
    Menu::new("Lessons", lessons.map(|(game, own, label)| choice(game.rulebook.name, label, own)).collect())
        .selecting(next)
}

/// The screen that offers another table like this one.
pub(super) fn like(table: &SaveView, service: &LocalService) -> Result<Box<dyn Screen>, String> {
    let Some(game) = table.game.as_ref().filter(|game| game.seen().session().is_some()) else {
        return Ok(Box::new(super::duel_setup::setup(service)));
    };
    Ok(match game.preset {
        _ if table.scene.standings.is_some() => super::match_setup::screen(service),
        Some(preset) if !preset.is_seeded() => Box::new(lessons(Some(game.game), service)),
        preset => Box::new(presets(game.game, preset.map(|preset| preset.name()), service)?),
    })
}

pub(super) fn by_id() -> Box<dyn Screen> {
    let about = "Paste a link, or type an ID such as planet:hard:42. In a game, s shows its ID.";
    Box::new(Prompt::new("Game ID or link", about, |typed, service| match fogbound_app::puzzle_id(typed) {
        Some(id) => super::puzzle(&id.to_string(), service).map(Go::Switch),
        None => start(Start::Link(typed.to_owned()), service),
    }))
}
