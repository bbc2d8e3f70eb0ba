//! The rules written the slow and obvious way, to check the engine's bit sets and shortcuts against.

use fogbound_engine::{Rng, Session};
use fogbound_planet::{Cell, Direction, Level, Planet, Pos};

use crate::maps::unruly;

struct Plain<'a> {
    level: &'a Level,
    player: Pos,
    oxygen: i32,
    hp: i32,
    goblins: Vec<Option<Pos>>,
    traps: Vec<Pos>,
    countdowns: Vec<u32>,
}

impl Plain<'_> {
    fn take_trap(&mut self, pos: Pos) -> bool {
        let found = self.traps.contains(&pos);
        self.traps.retain(|&trap| trap != pos);
        found
    }

    fn round(&mut self, number: usize, direction: Direction) {
        let map = self.level.map();
        self.oxygen -= if map.cell(self.player) == Cell::Swamp { 2 } else { 1 };
        self.player = map.walk(self.player, direction).unwrap();
        if let Some(goblin) = self.goblins.iter_mut().find(|goblin| **goblin == Some(self.player)) {
            *goblin = None;
            self.hp -= 1;
        }
        if self.take_trap(self.player) {
            self.hp -= 1;
            self.oxygen -= 1;
        }
        for (index, patrol) in map.patrols().iter().enumerate() {
            let step = patrol.route()[number % patrol.route().len()];
            let to = self.goblins[index].and_then(|from| map.walk(from, step));
            if let Some(to) = to.filter(|&to| !self.goblins.contains(&Some(to))) {
                self.hp -= i32::from(to == self.player);
                self.goblins[index] = (to != self.player && !self.take_trap(to)).then_some(to);
            }
        }
        for (volcano, countdown) in map.volcanoes().iter().zip(&mut self.countdowns) {
            *countdown -= 1;
            if *countdown == 0 {
                *countdown = volcano.frequency();
                self.hp -= i32::from(volcano.pos().is_neighbour(self.player));
                for goblin in &mut self.goblins {
                    goblin.take_if(|pos| volcano.pos().is_neighbour(*pos));
                }
            }
        }
    }

    fn traps_near(&self, pos: Pos) -> u8 {
        self.traps.iter().filter(|trap| trap.is_neighbour(pos)).count() as u8
    }
}

#[test]
fn the_engine_agrees_with_the_plain_rules() {
    let mut rng = Rng::new(1);
    let mut rounds = 0;
    for _ in 0..3000 {
        let level = unruly(&mut rng);
        let map = level.map();
        let mut game = Session::<Planet>::new(level.clone());
        let mut plain = Plain {
            level: &level,
            player: map.grid().start(),
            oxygen: map.oxygen() as i32,
            hp: map.hp() as i32,
            goblins: map.patrols().iter().map(|patrol| Some(patrol.start())).collect(),
            traps: level.traps().iter().map(|trap| trap.pos()).collect(),
            countdowns: map.volcanoes().iter().map(|volcano| volcano.frequency()).collect(),
        };
        while let Some(&direction) = rng.pick(&game.legal()) {
            plain.round(game.position(), direction);
            game.apply(direction).unwrap();
            let (view, player) = (game.view(), game.view().player());
            assert_eq!(
                (player.pos, player.oxygen, player.hp),
                (plain.player, plain.oxygen, plain.hp),
                "{level}"
            );
            assert!(
                view.goblins().iter().map(|goblin| goblin.pos()).eq(plain.goblins.iter().flatten().copied())
            );
            assert!(
                map.volcanoes()
                    .iter()
                    .map(|v| v.countdown(view.round()))
                    .eq(plain.countdowns.iter().copied())
            );
            assert_eq!(view.traps_near(), plain.traps_near(player.pos));
            assert!(view.clues().iter().all(|clue| clue.traps_near == plain.traps_near(clue.pos)));
            rounds += 1;
        }
    }
    assert!(rounds > 20_000, "{rounds}");
}
