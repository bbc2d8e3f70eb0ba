//! Strange Planet's cells.

use std::collections::{HashMap, HashSet};

use fogbound_catalog::games::planet::{Cell, Direction, Planet, Pos, Survey, Verdict, View};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::boards::BoardState;
use crate::boards::grid_view::{self, GridView, Pointer};
use crate::canvas::{Canvas, row};
use crate::look::{EVIDENCE, bold, ink, paper};

/// What is on the cells in view, gathered once so that a large map costs no more per cell.
pub(super) struct Tiles<'a> {
    state: &'a BoardState<'a>,
    view: View<'a>,
    survey: Option<&'a Survey>,
    hinted: Option<Pos>,
    played: Option<Pos>,
    /// Each goblin, with its next step if patrols are shown.
    goblins: HashMap<Pos, Option<Direction>>,
    routes: HashSet<Pos>,
    /// The countdown of each volcano, and the soonest for each cell in a zone.
    countdowns: HashMap<Pos, u32>,
    zones: HashMap<Pos, u32>,
    clues: HashMap<Pos, u8>,
    /// Whether each known trap has sprung.
    traps: HashMap<Pos, bool>,
}

type Glyph = (String, Style);

fn glyph(symbol: impl ToString, style: Style) -> Option<Glyph> {
    Some((symbol.to_string(), style))
}

