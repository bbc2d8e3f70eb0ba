//! How each player has done on each preset, in all and over time.

use std::cmp::Reverse;
use std::collections::HashMap;

use fogbound_catalog::Host;
use fogbound_engine::text;
use serde::Serialize;
use ts_rs::TS;

use super::calendar::Calendar;
use super::rating::{Rating, Ratings};
use crate::error::AppError;
use crate::service::Service;
use crate::storage::listing::Listing;
use crate::storage::{Filter, Storage};

/// A chart has up to so many points. With fewer games in each, it would show only chance.
const MAX_PERIODS: usize = 20;
const GAMES_PER_PERIOD: usize = 3;
const COMMONEST_SLIPS: usize = 4;

/// All that the statistics show.
#[derive(Debug, Serialize, TS)]
pub struct Statistics {
    /// The viewer's come first, and of those the one that was played last.
    pub lines: Vec<PresetStatistics>,
    /// The viewer's daily levels.
    pub calendar: Calendar,
    /// How many finished games have not been reviewed. They are missing from accuracy, par and mistakes.
    pub unrated: usize,
}

/// One player's finished games on one preset.
#[derive(Debug, Serialize, TS)]
pub struct PresetStatistics {
    /// The game's name in commands.
    pub game: String,
    /// The preset.
    pub preset: String,
    /// The player.
    pub name: String,
    /// The game and the preset in words, with the player unless that is the viewer.
    pub title: String,
    /// How many there are.
    pub games: usize,
    /// How many of them were won.
    pub wins: usize,
    /// How many had help. All that follows leaves these out.
    pub assisted: usize,
    /// The three counts in words.
    pub tally: String,
    /// The means over all the games.
    #[serde(flatten)]
    pub figures: Figures,
    /// The same for runs of games of equal length, oldest first.
    pub periods: Vec<Period>,
    /// The commonest kinds of doubtful move and mistake, each with its count.
    pub mistakes: Vec<(&'static str, u64)>,
    /// Each figure over the periods, ready to draw.
    pub charts: Vec<Trend>,
}

/// Means over some games. Each is missing if no game has it.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Figures {
    /// From 0 to 1.
    pub win_rate: Option<f64>,
    /// The share of good moves, from 0 to 1.
    pub accuracy: Option<f64>,
    /// Over the wins. It is negative under par.
    pub over_par: Option<f64>,
}

/// Games that followed each other.
#[derive(Debug, Serialize, TS)]
pub struct Period {
    /// When the first began, in seconds since 1970-01-01 00:00 UTC.
    pub started: i64,
    /// How many there are.
    pub games: usize,
    /// Their means.
    #[serde(flatten)]
    pub figures: Figures,
}

/// One figure over time.
#[derive(Debug, Serialize, TS)]
pub struct Trend {
    /// What it is.
    pub title: &'static str,
    /// The figure over all the games, in words.
    pub overall: String,
    /// The words for the bottom and for the top. Higher is better.
    pub ends: [String; 2],
    /// For each period that has the figure: its height from 0 to 1, and the figure in words.
    pub points: Vec<Option<(f64, String)>>,
}

