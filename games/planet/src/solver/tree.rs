//! The states that a pass has reached, and how it got to each.

use rustc_hash::FxHashMap;

use super::cost::Cost;
use super::worlds::World;
use crate::{Direction, Pos};

/// Earlier ways to the same place to compare a new one with. Keeping a needless way costs only time.
const MAX_RIVALS: usize = 8;

/// One way to be on a cell in a world.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) pos: Pos,
    pub(super) world: World,
    pub(super) paid: Cost,
    /// The node before and the move from it, but for the start.
    pub(super) came_by: Option<(u32, Direction)>,
    /// The move is a hit that has not been played out: `world` is the one before it, and `paid` a least
    /// figure. Most hits are never worth playing.
    pub(super) is_pending: bool,
}

/// A [`Node`] in 32 bytes, as there are tens of millions.
struct Stored {
    pos: Pos,
    world: World,
    paid: Cost,
    parent: u32,
    direction: Option<Direction>,
    is_pending: bool,
    is_outdone: bool,
    /// The node before it with the same place, or itself.
    rival: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Stored>,
    /// The latest node at each place. Pending nodes have a table of their own.
    latest: [FxHashMap<(Pos, World), u32>; 2],
}

impl Tree {
    /// Adds `node` and gives its number, unless a known way to the same place is as good.
    #[inline]
    pub(super) fn add(&mut self, node: Node) -> Option<u32> {
        let Node { pos, world, paid, came_by, is_pending } = node;
        let number = self.nodes.len() as u32;
        let latest = self.latest[usize::from(is_pending)].entry((pos, world)).or_insert(number);
        let (mut current, mut next) = (number, *latest);
        for _ in 0..MAX_RIVALS {
            if next == current {
                break;
            }
            let rival = &mut self.nodes[next as usize];
            if rival.paid.dominates(paid) {
                return None;
            }
            rival.is_outdone |= paid.dominates(rival.paid);
            (current, next) = (next, rival.rival);
        }
        let rival = std::mem::replace(latest, number);
        let (parent, direction) = came_by.unzip();
        let parent = parent.unwrap_or(number);
        self.nodes.push(Stored { pos, world, paid, parent, direction, is_pending, is_outdone: false, rival });
        Some(number)
    }

    #[inline]
    pub(super) fn node(&self, number: u32) -> Node {
        let Stored { pos, world, paid, parent, direction, is_pending, .. } = self.nodes[number as usize];
        Node { pos, world, paid, came_by: direction.map(|direction| (parent, direction)), is_pending }
    }

    /// Whether a later way to the same place has made this one needless.
    pub(super) fn is_outdone(&self, number: u32) -> bool {
        self.nodes[number as usize].is_outdone
    }

    /// The moves from the start to `node`.
    pub(super) fn moves_to(&self, node: Node) -> Vec<Direction> {
        let backwards = std::iter::successors(node.came_by, |&(parent, _)| self.node(parent).came_by);
        let mut moves: Vec<_> = backwards.map(|(_, direction)| direction).collect();
        moves.reverse();
        moves
    }
}
