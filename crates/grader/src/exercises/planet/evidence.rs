//! What lets a student see a finding for themselves: the board before and after, and the case to run again.

use fogbound_engine::Session;
use fogbound_planet::{Cell, Level, Mode, Planet, Pos};

use super::case::Case;
use super::case_spec::play;
use crate::exercises::OneCase;
use crate::report::Finding;
use crate::report::picture::{MOUNTAIN, PLAIN, Picture, SWAMP, VOLCANO};

/// A board with more rows or columns is not drawn.
const MAX_SIDE: u16 = 24;
const MEANINGS: [(char, &str); 8] = [
    ('A', "player"),
    ('G', "goblin"),
    ('T', "trap"),
    ('*', "spaceship"),
    (PLAIN, "plain"),
    (SWAMP, "swamp"),
    (MOUNTAIN, "mountain"),
    (VOLCANO, "volcano, with its countdown"),
];

/// The game that shows `finding`. One that every game shows has the first.
pub(super) fn case_of(finding: &Finding, cases: &[Case]) -> Option<OneCase> {
    let shown_by = cases.iter().find(|case| finding.cases.first() == Some(&case.name));
    let (case, evidence) = (shown_by.or(cases.first())?, &finding.evidence);
    let (map, moves) =
        if evidence.shrunk { (&evidence.map, &evidence.moves) } else { (&case.map, &case.lines) };
    Some(OneCase { name: case.name.clone(), lines: [map].into_iter().chain(moves).cloned().collect() })
}

/// The right boards before and after the move at which `finding` shows.
pub(super) fn boards(finding: &Finding, mode: Mode) -> Vec<Picture> {
    let evidence = &finding.evidence;
    let Ok(level) = evidence.map.parse::<Level>() else { return Vec::new() };
    let difference = evidence.difference.as_ref().map(|difference| difference.after_moves);
    let count = evidence.after_moves.or(difference).unwrap_or(evidence.moves.len()).min(evidence.moves.len());
    let (level, grid) = (level.in_mode(mode), level.map().grid());
    if grid.rows().max(grid.cols()) > MAX_SIDE {
        return Vec::new();
    }
    if count == 0 {
        return vec![picture("At the start", &level, &[])];
    }
    vec![
        picture(&format!("Before move {count}"), &level, &evidence.moves[..count - 1]),
        picture("After it, by the rules", &level, &evidence.moves[..count]),
    ]
}

pub(super) fn picture(when: &str, level: &Level, lines: &[String]) -> Picture {
    let mut game = Session::<Planet>::new(level.clone());
    for word in lines.iter().filter_map(|line| line.split_whitespace().next()) {
        play(&mut game, word);
    }
    let (view, map) = (game.view(), level.map());
    let square = |pos: Pos| {
        let ground = match map.cell(pos) {
            Cell::Plain => PLAIN,
            Cell::Swamp => SWAMP,
            Cell::Mountain => MOUNTAIN,
            Cell::Volcano => VOLCANO,
        };
        if view.player().pos == pos {
            format!("{ground}A")
        } else if view.goblins().iter().any(|goblin| goblin.pos() == pos) {
            format!("{ground}G")
        } else if level.traps().iter().any(|trap| trap.pos() == pos && !view.sprung().contains(trap)) {
            format!("{ground}T")
        } else if let Some(volcano) = map.volcanoes().iter().find(|volcano| volcano.pos() == pos) {
            format!("{ground}{}", volcano.countdown(view.round()))
        } else if map.grid().spaceship() == pos {
            format!("{ground}*")
        } else {
            ground.to_string()
        }
    };
    let row = |row| (0..map.grid().cols()).map(|col| square(Pos::new(row, col))).collect();
    let squares: Vec<_> = (0..map.grid().rows()).map(row).collect();
    let caption = format!("{when}: oxygen {}, HP {}", view.player().oxygen, view.player().hp);
    Picture::new(caption, &squares, &MEANINGS)
}
