//! Whether a level can be won by care alone.

use fogbound_engine::Game;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::careful::Careful;
use crate::{Level, MAX_AMOUNT, Planet};

/// The ways in which careful players break ties between equally good moves.
const ORDERS: [[Direction; 4]; 8] = [
    [Up, Right, Down, Left],
    [Right, Up, Left, Down],
    [Down, Left, Up, Right],
    [Left, Down, Right, Up],
    [Up, Left, Down, Right],
    [Right, Down, Left, Up],
    [Down, Right, Up, Left],
    [Left, Up, Right, Down],
];

/// Cells that one run may survey, over all its rounds. A 64×64 level gets 4,096 rounds.
const MAX_SURVEYED: usize = 1 << 24;

/// The least oxygen with which `level` is fair, whatever oxygen it has now.
///
/// A level is fair if a careful player, who sees only the view and enters only cells proved safe, wins
/// without losing HP in each of eight fixed orders of breaking ties. `None` means that such a player
/// would have to guess or take a hit, or that the level is too large to tell.
pub fn oxygen_for_fair_play(level: &Level) -> Option<u32> {
    // A player who arrives with no oxygen has lost.
    ORDERS.iter().try_fold(0, |worst, order| Some(worst.max(oxygen_used(level, order)? + 1)))
}

fn oxygen_used(level: &Level, order: &[Direction]) -> Option<u32> {
    let mut state = Planet::start(level);
    state.scene.player.oxygen = MAX_AMOUNT as i32;
    let mut events = Vec::new();
    for _ in 0..MAX_SURVEYED / level.map().grid().area().max(1 << 12) {
        let player = state.scene.player;
        if player.hp < level.map().hp().max(1) as i32 {
            return None;
        }
        if Planet::score(&state).is_some() {
            return Some(MAX_AMOUNT - player.oxygen as u32);
        }
        let plan = Careful::new(state.view()).plan(order)?;
        events.clear();
        Planet::apply(&mut state, &plan.first, &mut events).ok()?;
    }
    None
}
