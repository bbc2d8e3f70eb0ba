//! Trying every way for no ship, one ship or two to lie across the lines.

use super::cuts::Cuts;
use super::frame::{Frame, Weighing};
use super::lanes::{Lanes, Ring, Word};
use super::pairs;
use super::polynomial::{ALL_SHIPS, Polynomial};
use crate::odds::exact::position::FLEET;

/// Adds the frame's layouts to the uses of the crossing places, and finds the gradients of the cuts.
#[inline(always)]
pub(super) fn weigh<V: Lanes>(frame: &Frame, mut cuts: Cuts, weighing: &mut Weighing) -> Cuts {
    // A smaller fleet is made up with ships that have one place, in nobody's way.
    for phantom in frame.sizes.len()..FLEET {
        cuts.uncut[1 << phantom] = Word::ONE;
    }
    let mut gradients = Cuts::zero(frame);
    gradients.uncut = cuts.uncut.exp();
    if frame.most_crossing >= 1 {
        for ship in 0..frame.sizes.len() {
            weigh_one(frame, ship, &cuts, &mut gradients, weighing);
        }
    }
    if frame.most_crossing >= 2 {
        pairs::weigh::<V>(frame, &cuts, &mut gradients, weighing);
    }
    gradients
}

#[inline(always)]
fn weigh_one(frame: &Frame, ship: usize, cuts: &Cuts, gradients: &mut Cuts, weighing: &mut Weighing) {
    for offset in 0..frame.length {
        for line in 0..frame.lines {
            let (number, lines) = (frame.across(ship, line, offset), line..line + frame.sizes[ship]);
            if weighing.weights[number] == Word::ZERO {
                continue;
            }
            let mut joined = Polynomial::ZERO;
            joined.add_joined(
                &(cuts.uncut + cuts.single[offset].over(&lines)).exp(),
                ship,
                weighing.weights[number],
            );
            weighing.uses[number] += joined[ALL_SHIPS];
            gradients.uncut += joined;
            gradients.single[offset].credit(&lines, joined);
        }
    }
}
