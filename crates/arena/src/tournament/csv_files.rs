//! A tournament's tables for a spreadsheet.

use fogbound_grader::spreadsheet::{self, as_text};

use super::Tournament;
use super::folder::{Folder, Played, log_path, record_path};
use super::standings::{Standing, Standings, Table};

/// Each file's name and content.
pub(super) fn all(
    tournament: &Tournament,
    standings: &Standings,
    played: &[Option<Played>],
    folder: &Folder,
) -> [(&'static str, Vec<u8>); 3] {
    let tables = [
        ("standings.csv", standings_table(standings)),
        ("cross-table.csv", standings.cross_table_with("", |_, name| as_text(name))),
        ("games.csv", games_table(tournament, played, folder)),
    ];
    tables.map(|(name, table)| {
        let mut file = spreadsheet::writer();
        table.iter().try_for_each(|row| file.write_record(row)).expect("the rows are of one length");
        (name, file.into_inner().expect("it is in memory"))
    })
}

fn columns(names: &str) -> Vec<String> {
    names.split(' ').map(String::from).collect()
}

fn standings_table(standings: &Standings) -> Table {
    let mut heading = columns("rank name games wins win_rate win_rate_low win_rate_high forfeited");
    for name in ["moves_won"].into_iter().chain(standings.figures().map(|(_, figure)| figure.name)) {
        heading.extend(["mean", "standard_error"].map(|kind| format!("{kind}_{}", name.to_lowercase())));
    }
    heading.push("independent_games".to_owned());
    heading.extend(standings.sandboxed.map(|_| "sandboxed".to_owned()));
    if standings.standings[0].rating.is_some() {
        heading.extend(columns("rating rating_low rating_high"));
    }
    let decimal = |number: f64| format!("{number:.4}");
    let mut table = vec![heading];
    for Standing { rank, name, summary, rating } in &standings.standings {
        let mut row =
            vec![rank.to_string(), as_text(name), summary.games.to_string(), summary.wins.to_string()];
        row.push(decimal(summary.win_rate));
        row.extend(summary.win_rate_interval.map(decimal));
        row.push(summary.forfeited.to_string());
        for mean in standings.means(summary) {
            let figures = [mean.map(|mean| mean.mean), mean.and_then(|mean| mean.standard_error)];
            row.extend(figures.map(|figure| figure.map(decimal).unwrap_or_default()));
        }
        row.push(summary.independent_games.to_string());
        row.extend(standings.sandboxed.map(|sandboxed| if sandboxed { "yes" } else { "no" }.to_owned()));
        if let Some(rating) = rating {
            row.push(rating.rating.to_string());
            row.extend(rating.rating_interval.map(|points| points.to_string()));
        }
        table.push(row);
    }
    table
}

/// A duel has a row for each side.
fn games_table(tournament: &Tournament, all: &[Option<Played>], folder: &Folder) -> Table {
    let mut table = vec![columns("name opponent game first seed status moves score forfeit record log")];
    for (game, played) in tournament.games.iter().zip(all) {
        let name = |side: usize| {
            game.contestants.get(side).map(|&index| as_text(&tournament.contestants[index].name))
        };
        for (side, seat) in played.iter().flat_map(|played| &played.seats).enumerate() {
            let result = &seat.result;
            let log = log_path(&game.file_name, side);
            table.push(vec![
                name(side).unwrap_or_default(),
                name(1 - side).unwrap_or_default(),
                (game.round + 1).to_string(),
                result.duel.map(|duel| duel.first.to_string()).unwrap_or_default(),
                result.seed.to_string(),
                result.status_in_words().to_owned(),
                result.moves.to_string(),
                result.score.as_ref().map(|score| score.summary.clone()).unwrap_or_default(),
                as_text(result.forfeit.as_deref().unwrap_or_default()),
                record_path(&game.file_name),
                if folder.path().join(&log).is_file() { log } else { String::new() },
            ]);
        }
    }
    table
}
