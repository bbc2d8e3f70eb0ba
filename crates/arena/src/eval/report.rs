//! What an evaluation found, as JSON and as text.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use fogbound_engine::text::{self, count, grouped};
use serde::Serialize;

use super::comparison::Difference;
use super::verdict::Verdict;
use super::{Evaluation, Findings, Row};
use crate::statistics::{Mean, percent};
use crate::tally::{Figure, Summary};

const HISTOGRAM_ROWS: i64 = 16;
const LONGEST_BAR: u64 = 40;

/// What an [`Evaluation`] found. It serializes as the JSON of `fogbound eval`, and displays as its text.
#[derive(Debug, Serialize)]
pub struct EvaluationReport {
    game: &'static str,
    preset: Option<&'static str>,
    player: String,
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    #[serde(flatten)]
    summary: Summary,
    mean_moves: Option<f64>,
    standard_error: Option<f64>,
    cpu_seconds: Option<f64>,
    histogram: Vec<Length>,
    worst: Vec<Row>,
    #[serde(flatten)]
    against: Option<Against>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    results: Vec<Row>,
    #[serde(skip)]
    records: Option<PathBuf>,
}

#[derive(Debug, Serialize)]
struct Length {
    moves: i64,
    games: u64,
    wins: u64,
}

#[derive(Debug, Serialize)]
struct Against {
    versus: Versus,
    difference: Difference,
    stopped_early: bool,
    #[serde(skip)]
    is_one_game: bool,
}

#[derive(Debug, Serialize)]
struct Versus {
    player: String,
    #[serde(flatten)]
    summary: Summary,
}

impl EvaluationReport {
    pub(super) fn new(evaluation: &Evaluation, findings: Findings) -> Self {
        let is_one_game = findings.is_one_game();
        let Findings { own, versus, comparison, worst, rows } = findings;
        let against = evaluation.versus.as_ref().map(|other| Against {
            versus: Versus { player: other.name.clone(), summary: versus.summary() },
            difference: comparison.difference(evaluation.test(), is_one_game),
            stopped_early: !is_one_game && own.moves.size() < evaluation.games.into(),
            is_one_game,
        });
        let moves = own.moves.mean_with_copies(own.copies());
        let length = |(moves, games)| Length { moves, games, wins: own.moves_won.count_of(moves) };
        Self {
            game: evaluation.source.game().name(),
            preset: evaluation.source.preset_name(),
            player: evaluation.contestant.name.clone(),
            seed: evaluation.first_seed,
            summary: own.summary(),
            mean_moves: moves.map(|moves| moves.mean),
            standard_error: moves.and_then(|moves| moves.standard_error),
            cpu_seconds: cpu_seconds(),
            histogram: own.moves.counts().map(length).collect(),
            worst,
            against,
            results: rows,
            records: evaluation.records.clone(),
        }
    }

    fn write_histogram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Some(first), Some(last)) = (self.histogram.first(), self.histogram.last()) else {
            return Ok(());
        };
        let step = (last.moves - first.moves) / HISTOGRAM_ROWS + 1;
        let mut rows = vec![(0, 0); ((last.moves - first.moves) / step + 1) as usize];
        for length in &self.histogram {
            let row = &mut rows[((length.moves - first.moves) / step) as usize];
            *row = (row.0 + length.games, row.1 + length.wins);
        }
        let most = rows.iter().map(|row| row.0).max().unwrap_or(1);
        writeln!(f, "\n{:>9} {:>8}  █ won  ░ lost", "Moves", "Games")?;
        for (&(games, wins), from) in rows.iter().zip((first.moves..).step_by(step as usize)) {
            let label = if step == 1 { from.to_string() } else { format!("{from}-{}", from + step - 1) };
            let [won, lost] = [wins, games - wins].map(|games| (games * LONGEST_BAR).div_ceil(most) as usize);
            writeln!(f, "{label:>9} {:>8}  {}{}", grouped(games), "█".repeat(won), "░".repeat(lost))?;
        }
        Ok(())
    }

    fn write_comparison(&self, f: &mut Formatter<'_>, against: &Against) -> fmt::Result {
        let Against { versus: Versus { player: other, summary }, difference, stopped_early, is_one_game } =
            against;
        writeln!(f, "\n{other} on the same seeds\n")?;
        write_summary(f, summary)?;
        writeln!(f, "\nThe difference: the first player minus the second\n")?;
        let (ours, theirs) = (difference.only_ours_won, difference.only_theirs_won);
        writeln!(
            f,
            "Wins     {:+} (only the first won {ours}, and only the second {theirs})",
            ours as i64 - theirs as i64
        )?;
        let games = format!("the {} that both won", count(difference.both_won, "game", "games"));
        write_means(f, difference.moves(), &difference.scores, &games, |mean| format!("{mean:+}"))?;
        let player = &self.player;
        let verdict = match difference.verdict {
            Some(Verdict::MoreWins) => format!("{player} wins more often."),
            Some(Verdict::FewerWins) => format!("{other} wins more often."),
            Some(Verdict::FewerMoves) => format!("{player} wins in fewer moves."),
            Some(Verdict::MoreMoves) => format!("{other} wins in fewer moves."),
            Some(Verdict::BetterScore) => format!("{player} wins with a better score."),
            Some(Verdict::WorseScore) => format!("{other} wins with a better score."),
            Some(Verdict::Equal) => "Any difference is too small to matter.".to_owned(),
            None if *is_one_game => "None. One game cannot show which player is better.".to_owned(),
            None => "None yet. Play more games, or let --stop-early choose how many.".to_owned(),
        };
        writeln!(f, "Verdict  {verdict}{}", if *stopped_early { " That ended the run." } else { "" })
    }
}

