//! Every number that was tuned. The commands of `tools/tuning` derive them.

/// What is weighed in an attack. A *detour* is what starting there adds to the cost of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The chance of a miss.
    Miss,
    /// The chance of a hit, times the attacks planned.
    EarlyHit,
    /// The detour from the plan for all the ships. Beside a damaged ship, times the chance of a miss.
    Detour,
    /// The detour from the plan for the smallest ships.
    DetourForSmallest,
    /// The detour from the plan for the other ships.
    DetourForRest,
    /// The chance of finding a smallest ship with much room around it.
    FindInTheOpen,
    /// The misses that it adds to sinking the damaged ship.
    FinishingMisses,
    /// The detour from the plans for after the sinking.
    DetourAfterSinking,
    /// The attacks saved by finding another ship.
    OtherShip,
}

pub const FEATURES: usize = Feature::OtherShip as usize + 1;

/// Each has its own weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Searching,
    SearchingForTheLast,
    Finishing,
}

pub const PHASES: usize = Phase::Finishing as usize + 1;

/// What each feature costs in each phase, in misses over the rest of the game.
pub type Weights = [(Feature, [f32; PHASES]); FEATURES];

/// How plans are made, and which attacks are weighed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constants {
    /// About how many squares are weighed.
    pub candidates: f32,
    /// Beside a damaged ship, a candidate has at least this share of the best chance.
    pub least_share: f32,
    /// The misses in sinking a ship that could lie through its first hit in every way.
    pub finishing_misses: f32,
    /// What it costs that a ship is still unfound at an attack: sinking it would have cleared some water.
    pub unfound_cost: f32,
    /// How much a square of the best plan so far is favoured. An ordinary square has 32.
    pub plan_boost: f32,
    /// A ship counts in a plan by its size to minus this power, as the small ones are found last.
    pub size_power: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub weights: Weights,
    pub constants: Constants,
}

const CONSTANTS: Constants = Constants {
    candidates: 16.0,
    least_share: 0.3,
    finishing_misses: 1.5,
    unfound_cost: 0.05,
    plan_boost: 12.0,
    size_power: 2.0,
};

/// Fitted on `standard`.
pub(super) const TOUCHING: Tuning = Tuning {
    weights: [
        (Feature::Miss, [0.0, 0.0, 0.004]),
        (Feature::EarlyHit, [-0.018, -0.119, 0.0]),
        (Feature::Detour, [0.126, 0.251, 0.328]),
        (Feature::DetourForSmallest, [0.157, 0.251, 0.0]),
        (Feature::DetourForRest, [0.063, 0.251, 0.0]),
        (Feature::FindInTheOpen, [-0.172, 0.06, 0.0]),
        (Feature::FinishingMisses, [0.0, 0.0, 0.483]),
        (Feature::DetourAfterSinking, [0.0, 0.0, 0.106]),
        (Feature::OtherShip, [0.0, 0.0, -0.374]),
    ],
    constants: CONSTANTS,
};

/// Fitted on `apart`.
pub(super) const APART: Tuning = Tuning {
    weights: [
        (Feature::Miss, [0.0, 0.0, 0.024]),
        (Feature::EarlyHit, [-0.046, -0.171, 0.0]),
        (Feature::Detour, [0.113, 0.207, 0.107]),
        (Feature::DetourForSmallest, [0.036, 0.207, 0.0]),
        (Feature::DetourForRest, [0.013, 0.207, 0.0]),
        (Feature::FindInTheOpen, [-0.616, 0.012, 0.0]),
        (Feature::FinishingMisses, [0.0, 0.0, 0.294]),
        (Feature::DetourAfterSinking, [0.0, 0.0, 0.084]),
        (Feature::OtherShip, [0.0, 0.0, -0.186]),
    ],
    constants: Constants { least_share: 0.6, unfound_cost: 0.1, ..CONSTANTS },
};