impl<'a> Tiles<'a> {
    pub(super) fn new(
        state: &'a BoardState<'a>,
        grid_view: &GridView,
        patrols: bool,
        survey: Option<&'a Survey>,
    ) -> Self {
        let view = state.view::<Planet>();
        let (map, shows) = (view.map(), |pos: &Pos| grid_view.shows(pos.row, pos.col));
        let (mut countdowns, mut zones) = (HashMap::new(), HashMap::<Pos, u32>::new());
        for volcano in map.volcanoes() {
            let countdown = volcano.countdown(view.round());
            countdowns.extend(Some((volcano.pos(), countdown)).filter(|(pos, _)| shows(pos)));
            for pos in map.grid().neighbours(volcano.pos()).filter(shows) {
                zones
                    .entry(pos)
                    .and_modify(|soonest| *soonest = countdown.min(*soonest))
                    .or_insert(countdown);
            }
        }
        let hidden = state.secrets::<Planet>().map_or_else(Vec::new, |secrets| secrets.traps);
        let traps = hidden.iter().map(|trap| (trap.pos(), false));
        let goblins = view.goblins().iter().filter(|goblin| shows(&goblin.pos()));
        let walkers = view.goblins().iter().filter(|_| patrols);
        let target =
            |text: &str| Pos::of_answer(text).or_else(|| map.walk(view.player().pos, text.parse().ok()?));
        Self {
            state,
            view,
            survey,
            hinted: state.hint.and_then(target),
            played: state.played.and_then(target),
            goblins: goblins.map(|goblin| (goblin.pos(), patrols.then(|| goblin.next_step(map)))).collect(),
            routes: walkers.flat_map(|goblin| goblin.lap(map)).filter(shows).collect(),
            countdowns,
            zones,
            clues: view
                .counts()
                .iter()
                .filter(|clue| shows(&clue.pos))
                .map(|clue| (clue.pos, clue.traps_near))
                .collect(),
            traps: traps.chain(view.sprung().iter().map(|trap| (trap.pos(), true))).collect(),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, pos: Pos, cell: Rect, is_cursor: bool) {
        let terrain = self.view.map().cell(pos);
        let zone = self.zones.get(&pos).filter(|_| terrain.is_walkable());
        let shade = |shades: [u8; 2]| shades[usize::from((pos.row + pos.col) % 2)];
        canvas.paint(
            cell,
            paper(match (terrain, zone) {
                (Cell::Mountain, _) => 233,
                (Cell::Volcano, _) => 88,
                (_, Some(1)) => 124,
                _ if pos == self.view.player().pos => 26,
                _ if pos == self.view.map().grid().spaceship() => 97,
                (Cell::Swamp, _) => 23,
                (_, Some(_)) => 52,
                _ if self.view.is_visited(pos) => shade([239, 240]),
                _ => shade([236, 237]),
            }),
        );

        let swamp = (terrain == Cell::Swamp).then(|| ("~".to_owned(), ink(73)));
        let lava = zone
            .map(|&countdown| if countdown == 1 { ("!".into(), bold(226)) } else { (":".into(), ink(209)) });
        let [before, middle, after] = grid_view::slots(cell);
        let (symbol, suffix) = self.contents(pos, terrain, cell.height > 1);
        let urgent = lava.clone().filter(|_| zone == Some(&1));
        let mut glyphs =
            [self.sprung_under_player(pos).or(urgent).or(swamp.clone()).or(lava.clone()), symbol, suffix];
        if pos == self.view.player().pos || self.goblins.contains_key(&pos) {
            canvas.paint(middle, Style::new().add_modifier(Modifier::REVERSED));
        }
        if cell.height > 1 {
            draw_ground(canvas, cell, terrain, [swamp, lava]);
            glyphs[0] = self.under_actor(pos).or(self.sprung_under_player(pos));
        } else if terrain == Cell::Mountain {
            // A solid block reads as a wall where there is no colour.
            glyphs = [(); 3].map(|()| glyph("▲", ink(242)));
        } else if glyphs[2].is_none() {
            glyphs[2] =
                [lava, swamp].into_iter().flatten().find(|texture| glyphs[0].as_ref() != Some(texture));
        }
        for (place, (text, style)) in
            [before, middle, after].into_iter().zip(glyphs).filter_map(|(a, b)| Some((a, b?)))
        {
            canvas.text(place, &text, style);
        }
        if self.state.evidence.contains(&(pos.row, pos.col)) {
            canvas.paint(Rect { width: 3, ..before }, EVIDENCE);
        }
        if let Some(pointer) =
            Pointer::first_of(is_cursor, self.hinted == Some(pos), self.played == Some(pos))
        {
            pointer.draw(canvas, cell, true);
        }
    }

    fn clue(&self, pos: Pos) -> Option<Glyph> {
        let count = *self.clues.get(&pos)?;
        glyph(count, [ink(250), bold(221), bold(215), bold(210)][usize::from(count.min(3))])
    }

    fn sprung_under_player(&self, pos: Pos) -> Option<Glyph> {
        glyph("x", bold(210)).filter(|_| pos == self.view.player().pos && self.traps.get(&pos) == Some(&true))
    }

    /// The count or the spaceship that a goblin would hide.
    fn under_actor(&self, pos: Pos) -> Option<Glyph> {
        let spaceship = glyph("◆", bold(123)).filter(|_| pos == self.view.map().grid().spaceship());
        self.clue(pos).or(spaceship).filter(|_| self.goblins.contains_key(&pos))
    }

    /// A cell's symbol, and what follows it.
    fn contents(&self, pos: Pos, terrain: Cell, is_tall: bool) -> (Option<Glyph>, Option<Glyph>) {
        let route = glyph("•", ink(113)).filter(|_| self.routes.contains(&pos));
        if pos == self.view.player().pos {
            return (glyph("@", bold(231)), self.clue(pos));
        }
        if let Some(step) = self.goblins.get(&pos) {
            let arrow = step.map(|step| match step {
                Direction::Up => "↑",
                Direction::Down => "↓",
                Direction::Left => "←",
                Direction::Right => "→",
            });
            return (glyph("g", bold(113).patch(paper(16))), arrow.and_then(|arrow| glyph(arrow, bold(156))));
        }
        if let Some(&countdown) = self.countdowns.get(&pos) {
            let digit = char::from_digit(countdown, 10).unwrap_or('+');
            return (glyph("V", bold(214)), glyph(digit, bold(231)));
        }
        let trap = self.traps.get(&pos).and_then(|&is_sprung| match is_sprung {
            true => glyph("x", bold(210)),
            false => glyph("X", bold(231).patch(paper(161))),
        });
        let mark = glyph("F", bold(213))
            .filter(|_| self.state.marks.is_some_and(|all| all.contains(&(pos.row, pos.col))));
        let verdict = self.survey.and_then(|survey| match survey.verdict(pos) {
            Verdict::Safe => glyph("+", bold(120)),
            Verdict::Trapped => glyph("T", bold(203)),
            Verdict::InDoubt => None,
        });
        match terrain {
            Cell::Mountain => (None, None),
            _ if pos == self.view.map().grid().spaceship() => (glyph("◆", bold(231)), route),
            _ if self.clues.contains_key(&pos) => (self.clue(pos), trap.or(route)),
            _ => {
                let trodden = glyph(",", ink(250)).filter(|_| self.view.is_trodden(pos) && route.is_none());
                let is_bare = terrain == Cell::Plain && !self.zones.contains_key(&pos);
                let mut signs = [trap, mark, verdict, route, trodden].into_iter().flatten();
                (signs.next().or_else(|| glyph("·", ink(243)).filter(|_| is_bare && !is_tall)), signs.next())
            }
        }
    }
}

/// What a cell of more than one line has room for: a peak, or a line of swamp and lava.
fn draw_ground(canvas: &mut Canvas<'_>, cell: Rect, terrain: Cell, textures: [Option<Glyph>; 2]) {
    let bottom = usize::from(cell.height) - 1;
    if terrain.is_walkable() {
        let textures: Vec<_> = textures.iter().flatten().collect();
        for (x, (symbol, style)) in (cell.x..cell.right()).zip(textures.iter().cycle()) {
            canvas.text(Rect { x, width: 1, ..row(cell, bottom) }, symbol, *style);
        }
        return;
    }
    let style = ink(if terrain == Cell::Volcano { 214 } else { 246 });
    let peak = usize::from(terrain == Cell::Volcano) * (bottom / 2 + 1);
    for line in peak..=bottom {
        let fill = if line == bottom { "_" } else { " " }.repeat(2 * line);
        canvas.text_centre(row(cell, line), &format!("/{fill}\\"), style);
    }
}