fn write_means(
    f: &mut Formatter<'_>,
    moves: Option<Mean>,
    scores: &[Figure],
    games: &str,
    shown: fn(Mean) -> String,
) -> fmt::Result {
    moves.map_or(Ok(()), |moves| {
        let meaning = if moves.standard_error.is_some() { "mean and standard error, " } else { "" };
        writeln!(f, "Moves    {} ({meaning}in {games})", shown(moves))
    })?;
    let mut scores = scores.iter().filter(|figure| !figure.repeats(moves));
    scores.try_for_each(|figure| writeln!(f, "{:8} {}", figure.label(), shown(figure.mean)))
}

fn write_summary(f: &mut Formatter<'_>, summary: &Summary) -> fmt::Result {
    let (wins, rate) = (grouped(summary.wins), percent(summary.win_rate));
    writeln!(f, "Wins     {wins} ({rate}), with a 95% interval of {}", summary.interval_in_words())?;
    if summary.independent_games < summary.games {
        writeln!(f, "         Every game had the same level and the same moves, so they count as one.")?;
    }
    write_means(f, summary.moves_won(), &summary.scores, "the games won", |mean| mean.to_string())?;
    summary.forfeits.first().map_or(Ok(()), |first| {
        writeln!(f, "Forfeits {}. The first: {}", grouped(summary.forfeited), first.reason)
    })
}

fn write_rows(f: &mut Formatter<'_>, heading: &str, rows: &[Row]) -> fmt::Result {
    let in_words = |result: &crate::play::GameResult| match result.remark() {
        remark if result.forfeit.is_some() => format!("forfeited {remark}"),
        "" => format!("lost in {}", count(result.moves, "move", "moves")),
        score => format!("won with {score}"),
    };
    writeln!(f, "\n{heading}:")?;
    rows.iter().try_for_each(|Row { own, versus }| {
        let versus =
            versus.as_ref().map_or(String::new(), |versus| format!("; the other {}", in_words(versus)));
        writeln!(f, "  seed {}: {}{versus}", own.seed, in_words(own))
    })
}

impl Display for EvaluationReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { game, player, seed, summary, .. } = self;
        let level = self.preset.map_or(format!("a {game} file"), |preset| format!("{game}:{preset}"));
        writeln!(f, "{player} on {level}, {} from seed {seed}\n", count(summary.games, "game", "games"))?;
        write_summary(f, summary)?;
        if let Some(seconds) = self.cpu_seconds {
            writeln!(
                f,
                "CPU      {seconds:.2} s, or {:.2} ms a seed",
                1000.0 * seconds / summary.games as f64
            )?;
        }
        self.write_histogram(f)?;
        if !self.results.is_empty() {
            write_rows(f, "Every game", &self.results)?;
        }
        write_rows(f, "The worst games", &self.worst)?;
        match (&self.records, self.worst.first()) {
            (Some(folder), Some(worst)) => {
                let path = text::path(&folder.join(format!("{}.json", worst.own.seed)));
                writeln!(
                    f,
                    "To see the first: fogbound replay --file {}",
                    shlex::try_quote(&path).unwrap_or_default()
                )?;
            }
            _ => writeln!(f, "Add --record DIR to keep the games for replay and review.")?,
        }
        self.against.as_ref().map_or(Ok(()), |against| self.write_comparison(f, against))
    }
}

/// Of this program and the bots that it has run.
#[cfg(unix)]
fn cpu_seconds() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let micros =
        |who| getrusage(who).ok().map(|usage| (usage.user_time() + usage.system_time()).num_microseconds());
    Some((micros(UsageWho::RUSAGE_SELF)? + micros(UsageWho::RUSAGE_CHILDREN)?) as f64 / 1e6)
}

#[cfg(not(unix))]
fn cpu_seconds() -> Option<f64> {
    None
}
