//! Checks that a game for two keeps its contract, and that no side can see the other's secrets.
//!
//! Each random game is played again as *twins*, in which the other side's secret actions are different. For as
//! long as a twin's events are the same, the side must get the same view, the same legal actions and the same
//! refusals. So all of those follow from the side's own actions and the events alone. A resampled game must
//! show the side to move the same, too.

use super::{Knowledge, Side, TwoPlayerGame, TwoPlayerSession};
use crate::{Move, Rng, Status};

/// How many twins each side gets of each game. They fit ever later views, so that they stay alike for ever longer.
const TWINS: usize = 4;

/// Plays `games` random games under `rules`.
///
/// # Panics
/// If the game breaks the contract, with the seed at fault. Also if no twin with other secrets stayed alike
/// for half a game, as the check would then prove little, or if resampling never changed a secret.
pub fn check<G: TwoPlayerGame>(rules: &G::Rules, games: u64) {
    let mut has_long_twin = false;
    let mut has_new_secrets = false;
    for seed in 0..games {
        let (first, rng) = (Side::BOTH[seed as usize % 2], &mut Rng::new(seed));
        let steps = play::<G>(rules, first, seed, rng);
        let whole = &steps[steps.len() - 1];
        let lines: Vec<_> = whole.log().iter().map(ToString::to_string).collect();
        let reopened = TwoPlayerSession::<G>::replay(rules, first, &lines).expect("the log must replay");
        assert_eq!(reopened.state(), whole.state(), "seed {seed}: the log replays to another state");
        for (side, twin) in Side::BOTH.into_iter().flat_map(|side| (0..TWINS).map(move |twin| (side, twin))) {
            let Some(secret) = G::guess_secret(steps[twin * steps.len() / TWINS].view(side), rng) else {
                continue;
            };
            has_long_twin |= 2 * compare_with_twin(&steps, side, &secret, seed) >= lines.len();
        }
        for session in steps.iter().step_by(steps.len().div_ceil(TWINS)) {
            has_new_secrets |= check_resampling(rules, first, session, seed);
        }
    }
    assert!(has_new_secrets, "resampling never gave other secrets");
    assert!(has_long_twin, "no twin with other secrets stayed alike for half a game");
}

/// Resamples `session` for the side to move, and tells whether that gave other secrets.
fn check_resampling<G: TwoPlayerGame>(
    rules: &G::Rules,
    first: Side,
    session: &TwoPlayerSession<G>,
    seed: u64,
) -> bool {
    let Some(side) = session.to_move() else { return false };
    let resample = |session: &TwoPlayerSession<G>| {
        G::resample(&Knowledge::new(rules, first, session, side), &mut Rng::new(seed))
    };
    let Some(world) = resample(session) else { return false };
    let seen = |session: &TwoPlayerSession<G>| {
        let view = serde_json::to_string(&session.view(side)).expect("a view is plain data");
        (view, session.legal(side), session.to_move())
    };
    assert_eq!(seen(&world), seen(session), "seed {seed}: a resampled game has another view");
    assert!(
        resample(&world).is_some_and(|again| again.state() == world.state()),
        "seed {seed}: resampling depends on the other's secrets"
    );
    G::reveal(world.state(), side.other()) != G::reveal(session.state(), side.other())
}

/// The session before each move, and after the last.
fn play<G: TwoPlayerGame>(
    rules: &G::Rules,
    first: Side,
    seed: u64,
    rng: &mut Rng,
) -> Vec<TwoPlayerSession<G>> {
    let (mut session, mut steps) = (TwoPlayerSession::<G>::new(rules, first), Vec::new());
    while let Some(due) = session.to_move() {
        steps.push(session.clone());
        assert!(!session.legal(due).is_empty(), "seed {seed}: the side to move has no action");
        let side = if session.legal(due.other()).is_empty() || rng.chance(1, 2) { due } else { due.other() };
        assert_eq!(
            session.status(side),
            Status::Playing,
            "seed {seed}: the game is over, but a side is to move"
        );
        let action = rng.pick(&session.legal(side)).expect("it is not empty").clone();
        assert_eq!(action.to_string().parse().ok().as_ref(), Some(&action), "seed {seed}: its text differs");

        if session.legal(side.other()).is_empty() {
            let (mut state, mut events) = (session.state().clone(), Vec::new());
            let is_refused = G::apply(&mut state, side.other(), &action, &mut events).is_err();
            assert!(is_refused, "seed {seed}: {action} was played out of turn");
            assert!(
                state == *session.state() && events.is_empty(),
                "seed {seed}: a refusal changed the game"
            );
        }
        let played = session.play(side, &action.to_string(), rng);
        played.unwrap_or_else(|error| panic!("seed {seed}: {action} is listed, but refused: {error}"));
    }
    let outcomes = Side::BOTH.map(|side| session.status(side));
    assert!(
        outcomes.iter().all(|status| status.is_over()),
        "seed {seed}: nobody is to move, but it is not over"
    );
    assert_ne!(outcomes, [Status::Won; 2], "seed {seed}: both sides won");
    steps.push(session);
    steps
}

/// For how many moves a twin with `secret` stayed alike. It is 0 if its secrets are the same.
fn compare_with_twin<G: TwoPlayerGame>(
    steps: &[TwoPlayerSession<G>],
    side: Side,
    secret: &G::Action,
    seed: u64,
) -> usize {
    let (mut twin, log) = (steps[0].clone(), steps[steps.len() - 1].log());
    let own_actions: Vec<_> = log.iter().filter(|own| own.side == side).map(|own| &own.played).collect();
    let seen = |session: &TwoPlayerSession<G>, probe: usize| {
        let view = serde_json::to_string(&session.view(side)).expect("a view is plain data");
        let refusal = session.clone().make(side, own_actions[probe % own_actions.len()].clone()).err();
        (view, session.legal(side), session.status(side), refusal.map(|refusal| refusal.to_string()))
    };
    let mut alike = 0;
    for (logged, real) in log.iter().zip(&steps[1..]) {
        let played = match &logged.played {
            Move::Action(action) if logged.side != side && G::is_secret(action) => {
                Move::Action(secret.clone())
            }
            played => played.clone(),
        };
        // The end is told to both sides, as an event is.
        if twin.make(logged.side, played).is_err()
            || twin.log()[alike].events != logged.events
            || twin.to_move().is_none() != real.to_move().is_none()
        {
            break;
        }
        alike += 1;
        assert_eq!(
            seen(&twin, alike),
            seen(real, alike),
            "seed {seed}, move {alike}: what side {side} sees depends on the other's secrets"
        );
    }
    let hidden = |session: &TwoPlayerSession<G>| G::reveal(session.state(), side.other());
    if hidden(&twin) == hidden(&steps[alike]) { 0 } else { alike }
}
