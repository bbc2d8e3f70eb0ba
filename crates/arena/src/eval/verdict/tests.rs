//! The error rates, from simulated players whose true strengths are known.

use fogbound_engine::Rng;

use super::*;

/// Chances are in thousandths.
#[derive(Clone, Copy)]
struct Player {
    loses: u32,
    is_hurt: u32,
    extra_oxygen: i64,
}

const PERFECT: Player = Player { loses: 0, is_hurt: 0, extra_oxygen: 0 };
const ERRATIC: Player = Player { loses: 100, is_hurt: 200, extra_oxygen: 0 };
const THRIFTY: Player = Player { extra_oxygen: 10, ..PERFECT };

impl Player {
    /// The HP and the oxygen of a win.
    fn play(self, rng: &mut Rng) -> Option<[i64; 2]> {
        if rng.chance(self.loses, 1000) {
            return None;
        }
        Some([3 - i64::from(rng.chance(self.is_hurt, 1000)), self.extra_oxygen + i64::from(rng.below(10))])
    }
}

#[derive(Clone, Copy)]
enum Length {
    Fixed(u32),
    StopEarly(u32),
}

fn run(ours: Player, theirs: Player, length: Length, seed: u64) -> Option<Verdict> {
    let (Length::Fixed(games) | Length::StopEarly(games)) = length;
    let test =
        Test { is_sequential: matches!(length, Length::StopEarly(_)), margin: 0.5, is_of_duels: false };
    let mut rng = Rng::new(seed);
    let mut leads = Leads::default();
    for _ in 0..games {
        let scores = (ours.play(&mut rng), theirs.play(&mut rng));
        leads.wins.add(i64::from(scores.0.is_some()) - i64::from(scores.1.is_some()));
        if let (Some(ours), Some(theirs)) = scores {
            leads.add_score(ours.cmp(&theirs) as i64, [ours[0] - theirs[0], ours[1] - theirs[1]].into_iter());
        }
        if test.is_sequential && leads.is_decided(test) {
            break;
        }
    }
    leads.verdict(test)
}

/// The percentages of `runs` that favour ours, and that favour theirs.
fn favoured(ours: Player, theirs: Player, length: Length, runs: u32) -> [f64; 2] {
    let mut counts = [0.0; 2];
    for seed in 0..runs {
        match run(ours, theirs, length, seed.into()) {
            Some(Verdict::MoreWins | Verdict::BetterScore) => counts[0] += 1.0,
            Some(Verdict::FewerWins | Verdict::WorseScore) => counts[1] += 1.0,
            _ => {}
        }
    }
    counts.map(|count| 100.0 * count / f64::from(runs))
}

const QUICK: [Length; 3] = [Length::Fixed(30), Length::Fixed(100), Length::StopEarly(400)];

#[test]
fn equal_players_are_seldom_told_apart() {
    for length in QUICK {
        for player in [PERFECT, ERRATIC] {
            let [ours, theirs] = favoured(player, player, length, 200);
            assert!(ours + theirs <= 5.0, "{ours} {theirs}");
        }
    }
}

#[test]
fn oxygen_does_not_make_up_for_losses_or_for_hp() {
    for length in QUICK {
        for worse in [Player { loses: 50, ..THRIFTY }, Player { is_hurt: 50, ..THRIFTY }] {
            let wrong = [favoured(worse, PERFECT, length, 200)[0], favoured(PERFECT, worse, length, 200)[1]];
            assert!(wrong.iter().all(|&percent| percent <= 2.5), "{wrong:?}");
        }
    }
}

#[test]
fn a_clearly_better_player_is_found() {
    for length in [Length::Fixed(100), Length::StopEarly(400)] {
        assert_eq!(favoured(THRIFTY, PERFECT, length, 50), [100.0, 0.0]);
        assert_eq!(favoured(Player { loses: 30, is_hurt: 500, ..THRIFTY }, PERFECT, length, 50)[0], 0.0);
        assert!(favoured(ERRATIC, PERFECT, length, 50)[1] >= 90.0);
    }
}

#[test]
fn two_duels_of_a_seed_are_one_trial_even_if_they_always_end_alike() {
    let test = Test { is_sequential: true, margin: 0.5, is_of_duels: true };
    let verdicts = |percent| {
        (0..200).filter_map(move |seed| {
            let mut rng = Rng::new(seed);
            let mut leads = Leads::default();
            while leads.wins.size() < 300 && !leads.is_decided(test) {
                leads.wins.add(if rng.chance(percent, 100) { 2 } else { -2 });
            }
            leads.verdict(test)
        })
    };
    assert!(verdicts(50).count() <= 5);
    assert!(verdicts(70).filter(|&verdict| verdict == Verdict::MoreWins).count() >= 195);
}

#[test]
#[ignore = "prints the table of error rates in docs/benchmarks.md"]
fn error_rates() {
    for (name, ours, theirs) in [
        ("equal, always win", PERFECT, PERFECT),
        ("equal, erratic", ERRATIC, ERRATIC),
        ("more oxygen, 12% losses", Player { loses: 120, ..THRIFTY }, PERFECT),
        ("more oxygen, 5% losses", Player { loses: 50, ..THRIFTY }, PERFECT),
        ("more oxygen, 2% losses", Player { loses: 20, ..THRIFTY }, PERFECT),
        ("more oxygen, 1% losses", Player { loses: 10, ..THRIFTY }, PERFECT),
        (
            "more oxygen, 15% against 10% losses",
            Player { loses: 150, ..THRIFTY },
            Player { loses: 100, ..PERFECT },
        ),
        ("more oxygen, hurt in 5%", Player { is_hurt: 50, ..THRIFTY }, PERFECT),
        ("more oxygen", THRIFTY, PERFECT),
    ] {
        let rates = [Length::Fixed(100), Length::StopEarly(10_000)]
            .map(|length| favoured(ours, theirs, length, 1000));
        println!("{name}: {rates:.1?}");
    }
}