type Game<'a> = (&'a Listing, Option<&'a Rating>);

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl Figures {
    fn of(games: &[Game<'_>]) -> Self {
        let ratings = games.iter().filter_map(|&(_, rating)| rating);
        let judged = ratings.clone().filter(|rating| rating.counted > 0);
        Self {
            win_rate: mean(games.iter().map(|(listing, _)| f64::from(listing.is_won()))),
            accuracy: mean(judged.map(|own| f64::from(own.good.min(own.counted)) / f64::from(own.counted))),
            over_par: mean(ratings.filter_map(|rating| rating.over_par).map(f64::from)),
        }
    }
}

fn charts(overall: Figures, periods: &[Period]) -> Vec<Trend> {
    let chart =
        |title, figure: fn(Figures) -> Option<f64>, (bottom, top): (f64, f64), words: fn(f64) -> String| {
            let point = |period: &Period| {
                figure(period.figures).map(|value| ((value - bottom) / (top - bottom), words(value)))
            };
            Some(Trend {
                title,
                overall: words(figure(overall)?),
                ends: [bottom, top].map(words),
                points: periods.iter().map(point).collect(),
            })
        };
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let signed =
        |over: f64| if over.abs() < 0.05 { "0".to_owned() } else { format!("{over:+.1}").replace(".0", "") };
    let overs = periods.iter().filter_map(|period| period.figures.over_par);
    let span =
        overs.fold((1.0f64, 0.0f64), |(worst, best), over| (worst.max(over.ceil()), best.min(over.floor())));
    let all = [
        chart("Win rate", |figures| figures.win_rate, (0.0, 1.0), percent),
        chart("Accuracy", |figures| figures.accuracy, (0.0, 1.0), percent),
        chart("Against par", |figures| figures.over_par, span, signed),
    ];
    all.into_iter().flatten().collect()
}

impl PresetStatistics {
    /// `listings` are oldest first, and there is at least one.
    fn new(listings: &[&Listing], ratings: &Ratings, is_viewers: bool) -> Self {
        let last = listings[listings.len() - 1];
        let unhelped = listings.iter().filter(|listing| !listing.assisted);
        let own: Vec<Game<'_>> = unhelped.map(|&listing| (listing, ratings.get(&listing.save))).collect();
        let (games, assisted) = (listings.len(), listings.len() - own.len());
        let wins = listings.iter().filter(|listing| listing.is_won()).count();
        let with_help = if assisted > 0 { format!(", {assisted} with help") } else { String::new() };

        let count = (own.len() / GAMES_PER_PERIOD).clamp(own.len().min(1), MAX_PERIODS);
        let period = |index: usize| {
            let run = &own[own.len() * index / count..own.len() * (index + 1) / count];
            Period { started: run[0].0.started, games: run.len(), figures: Figures::of(run) }
        };
        let periods: Vec<_> = (0..count).map(period).collect();

        let slips = own.iter().filter_map(|&(_, rating)| rating).flat_map(|rating| &rating.slips);
        let total =
            |kind| slips.clone().filter(|(own, _)| own == kind).map(|&(_, count)| u64::from(count)).sum();
        let kinds = fogbound_catalog::find(&last.game).map_or(&[][..], |game| game.slips());
        let mut mistakes: Vec<_> = kinds.iter().map(|&(kind, words)| (words, total(kind))).collect();
        mistakes.retain(|&(_, count)| count > 0);
        mistakes.sort_by_key(|&(_, count)| Reverse(count));
        mistakes.truncate(COMMONEST_SLIPS);

        let figures = Figures::of(&own);
        Self {
            game: last.game.clone(),
            preset: last.preset.clone().unwrap_or_default(),
            name: last.name.clone(),
            title: if is_viewers { last.title() } else { format!("{}: {}", last.name, last.title()) },
            games,
            wins,
            assisted,
            tally: format!("{}, {wins} won{with_help}", text::count(games, "game", "games")),
            charts: charts(figures, &periods),
            figures,
            periods,
            mistakes,
        }
    }
}

impl<S: Storage, H: Host> Service<S, H> {
    /// It reads the kept ratings, and reviews nothing.
    pub fn statistics(&self) -> Result<Statistics, AppError> {
        let (roster, ratings) = (self.roster(), self.ratings());
        let (viewer, mut listings) = (self.viewer(&roster), roster.list(&self.storage, &Filter::default())?);
        let calendar =
            Calendar::new(self.host.today(), listings.iter().filter(|own| own.identity.owner() == viewer));
        listings.retain(Listing::is_result);

        let mut groups: HashMap<_, Vec<&Listing>> = HashMap::new();
        for listing in &listings {
            groups
                .entry((listing.identity.owner(), &listing.game, &listing.preset))
                .or_default()
                .push(listing);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        let age = |listing: &Listing| (listing.started, listing.save);
        groups.iter_mut().for_each(|group| group.sort_by_key(|listing| age(listing)));
        let is_viewers = |group: &[&Listing]| group[0].identity.owner() == viewer;
        groups.sort_by_key(|group| Reverse((is_viewers(group), group.last().map(|last| age(last)))));
        Ok(Statistics {
            lines: groups
                .iter()
                .map(|group| PresetStatistics::new(group, &ratings, is_viewers(group)))
                .collect(),
            calendar,
            unrated: listings.iter().filter(|listing| !ratings.contains_key(&listing.save)).count(),
        })
    }
}
