//! The ways to start a game.

use fogbound_catalog::{Entry as Game, GAMES, Item, Source};
use fogbound_engine::{GameId, Preset};
use fogbound_store::{Origin, Save};

use super::menu::{Entry, Menu};
use super::prompt::Prompt;
use crate::app::{Context, Go, Screen};

fn start(source: &Source, seed: Option<u64>, context: &Context) -> Result<Go, String> {
    let session = source.begin(seed, context.name.clone()).map_err(|error| error.to_string())?;
    Ok(Go::Switch(super::play(Save::begin(&context.store, Item::Game(session), Origin::Fresh))))
}

fn start_id(id: &GameId, context: &Context) -> Result<Go, String> {
    start(&Source::of_id(id).map_err(|error| error.to_string())?, Some(id.seed()), context)
}

/// The presets of `games` that are lessons, or that are not, with the player's best on each.
fn listed(games: &'static [Game], lessons: bool, context: &Context) -> Vec<(&'static Preset, bool, Entry)> {
    let scores = context.store.scores().unwrap_or_default();
    let presets = games.iter().flat_map(|game| game.presets().iter().map(move |preset| (game, preset)));
    let entry = |(game, preset): (&'static Game, &'static Preset)| {
        let mut own = scores.iter().filter(|line| context.name.matches(&line.name));
        let best = own.find(|line| line.game == game.name() && line.preset == preset.name());
        let (heading, rest) = preset.summary().split_once(": ").unwrap_or(("", preset.summary()));
        let label = if heading.is_empty() {
            preset.name().to_owned()
        } else {
            format!("{}  {heading}", preset.name())
        };
        let about = fogbound_engine::text::sentence(rest);
        let entry = Entry::new(label, about, move |context| {
            let source = Source::preset(game, Some(preset.name())).map_err(|error| error.to_string())?;
            start(&source, None, context)
        });
        (
            preset,
            best.is_some(),
            entry.noting(best.map_or_else(String::new, |best| format!("✓ {}", best.score))),
        )
    };
    presets.filter(|(_, preset)| preset.is_seeded() != lessons).map(entry).collect()
}

pub(super) fn presets(game: &'static Game, context: &Context) -> Menu {
    presets_from(game, game.default_preset(), context)
}

fn presets_from(game: &'static Game, selected: &str, context: &Context) -> Menu {
    let listed = listed(std::slice::from_ref(game), false, context);
    let selected = listed.iter().position(|(preset, ..)| preset.name() == selected);
    let entries = listed.into_iter().map(|(.., entry)| entry).collect();
    Menu::new(game.title(), entries).selecting(selected).about(game.name())
}

pub(super) fn lessons(context: &Context) -> Menu {
    let listed = listed(GAMES, true, context);
    let first_unwon = listed.iter().position(|&(_, is_won, _)| !is_won);
    Menu::new("Lessons", listed.into_iter().map(|(.., entry)| entry).collect()).selecting(first_unwon)
}

/// The menu that offers another game like one of this preset.
pub(super) fn like(game: &'static Game, preset: Option<&Preset>, context: &Context) -> Menu {
    match preset {
        Some(preset) if !preset.is_seeded() => lessons(context),
        Some(preset) => presets_from(game, preset.name(), context),
        None => presets(game, context),
    }
}

pub(super) fn daily() -> Menu {
    let entry = |game: &Game| {
        let id = game.daily_id();
        let note = id.to_string();
        Entry::new(game.title(), game.summary(), move |context| start_id(&id, context)).noting(note)
    };
    Menu::new("Today's levels", GAMES.iter().map(entry).collect())
}

pub(super) fn by_id() -> Box<dyn Screen> {
    Box::new(Prompt::new(
        "Game ID",
        "Such as planet:hard:42. Each game shows its ID at the top.",
        |typed, context| start_id(&typed.parse::<GameId>().map_err(|error| error.to_string())?, context),
    ))
}
