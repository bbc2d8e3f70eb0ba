//! The lists, and the ways to start a game.

use fogbound_battleship::{Battleship, Match, Seat, Terms, Turns};
use fogbound_catalog::{Entry, GAMES, Source};
use fogbound_engine::{Game, GameId, Name, Preset, text};

use super::Service;
use crate::views::help_warning;
use crate::{
    AppError, Daily, Filter, GameTitle, Home, Host, Item, Listing, MatchLimits, MatchSetup, NextGame, Origin,
    PresetView, Ranking, Rule, Save, SaveView, SavesPage, SeatSetup, Start, Storage, Titled, Unfinished,
};

/// Someone with this many saves, or with a win, is no longer led to the first lesson.
const NEWCOMERS_SAVES: u32 = 5;

impl<S: Storage, H: Host> Service<S, H> {
    pub(super) fn home(&self, viewer: &Name) -> Home {
        let own_wins = self.storage.list(&Filter {
            ranked_wins: true,
            name_key: Some(viewer.key()),
            ..Filter::default()
        });
        let own_wins = own_wins.unwrap_or_default();
        let own_scores = Ranking::of_wins(own_wins.clone());
        let title = |game: &'static Entry| {
            let with_best = |&preset: &Preset| {
                let best =
                    own_scores.iter().find(|line| line.game == game.name() && line.preset == preset.name());
                PresetView { preset, title: preset.title(), best: best.map(|line| line.score.clone()) }
            };
            let daily = game.daily_id_on(&self.host);
            let first_try = Daily::first_try(&self.storage, game, &daily, &viewer.key());
            GameTitle {
                name: game.name(),
                title: game.title(),
                summary: game.summary(),
                presets: game.presets().iter().map(with_best).collect(),
                default_preset: game.default_preset(),
                today: Daily::new(game, &daily, first_try, &own_wins),
                daily,
                rules: game.rules().to_vec(),
                legend: game.legend().to_vec(),
            }
        };
        let unfinished = self.storage.list(&Filter { unfinished: true, limit: Some(1), ..Filter::default() });
        let saves = self.storage.list(&Filter { limit: Some(NEWCOMERS_SAVES), ..Filter::default() });
        let is_newcomer = own_wins.is_empty() && saves.unwrap_or_default().len() < NEWCOMERS_SAVES as usize;
        Home {
            first_lesson: GAMES.iter().find_map(first_lesson).filter(|_| is_newcomer),
            games: GAMES.iter().map(title).collect(),
            profile: self.profile(viewer.clone()),
            match_limits: MatchLimits {
                game: Battleship::NAME,
                presets: Match::presets().to_vec(),
                rounds: Match::ROUNDS.to_vec(),
                turns: Turns::ALL.iter().map(|&value| Rule { value, label: value.summary() }).collect(),
                max_seats: Match::MAX_SEATS,
            },
            trouble: unfinished.as_ref().err().map(text::sentence),
            unfinished: unfinished.unwrap_or_default().pop().map(|listing| to_continue(listing, viewer)),
        }
    }

    pub(super) fn scores(&self) -> Result<Vec<Titled<Ranking>>, AppError> {
        let wins = self.storage.list(&Filter { ranked_wins: true, ..Filter::default() })?;
        Ok(Ranking::of_wins(wins).into_iter().map(|line| Titled { title: line.table(), line }).collect())
    }

    pub(super) fn saves(&self, offset: u32, limit: u32) -> Result<SavesPage, AppError> {
        let listings =
            self.storage.list(&Filter { offset, limit: limit.checked_add(1), ..Filter::default() })?;
        let more = listings.len() > limit as usize;
        let saves =
            listings.into_iter().take(limit as usize).map(|line| Titled { title: line.title(), line });
        Ok(SavesPage { saves: saves.collect(), more, help_warning: help_warning(&self.storage) })
    }

    pub(super) fn start(&self, start: Start, viewer: &Name) -> Result<SaveView, AppError> {
        let game = |source: Source, seed| {
            source.begin_on(&self.host, seed, viewer.clone()).map(Item::Game).map_err(AppError::refused)
        };
        let origin = if matches!(start, Start::Id(_) | Start::Daily(_) | Start::Item(_)) {
            Origin::Fresh
        } else {
            Origin::Drawn
        };
        let of_id = |id: GameId| game(Source::of_id(&id).map_err(AppError::refused)?, Some(id.seed()));
        let item = match start {
            Start::Link(link) => return self.follow_link(&link, viewer),
            Start::Id(id) => of_id(id.parse().map_err(AppError::refused)?)?,
            Start::Daily(name) => {
                let entry = fogbound_catalog::find(&name).map_err(AppError::refused)?;
                let id = entry.daily_id_on(&self.host);
                let played = Daily::first_try(&self.storage, entry, &id, &viewer.key());
                match played.and_then(|played| self.show(&played.save.to_string(), viewer).ok()) {
                    Some(shown) => return Ok(shown),
                    None => of_id(id)?,
                }
            }
            Start::Preset { game: name, preset } => {
                let entry = fogbound_catalog::find(&name).map_err(AppError::refused)?;
                game(Source::preset(entry, preset.as_deref()).map_err(AppError::refused)?, None)?
            }
            Start::File { game: name, text } => {
                game(Source::file(fogbound_catalog::find(&name).map_err(AppError::missing)?, text), None)?
            }
            Start::Match(setup) => Item::Match(self.new_match(&setup)?),
            Start::Item(item) | Start::Drawn(item) => item,
        };
        self.resume_or_begin(item, origin, viewer)
    }

    pub(super) fn start_file(&self, text: String, viewer: &Name) -> Result<SaveView, AppError> {
        let game = GAMES.iter().find(|game| game.recognizes_file(&text));
        let game = game.ok_or_else(|| {
            AppError::refused("that is not a level of one of the games, or an exported game")
        })?;
        self.start(Start::File { game: game.name().to_owned(), text }, viewer)
    }

    /// A second copy of a level could be resigned, to read the secrets of the first.
    pub(super) fn resume_or_begin(
        &self,
        item: Item,
        origin: Origin,
        viewer: &Name,
    ) -> Result<SaveView, AppError> {
        let tries = match &item {
            Item::Game(game) if game.move_count() == 0 => {
                game.id().and_then(|id| Save::unfinished_tries(&self.storage, id, game.name()).ok())
            }
            _ => None,
        };
        let resumed = tries.iter().flatten().find_map(|listing| self.resumed(listing.save, viewer).ok());
        resumed.map_or_else(|| self.begin(item, origin, viewer)?.try_into().map_err(AppError::refused), Ok)
    }

    pub(super) fn resumed(&self, save: u64, viewer: &Name) -> Result<SaveView, AppError> {
        let shown = self.show(&save.to_string(), viewer)?;
        let notice = (shown.game.moves > 0)
            .then(|| "You had not finished this level, so your game goes on.".to_owned());
        Ok(SaveView { notice, ..shown })
    }

    fn new_match(&self, setup: &MatchSetup) -> Result<Match, AppError> {
        let seat = |seat: &SeatSetup| {
            seat.name.parse().map(|name| Seat::new(name, seat.computer)).map_err(AppError::refused)
        };
        let seats = setup.seats.iter().map(seat).collect::<Result<_, _>>()?;
        let mut terms = Terms::new(&setup.preset, setup.rounds, self.host.draw_seed(), seats);
        terms.turns = setup.turns;
        Match::new(terms, self.host.now()).map_err(AppError::refused)
    }
}

fn first_lesson(game: &Entry) -> Option<NextGame> {
    let lesson = game.presets().iter().find(|preset| !preset.is_seeded())?;
    Some(NextGame {
        label: "New here? Start with a lesson".to_owned(),
        game: game.name(),
        preset: lesson.name(),
    })
}

fn to_continue(listing: Listing, viewer: &Name) -> Unfinished {
    let (title, moves) =
        (listing.title().replace("lesson-", "lesson "), text::count(listing.moves, "move", "moves"));
    let progress = if listing.moves > 0 { format!(", after {moves}") } else { String::new() };
    let is_own = !listing.is_match && listing.name_key == viewer.key();
    let label =
        if is_own { format!("{title}{progress}") } else { format!("{}'s {title}{progress}", listing.name) };
    Unfinished { listing, title, label, is_own }
}
