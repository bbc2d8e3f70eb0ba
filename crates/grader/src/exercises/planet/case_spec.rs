//! A game as loose parts, in which it can be drawn, varied and shrunk.

use std::collections::HashSet;

use fogbound_engine::Session;
use fogbound_planet::{Builder, Cell, Direction, Level, Mode, Planet, Pos};

use super::case::Case;

const RULE: &str = "All the rules together, in a random game.";

#[derive(Clone, Debug)]
pub(super) struct CaseSpec {
    pub(super) mode: Mode,
    pub(super) oxygen: u32,
    pub(super) hp: u32,
    pub(super) terrain: Vec<Vec<Cell>>,
    pub(super) goblins: Vec<(Pos, Vec<Direction>)>,
    pub(super) traps: Vec<Pos>,
    pub(super) volcanoes: Vec<(Pos, u32)>,
    pub(super) lines: Vec<String>,
}

/// What the exercise lets a program assume: patrols never share a cell and return to their start, and
/// volcanoes are on mountains.
pub(super) fn keeps_the_promises(level: &Level) -> bool {
    let (game, mut patrolled) = (Session::<Planet>::new(level.clone()), HashSet::new());
    let mut beats =
        game.view().goblins().iter().map(|goblin| goblin.lap(level.map()).collect::<HashSet<_>>());
    level.warnings().is_empty() && beats.all(|beat| beat.into_iter().all(|pos| patrolled.insert(pos)))
}

/// As in the classic game, only a capital is a move, and a refused one changes nothing.
pub(super) fn play(game: &mut Session<Planet>, word: &str) {
    if Direction::ALL.iter().any(|step| step.to_string() == word) {
        let _ = game.play(word);
    }
}

impl CaseSpec {
    pub(super) fn of(case: &Case) -> Self {
        let map = case.level.map();
        let ground = |&cell: &Cell| if cell == Cell::Volcano { Cell::Mountain } else { cell };
        let rows = map.cells().chunks(map.grid().cols().into());
        Self {
            mode: case.level.mode(),
            oxygen: map.oxygen(),
            hp: map.hp(),
            terrain: rows.map(|row| row.iter().map(ground).collect()).collect(),
            goblins: map.patrols().iter().map(|patrol| (patrol.start(), patrol.route().to_vec())).collect(),
            traps: case.level.traps().iter().map(|trap| trap.pos()).collect(),
            volcanoes: map.volcanoes().iter().map(|volcano| (volcano.pos(), volcano.frequency())).collect(),
            lines: case.lines.clone(),
        }
    }

    /// Where the goblins, the traps and the volcanoes are.
    pub(super) fn places(&mut self) -> impl Iterator<Item = &mut Pos> {
        let goblins = self.goblins.iter_mut().map(|(pos, _)| pos);
        goblins.chain(&mut self.traps).chain(self.volcanoes.iter_mut().map(|(pos, _)| pos))
    }

    pub(super) fn level(&self) -> Option<Level> {
        let cols = self.terrain.first()?.len();
        let mut builder = Builder::new(self.terrain.len() as u32, cols as u32, self.oxygen, self.hp).ok()?;
        for pos in builder.grid().cells() {
            builder.terrain(pos, self.terrain[usize::from(pos.row)][usize::from(pos.col)]).ok()?;
        }
        self.goblins.iter().for_each(|(start, route)| _ = builder.goblin(*start, route.iter().copied()));
        self.traps.iter().for_each(|&pos| _ = builder.trap(pos));
        self.volcanoes.iter().for_each(|&(pos, frequency)| _ = builder.volcano(pos, frequency));
        builder.mode(self.mode);
        builder.build().ok().filter(keeps_the_promises)
    }

    /// The case, unless the parts make no proper level. Its lines are cut or added to, to end with the game.
    pub(super) fn into_case(mut self, name: &str) -> Option<Case> {
        let level = self.level()?;
        let (mut game, mut planned) =
            (Session::<Planet>::new(level.clone()), std::mem::take(&mut self.lines).into_iter());
        while !game.status().is_over() {
            let line = planned.next().or_else(|| Some(game.legal().last()?.to_string()))?;
            play(&mut game, &line);
            self.lines.push(line);
        }
        let mut case = Case::new(name, RULE, super::GAMES, level, self.lines.clone());
        case.spec = Some(self);
        Some(case)
    }
}
