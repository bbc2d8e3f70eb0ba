//! What an evaluation found, as JSON and as text.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use fogbound_battleship::{Announce, Turns};
use fogbound_engine::text::{self, count, grouped};
use serde::Serialize;

use super::comparison::Difference;
use super::verdict::Verdict;
use super::{Evaluation, Findings, Row, Tallies, records};
use crate::move_times::MoveSeconds;
use crate::statistics::{Mean, elo, percent};
use crate::tally::{Figure, Summary, Tally};
use crate::{Contestant, Rules};

const HISTOGRAM_ROWS: i64 = 16;
const LONGEST_BAR: u64 = 40;

/// What an [`Evaluation`] found. It serializes as the JSON of `fogbound eval`, and displays as its text.
#[derive(Debug, Serialize)]
pub struct EvaluationReport {
    game: &'static str,
    preset: Option<&'static str>,
    #[serde(with = "fogbound_engine::seed_as_string")]
    seed: u64,
    #[serde(flatten)]
    terms: Option<DuelTerms>,
    #[serde(flatten)]
    own: Performance,
    mean_moves: Option<f64>,
    standard_error: Option<f64>,
    cpu_seconds: Option<f64>,
    histogram: Vec<Length>,
    worst: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<Performance>,
    #[serde(flatten)]
    against: Option<Against>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    results: Vec<Row>,
    #[serde(skip)]
    records: Option<PathBuf>,
}

#[derive(Debug, Serialize)]
struct DuelTerms {
    turns: Turns,
    announce: Announce,
    memory: bool,
}

#[derive(Debug, Serialize)]
struct Length {
    moves: i64,
    games: u64,
    wins: u64,
}

#[derive(Debug, Serialize)]
struct Against {
    difference: Difference,
    stopped_early: bool,
    #[serde(skip)]
    is_one_game: bool,
    #[serde(skip)]
    is_walkover: bool,
}

/// How one player did.
#[derive(Debug, Serialize)]
struct Performance {
    player: String,
    #[serde(flatten)]
    summary: Summary,
    move_seconds: Option<MoveSeconds>,
    #[serde(flatten)]
    duels: Option<Duels>,
}

#[derive(Debug, Serialize)]
struct Duels {
    /// The player's lead over the opponent. JSON has `null` for an infinite one.
    elo: f64,
    elo_interval: [f64; 2],
    opponent: Box<Performance>,
}

impl Performance {
    fn alone(player: &Contestant, tally: &Tally) -> Self {
        let move_seconds = tally.times.seconds();
        Self { player: player.name.clone(), summary: tally.summary(), move_seconds, duels: None }
    }

    fn new(player: &Contestant, opponent: Option<&Contestant>, tallies: &Tallies) -> Self {
        let alone = Self::alone(player, &tallies.player);
        let duels = opponent.map(|opponent| Duels {
            elo: elo(alone.summary.win_rate),
            elo_interval: alone.summary.win_rate_interval.map(elo),
            opponent: Self::alone(opponent, &tallies.opponent).into(),
        });
        Self { duels, ..alone }
    }

    /// Such as "hard against easy".
    fn title(&self) -> String {
        match &self.duels {
            Some(duels) => format!("{} against {}", self.player, duels.opponent.player),
            None => self.player.clone(),
        }
    }
}

impl Display for Performance {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let summary = &self.summary;
        let (wins, rate) = (grouped(summary.wins), percent(summary.win_rate));
        writeln!(f, "Wins     {wins} ({rate}), with a 95% interval of {}", summary.interval_in_words())?;
        if summary.independent_games < summary.games {
            writeln!(f, "         Games with the same level and the same moves count as one.")?;
        }
        if let Some(Duels { elo, elo_interval: [low, high], .. }) = self.duels
            && elo.is_finite()
        {
            writeln!(f, "Elo      {elo:+.0}, with a 95% interval of {low:+.0} to {high:+.0}")?;
        }
        write_means(f, summary.moves_won(), &summary.scores, "the games won", |mean| mean.to_string())?;
        let opponent = self.duels.iter().map(|duels| ("The opponent's: ", &*duels.opponent));
        for (whose, Self { summary, move_seconds, .. }) in [("", self)].into_iter().chain(opponent) {
            if let Some(seconds) = move_seconds {
                writeln!(f, "A move   {whose}{seconds}")?;
            }
            if let Some(first) = summary.forfeits.first() {
                writeln!(f, "Forfeits {whose}{}. The first: {}", grouped(summary.forfeited), first.reason)?;
            }
        }
        Ok(())
    }
}

