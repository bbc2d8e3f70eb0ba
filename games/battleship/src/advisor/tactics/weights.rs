//! What each trait of an attack costs, in misses over the rest of the game.
//!
//! | | Searching | Finishing |
//! |---|---|---|
//! | 0 | The detour from the plan for all the ships | The misses that it adds to sinking the damaged ship |
//! | 1 | The detour from the plan for the smallest | The chance of a miss |
//! | 2 | The detour from the plan for the rest | That, times the detour from the plan for all the ships |
//! | 3 | The chance of a hit, times the attacks planned | The detour from the plans for after the sinking |
//! | 4 | The chance of finding a smallest ship with much room around it | The attacks saved by finding another ship |

pub(super) const TRAITS: usize = 5;

/// For each [`Phase`](super::Phase), a weight for each trait.
pub(super) type Weights = [[f32; TRAITS]; 3];

/// `fit.rs` reproduces them.
pub(super) const FITTED: Weights = [
    [0.126, 0.157, 0.063, -0.018, -0.172],
    [0.251, 0.251, 0.251, -0.119, 0.06],
    [0.483, 0.004, 0.328, 0.106, -0.374],
];
