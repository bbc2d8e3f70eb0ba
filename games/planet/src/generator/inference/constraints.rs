//! Solves counts that share cells, by deciding one cell at a time.
//!
//! After some cells are decided, all that matters is how many traps each half-decided count still needs.
//! Partial placements that agree on that are merged, so a long trail of counts costs time in proportion
//! to its length, not exponential in it.

use fogbound_engine::Budget;
use rustc_hash::FxHashMap;

use super::Verdict;
use crate::Pos;

/// Half-decided counts that fit in a [`Needs`].
pub(super) const SLOTS: usize = 32;
/// Decisions to consider for one group before giving up.
const MAX_CHOICES: usize = 1 << 19;
/// Units of [`Budget`] for deciding a cell, and for each placement that it is decided after.
const CELL_WORK: u64 = 500;
const PLACEMENT_WORK: u64 = 120;

/// The traps that each half-decided count still needs, four bits to a count.
type Needs = u128;

/// Exactly `traps` of `cells` hold a trap.
pub(crate) struct Constraint {
    pub(super) cells: Vec<Pos>,
    pub(super) traps: u8,
}

/// Constraints that are linked by shared cells.
pub(crate) struct ConstraintGroup<'a> {
    constraints: &'a [Constraint],
    /// Each cell with the constraints that it is in, ordered so that few are half-decided at once.
    cells: Vec<(Pos, Vec<usize>)>,
}

/// Deciding a cell leads from one merged placement to another in the next layer.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) trap: bool,
}

/// Every placement that fits a group, as the paths through a layer of choices for each cell.
pub(crate) struct Placements(Vec<(Pos, Vec<Choice>)>);

impl<'a> ConstraintGroup<'a> {
    pub(crate) fn split(constraints: &'a [Constraint]) -> Vec<Self> {
        let mut unclaimed: FxHashMap<Pos, Vec<usize>> = FxHashMap::default();
        for (index, constraint) in constraints.iter().enumerate() {
            for &pos in &constraint.cells {
                unclaimed.entry(pos).or_default().push(index);
            }
        }
        let mut groups = Vec::new();
        for first in 0..constraints.len() {
            let (mut cells, mut pending) = (Vec::new(), vec![first]);
            // Depth first, so that a forked trail is followed one branch at a time.
            while let Some(index) = pending.pop() {
                for pos in &constraints[index].cells {
                    if let Some(members) = unclaimed.remove(pos) {
                        pending.extend(&members);
                        cells.push((*pos, members));
                    }
                }
            }
            if !cells.is_empty() {
                groups.push(Self { constraints, cells });
            }
        }
        groups
    }

    /// `None` if the group is too wide, or the budget runs out.
    pub(crate) fn solve(&self, budget: &Budget<'_>) -> Option<Placements> {
        // Per slot: its constraint, and how many of that one's cells are undecided.
        let mut slots: [Option<(usize, u8)>; SLOTS] = [None; SLOTS];
        let mut reached: Vec<Needs> = vec![0];
        let (mut layers, mut choices_left) = (Vec::new(), MAX_CHOICES);
        for (pos, members) in &self.cells {
            let (mut opened, mut touched): (Needs, Vec<(usize, u8)>) = (0, Vec::new());
            for &member in members {
                let held = slots.iter().position(|slot| slot.is_some_and(|(index, _)| index == member));
                let slot = held.or_else(|| slots.iter().position(Option::is_none))?;
                let (_, undecided) = slots[slot].get_or_insert_with(|| {
                    opened |= Needs::from(self.constraints[member].traps) << (4 * slot);
                    (member, self.constraints[member].cells.len() as u8)
                });
                *undecided -= 1;
                touched.push((4 * slot, *undecided));
            }
            slots = slots.map(|slot| slot.filter(|&(_, undecided)| undecided > 0));
            budget.spend(CELL_WORK + PLACEMENT_WORK * reached.len() as u64)?;
            let choices;
            (reached, choices) = decide(&reached, opened, &touched);
            choices_left = choices_left.checked_sub(choices.len())?;
            layers.push((*pos, choices));
        }
        Some(Placements::without_dead_ends(layers))
    }
}

/// Tries a cell both ways after each of `reached`. `touched` has the bit offset of each of the cell's
/// constraints, and how many of its cells come after this one.
fn decide(reached: &[Needs], opened: Needs, touched: &[(usize, u8)]) -> (Vec<Needs>, Vec<Choice>) {
    let (mut next, mut places, mut choices) = (Vec::new(), FxHashMap::default(), Vec::new());
    for (from, &before) in reached.iter().enumerate() {
        for trap in [false, true] {
            let after = touched.iter().try_fold(before | opened, |needs, &(shift, undecided)| {
                let needed = ((needs >> shift & 0xF) as u8).checked_sub(trap.into())?;
                (needed <= undecided).then(|| needs - (Needs::from(trap) << shift))
            });
            if let Some(needs) = after {
                let to = *places.entry(needs).or_insert_with(|| {
                    next.push(needs);
                    next.len() - 1
                });
                choices.push(Choice { from, to, trap });
            }
        }
    }
    (next, choices)
}

impl Placements {
    fn without_dead_ends(mut layers: Vec<(Pos, Vec<Choice>)>) -> Self {
        // After the last cell no count is open, so all placements merge into one.
        let mut alive = vec![0];
        for (_, choices) in layers.iter_mut().rev() {
            choices.retain(|choice| alive.binary_search(&choice.to).is_ok());
            alive = choices.iter().map(|choice| choice.from).collect();
        }
        Self(layers)
    }

    pub(crate) fn verdicts(&self) -> impl Iterator<Item = (Pos, Verdict)> {
        self.0.iter().map(|(pos, choices)| {
            let verdict = match choices.iter().filter(|choice| choice.trap).count() {
                0 => Verdict::Safe,
                all if all == choices.len() => Verdict::Trapped,
                _ => Verdict::InDoubt,
            };
            (*pos, verdict)
        })
    }

    /// Each cell with its choices, in the order in which the cells are decided.
    pub(crate) fn layers(&self) -> &[(Pos, Vec<Choice>)] {
        &self.0
    }
}