impl EvaluationReport {
    pub(super) fn new(evaluation: &Evaluation, findings: Findings) -> Self {
        let is_one_game = findings.is_one_game();
        let is_walkover = findings.is_walkover();
        let Findings { own, versus, comparison, worst, rows } = findings;
        let opponent = evaluation.opponent.as_ref();
        let tally = &own.player;
        let mut difference = comparison.difference(evaluation.test(), is_one_game.then(|| tally.copies()));
        if is_walkover {
            difference.verdict = None;
        }
        let against = (evaluation.versus.is_some() || opponent.is_some()).then(|| Against {
            difference,
            stopped_early: !is_one_game && !is_walkover && tally.moves.size() < evaluation.games.into(),
            is_one_game,
            is_walkover,
        });
        let moves = tally.moves.mean_with_copies(tally.copies());
        let length = |(moves, games)| Length { moves, games, wins: tally.moves_won.count_of(moves) };
        let terms = match &evaluation.rules {
            Rules::Solo(_) => None,
            Rules::Duel(rules) => Some(DuelTerms {
                turns: rules.turns,
                announce: rules.ocean.announce(),
                memory: evaluation.limits.has_memory,
            }),
        };
        Self {
            terms,
            game: evaluation.rules.game_name(),
            preset: evaluation.rules.preset_name(),
            seed: evaluation.first_seed,
            own: Performance::new(&evaluation.contestant, opponent, &own),
            mean_moves: moves.map(|moves| moves.mean),
            standard_error: moves.and_then(|moves| moves.standard_error),
            cpu_seconds: cpu_seconds(),
            histogram: tally.moves.counts().map(length).collect(),
            worst,
            versus: evaluation.versus.as_ref().map(|other| Performance::new(other, opponent, &versus)),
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

    fn write_verdict(&self, f: &mut Formatter<'_>, against: &Against, other: &str) -> fmt::Result {
        let Against { difference, stopped_early, is_one_game, is_walkover } = against;
        let player = &self.own.player;
        let verdict = match difference.verdict {
            Some(Verdict::MoreWins) => format!("{player} wins more often."),
            Some(Verdict::FewerWins) => format!("{other} wins more often."),
            Some(Verdict::FewerMoves) => format!("{player} wins in fewer moves."),
            Some(Verdict::MoreMoves) => format!("{other} wins in fewer moves."),
            Some(Verdict::BetterScore) => format!("{player} wins with a better score."),
            Some(Verdict::WorseScore) => format!("{other} wins with a better score."),
            Some(Verdict::Equal) => "Any difference is too small to matter.".to_owned(),
            None if *is_walkover => {
                "None. The other player never made a move, so check its command.".to_owned()
            }
            None if *is_one_game => {
                "None. One seed, or the same game again and again, cannot show which player is better."
                    .to_owned()
            }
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

fn write_difference(f: &mut Formatter<'_>, difference: &Difference) -> fmt::Result {
    writeln!(f, "The difference: the first player minus the second\n")?;
    let (ours, theirs) = (difference.only_ours_won, difference.only_theirs_won);
    let lead = ours as i64 - theirs as i64;
    writeln!(f, "Wins     {lead:+} (only the first won {ours}, and only the second {theirs})")?;
    let games = format!("the {} that both won", count(difference.both_won, "game", "games"));
    write_means(f, difference.moves(), &difference.scores, &games, |mean| format!("{mean:+}"))
}

fn write_rows(f: &mut Formatter<'_>, heading: &str, rows: &[Row]) -> fmt::Result {
    writeln!(f, "\n{heading}:")?;
    rows.iter().try_for_each(|Row { own, versus }| {
        let order =
            own.duel.map_or("", |duel| if duel.first { ", attacking first" } else { ", attacking second" });
        let versus =
            versus.as_ref().map_or(String::new(), |versus| format!("; the other {}", versus.in_words()));
        writeln!(f, "  seed {}{order}: {}{versus}", own.seed, own.in_words())
    })
}

impl Display for EvaluationReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { game, seed, own, .. } = self;
        let summary = &own.summary;
        let mut level = self.preset.map_or(format!("a {game} file"), |preset| format!("{game}:{preset}"));
        if let Some(DuelTerms { turns, memory, .. }) = self.terms {
            level += &format!(" ({} turns{})", turns.name(), if memory { ", with memory" } else { "" });
        }
        let games = count(summary.games, "game", "games");
        write!(f, "{} on {level}, {games} from seed {seed}\n\n{own}", own.title())?;
        if let Some(seconds) = self.cpu_seconds {
            let played = summary.games + self.versus.as_ref().map_or(0, |versus| versus.summary.games);
            writeln!(f, "CPU      {seconds:.2} s, or {:.2} ms a game", 1000.0 * seconds / played as f64)?;
        }
        self.write_histogram(f)?;
        if !self.results.is_empty() {
            write_rows(f, "Every game", &self.results)?;
        }
        write_rows(f, "The worst games", &self.worst)?;
        match (&self.records, self.worst.first()) {
            (Some(folder), Some(worst)) => {
                let path = text::path(&folder.join(records::file_name(&worst.own)));
                writeln!(
                    f,
                    "To see the first: fogbound replay --file {}",
                    fogbound_subprocess::command_line([&*path]).unwrap_or_default()
                )?;
            }
            _ => writeln!(f, "Add --record DIR to keep the games for replay and review.")?,
        }
        match (&self.against, &self.versus, &own.duels) {
            (Some(against), Some(versus), _) => {
                writeln!(f, "\n{} on the same seeds\n\n{versus}", versus.title())?;
                write_difference(f, &against.difference)?;
                self.write_verdict(f, against, &versus.player)
            }
            (Some(against), None, Some(duels)) => {
                writeln!(f)?;
                self.write_verdict(f, against, &duels.opponent.player)
            }
            _ => Ok(()),
        }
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
