//! Branch and bound over cells and worlds, in either of two orders.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fogbound_engine::Budget;

use super::Win;
use super::allowance::{Allowance, Exhausted};
use super::bounds::Bounds;
use super::cost::Cost;
use super::lava::Lava;
use super::tree::{Node, Tree};
use super::worlds::{World, Worlds};
use crate::{Direction, Level, Map};

/// Which state a pass tries next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// A*: the one that might score highest, so each state tried raises the proved bound.
    BestFirst,
    /// Weighted A*: it presses on, and takes a hit sooner than try every way round it.
    Hasty,
}

impl Order {
    /// How much more a hasty pass minds the oxygen ahead than the oxygen spent.
    const HASTE: u64 = 3;
    /// The oxygen that a hasty pass would spend to save 1 HP.
    const HP_PRICE: u64 = 32;

    /// The lowest goes first. `total` is the least that a win from here can cost.
    fn rank(self, paid: Cost, total: Cost) -> u64 {
        let (hp, oxygen) = (u64::from(total.hp), u64::from(total.oxygen));
        let ahead = oxygen - u64::from(paid.oxygen);
        let promise = match self {
            Self::BestFirst => hp << AMOUNT_BITS | oxygen,
            Self::Hasty => Self::HP_PRICE * hp + oxygen + (Self::HASTE - 1) * ahead,
        };
        // On open ground countless states tie, and following the nearest to the end spares the rest.
        promise << AMOUNT_BITS | ahead
    }
}

/// Enough for any HP or oxygen.
const AMOUNT_BITS: u32 = crate::MAX_AMOUNT.ilog2() + 1;

/// What lasts from one pass to the next.
pub(super) struct Search<'a> {
    map: &'a Map,
    lava: Lava<'a>,
    bounds: Bounds<'a>,
    worlds: Worlds<'a>,
    any_win_will_do: bool,
    best_moves: Vec<Direction>,
    /// Of `best_moves`; endless until there is a win.
    best_cost: Cost,
    /// It is proved that no win costs less, unless it is the best so far.
    floor: Cost,
}

struct Pass<'a> {
    order: Order,
    allowance: Allowance<'a>,
    tree: Tree,
    /// Ranks and node numbers.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(level: &'a Level, any_win_will_do: bool, budget: &Budget<'_>) -> Self {
        let (map, lava) = (level.map(), Lava::new(level.map()));
        let bounds = Bounds::new(level, &lava, budget);
        let floor = bounds.least_total(map.grid.start(), Cost::default(), &[]).unwrap_or(Cost::ENDLESS);
        let (worlds, best_moves, best_cost) = (Worlds::new(level), Vec::new(), Cost::ENDLESS);
        Self { map, lava, bounds, worlds, any_win_will_do, best_moves, best_cost, floor }
    }

    /// The best win that the passes have found.
    pub(super) fn into_win(self) -> Option<Win> {
        self.has_win().then(|| Win {
            hp: self.map.hp - self.best_cost.hp,
            oxygen: self.map.oxygen - self.best_cost.oxygen,
            optimal: self.best_cost <= self.floor,
            moves: self.best_moves,
        })
    }

    fn has_win(&self) -> bool {
        self.best_cost != Cost::ENDLESS
    }

    /// Searches from the start until the question is settled or the allowance runs out.
    pub(super) fn run(&mut self, order: Order, allowance: Allowance<'_>) -> Result<(), Exhausted> {
        let mut pass = Pass { order, allowance, tree: Tree::default(), queue: BinaryHeap::new() };
        let (pos, paid) = (self.map.grid.start(), Cost::default());
        self.reach(&mut pass, Node { pos, world: World::START, paid, came_by: None, is_pending: false })?;
        while self.floor < self.best_cost && !(self.any_win_will_do && self.has_win()) {
            let Some(Reverse((_, number))) = pass.queue.pop() else {
                self.floor = Cost::ENDLESS;
                break;
            };
            if pass.tree.is_outdone(number) {
                continue;
            }
            let node = pass.tree.node(number);
            let Some(total) = self.least_total(&node) else { continue };
            if order == Order::BestFirst {
                self.floor = self.floor.max(total);
            }
            match node.came_by {
                _ if total >= self.best_cost => {}
                Some((parent, direction)) if node.is_pending => {
                    self.play_hit(&mut pass, node, parent, direction)?
                }
                _ => self.expand(&mut pass, node, number)?,
            }
        }
        Ok(())
    }

    fn least_total(&self, node: &Node) -> Option<Cost> {
        self.bounds.least_total(node.pos, node.paid, self.worlds.changed_traps(node.world))
    }

    fn expand(&mut self, pass: &mut Pass<'_>, from: Node, number: u32) -> Result<(), Exhausted> {
        let undisturbed = self.worlds.after(from.world, &mut pass.allowance)?;
        let paid = from.paid + Cost::oxygen(self.map.cell(from.pos).oxygen_cost());
        for direction in Direction::ALL {
            let Some(pos) = self.map.walk(from.pos, direction) else { continue };
            let hit = self.worlds.hit(from.world, pos);
            let burns = Cost::hp(self.lava.burns(pos, from.world.coming_round()));
            let node = Node {
                pos,
                world: if hit.is_some() { from.world } else { undisturbed },
                paid: paid + burns + hit.unwrap_or_default(),
                came_by: Some((number, direction)),
                is_pending: hit.is_some(),
            };
            self.reach(pass, node)?;
        }
        Ok(())
    }

    fn play_hit(
        &mut self,
        pass: &mut Pass<'_>,
        hit: Node,
        parent: u32,
        direction: Direction,
    ) -> Result<(), Exhausted> {
        let from = pass.tree.node(parent);
        let (world, cost) = self.worlds.play(from.world, Some((from.pos, direction)), &mut pass.allowance)?;
        self.reach(pass, Node { world, paid: from.paid + cost, is_pending: false, ..hit })
    }

    /// Keeps `node` if it might lead to a better win than the best so far.
    fn reach(&mut self, pass: &mut Pass<'_>, node: Node) -> Result<(), Exhausted> {
        let Some(total) = self.least_total(&node).filter(|&total| total < self.best_cost) else {
            return Ok(());
        };
        if node.pos == self.map.grid.spaceship() && !node.is_pending {
            (self.best_moves, self.best_cost) = (pass.tree.moves_to(node), node.paid);
            // A long line that is bettered again and again would otherwise be copied without limit.
            pass.allowance.spend(self.best_moves.len() / 64)?;
        } else if let Some(number) = pass.tree.add(node) {
            pass.allowance.spend(1)?;
            pass.queue.push(Reverse((pass.order.rank(node.paid, total), number)));
        }
        Ok(())
    }
}
