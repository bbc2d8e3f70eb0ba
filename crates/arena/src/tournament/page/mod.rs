//! `standings.html`: the tables, and games to step through.

mod film;

use fogbound_battleship::Battleship;
use fogbound_catalog::{Entry, read_table};
use fogbound_engine::Presentation;
use fogbound_engine::text::{count, grouped};
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use self::film::Film;
use super::Tournament;
use super::folder::{Folder, Played, record_path};
use super::standings::{Standings, Table};

/// These keep the page small enough to send, and to open on a phone.
const MOST_GAMES: usize = 1_000;
const MOST_BYTES_OF_GAMES: usize = 8 << 20;
const MOST_IN_CROSS_TABLE: usize = 100;

pub(super) fn html(
    tournament: &Tournament,
    standings: &Standings,
    all: &[Option<Played>],
    folder: &Folder,
) -> String {
    let games = films(tournament, all, folder);
    let signs = tournament.rules.solo_game().map_or(Battleship::SIGNS, Entry::signs);
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        p {
            (count(tournament.contestants.len(), "contestant", "contestants")) " played "
            (count(all.len(), "game", "games"))
            @if let Some(preset) = tournament.rules.preset_name() { " on the preset " (preset) }
            ". " (standings.conditions().unwrap_or_default())
        }
        h2 { "Standings" }
        (table("Standings", &standings.table(), 1))
        p.key {
            @if tournament.rules.is_duel() { "A rating is in Elo, with its 95% interval. " }
            @if tournament.is_gauntlet { "This is a gauntlet, so not all have met, and the order goes by the rating. " }
            "Where two intervals overlap much, the order is not certain."
        }
        @for forfeit in standings.forfeits() { p.concern { (forfeit) } }
        @if (2..=MOST_IN_CROSS_TABLE).contains(&tournament.contestants.len()) {
            h2 { "How often each row beat each column" }
            (table("Cross table", &standings.cross_table(), 0))
        }
        h2 { "Games" }
        @if games.len() < all.len() {
            p { "This page has " (grouped(games.len() as u64)) " of the games. The folder records has them all." }
        }
        @if !games.is_empty() { (viewer(signs, &games)) }
    };
    let script = (!games.is_empty()).then_some(include_str!("viewer.mjs"));
    fogbound_grader::page(&format!("{}: the tournament", tournament.rules.title()), &body, script)
}

fn table(label: &str, rows: &Table, column_of_names: usize) -> Markup {
    html! {
        div.wide tabindex="0" role="region" aria-label=(label) {
            table {
                tr {
                    @for (column, cell) in rows[0].iter().enumerate() {
                        th.name[column == column_of_names] scope="col" { @if cell.is_empty() { "Name" } (cell) }
                    }
                }
                @for row in &rows[1..] {
                    tr {
                        @for (column, cell) in row.iter().enumerate() {
                            @if column == column_of_names { th.name scope="row" { (cell) } } @else { td { (cell) } }
                        }
                    }
                }
            }
        }
    }
}

fn viewer(signs: &[(char, &str)], games: &[String]) -> Markup {
    // Without a `<`, no name can end the element.
    let data = format!("[{}]", games.join(",")).replace('<', "\\u003c");
    html! {
        div.choices {
            label { "Contestants" select #group {} }
            label { "Game" select #game {} }
        }
        div #boards {}
        div.steps {
            button #back aria-label="One step back" { "‹" }
            input #step type="range" min="0" aria-label="Step";
            button #forward aria-label="One step forward" { "›" }
        }
        p #told role="status" {}
        p.key { @for (sign, name) in signs { span { i.square data-sign=(sign) data-name=(name) {} " " (name) } } }
        p.key #record {}
        script #games type="application/json" { (PreEscaped(data)) }
    }
}

/// As JSON. If there is no room for all, every contestant or pair gets its first game before any gets a second.
fn films(tournament: &Tournament, all: &[Option<Played>], folder: &Folder) -> Vec<String> {
    let mut games: Vec<_> = tournament.games.iter().zip(all).collect();
    // Neighbours in the list come first, so that every contestant has some games.
    games.sort_by_key(|(game, _)| {
        (game.round, game.contestants[game.contestants.len() - 1] - game.contestants[0])
    });
    let mut bytes = 0;
    let films = games.into_iter().take(MOST_GAMES).filter_map(|(game, played)| {
        let names: Vec<_> = game.contestants.iter().map(|&index| &*tournament.contestants[index].name).collect();
        let results: Vec<_> = played.as_ref()?.seats.iter().map(|seat| seat.result.in_words()).collect();
        let film = Film::of(&*read_table(&folder.record(&game.file_name)?).ok()?, &names)?;
        let record = record_path(&game.file_name);
        Some(json!({ "names": names, "number": game.round + 1, "results": results, "record": record, "film": film }))
    });
    films
        .map(|film| film.to_string())
        .take_while(|film| {
            bytes += film.len();
            bytes <= MOST_BYTES_OF_GAMES
        })
        .collect()
}
